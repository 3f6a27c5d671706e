import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite'
import { InputError, type Problem, problemOf } from '../errors'
import { noteClosedFile } from './closed-files'
import { backupPathOf, writeCopy } from './copies'
import { APPLICATION_ID, type Migration, MIGRATIONS } from './schema/migrations'
import type { Cell, Sql } from './sql'
import { checkStored, DAMAGED } from './stored'

type Counter = 'word' | 'sentence' | 'tag' | 'decision' | 'document' | 'plan'

/** The connection's own file, or one that is being copied into it. */
type Schema = 'main' | 'original'

/** A project that has no file of its own. */
export const IN_MEMORY = ':memory:'
const MOST_KILOBYTES_IN_MEMORY = 16_000
const LARGE_CELL_BYTES = 1_000_000
const BUSY_TIMEOUT_MS = 15_000

const NOT_A_PROJECT: Problem = {
  code: 'not-a-project',
  cause: 'This is not a Tagwright project.',
  remedy: 'Choose a .tagwright file, or make a project from your text.',
}
const NEWER_PROJECT: Problem = {
  code: 'newer-project',
  cause: 'This project was saved by a newer version of Tagwright.',
  remedy: 'Update Tagwright to open it.',
}
const unavailable = (cause: string, remedy: string): Problem => ({ code: 'project-unavailable', cause, remedy })

/** The key is SQLite's extended result code, or else its primary one. */
const PROBLEMS = new Map<number, Problem>([
  [5, unavailable('Another program has locked the project.', 'Nothing was changed. Try again when it has finished.')],
  [8, unavailable('The project or its folder is read-only.', 'Copy the project to a folder that you can write to.')],
  [
    10,
    unavailable('The disk could not be read or written.', 'Nothing was changed. Check the disk and its free space.'),
  ],
  [11, DAMAGED],
  [13, unavailable('The disk is full.', 'Nothing was changed. Free some space and try again.')],
  [14, unavailable('The project cannot be opened.', 'Check that you may read it and write to its folder.')],
  [26, DAMAGED],
  [
    1032,
    unavailable(
      'The project has been moved, replaced or deleted since it was opened.',
      'Nothing was changed. Open it again where it is now, or save a copy.',
    ),
  ],
])

/** For an error while reading rows, the driver gives only SQLite's message and not its code. */
const CODE_OF_MESSAGE = new Map([
  ['database is locked', 5],
  ['disk I/O error', 10],
  ['database disk image is malformed', 11],
  ['database or disk is full', 13],
])

const APPLICATION_ID_OFFSET = 68

/** Reads the file's header directly, because opening a foreign database with SQLite could change it and its journal. */
export function isMarkedAsProject(path: string): boolean {
  const handle = openSync(path, 'r')
  const mark = Buffer.alloc(4)
  try {
    readSync(handle, mark, 0, mark.length, APPLICATION_ID_OFFSET)
  } finally {
    closeSync(handle)
  }
  return mark.readInt32BE() === APPLICATION_ID
}

const isLarge = (cell: Cell): boolean => cell !== null && typeof cell !== 'number' && cell.length > LARGE_CELL_BYTES

/** The one connection to a project file. */
export class Database implements Sql {
  readonly path: string
  readonly #connection: DatabaseSyncInstance
  readonly #statements = new Map<string, StatementSyncInstance>()
  #inTransaction = false

  private constructor(path: string) {
    this.path = path
    // With an empty name, SQLite moves what does not fit in its cache to a temporary file that has no name.
    const name = path === IN_MEMORY ? '' : path
    this.#connection = this.#explained(() => new DatabaseSync(name, { timeout: BUSY_TIMEOUT_MS }))
    if (path === IN_MEMORY) this.execute(`PRAGMA cache_size = -${MOST_KILOBYTES_IN_MEMORY}`)
  }

  /** @param path An empty or missing file, or IN_MEMORY. */
  static create(path: string, migrations = MIGRATIONS): Database {
    const database = new Database(path)
    return database.#prepare(() => database.#migrate(migrations))
  }

  /**
   * Refuses a foreign, newer or damaged file before writing to it, and backs up an older one before migrating it.
   * @param onMigrated Receives the path of the backup.
   */
  static open(path: string, onMigrated: (copy: string) => void = () => {}, migrations = MIGRATIONS): Database {
    if (!isMarkedAsProject(path)) throw new InputError({ ...NOT_A_PROJECT, file: path })
    const database = new Database(path)
    return database.#prepare(() => {
      // If a check fails, closing ends the transaction.
      database.execute('BEGIN')
      const version = database.#inspect(migrations, { schema: 'main', path })
      database.execute('COMMIT')
      if (version === migrations.length) return
      const copy = backupPathOf(path, version)
      database.copyTo(copy)
      database.#migrate(migrations)
      onMigrated(copy)
    })
  }

  /**
   * Checks a file as `open` does, and copies it into a project that has no file. Only that copy is migrated. The file is
   * closed when this returns, which `close` cannot promise.
   * @param leftOut Tables whose rows are not needed.
   */
  static openCopy(path: string, leftOut: readonly string[] = []): Database {
    if (!isMarkedAsProject(path)) throw new InputError({ ...NOT_A_PROJECT, file: path })
    const copy = new Database(IN_MEMORY)
    try {
      return copy.#prepare(() => {
        copy.#copyFrom(path, leftOut)
        copy.#migrate(MIGRATIONS)
      })
    } catch (error) {
      throw error instanceof InputError ? new InputError({ ...error.problem, file: path }) : error
    }
  }

  #copyFrom(path: string, leftOut: readonly string[]): void {
    this.run('ATTACH ? AS original', path)
    try {
      // `write` is not used here, because it would also lock the original for writing.
      this.execute('PRAGMA foreign_keys = OFF; BEGIN')
      const version = this.#inspect(MIGRATIONS, { schema: 'original', path })
      for (const statement of Database.#schemaAfter(MIGRATIONS.slice(0, version))) this.execute(statement)
      // Copying the other tables writes to sqlite_sequence, so it comes last.
      const tables = this.all<{ name: string }>(
        "SELECT name FROM main.sqlite_schema WHERE type = 'table' ORDER BY name = 'sqlite_sequence'",
      )
      for (const { name } of tables.filter(({ name }) => !leftOut.includes(name)))
        this.execute(`DELETE FROM main.${name}; INSERT INTO main.${name} SELECT * FROM original.${name}`)
      this.execute(`PRAGMA main.user_version = ${version}; COMMIT`)
    } finally {
      if (this.#connection.isTransaction) this.execute('ROLLBACK')
      this.execute('DETACH original; PRAGMA foreign_keys = ON')
    }
  }

  #prepare(work: () => void): this {
    try {
      // The default rollback journal is kept, so that the project is always complete in one file.
      // Deleting the journal is the commit, and only EXTRA syncs that. Without fullfsync, macOS leaves it in a cache.
      this.execute(`PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON;
        PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON`)
      work()
      return this
    } catch (error) {
      this.close()
      throw error
    }
  }

  /** Call it inside a transaction, so that no other process migrates the file between checks. @returns Its version. */
  #inspect(migrations: readonly Migration[], file: { schema: Schema; path: string }): number {
    const { schema, path } = file
    const version = this.pragma('user_version', schema)
    if (version > migrations.length) throw new InputError({ ...NEWER_PROJECT, file: path })
    checkStored(file, version > 0)
    // SQLite reads a last page that is cut short as if it ended in zeros.
    checkStored(file, statSync(path).size >= this.pragma('page_count', schema) * this.pragma('page_size', schema))
    // A trigger, a view or a computed column would run someone else's SQL, so the schema must match ours exactly.
    const comparable = (statements: string[]): string => statements.join(';').replace(/\s+/g, ' ')
    const expected = Database.#schemaAfter(migrations.slice(0, version))
    checkStored(file, comparable(this.#schema(schema)) === comparable(expected))
    checkStored(file, this.one<{ quick_check: string }>(`PRAGMA ${schema}.quick_check(1)`).quick_check === 'ok')
    checkStored(file, !this.get('SELECT 1 FROM pragma_foreign_key_check(NULL, ?) LIMIT 1', schema))
    return version
  }

  static #schemaAfter(migrations: readonly Migration[]): string[] {
    const model = Database.create(IN_MEMORY, migrations)
    const statements = model.#schema('main')
    model.close()
    return statements
  }

  /** The statements that make the tables, and then their indexes. */
  #schema(schema: Schema): string[] {
    // SQLite makes its own table of sequences, and database browsers leave tables of statistics behind.
    const entries = this.all<{ sql: string }>(
      `SELECT sql FROM ${schema}.sqlite_schema WHERE sql NOT NULL AND sql NOT GLOB 'CREATE TABLE sqlite_stat[14](*'
       AND sql != 'CREATE TABLE sqlite_sequence(name,seq)' ORDER BY type != 'table', name`,
    )
    return entries.map(({ sql }) => sql)
  }

  #migrate(migrations: readonly Migration[]): void {
    this.write(() => {
      for (const migrate of migrations.slice(this.pragma('user_version'))) migrate(this)
      this.execute(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`)
    })
  }

  /** Copies a consistent snapshot of the project, including its history. */
  copyTo(path: string): void {
    writeCopy(path, (draft) => this.#explained(() => this.#statement('VACUUM INTO ?').run(draft), path))
  }

  pragma(name: 'user_version' | 'data_version' | 'page_count' | 'page_size', schema: Schema = 'main'): number {
    return this.all<Record<string, number>>(`PRAGMA ${schema}.${name}`)[0][name]
  }

  all<Row>(sql: string, ...parameters: Cell[]): Row[] {
    return this.#explained(() => this.#statement(sql).all(...parameters) as Row[])
  }

  get<Row>(sql: string, ...parameters: Cell[]): Row | undefined {
    return this.all<Row>(sql, ...parameters).at(0)
  }

  /** Gets a row that must exist. If it is missing, the project is reported as damaged. */
  one<Row>(sql: string, ...parameters: Cell[]): Row {
    const row = this.get<Row>(sql, ...parameters)
    checkStored(this, row)
    return row
  }

  /** @returns The id of the row that an INSERT made. */
  run(sql: string, ...parameters: Cell[]): number {
    return this.#explained(() => {
      const statement = this.#statement(sql)
      const { lastInsertRowid } = statement.run(...parameters)
      // A statement keeps a copy of its parameters until it gets new ones. An iteration that is never read runs nothing.
      if (parameters.some(isLarge)) statement.iterate(...parameters.map(() => null)).return?.()
      return Number(lastInsertRowid)
    })
  }

  /** Runs the work in a transaction, which is on disk when this returns. A nested call joins the outer transaction. */
  write<Result>(work: () => Result): Result {
    if (this.#inTransaction) return work()
    this.execute('BEGIN IMMEDIATE')
    this.#inTransaction = true
    try {
      const result = work()
      this.execute('COMMIT')
      return result
    } finally {
      this.#inTransaction = false
      if (this.#connection.isTransaction) this.execute('ROLLBACK')
    }
  }

  /**
   * For data that can be computed again. It is skipped on a full or read-only disk, so that the project can still be
   * read and exported.
   */
  writeIfAble(work: () => void): void {
    try {
      this.write(work)
    } catch (error) {
      if (problemOf(error).code !== 'project-unavailable') throw error
    }
  }

  nextId(counter: Counter): number {
    return this.get<{ next: number }>('SELECT next FROM counters WHERE name = ?', counter)?.next ?? 1
  }

  /** @returns The first of `count` consecutive new ids. */
  takeIds(counter: Counter, count: number): number {
    const next = this.nextId(counter)
    this.run('REPLACE INTO counters VALUES (?, ?)', counter, next + count)
    return next
  }

  close(): void {
    // The file stays open until `releaseClosedFiles`, so any lock is released first.
    if (this.#connection.isTransaction) this.#connection.exec('ROLLBACK')
    this.#statements.clear()
    this.#connection.close()
    if (this.path !== IN_MEMORY) noteClosedFile()
  }

  execute(sql: string): void {
    this.#explained(() => this.#connection.exec(sql))
  }

  #statement(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #explained<Result>(work: () => Result, file = this.path): Result {
    try {
      return work()
    } catch (error) {
      const { message, errcode = CODE_OF_MESSAGE.get(message) ?? 0 } = error as Error & { errcode?: number }
      const problem = PROBLEMS.get(errcode) ?? PROBLEMS.get(errcode & 0xff)
      throw problem ? new InputError({ ...problem, file }) : error
    }
  }
}

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength)

/**
 * Copies the bytes to a buffer of their own, because typed arrays need an alignment that a stored blob may not have.
 */
export const bufferOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer
