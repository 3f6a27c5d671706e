// A Toolbox text as records, blocks and words, which reading and writing back have in common.
import { escapedName, unescapedName } from '../field-names'
import { NO_TAG } from '../format'
import { decodeText, malformed, type SourceFile } from '../io/decode'
import { byteLengthIn } from '../io/text-edits'
import type { Reading } from '../reading'
import { stemTag } from './morphemes'
import { type AnalysedToken, analysed, type Analysis, type BlockLines } from './toolbox-alignment'
import { layoutsFor, NO_BREAK_SPACE, tagItemsOf } from './toolbox-alignment'
import { type Field, fieldsOf, isDictionary, isFilled } from './toolbox-fields'
import { chooseMarkers, type Markers } from './toolbox-markers'
import { OWN_MARKERS } from './toolbox-roles'

/** A line of words, with the lines that analyse it. A long record wraps into several. */
export interface Block {
  readonly lines: BlockLines
  /** All the lines that are aligned with the words, including `lines`. */
  readonly aligned: readonly Field[]
  /** All the fields after the words, up to the next block or record. */
  readonly following: readonly Field[]
}

interface ToolboxRecord {
  readonly fields: readonly Field[]
  readonly blocks: readonly Block[]
}

export interface ToolboxText {
  readonly text: string
  readonly markers: Markers
  readonly records: readonly ToolboxRecord[]
  readonly withIndented: readonly number[]
  readonly analyse: (lines: BlockLines) => Analysis
}

/** Without references, a sentence begins at a marker that precedes the first words, or else after a translation. */
function recordsOf(fields: readonly Field[], { record, roleOf, opening, above }: Markers): Field[][] {
  const records: Field[][] = [[]]
  const isDivided =
    [...opening].some((marker) => marker !== 'id') || fields.some(({ marker }) => roleOf(marker) === 'translation')
  let seen = new Set<string>()
  for (const field of fields) {
    const role = above.has(field.marker) ? 'words' : roleOf(field.marker)
    const hasWords = seen.has('words') || seen.has('text')
    const followsSentence =
      opening.has(field.marker) ||
      role === 'text' ||
      (role === 'words' && (seen.has('translation') || (!isDivided && seen.has('words'))))
    if (record ? field.marker === record : hasWords && followsSentence) {
      records.push([])
      seen = new Set()
    }
    seen.add(roleOf(field.marker))
    records[records.length - 1].push(field)
  }
  return records
}

function blocksOf(fields: readonly Field[], { roleOf, above, below, isPerWord }: Markers): Block[] {
  // A record that has not been divided into words yet still has its text.
  const hasWords = fields.some((field) => roleOf(field.marker) === 'words' && isFilled(field))
  const heads = fields.flatMap((field, at) => (roleOf(field.marker) === (hasWords ? 'words' : 'text') ? at : []))
  return heads.map((head, at) => {
    const words = fields[head]
    const following = fields.slice(head + 1, heads.at(at + 1))
    let top = head
    while (top > 0 && above.has(fields[top - 1].marker)) top--
    const firsts = new Map<string, Field>()
    for (const field of following) if (!firsts.has(field.marker)) firsts.set(field.marker, field)
    const lower = [...firsts.values()].filter(({ marker }) => below.has(marker))
    const linesOf = (role: string): Field[] => {
      const own = lower.filter(({ marker }) => roleOf(marker) === role)
      return own.some(isFilled) ? own.filter(isFilled) : own
    }
    const tags = linesOf('categories')
    const categories = tags.find(({ marker }) => isPerWord(marker)) ?? tags.at(0)
    const stemCategories = tags.find((line) => line !== categories)
    const morphemes = linesOf('morphemes').at(0)
    return {
      lines: { words, morphemes, glosses: linesOf('glosses').at(0), categories, stemCategories },
      aligned: [...fields.slice(top, head), words, ...lower],
      following,
    }
  })
}

export function toolboxText(file: SourceFile, reading: Reading): ToolboxText {
  const text = decodeText(file, reading.encoding)
  const { fields, withIndented } = fieldsOf(text)
  const refusal = (cause: string, remedy: string): Error => malformed(file.name, undefined, cause, remedy)
  if (fields.length === 0) throw refusal('No line begins with a marker such as \\tx.', 'Check the format of the file.')
  const hasChosenWords = fields.some(({ marker }) => ['words', 'text'].includes(reading.roles?.[marker] ?? ''))
  if (!hasChosenWords && isDictionary(fields))
    throw refusal('This is a Toolbox dictionary, not a text.', 'Add it to a project as a word list.')
  const layouts = layoutsFor(byteLengthIn(reading.encoding))
  const markers = chooseMarkers(file.name, fields, layouts, reading)
  return {
    text,
    markers,
    withIndented,
    records: recordsOf(fields, markers).map((own) => ({ fields: own, blocks: blocksOf(own, markers) })),
    analyse: (lines) => analysed(lines, layouts, markers.isPerWord),
  }
}

export interface Word {
  readonly form: string
  /** True for the word that the token's analysis belongs to, and false for punctuation attached to it. */
  readonly isCore: boolean
  /** From the category line. */
  readonly category?: string
  /** From the lines that writing back adds. */
  readonly label?: string
  readonly guess?: string
  readonly check?: string
}

/** Apostrophes and hyphens are left out: at the edge of a word they are mostly part of it. */
const OPENING = /^[\p{Ps}«‹“"¿¡]/u
const CLOSING = /(?:\.{2,}|[\p{Terminal_Punctuation}\p{Pe}»›”"…])$/u

/** Punctuation that touches a word is a word of its own, unless the analysis or the user counts it as a letter. */
function divided({ item, morphemes, tagged, inherited }: AnalysedToken, reading: Reading): Word[] {
  const letters = (reading.letters ?? '') + morphemes.map(({ form }) => form).join('')
  const markOf = (edge: RegExp, form: string): string => {
    const mark = reading.tokenised ? '' : (edge.exec(form.slice(edge === CLOSING ? -8 : 0))?.[0] ?? '')
    return mark === form || letters.includes(mark) ? '' : mark
  }
  const openers: Word[] = []
  const closers: Word[] = []
  let form = item.text
  for (let mark; (mark = markOf(OPENING, form)); form = form.slice(mark.length))
    openers.push({ form: mark, isCore: false })
  for (let mark; (mark = markOf(CLOSING, form)); form = form.slice(0, -mark.length))
    closers.push({ form: mark, isCore: false })
  return [...openers, { form, isCore: true, category: stemTag(tagged) ?? inherited }, ...closers.reverse()]
}

/** On the lines that writing back adds, each token has one item. This sign separates the tags of the token's words. */
const TAG_DIVIDER = '|'

export const tagItem = (tags: readonly (string | undefined)[]): string =>
  tags.some(Boolean)
    ? tags
        .map((tag) => (tag ? escapedName(tag, /\||[^\S ]|^\\/g).replaceAll(' ', NO_BREAK_SPACE) : NO_TAG))
        .join(TAG_DIVIDER)
    : NO_TAG

const tagsOfItem = (item: string): (string | undefined)[] =>
  item
    .split(TAG_DIVIDER)
    .map((tag) => (tag === NO_TAG || !tag ? undefined : unescapedName(tag.replaceAll(NO_BREAK_SPACE, ' '))))

/** Three letters or digits, which no one would take for a tag to correct. */
export const checksumOf = (tag: string): string =>
  [...tag]
    .reduce((sum, letter) => (sum * 613 + (letter.codePointAt(0) ?? 0)) % 46_649, 7)
    .toString(36)
    .padStart(3, '0')

export const ownLineOf = ({ following }: Block, marker: string): Field | undefined =>
  following.find((field) => field.marker === marker)

/**
 * Items on the added lines are matched to tokens by their order, because Toolbox may wrap or respace those lines.
 * @returns The words of each token, and the added lines that no longer match them.
 */
export function wordsOf(
  block: Block,
  { tokens, layout }: Analysis,
  reading: Reading,
): { words: Word[][]; outdated: Field[] } {
  const words = tokens.map((token) => divided(token, reading))
  const outdated: Field[] = []
  const [labels, guesses, checks] = Object.values(OWN_MARKERS).map((marker) => {
    const field = ownLineOf(block, marker)
    if (!field || reading.roles?.[marker] === 'ignore') return []
    const items = tagItemsOf(field, layout).map(({ text }) => tagsOfItem(text))
    const fits = (tags: (string | undefined)[], at: number): boolean =>
      !tags.some(Boolean) || tags.length === words[at].length
    if (items.length === tokens.length && items.every(fits)) return items
    if (marker !== OWN_MARKERS.check) outdated.push(field)
    return []
  })
  const withTags = words.map((own, token) =>
    own.map((word, at): Word => {
      const [label, guess, check] = [labels, guesses, checks].map((line) => line.at(token)?.[at])
      const isCorrected = guess && check && check !== checksumOf(guess)
      return isCorrected ? { ...word, label: label ?? guess } : { ...word, label, guess, check: guess && check }
    }),
  )
  return { words: withTags, outdated }
}
