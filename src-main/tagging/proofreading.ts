// Decides which sentences to proofread first, which words to highlight, and which accepted tags to learn from.
import { LIMITS } from '../errors'
import { SOURCES, type Tagging } from './tagging'

/** A tag with a lower confidence is highlighted. */
const SURE = 0.8
/** The least chance of error for an automatic tag. A confident learner, a rule and a form label can all be wrong. */
const LEAST_RISK = 0.02
const ACCEPTED_A_FORM = 4
/** The learner gets this many more accepted words of a form for each label that gives the form another tag. */
const ACCEPTED_A_RIVAL = 20
const MOST_ACCEPTED = 9000
const OWN_SOURCES = [SOURCES.indexOf('label'), SOURCES.indexOf('audit')]

export const PROOFREADING_ORDERS = ['least-sure', 'text'] as const

/** Of any attribute. */
type Sureness = Pick<Tagging, 'sourceOf' | 'confidence'>

/** Whether a person has given a value to this very word. */
export const hasOwnValue = ({ sourceOf }: Sureness, word: number): boolean => OWN_SOURCES.includes(sourceOf[word])

/** A word without a value has no confidence, so it is doubtful too. */
export const isDoubtful = ({ confidence }: Sureness, word: number): boolean => confidence[word] < SURE

/** [sentences]: how many wrong or missing values each probably has. */
export function expectedErrors(tagging: Sureness, sentenceStarts: Int32Array): Float64Array {
  const errors = new Float64Array(sentenceStarts.length - 1)
  for (let sentence = 0; sentence < errors.length; sentence++)
    for (let word = sentenceStarts[sentence]; word < sentenceStarts[sentence + 1]; word++)
      if (!hasOwnValue(tagging, word)) errors[sentence] += Math.max(LEAST_RISK, 1 - tagging.confidence[word])
  return errors
}

/** Sorts sentences by expected errors per word, highest first. Ties keep their order. */
export function leastSureFirst(sentences: readonly number[], errors: Float64Array, starts: Int32Array): number[] {
  const rates = errors.map((expected, sentence) => expected / (starts[sentence + 1] - starts[sentence]))
  return sentences.toSorted((a, b) => rates[b] - rates[a])
}

type WordAndTag = readonly [word: number, tag: number]

/**
 * Chooses the accepted words to give to the learner. Most teach it nothing and would slow it down, so a form with one
 * tag gives only a few. A form with several tags gives more, or its corrections would seem more frequent than they are.
 * @param accepted In the order of acceptance, so that one more sentence changes the choice very little.
 * @param answers The other labels, which the learner always gets.
 */
export function worthLearning(
  accepted: readonly WordAndTag[],
  answers: Iterable<WordAndTag>,
  formOf: Int32Array,
): WordAndTag[] {
  const countIn = (counts: Map<number, number>, key: number): number =>
    counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0
  const keyOf = ([word, tag]: WordAndTag): number => formOf[word] * LIMITS.tags + tag
  const [ofForm, ofFormAndTag, taken] = [
    new Map<number, number>(),
    new Map<number, number>(),
    new Map<number, number>(),
  ]
  for (const label of [...answers, ...accepted]) {
    countIn(ofForm, formOf[label[0]])
    countIn(ofFormAndTag, keyOf(label))
  }
  return accepted
    .map((label) => {
      const rivals = (ofForm.get(formOf[label[0]]) ?? 0) - (ofFormAndTag.get(keyOf(label)) ?? 0)
      return { label, roomUsed: countIn(taken, keyOf(label)) / (ACCEPTED_A_FORM + ACCEPTED_A_RIVAL * rivals) }
    })
    .filter(({ roomUsed }) => roomUsed <= 1)
    .sort((a, b) => a.roomUsed - b.roomUsed)
    .slice(0, MOST_ACCEPTED)
    .map(({ label }) => label)
}
