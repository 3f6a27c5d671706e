// Deletes the undo history, all data that only Undo or Redo could restore, and every trace of text that is gone.
import { createHash } from 'node:crypto'
import { type Original, unpackedPieces } from '../formats/io/original'
import { cutRunsDown } from './cutting-runs'
import type { Database } from './database'
import { initialise } from './edits'
import { loadExperiment, type StoredExperiment } from './experiments'
import { eraseQuotes } from './labels/erasing'
import { eraseSettledText } from './labels/lost-words'
import type { Project } from './project'
import { documentIdsOf, revisionsInUse } from './runs'
import { setting } from './settings'

/** A document may be stored as a patch on another, which must then stay too. */
const UNNEEDED_DOCUMENTS = `
  DELETE FROM documents WHERE id NOT IN (
    WITH RECURSIVE needed(id) AS (
      SELECT value FROM json_each(?) UNION SELECT base FROM documents JOIN needed USING (id) WHERE base NOT NULL
    ) SELECT id FROM needed
  )`

const PRESENT_SOURCES = 'SELECT source FROM documents JOIN corpus ON document = documents.id'

/** The present documents, and their earlier divisions into words. Those have the same text. */
const documentsOfPresentText = (database: Database): number[] =>
  database.all<{ id: number }>(`SELECT id FROM documents WHERE source IN (${PRESENT_SOURCES})`).map(({ id }) => id)

/** An experiment's results are a state for each word, so they mean nothing once its text is gone. */
export function experimentsOnLostText({ database, settings }: Project): StoredExperiment[] {
  const present = new Set(documentsOfPresentText(database))
  const experiments = settings.experiments.map((id) => loadExperiment(database, id))
  return experiments.filter(({ documentIds }) => !documentIds.every((id) => present.has(id)))
}

const textOfSources = (database: Database, condition: string): string =>
  database
    .all<{ text: string }>(`SELECT text FROM sources WHERE ${condition}`)
    .map(({ text }) => text)
    .join('\n')

function digestsOfSources(database: Database, condition: string): string[] {
  return database.all<{ id: number }>(`SELECT id FROM sources WHERE ${condition}`).flatMap(({ id }) => {
    const hash = createHash('sha256')
    const source = database.one<Original>('SELECT name, bytes AS gzipped FROM sources WHERE id = ?', id)
    try {
      for (const piece of unpackedPieces(source)) hash.update(piece)
      return hash.digest('hex')
    } catch {
      // A damaged copy matches no file, and must not stop the compacting.
      return []
    }
  })
}

/** A file's name may be that of a speaker. Its digest stays, so no export replaces the file while it is unchanged. */
function forgetPathsOfLostText(database: Database): void {
  const lost = digestsOfSources(database, `id NOT IN (${PRESENT_SOURCES})`)
  if (lost.length === 0) return
  database.run(
    `UPDATE inputs SET path = NULL
     WHERE digest IN (SELECT value FROM json_each(?) EXCEPT SELECT value FROM json_each(?))`,
    JSON.stringify(lost),
    JSON.stringify(digestsOfSources(database, `id IN (${PRESENT_SOURCES})`)),
  )
}

/** Call it inside a transaction, and reload the project afterwards. It changes no word, label or tag of the text. */
export function dropHistory(project: Project): void {
  const { database, settings, runs, wholeText } = project
  const keepOnly = (table: string, column: string, kept: readonly unknown[]): void =>
    void database.run(
      `DELETE FROM ${table} WHERE ${column} NOT IN (SELECT value FROM json_each(?))`,
      JSON.stringify(kept),
    )
  const runIds = runs.map(({ id }) => id)
  const lostExperiments = experimentsOnLostText(project).map(({ id }) => id)
  const experiments = settings.experiments.filter((id) => !lostExperiments.includes(id))
  database.run('DELETE FROM edits')
  initialise(database, [setting('deletedRuns', []), setting('experiments', experiments)])
  keepOnly('state_names', 'run', runIds)
  keepOnly('run_words', 'run', runIds)
  keepOnly('runs', 'id', runIds)
  keepOnly('trials', 'plan', experiments)
  keepOnly('plans', 'id', experiments)
  cutRunsDown(database, wholeText, documentsOfPresentText(database))
  forgetPathsOfLostText(database)
  eraseQuotes(database, () => ({
    erased: textOfSources(database, `id NOT IN (${PRESENT_SOURCES})`),
    present: textOfSources(database, `id IN (${PRESENT_SOURCES})`),
  }))
  eraseSettledText(database)

  const documents = [
    ...wholeText.documents.map(({ id }) => id),
    ...revisionsInUse(database).flatMap(documentIdsOf),
    ...experiments.flatMap((id) => loadExperiment(database, id).documentIds),
  ]
  keepOnly('run_words', 'document', documents)
  keepOnly('gold', 'document', documents)
  keepOnly('gold_values', 'document', documents)
  database.run(UNNEEDED_DOCUMENTS, JSON.stringify(documents))
  database.run('DELETE FROM sources WHERE id NOT IN (SELECT source FROM documents)')
}
