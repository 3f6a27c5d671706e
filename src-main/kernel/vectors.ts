// Arithmetic on rows of f32, which are padded to whole vectors of four.

export const VECTOR: usize = 16
const WIDEST_TILE: usize = 6 * VECTOR

@inline
export function itemAt<Item>(list: usize, index: usize): Item {
  return load<Item>(list + index * sizeof<Item>())
}

/** An item of a list of u32 that serves as an index or an offset. */
@inline
export function indexAt(list: usize, index: usize): usize {
  return itemAt<u32>(list, index)
}

@inline
export function setItem<Item>(list: usize, index: usize, value: Item): void {
  store<Item>(list + index * sizeof<Item>(), value)
}

/** The result is in every lane. */
@inline
export function greatestLane(values: v128): v128 {
  const ofPairs = f32x4.pmax(values, f32x4.shuffle(values, values, 2, 3, 0, 1))
  return f32x4.pmax(ofPairs, f32x4.shuffle(ofPairs, ofPairs, 1, 0, 3, 2))
}

/** The result is in every lane. */
@inline
export function sumOfLanes(values: v128): v128 {
  const ofPairs = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1))
  return f32x4.add(ofPairs, f32x4.shuffle(ofPairs, ofPairs, 1, 0, 3, 2))
}

@inline
function timesPlus(a: v128, b: v128, constant: f32): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.splat(constant))
}

/** e to the power of x, for x from −80 to 80. It is a power of two, times a Taylor series for the remainder. */
@inline
export function exponential(x: v128): v128 {
  const twos = f32x4.mul(x, f32x4.splat(Mathf.LOG2E))
  // Adding 1.5 × 2²³ rounds to a whole number, and leaves that number in the lowest bits.
  const rounder = f32x4.splat(12582912), rounded = f32x4.add(twos, rounder)
  const rest = f32x4.mul(f32x4.sub(twos, f32x4.sub(rounded, rounder)), f32x4.splat(Mathf.LN2))
  let series = timesPlus(rest, f32x4.splat(1.0 / 720), 1.0 / 120)
  series = timesPlus(rest, series, 1.0 / 24)
  series = timesPlus(rest, series, 1.0 / 6)
  series = timesPlus(rest, series, 0.5)
  series = timesPlus(rest, series, 1)
  return i32x4.add(timesPlus(rest, series, 1), i32x4.shl(rounded, 23))
}

/** The natural logarithm of a positive x. It is that of a power of two, plus a series for a factor near 1. */
@inline
export function logarithm(x: v128): v128 {
  const twos = i32x4.shr_s(i32x4.sub(x, f32x4.splat(Mathf.SQRT1_2)), 23)
  const factor = i32x4.sub(x, i32x4.shl(twos, 23)), one = f32x4.splat(1)
  const ratio = f32x4.div(f32x4.sub(factor, one), f32x4.add(factor, one)), square = f32x4.mul(ratio, ratio)
  let series = timesPlus(square, f32x4.splat(2.0 / 7), 2.0 / 5)
  series = timesPlus(square, series, 2.0 / 3)
  series = timesPlus(square, series, 2)
  return f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(twos), f32x4.splat(Mathf.LN2)), f32x4.mul(ratio, series))
}

/** The compiler makes a copy of this for each number of vectors, so that the sums stay in registers. */
@inline
function addScaledTiles(vectors: i32, sums: usize, table: usize, places: usize, values: usize, count: usize): void {
  let s0 = v128.load(sums), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0
  if (vectors > 1) s1 = v128.load(sums, 16)
  if (vectors > 2) s2 = v128.load(sums, 32)
  if (vectors > 3) s3 = v128.load(sums, 48)
  if (vectors > 4) s4 = v128.load(sums, 64)
  if (vectors > 5) s5 = v128.load(sums, 80)
  for (let at: usize = 0, end = count << 2; at < end; at += 4) {
    const row = table + load<u32>(places + at), value = v128.load_splat<f32>(values + at)
    s0 = f32x4.add(s0, f32x4.mul(value, v128.load(row)))
    if (vectors > 1) s1 = f32x4.add(s1, f32x4.mul(value, v128.load(row, 16)))
    if (vectors > 2) s2 = f32x4.add(s2, f32x4.mul(value, v128.load(row, 32)))
    if (vectors > 3) s3 = f32x4.add(s3, f32x4.mul(value, v128.load(row, 48)))
    if (vectors > 4) s4 = f32x4.add(s4, f32x4.mul(value, v128.load(row, 64)))
    if (vectors > 5) s5 = f32x4.add(s5, f32x4.mul(value, v128.load(row, 80)))
  }
  v128.store(sums, s0)
  if (vectors > 1) v128.store(sums, s1, 16)
  if (vectors > 2) v128.store(sums, s2, 32)
  if (vectors > 3) v128.store(sums, s3, 48)
  if (vectors > 4) v128.store(sums, s4, 64)
  if (vectors > 5) v128.store(sums, s5, 80)
}

/** Adds `count` rows of the table to `sums`, each times its value. `places` says at which byte each row begins. */
export function addScaledRows(
  sums: usize, rowBytes: usize, table: usize, places: usize, values: usize, count: usize,
): void {
  for (let lane: usize = 0; lane < rowBytes; lane += WIDEST_TILE) {
    const own = sums + lane, part = table + lane, left = (rowBytes - lane) / VECTOR
    if (left > 5) addScaledTiles(6, own, part, places, values, count)
    else if (left == 5) addScaledTiles(5, own, part, places, values, count)
    else if (left == 4) addScaledTiles(4, own, part, places, values, count)
    else if (left == 3) addScaledTiles(3, own, part, places, values, count)
    else if (left == 2) addScaledTiles(2, own, part, places, values, count)
    else addScaledTiles(1, own, part, places, values, count)
  }
}

/** A loop, because a call of memory.copy costs more than a short row does. */
@inline
export function copyRow(target: usize, source: usize, rowBytes: usize): void {
  for (let lane: usize = 0; lane < rowBytes; lane += VECTOR) v128.store(target + lane, v128.load(source + lane))
}

/** A table most of whose cells are 0, as `SparseRows` in sparse.ts. */
@unmanaged
export class SparseRows {
  rowCount: usize
  starts: usize
  columns: usize
  values: usize
}
