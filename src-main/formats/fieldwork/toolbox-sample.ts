// Measures how the markers of a Toolbox text relate to each other, from the first fields of each.
import { sum } from '../../arrays'
import { ALIKE, resemblance } from './evidence'
import { byHyphens, itemsOf, type Layout } from './toolbox-alignment'
import { type Field, isFilled } from './toolbox-fields'

const FIELDS_A_MARKER = 60
/** How many lines ahead to look. It is more than a block and its translations have. */
const REACH = 16
/** The share of items that must line up. In ordinary prose, about a quarter do so by chance. */
const LEAST_FIT = 0.7

type Pair = readonly [upper: Field, lower: Field]

const countIn = ({ value }: Field): number => value.match(/\S+/g)?.length ?? 0

export class MarkerSample {
  readonly #layouts: readonly Layout[]
  readonly #values = new Map<string, Field[]>()
  readonly #counts = new Map<string, number>()
  /** By the upper marker and then the lower one, which comes soon after it in the same record. */
  readonly #pairs = new Map<string, Map<string, Pair[]>>()

  constructor(fields: readonly Field[], recordMarker: string, layouts: readonly Layout[]) {
    this.#layouts = layouts
    fields.forEach((upper, at) => {
      if (!isFilled(upper)) return
      const { marker } = upper
      const values = this.#values.get(marker) ?? []
      const pairs = this.#pairs.get(marker) ?? new Map<string, Pair[]>()
      this.#values.set(marker, values)
      this.#pairs.set(marker, pairs)
      this.#counts.set(marker, this.countOf(marker) + 1)
      if (values.length < FIELDS_A_MARKER) values.push(upper)
      // The glossing may begin late in a file, so the pairs are looked for in all of it.
      for (const lower of fields.slice(at + 1, at + 1 + REACH)) {
        if (lower.marker === marker || lower.marker === recordMarker) break
        const found = pairs.get(lower.marker) ?? []
        pairs.set(lower.marker, found)
        if (found.length < FIELDS_A_MARKER && isFilled(lower)) found.push([upper, lower])
      }
    })
  }

  /** Empty fields are ignored, here and in the methods below. */
  countOf(marker: string): number {
    return this.#counts.get(marker) ?? 0
  }

  valuesOf(marker: string): readonly Field[] {
    return this.#values.get(marker) ?? []
  }

  itemsOf(marker: string): string[] {
    return this.valuesOf(marker).flatMap(({ value }) => value.match(/\S+/g) ?? [])
  }

  markersAfter(marker: string): string[] {
    return [...(this.#pairs.get(marker)?.keys() ?? [])]
  }

  /** The mean of a measure over the sampled pairs of lines for which it is defined. */
  #mean(upper: string, lower: string, measure: (...pair: Pair) => number | undefined): number {
    const values = (this.#pairs.get(upper)?.get(lower) ?? []).flatMap((pair) => measure(...pair) ?? [])
    return sum(values) / Math.max(values.length, 1)
  }

  /** Morphemes are spelled much like their words, and glosses are not. */
  isLike(upper: string, lower: string): boolean {
    return this.#mean(upper, lower, (above, below) => resemblance(below.value, above.value, 2)) >= ALIKE
  }

  /** Whether the lower line has an item where each of the upper one's begins. */
  isInColumns(upper: string, lower: string): boolean {
    const pairs = this.#pairs.get(upper)?.get(lower) ?? []
    return this.#layouts.some((layout) => {
      const matches = pairs.flatMap(([above, below]) => {
        const starts = new Set(itemsOf(below, layout).map(({ start }) => start))
        return itemsOf(above, layout)
          .slice(1)
          .map(({ start }) => Number(starts.has(start)))
      })
      return sum(matches) >= LEAST_FIT * Math.max(matches.length, 1)
    })
  }

  /** Whether the lines match by their columns or, if the padding has been lost, by their number of words. */
  isAligned(upper: string, lower: string): boolean {
    const [layout] = this.#layouts
    const fit = (above: Field, below: Field): number =>
      Number(!!byHyphens(itemsOf(above, layout), itemsOf(below, layout)))
    return this.isInColumns(upper, lower) || this.#mean(upper, lower, fit) >= LEAST_FIT
  }

  /** Whether the lower line ever has a part of a word as an item. */
  isFiner(upper: string, lower: string): boolean {
    const hasParts = (above: Field, below: Field): number =>
      Number(countIn(below) > countIn(above) && /(?:^|\s)[-=]\S|\S[-=](?:\s|$)/.test(below.value))
    return this.#mean(upper, lower, hasParts) > 0
  }

  /** Whether a marker is named as the words' own, or has no more items than there are words, where there are more morphemes. */
  isPerWord(words: string, morphemes: string, marker: string): boolean {
    if (marker === 'wps') return true
    if (!this.isFiner(words, morphemes)) return false
    const divided = new Set(
      (this.#pairs.get(words)?.get(morphemes) ?? []).flatMap(([above, below]) =>
        countIn(below) > countIn(above) ? above : [],
      ),
    )
    const fit = (above: Field, below: Field): number | undefined => {
      if (!divided.has(above)) return undefined
      const standsUnderWords = (layout: Layout): boolean => {
        const starts = new Set(itemsOf(above, layout).map(({ start }) => start))
        return itemsOf(below, layout).every(({ start }) => starts.has(start))
      }
      return Number(countIn(below) === countIn(above) || this.#layouts.some(standsUnderWords))
    }
    return this.#mean(words, marker, fit) >= 0.9
  }
}
