// Words of one form that stand in the same context, and so probably have the same tag.
import { grouped, rangeHolding } from '../arrays'
import { hasOwnValue } from './proofreading'
import type { Tagging } from './tagging'

export interface FormsInSentences {
  /** [n], case-folded. */
  readonly formOf: Int32Array
  readonly sentenceStarts: Int32Array
}

const EDGE = -2

/** The values of the two words beside a word. */
function around(values: ArrayLike<number>, sentenceStarts: Int32Array, word: number): number[] {
  const sentence = rangeHolding(sentenceStarts, word)
  const before = word > sentenceStarts[sentence] ? values[word - 1] : EDGE
  return [before, word + 1 < sentenceStarts[sentence + 1] ? values[word + 1] : EDGE]
}

/**
 * Finds the other words of this word's form that have the automatic tag `wrongTag` and a similar context: the same tags
 * on both sides, and the same form on at least one. Matching only the tags would find mostly correct words.
 */
export function wordsWithSameMistake(
  { formOf, sentenceStarts }: FormsInSentences,
  tagging: Tagging,
  word: number,
  wrongTag: number,
): number[] {
  const { tagOf } = tagging
  const [tags, forms] = [tagOf, formOf].map((values) => around(values, sentenceStarts, word))
  const alike: number[] = []
  for (let other = formOf.indexOf(formOf[word]); other >= 0; other = formOf.indexOf(formOf[word], other + 1)) {
    if (other === word || tagOf[other] !== wrongTag || hasOwnValue(tagging, other)) continue
    const hasSameTags = around(tagOf, sentenceStarts, other).every((tag, side) => tag === tags[side])
    if (hasSameTags && around(formOf, sentenceStarts, other).some((form, side) => form === forms[side]))
      alike.push(other)
  }
  return alike
}

/**
 * Groups of words that have one form and one context, but different labels.
 * @param labels By a word's number.
 * @param contextOf By default, the forms on either side.
 * @returns For each group, the words with each value, the commonest value first.
 */
export function inconsistentLabels<Value>(
  { formOf, sentenceStarts }: FormsInSentences,
  labels: ReadonlyMap<number, Value>,
  contextOf = (word: number): string => around(formOf, sentenceStarts, word).join(),
): number[][][] {
  // Most forms have only one value, so their contexts need not be compared.
  const firstValues = new Map<number, Value>()
  const varied = new Set<number>()
  labels.forEach((value, word) => {
    if (!firstValues.has(formOf[word])) firstValues.set(formOf[word], value)
    else if (firstValues.get(formOf[word]) !== value) varied.add(formOf[word])
  })
  const words = [...labels.keys()].filter((word) => varied.has(formOf[word]))
  return [...grouped(words, (word) => `${formOf[word]} ${contextOf(word)}`).values()]
    .map((alike) => [...grouped(alike, (word) => labels.get(word)).values()].sort((a, b) => b.length - a.length))
    .filter(({ length }) => length > 1)
}
