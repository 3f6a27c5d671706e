const EMPTY = -1

/** Sums by keys from `evidenceKey`. Dividing a large text reads it many million times, and a `Map` is too slow for that. */
export class Tally {
  #keys = new Int32Array(1024).fill(EMPTY)
  #sums = new Float64Array(1024)
  #size = 0

  constructor(entries: Iterable<readonly [key: number, sum: number]> = []) {
    for (const [key, sum] of entries) this.add(key, sum)
  }

  #slotOf(key: number): number {
    const keys = this.#keys
    let slot = key & (keys.length - 1)
    while (keys[slot] !== key && keys[slot] !== EMPTY) slot = (slot + 1) & (keys.length - 1)
    return slot
  }

  get(key: number): number {
    return this.#sums[this.#slotOf(key)]
  }

  add(key: number, amount: number): void {
    const slot = this.#slotOf(key)
    this.#sums[slot] += amount
    if (this.#keys[slot] === key) return
    this.#keys[slot] = key
    if (2 * ++this.#size > this.#keys.length) this.#grow()
  }

  #grow(): void {
    const keys = this.#keys
    const sums = this.#sums
    this.#keys = new Int32Array(4 * keys.length).fill(EMPTY)
    this.#sums = new Float64Array(4 * keys.length)
    this.#size = 0
    for (let slot = 0; slot < keys.length; slot++) if (keys[slot] !== EMPTY) this.add(keys[slot], sums[slot])
  }

  *[Symbol.iterator](): Generator<[key: number, sum: number]> {
    for (let slot = 0; slot < this.#keys.length; slot++)
      if (this.#keys[slot] !== EMPTY) yield [this.#keys[slot], this.#sums[slot]]
  }
}
