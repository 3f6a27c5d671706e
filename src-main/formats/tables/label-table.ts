import { type Attribute, ATTRIBUTES } from '../../corpus/attributes'
import type { WordPlace } from '../../corpus/places'
import { malformed, type SourceFile } from '../io/decode'
import { NO_TAG } from '../format'
import { bundleIn, markOfFeatures, sourceIn } from '../provenance'
import type { Cell, Sheet } from '../io/sheet'
import { DOCUMENT_HEADINGS, FORM_HEADINGS, POSITION_HEADINGS, readSheet, SENTENCE_HEADINGS } from '../io/table'
import { scannedTable, type TableRecord, TAG_HEADINGS } from '../io/table'
import { FEATURES_HEADINGS, LEMMA_HEADINGS } from './word-columns'

/** What a row of a label file gives its values to. Numbers count from 1. */
export type LabelTarget =
  | { readonly kind: 'word'; readonly sentence: number; readonly position: number; readonly form?: string }
  | { readonly kind: 'form'; readonly form: string }
  | { readonly kind: 'state'; readonly state: number }

/** 'accepted': an automatic tag that was accepted in proofreading. 'ruling': a tag that settles a disagreement. */
const LABEL_KINDS = ['accepted', 'ruling'] as const
type LabelKind = (typeof LABEL_KINDS)[number]

export interface LabelRow {
  readonly line: number
  readonly target: LabelTarget
  /** Each is empty or missing where the row says nothing about it. */
  readonly tag: string
  readonly lemma?: string
  readonly features?: string
  /** Only in a table that says whose labels it holds. */
  readonly annotator?: string
  /** In ISO 8601. */
  readonly time?: string
  readonly kind?: LabelKind
  readonly document?: string
  /** The words on either side. */
  readonly left?: string
  readonly right?: string
  /** The row is from an export that marks its tag as a guess, and nobody has changed the tag. */
  readonly isGuess?: true
}

const HEADINGS = {
  sentence: SENTENCE_HEADINGS,
  position: POSITION_HEADINGS,
  form: FORM_HEADINGS,
  state: ['state'],
  tag: TAG_HEADINGS,
  lemma: LEMMA_HEADINGS,
  features: FEATURES_HEADINGS,
  lemmaSource: ['lemma source'],
  featuresSource: ['features source'],
  lemmaGuess: ['lemma guess'],
  featuresGuess: ['features guess'],
  annotator: ['annotator'],
  document: DOCUMENT_HEADINGS,
  source: ['source'],
  tagGuess: ['tag guess'],
  time: ['time'],
  kind: ['kind'],
  left: ['left'],
  right: ['right'],
}
/** Other ways to write a time are ambiguous. */
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:?\d\d)$/
const STORED_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/

function timeIn(cell: string): string | undefined {
  const date = ISO_TIME.test(cell) ? new Date(cell) : undefined
  if (!date || !(date.getTime() > 0)) return undefined
  // Writing a time is slow. One in the stored form can change only by running over, as 30 February and 24:00 do.
  return STORED_TIME.test(cell) && date.getUTCDate() === Number(cell.slice(8, 10)) ? cell : date.toISOString()
}

export function wholeNumberIn(cell: string, role: string, file: string, line: number): number {
  if (/^\d+$/.test(cell)) return Number(cell)
  // Spreadsheets group thousands, and data frames add ".0".
  const digits = cell
    .normalize('NFKC')
    .replace(/\.0{1,2}$/, '')
    .replace(/(?<=\d)[,.' ](?=\d{3}\b)/g, '')
  if (/^\d+$/.test(digits)) return Number(digits)
  const remedy = `Count from ${role === 'start' ? 0 : 1}.`
  throw malformed(file, line, `The ${role} is "${cell}", which is not a whole number.`, remedy)
}

type Writable<Shape> = { -readonly [Key in keyof Shape]: Shape[Key] }

function targetIn(record: TableRecord<keyof typeof HEADINGS>, value: string, file: string): LabelTarget {
  const { line, form, state } = record
  const numberIn = (role: 'sentence' | 'position' | 'state'): number => wholeNumberIn(record[role], role, file, line)
  if (record.sentence || record.position)
    return { kind: 'word', sentence: numberIn('sentence'), position: numberIn('position'), form: form || undefined }
  if (form && state)
    throw malformed(file, line, 'The row has both a form and a state.', 'Keep the one that the tag is meant for.')
  if (form) return { kind: 'form', form }
  if (state) return { kind: 'state', state: numberIn('state') }
  const cause = `The row has "${value}", but no word, form or state to give it to.`
  throw malformed(file, line, cause, 'Fill in the row, or remove it.')
}

/** Rows without a value are unanswered questions. They are skipped, or kept if `keepsBlanks` is set. */
export const readLabelTable = (file: SourceFile, encoding?: string, options?: { keepsBlanks: boolean }): LabelRow[] =>
  labelsInSheet(file.name, readSheet(file, encoding), options)

export function labelsInSheet(file: string, sheet: Sheet, { keepsBlanks = false } = {}): LabelRow[] {
  const table = scannedTable(
    sheet,
    HEADINGS,
    (roles) =>
      ATTRIBUTES.some((about) => roles.includes(about)) &&
      roles.some((role) => role === 'position' || role === 'form' || role === 'state') &&
      // A table with only one of these columns must not be read as a table of forms, which would label every
      // occurrence.
      roles.includes('sentence') === roles.includes('position'),
    ['time', 'kind', 'left', 'right'],
  )
  if (!table) {
    throw malformed(
      file,
      undefined,
      'The table has no header, or its header does not have the columns for labels.',
      'Begin it with "sentence,position,tag", "form,tag" or "state,tag". "lemma" and "features" may stand beside "tag", or in its place.',
    )
  }
  const isSigned = table.roles.includes('annotator')
  const rows: LabelRow[] = []
  table.scan((record) => {
    const { line, form, annotator, time, document, left, right } = record
    const tag = record.tag === NO_TAG ? '' : record.tag
    const isOwnLemma = sourceIn(record.lemma, { source: record.lemmaSource, guess: record.lemmaGuess }) === 'label'
    const lemma = isOwnLemma && (record.lemma !== NO_TAG || form === NO_TAG) ? record.lemma : ''
    const remarks = { source: record.featuresSource, guess: record.featuresGuess }
    const mark = record.featuresGuess && markOfFeatures(bundleIn(record.features))
    const features = sourceIn(mark, remarks) === 'label' ? record.features : ''
    const value = tag || lemma || features
    if (!value && !(keepsBlanks && record.sentence && record.position)) return
    const row: Writable<LabelRow> = { line, tag, target: targetIn(record, value, file) }
    const kind = LABEL_KINDS.find((known) => known === record.kind.toLowerCase())
    if (lemma) row.lemma = lemma
    if (features) row.features = features
    if (isSigned) row.annotator = annotator
    const at = timeIn(time)
    if (at) row.time = at
    if (kind) row.kind = kind
    if (left || right) {
      row.left = left
      row.right = right
    }
    if (document) row.document = document
    if (sourceIn(tag, { source: record.source, guess: record.tagGuess }) !== 'label') row.isGuess = true
    rows.push(row)
  })
  return rows
}

type SomeValues = Readonly<Partial<Record<Attribute, string | null>>>

/** A form label has no document, sentence or position. */
export interface ExportedLabel extends Partial<WordPlace>, SomeValues {
  readonly annotator: string
  /** In ISO 8601. */
  readonly time: string
  readonly kind?: LabelKind | null
}

/** The tag, and the other attributes that any of the records has. */
const attributesIn = (records: readonly SomeValues[]): Attribute[] =>
  ATTRIBUTES.filter((about) => about === 'tag' || records.some((record) => record[about] !== undefined))

const rowsUnder = <Column extends string>(
  columns: readonly Column[],
  records: readonly Partial<Record<Column, Cell>>[],
): Cell[][] => [[...columns], ...records.map((record) => columns.map((column) => record[column] ?? null))]

export function labelRows(labels: readonly ExportedLabel[]): Cell[][] {
  const kind = labels.some((label) => label.kind) ? (['kind'] as const) : []
  return rowsUnder(
    [
      'annotator',
      'time',
      'document',
      'sentence',
      'position',
      'form',
      ...attributesIn(labels),
      'left',
      'right',
      ...kind,
    ],
    labels,
  )
}

/** The table for proofreading. The user corrects its values and imports it again. */
export const proofreadingRows = (
  words: readonly (Pick<WordPlace, 'sentence' | 'position' | 'form'> & SomeValues & { doubtful: boolean })[],
): Cell[][] =>
  rowsUnder(
    ['sentence', 'position', 'form', ...attributesIn(words), 'doubtful'],
    words.map((word) => ({ ...word, doubtful: word.doubtful ? '?' : null })),
  )

/**
 * The table of questions. With its last column filled in, it is a label file. The audit's words have no suggestion. A
 * question about a lemma or features shows the word's tag, marked as a guess, so that only a corrected one is a label.
 */
export function questionRows(
  questions: readonly (Omit<WordPlace, 'document'> & {
    readonly suggestion?: string | null
    readonly tag?: string | null
  })[],
  kind: 'questions' | 'audit',
  about: Attribute = 'tag',
): Cell[][] {
  const showsTag = kind === 'questions' && about !== 'tag'
  const shown = [
    ...(showsTag ? (['tag', 'tag_guess'] as const) : []),
    ...(kind === 'questions' ? (['suggestion'] as const) : []),
  ]
  return rowsUnder<keyof (typeof questions)[number] | Attribute | 'tag_guess'>(
    ['sentence', 'position', 'left', 'form', 'right', ...shown, about],
    questions.map(({ tag, ...question }) => (showsTag ? { ...question, tag, tag_guess: tag } : question)),
  )
}

export interface ReviewedLabel extends Partial<WordPlace> {
  readonly reason: string
  readonly by: string
  readonly about: string
  /** The form that was labelled, and its value. */
  readonly was: string
  readonly held: string
  readonly present: string | null
}

/** The table of work to review. With its last columns filled in, it is an ordinary label file. */
export function reviewRows(labels: readonly ReviewedLabel[]): Cell[][] {
  const toFillIn = ATTRIBUTES.filter((own) => own === 'tag' || labels.some(({ about }) => about === own))
  return rowsUnder<keyof ReviewedLabel | Attribute>(
    [
      'reason',
      'by',
      'was',
      'held',
      'document',
      'sentence',
      'position',
      'left',
      'form',
      'right',
      'present',
      ...toFillIn,
    ],
    labels,
  )
}

/** @param names Each state's tag, or null if it has none. */
export const mappingRows = (names: readonly (string | null)[]): Cell[][] => [
  ['state', 'tag'],
  ...names.map((name, state) => [state + 1, name]),
]
