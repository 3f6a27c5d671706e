import { z } from 'zod'
import { InputError } from '../errors'
import { JobBoard, type JobStatus } from '../jobs/board'
import { Pool } from '../jobs/pool'
import type { Database } from '../project/database'
import type { Table } from '../project/edits'
import { Project } from '../project/project'

export type WorkbenchEvent =
  | { readonly kind: 'jobs'; readonly jobs: readonly JobStatus[] }
  /** Another project is open now, or none. */
  | { readonly kind: 'opened'; readonly path: string | undefined }
  | { readonly kind: 'changed'; readonly tables: readonly Table[] }
  /** Worth telling the user, though nothing failed. */
  | { readonly kind: 'notice'; readonly text: string }

export interface BenchOptions {
  /** It serves one command, so the learner's memory is better freed for the export than kept for a next label. */
  readonly isBrief?: boolean
}

const LEARNER_IDLE_MS = 600_000

/** What the use cases share: the open project, the threads and the listener. */
export class Bench {
  readonly pool = new Pool()
  /** The learner has a thread to itself, which keeps its features between lessons. */
  readonly learnerThread: Pool
  readonly jobs: JobBoard
  readonly emit: (event: WorkbenchEvent) => void
  #project: Project | undefined

  constructor(emit: (event: WorkbenchEvent) => void, { isBrief }: BenchOptions) {
    this.emit = emit
    this.learnerThread = isBrief ? new Pool(1) : new Pool(1, LEARNER_IDLE_MS)
    this.jobs = new JobBoard(this.pool, (jobs) => emit({ kind: 'jobs', jobs }))
  }

  get openProject(): Project | undefined {
    return this.#project
  }

  get project(): Project {
    if (this.#project) return this.#project
    throw new InputError({ code: 'no-project', cause: 'No project is open.', remedy: 'Open or create one first.' })
  }

  /** Closes the present project, whose jobs end with it. @param check If it refuses the new one, nothing changes. */
  switchTo(database: Database | undefined, check?: (project: Project) => void): void {
    const project = database && new Project(database, (tables) => this.emit({ kind: 'changed', tables }))
    try {
      if (project) check?.(project)
    } catch (error) {
      database?.close()
      throw error
    }
    this.jobs.cancelAll()
    this.#project?.database.close()
    this.#project = project
    this.emit({ kind: 'opened', path: database?.path })
  }

  notice(text: string): void {
    this.emit({ kind: 'notice', text })
  }
}

export type UseCase<Input, Result> = (bench: Bench, input: Input) => Promise<Result>

/** Types vanish at run time, so each use case checks its own input, whoever calls it. */
export function useCase<Schema extends z.ZodType, Result>(
  schema: Schema,
  perform: (bench: Bench, input: z.output<Schema>) => Result | Promise<Result>,
): UseCase<z.input<Schema>, Result> {
  return async (bench, input) => {
    const parsed = schema.safeParse(input)
    if (!parsed.success) {
      const [{ path, message }] = parsed.error.issues
      throw badOption(`${path.length > 0 ? `${path.join('.')}: ` : ''}${message.replace(/\.$/, '')}.`, '')
    }
    bench.openProject?.refresh()
    return perform(bench, parsed.data)
  }
}

export const badOption = (cause: string, remedy: string): InputError =>
  new InputError({ code: 'bad-option', cause, remedy })

export const nothing = z.void()
export const id = z.int().nonnegative()
export const path = z.string().min(1)
/** The window asks for a page at a time, never the corpus. */
export const page = { first: z.int().nonnegative().default(0), count: z.int().min(1).max(500) }
