// A text with a row for each word.
import { range } from '../../arrays'
import { inSentences } from '../../corpus/tokenise'
import { counted } from '../../wording'
import { type Columns, describeColumns, DOCUMENT_MARKER, type Layout, layoutOf } from './word-columns'
import { detailsReader, TOKEN_HEADINGS, withConstantColumnsAsFields } from './other-columns'
import { numberedColumn } from '../field-names'
import { malformed, type SourceFile } from '../io/decode'
import type { Format, ReadText } from '../format'
import type { Reading } from '../reading'
import { TextBuilder } from '../text-builder'
import { AS_DOCUMENTS, type Row, type Sheet } from '../io/sheet'
import { cellOf, chooseSheet, findHeader, FORM_HEADINGS, repeats, rowsOf, sheetsOf } from '../io/table'

const SAMPLE_ROWS = 200

const isMarker = ({ cells }: Row): boolean => cells.some((cell) => cell.startsWith(DOCUMENT_MARKER))

/** A name for each column to show to the user: its heading, or else its first cells. */
function columnNames(rows: readonly Row[], { header, firstLine }: Layout): string[] {
  const first = rows.filter(({ line }) => line >= firstLine).slice(0, 3)
  const width = Math.max(header?.cells.length ?? 0, ...first.map(({ cells }) => cells.length))
  return Array.from({ length: width }, (_, at) => header?.cells[at] || first.map(({ cells }) => cells[at]).join(' '))
}

/** @returns A function that says whether each row starts a sentence. Empty rows count only if there are no numbers. */
function sentenceTracker(file: string, columns: Columns, sample: readonly Row[]): (row: Row) => boolean {
  const idOf = (row: Row): string =>
    cellOf(row, columns.sentence)
      .normalize('NFKC')
      .replace(/^0+(?=\d)|\.0$/g, '')
  const ids = sample.map(idOf).filter(Boolean)
  const hasNumbers = 2 * ids.filter((id) => /^\d+$/.test(id)).length > ids.length
  const seen = new Set<string>()
  let last: { document: string; id: string; position: number } | undefined
  return (row) => {
    // A sentence's number is often given only in its first row, for example in a merged cell.
    const document = cellOf(row, columns.document) || (last?.document ?? '')
    const id = idOf(row) || (last?.id ?? '')
    const position = parseInt(cellOf(row, columns.position))
    if (hasNumbers && !/^\d/.test(id)) {
      // A row without a word is a remark or a total.
      if (!row.cells[columns.form]) return false
      throw malformed(
        file,
        row.line,
        `The sentence is "${id}", where the others have numbers.`,
        'Enter the number of the sentence.',
      )
    }
    const isOther = document !== last?.document || id !== last.id
    const goesBack = !isOther && position <= (last?.position ?? NaN)
    if (position > 1 && id !== '' && (goesBack || (isOther && seen.has(`${document}\t${id}`)))) {
      const remedy = 'Sort the table by sentence and then by position.'
      throw malformed(file, row.line, `The words of sentence ${id} are out of order.`, remedy)
    }
    if (isOther) seen.add(`${document}\t${id}`)
    last = { document, id, position }
    return isOther || goesBack || (id === '' && Number.isNaN(position) && !!row.followsGap)
  }
}

/** Five words, a sentence with its final mark, or several lines. A word of several parts, as in Vietnamese, is shorter. */
const RUNNING_TEXT = /^(?:\S+\s+){4}\S|^\S+\s.*\p{L}{3}\p{Sentence_Terminal}$|\p{L}{3}[。！？]|\n.*\s/u

/** Without a heading such as "word", a column of different sentences shows that each row is a document. */
function refuseDocuments(file: string, rows: readonly Row[]): void {
  if (findHeader(rows, { form: FORM_HEADINGS }, ({ length }) => length > 0)) return
  const header = findHeader(rows, { text: ['text'] }, ({ length }) => length > 0)
  const body = rows.filter(({ line }) => line > (header?.row ?? rows[0]).line)
  for (const column of header ? [header.columns.text] : range(Math.min(body[0]?.cells.length ?? 0, 100))) {
    const texts = body.map(({ cells }) => cells[column]?.slice(0, 200) ?? '').filter((cell) => RUNNING_TEXT.test(cell))
    if (2 * new Set(texts).size <= body.length) continue
    const cause = 'The rows of this table hold whole texts, and not one word each.'
    throw malformed(file, body[0].line, cause, 'If one column has the words, give it the heading "form".', AS_DOCUMENTS)
  }
}

function readWords(file: string, sheet: Sheet, reading: Reading): ReadText {
  const sample = rowsOf(sheet, SAMPLE_ROWS).filter((row) => !isMarker(row))
  if (!reading.columns) refuseDocuments(file, sample)
  const layout = layoutOf(file, sample, reading)
  const { columns, header, firstLine } = layout
  const isInBody = (row: Row): boolean => row.line >= firstLine && !(header && repeats(row, header))
  const opensSentence = sentenceTracker(file, columns, sample.filter(isInBody))
  const builder = new TextBuilder(file, reading)
  const headings = header?.cells ?? []
  const [tokenColumn, sizeColumn] = TOKEN_HEADINGS.map((heading) => headings.indexOf(heading))
  // Outside an export, a column such as `source` or `document` is the user's own, and is kept like any other.
  const isExport = columns.source >= 0 && columns.confidence >= 0
  const hasOwnPositions =
    2 * sample.filter(({ cells }) => /^\p{L}+.?\d/u.test(cells[columns.position] ?? '')).length > sample.length
  const used = isExport ? Object.values(columns) : [columns.sentence, hasOwnPositions ? -1 : columns.position]
  const detailsOf = detailsReader(file, headings, columns, [...used, tokenColumn, sizeColumn])
  let followsMarker = false
  let hasSentences = false
  let hasWords = false
  let text = ''
  let formless = 0
  let id = ''
  let sentences = 0
  let hasOwnIds = false
  let hasOwnText = false
  function endSentence(): void {
    const isSpelt = builder.endSentence(text, id ? { sent_id: id } : {})
    hasOwnText ||= text !== '' && !isSpelt
    text = ''
  }
  sheet.scan((row) => {
    if (!isInBody(row)) return
    if ([columns.form, 0].some((column) => row.cells[column]?.split(' ', 1)[0] === DOCUMENT_MARKER))
      return void (followsMarker = true)
    const form = cellOf(row, columns.form)
    const tag = cellOf(row, columns.tag)
    if (opensSentence(row)) {
      hasSentences ||= hasWords || !!row.cells[columns.sentence] || !!row.cells[columns.position]
      endSentence()
      id = row.cells[columns.sentence] ?? ''
      sentences++
      hasOwnIds ||= id !== '' && id !== String(sentences) && id !== `${sentences}.0`
    }
    if (followsMarker) endSentence()
    followsMarker = false
    text ||= row.cells[columns.text] ?? ''
    if (form === '' && tag === '') return void formless++
    hasWords = true
    const { cells, line } = row
    if (cells[tokenColumn] && Number(cells[sizeColumn]) > 1)
      builder.beginToken(cells[tokenColumn], Number(cells[sizeColumn]), line)
    builder.addWord(form, tag, line, true, detailsOf(row))
  })
  endSentence()
  const titles = sample.filter(({ line }) => line < (header?.line ?? firstLine))
  const read = builder.build([
    ...(titles.length > 0
      ? [
          `Passed over ${counted(titles.length, 'row')} above the table, from "${titles[0].cells.join(' ').trim().slice(0, 60)}".`,
        ]
      : []),
    ...(formless > 0 ? [`Passed over ${counted(formless, 'row')} without a word.`] : []),
    ...(header && reading.columns ? [`Read line ${header.line} as the header.`] : []),
    ...(columns.tag < 0 && header && header.cells.length > 1 ? ['No column was read as tags.'] : []),
  ])
  const divided = hasSentences ? read : { ...read, ...inSentences(read, reading.language) }
  return {
    ...divided,
    fields: withConstantColumnsAsFields(divided, {
      keepsIds: hasOwnIds && !isExport,
      // A column of the sentences' own text is not kept twice.
      unwanted: hasOwnText ? undefined : headings[columns.text] || numberedColumn(columns.text),
    }),
    settled: { columns: describeColumns(columns), headerLine: (header ?? titles.at(-1))?.line ?? 0 },
    offered: { columns: columnNames(sample, layout) },
  }
}

function read(file: SourceFile, reading: Reading): ReadText {
  const sheets = sheetsOf(file, reading.encoding)
  const sheet = chooseSheet(file.name, sheets, reading.sheet)
  const words = readWords(file.name, sheet, reading)
  if (sheets.length === 1) return words
  return {
    ...words,
    settled: { ...words.settled, sheet: sheet.name },
    offered: { ...words.offered, sheet: sheets.map(({ name }) => name) },
    notes: [`Read only the sheet "${sheet.name}", of ${sheets.length}.`, ...(words.notes ?? [])],
  }
}

export const table = {
  label: 'Table',
  extensions: ['csv', 'tsv', 'tab', 'xlsx'],
  marksGuesses: true,
  read,
} satisfies Format
