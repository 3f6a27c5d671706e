const FIRST_SLOTS = 256

/** Sums by a key from `evidenceKey`. It does the work of a `Map`, several times faster. */
export class Tally {
  /** Each slot is a key and its sum, side by side so that they are fetched together. A free slot has the key −1. */
  #slots = new Float64Array(2 * FIRST_SLOTS).fill(-1)
  #used = 0

  add(key: number, value = 1): void {
    const slots = this.#slots
    const at = placeIn(slots, key)
    if (slots[at] === key) {
      slots[at + 1] += value
      return
    }
    slots[at] = key
    slots[at + 1] = value
    if (3 * ++this.#used > slots.length) this.#grow()
  }

  /** 0 for a key that was never added. */
  of(key: number): number {
    const slots = this.#slots
    const at = placeIn(slots, key)
    return slots[at] === key ? slots[at + 1] : 0
  }

  #grow(): void {
    const old = this.#slots
    this.#slots = new Float64Array(4 * old.length).fill(-1)
    this.#used = 0
    for (let at = 0; at < old.length; at += 2) if (old[at] >= 0) this.add(old[at] | 0, old[at + 1])
  }
}

/** Where the key is, or else where it belongs. */
function placeIn(slots: Float64Array, key: number): number {
  const mask = slots.length - 1
  let at = (key << 1) & mask
  while (slots[at] !== key && slots[at] >= 0) at = (at + 2) & mask
  return at
}
