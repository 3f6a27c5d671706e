// Every edit to the user's work is a step of the history, which can be undone and redone.
import { addition, type Cells, type Change, changeBetween, packChanges, unpackChanges } from './changes'
import type { Database } from './database'
import { checkStored } from './stored'
import { type Assignment, columnsOf, type Table, TABLES } from './tables'
import { replaced, reversed } from './text-changes'

export type Direction = 'undo' | 'redo'

const equalities = (columns: readonly string[]): string[] => columns.map((column) => `${column} = ?`)
const whereKey = (database: Database, table: Table): string =>
  `WHERE ${equalities(columnsOf(database, table).key).join(' AND ')}`
const keyOf = (database: Database, table: Table, row: object): Cells[string][] =>
  columnsOf(database, table).key.map((column) => (row as Cells)[column])

const findRow = (database: Database, table: Table, key: object): Cells | undefined =>
  database.get<Cells>(`SELECT * FROM ${table} ${whereKey(database, table)}`, ...keyOf(database, table, key))

/** An assignment's key and values may be objects with further fields. A value that it leaves out is null. */
function rowOf(database: Database, { table, key, values }: Assignment): Cells | null {
  if (!values) return null
  const row: Record<string, Cells[string]> = {}
  const columns = columnsOf(database, table)
  for (const column of columns.key) row[column] = (key as Cells)[column]
  for (const column of columns.values) row[column] = (values as Cells)[column] ?? null
  return row
}

/** A column that the row does not name gets its default. */
function insert(database: Database, table: Table, row: Cells): void {
  const columns = Object.keys(row)
  database.run(
    `REPLACE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`,
    ...Object.values(row),
  )
}

function apply(database: Database, change: Change, direction: Direction): void {
  const table = change.table as Table
  const [from, to] = direction === 'redo' ? [change.before, change.after] : [change.after, change.before]
  if (!from) return insert(database, table, to ?? {})
  if (!to)
    return void database.run(`DELETE FROM ${table} ${whereKey(database, table)}`, ...keyOf(database, table, from))
  const cells = { ...to }
  for (const [column, replacements] of Object.entries(change.texts)) {
    const present = String(findRow(database, table, from)?.[column])
    const text = replaced(present, direction === 'redo' ? replacements : reversed(replacements))
    checkStored(database, text !== undefined)
    cells[column] = text
    // Otherwise SQLite stores the new text before it frees the old one, and the file grows by its whole length.
    database.run(`UPDATE ${table} SET ${column} = '' ${whereKey(database, table)}`, ...keyOf(database, table, from))
  }
  database.run(
    `UPDATE ${table} SET ${equalities(Object.keys(cells)).join()} ${whereKey(database, table)}`,
    ...Object.values(cells),
    ...keyOf(database, table, from),
  )
}

/** A treebank brings three labels for each word, and one statement for many rows takes half the time. */
const ROWS_AT_ONCE = 200

/** Handing a value to SQLite is slow, so one that all the rows share is handed over once. */
function insertTogether(database: Database, table: Table, rows: readonly Cells[]): void {
  const columns = Object.keys(rows[0])
  const isShared = (column: string): boolean => rows.every((row) => row[column] === rows[0][column])
  const varying = rows.length < ROWS_AT_ONCE ? columns : columns.filter((column) => !isShared(column))
  const shared = columns.filter((column) => !varying.includes(column))
  const cells = shared.map((column) => rows[0][column])
  for (const row of rows) for (const column of varying) cells.push(row[column])
  const marks = `(${varying.map(() => '?').join()})`
  database.run(
    `REPLACE INTO ${table} (${[...shared, ...varying].join()})
     SELECT ${'?, '.repeat(shared.length)}* FROM (VALUES ${`${marks},`.repeat(rows.length - 1)}${marks})`,
    ...cells,
  )
}

/** Collects rows, and writes them together. */
function inserter(database: Database): { add(table: Table, row: Cells): void; flush(): void } {
  let table: Table | undefined
  let waiting: Cells[] = []
  function flush(): void {
    if (table && waiting.length > 0) insertTogether(database, table, waiting)
    waiting = []
  }
  function add(next: Table, row: Cells): void {
    if (waiting.length === ROWS_AT_ONCE || table !== next) flush()
    table = next
    waiting.push(row)
  }
  return { add, flush }
}

/** Writes a new project's first contents, without adding a step to the history. */
export function initialise(database: Database, assignments: Iterable<Assignment>): void {
  const rows = inserter(database)
  for (const assignment of assignments) {
    const row = rowOf(database, assignment)
    if (row) rows.add(assignment.table, row)
  }
  rows.flush()
}

export interface Step {
  /** An id is never reused. */
  readonly id: number
  readonly description: string
}

/** Told of each row that is about to be different. `key` has at least the columns of the row's key. */
export type OnRowChange = (table: Table, key: Cells) => void

/** An edit in the making, inside a transaction. Its rows are written at once, so that later parts of it can read them. */
export class Edit {
  readonly #database: Database
  readonly #onChange: OnRowChange
  /** However often a row is written, the step has one change for it. */
  readonly #rows = new Map<string, { readonly original: Cells | null; readonly change: Change | undefined }>()
  /** By table, until `write` is used on it: the rows of `add`. None can be there twice, so they need no index. */
  readonly #added = new Map<Table, Cells[] | null>()

  constructor(database: Database, onChange: OnRowChange) {
    this.#database = database
    this.#onChange = onChange
  }

  write(assignment: Assignment): void {
    const database = this.#database
    const { table, key, formerKey = key } = assignment
    for (const row of this.#added.get(table) ?? []) this.#record(table, row, null, row)
    this.#added.set(table, null)
    const change = this.#record(table, key, findRow(database, table, formerKey) ?? null, rowOf(database, assignment))
    if (!change) return
    this.#onChange(table, key as Cells)
    apply(database, change, 'redo')
  }

  /** As `write`, for rows whose keys are certainly free. It is several times quicker. */
  add(assignments: readonly Assignment[]): void {
    const rows = inserter(this.#database)
    for (const assignment of assignments) {
      const { table } = assignment
      const row = rowOf(this.#database, assignment)
      if (!row) continue
      if (!this.#added.has(table)) this.#added.set(table, [])
      if (!this.#added.get(table)?.push(row)) this.#record(table, row, null, row)
      this.#onChange(table, row)
      rows.add(table, row)
    }
    rows.flush()
  }

  #record(table: Table, key: object, before: Cells | null, after: Cells | null): Change | undefined {
    const keyColumns = columnsOf(this.#database, table).key
    const change = changeBetween(table, keyColumns, before, after)
    if (!change) return undefined
    const name = `${table} ${keyOf(this.#database, table, key).join('\n')}`
    const { original } = this.#rows.get(name) ?? { original: before }
    const whole = original === before ? change : changeBetween(table, keyColumns, original, after)
    this.#rows.set(name, { original, change: whole })
    return change
  }

  /** Adds the edit to the history as one step. @returns Null if it has changed nothing. */
  finish(description: string): Step | null {
    const changes = [...this.#rows.values()].flatMap(({ change }) => change ?? [])
    for (const [table, rows] of this.#added) for (const row of rows ?? []) changes.push(addition(table, row))
    if (changes.length === 0) return null
    this.#database.run('DELETE FROM edits WHERE undone')
    const id = this.#database.run(
      'INSERT INTO edits (description, undone, changes) VALUES (?, 0, ?)',
      description,
      packChanges(changes),
    )
    return { id, description }
  }
}

/** Checks a stored step's table and column names, because they go into SQL and the file may come from someone else. */
function fitsItsTable(database: Database, { table, before, after, texts }: Change): boolean {
  const known = TABLES.find((own) => own === table)
  if (!known || !(before ?? after)) return false
  const { key, values } = columnsOf(database, known)
  const rows = [before, after].filter((row) => row !== null)
  return (
    rows.every((row) => key.every((column) => column in row)) &&
    [...rows, texts].every((part) => Object.keys(part).every((name) => key.includes(name) || values.includes(name)))
  )
}

const NEXT_EDIT: Record<Direction, string> = {
  undo: 'FROM edits WHERE NOT undone ORDER BY id DESC LIMIT 1',
  redo: 'FROM edits WHERE undone ORDER BY id LIMIT 1',
}

export const nextStep = (database: Database, direction: Direction): Step | undefined =>
  database.get<Step>(`SELECT id, description ${NEXT_EDIT[direction]}`)

/** For each row of a table that a step changes: its key, and perhaps some of its other columns. */
export function rowsChangedBy(database: Database, step: number, table: Table): Cells[] {
  const { changes } = database.one<{ changes: Uint8Array }>('SELECT changes FROM edits WHERE id = ?', step)
  return unpackChanges(database, changes)
    .filter((own) => own.table === table)
    .map(({ before, after }) => before ?? after ?? {})
}

/** @returns Null if there is no such step. */
export function stepHistory(database: Database, direction: Direction, onChange: OnRowChange): Step | null {
  return database.write(() => {
    const step = database.get<Step & { changes: Uint8Array }>(`SELECT * ${NEXT_EDIT[direction]}`)
    if (!step) return null
    const changes = unpackChanges(database, step.changes)
    checkStored(
      database,
      changes.every((change) => fitsItsTable(database, change)),
    )
    for (const change of changes) {
      onChange(change.table as Table, change.before ?? change.after ?? {})
      apply(database, change, direction)
    }
    database.run('UPDATE edits SET undone = ? WHERE id = ?', Number(direction === 'undo'), step.id)
    return { id: step.id, description: step.description }
  })
}
