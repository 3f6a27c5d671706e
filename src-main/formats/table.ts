// Delimited tables as people and spreadsheets save them.
import { CsvError, parse } from 'csv-parse/sync'
import { InputError } from '../errors'
import { decodeText, LINE_BREAK, type SourceFile } from './decode'

export interface Row {
  readonly line: number
  /** Trimmed. A row of empty cells is never returned. */
  readonly cells: readonly string[]
}

const DELIMITERS = ['\t', ',', ';', '|']
/** How far down a header may be, under titles and notes. */
const HEADER_SEARCH_ROWS = 30
const QUOTED_CELL = /^"((?:[^"]|"")+)"$/

/** In tab-separated files a lone " is a word, so quotes count only around a whole cell. */
function splitAtTabs(text: string): Row[] {
  return text.split(LINE_BREAK).map((content, at) => ({
    line: at + 1,
    cells: content.split('\t').map((cell) => QUOTED_CELL.exec(cell.trim())?.[1].replaceAll('""', '"') ?? cell),
  }))
}

function splitWithQuotes(text: string, delimiter: string): Row[] {
  const rows: Row[] = []
  parse(text.replace(/\r\n?/g, '\n'), {
    delimiter,
    relaxColumnCount: true,
    relaxQuotes: true,
    ltrim: true,
    onRecord: (cells: string[], { lines }) => void rows.push({ line: lines, cells }),
  })
  return rows
}

function split(text: string, delimiter: string): Row[] {
  return (delimiter === '\t' ? splitAtTabs(text) : splitWithQuotes(text, delimiter))
    .map(({ line, cells }) => ({ line, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean))
}

/** The delimiter that divides the most lines. */
function delimiterOf(text: string): string {
  const lines = text.slice(0, 20_000).split(LINE_BREAK)
  const divided = DELIMITERS.map((delimiter) => lines.filter((line) => line.includes(delimiter)).length)
  return DELIMITERS[divided.indexOf(Math.max(...divided))]
}

export function readRows(file: SourceFile, encoding?: string): Row[] {
  // Excel may name the delimiter on a line of its own.
  const text = decodeText(file, encoding).replace(/^"?sep=.?"?(?=[\r\n])/i, '')
  try {
    return split(text, delimiterOf(text))
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new InputError({
      code: 'malformed-file',
      file: file.name,
      line: Number(error.lines),
      cause: 'A quotation mark that opens a cell is never closed.',
      remedy: 'Write a cell that is just a quotation mark as """", or save the table with tabs.',
    })
  }
}

/** For each role, the headings that name it, in lower case. */
export type Headings<Role extends string> = Readonly<Record<Role, readonly string[]>>

export const FORM_HEADINGS = ['form', 'word', 'token', 'wordform', 'word form', 'headword', 'lexeme', 'entry']
export const TAG_HEADINGS = ['tag', 'tags', 'pos', 'part of speech', 'label', 'category', 'upos', 'xpos']

export interface Table<Role extends string> {
  readonly roles: readonly Role[]
  /** A role without a column reads as empty. */
  readonly records: readonly (Readonly<Record<Role, string>> & { readonly line: number })[]
}

/** Reads the rows with their roles in the given columns; −1 for none. */
export function tableOf<Role extends string>(
  rows: readonly Row[],
  columns: Readonly<Record<Role, number>>,
): Table<Role> {
  const roles = Object.keys(columns) as Role[]
  const records = rows.map(({ line, cells }) => {
    const values = Object.fromEntries(roles.map((role) => [role, cells[columns[role]] ?? '']))
    return { ...(values as Record<Role, string>), line }
  })
  return { roles: roles.filter((role) => columns[role] >= 0), records }
}

/** Finds the first row whose headings `suffice`, and reads those under it. */
export function tableUnderHeader<Role extends string>(
  rows: readonly Row[],
  headings: Headings<Role>,
  suffice: (roles: readonly Role[]) => boolean,
): Table<Role> | undefined {
  const roles = Object.keys(headings) as Role[]
  for (const [at, header] of rows.slice(0, HEADER_SEARCH_ROWS).entries()) {
    const cells = header.cells.map((cell) => cell.toLowerCase().replace(/[\s_-]+/g, ' '))
    const columnOf = (role: Role): number => cells.indexOf(headings[role].find((name) => cells.includes(name)) ?? '\0')
    if (!suffice(roles.filter((role) => columnOf(role) >= 0))) continue
    const columns = Object.fromEntries(roles.map((role) => [role, columnOf(role)])) as Record<Role, number>
    // Tables that were joined end to end repeat their header.
    const body = rows.slice(at + 1).filter((row) => row.cells.join('\t') !== header.cells.join('\t'))
    return tableOf(body, columns)
  }
  return undefined
}
