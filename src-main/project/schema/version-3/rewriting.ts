// Moves rows into new tables, and rewrites each step of the history to match. It plays the history in memory, because
// a step holds only what it changed.
import { type Cells, type Change, changeBetween, packChanges, unpackChanges } from '../../changes'
import type { Sql } from '../../sql'
import { replaced, reversed } from '../../text-changes'
import { unlessDamaged } from '../version-2'

export interface TableRow {
  readonly table: string
  readonly row: Cells
}

export interface Rewriting {
  /** The key columns of the old tables, and of the new. */
  readonly oldKeys: Readonly<Record<string, readonly string[]>>
  readonly newKeys: Readonly<Record<string, readonly string[]>>
  /** The old rows of one group are converted together. */
  groupOf(row: TableRow): string
  convert(group: readonly TableRow[]): TableRow[]
}

const nameOf = (keys: Rewriting['oldKeys'], { table, row }: TableRow): string =>
  [table, ...keys[table].map((column) => row[column])].join('\n')

const stepsOf = (database: Sql, condition = 'TRUE ORDER BY id'): number[] =>
  database.all<{ id: number }>(`SELECT id FROM edits WHERE ${condition}`).map(({ id }) => id)

const changesOf = (database: Sql, id: number): Change[] =>
  unpackChanges(database, database.one<{ changes: Uint8Array }>('SELECT changes FROM edits WHERE id = ?', id).changes)

const presentRows = (database: Sql, tables: readonly string[]): TableRow[] =>
  tables.flatMap((table) => database.all<Cells>(`SELECT * FROM ${table}`).map((row) => ({ table, row })))

/** Every row that these tables have or have had. A row from the history may have only some of its columns. */
export function* rowsEver(database: Sql, tables: readonly string[]): Generator<TableRow> {
  for (const table of tables) yield* presentRows(database, [table])
  for (const id of stepsOf(database))
    for (const { table, before, after } of unlessDamaged(() => changesOf(database, id)) ?? [])
      for (const row of tables.includes(table) ? [before, after] : []) if (row) yield { table, row }
}

/** The old tables at one point of the history. */
class OldTables {
  readonly #rewriting: Rewriting
  readonly #rows = new Map<string, TableRow>()
  readonly #groups = new Map<string, TableRow[]>()

  constructor(rewriting: Rewriting, rows: readonly TableRow[]) {
    this.#rewriting = rewriting
    for (const row of rows) this.#add(row)
  }

  *newRows(groups: Iterable<string> = this.#groups.keys()): Generator<TableRow> {
    const { oldKeys, convert } = this.#rewriting
    for (const group of groups) {
      const rows = this.#groups.get(group) ?? []
      if (rows.length > 0) yield* convert(rows.toSorted((a, b) => (nameOf(oldKeys, a) < nameOf(oldKeys, b) ? -1 : 1)))
    }
  }

  /** Undoes or redoes the changes. @returns What that does to the new tables, as changes that a redo would make. */
  play(changes: readonly Change[], isRedo: boolean): Change[] {
    const { oldKeys, newKeys, groupOf } = this.#rewriting
    const moves = changes.map(({ table, before, after, texts }) => {
      const from = isRedo ? before : after
      const to = isRedo ? after : before
      const present = this.#rows.get(nameOf(oldKeys, { table, row: from ?? to ?? {} }))
      const row = to && { ...(from && present?.row), ...to }
      for (const [column, replacements] of row ? Object.entries(texts) : [])
        Object.assign(row ?? {}, {
          [column]: replaced(String(present?.row[column]), isRedo ? replacements : reversed(replacements)),
        })
      return { present, next: row && { table, row } }
    })
    const groups = new Set(
      moves.flatMap(({ present, next }) => [present, next].flatMap((own) => (own ? groupOf(own) : []))),
    )
    const byName = (): Map<string, TableRow> =>
      new Map(Array.from(this.newRows(groups), (own) => [nameOf(newKeys, own), own]))
    const first = byName()
    for (const { present, next } of moves) {
      if (present) this.#remove(present)
      if (next) this.#add(next)
    }
    const [before, after] = isRedo ? [first, byName()] : [byName(), first]
    return Array.from(new Map([...before, ...after])).flatMap(
      ([name, { table }]) =>
        changeBetween(table, newKeys[table], before.get(name)?.row ?? null, after.get(name)?.row ?? null) ?? [],
    )
  }

  #add(row: TableRow): void {
    const group = this.#rewriting.groupOf(row)
    this.#rows.set(nameOf(this.#rewriting.oldKeys, row), row)
    if (!this.#groups.get(group)?.push(row)) this.#groups.set(group, [row])
  }

  #remove(row: TableRow): void {
    const group = this.#rewriting.groupOf(row)
    this.#rows.delete(nameOf(this.#rewriting.oldKeys, row))
    this.#groups.set(group, this.#groups.get(group)?.filter((other) => other !== row) ?? [])
  }
}

/** @param replaceTables Drops the old tables and makes the new, empty ones. */
export function rewrite(database: Sql, rewriting: Rewriting, replaceTables: () => void): void {
  const present = presentRows(database, Object.keys(rewriting.oldKeys))
  replaceTables()
  for (const { table, row } of new OldTables(rewriting, present).newRows()) {
    const columns = Object.keys(row)
    database.run(
      `REPLACE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`,
      ...Object.values(row),
    )
  }
  for (const isRedo of [false, true]) {
    const steps = stepsOf(database, isRedo ? 'undone ORDER BY id' : 'NOT undone ORDER BY id DESC')
    const tables = new OldTables(rewriting, steps.length > 0 ? present : [])
    const isOld = ({ table }: Change): boolean => Object.hasOwn(rewriting.oldKeys, table)
    for (const id of steps) {
      const packed = unlessDamaged(() => {
        const changes = changesOf(database, id)
        return packChanges([
          ...changes.filter((change) => !isOld(change)),
          ...tables.play(changes.filter(isOld), isRedo),
        ])
      })
      database.run('UPDATE edits SET changes = ? WHERE id = ?', packed ?? Buffer.from('damaged'), id)
    }
  }
}
