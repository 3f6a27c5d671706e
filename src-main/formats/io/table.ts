// Finds the sheet, the header and the columns in tables as people and spreadsheets save them.
import { indexOfMax } from '../../arrays'
import { normalised } from '../../corpus/forms'
import { InputError } from '../../errors'
import type { SourceFile } from './decode'
import { delimitedSheet } from './delimited'
import { notInFile } from '../format'
import { HEADER_SEARCH_ROWS, type Row, type Sheet } from './sheet'
import { isWorkbook, workbookSheets } from './workbook'

export function rowsOf(sheet: Sheet, most?: number): Row[] {
  const rows: Row[] = []
  sheet.scan((row) => rows.push(row), most)
  return rows
}

export const sheetsOf = (file: SourceFile, encoding?: string): Sheet[] =>
  isWorkbook(file) ? workbookSheets(file) : [delimitedSheet(file, encoding)]

/** Chooses the named sheet, or the first with a header, or else the fullest. The first sheet often holds only notes. */
export function chooseSheet(file: string, sheets: readonly Sheet[], name?: string): Sheet {
  const names = sheets.map((sheet) => sheet.name)
  if (name && names[0] && !names.includes(name)) throw notInFile(file, 'sheet', name, names)
  if (name || sheets.length === 1) return sheets[Math.max(names.indexOf(name ?? ''), 0)]
  const heads = sheets.map((sheet) => rowsOf(sheet, HEADER_SEARCH_ROWS))
  const headed = (headings: readonly string[]): number =>
    heads.findIndex((rows) => findHeader(rows, { headings }, (roles) => roles.length > 0))
  const sizes = heads.map((rows) => rows.flatMap(({ cells }) => cells.filter(Boolean)).length)
  return sheets[[headed(FORM_HEADINGS), headed(TAG_HEADINGS)].find((at) => at >= 0) ?? indexOfMax(sizes)]
}

export const readSheet = (file: SourceFile, encoding?: string): Sheet =>
  chooseSheet(file.name, sheetsOf(file, encoding))

export const readRows = (file: SourceFile, encoding?: string): Row[] => rowsOf(readSheet(file, encoding))

/** Empty for column −1. */
export function cellOf({ cells, spoilt }: Row, column: number): string {
  const problem = spoilt?.get(column)
  if (problem) throw new InputError(problem)
  return cells[column] ?? ''
}

/** For each role, the headings that name it, in lower case. */
export type Headings<Role extends string> = Readonly<Record<Role, readonly string[]>>

const headingsIn = (list: string): string[] => list.split(/,\s*/)

export const FORM_HEADINGS = headingsIn(`form, word, token, wordform, word form, words, tokens, headword, lexeme, entry,
  wort, wortform, mot, forme, palabra, palavra, forma, parola, woord, kata, слово, словоформа, 词, 词语`)
export const TAG_HEADINGS = headingsIn(`tag, tags, pos, pos tag, postag, part of speech, word class, label, category,
  upos, xpos, wortart, catégorie, étiquette, categoría, categoria, etiqueta, classe, woordsoort, kelas kata,
  часть речи, тег, 词性`)
export const SENTENCE_HEADINGS = headingsIn(`sentence id, sent id, sentence no, sentence number, sentence, sent,
  sentenceid, sid, satz, satznummer, phrase, oración, frase, zin, kalimat, предложение, 句子`)
export const POSITION_HEADINGS = headingsIn('position, token id, word id, word no, word number')
export const DOCUMENT_HEADINGS = headingsIn('document, document id, doc, doc id, file')

/** Normalises a heading by removing letter case, punctuation and remarks in brackets. */
export const headingOf = (cell: string): string =>
  cell &&
  normalised(cell)
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/(?<=.)\([^()]*\)$/, '')
    .replace(/[\s_.:*-]+|(?<=.)#/g, ' ')
    .trim()

/** A role without a column reads as empty. */
export type TableRecord<Role extends string> = Readonly<Record<Role, string>> & { readonly line: number }

export interface Table<Role extends string> {
  readonly roles: readonly Role[]
  readonly records: readonly TableRecord<Role>[]
}

const rolesIn = <Role extends string>(columns: Readonly<Record<Role, number>>): Role[] =>
  (Object.keys(columns) as Role[]).filter((role) => columns[role] >= 0)

/**
 * @param columns The column of each role, or −1 for none.
 * @param dispensable Roles whose cells are read as empty if a spreadsheet has converted them.
 */
function recordReader<Role extends string>(
  columns: Readonly<Record<Role, number>>,
  dispensable: readonly Role[] = [],
): (row: Row) => TableRecord<Role> {
  const roles = rolesIn(columns)
  const blank = Object.fromEntries(['line', ...Object.keys(columns)].map((role) => [role, '']))
  return (row) => {
    const record: Record<string, string | number> = { ...blank }
    record.line = row.line
    for (const role of roles)
      if (!row.spoilt?.has(columns[role]) || !dispensable.includes(role)) record[role] = cellOf(row, columns[role])
    return record as TableRecord<Role>
  }
}

export const tableOf = <Role extends string>(
  rows: readonly Row[],
  columns: Readonly<Record<Role, number>>,
  dispensable?: readonly NoInfer<Role>[],
): Table<Role> => ({ roles: rolesIn(columns), records: rows.map(recordReader(columns, dispensable)) })

export interface Header<Role extends string> {
  readonly row: Row
  /** −1 for a role without one. */
  readonly columns: Readonly<Record<Role, number>>
}

/** The first row whose headings `suffice`. */
export function findHeader<Role extends string>(
  rows: readonly Row[],
  headings: Headings<Role>,
  suffice: (roles: readonly Role[]) => boolean,
): Header<Role> | undefined {
  const roles = Object.keys(headings) as Role[]
  for (const row of rows.slice(0, HEADER_SEARCH_ROWS)) {
    const cells = row.cells.map(headingOf)
    const columnOf = (role: Role): number => cells.indexOf(headings[role].find((name) => cells.includes(name)) ?? '\0')
    if (!suffice(roles.filter((role) => columnOf(role) >= 0))) continue
    return { row, columns: Object.fromEntries(roles.map((role) => [role, columnOf(role)])) as Record<Role, number> }
  }
  return undefined
}

/** Tables that were joined end to end repeat their header. */
export const repeats = (row: Row, header: Row): boolean =>
  header.cells.every((cell, at) => cell === (row.cells[at] ?? '')) &&
  !row.cells.slice(header.cells.length).some(Boolean)

/** Finds the first row whose headings `suffice`, and reads those under it. */
export function tableUnderHeader<Role extends string>(
  rows: readonly Row[],
  headings: Headings<Role>,
  suffice: (roles: readonly Role[]) => boolean,
  dispensable?: readonly NoInfer<Role>[],
): Table<Role> | undefined {
  const header = findHeader(rows, headings, suffice)
  if (!header) return undefined
  const body = rows.filter((row) => row.line > header.row.line && !repeats(row, header.row))
  return tableOf(body, header.columns, dispensable)
}

/** Empty lines count here, though not in the search for a header. */
const OPENING_LINES = 1000

/** As `tableUnderHeader`, for a table that may be large. Its records are read only by `scan`, and are not kept. */
export function scannedTable<Role extends string>(
  sheet: Sheet,
  headings: Headings<Role>,
  suffice: (roles: readonly Role[]) => boolean,
  dispensable?: readonly NoInfer<Role>[],
): { roles: readonly Role[]; scan(visit: (record: TableRecord<Role>) => void): void } | undefined {
  const header = findHeader(rowsOf(sheet, OPENING_LINES), headings, suffice)
  if (!header) return undefined
  const recordIn = recordReader(header.columns, dispensable)
  return {
    roles: rolesIn(header.columns),
    scan: (visit) =>
      sheet.scan((row) => {
        if (row.line > header.row.line && !repeats(row, header.row)) visit(recordIn(row))
      }),
  }
}
