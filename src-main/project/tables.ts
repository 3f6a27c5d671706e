// The tables that hold the user's work. They change only through edits.
import type { Database } from './database'
import type { WorkTables } from './labels/rows'

interface EditableTables extends WorkTables {
  /** If `name` is null, the document has the name of its file. */
  corpus: { key: { position: number }; values: { document: number; name: string | null; background: number } }
  tags: {
    key: { id: number }
    values: { name: string; description: string; upos: string; hue: number; formerly: string; examples: string | null }
  }
  /** A null tag removes the name that the knowledge gave. */
  state_names: { key: { run: number; state: number }; values: { tag: number | null; decision: number | null } }
  /** A null body stands for the built-in pack of that name. */
  packs: { key: { name: string }; values: { enabled: number; body: string | null } }
  settings: { key: { name: string }; values: { value: string } }
}

export type Table = keyof EditableTables
export type Key<T extends Table> = EditableTables[T]['key']
export type Values<T extends Table> = EditableTables[T]['values']
export type Row<T extends Table> = Key<T> & Values<T>

// prettier-ignore
export const TABLES = [
  'corpus', 'tags', 'labels', 'marks', 'checks', 'lost_words', 'audits', 'state_names', 'packs', 'settings',
] as const satisfies Table[]

type Columns = Record<'key' | 'values', readonly string[]>

const knownColumns = new WeakMap<Database, Partial<Record<Table, Columns>>>()

/**
 * The only column names that may be put into SQL, whatever a stored edit says. They are safe, because a file whose schema
 * is not ours is never opened.
 */
export function columnsOf(database: Database, table: Table): Columns {
  const known = knownColumns.get(database) ?? {}
  if (known[table]) return known[table]
  const namesWhere = (condition: string): string[] =>
    database
      .all<{ name: string }>(`SELECT name FROM pragma_table_info(?) WHERE ${condition} ORDER BY pk, cid`, table)
      .map(({ name }) => name)
  knownColumns.set(database, known)
  return (known[table] = { key: namesWhere('pk'), values: namesWhere('NOT pk') })
}

/** Sets a row, or removes it if `values` is null. With `formerKey`, the row that has that key gets the new one. */
export type Assignment = {
  [T in Table]: { table: T; key: Key<T>; values: Values<T> | null; formerKey?: Key<T> }
}[Table]

export function rowsOf<T extends Table>(database: Database, table: T): Row<T>[] {
  return database.all<Row<T>>(`SELECT * FROM ${table} ORDER BY ${columnsOf(database, table).key.join()}`)
}
