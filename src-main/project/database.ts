import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite'
import { InputError, type Problem } from '../errors'
import { APPLICATION_ID, MIGRATIONS } from './schema'

export type Cell = string | number | Uint8Array | null

/** A project that is never on disk. */
export const IN_MEMORY = ':memory:'
const BUSY_TIMEOUT_MS = 15_000

const NOT_A_PROJECT: Problem = {
  code: 'not-a-project',
  cause: 'This is not a Tagwright project, or it is damaged.',
  remedy: 'Choose a .tagwright file, or make a project from your text with "tagwright new".',
}
const unavailable = (cause: string, remedy: string): Problem => ({ code: 'project-unavailable', cause, remedy })

/** By SQLite's primary result code. */
const PROBLEMS = new Map<number, Problem>([
  [5, unavailable('Another program is holding the project.', 'Nothing was changed. Try again when it has finished.')],
  [8, unavailable('The project or its folder is read-only.', 'Copy the project to a folder that you can write to.')],
  [
    10,
    unavailable('The disk could not be read or written.', 'Nothing was changed. Check the disk and its free space.'),
  ],
  [11, NOT_A_PROJECT],
  [13, unavailable('The disk is full.', 'Nothing was changed. Free some space and try again.')],
  [14, unavailable('The project cannot be opened.', 'Check that you may read it and write to its folder.')],
  [26, NOT_A_PROJECT],
])

/** The one connection to a project file. */
export class Database {
  readonly path: string
  readonly #connection: DatabaseSyncInstance
  readonly #statements = new Map<string, StatementSyncInstance>()
  #inTransaction = false

  private constructor(path: string) {
    this.path = path
    this.#connection = this.#explained(() => new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS }))
  }

  /** @param path An empty or missing file, or IN_MEMORY. */
  static create(path: string): Database {
    return new Database(path).#prepare(true)
  }

  /** Refuses a foreign or newer file before writing to it. */
  static open(path: string): Database {
    return new Database(path).#prepare(false)
  }

  /** The history and the results of experiments stay behind. */
  static copyInMemory({ path }: Database): Database {
    const copy = Database.create(IN_MEMORY)
    const tables = copy.all<{ name: string }>(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('sqlite_sequence', 'edits', 'trials')",
    )
    copy.run('ATTACH ? AS original', path)
    // Not `write`, which would lock the original for writing too.
    copy.#execute(
      `BEGIN; ${tables.map(({ name }) => `INSERT INTO main.${name} SELECT * FROM original.${name};`).join(' ')} COMMIT`,
    )
    copy.run('DETACH original')
    return copy
  }

  #prepare(isNew: boolean): this {
    try {
      // The default rollback journal stays: with it, the one file is always the whole project.
      this.#execute('PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL')
      if (!isNew && this.pragma('application_id') !== APPLICATION_ID) {
        throw new InputError({ ...NOT_A_PROJECT, file: this.path })
      }
      if (this.pragma('user_version') > MIGRATIONS.length) {
        const [cause, remedy] = ['A newer Tagwright wrote this project.', 'Update Tagwright to open it.']
        throw new InputError({ code: 'newer-project', file: this.path, cause, remedy })
      }
      if (this.pragma('user_version') < MIGRATIONS.length) this.write(() => this.#migrate())
      return this
    } catch (error) {
      this.close()
      throw error
    }
  }

  #migrate(): void {
    for (const step of MIGRATIONS.slice(this.pragma('user_version'))) this.#execute(step)
    this.#execute(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`)
  }

  pragma(name: 'application_id' | 'user_version' | 'data_version'): number {
    return this.all<Record<string, number>>(`PRAGMA ${name}`)[0][name]
  }

  all<Row>(sql: string, ...parameters: Cell[]): Row[] {
    return this.#explained(() => this.#statement(sql).all(...parameters) as Row[])
  }

  get<Row>(sql: string, ...parameters: Cell[]): Row | undefined {
    return this.all<Row>(sql, ...parameters).at(0)
  }

  /** @returns The id of the row that an INSERT made. */
  run(sql: string, ...parameters: Cell[]): number {
    return this.#explained(() => Number(this.#statement(sql).run(...parameters).lastInsertRowid))
  }

  /** Happens whole or not at all, and is on disk when it returns. Inside another, it is part of that one. */
  write<Result>(work: () => Result): Result {
    if (this.#inTransaction) return work()
    this.#execute('BEGIN IMMEDIATE')
    this.#inTransaction = true
    try {
      const result = work()
      this.#execute('COMMIT')
      return result
    } finally {
      this.#inTransaction = false
      if (this.#connection.isTransaction) this.#execute('ROLLBACK')
    }
  }

  /** @returns The first of `count` consecutive new ids. */
  takeIds(counter: 'word' | 'tag' | 'decision' | 'audit', count: number): number {
    const next = this.get<{ next: number }>('SELECT next FROM counters WHERE name = ?', counter)?.next ?? 1
    this.run('REPLACE INTO counters VALUES (?, ?)', counter, next + count)
    return next
  }

  close(): void {
    this.#connection.close()
  }

  #execute(sql: string): void {
    this.#explained(() => this.#connection.exec(sql))
  }

  #statement(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #explained<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      const { errcode = 0 } = error as { errcode?: number }
      const problem = PROBLEMS.get(errcode & 0xff)
      throw problem ? new InputError({ ...problem, file: this.path }) : error
    }
  }
}

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength)

/** A copy that starts at a multiple of four, as typed arrays need and a stored blob may not. */
export const bufferOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer
