// All the work that keeps the tags up to date: decoding new text, studying the text, and learning. Edits and explicit
// requests start it, and queries only see how far it has come. Work that an edit has made useless is cancelled.
import { randomUUID } from 'node:crypto'
import { bareWords } from '../../corpus/corpus'
import { editBetween } from '../../corpus/edited'
import { CANCELLED, InputError, problemOf } from '../../errors'
import type { WordStates } from '../../hmm/model'
import type { RunningJobs } from '../../jobs/jobs'
import type { Pool } from '../../jobs/pool'
import type { SharedWork } from '../../jobs/shared-work'
import type { Analysis } from '../../learner/analysis'
import { carriedOver } from '../../learner/learn'
import { carriedGuesses, MORPHOLOGY, type MorphologyAttribute } from '../../morphology/guesses'
import { derived } from '../../project/derived'
import type { Project, StoredCorpus } from '../../project/project'
import { revisionOf, type StoredRun } from '../../project/runs'
import { BackgroundLearner } from './background-learner'
import { taggingOf } from './project-tags'
import { canLearn, mayLearn, type RunInUse, runInUse } from './run-in-use'
import { analysisOf } from './text-analysis'
import { isTaught, morphologyDataOf } from './value-training'
import { type StatesOfCorpus, statesOfCorpus } from './word-states'

export interface UpdaterServices {
  readonly jobs: RunningJobs
  readonly learnerThread: Pool
  /** Whether every edit starts the work, or only a request for its result does. */
  readonly worksAhead: boolean
  /** The background work has new tags, has stopped, or has started again. */
  readonly onProgress: () => void
  readonly onFailure: (cause: string) => void
}

/** `stopped`: it was cancelled or it failed, and waits for the next edit or a request. */
export type UpdateStatus = 'idle' | 'working' | 'stopped'

const statesIn = (states?: StatesOfCorpus): WordStates | undefined => states?.stored ?? states?.decoding?.result

export class ModelUpdater {
  readonly #project: Project
  readonly #services: UpdaterServices
  #status: UpdateStatus = 'idle'
  /** The last one that was started unasked. If the user cancels it, the next edit must not start it again. */
  #lastAnalysis: SharedWork<Analysis> | undefined
  /** The revision that the first run is being trained on. */
  #firstRevision: string | undefined
  #isClosed = false

  constructor(project: Project, services: UpdaterServices) {
    this.#project = project
    this.#services = services
  }

  readonly #states = derived(
    (project: Project) => this.#inUse(project),
    ({ run, corpus }, last): StatesOfCorpus | undefined => {
      if (!run) return undefined
      const words = last?.inputs.run === run ? statesIn(last.value) : undefined
      const earlier = last?.inputs.corpus && words && { corpus: last.inputs.corpus, words }
      return statesOfCorpus(this.#project, this.#services.jobs, run, corpus, earlier)
    },
    { onDrop: (states) => states?.decoding?.abandon() },
  )

  readonly #analysis = derived(
    ({ activeRun, settings }: Project) => ({
      revision: this.#isClosed ? undefined : (activeRun?.studied ?? this.#firstRevision),
      isOn: settings.learner,
    }),
    ({ revision }): SharedWork<Analysis> | undefined =>
      revision === undefined ? undefined : analysisOf(this.#project, this.#services.jobs, revision),
    { onDrop: (analysis) => analysis?.abandon() },
  )

  readonly #text = derived(
    (project: Project) => ({ corpus: this.#inUse(project).corpus, analysis: this.#analysis(project) }),
    ({ corpus, analysis }) =>
      corpus && analysis && { key: randomUUID(), words: bareWords(corpus), interlinear: corpus.interlinear, analysis },
  )

  readonly #learner = derived(
    (project: Project) => ({ ...this.#inUse(project), text: this.#text(project), tagOrder: project.tagOrder }),
    ({ text, run, tagOrder, corpus }, last): BackgroundLearner | undefined => {
      if (!text || !run) return undefined
      const { learnerThread } = this.#services
      if (!last?.value?.prediction || last.inputs.run !== run || last.inputs.tagOrder !== tagOrder)
        return new BackgroundLearner(learnerThread, text)
      const { prediction, guesses } = last.value
      const { earlierWords } = editBetween(last.inputs.corpus, corpus)
      const [lemma, features] = [guesses.lemma, guesses.features].map((own) => own && carriedGuesses(own, earlierWords))
      return new BackgroundLearner(learnerThread, text, carriedOver(prediction, earlierWords), { lemma, features })
    },
    { onDrop: (learner) => learner?.abandon() },
  )

  /** Without a run, the text is not even loaded. */
  #inUse(project: Project): { run: StoredRun; corpus: StoredCorpus } | { run: undefined; corpus: undefined } {
    const run = this.#isClosed ? undefined : project.activeRun
    return run ? { run, corpus: project.wholeText } : { run, corpus: undefined }
  }

  get status(): UpdateStatus {
    return this.#status
  }

  /** Of the active run, whether or not the learner is switched on. */
  get learner(): BackgroundLearner | undefined {
    return this.#learner(this.#project)
  }

  /** The active run's states for every word of the whole text. Undefined without a run, or while some text has not been decoded. */
  get states(): WordStates | undefined {
    return statesIn(this.#states(this.#project))
  }

  /** Waits for any decoding that is under way, and starts none. */
  async awaitDecoding(): Promise<void> {
    // An edit starts its work in a moment, not at once.
    await Promise.resolve()
    for (let running; !this.#isClosed && (running = this.#states(this.#project)?.decoding?.running);)
      await running.catch(() => {})
  }

  /** Runs the work again if the text, the run or the tag set changes under it. If the user cancels it, it fails. */
  async retrying<Result>(work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      if (this.#isClosed) throw new InputError(CANCELLED)
      const learner = this.learner
      try {
        const result = await work()
        if (!this.#isClosed && learner === this.learner) return result
      } catch (error) {
        if (this.#isClosed) throw new InputError(CANCELLED)
        if (problemOf(error).code !== 'cancelled' || learner === this.learner) throw error
      }
    }
  }

  /** Resolves once every word has its state and, if `learns`, the learner has seen every label about tags and `awaits`. */
  update(learns: boolean, awaits?: readonly MorphologyAttribute[]): Promise<void> {
    return this.retrying(async () => {
      const { activeRun } = this.#project
      if (learns && activeRun && mayLearn(this.#project, activeRun)) this.learner?.wake()
      for (let work; (work = this.#nextWork(learns, awaits));) await work()
    })
  }

  /** Studies the text while its first run is trained, because the first question needs both. */
  async studyingMeanwhile(train: () => Promise<void>): Promise<void> {
    const project = this.#project
    const training = train()
    this.#firstRevision = revisionOf(project.wholeText)
    // A failure comes up again when the result is needed.
    if (project.settings.learner)
      this.#analysis(project)
        ?.obtain()
        .catch(() => {})
    try {
      await training
    } finally {
      this.#firstRevision = undefined
      if (!this.#isClosed) this.#dropOutdated()
    }
  }

  /** To be called after every change of the project, and once it has been opened. */
  follow(): void {
    // Not at once, because another process's change may be noticed inside a transaction.
    if (this.#services.worksAhead) queueMicrotask(() => void this.#workAhead())
  }

  close(): void {
    this.#isClosed = true
    this.#dropOutdated()
  }

  /** Asking for the present values drops the earlier ones, and so cancels their work. */
  #dropOutdated(): void {
    this.#states(this.#project)
    this.#learner(this.#project)
  }

  get #runInUse(): RunInUse | undefined {
    const { activeRun, settings } = this.#project
    const { states } = this
    return activeRun && states && runInUse(this.#project, activeRun, states, settings.voting)
  }

  /** The next thing that the tags wait for, not yet started. Undefined if they are up to date. */
  #nextWork(
    learns: boolean,
    awaits: readonly MorphologyAttribute[] = MORPHOLOGY,
  ): (() => Promise<unknown>) | undefined {
    if (this.#isClosed) throw new InputError(CANCELLED)
    const decoding = this.#states(this.#project)?.decoding
    if (decoding && !decoding.result) return () => decoding.obtain()
    const run = learns ? this.#runInUse : undefined
    const { learner } = this
    if (!run || !learner) return undefined
    if (canLearn(run) && !learner.hasLearned(run.trainingData)) return () => learner.learn(run.trainingData)
    return this.#nextGuessing(run, learner, awaits)
  }

  /** An attribute that has new labels goes before one for which only the tags have changed. */
  #nextGuessing(
    run: RunInUse,
    learner: BackgroundLearner,
    awaits: readonly MorphologyAttribute[],
  ): (() => Promise<void>) | undefined {
    const project = this.#project
    const prediction = canLearn(run) ? learner.prediction : undefined
    const behind = awaits
      .filter((about) => isTaught(project, about))
      .map((about) => {
        const tagging = taggingOf(project, run, prediction)
        return { about, data: morphologyDataOf(project, about, { run, prediction, tagging }) }
      })
      .filter(({ about, data }) => learner.guessedFrom(about) !== data)
    const next = behind.find(({ about, data }) => learner.guessedFrom(about)?.labels !== data.labels) ?? behind.at(0)
    return next && (() => learner.guess(next.about, next.data))
  }

  /** A label does not interrupt the learner, which would then never finish. It is learned in the next round. */
  async #workAhead(): Promise<void> {
    if (this.#isClosed) return
    const wasWorking = this.#status === 'working'
    const nextWork = (): (() => Promise<unknown>) | undefined => this.#nextWork(this.#project.settings.learner)
    try {
      this.#dropOutdated()
      this.#startWhatTakesLongest()
      if (wasWorking) return
      const wasStopped = this.#status === 'stopped'
      this.#status = nextWork() ? 'working' : 'idle'
      if (wasStopped) this.#services.onProgress()
      while (this.#status === 'working') {
        await this.retrying(async () => nextWork()?.())
        if (!nextWork()) this.#status = 'idle'
        this.#services.onProgress()
      }
    } catch (error) {
      if (this.#isClosed || wasWorking) return
      this.#status = 'stopped'
      const { code, cause } = problemOf(error)
      if (code !== 'cancelled') this.#services.onFailure(cause)
      this.#services.onProgress()
    }
  }

  /**
   * Queries wait for the decoding, so it must not wait for the learner. A guided run's text is studied while the user
   * looks at its states. A failure of either comes up again when its result is needed.
   */
  #startWhatTakesLongest(): void {
    const { activeRun, settings } = this.#project
    const analysis = this.#analysis(this.#project)
    const isNew = analysis !== this.#lastAnalysis && activeRun?.settings.method === 'guided' && settings.learner
    if (isNew) this.#lastAnalysis = analysis
    for (const work of [this.#states(this.#project)?.decoding, isNew ? analysis : undefined])
      work?.obtain().catch(() => {})
  }
}
