import { range } from '../../arrays'
import { normalised, UNKNOWN_LANGUAGE } from '../../corpus/forms'
import { LIMITS } from '../../errors'
import { counted, formatCount } from '../../wording'
import { emptyFile, extensionOf, malformed, pastLimit, type SourceFile } from '../io/decode'
import { type ListEntry, NO_TAG } from '../format'
import { sentencesOf, type TaggedText } from '../tagged-text'
import { readLift } from '../fieldwork/lift'
import { isMdf, readMdf } from '../fieldwork/mdf'
import type { Reading } from '../reading'
import { type Cell, HEADER_SEARCH_ROWS, type Row } from '../io/sheet'
import { chooseSheet, findHeader, FORM_HEADINGS, headingOf, readRows, repeats, rowsOf, sheetsOf } from '../io/table'
import { TAG_HEADINGS, tableOf, tableUnderHeader } from '../io/table'
import { layoutOf, LEMMA_HEADINGS } from './word-columns'

export type ListReading = Pick<Reading, 'encoding' | 'columns' | 'headerLine' | 'sheet'>

const HEADINGS = {
  // A dictionary lists lemmas. If a table has both forms and lemmas, the forms are used.
  form: [...FORM_HEADINGS, ...LEMMA_HEADINGS, 'lexeme form', 'citation form', 'head word', 'lx'],
  tag: [
    ...TAG_HEADINGS,
    'parts of speech',
    'grammatical category',
    'lexical category',
    'grammatical info',
    'class',
    'ps',
  ],
}
const GLOSS_HEADING =
  /^(?:glosse?s?|glosa|glose|meanings?|definitions?|translation|english|sense|bedeutung|sens|significado|arti|значение|перевод|ge)$/
const ASIDE_HEADING = /^(?:id|no|nr|number|#|count|freq|frequency|notes?|comments?|examples?|ipa|pronunciation|)$/
const SAMPLE_VALUES = 3

/** A list typed with spaces has its tag last, perhaps after a colon. */
function inColumns(rows: readonly Row[]): readonly Row[] {
  if (rows.some(({ cells }) => cells[1])) return rows
  const divided = rows.map(({ line, cells }) => ({
    line,
    cells: /^(.*\S)\s+(\S+)$/s.exec(cells[0])?.slice(1) ?? cells,
  }))
  if (!divided.every(({ cells }) => cells.length === 1 || /.:$/.test(cells[0]))) return divided
  return divided.map(({ line, cells: [form, ...rest] }) => ({ line, cells: [form.slice(0, -1), ...rest] }))
}

/** Drops any title above the first row that has two columns. */
function headless(rows: readonly Row[]): readonly Row[] {
  const divided = inColumns(rows)
  return divided.slice(
    Math.max(
      divided.findIndex(({ cells }) => cells[1]),
      0,
    ),
  )
}

/** In a header, a role that no heading names goes to the first column that is not known to hold something else. */
function columnsUnder(header: Row): Record<'form' | 'tag' | 'lemma', number> {
  const known = findHeader([header], HEADINGS, () => true)?.columns ?? { form: -1, tag: -1 }
  const headings = header.cells.map(headingOf)
  const lemma = headings.findIndex((heading, column) => column !== known.form && LEMMA_HEADINGS.includes(heading))
  const free = headings.flatMap((heading, column) => {
    const isTaken = [known.form, known.tag, lemma].includes(column) || ASIDE_HEADING.test(heading)
    return isTaken || GLOSS_HEADING.test(heading) ? [] : column
  })
  const form = known.form >= 0 ? known.form : (free.shift() ?? (known.tag === 0 ? 1 : 0))
  return { form, tag: known.tag >= 0 ? known.tag : (free.shift() ?? -1), lemma }
}

/** One known heading could be an entry, as in "word, noun", so it counts only in the first row and after its first cell. */
function headerOf(rows: readonly Row[]): Row | undefined {
  const hasBoth = (roles: readonly string[]): boolean => roles.length === 2
  const named = (
    findHeader(rows, HEADINGS, hasBoth) ?? findHeader(rows, { form: FORM_HEADINGS, lemma: LEMMA_HEADINGS }, hasBoth)
  )?.row
  const top = rows.slice(0, HEADER_SEARCH_ROWS).find(({ cells }) => cells.filter(Boolean).length > 1)
  const isHeading = (cell: string, column: number): boolean =>
    column > 0 &&
    (HEADINGS.tag.includes(headingOf(cell)) || GLOSS_HEADING.test(headingOf(cell))) &&
    !rows.some((row) => row !== top && row.cells[column] === cell && row.cells[0] !== top?.cells[0])
  return named ?? (top?.cells.some(isHeading) ? top : undefined)
}

/** The layout of a table and how it was interpreted, so that the user can correct the interpretation. */
export interface ListLayout {
  readonly sheets: readonly string[]
  /** For each column, its heading or nothing, and its first cells. */
  readonly headings: readonly string[]
  readonly values: readonly (readonly string[])[]
  readonly settled: Required<Omit<ListReading, 'encoding'>>
}

const MOST_COLUMNS_SHOWN = 100

/** Reads a form with its tag and its lemma from each row. */
function readListTable(file: SourceFile, reading: ListReading, onLayout?: (layout: ListLayout) => void): ListEntry[] {
  const sheets = sheetsOf(file, reading.encoding)
  const sheet = chooseSheet(file.name, sheets, reading.sheet)
  const rows = inColumns(rowsOf(sheet))
  const header =
    reading.headerLine === undefined ? headerOf(rows) : rows.find(({ line }) => line === reading.headerLine)
  const headerLine = reading.headerLine ?? header?.line ?? 0
  const body = rows.filter((row) => row.line > headerLine && !(header && repeats(row, header)))
  const found = header ? columnsUnder(header) : { form: 0, tag: 1, lemma: -1 }

  const sample = body.slice(0, HEADER_SEARCH_ROWS)
  const width = Math.max(header?.cells.length ?? 0, ...sample.map(({ cells }) => cells.length))
  const shown = range(Math.min(width, MOST_COLUMNS_SHOWN))
  const roles = shown.map((column) => Object.entries(found).find(([, own]) => own === column)?.[0] ?? '-')
  const valuesIn = (column: number): string[] => sample.map(({ cells }) => cells[column]).filter(Boolean)
  onLayout?.({
    sheets: sheets.map(({ name }) => name),
    headings: shown.map((column) => header?.cells[column] ?? ''),
    values: shown.map((column) => valuesIn(column).slice(0, SAMPLE_VALUES)),
    settled: { sheet: sheet.name, headerLine, columns: roles.join(',') },
  })

  const chosen = { columns: reading.columns, headerLine, language: UNKNOWN_LANGUAGE }
  const { form, tag, lemma } = reading.columns
    ? layoutOf(file.name, header ? [header, ...sample] : sample, chosen).columns
    : found
  if (tag < 0 && lemma < 0) {
    const option = { name: 'columns', advice: 'Or say which column holds them' }
    throw malformed(
      file.name,
      header?.line,
      'Tagwright cannot tell which column holds the tags.',
      'Give that column the heading "tag".',
      option,
    )
  }
  const given = (cell: string): string => (cell === NO_TAG ? '' : cell)
  const entries = tableOf(body, { form, tag, lemma })
    .records.map(({ lemma, ...entry }) => ({ ...entry, tag: given(entry.tag), ...(given(lemma) && { lemma }) }))
    .filter(({ form, tag, lemma }) => form || tag || lemma)
  const formless = entries.find(({ form }) => form === '')
  if (!formless) return entries
  throw malformed(
    file.name,
    formless.line,
    `"${formless.tag || formless.lemma}" has no form.`,
    'Fill in the row, or remove it.',
  )
}

export interface ListListener {
  /** Receives a table's layout, even if its rows are then refused. */
  readonly onLayout?: (layout: ListLayout) => void
  readonly onNote?: (note: string) => void
}

function describeLeftOut(entries: readonly ListEntry[]): string {
  const examples = entries.slice(0, SAMPLE_VALUES).map(({ form, line }) => `"${form}" (line ${line})`)
  const more = entries.length > examples.length ? ', …' : '.'
  return `Left out ${counted(entries.length, 'entry', 'entries')} without a category: ${examples.join(', ')}${more}`
}

/** Reads a word list from a table, or from a LIFT or Toolbox dictionary. An entry needs a tag or a lemma. */
export function readWordList(
  file: SourceFile,
  reading: ListReading = {},
  { onLayout, onNote }: ListListener = {},
): ListEntry[] {
  const readDictionary = extensionOf(file.name) === 'lift' ? readLift : isMdf(file, reading.encoding) && readMdf
  const all = readDictionary ? readDictionary(file, reading.encoding) : readListTable(file, reading, onLayout)
  const entries = all.filter(({ tag, lemma }) => tag || lemma)
  if (entries.length === 0) throw emptyFile(file.name, 'The list has no entry with a form and a tag.')
  const leftOut = all.filter(({ tag, lemma }) => !tag && !lemma)
  if (leftOut.length > 0) onNote?.(describeLeftOut(leftOut))
  const long = entries.find(
    ({ form, tag, lemma = '' }) => Math.max(form.length, tag.length, lemma.length) > LIMITS.wordLength,
  )
  if (!long) return entries
  const cause = `A form or a tag has at most ${formatCount(LIMITS.wordLength)} characters.`
  throw pastLimit({ file: file.name, line: long.line }, cause, 'Remove the entry.')
}

/** A row for each tag and lemma of each form, commonest first, so that the lexicon can be read again as a word list. */
export function lexiconRows(tagged: TaggedText): Cell[][] {
  const hasLemmas = !!tagged.values?.lemma
  const entries = new Map<string, { form: string; total: number; counts: Map<string, number> }>()
  for (const { words } of sentencesOf(tagged)) {
    for (const { form, tag, lemma } of words) {
      const key = normalised(form)
      const entry = entries.get(key) ?? { form, total: 0, counts: new Map<string, number>() }
      entries.set(key, entry)
      entry.total++
      const analysis = `${tag?.name ?? ''}\t${lemma.value ?? ''}`
      entry.counts.set(analysis, (entry.counts.get(analysis) ?? 0) + 1)
    }
  }
  const rowOf = (form: string, [analysis, count]: [string, number]): Cell[] => {
    const [tag, lemma] = analysis.split('\t')
    return [form, tag || null, count, ...(hasLemmas ? [lemma || null] : [])]
  }
  const rows = [...entries.values()]
    .sort((a, b) => b.total - a.total)
    .flatMap(({ form, counts }) => [...counts].sort((a, b) => b[1] - a[1]).map((pair) => rowOf(form, pair)))
  return [['form', 'tag', 'count', ...(hasLemmas ? ['lemma'] : [])], ...rows]
}

/** What to do with a tag that the tag set lacks: use another, add it, or leave it out. */
export type TagChoice = { readonly to: string } | 'add' | 'ignore'
export type TagMap = readonly (readonly [from: string, choice: TagChoice])[]

/** Two columns: the tag that a file uses, and a tag of the tag set, `add` or `ignore`. */
export function readTagMap(file: SourceFile): TagMap {
  const rows = readRows(file)
  const table =
    tableUnderHeader(rows, { from: ['from', 'category'], to: ['to', 'tag'] }, (roles) => roles.length === 2) ??
    tableOf(headless(rows), { from: 0, to: 1 })
  return table.records.map(({ from, to }) => {
    const word = to.toLowerCase() || 'ignore'
    return [from, word === 'add' || word === 'ignore' ? word : { to }]
  })
}
