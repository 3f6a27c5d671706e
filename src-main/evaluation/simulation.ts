// Simulates a user who answers with the gold tags, to show the accuracy that a budget of labels gives. A method sees
// gold tags only as the simulated annotator's answers.
import { Groups, histogram, indexOfMax, range, topIndices } from '../arrays'
import { vocabularyOf, type Words } from '../corpus/forms'
import type { Interlinear } from '../corpus/interlinear'
import { defaultSettings, type Method, trainRun } from '../hmm/run'
import type { Knowledge } from '../knowledge/pack'
import { weighWords } from '../knowledge/weights'
import { analyse } from '../learner/analysis'
import { type LearnerText, prepareText } from '../learner/evidence'
import { learn } from '../learner/learn'
import { chooseQuestions } from '../learner/questions'
import type { RunOutput, TrainingData } from '../learner/training-data'
import { manyToOne } from '../mapping/contingency'
import { chooseVoters, votesOf } from '../mapping/votes'
import { seededRandom } from '../random'
import { tagWords } from '../tagging/tagging'

/** The learner; plain EM with states named by the votes of random words; a list of the most frequent forms. */
export const STRATEGIES = ['learner', 'paper', 'word-list'] as const
export type Strategy = (typeof STRATEGIES)[number]

/**
 * The window relearns after every answer. To save time, the simulation uses batches, which grow with the labels so far.
 */
const LEAST_BATCH = 10
const BATCH_GROWTH = 0.35
/** Every curve has a point at these numbers of labels, so that it can be compared with the published figures. */
const LANDMARKS = [100, 300, 1000, 3000]

/** Background text must have no gold. */
export interface Scenario extends Pick<TrainingData, 'isAskable' | 'hints'> {
  readonly words: Words
  /** [n]: positions in the knowledge's tags. A word with −1 is neither asked about nor scored. */
  readonly gold: Int16Array
  readonly knowledge: Knowledge
  readonly interlinear?: Interlinear
  readonly budget: number
  readonly seed: number
  /** The share of answers that are a random wrong tag. */
  readonly errorRate?: number
}

export interface CurvePoint {
  readonly labels: number
  /** Over all words, the labelled ones included. Untagged counts as wrong. */
  readonly accuracy: number
}

export interface LearningCurve {
  readonly strategy: Strategy
  readonly usesGold: true
  /** From no labels to the budget, or to the last word that there was to label. */
  readonly points: readonly CurvePoint[]
}

/** A strategy for choosing which words to label. */
export interface LabellingMethod {
  /** Asks up to `count` questions. @returns How many it asked. */
  readonly spend: (count: number) => number
  /** [n] */
  readonly tags: () => Int16Array
}

/** The simulated annotator: a function from the true tag to the answer, which may be a mistake. */
function annotator({ knowledge, seed, errorRate = 0 }: Scenario): (tag: number) => number {
  const random = seededRandom(seed)
  const tagCount = knowledge.tags.length
  return (tag) => (random() < errorRate ? (tag + 1 + Math.floor(random() * (tagCount - 1))) % tagCount : tag)
}

const wordsWithoutGold = (gold: Int16Array): number[] => range(gold.length).filter((word) => gold[word] < 0)

export function accuracyOf(tagOf: Int16Array, gold: Int16Array): number {
  let right = 0
  let scored = 0
  gold.forEach((tag, word) => {
    if (tag >= 0) scored++
    if (tag >= 0 && tag === tagOf[word]) right++
  })
  return scored && right / scored
}

/** Trains a run with a method's default settings. Its states have only the names that the knowledge gives them. */
export function defaultRun(
  { words, knowledge, seed }: Pick<Scenario, 'words' | 'knowledge' | 'seed'>,
  method: Method,
): RunOutput {
  const settings = defaultSettings(method, knowledge.tags.length, seed)
  const run = trainRun({ words, knowledge, settings })
  return { words: run.words, mapping: run.findings.givenNames, weights: weighWords(words, knowledge) }
}

export function learnerMethod(
  scenario: Scenario,
  text: LearnerText,
  run: RunOutput,
): LabellingMethod & { trainingData: TrainingData } {
  const { words, gold, seed, isAskable, hints } = scenario
  const vocabulary = vocabularyOf(words)
  const answer = annotator(scenario)
  const excluded = wordsWithoutGold(gold)
  const labels = { ofWord: new Map<number, number>(), ofForm: new Map<string, number>() }
  const trainingData = { labels, run, seed, isAskable, hints }
  let prediction = learn(text, trainingData)
  return {
    trainingData,
    spend(count) {
      const questions = chooseQuestions(text, trainingData, prediction, { count, excluded })
      for (const word of questions) labels.ofWord.set(word, answer(gold[word]))
      prediction = learn(text, trainingData)
      return questions.length
    },
    tags: () => tagWords(vocabulary, labels, run, prediction).tagOf,
  }
}

function paperMethod(scenario: Scenario, run: RunOutput): LabellingMethod {
  const { words, gold, seed } = scenario
  const vocabulary = vocabularyOf(words)
  const answer = annotator(scenario)
  const excluded = wordsWithoutGold(gold)
  const labels = { ofWord: new Map<number, number>(), ofForm: new Map<string, number>() }
  const votingData = {
    vocabulary,
    labels,
    states: run.words.states,
    stateCount: run.mapping.length,
    tagCount: run.weights.tagCount,
  }
  return {
    spend(count) {
      const questions = chooseVoters(votingData, { count, seed, excluded })
      for (const word of questions) labels.ofWord.set(word, answer(gold[word]))
      return questions.length
    },
    tags() {
      const mapping = manyToOne(votesOf(votingData)).map((tag, state) => (tag >= 0 ? tag : run.mapping[state]))
      return tagWords(vocabulary, labels, { ...run, mapping }).tagOf
    },
  }
}

/**
 * A baseline in which the user lists each form's most frequent tag. The best single tag for all other words is free.
 */
function wordListMethod(scenario: Scenario): LabellingMethod {
  const { forms, formOf } = vocabularyOf(scenario.words)
  const { gold, knowledge } = scenario
  const answer = annotator(scenario)
  const commonest = (tags: ArrayLike<number>): number => indexOfMax(histogram(tags, knowledge.tags.length))
  const scoredFormOf = formOf.map((form, word) => (gold[word] >= 0 ? form : -1))
  const occurrences = new Groups(scoredFormOf, forms.items.length)
  const waiting = topIndices(histogram(scoredFormOf, forms.items.length))
  const listed = new Map<number, number>()
  return {
    spend(count) {
      const questions = waiting.splice(0, count)
      for (const form of questions) listed.set(form, answer(commonest(occurrences.of(form).map((word) => gold[word]))))
      return questions.length
    },
    tags() {
      const otherwise = commonest(gold.filter((_, word) => !listed.has(formOf[word])))
      return gold.map((_, word) => listed.get(formOf[word]) ?? otherwise)
    },
  }
}

/** The number of labels at which the next batch ends. */
export function nextStop(labels: number, budget: number): number {
  const batch = LEAST_BATCH * Math.max(1, Math.round((BATCH_GROWTH * labels) / LEAST_BATCH))
  return Math.min(labels + batch, budget, ...LANDMARKS.filter((landmark) => landmark > labels))
}

/** Spends the budget in batches, scoring after each. */
export function curveOf(
  spend: (count: number) => number,
  score: () => number,
  budget: number,
  onPoint?: (point: CurvePoint) => void,
): CurvePoint[] {
  const points: CurvePoint[] = []
  for (let labels = 0; ;) {
    points.push({ labels, accuracy: score() })
    onPoint?.(points[points.length - 1])
    const stop = nextStop(labels, budget)
    const spent = stop > labels ? spend(stop - labels) : 0
    if (spent === 0) return points
    labels += spent
  }
}

export const spendBudget = (
  method: LabellingMethod,
  { gold, budget }: Scenario,
  onPoint?: (point: CurvePoint) => void,
): CurvePoint[] => curveOf(method.spend, () => accuracyOf(method.tags(), gold), budget, onPoint)

/** Simulates one strategy from the raw text, with default settings. Each strategy can run on its own thread. */
export function simulate(scenario: Scenario, strategy: Strategy, onPoint?: (point: CurvePoint) => void): LearningCurve {
  const { words, seed, interlinear } = scenario
  const method = {
    learner: () =>
      learnerMethod(scenario, prepareText(words, analyse(words, seed), interlinear), defaultRun(scenario, 'guided')),
    paper: () => paperMethod(scenario, defaultRun(scenario, 'plain')),
    'word-list': () => wordListMethod(scenario),
  }[strategy]()
  return { strategy, usesGold: true, points: spendBudget(method, scenario, onPoint) }
}
