import { setImmediate } from 'node:timers/promises'
import { CANCELLED, InputError } from '../errors'
import type { Pool } from './pool'
import type { Report, TaskInput, TaskName, TaskResult } from './tasks'

export type JobKind = 'import' | 'train' | 'decode' | 'export' | 'experiment' | 'analyse' | 'simulate'

export interface JobStatus {
  readonly id: number
  readonly kind: JobKind
  readonly title: string
  /** The id of the experiment that the job works on, if any. */
  readonly subject?: number
  readonly done: number
  /** 0 while it is not known. */
  readonly total: number
  readonly secondsLeft: number | null
  /** For training: the log-likelihood at each iteration so far. */
  readonly curve: readonly number[]
}

const ANNOUNCE_EVERY_MS = 100

/** Long work that the user can watch and cancel. */
export class Job {
  /**
   * Set when the user wants to stop early and keep the result. It is in shared memory, so that a busy thread sees it.
   */
  readonly stop = new Int32Array(new SharedArrayBuffer(4))
  readonly #cancelling = new AbortController()
  readonly #pool: Pool
  readonly #changed: () => void
  readonly #curve: number[] = []
  #status: JobStatus
  #firstReport: { readonly time: number; readonly done: number } | undefined

  constructor(pool: Pool, identity: Pick<JobStatus, 'id' | 'kind' | 'title' | 'subject'>, changed: () => void) {
    this.#pool = pool
    this.#changed = changed
    this.#status = { ...identity, done: 0, total: 0, secondsLeft: null, curve: this.#curve }
  }

  get status(): JobStatus {
    return this.#status
  }

  cancel(): void {
    this.#cancelling.abort()
  }

  advance(done: number, total: number): void {
    const first = (this.#firstReport ??= { time: performance.now(), done })
    const secondsEach = (performance.now() - first.time) / 1000 / (done - first.done)
    this.#status = {
      ...this.#status,
      done,
      total,
      secondsLeft: done > first.done ? secondsEach * (total - done) : null,
    }
    this.#changed()
  }

  /** For work in this thread: reports its progress, lets other requests be answered, and throws if it is cancelled. */
  async pauseAt(done: number, total: number): Promise<void> {
    this.advance(done, total)
    await setImmediate()
    if (this.#cancelling.signal.aborted) throw new InputError(CANCELLED)
  }

  /** Runs a task, and reports its progress as the job's progress. */
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>, listen?: Report): Promise<TaskResult<Name>> {
    return this.runAside(name, input, (message) => {
      listen?.(message)
      if (message.kind !== 'progress') return
      if (message.logLikelihood !== undefined) this.#curve.push(message.logLikelihood)
      this.advance(message.done, message.total)
    })
  }

  /** Runs a task that is cancelled with the job, but does not set the job's progress. */
  runAside<Name extends TaskName>(name: Name, input: TaskInput<Name>, onMessage?: Report): Promise<TaskResult<Name>> {
    return this.#pool.run(name, input, { signal: this.#cancelling.signal, onMessage })
  }
}

/** The running jobs. It announces each start and end at once, and progress at most ten times a second. */
export class RunningJobs {
  readonly #pool: Pool
  readonly #announce: (jobs: JobStatus[]) => void
  readonly #jobs = new Map<number, Job>()
  #lastId = 0
  #timer: NodeJS.Timeout | undefined

  constructor(pool: Pool, announce: (jobs: JobStatus[]) => void) {
    this.#pool = pool
    this.#announce = announce
  }

  list(): JobStatus[] {
    return Array.from(this.#jobs.values(), (job) => job.status)
  }

  find(id: number): Job | undefined {
    return this.#jobs.get(id)
  }

  cancelAll(): void {
    this.#jobs.forEach((job) => job.cancel())
  }

  /** @param options The signal cancels the job. */
  async run<Result>(
    kind: JobKind,
    title: string,
    work: (job: Job) => Promise<Result>,
    { subject, signal }: { subject?: number; signal?: AbortSignal } = {},
  ): Promise<Result> {
    if (signal?.aborted) throw new InputError(CANCELLED)
    const id = ++this.#lastId
    const job = new Job(this.#pool, { id, kind, title, subject }, () => {
      this.#timer ??= setTimeout(() => this.#announceNow(), ANNOUNCE_EVERY_MS)
    })
    const cancel = (): void => job.cancel()
    signal?.addEventListener('abort', cancel)
    this.#jobs.set(id, job)
    this.#announceNow()
    try {
      return await work(job)
    } finally {
      // If one task has failed, the job's other tasks must stop too.
      cancel()
      signal?.removeEventListener('abort', cancel)
      this.#jobs.delete(id)
      this.#announceNow()
    }
  }

  #announceNow(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#announce(this.list())
  }
}
