import type { Fields } from '../../corpus/fields'
import { listed } from '../../errors'
import { markOfWords } from '../provenance'
import type { TagColumn } from '../reading'
import { columnsOf, type ExportedDocument, fieldsOf, markedIn, sentencesOf, textOf } from '../tagged-text'
import type { TaggedSentence, TaggedText } from '../tagged-text'
import { BLANK, type Block, cellNames, COLUMN, commentsOf, DECLARATION, type Row } from './conllu-blocks'
import { formsIn, STANDARD_COLUMNS } from './conllu-blocks'
import { comment, fieldComment, parseComment, TAG_COLUMN, tagColumnComment, tagColumnIn } from './conllu-comments'
import { WORDS_GUESS } from './conllu-comments'
import { Identifiers, isValidId } from './conllu-ids'
import { asCell, columnItem, itemsOf, miscOf, tagCell } from './conllu-misc'
import { columnsIn, originalMatcher } from './conllu-original'
import { blankTokens, newTokensOf } from './conllu-redivision'
import { planFor, putValues } from './conllu-values'

const ID_FIELDS = ['newdoc id', 'newpar id', 'sent_id']

/**
 * Builds the lines of a sentence that was not imported from CoNLL-U.
 * @param previous The fields of the previous sentence in its document.
 */
function composed(sentence: TaggedSentence, previous: Fields, ids: Identifiers): Block {
  const { document, first, opensParagraph } = sentence
  const fields = new Map(Object.entries(fieldsOf(sentence)))
  const lines: Block['lines'] = []
  const [documentId, paragraphId, sentenceId] = ID_FIELDS.map((name) => {
    const id = fields.get(name)
    return id && isValidId(name, id) && fields.delete(name) ? id : undefined
  })
  const opensDocument = first === 0 || (documentId && documentId !== previous['newdoc id'])
  if (opensDocument) lines.push(comment('newdoc id', documentId ?? ids.ofDocument(document)))
  if (paragraphId && (opensDocument || paragraphId !== previous['newpar id']))
    lines.push(comment('newpar id', paragraphId))
  else if (opensParagraph && !paragraphId) lines.push('# newpar')
  const division = newTokensOf(sentence)
  lines.push(comment('sent_id', ids.ofSentence(sentence, sentenceId)), `# text = ${textOf(division)}`)
  for (const [name, value] of fields) lines.push(fieldComment(name, value))
  const tokens = blankTokens(division, STANDARD_COLUMNS.length)
  if (document.guessedWords?.[first]) lines.push(comment(WORDS_GUESS, markOfWords(formsIn({ tokens }))))
  let at = 0
  for (const token of tokens) {
    if (token.range) lines.push(token.range)
    for (const row of token.words) {
      const { cells } = row
      for (const [name, value] of columnsOf(sentence, at++))
        if (asCell(value) !== '' && value !== BLANK)
          cells[COLUMN.misc] = miscOf([...itemsOf(cells[COLUMN.misc]), columnItem(name, value)])
      lines.push(row)
    }
  }
  return { tokens, lines: [...lines, ''] }
}

/** Tells the sentences of a CoNLL-U file from those of the other documents. */
function identify({ lines }: Block, { document, first }: TaggedSentence, ids: Identifiers): void {
  const comments = lines.map((line) => (typeof line === 'string' ? parseComment(line) : []))
  comments.forEach(([name, value], at) => {
    if (name === 'sent_id' && value && ids.ofFile(document, value) !== value)
      lines[at] = comment(name, ids.ofFile(document, value))
  })
  if (first > 0 || comments.some(([name]) => name?.startsWith('newdoc'))) return
  const place = lines.findIndex((line) => typeof line !== 'string' || (line.trim() && !DECLARATION.test(line)))
  lines.splice(place, 0, comment('newdoc id', ids.ofDocument(document)))
}

/** A file has one set of columns: that of its documents if they agree, with any that the values need. */
function columnsFor(tagged: TaggedText): string[] {
  const { documents, values, provenance } = tagged
  const own = documents.map(({ original, reading }) => (original ? columnsIn(reading) : STANDARD_COLUMNS))
  if (own.length === 0 || own.some((columns) => columns.join() !== own[0].join())) return STANDARD_COLUMNS
  const tagColumns = documents.map(({ reading }) => (reading.tagColumn ?? 'upos').toUpperCase())
  const needsMisc = provenance || (!own[0].includes('MISC') && markedIn(tagged).length > 0)
  const needed = [values?.lemma && 'LEMMA', values?.features && 'FEATS', needsMisc && 'MISC']
  return [...new Set([...own[0], ...tagColumns, ...needed.filter((name) => typeof name === 'string')])]
}

/** @returns A function that writes a row of one document. Columns that the output does not have go into MISC. */
function rowWriter(own: readonly string[], columns: readonly string[]): (row: Row) => string {
  const names = cellNames(own)
  if (names.join() === columns.join()) return ({ cells }) => cells.join('\t')
  const places = columns.map((name) => names.indexOf(name))
  return ({ cells }) => {
    const others = names.flatMap((name, at) =>
      at <= COLUMN.misc || places.includes(at) || /^[_*]?$/.test(cells[at]) ? [] : columnItem(name, cells[at]),
    )
    if (others.length > 0) cells[COLUMN.misc] = miscOf([...itemsOf(cells[COLUMN.misc]), ...others])
    return places.map((place) => cells[place]).join('\t')
  }
}

/** The comments that apply until the next comment of the same kind. */
const LASTING = [DECLARATION, /^#\s*newdoc\b/, /^#\s*newpar\b/, new RegExp(`^#\\s*${TAG_COLUMN}\\b`)]

const stillTrue = (earlier: readonly string[], own: readonly string[]): string[] =>
  earlier.filter((line) => !LASTING.some((kind) => kind.test(line) && own.some((other) => kind.test(other))))

export function* write(tagged: TaggedText): Generator<string> {
  const { documents, tagging } = tagged
  const ids = new Identifiers(documents)
  const isOneOfSeveral = documents.length > 1 || !!tagged.sentencesBefore
  const columns = columnsFor(tagged)
  /** The column that the comments so far have named. */
  let named: TagColumn | undefined
  let firstWord = 0
  let isFirstWritten = !tagged.sentencesBefore
  /** Comments from sentences that were left out, which still apply to the following ones. */
  let carried: string[] = []

  function documentWriter(document: ExportedDocument): (sentence: TaggedSentence) => string[] {
    const { original, reading, starts } = document
    const plan = planFor(document, tagging.tagOf.subarray(firstWord, (firstWord += starts.length)), tagged)
    const { followsOwnTags = false } = reading
    const ownColumns = original ? columnsIn(reading) : STANDARD_COLUMNS
    const lineOf = rowWriter(ownColumns, columns)
    const match = original && originalMatcher(original, reading, (id, part) => ids.ofPart(part, id))
    let previous: Fields = {}

    function declaration(line: string, isFirst: boolean): string[] {
      if (ownColumns.join() !== columns.join())
        return isFirst && columns !== STANDARD_COLUMNS ? [comment('global.columns', columns.join(' '))] : []
      return isFirst || (document === documents[0] && !tagged.sentencesBefore) ? [line] : []
    }

    function write(sentence: TaggedSentence, found: Block | undefined): string {
      const block = found ?? composed(sentence, previous, ids)
      if (!found) previous = fieldsOf(sentence)
      else if (isOneOfSeveral) identify(found, sentence, ids)
      if (carried.length > 0) block.lines.unshift(...stillTrue(carried, commentsOf(block)))
      const isLeftOut = tagged.chosen?.[sentence.number - 1] === 0
      carried = isLeftOut ? commentsOf(block).filter((line) => LASTING.some((kind) => kind.test(line))) : []
      if (isLeftOut) return ''
      const own = found && tagColumnIn(commentsOf(block))
      if (own && followsOwnTags) plan.column = own
      const needsName = !own && named !== plan.column && (plan.isNamed || (named && sentence.first === 0))
      if (needsName) {
        const firstRow = block.lines.findIndex((line) => typeof line !== 'string')
        block.lines.splice(firstRow, 0, tagColumnComment(plan.column))
      }
      named = needsName ? plan.column : (own ?? named)
      putValues(block, sentence, plan, tagged)
      let lines = ''
      for (const line of block.lines) {
        if (typeof line !== 'string') lines += `${lineOf(line)}\n`
        else for (const own of DECLARATION.test(line) ? declaration(line, isFirstWritten) : [line]) lines += `${own}\n`
      }
      isFirstWritten = false
      return lines
    }
    return (sentence) => (match ? match(sentence).map((pair) => write(...pair)) : [write(sentence, undefined)])
  }

  let writeSentence: ReturnType<typeof documentWriter> | undefined
  // Sentences that are left out are processed too, to stay aligned with the original file.
  for (const sentence of sentencesOf({ ...tagged, chosen: undefined })) {
    if (sentence.first === 0 || !writeSentence) writeSentence = documentWriter(sentence.document)
    yield* writeSentence(sentence).filter(Boolean)
  }
}

/** What the user should know about an export of these tags. */
export function notesOnTags({ tags, tagging }: TaggedText): string[] {
  const spaced = tags.filter(({ name }, tag) => tagCell(name) !== name && tagging.tagOf.includes(tag))
  const changes = spaced.map(({ name }) => `"${name}" as ${tagCell(name)}`)
  return changes.length > 0 ? [`CoNLL-U allows no space in a tag, so it writes ${listed(changes)}.`] : []
}
