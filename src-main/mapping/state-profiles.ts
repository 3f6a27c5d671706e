import { range } from '../arrays'
import type { Vocabulary } from '../corpus/forms'

/** The words of each state, in the order of the text. */
export function wordsByState(states: Uint8Array, stateCount: number): Int32Array[] {
  const sizes = new Int32Array(stateCount)
  for (const state of states) sizes[state]++
  const members = range(stateCount).map((state) => new Int32Array(sizes[state]))
  sizes.fill(0)
  states.forEach((state, word) => (members[state][sizes[state]++] = word))
  return members
}

export interface FormCount {
  readonly form: string
  readonly count: number
}

/** The distinct forms of some words, most frequent first. */
export function formCountsOf(words: Int32Array, { forms, formOf }: Vocabulary): FormCount[] {
  const counts = new Map<number, number>()
  for (const word of words) counts.set(formOf[word], (counts.get(formOf[word]) ?? 0) + 1)
  return Array.from(counts, ([form, count]) => ({ form: forms.items[form], count })).sort((a, b) => b.count - a.count)
}

/** At most `count` items, evenly spaced, so that examples come from the whole text. */
export function spreadSample(items: Int32Array, count: number): number[] {
  const size = Math.min(count, items.length)
  return range(size).map((at) => items[Math.floor(((at + 0.5) * items.length) / size)])
}
