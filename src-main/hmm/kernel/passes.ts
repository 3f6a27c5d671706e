// Forward and backward passes over one block. A thread's scratch begins with a spare dense row.
import { maxOver, sumOver } from './products'
import { Block, Model, VECTOR, Word } from './records'

export const WORD_BYTES: usize = offsetof<Word>()

/** Zero below the cut-off: such values change nothing, and their products would be slow denormals. */
@inline
function flushed(values: v128, cutoff: v128): v128 {
  return v128.andnot(values, f32x4.lt(values, cutoff))
}

@inline
function sumInEveryLane(values: v128): v128 {
  const halves = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1))
  return f32x4.add(halves, f32x4.shuffle(halves, halves, 1, 0, 3, 2))
}

export function openBoundary(model: Model, scratch: usize): void {
  store<f32>(scratch + model.boundary.slot, 1)
  store<f32>(scratch + model.boundary.slot + VECTOR, 1)
}

/**
 * Leaves in each slot the forward values, scaled to sum to 1, and the emission row under the same scale.
 * @param bestPath Follow the best path alone, as Viterbi does, instead of summing over all.
 * @returns The block's log-likelihood, which is not finite if a sentence has no legal path.
 */
export function forward(block: Block, scratch: usize, cutoff: f32, bestPath: bool): f64 {
  const cutoffs = f32x4.splat(cutoff)
  let logLikelihood: f64 = 0
  let likelihood: f64 = 1
  for (let at = block.words, end = block.wordsEnd; at < end; at += WORD_BYTES) {
    const word = changetype<Word>(at)
    const previous = word.previous, support = word.support, emission = word.emission
    const rowBytes = support.rowBytes, values = scratch + word.slot
    if (bestPath) maxOver(previous.support, scratch + previous.slot, support.arrivals, rowBytes, values)
    else sumOver(previous.support, scratch + previous.slot, support.arrivals, rowBytes, values)

    let sums = f32x4.splat(0)
    for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
      sums = f32x4.add(sums, f32x4.mul(v128.load(values + lane), v128.load(emission + lane)))
    }
    const total = sumInEveryLane(sums)
    const scale = f32x4.div(f32x4.splat(1), total)
    for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
      const scaled = f32x4.mul(v128.load(emission + lane), scale)
      v128.store(values + rowBytes + lane, scaled)
      v128.store(values + lane, flushed(f32x4.mul(v128.load(values + lane), scaled), cutoffs))
    }

    // A logarithm for every word would cost as much as a small model's whole step.
    likelihood *= f32x4.extract_lane(total, 0)
    if (likelihood < 1e-250) {
      logLikelihood += Math.log(likelihood)
      likelihood = 1
    }
  }
  return logLikelihood + Math.log(likelihood)
}

/** Completes the word's slot, and leaves its plain backward values in the spare row. The next word must be done. */
@inline
export function stepBack(word: Word, scratch: usize, cutoffs: v128, countPosteriors: bool): void {
  const next = word.next, support = word.support, counts = word.counts
  const rowBytes = support.rowBytes, values = scratch + word.slot
  sumOver(next.support, scratch + next.slot + next.support.rowBytes, support.departures, rowBytes, scratch)
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
    const backward = v128.load(scratch + lane)
    const emitted = values + rowBytes + lane
    v128.store(emitted, flushed(f32x4.mul(v128.load(emitted), backward), cutoffs))
    if (countPosteriors) {
      v128.store(counts + lane, f32x4.add(v128.load(counts + lane), f32x4.mul(v128.load(values + lane), backward)))
    }
  }
}
