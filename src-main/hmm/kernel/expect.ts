import { forward, openBoundary, stepBack, WORD_BYTES } from './passes'
import { tallyPairs } from './products'
import { Block, Chunk, Model, PairGroup, stateAt, Support, Word } from './records'

/** The E-step for one chunk: fills its counts, pair sums and log-likelihood. */
export function expect(model: Model, chunk: Chunk, scratch: usize, cutoff: f32): void {
  memory.fill(chunk.counts, 0, chunk.countsEnd - chunk.counts)
  memory.fill(scratch + model.tallies, 0, model.talliesEnd - model.tallies)
  openBoundary(model, scratch)
  const cutoffs = f32x4.splat(cutoff)
  let logLikelihood: f64 = 0
  for (let at = chunk.blocks; at < chunk.blocksEnd; at += offsetof<Block>()) {
    const block = changetype<Block>(at)
    logLikelihood += forward(block, scratch, cutoff, false)
    for (let word = block.wordsEnd - WORD_BYTES, first = block.words; word >= first; word -= WORD_BYTES) {
      stepBack(changetype<Word>(word), scratch, cutoffs, true)
    }
    for (let group = block.groups; group < block.groupsEnd; group += offsetof<PairGroup>()) {
      tallyPairs(changetype<PairGroup>(group), scratch)
    }
  }
  store<f64>(chunk.logLikelihood, logLikelihood)
  foldTallies(model, chunk.pairSums, scratch)
}

function foldTallies(model: Model, pairSums: usize, scratch: usize): void {
  const stateCount = model.stateCount
  memory.fill(pairSums, 0, ((stateCount + 1) * stateCount) << 3)
  for (let at = model.supports; at < model.supportsEnd; at += offsetof<Support>()) {
    const support = changetype<Support>(at)
    const tally = scratch + support.tally, rowBytes = support.rowBytes
    for (let lane: usize = 0; lane < support.size; lane++) {
      const to = stateAt(support, lane)
      for (let from: usize = 0; from <= stateCount; from++) {
        const sum = pairSums + ((from * stateCount + to) << 3)
        store<f64>(sum, load<f64>(sum) + load<f32>(tally + from * rowBytes + (lane << 2)))
      }
    }
  }
}
