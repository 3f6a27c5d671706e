// The words that labels speak about.
import { grouped, sum } from '../arrays'
import type { Lexicon } from '../classes/lexicon'
import { spreadSample } from '../mapping/state-profiles'
import type { MorphologyData } from './guesses'

const EXAMPLES_A_FORM_LABEL = 5

export interface LabelledWord {
  readonly word: number
  readonly value: string
  readonly weight: number
  /** How much of one answer it is. The words of a form label are one answer together. */
  readonly share: number
}

/**
 * The words that have a label, and a few words for each form label. They are in a fixed order, so the order in which the
 * labels were given never matters.
 */
export function labelledWordsOf({ forms, occurrences }: Lexicon, { labels, tagOf }: MorphologyData): LabelledWord[] {
  const own = Array.from(labels.ofWord, ([word, value]) => ({ word, value, weight: 1, share: 1 })).sort(
    (a, b) => a.word - b.word,
  )
  const ofForms = forms.flatMap((form, at) => {
    const value = labels.ofForm.get(form)
    if (value === undefined) return []
    const unlabelled = occurrences.of(at).filter((word) => !labels.ofWord.has(word))
    // The form's rarer tags are often mistakes, and the label was not meant for those.
    const [usual = []] = [...grouped(unlabelled, (word) => tagOf[word]).values()].sort((a, b) => b.length - a.length)
    const words = spreadSample(Int32Array.from(usual), EXAMPLES_A_FORM_LABEL)
    return words.map((word) => ({ word, value, weight: 1 / Math.sqrt(words.length), share: 1 / words.length }))
  })
  return [...own, ...ofForms]
}

/** How many answers these words come from. */
export const answerCount = (labelled: readonly LabelledWord[]): number =>
  Math.max(Math.min(1, labelled.length), Math.round(sum(labelled.map(({ share }) => share))))

/** [n]: the doubt about each word, or 0 if a label covers it or it is only studied. */
export function openDoubt(
  { forms, formOf }: Lexicon,
  { labels, isAskable }: MorphologyData,
  doubtAt: (word: number) => number,
): Float32Array {
  const hasLabel = forms.map((form) => labels.ofForm.has(form))
  const doubt = new Float32Array(formOf.length)
  for (let word = 0; word < doubt.length; word++) {
    if (hasLabel[formOf[word]] || isAskable?.[word] === 0) continue
    doubt[word] = doubtAt(word)
  }
  for (const word of labels.ofWord.keys()) doubt[word] = 0
  return doubt
}
