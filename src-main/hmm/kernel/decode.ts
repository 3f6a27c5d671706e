// Decoding writes a choice for each word, in the words' own order in memory: a u16 state, its u16 lane in the word's
// support, and its f32 posterior.
import { forward, openBoundary, stepBack, WORD_BYTES } from './passes'
import { Block, Chunk, Model, stateAt, Word } from './records'

@inline
function choiceOf(model: Model, word: Word, choices: usize): usize {
  return choices + (((changetype<usize>(word) - changetype<usize>(model.boundary)) / WORD_BYTES) << 3)
}

function laneOfGreatestProduct(first: usize, second: usize, size: usize): u32 {
  let best: usize = 0
  let greatest: f32 = -1
  for (let lane: usize = 0; lane < size; lane++) {
    const product = load<f32>(first + (lane << 2)) * load<f32>(second + (lane << 2))
    if (product > greatest) {
      greatest = product
      best = lane
    }
  }
  return u32(best)
}

/** Finds each back pointer again from the forward values, which is cheaper than storing them all. */
function traceBestPaths(model: Model, block: Block, scratch: usize, choices: usize): void {
  for (let at = block.wordsEnd - WORD_BYTES; at >= block.words; at -= WORD_BYTES) {
    const word = changetype<Word>(at)
    const support = word.support
    const nextState = stateAt(word.next.support, load<u16>(choiceOf(model, word.next, choices), 2))
    const onward = support.departures + nextState * support.rowBytes
    store<u16>(choiceOf(model, word, choices), laneOfGreatestProduct(scratch + word.slot, onward, support.size), 2)
  }
}

export function decode(model: Model, chunk: Chunk, scratch: usize, cutoff: f32, viterbi: bool, choices: usize): void {
  openBoundary(model, scratch)
  let logLikelihood: f64 = 0
  for (let at = chunk.blocks; at < chunk.blocksEnd; at += offsetof<Block>()) {
    const block = changetype<Block>(at)
    if (viterbi) {
      forward(block, scratch, cutoff, true)
      traceBestPaths(model, block, scratch, choices)
    }
    logLikelihood += forward(block, scratch, cutoff, false)
    for (let wordAt = block.wordsEnd - WORD_BYTES; wordAt >= block.words; wordAt -= WORD_BYTES) {
      const word = changetype<Word>(wordAt)
      const choice = choiceOf(model, word, choices), values = scratch + word.slot
      stepBack(word, scratch, f32x4.splat(cutoff), false)
      if (!viterbi) store<u16>(choice, laneOfGreatestProduct(values, scratch, word.support.size), 2)
      const lane: usize = load<u16>(choice, 2)
      store<u16>(choice, stateAt(word.support, lane))
      store<f32>(choice, min<f32>(1, load<f32>(values + (lane << 2)) * load<f32>(scratch + (lane << 2))), 4)
    }
  }
  store<f64>(chunk.logLikelihood, logLikelihood)
}
