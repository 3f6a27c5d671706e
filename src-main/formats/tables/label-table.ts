import type { WordPlace } from '../../corpus/places'
import { malformed, type SourceFile } from '../io/decode'
import { NO_TAG } from '../format'
import { sourceIn } from '../provenance'
import type { Cell } from '../io/sheet'
import { DOCUMENT_HEADINGS, FORM_HEADINGS, POSITION_HEADINGS, readRows, SENTENCE_HEADINGS } from '../io/table'
import { TAG_HEADINGS, tableUnderHeader } from '../io/table'

/** What a row of a label file gives its tag to. Numbers count from 1. */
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
  readonly tag: string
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

export function wholeNumberIn(cell: string, role: string, file: string, line: number): number {
  // Spreadsheets group thousands, and data frames add ".0".
  const digits = cell
    .normalize('NFKC')
    .replace(/\.0{1,2}$/, '')
    .replace(/(?<=\d)[,.' ](?=\d{3}\b)/g, '')
  if (/^\d+$/.test(digits)) return Number(digits)
  const remedy = `Count from ${role === 'start' ? 0 : 1}.`
  throw malformed(file, line, `The ${role} is "${cell}", which is not a whole number.`, remedy)
}

/** Rows without a tag are unanswered questions. They are skipped, or kept with an empty tag if `keepsBlanks` is set. */
export function readLabelTable(file: SourceFile, encoding?: string, { keepsBlanks = false } = {}): LabelRow[] {
  const table = tableUnderHeader(
    readRows(file, encoding),
    HEADINGS,
    (roles) =>
      roles.includes('tag') &&
      roles.some((role) => role === 'position' || role === 'form' || role === 'state') &&
      // A table with only one of these columns must not be read as a table of forms, which would label every
      // occurrence.
      roles.includes('sentence') === roles.includes('position'),
    ['time', 'kind', 'left', 'right'],
  )
  if (!table) {
    throw malformed(
      file.name,
      undefined,
      'The table has no header, or its header does not have the columns for labels.',
      'Begin it with "sentence,position,tag", "form,tag" or "state,tag".',
    )
  }
  return table.records
    .map((record) => (record.tag === NO_TAG ? { ...record, tag: '' } : record))
    .filter(({ tag, sentence, position }) => tag !== '' || (keepsBlanks && sentence && position))
    .map(({ line, tag, ...cells }) => {
      const numberIn = (role: 'sentence' | 'position' | 'state'): number =>
        wholeNumberIn(cells[role], role, file.name, line)
      const { form, annotator, time, document, left, right, source, tagGuess } = cells
      const kind = LABEL_KINDS.find((known) => known === cells.kind.toLowerCase())
      const row = {
        line,
        tag,
        ...(table.roles.includes('annotator') && { annotator }),
        ...(ISO_TIME.test(time) && Date.parse(time) > 0 && { time: new Date(time).toISOString() }),
        ...(kind && { kind }),
        ...((left || right) && { left, right }),
        ...(document && { document }),
        ...(sourceIn(tag, { source, guess: tagGuess }) !== 'label' && { isGuess: true as const }),
      }
      if (cells.sentence || cells.position) {
        const [sentence, position] = [numberIn('sentence'), numberIn('position')]
        return { ...row, target: { kind: 'word', sentence, position, form: form || undefined } }
      }
      if (form && cells.state) {
        throw malformed(
          file.name,
          line,
          'The row has both a form and a state.',
          'Keep the one that the tag is meant for.',
        )
      }
      if (form) return { ...row, target: { kind: 'form', form } }
      if (cells.state) return { ...row, target: { kind: 'state', state: numberIn('state') } }
      throw malformed(
        file.name,
        line,
        `The row has the tag ${tag}, but no word, form or state to give it to.`,
        'Fill in the row, or remove it.',
      )
    })
}

/** A form label has no document, sentence or position. */
export interface ExportedLabel extends Partial<WordPlace> {
  readonly annotator: string
  /** In ISO 8601. */
  readonly time: string
  readonly tag: string
  readonly kind?: LabelKind | null
}

const rowsUnder = <Column extends string>(
  columns: readonly Column[],
  records: readonly Partial<Record<Column, Cell>>[],
): Cell[][] => [[...columns], ...records.map((record) => columns.map((column) => record[column] ?? null))]

const LABEL_COLUMNS = ['annotator', 'time', 'document', 'sentence', 'position', 'form', 'tag', 'left', 'right'] as const

export const labelRows = (labels: readonly ExportedLabel[]): Cell[][] =>
  rowsUnder([...LABEL_COLUMNS, ...(labels.some(({ kind }) => kind) ? (['kind'] as const) : [])], labels)

/** The table for proofreading. The user corrects its tags and imports it again. */
export const proofreadingRows = (
  words: readonly (Pick<WordPlace, 'sentence' | 'position' | 'form'> & { tag: string | null; doubtful: boolean })[],
): Cell[][] =>
  rowsUnder(
    ['sentence', 'position', 'form', 'tag', 'doubtful'],
    words.map((word) => ({ ...word, doubtful: word.doubtful ? '?' : null })),
  )

/** The table of questions. With its tag column filled in, it is a label file. The audit's words have no suggestion. */
export function questionRows(
  questions: readonly (Omit<WordPlace, 'document'> & { readonly suggestion?: string | null })[],
  kind: 'questions' | 'audit',
): Cell[][] {
  const suggestion = kind === 'questions' ? (['suggestion'] as const) : []
  return rowsUnder<keyof (typeof questions)[number] | 'tag'>(
    ['sentence', 'position', 'left', 'form', 'right', ...suggestion, 'tag'],
    questions,
  )
}

export interface ReviewedLabel extends Partial<WordPlace> {
  readonly reason: string
  readonly by: string
  /** The form that was labelled, and its tag. */
  readonly was: string
  readonly held: string
  readonly present: string | null
}

/** The table of labels to review. With its tag column filled in, it is an ordinary label file. */
export const reviewRows = (labels: readonly ReviewedLabel[]): Cell[][] =>
  rowsUnder<keyof ReviewedLabel | 'tag'>(
    ['reason', 'by', 'was', 'held', 'document', 'sentence', 'position', 'left', 'form', 'right', 'present', 'tag'],
    labels,
  )

/** @param names Each state's tag, or null if it has none. */
export const mappingRows = (names: readonly (string | null)[]): Cell[][] => [
  ['state', 'tag'],
  ...names.map((name, state) => [state + 1, name]),
]
