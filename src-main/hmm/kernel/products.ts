// The three matrix products where nearly all the time goes. They share one loop, which the compiler specialises for
// each product and row length, so that a whole row of sums stays in registers.
import { PairGroup, stateAt, Support, VECTOR } from './records'

const enum Product { Sum, Max, Tally }

@inline
function step(product: Product, sum: v128, factor: v128, row: v128): v128 {
  const term = f32x4.mul(row, factor)
  return product == Product.Max ? f32x4.pmax(sum, term) : f32x4.add(sum, term)
}

@inline
function finish(product: Product, at: usize, sum: v128): void {
  v128.store(at, product == Product.Tally ? f32x4.add(sum, v128.load(at)) : sum)
}

/** out = Σ factor × row, over a list of states (Sum, Max) or of pairs of offsets (Tally). */
@inline
function combineRows(
  product: Product, vectors: i32, out: usize, factors: usize, rows: usize, rowBytes: usize, list: usize, listEnd: usize,
): void {
  let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0
  do {
    let factor: v128, row: usize
    if (product == Product.Tally) {
      factor = v128.load32_splat(factors + load<u32>(list))
      row = rows + load<u32>(list, 4)
      list += 8
    } else {
      factor = v128.load32_splat(factors)
      row = rows + usize(load<u32>(list)) * rowBytes
      factors += 4
      list += 4
    }
    s0 = step(product, s0, factor, v128.load(row))
    if (vectors > 1) s1 = step(product, s1, factor, v128.load(row, 16))
    if (vectors > 2) s2 = step(product, s2, factor, v128.load(row, 32))
    if (vectors > 3) s3 = step(product, s3, factor, v128.load(row, 48))
    if (vectors > 4) s4 = step(product, s4, factor, v128.load(row, 64))
    if (vectors > 5) s5 = step(product, s5, factor, v128.load(row, 80))
  } while (list < listEnd)
  finish(product, out, s0)
  if (vectors > 1) finish(product, out + 16, s1)
  if (vectors > 2) finish(product, out + 32, s2)
  if (vectors > 3) finish(product, out + 48, s3)
  if (vectors > 4) finish(product, out + 64, s4)
  if (vectors > 5) finish(product, out + 80, s5)
}

@inline
function combineTile(
  product: Product, vectors: i32, over: Support, out: usize, factors: usize, rows: usize, rowBytes: usize,
  list: usize, listEnd: usize,
): void {
  if (product != Product.Tally) {
    combineRows(product, vectors, out, factors, rows, rowBytes, list, listEnd)
    return
  }
  for (let lane: usize = 0, size = over.size; lane < size; lane++) {
    const tallyRow = out + stateAt(over, lane) * rowBytes
    combineRows(product, vectors, tallyRow, factors + (lane << 2), rows, rowBytes, list, listEnd)
  }
}

/** V8 loads a whole row before it multiplies, so its registers hold only six sums. Longer rows go in tiles. */
@inline
function combine(
  product: Product, over: Support, out: usize, factors: usize, rows: usize, rowBytes: usize, list: usize, end: usize,
): void {
  let tile: usize = 0
  do {
    const to = out + tile, from = rows + tile
    // Each case must end differently, or the optimiser merges them all back into one unspecialised loop.
    switch (u32((rowBytes - tile) / VECTOR)) {
      case 1: combineTile(product, 1, over, to, factors, from, rowBytes, list, end); tile += 16; break
      case 2: combineTile(product, 2, over, to, factors, from, rowBytes, list, end); tile += 32; break
      case 3: combineTile(product, 3, over, to, factors, from, rowBytes, list, end); tile += 48; break
      case 4: combineTile(product, 4, over, to, factors, from, rowBytes, list, end); tile += 64; break
      case 5: combineTile(product, 5, over, to, factors, from, rowBytes, list, end); tile += 80; break
      default: combineTile(product, 6, over, to, factors, from, rowBytes, list, end); tile += 96
    }
  } while (tile < rowBytes)
}

/** out = Σ values[s] × table[s], over the states s that the neighbouring word allows. */
export function sumOver(neighbour: Support, values: usize, table: usize, rowBytes: usize, out: usize): void {
  const states = neighbour.states
  combine(Product.Sum, neighbour, out, values, table, rowBytes, states, states + (neighbour.size << 2))
}

/** As `sumOver`, with the greatest term in place of the sum. */
export function maxOver(neighbour: Support, values: usize, table: usize, rowBytes: usize, out: usize): void {
  const states = neighbour.states
  combine(Product.Max, neighbour, out, values, table, rowBytes, states, states + (neighbour.size << 2))
}

/** Adds each pair's forward row × backward row, an outer product, to the tally of the second word's support. */
export function tallyPairs(group: PairGroup, scratch: usize): void {
  const to = group.to
  combine(Product.Tally, group.from, scratch + to.tally, scratch, scratch, to.rowBytes, group.pairs, group.pairsEnd)
}
