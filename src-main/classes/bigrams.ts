// How well a form's neighbours fit each class.
import type { Lexicon } from './lexicon'
import { addRows, tabulate } from './tables'

/** Each form's distinct neighbours on one side, and how often each stands there. */
interface Neighbours {
  /** [forms + 1] */
  readonly starts: Int32Array
  readonly forms: Int32Array
  readonly counts: Int32Array
}

function neighboursOf({ occurrences: { starts: firsts, members } }: Lexicon, near: Int32Array): Neighbours {
  const [forms, counts] = [new Int32Array(near.length), new Int32Array(near.length)]
  const starts = new Int32Array(firsts.length)
  const placeOf = new Int32Array(firsts.length).fill(-1)
  for (let form = 0, end = 0; form < firsts.length - 1; starts[++form] = end) {
    for (let at = firsts[form]; at < firsts[form + 1]; at++) {
      const neighbour = near[members[at]]
      if (placeOf[neighbour] < starts[form]) forms[(placeOf[neighbour] = end++)] = neighbour
      counts[placeOf[neighbour]]++
    }
  }
  return { starts, forms: forms.slice(0, starts.at(-1)), counts: counts.slice(0, starts.at(-1)) }
}

/** The class bigrams as seen from one side, and the classes that one form has on that side. */
class Side {
  /** [(k + 1) × (k + 1)]: a row for the neighbour's class. */
  readonly pairs: Int32Array
  /** [k + 1] */
  readonly tally: Int32Array
  readonly met: number[] = []
  readonly #neighbours: Neighbours
  readonly #xLogX: Float64Array
  /** What one more of each pair would add. Most forms are rare, and have no class beside them twice. */
  readonly #worthOfOne: Float64Array

  constructor(width: number, neighbours: Neighbours, xLogX: Float64Array) {
    this.pairs = new Int32Array(width * width)
    this.tally = new Int32Array(width)
    this.#neighbours = neighbours
    this.#xLogX = xLogX
    this.#worthOfOne = new Float64Array(width * width)
  }

  /** @returns How often the form is its own neighbour, which is left out of the tally. */
  meet(form: number, classOf: Int16Array): number {
    const [{ tally, met }, { starts, forms, counts }] = [this, this.#neighbours]
    for (const other of met) tally[other] = 0
    met.length = 0
    let repeats = 0
    for (let at = starts[form]; at < starts[form + 1]; at++) {
      const other = classOf[forms[at]]
      if (forms[at] === form) repeats = counts[at]
      else if ((tally[other] += counts[at]) === counts[at]) met.push(other)
    }
    return repeats
  }

  addPairs(other: number, home: number, count: number): void {
    const cell = other * this.tally.length + home
    const present = (this.pairs[cell] += count)
    this.#worthOfOne[cell] = this.#xLogX[present + 1] - this.#xLogX[present]
  }

  count(home: number, sign: number, opposite: Side): void {
    for (const other of this.met) {
      this.addPairs(other, home, sign * this.tally[other])
      opposite.addPairs(home, other, sign * this.tally[other])
    }
  }

  addWorth(worth: Float64Array): void {
    const [{ pairs, tally }, xLogX] = [this, this.#xLogX]
    const metOnce: number[] = []
    for (const other of this.met) {
      const row = other * tally.length
      const added = tally[other]
      if (added === 1) metOnce.push(row)
      else
        for (let home = 0; home < worth.length; home++) {
          const present = pairs[row + home]
          worth[home] += xLogX[present + added] - xLogX[present]
        }
    }
    addRows(worth, this.#worthOfOne, metOnce)
  }
}

/** The counts behind the likelihood of a class bigram model. The sentence boundary is class k. */
export class BigramCounts {
  readonly #lexicon: Lexicon
  readonly #classOf: Int16Array
  readonly #before: Side
  readonly #after: Side
  readonly #sizes: Int32Array
  readonly #xLogX: Float64Array
  #form = 0
  #repeats = 0

  constructor(lexicon: Lexicon, classOf: Int16Array, classCount: number) {
    const { formOf, formBefore, formAfter, forms } = lexicon
    const width = classCount + 1
    this.#lexicon = lexicon
    this.#classOf = classOf
    this.#xLogX = tabulate(formOf.length + 2, (count) => count && count * Math.log(count))
    this.#before = new Side(width, neighboursOf(lexicon, formBefore), this.#xLogX)
    this.#after = new Side(width, neighboursOf(lexicon, formAfter), this.#xLogX)
    this.#sizes = new Int32Array(classCount)
    const countPair = (first: number, second: number): void => {
      this.#before.addPairs(first, second, 1)
      this.#after.addPairs(second, first, 1)
    }
    formOf.forEach((form, word) => {
      this.#sizes[classOf[form]]++
      countPair(classOf[formBefore[word]], classOf[form])
      if (formAfter[word] === forms.length) countPair(classOf[form], classCount)
    })
  }

  /** Takes a form out of its class. It is then the one that `addWorth` and `put` concern. */
  lift(form: number): void {
    this.#form = form
    this.#repeats = this.#before.meet(form, this.#classOf)
    this.#after.meet(form, this.#classOf)
    this.#count(this.#classOf[form], -1)
  }

  put(home: number): void {
    this.#classOf[this.#form] = home
    this.#count(home, 1)
  }

  addWorth(worth: Float64Array): void {
    const [before, after, xLogX, sizes] = [this.#before, this.#after, this.#xLogX, this.#sizes]
    const count = this.#lexicon.counts[this.#form]
    before.addWorth(worth)
    after.addWorth(worth)
    for (let home = 0; home < worth.length; home++) {
      worth[home] -= 2 * (xLogX[sizes[home] + count] - xLogX[sizes[home]])
      if (this.#repeats === 0 && (before.tally[home] === 0 || after.tally[home] === 0)) continue
      // Both sides have added to the class's pair with itself, each as if it were alone.
      const own = before.pairs[home * (worth.length + 2)]
      const left = own + before.tally[home]
      const right = after.tally[home]
      worth[home] += xLogX[left + right + this.#repeats] - xLogX[left] - xLogX[own + right] + xLogX[own]
    }
  }

  #count(home: number, sign: number): void {
    this.#sizes[home] += sign * this.#lexicon.counts[this.#form]
    this.#before.count(home, sign, this.#after)
    this.#after.count(home, sign, this.#before)
    this.#before.addPairs(home, home, sign * this.#repeats)
    this.#after.addPairs(home, home, sign * this.#repeats)
  }
}
