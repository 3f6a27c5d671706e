// How well a form's spelling fits each class.
import { Numbering } from '../arrays'
import { frequencyBandOf, type Lexicon, prefixOf, suffixOf } from './lexicon'
import { addRows, tabulate } from './tables'

/** What a form's spelling counts for beside its neighbours. It decides for rare forms, and hardly for frequent ones. */
export const SPELLING_WEIGHT = 0.6
export const PSEUDO_COUNT = 0.1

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

/** How many forms of each class share each trait. */
export class SpellingCounts {
  /** For each form, where the row of `#shared` begins for each of its traits. */
  readonly #rows: number[][]
  readonly #shared: Int32Array
  /** Of each cell of `#shared`. */
  readonly #worth: Float64Array
  readonly #sizes: Int32Array
  readonly #worthOfShared: Float64Array
  readonly #worthOfSize: Float64Array

  constructor({ forms, kinds, counts }: Lexicon, classCount: number) {
    const traits = forms.map((form, at) => spellingTraits(form, kinds[at], counts[at]))
    const valueCounts: number[] = []
    let rowCount = 0
    const rowsOfSort = traits[0].map((_, sort) => {
      const values = new Numbering<string | number>()
      const rows = Int32Array.from(traits, (own) => (rowCount + values.add(own[sort])) * classCount)
      valueCounts.push(values.items.length)
      rowCount += values.items.length
      return rows
    })
    this.#rows = forms.map((_, form) => rowsOfSort.map((rows) => rows[form]))
    this.#shared = new Int32Array(rowCount * classCount)
    this.#sizes = new Int32Array(classCount)
    this.#worthOfShared = tabulate(forms.length + 1, (count) => SPELLING_WEIGHT * Math.log(count + PSEUDO_COUNT))
    this.#worth = new Float64Array(this.#shared.length).fill(this.#worthOfShared[0])
    this.#worthOfSize = tabulate(forms.length + 1, (size) =>
      valueCounts.reduce(
        (worth, valueCount) => worth - SPELLING_WEIGHT * Math.log(size + PSEUDO_COUNT * valueCount),
        Math.log(size + PSEUDO_COUNT),
      ),
    )
  }

  count(form: number, home: number, sign: number): void {
    this.#sizes[home] += sign
    for (const row of this.#rows[form])
      this.#worth[row + home] = this.#worthOfShared[(this.#shared[row + home] += sign)]
  }

  addWorth(form: number, worth: Float64Array): void {
    for (let home = 0; home < worth.length; home++) worth[home] += this.#worthOfSize[this.#sizes[home]]
    addRows(worth, this.#worth, this.#rows[form])
  }
}
