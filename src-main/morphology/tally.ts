const FIRST_SIZE = 256

/** Sums by a key from `evidenceKey`. It does the work of a `Map`, several times faster. */
export class Tally {
  /** Each key is stored plus 1, so that 0 marks a free slot. */
  #keys = new Int32Array(FIRST_SIZE)
  #sums = new Float64Array(FIRST_SIZE)
  #used = 0

  add(key: number, value = 1): void {
    const slot = this.#slotOf(key)
    this.#sums[slot] += value
    if (this.#keys[slot] !== 0) return
    this.#keys[slot] = key + 1
    if (2 * ++this.#used > this.#keys.length) this.#grow()
  }

  /** 0 for a key that was never added. */
  of(key: number): number {
    return this.#sums[this.#slotOf(key)]
  }

  #slotOf(key: number): number {
    const keys = this.#keys
    const mask = keys.length - 1
    let slot = key & mask
    while (keys[slot] !== 0 && keys[slot] !== key + 1) slot = (slot + 1) & mask
    return slot
  }

  #grow(): void {
    const keys = this.#keys
    const sums = this.#sums
    this.#keys = new Int32Array(4 * keys.length)
    this.#sums = new Float64Array(4 * keys.length)
    this.#used = 0
    for (let slot = 0; slot < keys.length; slot++) if (keys[slot] !== 0) this.add(keys[slot] - 1, sums[slot])
  }
}
