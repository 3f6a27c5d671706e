// Exchange clustering: each form in turn moves to the class that best explains the text's bigrams and its own spelling.
import { range, sum, tabulate, topIndices } from '../arrays'
import { cached } from '../cached'
import { inKernel, type KernelMemory } from '../kernel-memory'
import { seededRandom } from '../random'
import type { Lexicon } from './lexicon'
import { distinctNeighboursOf } from './neighbours'
import { traitTableOf } from './spelling'

const SWEEPS = 8
/** Annealing sweeps come first, and add noise to each move. It starts at this much for each word of a form, and falls to 0. */
const FIRST_HEAT = 0.25
const NOISE_TABLE = 4096
/** The kernel adds this many gains at a time. */
const TILE = 8

export interface Clustering {
  readonly classCount: number
  /** [forms] */
  readonly classOf: Uint8Array
}

export interface ClusteringRequest {
  /** At most 256. */
  readonly classCount: number
  readonly seed: number
  /** More of these give better classes, which matters when there is only one clustering. By default there are none. */
  readonly annealingSweeps?: number
  /** [forms]: the class in which a form must stay, or −1. */
  readonly settled?: Int16Array
  /** [forms × classes]: added to the gain of each move. −Infinity forbids it, but some class must be left. */
  readonly leanings?: Float32Array
  /** [forms]: a trait that counts like those of the spelling. */
  readonly trait?: ArrayLike<number>
}

interface Kernel {
  countClasses(clustering: number): void
  sweep(clustering: number, forms: number, count: number, heat: number, noises: number): number
}

const xLogXOf = cached(({ formOf }: Lexicon) =>
  tabulate(formOf.length + 2, (count) => count && count * Math.log(count)),
)
const usualTraitsOf = cached((lexicon: Lexicon) => traitTableOf(lexicon))
const byFrequency = cached(({ counts }: Lexicon) => Int32Array.from(topIndices(counts)))

/** Writes the record that kernel/classes/exchange.ts describes. @returns Its address. */
function layOut(
  memory: KernelMemory,
  lexicon: Lexicon,
  classOf: Int16Array,
  { classCount, leanings, trait }: ClusteringRequest,
): number {
  const width = TILE * Math.ceil((classCount + 1) / TILE)
  const counts = (rows: number): Int32Array => memory.zeros(Int32Array, rows * width)
  const gains = (rows: number): Float64Array => memory.zeros(Float64Array, rows * width)
  const sides = distinctNeighboursOf(lexicon).map((near) =>
    memory.record(
      ...[near.starts, near.forms, near.counts].map((values) => memory.copy(values)),
      ...[counts(width), gains(width), counts(1), counts(2), 0],
    ),
  )
  const { traits, valueCounts, gainBySize, gainBySharers } = trait
    ? traitTableOf(lexicon, trait)
    : usualTraitsOf(lexicon)
  const traitRows = 1 + sum(valueCounts)
  const gainOfSharing = memory
    .room(Float64Array, traitRows * width)
    .fill(gainBySharers[0])
    .fill(gainBySize[0], 0, width)
  return memory.record(
    ...[classCount, width, lexicon.forms.length, memory.copy(lexicon.counts), classOf, ...sides],
    ...[memory.copy(xLogXOf(lexicon)), counts(1), gains(1)],
    ...[valueCounts.length, memory.copy(traits), counts(traitRows), gainOfSharing],
    ...[memory.copy(gainBySize), memory.copy(gainBySharers), leanings ? memory.copy(leanings) : 0],
    ...[gains(1), memory.room(Int32Array, 2 * width + valueCounts.length + 2)],
  ).byteOffset
}

/** @returns [forms]: the class of each. */
export function clusterForms(lexicon: Lexicon, request: ClusteringRequest): Uint8Array {
  const { classCount, seed, annealingSweeps = 0, settled } = request
  const formCount = lexicon.forms.length
  if (formCount === 0) return new Uint8Array()
  const random = seededRandom(seed)
  const classOf = new Int16Array(formCount + 1).fill(classCount)
  if (settled) classOf.set(settled)
  const moving = byFrequency(lexicon).filter((form) => !settled || settled[form] < 0)
  // The most frequent forms start apart, in the classes that are still empty.
  const taken = new Set(settled)
  const empty = range(classCount).filter((home) => !taken.has(home))
  moving.forEach((form, rank) => (classOf[form] = empty[rank] ?? Math.floor(random() * classCount)))

  return inKernel((memory: KernelMemory<Kernel>) => {
    const [classes, forms, noises] = [memory.copy(classOf), memory.copy(moving), memory.room(Int32Array, moving.length)]
    const clustering = layOut(memory, lexicon, classes, request)
    memory.kernel.countClasses(clustering)
    // The best move under Gumbel noise is a draw from the softmax of the moves' gains.
    const noise = memory.copy(tabulate(NOISE_TABLE + classCount, () => -Math.log(-Math.log(random()))))
    for (let sweep = 0; sweep < annealingSweeps + SWEEPS; sweep++) {
      const heat = sweep < annealingSweeps ? FIRST_HEAT * (1 - sweep / annealingSweeps) : 0
      for (let at = 0; heat > 0 && at < forms.length; at++)
        noises[at] = noise.byteOffset + noise.BYTES_PER_ELEMENT * Math.floor(random() * NOISE_TABLE)
      const moves = memory.kernel.sweep(clustering, forms.byteOffset, forms.length, heat, noises.byteOffset)
      if (heat === 0 && moves === 0) break
    }
    return new Uint8Array(classes.subarray(0, formCount))
  })
}
