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
  /** The model of a tagger. */
  fit: learnerTask((text, trainingData, _predict, _: object) =>
    withoutWithheldForms(fitModel(text, trainingData), text, trainingData.labels),
  ),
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

export const LEARNER_TASKS = {
  ...TRAINING_DATA_TASKS,
  /** It only makes the thread start. */
  wake(): void {},
  prepareLearner(input: { key: string; words: Words; interlinear: Interlinear; analysis: Analysis }): void {
    const { key, words, analysis, interlinear } = input
    if (prepared?.key !== key) prepared = { key, text: prepareText(words, analysis, interlinear) }
  },
}
