// The audit estimates accuracy from random words, which the user tags without seeing their automatic tags.
import { seededRandom } from '../random'

/** The normal quantile of a 95% interval. */
const Z = 1.959964

/**
 * Shuffles the words for the audit, using the seed and each word's id. A word's random number does not depend on other
 * words, so text that is added later is mixed in evenly, and the first words are always a uniform sample.
 * @param wordIds [n]
 * @returns [n]: the words' numbers.
 */
export function auditOrder(wordIds: Int32Array, seed: number): Int32Array {
  const randomNumbers = new Float64Array(wordIds.reduce((greatest, id) => Math.max(greatest, id), 0) + 1).map(
    seededRandom(seed),
  )
  return wordIds.map((_, word) => word).sort((a, b) => randomNumbers[wordIds[a]] - randomNumbers[wordIds[b]])
}

export interface Estimate {
  readonly accuracy: number
  /** The ends of the 95% interval. */
  readonly low: number
  readonly high: number
}

/** Wilson's interval, which is reliable even with few trials or a proportion near 1. */
export function wilsonInterval(successes: number, trials: number): Estimate {
  const centre = (successes + Z ** 2 / 2) / (trials + Z ** 2)
  const reach = (Z * Math.sqrt((successes * (trials - successes)) / trials + Z ** 2 / 4)) / (trials + Z ** 2)
  return { accuracy: successes / trials, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) }
}

/** How a word was scored when it was answered. The first release did not record it, so its answers are 'unscored'. */
export type AuditOutcome = 'right' | 'wrong' | 'skipped' | 'unscored'

export interface AuditResult {
  readonly answered: number
  readonly correct: number
  readonly skipped: number
  /** Null until a word has been scored. */
  readonly estimate: Estimate | null
}

/** People skip the hard words, so a skip counts as wrong for the interval's low end, and as right for its high end. */
export function auditResult(outcomes: readonly AuditOutcome[]): AuditResult {
  const count = (wanted: AuditOutcome): number => outcomes.filter((outcome) => outcome === wanted).length
  const correct = count('right')
  const wrong = count('wrong')
  const skipped = count('skipped')
  const estimate = {
    accuracy: correct / (correct + wrong),
    low: wilsonInterval(correct, outcomes.length).low,
    high: wilsonInterval(outcomes.length - wrong, outcomes.length).high,
  }
  return { answered: outcomes.length - skipped, correct, skipped, estimate: correct + wrong > 0 ? estimate : null }
}
