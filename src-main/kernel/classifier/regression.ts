// Fitting and applying a softmax regression. A row has an f32 for each class.
import { addScaledRows, copyRow, exponential, greatestLane, indexAt, itemAt, setItem } from '../vectors'
import { SparseRows, sumOfLanes, VECTOR } from '../vectors'
import { Composition, errorsOfParts } from './composition'

/** Keeps the probability of every allowed class above zero, so that they can still be ranked. */
const LEAST_SCORE: f32 = -60

/** Turns scores into probabilities, in place. Each class's odds are multiplied by its prior, and 0 forbids it. */
@inline
function softmax(row: usize, rowBytes: usize, priors: usize): void {
  const zero = f32x4.splat(0), lowest = f32x4.splat(-f32.MAX_VALUE)
  let greatest = lowest, total = f32x4.splat(f32.MIN_NORMAL_VALUE)
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
    const isAllowed = f32x4.gt(v128.load(priors + lane), zero)
    greatest = f32x4.pmax(greatest, v128.bitselect(v128.load(row + lane), lowest, isAllowed))
  }
  greatest = greatestLane(greatest)
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
    const score = f32x4.pmin(f32x4.pmax(f32x4.sub(v128.load(row + lane), greatest), f32x4.splat(LEAST_SCORE)), zero)
    const odds = f32x4.mul(exponential(score), v128.load(priors + lane))
    v128.store(row + lane, odds)
    total = f32x4.add(total, odds)
  }
  const scale = f32x4.div(f32x4.splat(1), sumOfLanes(total))
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
    v128.store(row + lane, f32x4.mul(v128.load(row + lane), scale))
  }
}

/** classifier/regression.ts writes this record, as 32-bit fields in this order. */
@unmanaged
class Fitting {
  rowBytes: usize
  weights: usize
  weightBytes: usize
  /** A row for each example, whose columns are the bytes at which the rows of weights for its evidence begin. */
  evidence: SparseRows
  answers: usize
  importances: usize
  /** A row of fixed scores for each example. */
  headStarts: usize
  /** 1 for each class, and 0 for the padding. */
  priors: usize
  /** Room for one row. */
  errors: usize
  /** With one, a row has an f32 for each part. */
  composition: Composition | null
}

/**
 * Adds one layer's cells to each example's evidence. The layer's columns are rows of weights, from `firstRow` on.
 * @param next For each example, its next free cell.
 */
export function appendLayer(evidence: SparseRows, next: usize, layer: SparseRows, firstRow: u32, rowBytes: u32): void {
  for (let example: usize = 0, cell: usize = 0; example < layer.rowCount; example++) {
    let slot = indexAt(next, example)
    for (const end = indexAt(layer.starts, example + 1); cell < end; cell++, slot++) {
      setItem<u32>(evidence.columns, slot, (firstRow + itemAt<u32>(layer.columns, cell)) * rowBytes)
      setItem<f32>(evidence.values, slot, itemAt<f32>(layer.values, cell))
    }
    setItem<u32>(next, example, u32(slot))
  }
}

/** One pass of stochastic gradient descent over the examples, in the order given. */
export function descend(own: Fitting, order: usize, shrinking: f32, rate: f64, fallOfRate: f64, leastError: f32): void {
  const rowBytes = own.rowBytes, weights = own.weights, evidence = own.evidence, errors = own.errors
  const composition = own.composition
  for (let at = weights, end = weights + own.weightBytes; at < end; at += VECTOR) {
    v128.store(at, f32x4.mul(v128.load(at), f32x4.splat(shrinking)))
  }
  for (let nth: usize = 0; nth < evidence.rowCount; nth++) {
    const example = indexAt(order, nth), answer = itemAt<u32>(own.answers, example)
    const first = itemAt<u32>(evidence.starts, example), count = itemAt<u32>(evidence.starts, example + 1) - first
    const places = evidence.columns + (first << 2), values = evidence.values + (first << 2)
    copyRow(errors, own.headStarts + example * rowBytes, rowBytes)
    addScaledRows(errors, rowBytes, weights, places, values, count)
    if (composition) {
      errorsOfParts(composition, errors, rowBytes, answer)
    } else {
      softmax(errors, rowBytes, own.priors)
      setItem<f32>(errors, answer, itemAt<f32>(errors, answer) - 1)
    }
    rate -= fallOfRate
    const scale = f32x4.splat(f32(rate) * itemAt<f32>(own.importances, example))
    for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
      const error = v128.load(errors + lane), matters = f32x4.ge(f32x4.abs(error), f32x4.splat(leastError))
      if (!v128.any_true(matters)) continue
      const step = v128.and(f32x4.mul(error, scale), matters)
      for (let cell: usize = 0, end: usize = count << 2; cell < end; cell += 4) {
        const at = weights + lane + load<u32>(places + cell)
        v128.store(at, f32x4.sub(v128.load(at), f32x4.mul(step, v128.load_splat<f32>(values + cell))))
      }
    }
  }
}

/** Rounds each weight to a whole number of steps, and to no more than `mostSteps` either way. */
export function roundWeights(weights: usize, bytes: usize, step: f32, mostSteps: f32): void {
  for (let at = weights; at < weights + bytes; at += VECTOR) {
    const steps = f32x4.floor(f32x4.add(f32x4.div(v128.load(at), f32x4.splat(step)), f32x4.splat(0.5)))
    const within = f32x4.pmin(f32x4.pmax(steps, f32x4.splat(-mostSteps)), f32x4.splat(mostSteps))
    v128.store(at, f32x4.mul(within, f32x4.splat(step)))
  }
}

/** The scores that words get from one way of grouping them, such as by their form. */
@unmanaged
class ScoreTable {
  rowBytes: usize
  /** For each group, the byte of `scores` at which its row begins. Groups without a score share the zeros at byte 0. */
  places: usize
  scores: usize
  usedBytes: usize
  /** The groups of the words that are being classified. */
  groupOf: usize
}

@inline
function rowToAddTo(table: ScoreTable, group: usize): usize {
  if (itemAt<u32>(table.places, group) == 0) {
    setItem<u32>(table.places, group, u32(table.usedBytes))
    copyRow(table.scores + table.usedBytes, table.scores, table.rowBytes)
    table.usedBytes += table.rowBytes
  }
  return table.scores + itemAt<u32>(table.places, group)
}

/**
 * Adds the weights of each group's evidence to its scores. It overwrites the layer's cells.
 * @param weightPlaces For each column, the byte at which its row of weights begins, or −1.
 */
export function addLayer(table: ScoreTable, layer: SparseRows, weights: usize, weightPlaces: usize): void {
  const columns = layer.columns, values = layer.values
  for (let group: usize = 0; group < layer.rowCount; group++) {
    let count: usize = 0
    for (let cell = itemAt<u32>(layer.starts, group), end = itemAt<u32>(layer.starts, group + 1); cell < end; cell++) {
      const place = itemAt<i32>(weightPlaces, itemAt<u32>(columns, cell))
      setItem<i32>(columns, count, place)
      setItem<f32>(values, count, itemAt<f32>(values, cell))
      count += usize(place >= 0)
    }
    if (count > 0) addScaledRows(rowToAddTo(table, group), table.rowBytes, weights, columns, values, count)
  }
}

/** Adds a row of fixed scores to each group's. */
export function addScores(table: ScoreTable, scores: usize, groupCount: usize): void {
  for (let group: usize = 0; group < groupCount; group++, scores += table.rowBytes) {
    const row = rowToAddTo(table, group)
    for (let lane: usize = 0; lane < table.rowBytes; lane += VECTOR) {
      v128.store(row + lane, f32x4.add(v128.load(row + lane), v128.load(scores + lane)))
    }
  }
}

/** classifier/scoring.ts writes this record, as 32-bit fields in this order. */
@unmanaged
class Scoring {
  rowBytes: usize
  tables: usize
  tableCount: usize
  /** A row for each profile. */
  priors: usize
  /** The profiles of the words that are being classified. */
  profileOf: usize
  /** An f32 of 1 for each table. */
  ones: usize
  /** Room for the address of a row of each table, for each word. */
  rows: usize
}

/** Writes a row of scores for each of `count` words. */
export function sumScores(own: Scoring, count: usize, out: usize): void {
  const rowBytes = own.rowBytes, tableCount = own.tableCount, rows = own.rows
  for (let at: usize = 0; at < tableCount; at++) {
    const table = changetype<ScoreTable>(indexAt(own.tables, at))
    const places = table.places, scores = table.scores, groupOf = table.groupOf
    for (let word: usize = 0; word < count; word++) {
      setItem<u32>(rows, word * tableCount + at, u32(scores + indexAt(places, indexAt(groupOf, word))))
    }
  }
  memory.fill(out, 0, count * rowBytes)
  // Separate loops let the processor fetch the next word's rows while it adds up this word's.
  for (let word: usize = 0; word < count; word++) {
    addScaledRows(out + word * rowBytes, rowBytes, 0, rows + ((word * tableCount) << 2), own.ones, tableCount)
  }
}

/** Turns the rows that `sumScores` wrote into probabilities. */
export function classify(own: Scoring, count: usize, out: usize): void {
  const rowBytes = own.rowBytes
  for (let word: usize = 0; word < count; word++) {
    softmax(out + word * rowBytes, rowBytes, own.priors + indexAt(own.profileOf, word) * rowBytes)
  }
}

/** Moves each of `count` rows towards the same row of `others`, by its own share of the way. */
export function mixRows(rows: usize, others: usize, rowBytes: usize, shares: usize, count: usize): void {
  for (let row: usize = 0, at: usize = 0; row < count; row++) {
    const share = f32x4.splat(itemAt<f32>(shares, row))
    for (const end = at + rowBytes; at < end; at += VECTOR) {
      const own = v128.load(rows + at)
      v128.store(rows + at, f32x4.add(own, f32x4.mul(share, f32x4.sub(v128.load(others + at), own))))
    }
  }
}

/** Writes the three greatest positive values among the first `choices` of each row, and their positions as i16. */
export function rankRows(rows: usize, rowBytes: usize, count: usize, choices: i32, positions: usize, values: usize): void {
  // Four rows are ranked at once, one in each lane. So there must be room for a multiple of four.
  for (const end = rows + count * rowBytes; rows < end; rows += 4 * rowBytes, positions += 24, values += 48) {
    let first = f32x4.splat(0), second = first, third = first
    let firstAt = i32x4.splat(-1), secondAt = firstAt, thirdAt = firstAt
    for (let at = 0, cell = rows; at < choices; at++, cell += 4) {
      let value = v128.load_splat<f32>(cell)
      value = v128.load_lane<f32>(cell + rowBytes, value, 1)
      value = v128.load_lane<f32>(cell + 2 * rowBytes, value, 2)
      value = v128.load_lane<f32>(cell + 3 * rowBytes, value, 3)
      const own = i32x4.splat(at)
      const isFirst = f32x4.gt(value, first), isSecond = f32x4.gt(value, second), isThird = f32x4.gt(value, third)
      thirdAt = v128.bitselect(secondAt, v128.bitselect(own, thirdAt, isThird), isSecond)
      secondAt = v128.bitselect(firstAt, v128.bitselect(own, secondAt, isSecond), isFirst)
      firstAt = v128.bitselect(own, firstAt, isFirst)
      third = f32x4.pmax(third, f32x4.pmin(second, value))
      second = f32x4.pmax(second, f32x4.pmin(first, value))
      first = f32x4.pmax(first, value)
    }
    storeRank(firstAt, first, positions, values)
    storeRank(secondAt, second, positions + 2, values + 4)
    storeRank(thirdAt, third, positions + 4, values + 8)
  }
}

@inline
function storeRank(at: v128, value: v128, positions: usize, values: usize): void {
  v128.store_lane<i16>(positions, at, 0)
  v128.store_lane<i16>(positions + 6, at, 2)
  v128.store_lane<i16>(positions + 12, at, 4)
  v128.store_lane<i16>(positions + 18, at, 6)
  v128.store_lane<f32>(values, value, 0)
  v128.store_lane<f32>(values + 12, value, 1)
  v128.store_lane<f32>(values + 24, value, 2)
  v128.store_lane<f32>(values + 36, value, 3)
}
