// Puts tags, lemmas and features into the rows of CoNLL-U. A cell that already says the same is left as it is.
import { NO_FEATURES } from '../../corpus/features'
import { normalised } from '../../corpus/forms'
import { isUpos, type TagDefinition } from '../../corpus/tag-set'
import { bundleIn, markOfFeatures, sourceIn } from '../provenance'
import type { TagColumn } from '../reading'
import type { ExportedDocument, TaggedSentence, TaggedText, TaggedWord, WordValue } from '../tagged-text'
import { BLANK, type Block, COLUMN, type Row } from './conllu-blocks'
import { asCell, detailsIn, isProvenance, itemIn, itemsOf, MARKS, miscOf, ownTagIn } from './conllu-misc'
import { provenanceOf, setItem, TAG_NAME, tagCell } from './conllu-misc'
import { blocksIn } from './conllu-original'

const uposOf = (tag: TagDefinition | undefined): string | undefined =>
  tag && isUpos(tag.name) ? tag.name : tag?.upos[0]

/** How the tags of one document are written. */
interface TagPlan {
  column: TagColumn
  /** Whether a comment must name the column, because a reader would not choose it. */
  readonly isNamed: boolean
  /** Whether the file's UPOS column holds other tags than UPOS, so that any tag may go there. */
  readonly takesAnyTag?: boolean
}

/** @param tagOf The tags of the document's words. */
export function planFor(document: ExportedDocument, tagOf: Int16Array, { tags, documents }: TaggedText): TagPlan {
  const { original, reading } = document
  if (!original) {
    const usesXpos = !tags.every(({ name }) => isUpos(name))
    return { column: usesXpos ? 'xpos' : 'upos', isNamed: usesXpos }
  }
  const column = reading.tagColumn ?? 'upos'
  const used = [...new Set(tagOf)].flatMap((tag) => tags[tag] ?? [])
  if (column === 'upos' && used.every(({ name }) => isUpos(name))) return { column, isNamed: false }
  const found = new Set<string>()
  for (const { tokens } of blocksIn(original, reading))
    for (const { words } of tokens) for (const { cells } of words) found.add(normalised(cells[COLUMN[column]].trim()))
  found.delete(BLANK)
  // If a treebank's tags were only corrected, no comment is added. If it has the user's own tags, a comment names their
  // column.
  const hasOwnTags = used.some(
    ({ name, formerly, upos }) =>
      !found.has(normalised(name)) && (column === 'upos' || found.size === 0 || formerly?.length || upos.length === 0),
  )
  const isAmongOthers = documents.some((other) => !other.original || other.reading.tagColumn !== reading.tagColumn)
  const takesAnyTag = [...found].some((name) => !isUpos(name))
  return { column, isNamed: hasOwnTags || (column === 'xpos' && isAmongOthers), takesAnyTag }
}

/** Whether a file's tag is this tag: by its name, an earlier name, its Universal equivalent, or the import's mapping. */
function standsFor(name: string, tag: TagDefinition & { id?: number }, { reading }: ExportedDocument): boolean {
  const id = reading.tagIds?.find(([own]) => own === name)?.[1]
  const isNamed = (own: { name: string; id?: number }): boolean =>
    own.name.toLowerCase() === name.toLowerCase() || (id !== undefined && own.id === id)
  return [tag, ...(tag.formerly ?? [])].some(isNamed) || (isUpos(name) && tag.upos.includes(name))
}

/** @returns Whether the row had another tag. */
function putTag(
  cells: string[],
  word: TaggedWord,
  plan: TagPlan,
  document: ExportedDocument,
  tagged: TaggedText,
): boolean {
  const { column, takesAnyTag } = plan
  const { tag, guess, source } = word
  const name = tag?.name ?? BLANK
  const old = ownTagIn(cells, column, !!document.reading.followsOwnTags) || BLANK
  const misc = cells[COLUMN.misc]
  // A guess that came with the file stays until there is something to put in its place.
  if (!tag && old !== BLANK && !tagged.minConfidence && sourceIn(old, detailsIn(cells, column, old)) !== 'label')
    return false
  const isChanged = old !== name && normalised(old) !== normalised(name)
  if (isChanged) {
    const needsName = column === 'upos' && tag && !isUpos(name) && !takesAnyTag
    cells[COLUMN[column]] = needsName ? (uposOf(tag) ?? 'X') : tagCell(name)
    setItem(cells, TAG_NAME, needsName || tagCell(name) !== name ? name : null)
  }
  if (column === 'xpos' && (!document.original || itemIn(misc, MARKS.upos) === cells[COLUMN.upos])) {
    cells[COLUMN.upos] = uposOf(tag) ?? BLANK
    setItem(cells, MARKS.upos, guess && uposOf(tag))
  }
  setItem(cells, MARKS[column], guess && cells[COLUMN[column]].trim())
  // The source and confidence from an earlier export do not apply to a different tag or source.
  const oldSource = itemIn(misc, 'TagSource=')
  if (tagged.provenance || (oldSource && (isChanged || oldSource !== source))) {
    const items = itemsOf(cells[COLUMN.misc]).filter((item) => !isProvenance(item))
    cells[COLUMN.misc] = miscOf(tagged.provenance ? [...items, ...provenanceOf(word, items)] : items)
  }
  return isChanged && !!tag && old !== BLANK && !standsFor(old, tag, document)
}

function putValue(cells: string[], column: 'lemma' | 'feats', { value, guess }: WordValue, keepsGuess: boolean): void {
  const cell = cells[COLUMN[column]]
  const wanted = value ?? BLANK
  const old = cell === wanted ? cell : column === 'feats' ? bundleIn(cell) : normalised(cell.trim()) || BLANK
  const mark = itemIn(cells[COLUMN.misc], MARKS[column])
  if (value === null && keepsGuess && mark === (column === 'feats' ? markOfFeatures(old) : old)) return
  if (old !== wanted) cells[COLUMN[column]] = asCell(wanted)
  setItem(cells, MARKS[column], guess)
}

export function putValues(block: Block, sentence: TaggedSentence, plan: TagPlan, tagged: TaggedText): void {
  const { values, minConfidence } = tagged
  const rows: Row[] = []
  for (const { words } of block.tokens) rows.push(...words)
  const unknown: Row[] = []
  rows.forEach((row, at) => {
    const { cells } = row
    const word = sentence.words[at]
    const losesFeatures = putTag(cells, word, plan, sentence.document, tagged) && cells[COLUMN.feats] !== NO_FEATURES
    if (values?.lemma) putValue(cells, 'lemma', word.lemma, !minConfidence)
    if (!values?.features && !losesFeatures) return
    putValue(cells, 'feats', word.features, !minConfidence && !losesFeatures)
    if (cells[COLUMN.feats] === NO_FEATURES && word.features.source !== 'label') unknown.push(row)
  })
  // Only beside a word that has features would a reader take "_" for a person's "none".
  const needsMarks = rows.some(({ cells }) => cells[COLUMN.feats] !== NO_FEATURES)
  for (const { cells } of unknown) setItem(cells, MARKS.feats, needsMarks ? NO_FEATURES : null)
}
