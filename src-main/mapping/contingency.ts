import { indexOfMax, range, rowOf } from '../arrays'

/** How many words have each state and tag. */
export interface Contingency {
  readonly stateCount: number
  readonly tagCount: number
  /** [states × tags] */
  readonly counts: Int32Array
}

/** For each state, the position of its tag, or −1. */
export type Mapping = readonly number[]

/** Words whose tag is −1 are left out. */
export function contingencyOf(
  states: ArrayLike<number>,
  stateCount: number,
  tags: ArrayLike<number>,
  tagCount: number,
): Contingency {
  const counts = new Int32Array(stateCount * tagCount)
  for (let word = 0; word < states.length; word++) if (tags[word] >= 0) counts[states[word] * tagCount + tags[word]]++
  return { stateCount, tagCount, counts }
}

export const tagCountsOf = ({ counts, tagCount }: Contingency, state: number): Int32Array =>
  rowOf(counts, state, tagCount)

/** Each state takes the tag that it has most often. */
export function manyToOne(table: Contingency): Mapping {
  return range(table.stateCount).map((state) => {
    const counts = tagCountsOf(table, state)
    const tag = indexOfMax(counts)
    return counts[tag] > 0 ? tag : -1
  })
}
