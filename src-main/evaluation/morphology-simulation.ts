// Simulates a user who first answers questions about tags, and then about lemmas or features. Gold gives the answers.
import { grouped, range } from '../arrays'
import { vocabularyOf } from '../corpus/forms'
import { NO_FEATURES } from '../corpus/features'
import type { Labels } from '../corpus/labels'
import { analyse } from '../learner/analysis'
import { type LearnerText, prepareText } from '../learner/evidence'
import { learn } from '../learner/learn'
import type { TrainingData } from '../learner/training-data'
import type { Learned, MorphologyAttribute } from '../morphology/guesses'
import { learnValues } from '../morphology/learners'
import { dictionaryOf } from '../morphology/dictionary'
import { seededRandom } from '../random'
import { tagWords } from '../tagging/tagging'
import { type Values, valuesOfWords } from '../tagging/values'
import {
  type CurvePoint,
  curveOf,
  defaultRun,
  learnerMethod,
  type LearningCurve,
  type Scenario,
  spendBudget,
} from './simulation'
import { valueAccuracy } from './value-scores'

/** Lemmas and features go with the tags, so a user gives these answers about tags first. */
export const TAG_ANSWERS = 300

export const MORPHOLOGY_STRATEGIES = ['learner', 'word-list'] as const
export type MorphologyStrategy = (typeof MORPHOLOGY_STRATEGIES)[number]

export interface MorphologyScenario extends Scenario {
  readonly about: MorphologyAttribute
  /** A word without a value is neither asked about nor scored. */
  readonly goldValues: Values
}

/** A way to choose which words to give a value. */
export interface ValueMethod {
  /** Asks up to `count` questions. @returns How many it asked. */
  readonly spend: (count: number) => number
  readonly values: () => Values
}

export interface ValueLearnerMethod extends ValueMethod {
  readonly labels: Labels<string>
  /** With the tags that the answers gave. */
  readonly trainingData: TrainingData
  readonly tags: () => Int16Array
}

/** A function from a word to the answer about it. A mistake is the different value of a random word. */
function annotator({
  goldValues: { names, valueOf },
  seed,
  errorRate = 0,
}: MorphologyScenario): (word: number) => string {
  const random = seededRandom(seed)
  return (word) => {
    const others = random() < errorRate ? valueOf.filter((value) => value >= 0 && value !== valueOf[word]) : []
    return names[others.length > 0 ? others[Math.floor(random() * others.length)] : valueOf[word]]
  }
}

/**
 * Each answer also gives the word its right tag.
 * @param taught What the tags have been learned from so far.
 * @param teachesTags Whether the other words' tags are then learned again, as they are in a project.
 */
export function valueLearnerMethod(
  scenario: MorphologyScenario,
  text: LearnerText,
  taught: TrainingData,
  teachesTags = true,
): ValueLearnerMethod {
  const { about, words, gold, goldValues, knowledge, seed, isAskable } = scenario
  const vocabulary = vocabularyOf(words)
  const answer = annotator(scenario)
  const excluded = range(gold.length).filter((word) => goldValues.valueOf[word] < 0)
  const tagLabels = { ofWord: new Map(taught.labels.ofWord), ofForm: taught.labels.ofForm }
  const trainingData = { ...taught, labels: tagLabels }
  const labels = { ofWord: new Map<number, string>(), ofForm: new Map<string, string>() }
  const dictionary = dictionaryOf(knowledge.packs, knowledge.tags)
  let prediction = learn(text, taught)
  let tagging = tagWords(vocabulary, tagLabels, taught.run, prediction)
  const relearn = (): Learned =>
    learnValues(about, text, {
      ...dictionary,
      labels,
      tagOf: tagging.tagOf,
      tagConfidence: tagging.confidence,
      seed,
      isAskable,
    })
  let learned = relearn()
  return {
    labels,
    trainingData,
    spend(count) {
      const questions = learned.chooseQuestions({ count, excluded })
      for (const word of questions) {
        labels.ofWord.set(word, answer(word))
        if (gold[word] >= 0) tagLabels.ofWord.set(word, gold[word])
      }
      if (teachesTags) prediction = learn(text, trainingData)
      tagging = tagWords(vocabulary, tagLabels, taught.run, prediction)
      learned = relearn()
      return questions.length
    },
    values: () => valuesOfWords(vocabulary, labels, tagging.tagOf, learned.guesses),
    tags: () => tagging.tagOf,
  }
}

/** A baseline in which the user lists the commonest value of each frequent form. Other words are their own lemma, and have no features. */
export function valueListMethod(scenario: MorphologyScenario): ValueMethod {
  const { about, words, goldValues } = scenario
  const vocabulary = vocabularyOf(words)
  const { forms, formOf } = vocabulary
  const answer = annotator(scenario)
  const largestFirst = (all: readonly number[], keyOf: ArrayLike<number>): number[][] =>
    [...grouped(all, (word) => keyOf[word]).values()].sort((a, b) => b.length - a.length)
  const waiting = largestFirst(
    range(formOf.length).filter((word) => goldValues.valueOf[word] >= 0),
    formOf,
  )
  const ofForm = new Map(forms.items.map((form) => [form, about === 'lemma' ? form : NO_FEATURES]))
  return {
    spend(count) {
      const questions = waiting.splice(0, count)
      for (const own of questions)
        ofForm.set(forms.items[formOf[own[0]]], answer(largestFirst(own, goldValues.valueOf)[0][0]))
      return questions.length
    },
    values: () => valuesOfWords(vocabulary, { ofWord: new Map(), ofForm }, new Int16Array(formOf.length)),
  }
}

function afterTagAnswers(scenario: MorphologyScenario): ValueMethod {
  const { words, seed, interlinear } = scenario
  const text = prepareText(words, analyse(words, seed), interlinear)
  const tags = learnerMethod(scenario, text, defaultRun(scenario, 'guided'))
  spendBudget(tags, { ...scenario, budget: TAG_ANSWERS })
  return valueLearnerMethod(scenario, text, tags.trainingData)
}

/** Simulates one strategy from the raw text, with default settings. */
export function simulateValues(
  scenario: MorphologyScenario,
  strategy: MorphologyStrategy,
  onPoint?: (point: CurvePoint) => void,
): LearningCurve {
  const method = strategy === 'learner' ? afterTagAnswers(scenario) : valueListMethod(scenario)
  const score = (): number => valueAccuracy(method.values(), scenario.goldValues) ?? 0
  return { strategy, usesGold: true, points: curveOf(method.spend, score, scenario.budget, onPoint) }
}
