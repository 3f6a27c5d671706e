// Which column of a table of words holds what.
import { isUpos } from '../../corpus/tag-set'
import { InputError, listed } from '../../errors'
import { malformed } from '../io/decode'
import { notInFile } from '../format'
import type { Reading } from '../reading'
import type { Row } from '../io/sheet'
import { DOCUMENT_HEADINGS, findHeader, FORM_HEADINGS, headingOf, POSITION_HEADINGS } from '../io/table'
import { type Header, type Headings, SENTENCE_HEADINGS, TAG_HEADINGS } from '../io/table'

export const LEMMA_HEADINGS = ['lemma', 'lemmas', 'lema', 'lemme', 'лемма']
export const FEATURES_HEADINGS = ['features', 'feats', 'morphological features']

const HEADINGS = {
  document: DOCUMENT_HEADINGS,
  sentence: SENTENCE_HEADINGS,
  position: POSITION_HEADINGS,
  form: [...FORM_HEADINGS, 'text'],
  tag: TAG_HEADINGS,
  lemma: LEMMA_HEADINGS,
  features: FEATURES_HEADINGS,
  source: ['source'],
  confidence: ['confidence'],
  state: ['state'],
  text: ['text'],
}
type ColumnRole = keyof typeof HEADINGS
const COLUMN_ROLES = Object.keys(HEADINGS) as ColumnRole[]

/** Whether a reader of words might take a column with this heading for one with a role. */
export const namesRole = (heading: string): boolean =>
  COLUMN_ROLES.some((role) => HEADINGS[role].includes(headingOf(heading)))

/** The CoNLL shared tasks put this on its own line at the start of a document. It is not a word. */
export const DOCUMENT_MARKER = '-DOCSTART-'

/** Each role's column, or −1. */
export type Columns = Readonly<Record<ColumnRole, number>>

export interface Layout {
  readonly columns: Columns
  readonly header?: Row
  /** Rows before this line are titles or the header. */
  readonly firstLine: number
}

/** The headings of these roles are ordinary words, so they do not prove that a row is a header. */
const WEAK_ROLES: readonly ColumnRole[] = ['form', 'text', 'confidence', 'state']
const UNUSED = /^(?:[-_]?|skip|ignored?|other|gloss|notes?)$/i
const EXAMPLE = 'such as sentence,form,-,tag or form=Lafz,tag=3'

const columnsBy = (columnOf: (role: ColumnRole) => number): Columns =>
  Object.fromEntries(COLUMN_ROLES.map((role) => [role, columnOf(role)])) as Columns

/** The value of the `columns` option that gives these columns. */
export const describeColumns = (columns: Columns): string =>
  Array.from(
    { length: Math.max(...Object.values(columns)) + 1 },
    (_, column) => COLUMN_ROLES.find((role) => columns[role] === column) ?? '-',
  ).join(',')

/**
 * Each role's column number (from 0) or heading, from roles in column order or from role=column pairs.
 * @param headings The roles that a column may have. One must be given `form`.
 */
function parseRoles<Role extends string>(
  option: string,
  headings: Headings<Role | 'form'>,
  example = EXAMPLE,
): Map<Role | 'form', number | string> {
  const roles = Object.keys(headings) as (Role | 'form')[]
  const bad = (cause: string): InputError =>
    new InputError({ code: 'bad-option', cause, remedy: `The roles are ${listed(roles)}, ${example}.` })
  const places = new Map<Role | 'form', number | string>()
  option.split(',').forEach((item, at) => {
    const [name, place = String(at + 1)] = item.split('=').map((part) => part.trim())
    if (UNUSED.test(name)) return
    const role = roles.findLast((known) => headings[known].includes(headingOf(name)))
    if (!role) throw bad(`"${name}" is not a role that a column can have.`)
    if (places.has(role)) throw bad(`Two columns have the role ${role}.`)
    places.set(role, /^[1-9]\d{0,3}$/.test(place) ? Number(place) - 1 : place)
  })
  if (!places.has('form')) throw bad('No column has the role form.')
  return places
}

/** Whether the first row is a form and its tag, even if that form is a heading such as "word". */
function opensWithPair([top, ...rest]: readonly Row[]): boolean {
  if (top?.cells.length !== 2 || HEADINGS.form.includes(headingOf(top.cells[1]))) return false
  return /^[A-Z$]+$/.test(top.cells[1]) || rest.some(({ cells }) => cells[1] === top.cells[1])
}

/**
 * In the first row, a heading for the forms is enough to make a header. Below a title, two known headings are needed.
 */
function knownHeader(rows: readonly Row[]): Header<ColumnRole> | undefined {
  const hasForms = (roles: readonly ColumnRole[]): boolean => roles.includes('form')
  const header =
    findHeader(rows, HEADINGS, (roles) => hasForms(roles) && roles.some((role) => !WEAK_ROLES.includes(role))) ??
    (opensWithPair(rows) ? undefined : findHeader(rows.slice(0, 1), HEADINGS, hasForms))
  if (!header) return undefined
  const { form, text } = header.columns
  return { ...header, columns: { ...header.columns, text: text === form ? -1 : text } }
}

/**
 * Skips the titles, which are phrases alone in their rows above the first row of several cells.
 * @param mayBeOneWord Whether a title may be a single word. That could also be an untagged word, so it counts as a
 * title only if all other words have tags.
 */
function underTitles(rows: readonly Row[], mayBeOneWord: boolean): readonly Row[] {
  const isFull = ({ cells }: Row): boolean => cells.filter(Boolean).length > 1
  const firstFull = Math.max(rows.findIndex(isFull), 0)
  const lastTitle = rows.slice(0, firstFull).findLastIndex(({ cells }) => /\s/.test(cells.join('')))
  const below = rows.slice(firstFull)
  const isTitleToo = mayBeOneWord && firstFull === lastTitle + 2 && below.length > 2 && below.every(isFull)
  return isTitleToo ? below : rows.slice(lastTitle + 1)
}

/** Whether the first row has a word above a column of numbers, or small letters above tags in capitals. */
function opensWithHeader([first, ...rest]: readonly Row[], columns: Columns): boolean {
  const standsOut = (column: number, usual: RegExp): boolean => {
    const below = rest.map(({ cells }) => cells[column]).filter(Boolean)
    const top = first?.cells[column]
    return !!top && !usual.test(top) && below.length > 1 && below.every((cell) => usual.test(cell))
  }
  return (
    standsOut(columns.sentence, /\d/) || standsOut(columns.position, /\d/) || standsOut(columns.tag, /^[^\p{Ll}]+$/u)
  )
}

/** @param rows The first of the table. */
export function layoutOf(file: string, rows: readonly Row[], { columns: option, headerLine }: Reading): Layout {
  const candidates = headerLine === undefined ? rows : rows.filter(({ line }) => line === headerLine)
  const known = knownHeader(candidates)
  const headed = (header: Row, columns: Columns): Layout => ({ columns, header, firstLine: header.line + 1 })
  if (known && !option) return headed(known.row, known.columns)

  const body = underTitles(rows, headerLine === undefined)
  const places = parseRoles(option || 'form,tag', HEADINGS)
  const names = [...places.values()].filter((place) => typeof place === 'string')
  const columnIn = (row: Row | undefined, name: string): number =>
    row?.cells.map(headingOf).indexOf(headingOf(name)) ?? -1
  const named = names.length > 0 ? candidates.find((row) => columnIn(row, names[0]) >= 0) : undefined
  const missing = names.find((name) => columnIn(named, name) < 0)
  if (missing !== undefined) throw notInFile(file, 'column', missing, (named ?? known?.row ?? body[0])?.cells ?? [])
  const given = columnsBy((role) => {
    const place = places.get(role) ?? -1
    return typeof place === 'string' ? columnIn(named, place) : place
  })
  const headings =
    (named ?? known?.row ?? (headerLine === undefined ? undefined : candidates[0]))?.cells.map(headingOf) ?? []
  // Pairs such as tag=3 say nothing of the other columns, so there a heading still finds the lemmas and features.
  const columns = columnsBy((role) => {
    const isOpen = (role === 'lemma' || role === 'features') && given[role] < 0 && option?.includes('=')
    const found = isOpen ? headings.findIndex((heading) => HEADINGS[role].includes(heading)) : -1
    return found >= 0 && !Object.values(given).includes(found) ? found : given[role]
  })
  const seeming = headerLine === undefined && opensWithHeader(body, columns) ? body[0] : undefined
  const width = Math.max(0, ...body.map(({ cells }) => cells.findLastIndex(Boolean) + 1))
  const lacksFormsFirst = body.length > 2 && body.every(({ cells }) => isUpos(cells[0]) || /^\d+$/.test(cells[0]))
  if (!option && (seeming || width > 2 || lacksFormsFirst)) {
    const cause = `Tagwright cannot tell which column holds the words. The first row is: ${listed(body[0].cells)}.`
    const advice = `Or give the roles of the columns (${EXAMPLE})`
    throw malformed(file, body[0].line, cause, 'Give the columns the headings "form" and "tag".', {
      name: 'columns',
      advice,
    })
  }
  if (option && width > 0 && Math.max(columns.form, columns.sentence) >= width) {
    throw malformed(
      file,
      body[0].line,
      `The table has fewer columns than "${option}" needs.`,
      'Check the roles of the columns.',
    )
  }
  const header = named ?? known?.row ?? seeming ?? (headerLine ? candidates[0] : undefined)
  return header ? headed(header, columns) : { columns, firstLine: body[0]?.line ?? 1 }
}
