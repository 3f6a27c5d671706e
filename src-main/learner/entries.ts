// Looks up the words of any text in a study. What a word gets here depends only on the study and its own sentence.
import { Groups, joinInto, Numbering } from '../arrays'
import { kindOf, neighboursOf, openingWords } from '../classes/lexicon'
import { ClassPlacer } from '../classes/placing'
import { SHAPES, vocabularyOf, type Words } from '../corpus/forms'
import { cached } from '../cached'
import type { Study } from './study'

/** The s case-folded forms of n words. One that was not studied counts twice if it occurs with and without a capital. */
interface TextForms {
  readonly forms: readonly string[]
  /** [n] */
  readonly formOf: Int32Array
  /** [s]: values of KIND. */
  readonly kinds: readonly number[]
  /** [s]: a row of the study, or −1. */
  readonly studied: readonly number[]
}

/** The words of a studied form share one of e entries. Every other word has its own, because its neighbours decide its classes. */
export interface Entries extends TextForms {
  /** [n] */
  readonly entryOf: Int32Array
  /** [n] twice: the entries before and after each word; e stands for the sentence boundary. */
  readonly beside: readonly Int32Array[]
  /** [e]: the first word of each. */
  readonly firstWords: readonly number[]
  /** [e + 1] for each clustering. The boundary has a class of its own. */
  readonly classes: readonly Uint8Array[]
}

const formNumbersOf = cached(({ forms }: Study) => new Numbering(forms))
const placerOf = cached((study: Study) => new ClassPlacer(study, study.clusterings))

function textFormsOf(study: Study, words: Words): TextForms {
  const vocabulary = vocabularyOf(words)
  const numbers = formNumbersOf(study)
  const rows = vocabulary.forms.items.map((form) => numbers.numberOf(form))
  const hasCapital = words.forms.map((form) => SHAPES.capital.test(form))
  const opens = openingWords(words)
  const numberOfVariant = new Int32Array(2 * rows.length).fill(-1)
  const forms: string[] = []
  const kinds: number[] = []
  const studied: number[] = []
  const formOf = vocabulary.formOf.map((form, word) => {
    const isCapitalised = rows[form] < 0 && hasCapital[words.formOf[word]] && !opens[word]
    const variant = 2 * form + Number(isCapitalised)
    if (numberOfVariant[variant] < 0) {
      const spelling = vocabulary.forms.items[form]
      numberOfVariant[variant] = forms.push(spelling) - 1
      kinds.push(rows[form] < 0 ? kindOf(spelling, isCapitalised) : study.kinds[rows[form]])
      studied.push(rows[form])
    }
    return numberOfVariant[variant]
  })
  return { forms, formOf, kinds, studied }
}

/** Fills in the classes of the words that were not studied. As a neighbour, such a word counts by its spelling alone. */
function placeUnseen(
  study: Study,
  { forms, formOf, kinds, studied, entryOf, beside, firstWords, classes }: Entries,
): void {
  const unseen = formOf.map((form) => (studied[form] < 0 ? form : -1))
  const wordsOfForm = new Groups(unseen, forms.length)
  if (wordsOfForm.members.length === 0) return
  const [before, after] = beside
  const isBesideUnseen = (word: number): boolean =>
    unseen[firstWords[before[word]]] >= 0 || unseen[firstWords[after[word]]] >= 0
  placerOf(study).place(({ spell, classAlone, classBetween }) => {
    forms.forEach((form, at) => {
      const words = studied[at] < 0 ? wordsOfForm.of(at) : undefined
      if (!words?.some(isBesideUnseen)) return
      spell(form, kinds[at])
      for (let part = 0; part < classes.length; part++) {
        const home = classAlone(part)
        for (let own = 0; own < words.length; own++) classes[part][entryOf[words[own]]] = home
      }
    })
    const asNeighbour = classes.map((classOf) => classOf.slice())
    forms.forEach((form, at) => {
      if (studied[at] >= 0) return
      spell(form, kinds[at])
      for (const word of wordsOfForm.of(at)) {
        for (let part = 0; part < classes.length; part++) {
          const classOf = asNeighbour[part]
          classes[part][entryOf[word]] = classBetween(part, classOf[before[word]], classOf[after[word]])
        }
      }
    })
  })
}

export function entriesOf(study: Study, words: Words): Entries {
  const textForms = textFormsOf(study, words)
  const { formOf, studied } = textForms
  const entryOfForm = new Int32Array(studied.length).fill(-1)
  const firstWords: number[] = []
  const entryOf = formOf.map((form, word) => {
    if (studied[form] < 0 || entryOfForm[form] < 0) entryOfForm[form] = firstWords.push(word) - 1
    return entryOfForm[form]
  })
  const rows = firstWords.map((word) => studied[formOf[word]])
  const classes = study.clusterings.map(({ classOf, classCount }) =>
    joinInto(new Uint8Array(rows.length + 1), [rows.map((row) => (row < 0 ? 0 : classOf[row])), [classCount]]),
  )
  const beside = neighboursOf(entryOf, words.sentenceStarts, rows.length)
  const entries = { ...textForms, entryOf, beside, firstWords, classes }
  placeUnseen(study, entries)
  return entries
}

/** An entry's row of the study, or −1. */
export const studiedRowOf = ({ studied, formOf, firstWords }: Entries, entry: number): number =>
  studied[formOf[firstWords[entry]]]
