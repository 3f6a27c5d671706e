// Ranks classes that are made of parts.
import { picked } from '../arrays'
import { inKernel, type KernelMemory, paddedWidth } from '../kernel-memory'
import { type Composition, copyOfComposition } from './composition'
import type { AppliedRegression, Inputs } from './regression'
import { BLOCK_WORDS, scorerOf, type ScoringKernel } from './scoring'

/** The likeliest classes of n words. They leave some probability for a class that no example has shown. */
export interface RankedClasses {
  /** [n × kept], the likeliest first, and −1 where there are no more. */
  readonly classes: Int16Array
  /** [n × kept] */
  readonly probabilities: Float32Array
}

interface Kernel extends ScoringKernel {
  rankComposed(
    composition: number,
    rows: number,
    rowBytes: number,
    count: number,
    groups: number,
    kept: number,
    classes: number,
    values: number,
  ): void
}

/**
 * Ranks the classes of some words, and writes them to those words' places in `ranked`.
 * @param groupOf [n]
 */
export function rankComposed(
  inputs: Inputs,
  regression: AppliedRegression,
  composition: Composition,
  { words, groupOf }: { readonly words: Int32Array; readonly groupOf: ArrayLike<number> },
  ranked: RankedClasses,
): void {
  if (words.length === 0) return
  inKernel((memory: KernelMemory<Kernel>) => {
    const kept = ranked.classes.length / groupOf.length
    const rowBytes = 4 * paddedWidth(composition.partCount)
    const score = scorerOf(memory, inputs, regression, composition.partCount)
    const address = copyOfComposition(memory, composition)
    const groups = memory.room(Int32Array, BLOCK_WORDS)
    const classes = memory.room(Int16Array, BLOCK_WORDS * kept)
    const values = memory.room(Float32Array, BLOCK_WORDS * kept)
    for (let first = 0; first < words.length; first += BLOCK_WORDS) {
      const block = words.subarray(first, first + BLOCK_WORDS)
      const rows = score((ofWords) => picked(ofWords, block)).byteOffset
      groups.set(picked(groupOf, block))
      memory.kernel.rankComposed(
        address,
        rows,
        rowBytes,
        block.length,
        groups.byteOffset,
        kept,
        classes.byteOffset,
        values.byteOffset,
      )
      for (let at = 0; at < block.length; at++) {
        for (let place = 0; place < kept; place++) {
          ranked.classes[block[at] * kept + place] = classes[at * kept + place]
          ranked.probabilities[block[at] * kept + place] = values[at * kept + place]
        }
      }
    }
  })
}
