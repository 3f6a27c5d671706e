// An experiment as the user states it, in a file or a form.
import type { Method } from '../hmm/run'

/** A number of words, or the whole text. */
export type Size = number | 'all'

export interface SetDesign {
  readonly name: string
  /** As `--knowledge` takes them. */
  readonly packs: readonly string[]
  readonly keepCase: boolean
  /** These three are the experiment's, unless the set has its own. */
  readonly method?: Method
  readonly states?: number
  readonly iterations?: number
  /** Keeps the set to some of the experiment's sizes. */
  readonly sizes?: readonly Size[]
}

export interface ExperimentDesign {
  readonly name: string
  readonly description: string
  readonly sizes: readonly Size[]
  readonly restarts: number
  /** Of the first restart. Each further one adds 1. */
  readonly seed: number
  readonly method: Method
  readonly states?: number
  readonly iterations?: number
  /** The name of the set that the others are measured against; by default, the first. */
  readonly baseline?: string
  readonly sets: readonly SetDesign[]
}

export const MOST = { restarts: 1000, sets: 50, sizes: 20 } as const

/** Reads `48000`, `48k`, `1.5m` or `all`. */
export function parseSize(text: string): Size | undefined {
  if (text.toLowerCase() === 'all') return 'all'
  const [, digits, unit] = /^(\d+(?:\.\d+(?=[km]))?)([km]?)$/.exec(text.toLowerCase()) ?? []
  const words = Math.round(Number(digits) * (unit === 'm' ? 1e6 : unit === 'k' ? 1e3 : 1))
  return words >= 1 ? words : undefined
}

export const formatSize = (words: number): string => (words % 1000 === 0 ? `${words / 1000}k` : String(words))

export const runsAtAny = (set: SetDesign, sizes: readonly Size[]): boolean =>
  set.sizes?.some((size) => sizes.includes(size)) ?? true

/** The same experiment at other sizes. A set that is kept to sizes that are all gone goes with them. */
export function resized(design: ExperimentDesign, sizes: readonly Size[]): ExperimentDesign {
  const sets = design.sets
    .filter((set) => runsAtAny(set, sizes))
    .map((set) => ({ ...set, sizes: set.sizes?.filter((size) => sizes.includes(size)) }))
  const losesBaseline = design.sets.some((set) => set.name === design.baseline && !runsAtAny(set, sizes))
  return { ...design, sizes, sets, baseline: losesBaseline ? undefined : design.baseline }
}

/** The same experiment on a text of this many words: sizes beyond it become the whole text. */
export function fittedTo(design: ExperimentDesign, wordCount: number): ExperimentDesign {
  const fit = (sizes: readonly Size[]): Size[] => [
    ...new Set(sizes.map((size) => (size === 'all' || size >= wordCount ? 'all' : size))),
  ]
  const sets = design.sets.map((set) => ({ ...set, sizes: set.sizes && fit(set.sizes) }))
  return { ...design, sizes: fit(design.sizes), sets }
}
