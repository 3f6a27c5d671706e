// The learner in its own thread, so that nothing the user does has to wait for it.
import type { QuestionRequest } from '../../classifier/questions'
import type { Words } from '../../corpus/forms'
import type { Interlinear } from '../../corpus/interlinear'
import type {
  LearnerTaskInput,
  TRAINING_DATA_TASKS,
  VALUE_TASKS,
  ValueQuestion,
  ValueTaskInput,
} from '../../jobs/learner-tasks'
import type { Pool } from '../../jobs/pool'
import { SharedWork } from '../../jobs/shared-work'
import type { TaskInput, TaskResult } from '../../jobs/tasks'
import type { Analysis } from '../../learner/analysis'
import type { Prediction } from '../../learner/learn'
import type { TrainingData } from '../../learner/training-data'
import type {
  Guesses,
  Morphology,
  MorphologyAttribute,
  MorphologyData,
  ValueSuggestion,
} from '../../morphology/guesses'

type LearnerTaskName = keyof typeof TRAINING_DATA_TASKS
type ValueTaskName = keyof typeof VALUE_TASKS

export interface TextToLearn {
  /** Tells the thread whether it has prepared this text already. */
  readonly key: string
  readonly words: Words
  readonly interlinear: Interlinear
  readonly analysis: SharedWork<Analysis>
}

let lastDataKey = 0

/** The learner of one run on one corpus and tag set. It does nothing until it is asked to. */
export class BackgroundLearner {
  readonly #thread: Pool
  readonly #text: TextToLearn
  readonly #abandoning = new AbortController()
  readonly #keys = new WeakMap<TrainingData | MorphologyData, number>()
  readonly #firstKey = ++lastDataKey
  readonly #predictions = new WeakMap<TrainingData, SharedWork<Prediction>>()
  #prediction: Prediction | undefined
  #learnedFrom: TrainingData | undefined
  #isAwake = false
  readonly #guessing = new WeakMap<MorphologyData, SharedWork<Guesses>>()
  #guesses: Morphology<Guesses>
  readonly #guessedFrom = new Map<MorphologyAttribute, MorphologyData>()
  /** By word. */
  readonly #lastQuestions = new Map<MorphologyAttribute, Map<number, ValueQuestion>>()
  #tasksUnderWay = 0

  /** Until it has learned, it shows the `earlier` tags and guesses, which are from before the text was edited. */
  constructor(thread: Pool, text: TextToLearn, earlier?: Prediction, earlierGuesses: Morphology<Guesses> = {}) {
    this.#guesses = earlierGuesses
    this.#prediction = earlier
    this.#thread = thread
    this.#text = text
  }

  /** The latest one. It may be some edits behind. */
  get prediction(): Prediction | undefined {
    return this.#prediction
  }

  /** The latest ones, likewise. */
  get guesses(): Morphology<Guesses> {
    return this.#guesses
  }

  /** What the latest guesses were learned from. */
  guessedFrom(about: MorphologyAttribute): MorphologyData | undefined {
    return this.#guessedFrom.get(about)
  }

  hasLearned(trainingData: TrainingData): boolean {
    return this.#learnedFrom === trainingData
  }

  /** Lets the thread start up while the caller works out what it is to learn. A failure will come up again later. */
  wake(): void {
    if (!this.#isAwake && !this.#learnedFrom) this.#thread.run('wake', undefined).catch(() => {})
    this.#isAwake = true
  }

  /** Ends what it is doing. All that it is asked later fails as cancelled. */
  abandon(): void {
    this.#abandoning.abort()
  }

  async learn(trainingData: TrainingData): Promise<void> {
    const work = this.#predictions.get(trainingData) ?? new SharedWork(() => this.perform('predict', trainingData, {}))
    this.#predictions.set(trainingData, work)
    this.#prediction = await work.obtain()
    this.#learnedFrom = trainingData
  }

  async guess(about: MorphologyAttribute, data: MorphologyData): Promise<void> {
    const work = this.#guessing.get(data) ?? new SharedWork(() => this.#performOn('guessValues', about, data, {}))
    this.#guessing.set(data, work)
    const guesses = await work.obtain()
    this.#guesses = { ...this.#guesses, [about]: guesses }
    this.#guessedFrom.set(about, data)
  }

  async askAbout(about: MorphologyAttribute, data: MorphologyData, request: QuestionRequest): Promise<ValueQuestion[]> {
    const questions = await this.#performOn('askValues', about, data, request)
    this.#lastQuestions.set(about, new Map(questions.map((question) => [question.word, question])))
    return questions
  }

  /**
   * It learns from `data` only if it has learned nothing about the attribute yet. While the thread is busy, the
   * suggestions that came with the last questions will do, so that the next question need not wait.
   */
  async suggest(
    about: MorphologyAttribute,
    data: MorphologyData,
    words: readonly { word: number; tag: number }[],
  ): Promise<(readonly ValueSuggestion[])[]> {
    const asked = this.#tasksUnderWay > 0 ? this.#lastQuestions.get(about) : undefined
    const known = words.flatMap(({ word, tag }) => {
      const question = asked?.get(word)
      return question?.tag === tag ? [question.suggestions] : []
    })
    return known.length === words.length
      ? known
      : this.#performOn('suggestValues', about, data, { words }, this.#firstKey)
  }

  async perform<Name extends LearnerTaskName>(
    name: Name,
    trainingData: TrainingData,
    input: Omit<TaskInput<Name>, keyof LearnerTaskInput>,
  ): Promise<NonNullable<TaskResult<Name>>> {
    return this.#onPreparedText(name, { ...input, trainingData, dataKey: this.#keyOf(trainingData) })
  }

  async #performOn<Name extends ValueTaskName>(
    name: Name,
    about: MorphologyAttribute,
    data: MorphologyData,
    input: Omit<TaskInput<Name>, keyof ValueTaskInput>,
    oldestKey = this.#keyOf(data),
  ): Promise<Exclude<TaskResult<Name>, null | false>> {
    const task = { ...input, about, dataKey: this.#keyOf(data), oldestKey }
    const result = (await this.#onPreparedText(name, task)) || (await this.#onPreparedText(name, { ...task, data }))
    return result as Exclude<TaskResult<Name>, null | false>
  }

  #keyOf(data: TrainingData | MorphologyData): number {
    const key = this.#keys.get(data) ?? ++lastDataKey
    this.#keys.set(data, key)
    return key
  }

  async #onPreparedText<Name extends LearnerTaskName | ValueTaskName>(
    name: Name,
    input: object,
  ): Promise<NonNullable<TaskResult<Name>>> {
    const { key, analysis } = this.#text
    const options = { signal: this.#abandoning.signal }
    this.#tasksUnderWay++
    try {
      for (;;) {
        const result = await this.#thread.run(name, { ...input, textKey: key } as TaskInput<Name>, options)
        if (result !== null) return result as NonNullable<TaskResult<Name>>
        await this.#thread.run('prepareLearner', { ...this.#text, analysis: await analysis.obtain() }, options)
      }
    } finally {
      this.#tasksUnderWay--
    }
  }
}
