// Groups the words of a text by what their lemmas depend on, so that each group is worked out once.
import { histogram, Numbering } from '../arrays'
import { cached } from '../cached'
import { KIND, openingWords } from '../classes/lexicon'
import { folded, SHAPES } from '../corpus/forms'
import { LIMITS } from '../errors'
import type { DescribedText } from '../learner/evidence'
import { eachCell } from '../sparse'
import type { Writing } from './capitals'
import type { Use } from './lemma-knowledge'
import type { CountedUse } from './lemma-model'

/** [n]: a word's own stem, or else the usual one of its form. */
const stemsOf = cached(({ study, entries, interlinear, words }: DescribedText) => {
  const stems = new Numbering<string>()
  const numberOf = (stem: string): number => stems.add(folded(stem, words.language).replace(/\s+/g, ' '))
  const usual = study.glosses.stem
  const ofForms = entries.studied.map((row) => {
    let best = { value: -1, share: 0 }
    if (usual && row >= 0)
      eachCell(usual.shares, row, (value, share) => (best = share > best.share ? { value, share } : best))
    return usual && best.value >= 0 ? numberOf(usual.values[best.value]) : -1
  })
  const own = interlinear.stem
  const ofValues = own?.values.map(numberOf) ?? []
  const stemOf = entries.formOf.map((form, word) =>
    own && own.valueOf[word] >= 0 ? ofValues[own.valueOf[word]] : ofForms[form],
  )
  return { stems: stems.items, stemOf }
})

const openingsOf = cached(({ words }: DescribedText) => openingWords(words))

export function useAt(text: DescribedText, word: number, tag: number): Use {
  const { forms, formOf } = text.entries
  const { stems, stemOf } = stemsOf(text)
  return { form: forms[formOf[word]], tag, stem: stemOf[word] < 0 ? undefined : stems[stemOf[word]] }
}

export function writingAt(text: DescribedText, word: number, tag: number): Writing {
  const { words, entries } = text
  return {
    typed: words.forms[words.formOf[word]],
    tag,
    opens: openingsOf(text)[word] === 1,
    isUsuallyCapitalised: entries.kinds[entries.formOf[word]] === KIND.capitalised,
  }
}

/** Groups of words. */
interface Alike {
  /** [n] */
  readonly groupOf: Int32Array
  readonly firstWords: readonly number[]
}

/** Words are alike if they have the same `base`, which is below `baseCount`, and the same detail. */
function alikeWords(baseOf: Int32Array, baseCount: number, detailAt: (word: number) => number): Alike {
  const groupOf = new Int32Array(baseOf.length)
  const firstWords: number[] = []
  // Few groups share a base, so each base has a chain of them.
  const lastOfBase = new Int32Array(baseCount).fill(-1)
  const earlier: number[] = []
  const details: number[] = []
  for (let word = 0; word < baseOf.length; word++) {
    const detail = detailAt(word)
    let group = lastOfBase[baseOf[word]]
    while (group >= 0 && details[group] !== detail) group = earlier[group]
    if (group < 0) {
      group = firstWords.push(word) - 1
      details.push(detail)
      earlier.push(lastOfBase[baseOf[word]])
      lastOfBase[baseOf[word]] = group
    }
    groupOf[word] = group
  }
  return { groupOf, firstWords }
}

export interface TextUses {
  readonly uses: readonly CountedUse[]
  /** [n] */
  readonly useOf: Int32Array
  /** The words of one use that are also written alike. */
  readonly writings: Alike
}

export function usesOf(text: DescribedText, tagOf: Int16Array): TextUses {
  const { entries, words } = text
  const { stemOf } = stemsOf(text)
  const opens = openingsOf(text)
  const { groupOf: useOf, firstWords } = alikeWords(
    entries.formOf,
    entries.forms.length,
    (word) => (stemOf[word] + 1) * (LIMITS.tags + 1) + tagOf[word],
  )
  const counts = histogram(useOf, firstWords.length)
  const uses = firstWords.map((word, at) => {
    const { form, tag, stem } = useAt(text, word, tagOf[word])
    return { form, tag, stem, count: counts[at] }
  })
  return { uses, useOf, writings: alikeWords(useOf, uses.length, (word) => 2 * words.formOf[word] + opens[word]) }
}

/** By position in the tag set: the share of its words inside a sentence that have a capital. */
export function capitalSharesOf(text: DescribedText, tagOf: Int16Array): number[] {
  const { forms, formOf } = text.words
  const hasCapital = forms.map((form) => SHAPES.capital.test(form))
  const opens = openingsOf(text)
  const inside = new Int32Array(LIMITS.tags)
  const capitalised = new Int32Array(LIMITS.tags)
  for (let word = 0; word < tagOf.length; word++) {
    if (opens[word] || tagOf[word] < 0) continue
    inside[tagOf[word]]++
    if (hasCapital[formOf[word]]) capitalised[tagOf[word]]++
  }
  const tagCount = inside.findLastIndex((count) => count > 0) + 1
  return Array.from(inside.subarray(0, tagCount), (count, tag) => (capitalised[tag] + 0.1) / (count + 1))
}
