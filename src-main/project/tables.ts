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

/** The only table and column names that may be put into SQL, whatever a stored edit says. */
export const COLUMNS: {
  readonly [T in Table]: { key: readonly (keyof Key<T>)[]; values: readonly (keyof Values<T>)[] }
} = {
  corpus: { key: ['position'], values: ['document', 'name', 'background'] },
  tags: { key: ['id'], values: ['name', 'description', 'upos', 'hue', 'formerly', 'examples'] },
  labels: {
    key: ['about', 'word', 'form', 'turn'],
    values: ['value', 'for_tag', 'annotator', 'at', 'decision', 'kind', 'standing'],
  },
  marks: { key: ['about', 'word', 'annotator'], values: ['mark', 'note', 'at'] },
  checks: { key: ['about', 'sentence', 'annotator'], values: ['at', 'standing', 'lost_word'] },
  lost_words: { key: ['word'], values: ['reason', 'source', 'successor', 'form', 'left_context', 'right_context'] },
  audits: {
    key: ['about', 'began', 'turn'],
    values: ['word', 'guess', 'answer', 'outcome', 'annotator', 'decisions', 'basis', 'revision', 'sources'],
  },
  state_names: { key: ['run', 'state'], values: ['tag', 'decision'] },
  packs: { key: ['name'], values: ['enabled', 'body'] },
  settings: { key: ['name'], values: ['value'] },
}
export const TABLES = Object.keys(COLUMNS) as Table[]

/** Sets a row, or removes it if `values` is null. With `formerKey`, the row that has that key gets the new one. */
export type Assignment = {
  [T in Table]: { table: T; key: Key<T>; values: Values<T> | null; formerKey?: Key<T> }
}[Table]

export function rowsOf<T extends Table>(database: Database, table: T): Row<T>[] {
  return database.all<Row<T>>(`SELECT * FROM ${table} ORDER BY ${COLUMNS[table].key.join()}`)
}
