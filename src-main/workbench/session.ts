import { InputError } from '../errors'
import { RunningJobs, type JobStatus } from '../jobs/jobs'
import { Pool } from '../jobs/pool'
import { releaseClosedFiles } from '../project/closed-files'
import type { Database } from '../project/database'
import type { Step } from '../project/edits'
import { watchChecks } from '../project/labels/waiting'
import { Project } from '../project/project'
import type { StartingTagger } from '../project/starting-tagger'
import type { Table } from '../project/tables'
import { counted } from '../wording'
import { InputFiles } from './files/input-files'
import { ModelUpdater } from './model/model-updater'

export type WorkbenchEvent =
  | { readonly kind: 'jobs'; readonly jobs: readonly JobStatus[] }
  /** Another project has been opened. The path is undefined if the project was closed. */
  | { readonly kind: 'opened'; readonly path: string | undefined }
  | { readonly kind: 'changed'; readonly tables: readonly Table[] }
  /** A message for the user that is not an error. */
  | { readonly kind: 'notice'; readonly text: string }
  /** Some of the user's work has been deleted. Undoing this step brings it back. */
  | { readonly kind: 'deleted'; readonly text: string; readonly step: number }

export interface SessionOptions {
  /**
   * For the window, which is the default, the tags are kept up to date in the background. For the library and for a
   * command, they are updated only on request. A command also frees the learner's memory before it exports, because it
   * will get no more labels.
   */
  readonly serves?: 'window' | 'library' | 'command'
}

/** The part of the session that a query may use. It cannot start a job. */
export interface ReadingSession {
  readonly openProject: Project | undefined
  readonly project: Project
  readonly model: Pick<ModelUpdater, 'status' | 'states' | 'learner' | 'awaitDecoding'>
  readonly jobs: Pick<RunningJobs, 'list'>
}

interface Switching {
  /** If this throws, the new project is closed and the current one stays open. */
  readonly check?: (project: Project) => void
  readonly startingTagger?: StartingTagger
}

const LEARNER_IDLE_MS = 600_000
/** All projects of a process share it, so that together they take no more threads than there are cores to use. */
export const POOL = new Pool()

/** What the use cases share: the open project, the threads and the listener. */
export class Session implements ReadingSession {
  /** The learner has its own thread, so that it can keep its features in memory between tasks. */
  readonly learnerThread: Pool
  readonly jobs: RunningJobs
  readonly inputFiles = new InputFiles()
  readonly serves: SessionOptions['serves']
  readonly #emit: (event: WorkbenchEvent) => void
  #open: { readonly project: Project; readonly model: ModelUpdater } | undefined

  constructor(emit: (event: WorkbenchEvent) => void, { serves = 'window' }: SessionOptions) {
    this.#emit = emit
    this.serves = serves
    this.learnerThread = serves === 'command' ? new Pool(1) : new Pool(1, LEARNER_IDLE_MS)
    this.jobs = new RunningJobs(POOL, (jobs) => emit({ kind: 'jobs', jobs }))
  }

  /** Frees the learner's memory if nothing will ask it again. That is so for a command that has its tags. */
  async releaseLearner(): Promise<void> {
    if (this.serves === 'command') await this.learnerThread.close()
  }

  /** Lets other programs move or delete the projects that were closed. A command does so by ending. */
  async releaseFiles(): Promise<void> {
    if (this.serves !== 'command') await releaseClosedFiles()
  }

  get openProject(): Project | undefined {
    return this.#open?.project
  }

  get project(): Project {
    return (this.#open ?? noProject()).project
  }

  get model(): ModelUpdater {
    return (this.#open ?? noProject()).model
  }

  /** Closes the current project and cancels its jobs. If a database is given, it becomes the open project. */
  switchTo(database: Database | undefined, { check, startingTagger }: Switching = {}): void {
    const project = database && this.#projectOn(database, startingTagger)
    try {
      if (project) check?.(project)
    } catch (error) {
      database?.close()
      throw error
    }
    this.#open?.model.close()
    this.jobs.cancelAll()
    this.#open?.project.database.close()
    this.inputFiles.forgetUnrecorded()
    this.#open = project && { project, model: this.#updaterOf(project) }
    this.#open?.model.follow()
    this.#emit({ kind: 'opened', path: database?.path })
  }

  notice(text: string): void {
    this.#emit({ kind: 'notice', text })
  }

  /** Tells the window that background work has a new result. */
  announceProgress(): void {
    this.#emit({ kind: 'changed', tables: [] })
  }

  /** @param step Null if there was nothing to delete. */
  noticeDeletion(step: Step | null, text: string): void {
    if (step) this.#emit({ kind: 'deleted', text, step: step.id })
  }

  #projectOn(database: Database, startingTagger: StartingTagger | undefined): Project {
    return new Project(
      database,
      {
        watchEdit: (project) => this.#watchChecks(project),
        onEdit: () => this.inputFiles.recordIn(database),
        onChange: (tables) => {
          this.#open?.model.follow()
          if (tables.includes('settings')) this.#cancelUnlistedExperiments()
          this.#emit({ kind: 'changed', tables })
        },
      },
      startingTagger,
    )
  }

  /** Many kinds of edit can uncheck a sentence, so this is told here, for all of them. */
  #watchChecks(project: Project): () => void {
    const countUnchecked = watchChecks(project)
    return () => {
      const count = countUnchecked()
      if (count === 0) return
      const rest = count === 1 ? 'Its check waits' : 'Their checks wait'
      this.notice(`${counted(count, 'sentence is', 'sentences are')} no longer checked. ${rest} in Review.`)
    }
  }

  #updaterOf(project: Project): ModelUpdater {
    return new ModelUpdater(project, {
      jobs: this.jobs,
      learnerThread: this.learnerThread,
      worksAhead: this.serves === 'window',
      onProgress: () => this.announceProgress(),
      onFailure: (cause) => this.notice(cause),
    })
  }

  /**
   * Stops an experiment that is no longer in the project, because this or another process deleted it or undid its
   * creation.
   */
  #cancelUnlistedExperiments(): void {
    for (const { id, kind, subject } of this.jobs.list()) {
      if (kind === 'experiment' && subject !== undefined && !this.project.settings.experiments.includes(subject))
        this.jobs.find(id)?.cancel()
    }
  }
}

function noProject(): never {
  throw new InputError({ code: 'no-project', cause: 'No project is open.', remedy: 'Open or create one first.' })
}
