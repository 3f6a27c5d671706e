// Classes whose scores are the sums of their parts' scores. Only the classes of one group compete.
import { exponential, indexAt, itemAt, setItem, SparseRows, sumOfLanes, VECTOR } from '../vectors'

const LEAST_SCORE: f32 = -60

/** classifier/composition.ts writes this record, as 32-bit fields in this order. */
@unmanaged
export class Composition {
  /** A row for each class, whose columns are its parts. */
  parts: SparseRows
  /** The first class of each group, and then the number of classes. */
  groupStarts: usize
  groupOf: usize
  /** Room for an f32 for each class, and four more. */
  probabilities: usize
}

/** Fills `probabilities` for the classes from `first` to `end`. A class that is not listed competes too, with the score 0. */
function weigh(own: Composition, scores: usize, first: usize, end: usize): void {
  const starts = own.parts.starts, columns = own.parts.columns, values = own.parts.values, odds = own.probabilities
  let greatest: f32 = 0
  for (let home = first; home < end; home++) {
    let score: f32 = 0
    for (let cell = indexAt(starts, home), last = indexAt(starts, home + 1); cell < last; cell++) {
      score += itemAt<f32>(values, cell) * itemAt<f32>(scores, indexAt(columns, cell))
    }
    setItem<f32>(odds, home - first, score)
    if (score > greatest) greatest = score
  }
  const bytes = (end - first) << 2
  v128.store(odds + bytes, f32x4.replace_lane(f32x4.splat(LEAST_SCORE), 0, 0))
  let total = f32x4.splat(0)
  for (let lane: usize = 0; lane <= bytes; lane += VECTOR) {
    const behind = f32x4.pmax(f32x4.sub(v128.load(odds + lane), f32x4.splat(greatest)), f32x4.splat(LEAST_SCORE))
    const power = exponential(behind)
    v128.store(odds + lane, power)
    total = f32x4.add(total, power)
  }
  const scale = f32x4.div(f32x4.splat(1), sumOfLanes(total))
  for (let lane: usize = 0; lane < bytes; lane += VECTOR) v128.store(odds + lane, f32x4.mul(v128.load(odds + lane), scale))
}

/** Replaces a row of the parts' scores with the gradient of the loss. */
export function errorsOfParts(own: Composition, row: usize, rowBytes: usize, answer: usize): void {
  const starts = own.parts.starts, columns = own.parts.columns, values = own.parts.values
  const group = indexAt(own.groupOf, answer)
  const first = indexAt(own.groupStarts, group), end = indexAt(own.groupStarts, group + 1)
  weigh(own, row, first, end)
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) v128.store(row + lane, f32x4.splat(0))
  for (let home = first; home < end; home++) {
    const error = itemAt<f32>(own.probabilities, home - first) - f32(home == answer)
    for (let cell = indexAt(starts, home), last = indexAt(starts, home + 1); cell < last; cell++) {
      const part = indexAt(columns, cell)
      setItem<f32>(row, part, itemAt<f32>(row, part) + error * itemAt<f32>(values, cell))
    }
  }
}

/** For each of `count` rows of scores, writes the `kept` likeliest classes of its group as i16, and their probabilities. */
export function rankComposed(
  own: Composition, rows: usize, rowBytes: usize, count: usize, groups: usize, kept: usize, classes: usize, values: usize,
): void {
  for (let row: usize = 0; row < count; row++, rows += rowBytes, classes += kept << 1, values += kept << 2) {
    const group = indexAt(groups, row)
    const first = indexAt(own.groupStarts, group), end = indexAt(own.groupStarts, group + 1)
    weigh(own, rows, first, end)
    for (let place: usize = 0; place < kept; place++) {
      setItem<i16>(classes, place, -1)
      setItem<f32>(values, place, 0)
    }
    for (let home = first; home < end; home++) {
      const probability = itemAt<f32>(own.probabilities, home - first)
      let place = kept - 1
      if (probability <= itemAt<f32>(values, place)) continue
      for (; place > 0 && probability > itemAt<f32>(values, place - 1); place--) {
        setItem<i16>(classes, place, itemAt<i16>(classes, place - 1))
        setItem<f32>(values, place, itemAt<f32>(values, place - 1))
      }
      setItem<i16>(classes, place, i16(home))
      setItem<f32>(values, place, probability)
    }
  }
}
