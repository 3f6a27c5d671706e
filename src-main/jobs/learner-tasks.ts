// The learner's tasks. They all go to one thread, which keeps what does not change between them.
import type { Words } from '../corpus/forms'
import type { Analysis } from '../learner/analysis'
import { type LearnerText, prepareText } from '../learner/features'
import { learn, type Prediction } from '../learner/learn'
import { chooseQuestions, type QuestionRequest } from '../learner/questions'
import { findSlips, type MissingTag, missingTags, type Slip } from '../learner/review'
import type { Teaching } from '../learner/teaching'

/** The keys say which text and teaching are meant, so that the thread can tell whether it has met them. */
export interface Lesson {
  readonly textKey: string
  readonly teachingKey: number
  readonly teaching: Teaching
}

let prepared: { key: string; text: LearnerText } | undefined
let learned: { key: number; prediction: Prediction } | undefined

/** The task answers null if the thread is new to the text, which must then be prepared. */
function lessonTask<Input, Result>(
  perform: (text: LearnerText, teaching: Teaching, predict: () => Prediction, input: Input) => Result,
): (input: Lesson & Input) => Result | null {
  return (input) => {
    if (prepared?.key !== input.textKey) return null
    const { text } = prepared
    const predict = (): Prediction => {
      if (learned?.key !== input.teachingKey)
        learned = { key: input.teachingKey, prediction: learn(text, input.teaching) }
      return learned.prediction
    }
    return perform(text, input.teaching, predict, input)
  }
}

export const LESSON_TASKS = {
  predict: lessonTask((_text, _teaching, predict, _: object) => predict()),
  ask: lessonTask((text, teaching, predict, request: QuestionRequest) =>
    chooseQuestions(text, teaching, predict(), request),
  ),
  review: lessonTask((text, teaching, predict, _: object): { slips: Slip[]; missing: MissingTag[] } => ({
    slips: findSlips(text, teaching),
    missing: missingTags(text, teaching, predict()),
  })),
}

export const LEARNER_TASKS = {
  ...LESSON_TASKS,
  prepareLearner({ key, words, analysis }: { key: string; words: Words; analysis: Analysis }): void {
    if (prepared?.key !== key) prepared = { key, text: prepareText(words, analysis) }
  },
}
