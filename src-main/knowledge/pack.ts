import type { Shape } from '../corpus/forms'
import { formatStrength } from '../wording'

/** Hard, or the n of a soft n:1 preference. */
export type Strength = 'hard' | number

/** A word matches if it meets every condition that is given; within a list, any item will do. */
export interface Matcher {
  readonly forms?: readonly string[]
  readonly prefix?: readonly string[]
  readonly suffix?: readonly string[]
  readonly shape?: readonly Shape[]
  /** In RE2 syntax. It must match the whole form, and sees its original case. */
  readonly pattern?: string
  /** Whether forms and affixes must match in letter case too. */
  readonly matchCase?: boolean
}

/** The words that continue a run after a match, such as "million" in "10 million". */
export interface Extension extends Matcher {
  /** Only if the run reaches another match, as "of" does in "Bank of America". */
  readonly between?: boolean
}

export interface Rule {
  readonly name?: string
  /** `only` keeps other tags off the matched words; `reserve` keeps its tags off the other words. */
  readonly kind: 'only' | 'reserve'
  readonly tags: readonly string[]
  readonly match: Matcher
  readonly extend?: Extension
  /** The pack's, if it has none. */
  readonly strength?: Strength
}

/** What a word list says of a form's lemma. Without tags, it holds for any. */
interface ListedLemma {
  readonly form: string
  readonly lemma: string
  readonly tags: readonly string[]
}

export interface Pack {
  readonly name: string
  readonly description: string
  readonly strength: Strength
  /** Made from gold tags, so that any score under it is not that of an unsupervised model. */
  readonly usesGold?: boolean
  /** It is a built-in pack whose rules the user has changed. */
  readonly isEdited?: boolean
  readonly rules: readonly Rule[]
  readonly lemmas?: readonly ListedLemma[]
}

/** The packs in use, and the tag set whose names they use. */
export interface Knowledge {
  readonly tags: readonly string[]
  readonly packs: readonly Pack[]
}

/** A word list seldom has every use of a form. */
export const WORD_LIST_STRENGTH = 8
export const GREATEST_RATIO = 1000

/** Reads `hard`, `soft`, `8:1` or `8`. */
export function parseStrength(text: string): Strength | undefined {
  const word = text.trim().toLowerCase()
  if (word === 'hard') return word
  if (word === 'soft') return WORD_LIST_STRENGTH
  const ratio = Number(/^(\d+(?:\.\d+)?)(?:\s*:\s*1)?$/.exec(word)?.[1])
  return ratio > 1 && ratio <= GREATEST_RATIO ? ratio : undefined
}

/** A dictionary entry: an `only` rule that does nothing but list forms. */
export function isEntry({ kind, match, extend }: Pick<Rule, 'kind' | 'match' | 'extend'>): boolean {
  return kind === 'only' && !extend && !!match.forms && !(match.prefix ?? match.suffix ?? match.shape ?? match.pattern)
}

/** Turns form–tag pairs into one rule for each tag, which comes to the same because entries unite. */
export function rulesOfEntries(entries: Iterable<readonly [form: string, tag: string]>): Rule[] {
  const formsOfTag = new Map<string, Set<string>>()
  for (const [form, tag] of entries) formsOfTag.set(tag, (formsOfTag.get(tag) ?? new Set<string>()).add(form))
  return Array.from(formsOfTag, ([tag, forms]) => ({ kind: 'only', tags: [tag], match: { forms: [...forms] } }))
}

export const tagsOfPack = ({ rules, lemmas = [] }: Pack): string[] => [
  ...new Set([...rules, ...lemmas].flatMap(({ tags }) => tags)),
]

/** The pack with only some of the forms that its rules list. An entry that is left without forms is dropped. */
export function withListedForms(pack: Pack, isKept: (form: string) => boolean): Pack {
  const rules = pack.rules.flatMap((rule) => {
    const forms = rule.match.forms?.filter(isKept)
    if (!forms) return rule
    return forms.length === 0 && isEntry(rule) ? [] : { ...rule, match: { ...rule.match, forms } }
  })
  return { ...pack, rules, lemmas: pack.lemmas?.filter(({ form }) => isKept(form)) }
}

/** How results name a pack, such as `upos-en@8:1 (edited)`. */
export const packLabel = ({ name, strength, isEdited }: Pack): string =>
  markEdited(strength === 'hard' ? name : `${name}@${formatStrength(strength)}`, isEdited)

export const markEdited = (name: string, isEdited = false): string => (isEdited ? `${name} (edited)` : name)

/** Divides a reference such as `upos-en@8:1` into the pack's name and the text of its strength, if it has one. */
export function splitPackReference(reference: string): { name: string; strength: string | undefined } {
  const [, name, strength] = /^(.*?)(?:@([^@/\\]*))?$/s.exec(reference) ?? []
  return { name, strength }
}
