// Which forms look related, in any language and with no grammar.
import { histogram, Numbering, range } from '../arrays'
import { type Lexicon, prefixOf, suffixOf } from '../classes/lexicon'

const SHORTEST_STEM = 4
export const STEM_LENGTHS = [SHORTEST_STEM, 5, 6]
const LONGEST_ENDING = 5
/** A form with more relatives than this has a common prefix, and not a stem. */
const LARGEST_PARADIGM = 40

/** Ever narrower ways to group the forms. */
export type Family = readonly { readonly groupOf: Int32Array; readonly sizes: Int32Array }[]

function familyOf(
  forms: readonly string[],
  lengths: readonly number[],
  keyOf: (form: number, length: number) => string,
): Family {
  return lengths.map((length) => {
    const keys = new Numbering<string>()
    const groupOf = Int32Array.from(forms, (_, form) => keys.add(keyOf(form, length)))
    return { groupOf, sizes: histogram(groupOf, keys.items.length) }
  })
}

export const endingFamily = ({ forms, kinds }: Lexicon): Family =>
  familyOf(forms, range(LONGEST_ENDING + 1).slice(1), (form, length) => kinds[form] + suffixOf(forms[form], length))

export const stemFamily = ({ forms }: Lexicon): Family =>
  familyOf(forms, STEM_LENGTHS, (form, length) => prefixOf(forms[form], length))

/** Each way to cut a form into a stem and an ending. */
function cutsOf(form: string): [stem: string, ending: string][] {
  const letters = [...form]
  return range(Math.max(0, Math.min(LONGEST_ENDING, letters.length - SHORTEST_STEM) + 1))
    .map((length) => letters.length - length)
    .map((cut) => [letters.slice(0, cut).join(''), letters.slice(cut).join('')])
}

/** For each form, the endings that its stem takes in other forms: "walks" may have "", "ed" and "ing". */
export function paradigmsOf(forms: readonly string[]): string[][] {
  const cuts = forms.map(cutsOf)
  const endingsOfStem = new Map<string, string[]>()
  for (const [stem, ending] of cuts.flat()) {
    if (!endingsOfStem.get(stem)?.push(ending)) endingsOfStem.set(stem, [ending])
  }
  return cuts.map((own) => {
    const endings = own.flatMap(([stem, ending]) => {
      const paradigm = endingsOfStem.get(stem) ?? []
      // Two forms are compared only where they part.
      return paradigm.length > LARGEST_PARADIGM ? [] : paradigm.filter((other) => other[0] !== ending[0])
    })
    return [...new Set(endings)]
  })
}
