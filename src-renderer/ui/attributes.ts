// A word's tag, lemma and features, read in one way.
import type { Attribute, Source, Value, WordView } from '../../src-main/workbench/types'

export const ATTRIBUTE_TITLES: Record<Attribute, string> = { tag: 'Tags', lemma: 'Lemmas', features: 'Features' }
/** As in "the lemma of this word". */
export const ATTRIBUTE_NAMES: Record<Attribute, string> = { tag: 'Tag', lemma: 'Lemma', features: 'Features' }

export interface ShownValue {
  /** A tag is an id. */
  readonly value: Value | null
  readonly source: Source | null
  readonly confidence: number | null
}

export function shownValue(word: WordView, about: Attribute): ShownValue {
  if (about === 'tag') return { value: word.tag, source: word.source, confidence: word.confidence }
  return word[about] ?? { value: null, source: null, confidence: null }
}

export function withValue<Word extends WordView>(
  word: Word,
  about: Attribute,
  { value, source, confidence }: ShownValue,
): Word {
  return about === 'tag'
    ? { ...word, tag: value, source, confidence }
    : { ...word, [about]: { value, source, confidence } }
}

/** The part of a request that gives one attribute its value. */
export const giving = (
  about: Attribute,
  value: Value | null,
): { tag?: number | null; lemma?: string | null; features?: string | null } => ({
  [about]: value,
})
