// What Tagwright reads and writes in the MISC column of CoNLL-U.
import type { Fields } from '../../corpus/fields'
import { withoutBreaks } from '../field-names'
import type { TagColumn } from '../reading'
import type { TaggedWord } from '../tagged-text'
import type { WordDetails } from '../text-builder'
import { BLANK, COLUMN } from './conllu-blocks'

export const NO_SPACE_AFTER = 'SpaceAfter=No'
/**
 * Holds a tag that cannot go in a tag column: one with a space, or a non-UPOS tag when XPOS is used by the treebank.
 */
export const TAG_NAME = 'TagName='
/**
 * Some treebanks use `State` themselves, as in `State=Cons`. Ours is a number, and is renamed `TagState` if a word has
 * both.
 */
const HAS_PROVENANCE = /(?:^|\|)(?:(?:TagSource|TagConfidence|TagState)=|State=\d+\s*(?:\||$))/
const RESERVED =
  /^(?:Spaces?After|Tag(?:Source|Confidence|State|Name)|(?:Upos|Xpos|Lemma|Feats)Guess|State|Lang|Typo|NewPar)$/
/** The item that marks the cell of each column as a guess. */
export const MARKS = { upos: 'UposGuess=', xpos: 'XposGuess=', lemma: 'LemmaGuess=', feats: 'FeatsGuess=' }

export const itemsOf = (misc: string): string[] =>
  misc === BLANK
    ? []
    : misc
        .trim()
        .split('|')
        .filter((item) => item && item !== BLANK)

export const miscOf = (items: readonly string[]): string => items.join('|') || BLANK

export const lacksSpaceAfter = (misc: string): boolean =>
  misc.includes(NO_SPACE_AFTER) && itemsOf(misc).includes(NO_SPACE_AFTER)

export const isProvenance = (item: string): boolean => HAS_PROVENANCE.test(item)

const OWN_ITEM = /^(?:SpaceAfter=No$|TagName=|(?:Upos|Xpos|Lemma|Feats)Guess=)/

/** MISC without the items that other formats express in their own way. */
export const othersIn = (misc: string): string =>
  itemsOf(misc)
    .filter((item) => !OWN_ITEM.test(item) && !isProvenance(item))
    .join('|')

/** @param others The word's other items. */
export function provenanceOf({ source, confidence, state }: TaggedWord, others: readonly string[]): string[] {
  const stateName = others.some((item) => item.startsWith('State=')) ? 'TagState' : 'State'
  const items = Object.entries({ TagSource: source, TagConfidence: confidence, [stateName]: state })
  return items.flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`))
}

/** The validator allows no run of spaces in a cell. */
export const asCell = (value: string): string => withoutBreaks(value).replace(/\s{2,}/g, ' ')

/** As Universal Dependencies escapes the value of `SpacesAfter`. */
const escaped = (value: string): string => asCell(value).replaceAll('\\', '\\\\').replaceAll('|', '\\p')

/** Sets an item's value, or removes the item. MISC is not touched if it already says the same. */
export function setItem(cells: string[], key: string, value: string | null | undefined): void {
  const misc = cells[COLUMN.misc]
  if (itemIn(misc, key) === (value ?? undefined)) return
  const own = value ? key + (/^\w+$/.test(value) ? value : escaped(value).replaceAll(' ', '\\s')) : undefined
  if (misc === BLANK) cells[COLUMN.misc] = own ?? BLANK
  else cells[COLUMN.misc] = miscOf([...itemsOf(misc).filter((item) => !item.startsWith(key)), ...(own ? [own] : [])])
}

export function itemIn(misc: string, key: string): string | undefined {
  if (!misc.includes(key)) return undefined
  const value = itemsOf(misc)
    .find((item) => item.startsWith(key))
    ?.slice(key.length)
  return value?.replace(/\\([\\ps])/g, (_, sign: string) => ({ p: '|', s: ' ' })[sign] ?? sign)
}

/** The columns for tags allow no space. */
export const tagCell = (name: string): string => name.replace(/\s/g, '_')

/**
 * The tag that a row stands for, by its cell and its `TagName`. A name does not hold for a cell that has been changed.
 */
export function ownTagIn(cells: readonly string[], column: TagColumn, followsOwnTags: boolean): string {
  const cell = cells[COLUMN[column]].trim()
  const misc = cells[COLUMN.misc]
  const name = followsOwnTags && itemIn(misc, TAG_NAME)
  if (!name) return cell
  const namedCell = column === 'upos' ? (itemIn(misc, MARKS.upos) ?? cell) : tagCell(name)
  return namedCell === cell ? name : cell
}

/** What a row says of its word besides its form and tag. */
export function detailsIn(cells: readonly string[], column: TagColumn, tag: string): WordDetails {
  const misc = cells[COLUMN.misc]
  const mark = itemIn(misc, MARKS[column])
  const hasProvenance = misc.includes('State=') && HAS_PROVENANCE.test(misc)
  return {
    source: itemIn(misc, 'TagSource='),
    confidence: itemIn(misc, 'TagConfidence='),
    // The mark is a copy of the cell, which may only stand for the tag.
    guess: mark === cells[COLUMN[column]].trim() ? tag : mark,
    state: hasProvenance ? (itemIn(misc, 'TagState=') ?? itemIn(misc, 'State=')) : undefined,
    lemma: { value: cells[COLUMN.lemma], guess: itemIn(misc, MARKS.lemma) },
    features: { value: cells[COLUMN.feats], guess: itemIn(misc, MARKS.feats) },
    columns: interlinearIn(misc),
  }
}

/** The word columns for what MISC says of a word's morphemes and gloss. */
function interlinearIn(misc: string): Fields | undefined {
  if (!/Gloss=|MSeg=|Morphemes=/.test(misc)) return undefined
  const columns = {
    morphemes: itemIn(misc, 'MSeg=') ?? itemIn(misc, 'Morphemes='),
    gloss: itemIn(misc, 'MGloss=') ?? itemIn(misc, 'Gloss='),
    stem: itemIn(misc, 'Stem='),
  }
  return Object.fromEntries(Object.entries(columns).filter((entry): entry is [string, string] => !!entry[1]))
}

/** A word's value in a column that CoNLL-U lacks, such as `Gloss=fish`. */
export function columnItem(column: string, value: string): string {
  const name = column.replace(/[\s\p{Cc}=|]+/gu, '_').replace(/^./, (initial) => initial.toUpperCase())
  return `${name === '' || RESERVED.test(name) ? 'Column' : ''}${name}=${escaped(value)}`
}
