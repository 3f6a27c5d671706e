// The bundles of features that answers have shown with each tag, as classes that are made of parts.
import { histogram, Numbering, topIndices } from '../arrays'
import type { Composition } from '../classifier/composition'
import { pairsOf } from '../corpus/features'
import { sparseRowsOf } from '../sparse'

const VALUE = { pair: 0.8, whole: 0.5 }
/** Each part costs time for every word. So only the commonest bundles are a part of their own, besides their pairs. */
const MOST_WHOLES = 48
const MOST_PAIRS = 256

export interface Bundle {
  /** A position in the tag set, or −1. */
  readonly tag: number
  readonly features: string
  /** How many answers have shown it. */
  readonly count: number
}

/** A word's group of classes. Words without a tag are a group too. */
export const groupOfTag = (tag: number): number => tag + 1

export interface Inventory extends Composition {
  /** The classes. */
  readonly bundles: readonly Bundle[]
  /** The first parts, which are `Name=Value` texts. */
  readonly pairs: readonly string[]
  /** For each class, its positions in `pairs`. */
  readonly pairsOfClass: readonly (readonly number[])[]
}

export const inClassOrder = (a: Bundle, b: Bundle): number => a.tag - b.tag || (a.features < b.features ? -1 : 1)

function commonest(
  bundles: readonly Bundle[],
  partsOf: (features: string) => string[],
  most: number,
): Numbering<string> {
  const parts = new Numbering<string>()
  const counts: number[] = []
  for (const { features, count } of bundles) {
    for (const part of partsOf(features)) {
      const at = parts.add(part)
      counts[at] = (counts[at] ?? 0) + count
    }
  }
  return new Numbering(topIndices(counts, most).map((at) => parts.items[at]))
}

/** @param bundles Sorted by `inClassOrder`. */
export function inventoryOf(bundles: readonly Bundle[]): Inventory {
  const pairs = commonest(bundles, pairsOf, MOST_PAIRS)
  const wholes = commonest(bundles, (features) => [features], MOST_WHOLES)
  const pairsOfClass = bundles.map(({ features }) =>
    pairsOf(features)
      .map((pair) => pairs.numberOf(pair))
      .filter((pair) => pair >= 0),
  )
  const parts = sparseRowsOf(bundles.length, (at, add) => {
    for (const pair of pairsOfClass[at]) add(pair, VALUE.pair)
    const whole = wholes.numberOf(bundles[at].features)
    if (whole >= 0) add(pairs.items.length + whole, VALUE.whole)
  })
  const groups = bundles.map(({ tag }) => groupOfTag(tag))
  const sizes = histogram(groups, (groups.at(-1) ?? 0) + 1)
  const groupStarts = new Int32Array(sizes.length + 1)
  sizes.forEach((size, group) => (groupStarts[group + 1] = groupStarts[group] + size))
  const partCount = Math.max(1, pairs.items.length + wholes.items.length)
  return { bundles, pairs: pairs.items, pairsOfClass, partCount, parts, groupStarts }
}

export function bundlesWithTag({ bundles, groupStarts }: Inventory, tag: number): readonly Bundle[] {
  const group = groupOfTag(tag)
  return group + 1 < groupStarts.length ? bundles.slice(groupStarts[group], groupStarts[group + 1]) : []
}
