// Interlinear text gives a category to each morpheme, and a word takes its stem's.
import type { Fields } from '../../corpus/fields'
import { AFFIX_CLASS, isAttached, leansLeft, leansRight, WORD_CLASS } from './evidence'

export interface Morpheme {
  readonly form: string
  readonly tag: string
  readonly gloss?: string
  /** Such as "stem" or "suffix", if the file says. */
  readonly type?: string
}

export const STEM_TYPE = /^(?:bound )?(?:stem|root|particle|(?:discontiguous )?phrase)$/i
export const AFFIX_TYPE = /^[a-z ]*(?:fix|clitic)$/i

/** Returns '' for the placeholders that FLEx and Toolbox use for "no category". ELAN imports those unchanged. */
export const categoryIn = (value: string): string => (/^(?:\*+|<not sure>|\?{3})$/i.test(value) ? '' : value)

const isLexical = ({ gloss = '' }: Morpheme): boolean => /[\p{Ll}\p{Lo}]/u.test(gloss.replace(/\d\p{L}*/gu, ''))

/**
 * The stems are known by their type, or else by having no sign of attachment. If that leaves several, they are the ones
 * whose gloss is not an abbreviation in capitals, or else the ones that have a well-known word class.
 */
export function stemsOf<Own extends Morpheme>(morphemes: readonly Own[]): Own[] {
  const typed = morphemes.filter(({ type = '' }) => STEM_TYPE.test(type))
  if (typed.length > 0) return typed
  const isAffix = ({ form, tag, type = '' }: Own): boolean =>
    isAttached(form) || AFFIX_TYPE.test(type) || AFFIX_CLASS.test(tag)
  const stems = morphemes.filter((own) => !isAttached(own.tag) && (morphemes.length === 1 || !isAffix(own)))
  const narrower = [stems.filter(isLexical), stems.filter(({ tag }) => WORD_CLASS.test(tag))]
  return narrower.find(({ length }) => length > 0) ?? stems
}

/** One item may hold several morphemes, as in tavu-ki, dog-PL and N-NUM. A single category applies to them all. */
function unjoined(morpheme: Morpheme): Morpheme[] {
  const forms = morpheme.form.split(/[-=]/)
  if (forms.length < 2 || forms.includes('')) return [morpheme]
  const partsOf = (text = ''): string[] => (text.split(/[-=]/).length === forms.length ? text.split(/[-=]/) : [])
  const tags = partsOf(morpheme.tag)
  const glosses = partsOf(morpheme.gloss)
  if (tags.length + glosses.length === 0) return [morpheme]
  return forms.map((form, at) => ({ form, tag: tags.at(at) ?? morpheme.tag, gloss: glosses.at(at) }))
}

/** The stems' category. It is undefined if they disagree, as in some compounds, because no rule suits all languages. */
export function stemTag(morphemes: readonly Morpheme[]): string | undefined {
  const [tag = '', ...others] = new Set(stemsOf(morphemes.flatMap(unjoined)).map((stem) => stem.tag))
  return (others.length === 0 && categoryIn(tag)) || undefined
}

/** The one morpheme whose category can be replaced to give the word this tag, with no loss of other categories. */
export function stemToRetag<Own extends Morpheme>(morphemes: readonly Own[], tag: string): Own | undefined {
  const [stem, ...others] = stemsOf(morphemes)
  if (!stem || others.length > 0 || unjoined(stem).some((part) => part.tag !== stem.tag)) return undefined
  return stemTag(morphemes.map((own) => (own === stem ? { ...stem, tag } : own))) === tag ? stem : undefined
}

/** Toolbox writes *** where it could not parse. */
const bare = (text: string): string => (/^\*+$/.test(text) ? '' : text.replace(/^[-=]+(?=.)|(?<=.)[-=]+$/g, ''))

/** The word columns for a word's analysis, such as "ki-suru" and "PL-fish". Those without a value are left out. */
export function interlinearColumns(morphemes: readonly Morpheme[], wordGloss = ''): Fields {
  const signBefore = (at: number): string => {
    const { form, type = '' } = morphemes[at]
    const before = morphemes[at - 1]
    const isClitic = /^(?:en)?clitic/.test(type) || /^(?:pro)?clitic/.test(before.type ?? '')
    return isClitic || before.form.endsWith('=') || form.startsWith('=') ? '=' : '-'
  }
  const line = (itemOf: (morpheme: Morpheme) => string): string => {
    const items = morphemes.map((morpheme) => bare(itemOf(morpheme)))
    return items.some(Boolean) ? items.map((item, at) => (at > 0 ? signBefore(at) : '') + (item || '?')).join('') : ''
  }
  const stems = stemsOf(morphemes.flatMap(unjoined))
  const glosses = line(({ gloss = '' }) => gloss)
  const columns = {
    morphemes: line(({ form }) => form),
    gloss: glosses || bare(wordGloss),
    'word gloss': glosses && bare(wordGloss) !== glosses ? bare(wordGloss) : '',
    stem: stems.length === 1 ? bare(stems[0].form).replace(/^\*(?=.)/, '') : '',
  }
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value))
}

/** The form of a word that the file gives only as its morphemes. */
export const spelledBy = (morphemes: readonly Morpheme[]): string => morphemes.map(({ form }) => bare(form)).join('')

/** Divides a sentence's morphemes into words by their hyphens. @param joinsLeft Which items continue a word. */
export function bySigns<Item>(items: readonly Item[], formOf: (item: Item) => string, joinsLeft = leansLeft): Item[][] {
  const words: Item[][] = []
  for (const [at, item] of items.entries()) {
    if (at > 0 && (joinsLeft(formOf(item)) || leansRight(formOf(items[at - 1])))) words[words.length - 1].push(item)
    else words.push([item])
  }
  return words
}
