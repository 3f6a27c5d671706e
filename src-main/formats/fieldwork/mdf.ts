// Toolbox dictionaries, whose markers are mostly those of the Multi-Dictionary Formatter (MDF).
import type { ListEntry } from '../format'
import { decodeText, malformed, type SourceFile } from '../io/decode'
import { distinctPairs, wholeWordsOf } from './dictionary'
import { fieldworkKindOf, headOf } from './recognising'
import { type Field, fieldsOf, HEADWORD_MARKERS, valueOf } from './toolbox-fields'

const CATEGORY_MARKERS = ['ps', 'pos', 'pn', 'p']
/** Variants, and the alternate forms with which Toolbox parses. */
const VARIANT_MARKERS = ['va', 'a']
const AFFIX_CATEGORY = /^-.|.-$|^(?:[psa]fx|suff?|pref|aff|(?:suf|pre|in|af|circum)fixe?)(?![\p{L}])/iu

/** A headword or a subentry. */
interface Entry {
  readonly line: number
  readonly head: string
  homonym: string
  readonly variants: string[]
  readonly citations: string[]
  readonly tags: string[]
  /** For a minor entry, the headwords that it is a variant of. */
  readonly mainEntries: string[]
  lastSense: number
}

/** Removes MDF's font codes, and the number that distinguishes homonyms. */
const spelling = (value: string): string =>
  value
    .replace(/\|\w\w\{([^{}]*)\}|\bfv:/g, '$1')
    .replace(/(?<=\D)_\d$/, '')
    .trim()

const listIn = (value: string): string[] =>
  value
    .replace(/ \([^()]*\)/g, '')
    .split(/[;,]/)
    .map(spelling)
    .filter(Boolean)

function entriesOf(fields: readonly Field[], headword: string, category: string): Entry[] {
  const entries: Entry[] = []
  let [main, current]: (Entry | undefined)[] = []
  for (const field of fields) {
    const marker = field.marker.toLowerCase()
    const value = valueOf(field)
    if (marker === headword || (marker === 'se' && value)) {
      current = {
        line: field.line,
        head: spelling(value),
        homonym: '',
        variants: [],
        citations: [],
        tags: [],
        mainEntries: [],
        lastSense: 0,
      }
      entries.push(current)
      if (marker === headword) main = current
    }
    if (!current || !value) continue
    if (marker === 'sn') {
      // A subentry may stand under one sense of the headword, whose next sense then follows it.
      const sense = parseInt(value)
      if (main && sense > 1 && sense === main.lastSense + 1 && sense !== current.lastSense + 1) current = main
      current.lastSense = sense
    }
    if (marker === category) current.tags.push(value.replace(/^=(?=.)|(?<=.)=$/g, ''))
    if (marker === 'hm') current.homonym = value
    if (marker === 'lc') current.citations.push(...listIn(value))
    if (marker === 'mn') current.mainEntries.push(...listIn(value))
    if (VARIANT_MARKERS.includes(marker)) current.variants.push(...listIn(value))
  }
  return entries
}

/** A Toolbox text also matches, so that the error can say that it is a text and not a dictionary. */
export const isMdf = (file: SourceFile, encoding?: string): boolean =>
  ['toolbox', 'dictionary'].includes(fieldworkKindOf(file, encoding) ?? '') || /^\\lx\s/m.test(headOf(file, encoding))

/** Lists every distinct pair of a whole-word form and a category of its senses. */
export function readMdf(file: SourceFile, encoding?: string): ListEntry[] {
  const { fields } = fieldsOf(decodeText(file, encoding))
  const present = new Set(fields.map(({ marker }) => marker.toLowerCase()))
  // If no usual headword marker is present, the first marker of the file is the headword.
  const headword = HEADWORD_MARKERS.find((marker) => present.has(marker)) ?? fields.at(0)?.marker.toLowerCase() ?? ''
  const refusal = (cause: string, remedy: string): Error => malformed(file.name, undefined, cause, remedy)
  if (!HEADWORD_MARKERS.includes(headword) && ['tx', 't', 'ref', 'mb'].some((marker) => present.has(marker)))
    throw refusal('This is a Toolbox text, not a dictionary.', 'Add it to the project as a text.')
  const category = CATEGORY_MARKERS.find((marker) => present.has(marker))
  if (!category) throw refusal('The dictionary has no categories (\\ps).', 'Check that it is the right file.')

  const entries = entriesOf(fields, headword, category)
  const tagsByName = new Map<string, Set<string>>()
  for (const { head, homonym, tags } of entries) {
    for (const name of [head, head + homonym, `${head} ${homonym}`]) {
      const known = tagsByName.get(name) ?? new Set()
      tagsByName.set(name, known)
      for (const tag of tags) known.add(tag)
    }
  }
  return distinctPairs(
    entries.map(({ line, head, variants, citations, tags, mainEntries }) => {
      const all = tags.length > 0 ? tags : mainEntries.flatMap((name) => [...(tagsByName.get(name) ?? [])])
      // The variants of a bound form are not words, but its citation form is.
      const isBound = head !== '' && wholeWordsOf(head).length === 0
      const forms = [...(isBound ? [] : [head, ...variants]), ...citations].flatMap((form) => wholeWordsOf(form))
      const ofWords = all.filter((tag) => !AFFIX_CATEGORY.test(tag))
      const isAffix = all.length > 0 && ofWords.length === 0
      return { line, forms: isAffix ? [] : forms, tags: ofWords }
    }),
  )
}
