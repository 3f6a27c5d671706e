import { InputError } from '../errors'
import { emptyFile, type SourceFile } from './decode'
import { FORM_HEADINGS, readRows, type Row, TAG_HEADINGS, tableOf, tableUnderHeader } from './table'

export interface ListEntry {
  readonly line: number
  readonly form: string
  readonly tag: string
}

/** Without a header, the first two columns, under any title. A list typed with spaces has its tag last. */
function headless(rows: readonly Row[]): readonly Row[] {
  const firstPair = rows.findIndex(({ cells }) => cells[1])
  if (firstPair >= 0) return rows.slice(firstPair)
  return rows.map(({ line, cells }) => ({ line, cells: /^(.*\S)\s+(\S+)$/.exec(cells[0])?.slice(1) ?? cells }))
}

/** A form and a tag in each row. Rows without a tag say nothing, and are passed over. */
export function readWordList(file: SourceFile, encoding?: string): ListEntry[] {
  const rows = readRows(file, encoding)
  const table =
    tableUnderHeader(rows, { form: FORM_HEADINGS, tag: TAG_HEADINGS }, (roles) => roles.length === 2) ??
    tableOf(headless(rows), { form: 0, tag: 1 })
  const entries = table.records.filter(({ tag }) => tag !== '')
  const formless = entries.find(({ form }) => form === '')
  if (formless) {
    const [cause, remedy] = [`The tag ${formless.tag} has no form.`, 'Fill in the row, or remove it.']
    throw new InputError({ code: 'malformed-file', file: file.name, line: formless.line, cause, remedy })
  }
  if (entries.length === 0) throw emptyFile(file.name, 'The list has no row with a form and a tag.')
  return entries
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
