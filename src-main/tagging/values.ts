// Each word's lemma or features, with the source and the confidence.
import { Numbering, sum } from '../arrays'
import type { Vocabulary } from '../corpus/forms'
import type { Guesses } from '../morphology/guesses'
import { type Given, placeGiven, SOURCES } from './tagging'

/** One attribute of n words. */
export interface Values {
  readonly names: readonly string[]
  /** [n]: a position in `names`, or −1 where the value is unknown. */
  readonly valueOf: Int32Array
}

export interface WordValues extends Values {
  /** [n]: a position in SOURCES, or −1. */
  readonly sourceOf: Int8Array
  /** [n]: NaN for a guess whose confidence is unknown. */
  readonly confidence: Float32Array
}

/**
 * Each word's lemma or features: what people gave, or else the learner's guess. Each name is the value of some word.
 * @param vocabulary Case-folded, as form labels are.
 * @param tagOf [n]: the present tags. A guess that was made for another tag is not used.
 */
export function valuesOfWords(
  vocabulary: Vocabulary,
  given: Given<string>,
  tagOf: Int16Array,
  guesses?: Guesses,
): WordValues {
  const names = new Numbering<string>()
  const valueOf = new Int32Array(vocabulary.formOf.length).fill(-1)
  const { sourceOf, confidence } = placeGiven(vocabulary, given, (word, value) => (valueOf[word] = names.add(value)))
  const learner = SOURCES.indexOf('learner')
  const ofGuesses = new Int32Array(guesses?.names.length ?? 0).fill(-1)
  for (let word = 0; guesses && word < valueOf.length; word++) {
    const guess = guesses.valueOf[word]
    if (sourceOf[word] >= 0 || guess < 0 || guesses.tagOf[word] !== tagOf[word]) continue
    if (ofGuesses[guess] < 0) ofGuesses[guess] = names.add(guesses.names[guess])
    valueOf[word] = ofGuesses[guess]
    sourceOf[word] = learner
    confidence[word] = guesses.confidence[word]
  }
  return { names: names.items, valueOf, sourceOf, confidence }
}

/** Joins the values of consecutive texts. Undefined if none of them has any. */
export function joinedValues(texts: readonly { values?: WordValues; wordCount: number }[]): WordValues | undefined {
  if (!texts.some(({ values }) => values)) return undefined
  const total = sum(texts.map(({ wordCount }) => wordCount))
  const names = new Numbering<string>()
  const valueOf = new Int32Array(total).fill(-1)
  const sourceOf = new Int8Array(total).fill(-1)
  const confidence = new Float32Array(total)
  let first = 0
  for (const { values, wordCount } of texts) {
    if (values) {
      const numbers = values.names.map((name) => names.add(name))
      valueOf.set(
        values.valueOf.map((value) => numbers[value] ?? -1),
        first,
      )
      sourceOf.set(values.sourceOf, first)
      confidence.set(values.confidence, first)
    }
    first += wordCount
  }
  return { names: names.items, valueOf, sourceOf, confidence }
}

/** The first values, and the others where those are unknown. */
export function filledIn(own: WordValues | undefined, others: WordValues | undefined): WordValues | undefined {
  if (!own || !others) return own ?? others
  const names = new Numbering(own.names)
  const numbers = others.names.map((name) => names.add(name))
  const isOwn = (word: number): boolean => own.valueOf[word] >= 0
  return {
    names: names.items,
    valueOf: own.valueOf.map((value, word) => (isOwn(word) ? value : (numbers[others.valueOf[word]] ?? -1))),
    sourceOf: own.sourceOf.map((source, word) => (isOwn(word) ? source : others.sourceOf[word])),
    confidence: own.confidence.map((confidence, word) => (isOwn(word) ? confidence : others.confidence[word])),
  }
}
