/** Numbers things from 0 in the order in which they are first seen. */
export class Numbering<Item> {
  readonly items: Item[] = []
  readonly #numbers = new Map<Item, number>()

  constructor(items: Iterable<Item> = []) {
    for (const item of items) this.add(item)
  }

  add(item: Item): number {
    let number = this.#numbers.get(item)
    if (number === undefined) this.#numbers.set(item, (number = this.items.push(item) - 1))
    return number
  }

  /** −1 for an item that was never added. */
  numberOf(item: Item): number {
    return this.#numbers.get(item) ?? -1
  }
}

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index)

export function grouped<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}

export function sum(values: Iterable<number>): number {
  let total = 0
  for (const value of values) total += value
  return total
}

/** How often each of 0 … size − 1 occurs. Negative values, which stand for "none", are not counted. */
export function histogram(values: ArrayLike<number>, size: number): Int32Array {
  const counts = new Int32Array(size)
  for (let at = 0; at < values.length; at++) if (values[at] >= 0) counts[values[at]]++
  return counts
}

/** The values at these places. On millions of words it is several times faster than `map`. */
export function picked(values: ArrayLike<number>, places: Int32Array): Int32Array {
  const result = new Int32Array(places.length)
  for (let at = 0; at < places.length; at++) result[at] = values[places[at]]
  return result
}

/** The first index of the greatest value. */
export function indexOfMax(values: ArrayLike<number>): number {
  let best = 0
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at
  return best
}

/** The indices of the `count` greatest positive values, greatest first; ties go to the lower index. */
export function topIndices(values: ArrayLike<number>, count = Infinity): number[] {
  const indices: number[] = []
  for (let at = 0; at < values.length; at++) if (values[at] > 0) indices.push(at)
  return indices.sort((a, b) => values[b] - values[a]).slice(0, count)
}

/** The same order as `topIndices`. It sorts only as far as it is read, which saves time on a long list. */
export function* greatestFirst(values: Float32Array): Generator<number> {
  // The leading bits of a positive number put it in a band of about 1% of its size.
  const [bits, bandOf] = [
    new Int32Array(values.buffer, values.byteOffset, values.length),
    new Int32Array(values.length),
  ]
  for (let at = 0; at < values.length; at++) bandOf[at] = values[at] > 0 ? bits[at] >> 16 : -1
  const bands = new Groups(bandOf, 2 ** 15)
  for (let band = 2 ** 15 - 1; band >= 0; band--)
    if (bands.starts[band + 1] > bands.starts[band]) yield* [...bands.of(band)].sort((a, b) => values[b] - values[a])
}

/** Which of the ranges that begin at the ascending `starts` holds the value. */
export function rangeHolding(starts: ArrayLike<number>, value: number): number {
  let [low, high] = [0, starts.length - 1]
  while (low < high) {
    const middle = (low + high + 1) >> 1
    if (starts[middle] <= value) low = middle
    else high = middle - 1
  }
  return low
}

/** Fills `target` with the parts, end to end. */
export function joinInto<Target extends { set(part: ArrayLike<number>, at: number): void }>(
  target: Target,
  parts: Iterable<ArrayLike<number>>,
): Target {
  let at = 0
  for (const part of parts) {
    target.set(part, at)
    at += part.length
  }
  return target
}

/** The indices that have each of the values 0 … size − 1, in rising order. */
export class Groups {
  /** [size + 1] */
  readonly starts: Int32Array
  readonly members: Int32Array

  constructor(values: ArrayLike<number>, size: number) {
    this.starts = new Int32Array(size + 1)
    histogram(values, size).forEach((count, value) => (this.starts[value + 1] = this.starts[value] + count))
    this.members = new Int32Array(this.starts[size])
    const next = this.starts.slice()
    for (let at = 0; at < values.length; at++) if (values[at] >= 0) this.members[next[values[at]]++] = at
  }

  of(value: number): Int32Array {
    return this.members.subarray(this.starts[value], this.starts[value + 1])
  }
}

/** One row of a row-major table, not copied. */
export const rowOf = <Table extends { subarray(start: number, end: number): Table }>(
  table: Table,
  row: number,
  width: number,
): Table => table.subarray(row * width, (row + 1) * width)

/** Scales the values in place so that they sum to 1, unless they are all 0. */
export function normalise<Values extends Float32Array | Float64Array>(values: Values): Values {
  let total = 0
  for (let at = 0; at < values.length; at++) total += values[at]
  if (total > 0) for (let at = 0; at < values.length; at++) values[at] /= total
  return values
}

/** Shuffles in place. */
export function shuffle<Items extends { length: number; [at: number]: unknown }>(
  items: Items,
  random: () => number,
): Items {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1))
    const item = items[at]
    items[at] = items[other]
    items[other] = item
  }
  return items
}

export function tabulate(size: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(size)
  for (let at = 0; at < size; at++) values[at] = valueAt(at)
  return values
}

/** A growing list of 32-bit integers. On millions of words it takes a fraction of the memory that an array does. */
export class IntegerList {
  #values = new Int32Array(16)
  length = 0

  /** @returns The new length. */
  push(value: number): number {
    if (this.length === this.#values.length) this.#values = joinInto(new Int32Array(2 * this.length), [this.#values])
    this.#values[this.length] = value
    return ++this.length
  }

  /** Not copied, so the next `push` may outdate it. */
  get values(): Int32Array {
    return this.#values.subarray(0, this.length)
  }
}
