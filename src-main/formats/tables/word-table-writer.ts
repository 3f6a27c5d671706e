// The exports that are tables.
import { csvLines } from '../io/delimited'
import type { Format } from '../format'
import { prefixed } from '../field-names'
import { headingOf } from '../io/table'
import { columnNamesIn, fieldNamesIn, fieldsOf, markedIn, morphologyIn, sentencesOf, textOf } from '../tagged-text'
import { type TaggedText, tokensOf, unwritable, valuesIn, writtenWords } from '../tagged-text'
import { MOST_OTHER_COLUMNS, REMARK_HEADINGS, TOKEN_HEADINGS } from './other-columns'
import { namesRole } from './word-columns'
import type { Cell } from '../io/sheet'
import { checkRowCount, workbookOf } from '../io/workbook-writer'

export const TABLE_FORMATS = ['csv', 'xlsx'] as const
export type TableFormat = (typeof TABLE_FORMATS)[number]

/** For the lexicon, the mapping and the labels. */
export const writeTable = (rows: readonly (readonly Cell[])[], format: TableFormat): Uint8Array =>
  format === 'xlsx' ? workbookOf(rows) : new TextEncoder().encode(csvLines(rows))

const HEADER = ['document', 'sentence', 'position', 'form', 'tag', 'source', 'confidence', 'state', 'text']

/** An export may also be read as a label file, which knows these headings too. */
const LABEL_HEADINGS = ['annotator', 'time', 'left', 'right']

/** A reader prefers the heading "tag" to "upos" and "xpos", so those are free. */
const isTaken = (name: string): boolean =>
  (namesRole(name) && !/^[ux]pos$/.test(name)) ||
  TOKEN_HEADINGS.includes(name) ||
  [...LABEL_HEADINGS, ...REMARK_HEADINGS].includes(headingOf(name))

/** The rows of each sentence, with the header before the first. */
function* rowsBySentence(tagged: TaggedText): Generator<Cell[][]> {
  const columns = columnNamesIn(tagged)
  const fields = fieldNamesIn(tagged)
  if (columns.length + fields.length > MOST_OTHER_COLUMNS) {
    const cause = `A table holds at most ${MOST_OTHER_COLUMNS} fields and other columns, and this text has more.`
    throw unwritable(cause, 'Export to jsonl instead.')
  }
  const hasParts = tagged.documents.some(({ parts }) => parts)
  const morphology = morphologyIn(tagged)
  const marked = markedIn(tagged)
  const header = [
    ...HEADER,
    ...morphology,
    ...columns.map((name) => prefixed('column', name, isTaken(name))),
    ...fields.map((name) => prefixed('field', name, isTaken(name) || columns.includes(name))),
    ...(hasParts ? TOKEN_HEADINGS : []),
    ...morphology.map((attribute) => `${attribute}_source`),
    ...marked.map((attribute) => `${attribute}_guess`),
  ]
  for (const sentence of sentencesOf(tagged)) {
    const { document, number, words } = sentence
    const own = new Map(Object.entries(fieldsOf(sentence)))
    const values = fields.map((name) => own.get(name) || null)
    const tokens = tokensOf(sentence)
    const rows = tokens.flatMap(({ first, forms, written }) =>
      forms.map((form, offset): Cell[] => {
        const at = first + offset
        const word = words[at]
        const token = offset === 0 && forms.length > 1 ? [written, forms.length] : [null, null]
        return [
          document.name,
          number,
          at + 1,
          form,
          word.tag?.name ?? null,
          word.source,
          word.confidence,
          word.state,
          // Only a sentence's first row has its text, which would otherwise be most of the file.
          at === 0 ? textOf(tokens) : null,
          ...morphology.map((attribute) => word[attribute].value),
          ...valuesIn(columns, sentence, at).map((value) => value || null),
          ...values,
          ...(hasParts ? token : []),
          ...morphology.map((attribute) => word[attribute].source),
          ...marked.map((attribute) => (attribute === 'tag' ? word : word[attribute]).guess),
        ]
      }),
    )
    yield sentence.opensFile ? [header, ...rows] : rows
  }
}

/** As `rowsBySentence`, but it refuses at once what the format cannot hold. */
export function sentenceRowsIn(format: TableFormat, tagged: TaggedText): Iterable<Cell[][]> {
  if (format === 'xlsx') checkRowCount(writtenWords(tagged).length + 1)
  return rowsBySentence(tagged)
}

function* allRowsOf(sentences: Iterable<Cell[][]>): Generator<Cell[]> {
  for (const rows of sentences) yield* rows
}

export const csv = {
  label: 'CSV table',
  extensions: ['csv'],
  marksGuesses: true,
  *write(tagged) {
    let count = tagged.sentencesBefore ?? 0
    for (const rows of rowsBySentence(tagged)) yield csvLines(rows, count++ === 0 ? 'beginning' : 'rest')
  },
} satisfies Format

export const xlsx = {
  label: 'Excel workbook',
  extensions: ['xlsx'],
  marksGuesses: true,
  writeBytes: (tagged) => workbookOf(allRowsOf(sentenceRowsIn('xlsx', tagged))),
} satisfies Format
