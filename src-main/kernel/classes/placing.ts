// Chooses the classes of words that were not clustered. A row has an f32 for each class.
import { greatestLane, indexAt, VECTOR } from '../vectors'

/** @param rows The addresses of `count` rows. */
export function sumOfRows(sum: usize, rowBytes: usize, rows: usize, count: usize): void {
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
    let total = f32x4.splat(0)
    for (let row: usize = 0; row < count; row++) total = f32x4.add(total, v128.load(indexAt(rows, row) + lane))
    v128.store(sum + lane, total)
  }
}

@inline
function sumAt(a: usize, b: usize, c: usize, lane: usize): v128 {
  return f32x4.add(v128.load(a + lane), f32x4.add(v128.load(b + lane), v128.load(c + lane)))
}

/** The first class at which the sum of three rows is greatest. */
export function bestOfSum(a: usize, b: usize, c: usize, rowBytes: usize): i32 {
  let greatest = f32x4.splat(-Infinity)
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) greatest = f32x4.pmax(greatest, sumAt(a, b, c, lane))
  greatest = greatestLane(greatest)
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) {
    const hits = i32x4.bitmask(f32x4.eq(sumAt(a, b, c, lane), greatest))
    if (hits) return i32(lane >> 2) + ctz(hits)
  }
  return 0
}
