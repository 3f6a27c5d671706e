// The second schema, and the migration to it from the first.
import { createHash } from 'node:crypto'
import { gunzipSync } from 'node:zlib'
import { z } from 'zod'
import { LIMITS } from '../../errors'
import { type Cells, type Change, changeBetween, packChanges } from '../changes'
import { patchedNumbers } from '../patch'
import type { Sql } from '../sql'

const NEW_TABLES_AND_COLUMNS = `
  -- Every file that the project has read, so that no export replaces one. The digest is SHA-256, in hexadecimal.
  CREATE TABLE inputs (path TEXT, size INTEGER NOT NULL, digest TEXT NOT NULL, UNIQUE (digest, path)) STRICT;

  -- 1 if decoding the document again gives exactly these states, so that they may be dropped.
  ALTER TABLE run_words ADD COLUMN recomputable INTEGER NOT NULL DEFAULT 0;

  -- What the file said besides its words, as JSON.
  ALTER TABLE sources ADD COLUMN fields TEXT;
  -- Only where a token has several words: their forms, and which one each word has. With a base, both are patches.
  ALTER TABLE documents ADD COLUMN part_forms TEXT;
  ALTER TABLE documents ADD COLUMN parts BLOB;
  -- The name that the user has given the document, in place of its file's.
  ALTER TABLE corpus ADD COLUMN name TEXT;
  -- 1 for text that is only learned from.
  ALTER TABLE corpus ADD COLUMN background INTEGER NOT NULL DEFAULT 0;
  -- The tagger file that the project was started from, if any, and the id that each of its tags has here.
  CREATE TABLE starting_tagger (name TEXT NOT NULL, bytes BLOB NOT NULL, tag_ids TEXT NOT NULL) STRICT;
  -- What the user has divided by hand: a word itself, or whether a sentence begins with it.
  CREATE TABLE corrections (word INTEGER PRIMARY KEY, division INTEGER NOT NULL, opening INTEGER NOT NULL) STRICT;

  ALTER TABLE audit ADD COLUMN next_decision INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE audit ADD COLUMN guess INTEGER;
  ALTER TABLE audit ADD COLUMN was_labelled INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE audit ADD COLUMN run INTEGER;
  ALTER TABLE audit ADD COLUMN sample_size INTEGER;

  ALTER TABLE tags ADD COLUMN examples TEXT;
  -- tables.ts describes these.
  ALTER TABLE word_labels ADD COLUMN kind TEXT CHECK (kind IN ('accepted', 'ruling'));
  CREATE TABLE checked_sentences (
    word INTEGER NOT NULL, annotator TEXT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (word, annotator)
  ) STRICT;
  CREATE TABLE answers (
    word INTEGER NOT NULL, annotator TEXT NOT NULL, tag INTEGER NOT NULL REFERENCES tags DEFERRABLE INITIALLY DEFERRED,
    at TEXT NOT NULL, kind TEXT, PRIMARY KEY (word, annotator)
  ) STRICT;
  CREATE TABLE hidden_labels (
    word INTEGER PRIMARY KEY, tag INTEGER NOT NULL REFERENCES tags DEFERRABLE INITIALLY DEFERRED, kind TEXT
  ) STRICT;

  -- Compacting removes documents and plans, and their ids must not come back.
  INSERT INTO counters SELECT 'document', coalesce(max(id), 0) + 1 FROM documents;
  INSERT INTO counters SELECT 'plan', coalesce(max(id), 0) + 1 FROM plans;

  -- changes.ts says how a step is stored.
  ALTER TABLE edits RENAME TO edits_1;
  CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT, description TEXT NOT NULL, undone INTEGER NOT NULL, changes BLOB NOT NULL
  ) STRICT;
`

const LABEL = 'tag annotator at decision'

/** A step of version 1 lists its cells in this order, without names: the key's, then the others. */
const COLUMNS_1 = new Map(
  Object.entries({
    corpus: ['position', 'document'],
    tags: ['id', 'name description upos hue formerly'],
    word_labels: ['word', LABEL],
    form_labels: ['form', LABEL],
    state_names: ['run state', 'tag decision'],
    audit: ['word', 'tag annotator at turn'],
    held_labels: ['id', 'reason word form left_context right_context tag annotator at'],
    marks: ['word', 'mark note'],
    packs: ['name', 'enabled body'],
    settings: ['name', 'value'],
  }).map(([table, lists]) => [table, lists.map((list) => list.split(' '))]),
)

const cells = z.array(z.union([z.string(), z.number(), z.null()]))
const STEP_1 = z.array(z.tuple([z.string(), cells, cells.nullable(), cells.nullable()]))

/** Reconstructs the new columns of the audit's answers from the history, as far as possible. */
class AuditCircumstances {
  readonly byTurn = new Map<Cells[string], Cells>()
  #nextDecision = 1
  #run: Cells[string] = null

  /** Call it with each row that the steps write, in order. */
  follow(table: string, key: Cells[string], row: Cells | null): void {
    if (typeof row?.decision === 'number') this.#nextDecision = Math.max(this.#nextDecision, row.decision + 1)
    if (table === 'settings' && key === 'activeRun') this.#run = Number(row?.value) || null
    if (table === 'audit' && row && !this.byTurn.has(row.turn))
      this.byTurn.set(row.turn, { next_decision: this.#nextDecision, run: this.#run })
  }
}

function changesOf(json: string, circumstances: AuditCircumstances): Change[] {
  return STEP_1.parse(JSON.parse(json)).flatMap(([table, key, ...sides]) => {
    const [keyColumns, valueColumns] = z.array(z.array(z.string())).parse(COLUMNS_1.get(table))
    const [before, after] = sides.map((values): Cells | null => {
      if (!values) return null
      const all = cells.length(keyColumns.length + valueColumns.length).parse([...key, ...values])
      return Object.fromEntries([...keyColumns, ...valueColumns].map((column, at) => [column, all[at]]))
    })
    circumstances.follow(table, key[0], after)
    const completed = (row: Cells | null): Cells | null =>
      row && table === 'audit' ? { ...row, ...circumstances.byTurn.get(row.turn) } : row
    return changeBetween(table, keyColumns, completed(before), completed(after)) ?? []
  })
}

/** A damaged value must not stop the rest of the project from opening. It is reported later, when it is needed. */
export function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** Migrates one step at a time, because the whole history may not fit in memory. */
function migrateHistory(database: Sql): void {
  const circumstances = new AuditCircumstances()
  for (const { id } of database.all<{ id: number }>('SELECT id FROM edits_1 ORDER BY id')) {
    const { changes } = database.one<{ changes: string }>('SELECT changes FROM edits_1 WHERE id = ?', id)
    const packed = unlessDamaged(() => packChanges(changesOf(changes, circumstances))) ?? Buffer.from('damaged')
    database.run('INSERT INTO edits SELECT id, description, undone, ? FROM edits_1 WHERE id = ?', packed, id)
  }
  database.execute('DROP TABLE edits_1')
  for (const { word, turn } of database.all<Cells>('SELECT word, turn FROM audit')) {
    const { next_decision = 0, run = null } = circumstances.byTurn.get(turn) ?? {}
    database.run('UPDATE audit SET next_decision = ?, run = ? WHERE word = ?', next_decision, run, word)
  }
}

/** A document's word ids, and the numbers of the words that begin its sentences. */
type Division = readonly Int32Array[]

/** Version 1 did not record what was divided by hand, but its history has every such step. */
function recordCorrections(database: Sql): void {
  let last: { id: Cells[string]; division: Division } | undefined
  function divisionOf(id: Cells[string]): Division {
    if (last?.id === id) return last.division
    const row = database.one<{ base: number | null; word_ids: Uint8Array; sentence_starts: Uint8Array }>(
      'SELECT base, word_ids, sentence_starts FROM documents WHERE id = ? AND coalesce(base, 0) < id',
      id,
    )
    const base = row.base === null ? undefined : divisionOf(row.base)
    const division = [row.word_ids, row.sentence_starts]
      .map((bytes) => new Int32Array(new Uint8Array(bytes).buffer))
      .map((numbers, at) => (base ? patchedNumbers(base[at], numbers) : numbers))
    z.number().max(LIMITS.words).parse(division[0].length)
    last = { id, division }
    return division
  }
  function record(changes: string): void {
    const [, , before, after] = STEP_1.parse(JSON.parse(changes)).filter(([table]) => table === 'corpus')[0]
    const [[oldIds, oldStarts], [ids, starts]] = [before, after].map((values) => divisionOf(values?.[0] ?? null))
    const mark = (word: number, column: string): unknown =>
      database.run(
        `INSERT INTO corrections VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ${column} = 1`,
        ...[word, Number(column === 'division'), Number(column === 'opening')],
      )
    if (ids.length === oldIds.length) {
      const at = starts.findIndex((start, sentence) => start !== oldStarts[sentence])
      return void mark(ids[Math.min(starts[at], oldStarts[at])], 'opening')
    }
    const at = ids.findIndex((id, word) => id !== oldIds[word])
    for (const id of ids.subarray(at, at + (ids.length > oldIds.length ? 2 : 1))) mark(id, 'division')
    if (database.all('SELECT 1 FROM corrections WHERE word = ? AND opening', oldIds[at]).length > 0)
      mark(ids[at], 'opening')
  }
  const steps = database.all<{ changes: string }>(
    `SELECT changes FROM edits_1 WHERE description GLOB 'Split "*' OR description GLOB 'Join *'
     OR description GLOB 'Begin a sentence *' ORDER BY id`,
  )
  for (const { changes } of steps) unlessDamaged(() => record(changes))
}

function recordSources(database: Sql): void {
  for (const { id } of database.all<{ id: number }>('SELECT id FROM sources')) {
    const { bytes } = database.one<{ bytes: Uint8Array }>('SELECT bytes FROM sources WHERE id = ?', id)
    const file = unlessDamaged(() => gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes })) ?? Buffer.alloc(0)
    const digest = createHash('sha256').update(file).digest('hex')
    database.run('REPLACE INTO inputs SELECT path, ?, ? FROM sources WHERE id = ?', file.length, digest, id)
  }
  database.execute('ALTER TABLE sources DROP COLUMN path')
}

export function migrateToVersion2(database: Sql): void {
  database.execute(NEW_TABLES_AND_COLUMNS)
  recordCorrections(database)
  migrateHistory(database)
  recordSources(database)
}
