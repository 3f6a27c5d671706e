// The XML-like structure of vertical text, whose attributes are fields.
import type { Fields } from '../../corpus/fields'
import { escapedName, prefixed, unescapedName, unprefixed } from '../field-names'

/** A line of markup. Unless it is a comment it has no tab, so a word such as <s> with a tag after it is still a word. */
export const MARKUP = /^ *<(?:\/?([A-Za-z_][\w.:-]*)(?: [^\t\r\n]*)?\/?|!--[^\r\n]*--|[?!][^\t\r\n]*)>[ \t]*$/m
const DECLARATION = /<!--\s*(?:#vrt\s+)?positional[-\s]attributes:([^\r\n>]*)-->/i
const ATTRIBUTE = /\s([^\s=<>"']+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/g
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
const SIGNS = new Map(Object.entries(ENTITIES).map(([name, sign]) => [sign, name]))
/** A limit, so that structures that are never closed cannot accumulate. */
const MOST_OPEN = 50

/** @param least The lowest code that is decoded. A word cannot hold a line break, but a field can. */
export const withoutEntities = (cell: string, least = 32): string =>
  cell.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7}|x[\dA-Fa-f]{1,6}));/g, (whole, name?: string, number?: string) => {
    const code = Number(`0${number}`)
    return name ? ENTITIES[name] : code >= least && code <= 0x10ffff ? String.fromCodePoint(code) : whole
  })

export const withEntities = (text: string): string =>
  text.replace(/[&<>\t\n\r\u2028\u2029]/g, (sign) => `&${SIGNS.get(sign) ?? `#${sign.charCodeAt(0)}`};`)

/** The Corpus Workbench allows only these characters in the name of an attribute. */
const xmlName = (name: string): string => escapedName(name, /[^\w-]|^[^A-Za-z_]/gu)

export function openingTag(structure: string, fields: Fields): string {
  const attributes = Object.entries(fields).map(
    ([name, value]) => ` ${xmlName(prefixed('field', name, false))}="${withEntities(value).replaceAll('"', '&quot;')}"`,
  )
  return `<${structure}${attributes.join('')}>`
}

export const declarationOf = (names: readonly string[]): string =>
  `<!-- #vrt positional-attributes: ${names.map(xmlName).join(' ')} -->`

/** The names of the columns, if a comment gives them. A slash after a name marks a set of values. */
export const declaredColumns = (text: string): string[] | undefined =>
  DECLARATION.exec(text.slice(0, 100_000))?.[1]
    .trim()
    .split(/\s+/)
    .map((name) => unescapedName(name.replace(/\/$/, '')))

export interface Structure {
  readonly name: string
  readonly attributes: readonly (readonly [name: string, value: string])[]
}

/** The structures that are open after a line of markup, from the outermost. */
export function openAfter(open: readonly Structure[], name: string, line: string): readonly Structure[] {
  if (/\/>\s*$/.test(line)) return open
  const others = open.filter((structure) => structure.name !== name)
  if (/^ *<\//.test(line)) return others
  const attributes = Array.from(
    line.matchAll(ATTRIBUTE),
    ([, key, double, single, bare]) =>
      [unprefixed(unescapedName(key)), withoutEntities(double ?? single ?? bare, 9)] as const,
  )
  return [...others.slice(-MOST_OPEN), { name, attributes }]
}

/** If two structures have the same attribute, the outer one is prefixed as in the Corpus Workbench: `text_id`. */
export function fieldsIn(structures: readonly Structure[]): Fields {
  const owners = new Map(structures.flatMap((structure) => structure.attributes.map(([key]) => [key, structure])))
  return Object.fromEntries(
    structures.flatMap((structure) =>
      structure.attributes.map(([key, value]) => [
        owners.get(key) === structure ? key : `${structure.name}_${key}`,
        value,
      ]),
    ),
  )
}
