// Fields as CoNLL-U comments: `# name = value`.
import type { Fields } from '../../corpus/fields'
import { escapedName, prefixed, unescapedName, unprefixed, withoutBreaks } from '../field-names'
import { detached } from '../io/passages'
import { TAG_COLUMNS, type TagColumn } from '../reading'

/** The comment by which an export says which column holds its tags, from that sentence on. */
export const TAG_COLUMN = 'tag_column'
/** The comment that marks a sentence's division into words as a guess. */
export const WORDS_GUESS = 'words_guess'
const NOT_FIELDS = ['text', 'global.columns', TAG_COLUMN, WORDS_GUESS]
/** These comments apply until the next document or paragraph. */
const OF_DOCUMENT = /^(?:newdoc\b|meta::)/
const OF_PARAGRAPH = /^newpar\b/
const RESERVED = /^(?:sent_id|newdoc|newpar|meta::|global\.|parallel_id|text$|tag_column$|words_guess$)/

/** The fields that only number the parts of a treebank. */
const isIdentifier = (name: string): boolean => /^(?:sent_id|new(?:doc|par)(?:[ _]id)?)$/.test(name)

/** Whether a comment still applies to each part of its sentence after the sentence is split. */
export const holdsForParts = (name: string): boolean => name === 'text' || !RESERVED.test(name)

export const comment = (name: string, value: string): string => `# ${name} = ${withoutBreaks(value)}`.trimEnd()

export const tagColumnComment = (column: TagColumn): string => comment(TAG_COLUMN, column)

/** A comment without `=` has a name and no value. */
export function parseComment(line: string): [name: string, value?: string] {
  const start = line.indexOf('#') + 1
  const equals = line.indexOf('=')
  return equals < 0 ? [line.slice(start).trim()] : [line.slice(start, equals).trim(), line.slice(equals + 1).trim()]
}

export const valueIn = (comments: readonly string[], wanted: string): string | undefined =>
  comments.map(parseComment).find(([name]) => name === wanted)?.[1]

export function tagColumnIn(comments: readonly string[]): TagColumn | undefined {
  const value = valueIn(comments, TAG_COLUMN)
  return TAG_COLUMNS.find((column) => column === value)
}

/** @returns The fields of each sentence in turn, from its comments. */
export function fieldReader(): (comments: readonly string[]) => Fields {
  const document = new Map<string, string>()
  const paragraph = new Map<string, string>()
  return (comments) => {
    const parsed = comments.map(parseComment)
    const begins = (part: RegExp): boolean => parsed.some(([name]) => part.test(name))
    if (begins(/^newdoc\b/)) document.clear()
    if (begins(/^new(?:doc|par)\b/)) paragraph.clear()
    const own = new Map<string, string>()
    for (const [written, found] of parsed) {
      if (found === undefined || written === '' || NOT_FIELDS.includes(written)) continue
      const name = unprefixed(unescapedName(written))
      const value = detached(found)
      if (OF_DOCUMENT.test(written)) document.set(name, value)
      else if (OF_PARAGRAPH.test(written)) paragraph.set(name, value)
      else own.set(name, own.has(name) && !isIdentifier(name) ? `${own.get(name)}; ${value}` : value)
    }
    return Object.fromEntries([...document, ...paragraph, ...own])
  }
}

export const fieldComment = (name: string, value: string): string =>
  comment(escapedName(prefixed('field', name, RESERVED.test(name)), /[=\p{Cc}\u2028\u2029]|^\s|\s$/gu), value)
