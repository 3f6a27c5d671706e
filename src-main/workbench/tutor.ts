// Keeps the learner up to date in its own thread, so that nothing the user does has to wait for it.
import { randomUUID } from 'node:crypto'
import { range } from '../arrays'
import { bareWords } from '../corpus/corpus'
import { problemOf } from '../errors'
import type { Lesson, LESSON_TASKS } from '../jobs/learner-tasks'
import { onEachCore } from '../jobs/pool'
import type { TaskInput, TaskResult } from '../jobs/tasks'
import { type Analysis, ANALYSIS_PARTS, type AnalysisTables, joinAnalysis } from '../learner/analysis'
import type { Prediction } from '../learner/learn'
import type { Teaching } from '../learner/teaching'
import { loadAnalysis, storeAnalysis } from '../project/analyses'
import type { Project } from '../project/project'
import type { StoredRun } from '../project/runs'
import type { Bench } from './bench'

/** One analysis serves every run on a text. */
const ANALYSIS_SEED = 1

type LessonTask = keyof typeof LESSON_TASKS

let lastTeachingKey = 0

export interface Learned {
  readonly teaching: Teaching
  readonly prediction: Prediction
}

/** The learner of one run on one corpus and tag set. */
export class Tutor {
  readonly #bench: Bench
  readonly #project: Project
  readonly #run: StoredRun
  readonly #words: ReturnType<typeof bareWords>
  readonly #textKey: string
  readonly #keys = new WeakMap<Teaching, number>()
  readonly #predictions = new WeakMap<Teaching, Promise<Prediction>>()
  #latest: Learned | undefined
  #isBusy = false
  /** What failed or was cancelled in the background is not tried again unasked. */
  #abandoned: Teaching | undefined

  constructor(bench: Bench, run: StoredRun) {
    const { project } = bench
    this.#bench = bench
    this.#project = project
    this.#run = run
    this.#words = bareWords(project.corpus)
    this.#textKey = project.memo('learner text', [project.corpus, run.revision], randomUUID)
  }

  /** It may be some labels behind. */
  get latest(): Learned | undefined {
    return this.#latest
  }

  get isBusy(): boolean {
    return this.#isBusy
  }

  /** Starts to learn this in the background, unless it is still learning. The listener hears when it has. */
  catchUp(teaching: Teaching): void {
    if (this.#isBusy || teaching === this.#latest?.teaching || teaching === this.#abandoned) return
    this.#isBusy = true
    void this.predict(teaching)
      .catch((error: unknown) => {
        this.#abandoned = teaching
        const { code, cause } = problemOf(error)
        if (code !== 'cancelled' && this.#bench.openProject === this.#project) this.#bench.notice(cause)
      })
      .then(() => {
        this.#isBusy = false
        this.#bench.emit({ kind: 'changed', tables: [] })
      })
  }

  /** As `latest` will be, once it has learned this. */
  predict(teaching: Teaching): Promise<Prediction> {
    let predicting = this.#predictions.get(teaching)
    if (!predicting) {
      predicting = this.perform('predict', teaching, {})
      this.#predictions.set(teaching, predicting)
      predicting.then(
        (prediction) => (this.#latest = { teaching, prediction }),
        () => this.#predictions.delete(teaching),
      )
    }
    return predicting
  }

  async perform<Name extends LessonTask>(
    name: Name,
    teaching: Teaching,
    input: Omit<TaskInput<Name>, keyof Lesson>,
  ): Promise<NonNullable<TaskResult<Name>>> {
    const { learnerThread } = this.#bench
    if (!this.#keys.has(teaching)) this.#keys.set(teaching, ++lastTeachingKey)
    const lesson = {
      ...input,
      teaching,
      textKey: this.#textKey,
      teachingKey: this.#keys.get(teaching),
    } as TaskInput<Name>
    for (;;) {
      const result = await learnerThread.run(name, lesson)
      if (result) return result
      const analysis = await analysisFor(this.#bench, this.#project, this.#run)
      await learnerThread.run('prepareLearner', { key: this.#textKey, words: this.#words, analysis })
    }
  }
}

/** Of the text that the run was trained on. It serves later documents too, so adding one never starts it again. */
export function analysisFor(
  bench: Bench,
  project: Project,
  { revision }: Pick<StoredRun, 'revision'>,
): Promise<Analysis> {
  return project.memo('analysis', [revision], async () => {
    const stored = loadAnalysis(project.database, revision)
    if (stored) return stored
    const words = bareWords(project.corpusOf(revision.split(',').map(Number)))
    const parts: AnalysisTables[] = []
    await bench.jobs.run('analyse', 'Studying the text', (job) => {
      job.advance(0, ANALYSIS_PARTS.length)
      return onEachCore(range(ANALYSIS_PARTS.length), async (part) => {
        const tables = await job.runAside('analyse', { words, seed: ANALYSIS_SEED, part })
        job.advance(parts.push(tables), ANALYSIS_PARTS.length)
      })
    })
    const analysis = joinAnalysis(words, parts)
    storeAnalysis(project.database, revision, analysis)
    return analysis
  })
}
