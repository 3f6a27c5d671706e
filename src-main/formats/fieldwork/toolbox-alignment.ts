// Which items of a Toolbox block stand under which word.
import { rangeHolding } from '../../arrays'
import { isSpoken, leansLeft } from './evidence'
import { bySigns, type Morpheme, stemTag } from './morphemes'
import { type Field, isWrapped } from './toolbox-fields'

/** A piece of a line between two spaces. */
export interface Item {
  readonly text: string
  /** The item's offset in the file's text. */
  readonly offset: number
  /** The columns where the item starts and ends. */
  readonly start: number
  readonly end: number
}

/** How a block's columns are counted. */
export interface Layout {
  readonly widthOf: (text: string) => number
  /** Whether columns are counted from each line's first item, as when a short marker is padded with spaces. */
  readonly skipsIndent: boolean
}

/** Toolbox aligns columns by bytes. People and other programs align them by characters, or by visible characters. */
export function layoutsFor(byteLengthOf: Layout['widthOf']): Layout[] {
  const widths: Layout['widthOf'][] = [
    byteLengthOf,
    (text) => [...text].length,
    (text) => [...text.replace(/\p{Mn}/gu, '')].length,
  ]
  return [false, true].flatMap((skipsIndent) => widths.map((widthOf) => ({ widthOf, skipsIndent })))
}

/** Used inside a tag of several words, because an ordinary space would start a new item. */
export const NO_BREAK_SPACE = '\u00A0'
const ITEM = /\S+/g
const TAG = /\S+(?:\u00A0\S+)*/g
const PUNCTUATION = /^[.,;!?"“”«»]+$/
const NOT_ASCII = /[^\t-\r -~]/

export function itemsOf(field: Field | undefined, { widthOf, skipsIndent }: Layout, pattern = ITEM): Item[] {
  if (!field) return []
  const { value, offset } = field
  const isAscii = !NOT_ASCII.test(value)
  let [end, read] = [0, skipsIndent ? value.length - value.trimStart().length : 0]
  return Array.from(value.matchAll(pattern), ({ 0: text, index }) => {
    const gap = value.slice(read, index).replace(/[\r\n]+/g, ' ')
    const start = end + (isAscii ? gap.length : widthOf(gap))
    ;[end, read] = [start + (isAscii ? text.length : widthOf(text)), index + text.length]
    return { text, offset: offset + index, start, end }
  })
}

export const tagItemsOf = (field: Field | undefined, layout: Layout): Item[] => itemsOf(field, layout, TAG)

/** For each upper item, the lower items under it. Undefined if the columns do not line up. */
function byColumn(upper: readonly Item[], lower: readonly Item[], checksAffixes = false): Item[][] | undefined {
  const starts = upper.map(({ start }) => start)
  const groups = upper.map((): Item[] => [])
  for (const item of lower) {
    const { start, end, text } = item
    const owner = rangeHolding(starts, start)
    const group = groups.at(owner)
    if (!group || end >= starts[owner + 1]) return undefined
    // A suffix at the head of a column is under the wrong word, unless that word is itself a clitic.
    const isStray = checksAffixes && text[0] === '-' && /^[\p{L}\p{N}]/u.test(upper[owner].text)
    if (group.length === 0 && (start !== starts[owner] || isStray)) return undefined
    group.push(item)
  }
  return groups
}

const continuesWord = (text: string): boolean => leansLeft(text) || PUNCTUATION.test(text)

/** Where the padding has been lost, the hyphens still show where each word begins. */
export function byHyphens(words: readonly Item[], lower: readonly Item[]): Item[][] | undefined {
  const plain = bySigns(lower, ({ text }) => text)
  if (plain.length === words.length) return plain
  // Punctuation may be an item of its own on one line, and not on the other.
  const isWord = words.map(({ text }) => isSpoken(text))
  const unspaced = bySigns(lower, ({ text }) => text, continuesWord)
  const groups = [plain, unspaced].find(({ length }) => length === isWord.filter(Boolean).length)
  let next = 0
  return groups && isWord.map((is) => (is ? groups[next++] : []))
}

/** The lines of a block that are read. */
export interface BlockLines {
  readonly words: Field
  readonly morphemes?: Field
  readonly glosses?: Field
  readonly categories?: Field
  /** The categories of the morphemes, if `categories` has those of the words. */
  readonly stemCategories?: Field
}

/** Where the words have no-break spaces between them, the block is padded with those. */
export const categoryItemsOf = ({ words, categories }: BlockLines, layout: Layout): Item[] =>
  words.value.includes(NO_BREAK_SPACE) ? itemsOf(categories, layout) : tagItemsOf(categories, layout)

interface PlacedMorpheme extends Morpheme {
  /** The column in which it begins. */
  readonly start: number
  readonly tagItems: readonly Item[]
}

export interface AnalysedToken {
  readonly item: Item
  /** Empty unless the block has a line of morphemes. */
  readonly morphemes: readonly PlacedMorpheme[]
  /** What the token's tag is taken from: its morphemes, or else the categories under it. */
  readonly tagged: readonly PlacedMorpheme[]
  /** The word's gloss, if the glosses belong to words and not to morphemes. */
  readonly gloss: string
  /** The tag from `stemCategories`, which holds where the word has no category of its own. */
  readonly inherited?: string
}

export interface Analysis {
  readonly tokens: readonly AnalysedToken[]
  readonly layout: Layout
  /** The highest line in whose columns the categories stand, if any. */
  readonly columnsOf: 'words' | 'morphemes' | undefined
  /** True if the items of some line could not be assigned to words. */
  readonly isUnclear: boolean
  readonly hasLostGlosses: boolean
}

const textOf = (items: readonly Item[] = []): string =>
  items.map(({ text }) => text.replaceAll(NO_BREAK_SPACE, ' ')).join(' ')

interface Grouping {
  /** Missing if the items could not be assigned to words. */
  readonly groups?: Item[][]
  /** 2 if the columns match, 1 if only the counts do, 0 if the columns miss a word, and -1 if nothing fits. */
  readonly fit: number
}

function underWords(words: readonly Item[], lower: readonly Item[]): Grouping {
  const columns = byColumn(words, lower, true)
  const leavesNoWordOut = columns?.every(({ length }, at) => length > 0 || !isSpoken(words[at].text))
  if (leavesNoWordOut || lower.length === 0) return { groups: columns, fit: 2 }
  const counted = byHyphens(words, lower)
  const isSame = counted?.every((group, at) => group.length === columns?.[at].length)
  return counted ? { groups: counted, fit: isSame ? 2 : 1 } : { groups: columns, fit: columns ? 0 : -1 }
}

function underMorphemes(morphemes: readonly Item[], lower: readonly Item[]): Grouping {
  if (lower.length === morphemes.length) {
    const isInColumns = lower.every(({ start }, at) => start === morphemes[at].start)
    return { groups: lower.map((item) => [item]), fit: isInColumns ? 2 : 1 }
  }
  const groups = byColumn(morphemes, lower)
  return { groups, fit: groups ? 2 : -1 }
}

/** @param isPerWord Whether a marker's items belong to words, even where there are morphemes. */
function analysedWith(
  lines: BlockLines,
  layout: Layout,
  isPerWord: (marker: string) => boolean,
): Analysis & { readonly fit: number } {
  const [words, morphemes] = [itemsOf(lines.words, layout), itemsOf(lines.morphemes, layout)]
  const hasOwnMorphemes = (field?: Field): boolean => morphemes.length > 0 && !(field && isPerWord(field.marker))
  const [tagsMorphemes, glossesMorphemes] = [hasOwnMorphemes(lines.categories), hasOwnMorphemes(lines.glosses)]
  const tagItems = categoryItemsOf(lines, layout)
  const glossItems = itemsOf(lines.glosses, layout)
  const parts = underWords(words, morphemes)
  const tags = tagsMorphemes ? underMorphemes(morphemes, tagItems) : underWords(words, tagItems)
  const glosses = glossesMorphemes ? underMorphemes(morphemes, glossItems) : underWords(words, glossItems)

  let next = 0
  const tokens = words.map((item, word): AnalysedToken => {
    const all = (parts.groups?.[word] ?? []).map(({ text: form, start }): PlacedMorpheme => {
      const at = next++
      const tagItems = (tagsMorphemes && tags.groups?.[at]) || []
      const gloss = glossesMorphemes ? textOf(glosses.groups?.[at]) : ''
      return { form, start, tagItems, tag: textOf(tagItems), gloss }
    })
    // Punctuation, and the hyphen between the stems of a compound, do not count as morphemes.
    const own = all.filter(({ form }) => all.length === 1 || !(PUNCTUATION.test(form) || /^[-=]$/.test(form)))
    const under = tagsMorphemes ? [] : (tags.groups?.[word] ?? [])
    const categories = under.map((tag) => ({ form: '', start: tag.start, tagItems: [tag], tag: textOf([tag]) }))
    const vacant = [{ form: '', start: item.start, tagItems: [], tag: '' }]
    const tagged = tagsMorphemes ? own : categories.length > 0 ? categories : vacant
    return { item, morphemes: own, tagged, gloss: glossesMorphemes ? '' : textOf(glosses.groups?.[word]) }
  })
  const fits = [parts.fit, tags.fit, glosses.fit]
  const isInColumns = ({ fit }: Grouping, ...fields: (Field | undefined)[]): boolean =>
    (fit === 2 || fit === 0) && fields.every((field) => !field || !isWrapped(field))
  const highest = isInColumns(parts, lines.words) ? 'words' : tagsMorphemes ? 'morphemes' : undefined
  const columnsOf = isInColumns(tags, lines.morphemes, lines.categories) ? highest : undefined
  return {
    tokens,
    layout,
    columnsOf,
    isUnclear: parts.fit < 0 || tags.fit < 0,
    hasLostGlosses: glosses.fit < 0,
    // The fit of an earlier line has more weight than that of all the later lines together.
    fit: fits.reduce((total, fit) => 4 * total + fit - 2, 0),
  }
}

/** Analyses a block with the layout that fits it best. If several fit equally, the first is used. */
export function analysed(
  lines: BlockLines,
  layouts: readonly Layout[],
  isPerWord: (marker: string) => boolean,
): Analysis {
  let best = analysedWith(lines, layouts[0], isPerWord)
  for (const layout of layouts.slice(1)) {
    if (best.fit === 0) break
    const other = analysedWith(lines, layout, isPerWord)
    if (other.fit > best.fit) best = other
  }
  if (!lines.stemCategories) return best
  const stems = analysed({ ...lines, categories: lines.stemCategories, stemCategories: undefined }, layouts, isPerWord)
  return {
    ...best,
    tokens: best.tokens.map((token, at) => ({ ...token, inherited: stemTag(stems.tokens[at].tagged) })),
  }
}
