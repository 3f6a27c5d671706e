// The learner's tasks. They all run on one thread, which caches the data that they share.
import type { QuestionRequest } from '../classifier/questions'
import type { Words } from '../corpus/forms'
import type { Interlinear } from '../corpus/interlinear'
import type { Analysis } from '../learner/analysis'
import { type LearnerText, prepareText } from '../learner/evidence'
import { fitModel, learn, type Prediction } from '../learner/learn'
import { chooseQuestions } from '../learner/questions'
import { findPossibleMistakes, type MissingTag, missingTags, type PossibleMistake } from '../learner/review'
import type { TrainingData } from '../learner/training-data'
import { withoutWithheldForms } from '../learner/withholding'
import type { Learned, Morphology, MorphologyAttribute, MorphologyData, ValueSuggestion } from '../morphology/guesses'
import { fitSections, learnValues } from '../morphology/learners'

/** The keys identify the text and the training data, so that the thread can tell whether it has them in its cache. */
export interface LearnerTaskInput {
  readonly textKey: string
  readonly dataKey: number
  readonly trainingData: TrainingData
}

let prepared: { key: string; text: LearnerText } | undefined
let learned: { key: number; prediction: Prediction } | undefined

/** The task returns null if the thread does not have the text yet. The caller must then prepare the text. */
function learnerTask<Input, Result>(
  perform: (text: LearnerText, trainingData: TrainingData, predict: () => Prediction, input: Input) => Result,
): (input: LearnerTaskInput & Input) => Result | null {
  return (input) => {
    if (prepared?.key !== input.textKey) return null
    const { text } = prepared
    const predict = (): Prediction => {
      if (learned?.key !== input.dataKey) learned = { key: input.dataKey, prediction: learn(text, input.trainingData) }
      return learned.prediction
    }
    return perform(text, input.trainingData, predict, input)
  }
}

export const TRAINING_DATA_TASKS = {
  predict: learnerTask((_text, _trainingData, predict, _: object) => predict()),
  /** The models of a tagger. */
  fit: learnerTask((text, trainingData, _predict, { morphology }: { morphology: Morphology<MorphologyData> }) => {
    const model = withoutWithheldForms(fitModel(text, trainingData), text, trainingData.labels)
    return { model, ...fitSections(text, model.study, morphology) }
  }),
  ask: learnerTask((text, trainingData, predict, request: QuestionRequest) =>
    chooseQuestions(text, trainingData, predict(), request),
  ),
  review: learnerTask(
    (text, trainingData, predict, _: object): { mistakes: PossibleMistake[]; missing: MissingTag[] } => ({
      mistakes: findPossibleMistakes(text, trainingData),
      missing: missingTags(text, trainingData, predict()),
    }),
  ),
}

/** `data` is large, so it is sent only after the thread has said that it lacks it. */
export interface ValueTaskInput {
  readonly textKey: string
  readonly about: MorphologyAttribute
  readonly dataKey: number
  readonly data?: MorphologyData
  /** What the thread has learned from data with this key, or a later one, will do. */
  readonly oldestKey: number
}

const learnedValues = new Map<MorphologyAttribute, { key: number; learned: Learned }>()

/** The task returns null if the thread does not have the text yet, and false if it needs the data. */
function valueTask<Input, Result extends object>(
  perform: (learned: Learned, input: Input) => Result,
): (input: ValueTaskInput & Input) => Result | null | false {
  return (input) => {
    const { textKey, about, dataKey, data, oldestKey } = input
    if (prepared?.key !== textKey) return null
    let last = learnedValues.get(about)
    if (!last || last.key < oldestKey) {
      if (!data) return false
      last = { key: dataKey, learned: learnValues(about, prepared.text, data) }
      learnedValues.set(about, last)
    }
    return perform(last.learned, input)
  }
}

export interface ValueQuestion {
  readonly word: number
  /** The tag that the suggestions go with, or −1. */
  readonly tag: number
  readonly suggestions: readonly ValueSuggestion[]
}

export const VALUE_TASKS = {
  guessValues: valueTask((own, _: object) => own.guesses),
  askValues: valueTask((own, request: QuestionRequest): ValueQuestion[] =>
    own.chooseQuestions(request).map((word) => {
      const tag = own.guesses.tagOf[word]
      return { word, tag, suggestions: own.suggest(word, tag) }
    }),
  ),
  suggestValues: valueTask((own, { words }: { words: readonly { word: number; tag: number }[] }) =>
    words.map(({ word, tag }) => own.suggest(word, tag)),
  ),
}

export const LEARNER_TASKS = {
  ...TRAINING_DATA_TASKS,
  ...VALUE_TASKS,
  /** It only makes the thread start. */
  wake(): void {},
  prepareLearner(input: { key: string; words: Words; interlinear: Interlinear; analysis: Analysis }): void {
    const { key, words, analysis, interlinear } = input
    if (prepared?.key === key) return
    learnedValues.clear()
    prepared = { key, text: prepareText(words, analysis, interlinear) }
  },
}
