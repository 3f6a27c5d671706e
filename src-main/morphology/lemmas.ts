// Learns lemmas: first without case, and then their capitals.
import { grouped, Groups, histogram, Numbering, sum } from '../arrays'
import { cached } from '../cached'
import { prefixOf, suffixOf } from '../classes/lexicon'
import { type Layer, namedLayerOf } from '../classifier/layer'
import { mostInstructive, type QuestionRequest } from '../classifier/questions'
import { folded } from '../corpus/forms'
import { isAddress } from '../corpus/withheld'
import type { DescribedText, LearnerText } from '../learner/evidence'
import { Capitaliser, type CapitalsModel, type Writing } from './capitals'
import { isUsable } from './dictionary'
import { type Guesses, type Learned, type MorphologyData, SUGGESTED_VALUES, type ValueSuggestion } from './guesses'
import { type LabelledWord, labelledWordsOf, openDoubt } from './labelled-words'
import type { LemmaAnswer, Use } from './lemma-knowledge'
import {
  fitLemmatiser,
  type FoldedLemmatiser,
  type FoldedModel,
  type LikelyLemma,
  restoredLemmatiser,
  type Teaching,
} from './lemma-model'
import { capitalSharesOf, type TextUses, useAt, usesOf, writingAt } from './uses'

/** How much an answer is taken to teach about its form, about each of its endings, and about its family. */
const TEACHES = { form: 1, ending: 1, family: 1 }
/** Irregular forms are frequent. With this power, a form's stake grows as fast as its count. */
const COUNT_POWER = 0.25
/** An irregular form looks as sure as any other. */
const LEAST_LEMMA_DOUBT = 0.15
const LEAST_ANSWERED_DOUBT = 0.01
const LEMMA_DOUBT_POWER = 1.5
/** So many answers that disagree are reckoned with, besides those that were given. */
const DISSENT = 0.05
/** A less likely lemma is not worth reading. */
const LEAST_SUGGESTED = 0.005

/** All that has been learned about lemmas, as plain data. Its lemmas and headwords have their capitals. */
export interface LemmaModel {
  readonly answers: readonly LemmaAnswer[]
  readonly headwords: readonly string[]
  readonly folded: FoldedModel
  readonly capitals: CapitalsModel
}

type Given = Pick<LemmaModel, 'answers' | 'headwords'>
type GivenAnswer = LemmaAnswer & { readonly word?: number }
type Statement = Omit<GivenAnswer, 'probability'>
type Speller = (writing: Writing, lemma: string) => LikelyLemma[]

const idOf = ({ form, tag, stem = '' }: Use): string => `${form}\n${tag}\n${stem}`

const largestGroup = (all: readonly Statement[], keyOf: (statement: Statement) => string): readonly Statement[] =>
  all.every(({ lemma }) => lemma === all[0].lemma)
    ? all
    : [...grouped(all, keyOf).values()].sort((a, b) => b.length - a.length)[0]

/** The commonest lemma of one use, in its commonest spelling. */
function verdictOf(all: readonly Statement[], language: string): GivenAnswer {
  const agreeing = largestGroup(all, ({ lemma }) => folded(lemma, language))
  const [commonest] = largestGroup(agreeing, ({ lemma }) => lemma)
  return { ...commonest, probability: agreeing.length / (all.length + DISSENT) }
}

/** One for each use, sorted: its commonest label, or else what a word list says. */
function answersOf(
  text: DescribedText,
  labelled: readonly LabelledWord[],
  { labels, tagOf, listed = [] }: MorphologyData,
): GivenAnswer[] {
  const { language } = text.words
  const ofWords = labelled.map(({ word, value }) => {
    const { form, tag, stem } = useAt(text, word, tagOf[word])
    return { form, tag, stem, lemma: value, word }
  })
  const hasWords = new Set(ofWords.map(({ form }) => form))
  const ofForms = Array.from(labels.ofForm, ([form, lemma]) => ({ form, tag: -1, lemma })).filter(
    ({ form }) => !hasWords.has(form),
  )
  const ofLists = listed
    .map(({ form, tag, lemma }) => ({ form: folded(form, language), tag, lemma }))
    .filter(({ form }) => !hasWords.has(form) && !labels.ofForm.has(form))
  return [...grouped<Statement, string>([...ofWords, ...ofForms, ...ofLists], idOf)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, all]) => verdictOf(all, language))
}

function teachingOf({ study, words: { language } }: DescribedText, { answers, headwords }: Given): Teaching {
  return {
    vocabulary: study,
    answers: answers.map((answer) => ({ ...answer, lemma: folded(answer.lemma, language) })),
    headwords: headwords.map((headword) => folded(headword, language)),
  }
}

const capitaliserOf = (
  { words }: DescribedText,
  { answers, headwords }: Given,
  shares: readonly number[],
): Capitaliser =>
  new Capitaliser(words.language, [...answers, ...headwords.map((lemma) => ({ lemma, tag: -1 }))], shares)

function fitCapitals(
  text: DescribedText,
  answers: readonly GivenAnswer[],
  headwords: readonly string[],
  tagOf: Int16Array,
): { capitals: CapitalsModel; spell: Speller } {
  const capitaliser = capitaliserOf(text, { answers, headwords }, capitalSharesOf(text, tagOf))
  const capitals = capitaliser.fit(
    answers.flatMap((spelling) =>
      spelling.word === undefined ? [] : { writing: writingAt(text, spelling.word, spelling.tag), spelling },
    ),
  )
  return { capitals, spell: (writing, lemma) => capitaliser.spellingsOf(capitals.ranker, writing, lemma) }
}

/** @param best For each use. */
function guessesOf(
  text: DescribedText,
  tagOf: Int16Array,
  { useOf, writings }: TextUses,
  best: readonly LikelyLemma[],
  spell: Speller,
): Guesses {
  const names = new Numbering<string>()
  const ofWritings = writings.firstWords.map((word) => {
    const { lemma, probability } = best[useOf[word]]
    const [spelling] = spell(writingAt(text, word, tagOf[word]), lemma)
    return { value: names.add(spelling.lemma), confidence: probability * spelling.probability }
  })
  const valueOf = new Int32Array(tagOf.length)
  const confidence = new Float32Array(tagOf.length)
  for (let word = 0; word < tagOf.length; word++) {
    valueOf[word] = ofWritings[writings.groupOf[word]].value
    confidence[word] = ofWritings[writings.groupOf[word]].confidence
  }
  return { names: names.items, valueOf, confidence, tagOf }
}

/** An answer teaches its own form, the forms that end or begin like it, and those of its family. */
function stakesOf({ entries, study }: DescribedText, { uses, useOf, writings }: TextUses): Layer {
  const formCounts = new Int32Array(uses.length)
  for (const word of writings.firstWords) formCounts[useOf[word]] = study.counts[entries.studied[entries.formOf[word]]]
  return namedLayerOf(useOf, uses.length, (use, add) => {
    const { form, tag } = uses[use]
    // Irregular forms are frequent, so here a stake should grow as fast as the count.
    add(`=${form}`, TEACHES.form * formCounts[use] ** COUNT_POWER)
    for (let length = 1; length <= Math.min(3, form.length - 1); length++)
      add(`${tag}-${suffixOf(form, length)}`, TEACHES.ending)
    add(`${tag}<${prefixOf(form, 2)}`, TEACHES.ending / 2)
    add(`<${prefixOf(form, 5)}`, TEACHES.family)
  })
}

/** [uses]: the middle one of each use's open words that are written in its commonest way, or −1. */
function typicalWords({ uses, useOf, writings }: TextUses, isOpen: Uint8Array): Int32Array {
  const open = new Groups(
    writings.groupOf.map((writing, word) => (isOpen[word] ? writing : -1)),
    writings.firstWords.length,
  )
  const typical = new Int32Array(uses.length).fill(-1)
  const sizes = new Int32Array(uses.length)
  writings.firstWords.forEach((first, writing) => {
    const size = open.starts[writing + 1] - open.starts[writing]
    if (size <= sizes[useOf[first]]) return
    sizes[useOf[first]] = size
    typical[useOf[first]] = open.members[open.starts[writing] + (size >> 1)]
  })
  return typical
}

/** One answer mostly settles a use, so a list has a second word of any only when no other use is left. */
function chooseQuestions(
  text: LearnerText,
  data: MorphologyData,
  textUses: TextUses,
  { confidence }: Guesses,
  labelled: readonly LabelledWord[],
  { count, excluded = [] }: QuestionRequest,
): number[] {
  const { lexicon } = text
  const { uses, useOf } = textUses
  const answerCounts = histogram(
    labelled.map(({ word }) => useOf[word]),
    uses.length,
  )
  const doubt = openDoubt(lexicon, data, (word) => {
    const answers = answerCounts[useOf[word]]
    const unsure = 1 - confidence[word]
    // A frequent use is asked about again, above all if its answers disagree.
    return answers > 0
      ? (LEAST_ANSWERED_DOUBT + unsure ** 2) / answers
      : (LEAST_LEMMA_DOUBT + unsure) ** LEMMA_DOUBT_POWER
  })
  const isOpen = new Uint8Array(doubt.length)
  for (let word = 0; word < doubt.length; word++) isOpen[word] = Number(doubt[word] > 0)
  for (const word of excluded) isOpen[word] = 0
  const typical = typicalWords(textUses, isOpen)
  const others: number[] = []
  for (let word = 0; word < doubt.length; word++) if (typical[useOf[word]] !== word) others.push(word)
  const doubts = { lexicon, layers: [stakesOf(text, textUses)], doubt, labelled: [], examples: labelled }
  const questions = mostInstructive(doubts, { count, excluded: others })
  return questions.length < count ? questions.concat(others.filter((word) => isOpen[word])).slice(0, count) : questions
}

export function learnLemmas(text: LearnerText, data: MorphologyData): Learned {
  const { tagOf, headwords = [] } = data
  const labelled = labelledWordsOf(text.lexicon, data)
  const answers = answersOf(text, labelled, data)
  const textUses = usesOf(text, tagOf)
  const { lemmatiser, lemmasAt } = fitLemmatiser(teachingOf(text, { answers, headwords }), textUses.uses)
  const { spell } = fitCapitals(text, answers, headwords, tagOf)
  const best = textUses.uses.map((_, use) => lemmasAt(use)[0])
  const guesses = guessesOf(text, tagOf, textUses, best, spell)

  function suggest(word: number, tag: number): ValueSuggestion[] {
    const writing = writingAt(text, word, tag)
    const [guess, ...others] = lemmatiser
      .lemmasOf(useAt(text, word, tag))
      .flatMap(({ lemma, probability }) =>
        spell(writing, lemma).map((own) => ({ value: own.lemma, probability: probability * own.probability })),
      )
    const likely = others
      .filter(({ probability }) => probability >= LEAST_SUGGESTED)
      .sort((a, b) => b.probability - a.probability)
    const listed = [guess, ...likely]
    // People may have given the form other lemmas, in other places or with other tags.
    const given = text.lexicon.occurrences.of(text.lexicon.formOf[word])
    const rivals = new Set(Array.from(given, (other) => data.labels.ofWord.get(other) ?? guess.value))
    const more = [...rivals].filter((rival) => !listed.some(({ value }) => value === rival))
    const rest = Math.max(0, 1 - sum(listed.map(({ probability }) => probability)))
    return [...listed, ...more.map((value) => ({ value, probability: rest / more.length }))].slice(0, SUGGESTED_VALUES)
  }
  return {
    guesses,
    suggest,
    chooseQuestions: (request) => chooseQuestions(text, data, textUses, guesses, labelled, request),
  }
}

/** @param text The studied words, as the study of a tagger describes them. The model knows no other form of theirs. */
export function fitLemmaModel(
  text: DescribedText,
  labelled: readonly LabelledWord[],
  data: MorphologyData,
): LemmaModel {
  const { tagOf, headwords: listed = [] } = data
  const { entries } = text
  const given = answersOf(text, labelled, data).filter(
    ({ form, lemma, stem = '' }) => isUsable(lemma) && ![form, lemma, stem].some(isAddress),
  )
  const answers = given.map(({ form, tag, stem, lemma, probability }) => ({ form, tag, stem, lemma, probability }))
  const headwords = listed.filter((headword) => !isAddress(headword))
  const studied = new Set(entries.forms.filter((_, form) => entries.studied[form] >= 0))
  // In the order of the text, they would spell out its first sentences.
  const uses = usesOf(text, tagOf)
    .uses.filter(({ form, stem = '' }) => studied.has(form) && !isAddress(stem))
    .sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1))
  return {
    answers,
    headwords,
    folded: fitLemmatiser(teachingOf(text, { answers, headwords }), uses).model(),
    capitals: fitCapitals(text, given, headwords, tagOf).capitals,
  }
}

/** The first text builds the indexes. All texts of one model have the same study and language. */
const indexesOf = cached((model: LemmaModel) => {
  let indexes: { lemmatiser: FoldedLemmatiser; capitaliser: Capitaliser } | undefined
  return (text: DescribedText) =>
    (indexes ??= {
      lemmatiser: restoredLemmatiser(teachingOf(text, model), model.folded),
      capitaliser: capitaliserOf(text, model, model.capitals.shares),
    })
})

/** For any text. A sentence's guesses do not depend on other sentences. */
export function guessLemmas(model: LemmaModel, text: DescribedText, tagOf: Int16Array): Guesses {
  const { lemmatiser, capitaliser } = indexesOf(model)(text)
  const textUses = usesOf(text, tagOf)
  const best = textUses.uses.map((use) => lemmatiser.lemmasOf(use)[0])
  return guessesOf(text, tagOf, textUses, best, (writing, lemma) =>
    capitaliser.spellingsOf(model.capitals.ranker, writing, lemma),
  )
}
