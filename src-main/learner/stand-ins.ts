// Rare forms are the best guide to unseen ones. So a withheld form leaves a stand-in, which has its classes and tags,
// but only a beginning and an ending that are common. The two need not come from the same form.
import { range } from '../arrays'
import { lettersOf } from '../classes/lexicon'

/** No word contains a line break, so no word is ever taken for a stand-in. */
const GAP = '\n'
const LONGEST_BEGINNING = 6
const LONGEST_ENDING = 5
/** With two, a name and its possessive would give the name away. */
const FEWEST_SHARERS = 3

/** The shortest first. None is the whole form. */
type Affixes = (form: string) => string[]

const beginningsOf: Affixes = (form) => {
  const { length, slice } = lettersOf(form)
  return range(Math.min(LONGEST_BEGINNING, length - 1)).map((at) => slice(0, at + 1))
}

const endingsOf: Affixes = (form) => {
  const { length, slice } = lettersOf(form)
  return range(Math.min(LONGEST_ENDING, length - 1)).map((at) => slice(length - at - 1))
}

/** The parts that enough of the forms have. */
export function commonParts(forms: readonly string[], partsOf: (form: string) => string[]): Set<string> {
  const counts = new Map<string, number>()
  for (const form of forms) for (const part of new Set(partsOf(form))) counts.set(part, (counts.get(part) ?? 0) + 1)
  return new Set([...counts.keys()].filter((part) => (counts.get(part) ?? 0) >= FEWEST_SHARERS))
}

export interface WithheldForm {
  /** Its row of the study. */
  readonly row: number
  readonly form: string
  /** Forms swap their beginnings only within their group. */
  readonly group: string
  /** All else that its stand-in shows. It decides the order, which must not be that of the forms. */
  readonly shown: string
}

/** @param forms All the forms of the text, except addresses. */
export function standInsFor(
  withheld: readonly WithheldForm[],
  forms: readonly string[],
): { row: number; form: string }[] {
  const spelled = new Set(withheld.map(({ form }) => form))
  const longestCommon = (affixesOf: Affixes): ((form: string) => string) => {
    const common = commonParts(forms, affixesOf)
    return (form) => affixesOf(form).findLast((affix) => common.has(affix) && !spelled.has(affix)) ?? ''
  }
  const beginningOf = longestCommon(beginningsOf)
  const endingOf = longestCommon(endingsOf)
  const sortedBy = <Item extends { key: string }>(items: Item[]): Item[] =>
    items.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
  const groupSizes = new Map<string, number>()
  for (const { group } of withheld) groupSizes.set(group, (groupSizes.get(group) ?? 0) + 1)
  // Both lists are sorted apart, so their pairing says nothing of which beginning had which ending.
  const beginnings = sortedBy(
    withheld.map(({ form, group }) => {
      const beginning = (groupSizes.get(group) ?? 0) < FEWEST_SHARERS ? '' : beginningOf(form)
      return { beginning, key: [group, beginning].join(GAP) }
    }),
  )
  const endings = sortedBy(
    withheld.map(({ row, form, group, shown }) => {
      const ending = endingOf(form)
      return { row, ending, key: [group, ending, shown].join(GAP) }
    }),
  )
  return endings.map(({ row, ending }, at) => ({ row, form: beginnings[at].beginning + GAP + ending }))
}
