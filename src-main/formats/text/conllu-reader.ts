import { checkWordCount } from '../../corpus/tokenise'
import { LIMITS } from '../../errors'
import type { ReadText } from '../format'
import { malformed, type SourceFile } from '../io/decode'
import { passagesIn, sizeOf } from '../io/passages'
import { markOfWords } from '../provenance'
import type { Reading, TagColumn } from '../reading'
import { TextBuilder } from '../text-builder'
import { blocksOf, COLUMN, commentsOf, DECLARATION, formOf, formsIn, STANDARD_COLUMNS } from './conllu-blocks'
import { fieldReader, tagColumnIn, valueIn, WORDS_GUESS } from './conllu-comments'
import { detailsIn, lacksSpaceAfter, ownTagIn } from './conllu-misc'

/** The shortest possible word line: "1", a form, eight blanks and their separators. */
const LEAST_LINE_BYTES = 20

/** Refuses a file past the limit before the slower work of reading it. */
function checkSize(source: SourceFile, { encoding }: Reading): void {
  if (sizeOf(source) <= LEAST_LINE_BYTES * LIMITS.words) return
  let count = 0
  for (const passage of passagesIn(source, encoding)) checkWordCount((count += passage.match(/^\d+\t/gm)?.length ?? 0))
}

function columnsOf(source: SourceFile, { encoding }: Reading): string[] {
  const [opening] = passagesIn(source, encoding)
  const declared = DECLARATION.exec(opening)?.[1].trim().toUpperCase().split(/\s+/) ?? STANDARD_COLUMNS
  if (declared.includes('FORM') && new Set(declared).size === declared.length) return declared
  const cause = 'The line "# global.columns" does not name FORM, or names a column twice.'
  throw malformed(source.name, 1, cause, 'Name each column once, and call the column of the words FORM.')
}

function chooseTagColumn(source: SourceFile, reading: Reading, columns: readonly string[]): TagColumn {
  if (reading.tagColumn) return reading.tagColumn
  const [upos, xpos] = [columns.indexOf('UPOS'), columns.indexOf('XPOS')]
  if (upos < 0 !== xpos < 0) return upos < 0 ? 'xpos' : 'upos'
  if (reading.prefersXpos !== undefined || upos < 0) return reading.prefersXpos ? 'xpos' : 'upos'
  const wordLine = columns[0] === 'ID' ? String.raw`(?=\d+\t)` : '(?!#)'
  const [anyUpos, anyXpos] = [upos, xpos].map(
    (column) => new RegExp(String.raw`^${wordLine}(?:[^\t\r\n]*\t){${column}}(?!_?(?:\t|$))`, 'm'),
  )
  let hasXpos = false
  for (const passage of passagesIn(source, reading.encoding)) {
    if (anyUpos.test(passage)) return 'upos'
    hasXpos ||= anyXpos.test(passage)
  }
  return hasXpos ? 'xpos' : 'upos'
}

export function read(source: SourceFile, reading: Reading): ReadText {
  checkSize(source, reading)
  const columns = columnsOf(source, reading)
  const { followsOwnTags = !reading.tagColumn } = reading
  const builder = new TextBuilder(source.name, reading)
  const fieldsIn = fieldReader()
  let column = chooseTagColumn(source, reading, columns)
  let firstColumn: TagColumn | undefined
  /** Where the previous sentence ends. */
  let previous = 0
  const guessedSpans: [number, number][] = []
  for (const block of blocksOf(source.name, passagesIn(source, reading.encoding), columns)) {
    const comments = commentsOf(block)
    if (followsOwnTags) column = tagColumnIn(comments) ?? column
    firstColumn ??= column
    if (comments.some((line) => /^\s*#\s*new(?:doc|par)\b/.test(line))) builder.endParagraph()
    for (const { range, words } of block.tokens) {
      if (range) builder.beginToken(formOf(range), words.length, range.line)
      for (const { cells, line } of words) {
        const tag = ownTagIn(cells, column, followsOwnTags)
        builder.addWord(
          cells[COLUMN.form],
          tag,
          line,
          !lacksSpaceAfter(cells[COLUMN.misc]),
          detailsIn(cells, column, tag),
        )
      }
      if (range && lacksSpaceAfter(range.cells[COLUMN.misc])) builder.glue()
    }
    builder.endSentence(valueIn(comments, 'text'), fieldsIn(comments))
    const mark = reading.keepGuesses ? undefined : valueIn(comments, WORDS_GUESS)
    if (mark && mark === markOfWords(formsIn(block))) {
      const last = guessedSpans.at(-1)
      if (last?.[1] === previous) last[1] = builder.length
      else guessedSpans.push([previous, builder.length])
    }
    previous = builder.length
  }
  const settled = { tagColumn: firstColumn, followsOwnTags, conlluColumns: columns.join(' ') }
  return { ...builder.build(), settled: guessedSpans.length > 0 ? { ...settled, guessedSpans } : settled }
}
