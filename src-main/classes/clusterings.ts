// The clusterings that describe a text's forms. Several of each size are made, because any single one has accidents.
import { range } from '../arrays'
import { type Clustering, clusterForms } from './exchange'
import type { Lexicon } from './lexicon'

const RESTARTS = 3

export interface ClusteringPlan {
  readonly classCount: number
  /** Which of the clusterings with that many classes it is. */
  readonly restart: number
}

export const CLUSTERINGS: readonly ClusteringPlan[] = [64, 128, 32, 16].flatMap((classCount) =>
  range(RESTARTS).map((restart) => ({ classCount, restart })),
)

/** @param part A position in CLUSTERINGS. */
export function clusteringOf(lexicon: Lexicon, seed: number, part: number): Clustering {
  const { classCount } = CLUSTERINGS[part]
  const classOf = clusterForms(lexicon, { classCount, seed: (seed * CLUSTERINGS.length + part) % 2 ** 32 })
  return { classCount, classOf }
}
