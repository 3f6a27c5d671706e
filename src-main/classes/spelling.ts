// How well a form's spelling fits each class.
import { tabulate } from '../arrays'
import { frequencyBandOf, type Lexicon, prefixOf, suffixOf } from './lexicon'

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

/** The traits of all the forms, as numbers. */
export interface TraitTable {
  /** [forms × sorts of trait]. Each value of each sort has a number of its own, from 1. */
  readonly traits: Int32Array
  /** For each sort, how many values it has. */
  readonly valueCounts: readonly number[]
  /** By the number of forms in a class: what a form gains by joining it, before its traits are looked at. */
  readonly gainBySize: Float64Array
  /** By the number of forms in a class that share one of its traits: what it gains from that. */
  readonly gainBySharers: Float64Array
}

/** @param further [forms]: the values of one more trait. */
export function traitTableOf({ forms, kinds, counts }: Lexicon, further?: ArrayLike<number>): TraitTable {
  const traitsOf = (form: number): (string | number)[] => {
    const own = spellingTraits(forms[form], kinds[form], counts[form])
    return further ? [...own, further[form]] : own
  }
  const sorts = traitsOf(0).map(() => new Map<string | number, number>())
  const traits = new Int32Array(forms.length * sorts.length)
  let lastNumber = 0
  forms.forEach((_, form) =>
    traitsOf(form).forEach((value, sort) => {
      let number = sorts[sort].get(value)
      if (!number) sorts[sort].set(value, (number = ++lastNumber))
      traits[form * sorts.length + sort] = number
    }),
  )
  const valueCounts = sorts.map(({ size }) => size)
  return {
    traits,
    valueCounts,
    gainBySize: tabulate(forms.length + 1, (size) => gainOfSize(size, valueCounts)),
    gainBySharers: tabulate(forms.length + 1, (count) => SPELLING_WEIGHT * Math.log(count + PSEUDO_COUNT)),
  }
}

export const gainOfSize = (size: number, valueCounts: readonly number[]): number =>
  valueCounts.reduce(
    (gain, valueCount) => gain - SPELLING_WEIGHT * Math.log(size + PSEUDO_COUNT * valueCount),
    Math.log(size + PSEUDO_COUNT),
  )
