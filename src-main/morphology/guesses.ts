// What the learners of lemmas and of features have in common: what they are given, and what they give.
import type { QuestionRequest } from '../classifier/questions'
import type { Labels } from '../corpus/labels'

/** The attributes besides the tag. */
export const MORPHOLOGY = ['lemma', 'features'] as const
export type MorphologyAttribute = (typeof MORPHOLOGY)[number]
export type Morphology<Value> = Readonly<Partial<Record<MorphologyAttribute, Value>>>

/** How many values are offered for a word. */
export const SUGGESTED_VALUES = 5

/** What one attribute of n words is learned from. */
export interface MorphologyData {
  /** Without the audit's answers. A form label teaches lemmas even if the text does not have its form. */
  readonly labels: Labels<string>
  /** [n]: each word's present tag, or −1. */
  readonly tagOf: Int16Array
  /** [n]: how probable each tag is. */
  readonly tagConfidence?: Float32Array
  readonly seed: number
  /** Spellings that a dictionary lists. */
  readonly headwords?: readonly string[]
  /** What word lists say. The tag is −1 if they give none. */
  readonly listed?: readonly { readonly form: string; readonly tag: number; readonly lemma: string }[]
  /** [n]: 0 for background text, which is not asked about. Without it, there is none. */
  readonly isAskable?: Uint8Array
}

/** One guess for each of n words. */
export interface Guesses {
  readonly names: readonly string[]
  /** [n]: a position in `names`, or −1. */
  readonly valueOf: Int32Array
  /** [n]: how probable the value is, if the tag is right. */
  readonly confidence: Float32Array
  /** [n]: the tags that the guesses go with. */
  readonly tagOf: Int16Array
}

export interface ValueSuggestion {
  readonly value: string
  readonly probability: number
}

/** What has been learned about one attribute of the studied text. */
export interface Learned {
  readonly guesses: Guesses
  /** The likeliest first. @param tag It need not be the word's present tag. */
  suggest(word: number, tag: number): ValueSuggestion[]
  /** Distinct words that no label covers, the most useful first. A longer list begins with a shorter one. */
  chooseQuestions(request: QuestionRequest): number[]
}

/**
 * The same guesses for an edited text. New words have none.
 * @param earlierWords For each word, its number before the edit, or −1.
 */
export function carriedGuesses(earlier: Guesses, earlierWords: Int32Array): Guesses {
  return {
    names: earlier.names,
    valueOf: earlierWords.map((word) => earlier.valueOf[word] ?? -1),
    confidence: Float32Array.from(earlierWords, (word) => earlier.confidence[word] ?? 0),
    tagOf: Int16Array.from(earlierWords, (word) => earlier.tagOf[word] ?? -1),
  }
}
