// Applies a regression to words. What many words share, such as their form, is added up once for all of them.
import { copyOfSparse } from '../sparse'
import { type KernelMemory, paddedWidth } from '../kernel-memory'
import type { AppliedRegression, Inputs } from './regression'

export interface ScoringKernel {
  addLayer(table: number, layer: number, weights: number, weightPlaces: number): void
  addScores(table: number, scores: number, rowCount: number): void
  sumScores(scoring: number, count: number, out: number): void
  classify(scoring: number, count: number, out: number): void
}

/** Words are classified at most this many at a time, so that their scores stay in the processor's cache. */
export const BLOCK_WORDS = 2048

/** Takes, from an array with a value for every word of the text, the values of the words in one block. */
export type Block = (ofWords: Int32Array | Float32Array) => ArrayLike<number>

/** What the knowledge says before the regression does. */
export interface Priors {
  /** [n] */
  readonly profileOf: Int32Array
  /** [profiles × paddedWidth(classes)]: what the odds of each class are multiplied by. */
  readonly factors: Float32Array
}

/**
 * @returns A function from a block of words to [words × paddedWidth(classes)] probabilities, or to bare scores if there
 * are no `priors`. Its next call overwrites them.
 */
export function scorerOf(
  memory: KernelMemory<ScoringKernel>,
  { layers, headStarts = [] }: Inputs,
  regression: AppliedRegression,
  classCount: number,
  priors?: Priors,
): (block: Block) => Float32Array {
  const { kernel } = memory
  const width = paddedWidth(classCount)
  const weights = memory.copy(regression.weights).byteOffset
  const groupings = new Set([...Object.values(layers), ...headStarts].map(({ rowOf }) => rowOf))
  const tables = Array.from(groupings, (rowOf) => {
    const ownLayers = Object.entries(layers).filter(([, layer]) => layer.rowOf === rowOf)
    const ownStarts = headStarts.filter((headStart) => headStart.rowOf === rowOf)
    const rowCount = Math.max(
      ...ownLayers.map(([, { starts }]) => starts.length - 1),
      ...ownStarts.map(({ scores }) => scores.length / width),
    )
    const places = memory.zeros(Int32Array, rowCount)
    const ofBlock = memory.room(Int32Array, BLOCK_WORDS)
    const scores = memory.room(Float32Array, (rowCount + 1) * width).fill(0, 0, width)
    const address = memory.record(4 * width, places, scores, 4 * width, ofBlock).byteOffset
    for (const { scores: own } of ownStarts)
      memory.briefly(() => kernel.addScores(address, memory.addressOf(own), own.length / width))
    for (const [name, layer] of ownLayers) {
      memory.briefly(() =>
        kernel.addLayer(address, copyOfSparse(memory, layer), weights, memory.addressOf(regression.places[name])),
      )
    }
    return { address, rowOf, ofBlock }
  })
  const profileOf = memory.room(Int32Array, BLOCK_WORDS)
  const out = memory.room(Float32Array, BLOCK_WORDS * width)
  const scoring = memory.record(
    4 * width,
    memory.record(...tables.map(({ address }) => address)),
    tables.length,
    priors ? memory.copy(priors.factors) : 0,
    profileOf,
    memory.room(Float32Array, tables.length).fill(1),
    memory.room(Int32Array, BLOCK_WORDS * tables.length),
  )
  return (block) => {
    const { length } = block(tables[0].rowOf)
    for (const { rowOf, ofBlock } of tables) ofBlock.set(block(rowOf))
    kernel.sumScores(scoring.byteOffset, length, out.byteOffset)
    if (priors) {
      profileOf.set(block(priors.profileOf))
      kernel.classify(scoring.byteOffset, length, out.byteOffset)
    }
    return out.subarray(0, length * width)
  }
}
