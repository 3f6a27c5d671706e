// Exchange clustering: each form in turn moves to the class that best explains the text's bigrams and its own spelling.
import { indexOfMax, Numbering, range, topIndices } from '../arrays'
import { seededRandom } from '../random'
import { frequencyBandOf, type Lexicon, prefixOf, suffixOf } from './lexicon'

const SWEEPS = 8
/** Annealing sweeps come before those. Their noise starts at this much for each word of a form, and fades. */
const FIRST_HEAT = 0.25
const NOISE_TABLE = 4096
/** What a form's spelling counts for beside its neighbours. It decides for rare forms, and hardly for frequent ones. */
export const SPELLING_WEIGHT = 0.6
export const PSEUDO_COUNT = 0.1

export interface ClusteringRequest {
  /** At most 256. */
  readonly classCount: number
  readonly seed: number
  /** More give better classes, where one clustering has to do. By default there are none. */
  readonly annealingSweeps?: number
  /** [forms]: the class in which a form must stay, or −1. */
  readonly settled?: Int16Array
  /** [forms × classes]: added to the worth of each move. −Infinity forbids it, but some class must be left. */
  readonly leanings?: Float32Array
}

/** The kind says the most, so it counts three times. Frequency sets closed classes apart from open ones. */
export const spellingTraits = (form: string, kind: number, count: number): (string | number)[] => [
  kind,
  kind,
  kind,
  frequencyBandOf(count),
  suffixOf(form, 1),
  suffixOf(form, 2),
  suffixOf(form, 3),
  prefixOf(form, 2),
]

const tabulate = (size: number, valueAt: (count: number) => number): Float64Array =>
  new Float64Array(size).map((_, count) => valueAt(count))

/** How many forms of each class share each trait. */
class SpellingCounts {
  readonly #classCount: number
  /** For each sort of trait, where each form's row of `#shared` begins. */
  readonly #rows: Int32Array[]
  readonly #shared: Int32Array
  readonly #sizes: Int32Array
  readonly #worthOfShared: Float64Array
  readonly #worthOfSize: Float64Array

  constructor({ forms, kinds, counts }: Lexicon, classCount: number) {
    const traits = forms.map((form, at) => spellingTraits(form, kinds[at], counts[at]))
    const valueCounts: number[] = []
    let rowCount = 0
    this.#rows = traits[0].map((_, sort) => {
      const values = new Numbering<string | number>()
      const rows = Int32Array.from(traits, (own) => (rowCount + values.add(own[sort])) * classCount)
      valueCounts.push(values.items.length)
      rowCount += values.items.length
      return rows
    })
    this.#classCount = classCount
    this.#shared = new Int32Array(rowCount * classCount)
    this.#sizes = new Int32Array(classCount)
    this.#worthOfShared = tabulate(forms.length + 1, (count) => SPELLING_WEIGHT * Math.log(count + PSEUDO_COUNT))
    this.#worthOfSize = tabulate(forms.length + 1, (size) =>
      valueCounts.reduce(
        (worth, valueCount) => worth - SPELLING_WEIGHT * Math.log(size + PSEUDO_COUNT * valueCount),
        Math.log(size + PSEUDO_COUNT),
      ),
    )
  }

  count(form: number, home: number, sign: number): void {
    this.#sizes[home] += sign
    for (const rows of this.#rows) this.#shared[rows[form] + home] += sign
  }

  addWorth(form: number, worth: Float64Array): void {
    const [classCount, shared, worthOfShared] = [this.#classCount, this.#shared, this.#worthOfShared]
    for (let home = 0; home < classCount; home++) worth[home] += this.#worthOfSize[this.#sizes[home]]
    for (const rows of this.#rows) {
      const row = rows[form]
      for (let home = 0; home < classCount; home++) worth[home] += worthOfShared[shared[row + home]]
    }
  }
}

/** The class bigrams as seen from one side, and the classes that one form has on that side. */
class Side {
  /** [(k + 1) × (k + 1)]: a row for the neighbour's class. */
  readonly pairs: Int32Array
  /** [k + 1] */
  readonly tally: Int32Array
  readonly met: number[] = []

  constructor(width: number) {
    this.pairs = new Int32Array(width * width)
    this.tally = new Int32Array(width)
  }

  /** @returns How often the form is its own neighbour, which is left out of the tally. */
  meet(
    form: number,
    { starts, members }: Lexicon['occurrences'],
    neighbourOf: Int32Array,
    classOf: Int16Array,
  ): number {
    const { tally, met } = this
    for (const other of met) tally[other] = 0
    met.length = 0
    let repeats = 0
    for (let at = starts[form]; at < starts[form + 1]; at++) {
      const neighbour = neighbourOf[members[at]]
      if (neighbour === form) repeats++
      else if (tally[classOf[neighbour]]++ === 0) met.push(classOf[neighbour])
    }
    return repeats
  }

  count(home: number, sign: number, opposite: Side): void {
    const width = this.tally.length
    for (const other of this.met) {
      this.pairs[other * width + home] += sign * this.tally[other]
      opposite.pairs[home * width + other] += sign * this.tally[other]
    }
  }

  addWorth(worth: Float64Array, xLogX: Float64Array): void {
    const { pairs, tally } = this
    for (const other of this.met) {
      const row = other * tally.length
      const added = tally[other]
      for (let home = 0; home < worth.length; home++) {
        const present = pairs[row + home]
        worth[home] += xLogX[present + added] - xLogX[present]
      }
    }
  }
}

/** The counts behind the likelihood of a class bigram model. The sentence boundary is class k. */
class BigramCounts {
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
    this.#before = new Side(width)
    this.#after = new Side(width)
    this.#sizes = new Int32Array(classCount)
    this.#xLogX = tabulate(formOf.length + 1, (count) => count && count * Math.log(count))
    const countPair = (first: number, second: number): void => {
      this.#before.pairs[first * width + second]++
      this.#after.pairs[second * width + first]++
    }
    formOf.forEach((form, word) => {
      this.#sizes[classOf[form]]++
      countPair(classOf[formBefore[word]], classOf[form])
      if (formAfter[word] === forms.length) countPair(classOf[form], classCount)
    })
  }

  /** Takes a form out of its class. It is then the one that `addWorth` and `put` concern. */
  lift(form: number): void {
    const { occurrences, formBefore, formAfter } = this.#lexicon
    this.#form = form
    this.#repeats = this.#before.meet(form, occurrences, formBefore, this.#classOf)
    this.#after.meet(form, occurrences, formAfter, this.#classOf)
    this.#count(this.#classOf[form], -1)
  }

  put(home: number): void {
    this.#classOf[this.#form] = home
    this.#count(home, 1)
  }

  addWorth(worth: Float64Array): void {
    const [before, after, xLogX, sizes] = [this.#before, this.#after, this.#xLogX, this.#sizes]
    const count = this.#lexicon.counts[this.#form]
    before.addWorth(worth, xLogX)
    after.addWorth(worth, xLogX)
    for (let home = 0; home < worth.length; home++) {
      worth[home] -= 2 * (xLogX[sizes[home] + count] - xLogX[sizes[home]])
      // Both sides have added to the class's pair with itself, each as if it were alone.
      const own = before.pairs[home * (worth.length + 2)]
      const left = own + before.tally[home]
      const right = after.tally[home]
      worth[home] += xLogX[left + right + this.#repeats] - xLogX[left] - xLogX[own + right] + xLogX[own]
    }
  }

  #count(home: number, sign: number): void {
    const own = home * (this.#sizes.length + 2)
    this.#sizes[home] += sign * this.#lexicon.counts[this.#form]
    this.#before.count(home, sign, this.#after)
    this.#after.count(home, sign, this.#before)
    this.#before.pairs[own] += sign * this.#repeats
    this.#after.pairs[own] += sign * this.#repeats
  }
}

/** @returns [forms]: the class of each. */
export function clusterForms(lexicon: Lexicon, request: ClusteringRequest): Uint8Array {
  const { classCount, seed, annealingSweeps = 0, settled, leanings } = request
  const formCount = lexicon.forms.length
  if (formCount === 0) return new Uint8Array()
  const random = seededRandom(seed)
  const classOf = new Int16Array(formCount + 1).fill(classCount)
  if (settled) classOf.set(settled)
  const moving = topIndices(lexicon.counts).filter((form) => !settled || settled[form] < 0)
  // The most frequent forms start apart, in the classes that are still empty.
  const taken = new Set(settled)
  const empty = range(classCount).filter((home) => !taken.has(home))
  moving.forEach((form, rank) => (classOf[form] = empty[rank] ?? Math.floor(random() * classCount)))

  const bigrams = new BigramCounts(lexicon, classOf, classCount)
  const spellings = new SpellingCounts(lexicon, classCount)
  for (let form = 0; form < formCount; form++) spellings.count(form, classOf[form], 1)
  const worth = new Float64Array(classCount)
  // The best move under Gumbel noise is a draw from the softmax of the moves' worth.
  const noise = tabulate(NOISE_TABLE + classCount, () => -Math.log(-Math.log(random())))
  for (let sweep = 0; sweep < annealingSweeps + SWEEPS; sweep++) {
    const heat = sweep < annealingSweeps ? FIRST_HEAT * (1 - sweep / annealingSweeps) : 0
    let moves = 0
    for (const form of moving) {
      bigrams.lift(form)
      spellings.count(form, classOf[form], -1)
      if (leanings) worth.set(leanings.subarray(form * classCount, (form + 1) * classCount))
      else worth.fill(0)
      bigrams.addWorth(worth)
      spellings.addWorth(form, worth)
      if (heat > 0) {
        const from = Math.floor(random() * NOISE_TABLE)
        for (let home = 0; home < classCount; home++) worth[home] += heat * lexicon.counts[form] * noise[from + home]
      }
      const home = indexOfMax(worth)
      if (home !== classOf[form]) moves++
      bigrams.put(home)
      spellings.count(form, home, 1)
    }
    if (heat === 0 && moves === 0) break
  }
  return Uint8Array.from(classOf.subarray(0, formCount))
}
