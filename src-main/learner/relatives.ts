// Which forms look related, in any language and with no grammar.
import { histogram, Numbering, range } from '../arrays'
import { lettersOf, prefixOf, suffixOf } from '../classes/lexicon'

const SHORTEST_STEM = 4
export const STEM_LENGTHS = [SHORTEST_STEM, 5, 6]
const LONGEST_ENDING = 5
/** A form with more relatives than this has a common prefix, and not a stem. */
const LARGEST_PARADIGM = 40

type GroupKey = (form: string, kind: number) => string

/** Each family has ever narrower ways to group the forms. */
const FAMILY_KEYS = {
  ending: range(LONGEST_ENDING).map(
    (at): GroupKey =>
      (form, kind) =>
        kind + suffixOf(form, at + 1),
  ),
  beginning: [1, 2, 3].map(
    (length): GroupKey =>
      (form, kind) =>
        kind + prefixOf(form, length),
  ),
  stem: STEM_LENGTHS.map(
    (length): GroupKey =>
      (form) =>
        prefixOf(form, length),
  ),
}
type FamilyName = keyof typeof FAMILY_KEYS
export const FAMILY_NAMES = Object.keys(FAMILY_KEYS) as FamilyName[]

export interface Grouping {
  /** [forms] */
  readonly groupOf: Int32Array
  readonly sizes: Int32Array
  /** The group that any other form would join, or −1. */
  readonly groupFor: (form: string, kind: number) => number
}

export function familyOf(name: FamilyName, forms: readonly string[], kinds: ArrayLike<number>): Grouping[] {
  return FAMILY_KEYS[name].map((keyOf) => {
    const keys = new Numbering<string>()
    const groupOf = new Int32Array(forms.length).map((_, at) => keys.add(keyOf(forms[at], kinds[at])))
    const sizes = histogram(groupOf, keys.items.length)
    return { groupOf, sizes, groupFor: (form, kind) => keys.numberOf(keyOf(form, kind)) }
  })
}

/** Visits each way to cut a form into a stem and an ending. */
function eachCut(form: string, visit: (stem: string, ending: string) => void): void {
  const { length, slice } = lettersOf(form)
  for (let cut = length; cut >= Math.max(SHORTEST_STEM, length - LONGEST_ENDING); cut--)
    visit(slice(0, cut), slice(cut))
}

/** @returns For any form, the endings that its stem takes in these: "walks" may have "", "ed" and "ing". */
export function paradigmsIn(forms: readonly string[]): (form: string) => string[] {
  const endingsOfStem = new Map<string, string[]>()
  for (const form of forms)
    eachCut(form, (stem, ending) => endingsOfStem.get(stem)?.push(ending) ?? endingsOfStem.set(stem, [ending]))
  return (form) => {
    const endings = new Set<string>()
    eachCut(form, (stem, ending) => {
      const paradigm = endingsOfStem.get(stem) ?? []
      // Two forms are compared only where they part.
      if (paradigm.length <= LARGEST_PARADIGM)
        for (const other of paradigm) if (other[0] !== ending[0]) endings.add(other)
    })
    return [...endings]
  }
}
