// A run and its analysis list every form of the text that was trained on. This takes out those of text that is gone.
import { rowOf } from '../arrays'
import { piecesOf } from '../classes/vectors'
import type { Corpus } from '../corpus/corpus'
import { lowerCased, normalised, spellingOf, type Words } from '../corpus/forms'
import type { RunModel } from '../hmm/run'
import { type Knowledge, withListedForms } from '../knowledge/pack'
import type { Analysis } from '../learner/analysis'
import { analysisKeyOf, loadAnalysis, storeAnalysis } from './analyses'
import { bytesOf, type Database } from './database'
import { documentIdsOf, loadModel, loadRun, revisionsInUse, runIds, type StoredRun, standingInFor } from './runs'

/** Every key under which a run or an analysis may know a form of the text. */
function formKeysOf({ forms, language }: Pick<Words, 'forms' | 'language'>): Set<string> {
  const typeset = forms.flatMap((form) => [normalised(form), lowerCased(form, language)])
  return new Set([...typeset, ...typeset.map(spellingOf)])
}

/** @param table Has a row for each of the names. */
function rowsKept(table: Uint8Array, names: readonly string[], kept: ReadonlySet<string>): Uint8Array {
  const width = table.length / names.length
  return Buffer.concat(names.flatMap((name, row) => (kept.has(name) ? [rowOf(table, row, width)] : [])))
}

/** The learner reads only the rows of forms that are in the text, so its tags do not change. */
function analysisCutTo({ forms, tables, vectors }: Analysis, kept: ReadonlySet<string>): Analysis {
  const keptPieces = new Set([...kept].flatMap(piecesOf))
  return {
    forms: forms.filter((form) => kept.has(form)),
    tables: Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, rowsKept(table, forms, kept)])),
    vectors: {
      pieces: vectors.pieces.filter((piece) => keptPieces.has(piece)),
      ofPieces: rowsKept(vectors.ofPieces, vectors.pieces, keptPieces),
      ofForms: rowsKept(vectors.ofForms, forms, kept),
    },
  }
}

/** Only the packs that were made from gold tags take their forms from the text. The others are the user's own. */
function knowledgeCutTo({ tags, packs }: Knowledge, kept: ReadonlySet<string>): Knowledge {
  return { tags, packs: packs.map((pack) => (pack.usesGold ? withListedForms(pack, (form) => kept.has(form)) : pack)) }
}

function emissionsCutTo(
  { forms, parameters, settings }: RunModel,
  kept: ReadonlySet<string>,
): { forms: string[]; emissions: Uint8Array } {
  const keptForms = forms.filter((form) => kept.has(form))
  // Decoding needs at least one row. No word has the empty form, and it favours no state.
  if (keptForms.length === 0) return { forms: [''], emissions: bytesOf(new Float32Array(settings.stateCount).fill(1)) }
  return { forms: keptForms, emissions: rowsKept(bytesOf(parameters.emissions), forms, kept) }
}

function cutDown(database: Database, run: StoredRun, text: Corpus, kept: ReadonlySet<string>): void {
  const revision = standingInFor(run.revision, text)
  const analysis = loadAnalysis(database, run.studied)
  const { forms, emissions } = emissionsCutTo(loadModel(database, run), kept)
  database.run(
    'UPDATE runs SET revision = ?, studied = NULL, knowledge = ?, forms = ?, emissions = ? WHERE id = ?',
    revision,
    JSON.stringify(knowledgeCutTo(run.knowledge, kept)),
    JSON.stringify(forms),
    emissions,
    run.id,
  )
  if (analysis?.forms.some((form) => kept.has(form))) storeAnalysis(database, revision, analysisCutTo(analysis, kept))
  // Unseen forms are decoded like the run's other forms, which are now fewer.
  database.run('UPDATE run_words SET recomputable = 0 WHERE run = ?', run.id)
}

/**
 * Afterwards no run or analysis in the database needs, or spells a form of, a document that does not stay. The words of
 * the text keep their states and tags. Call it inside a transaction.
 * @param text The whole present text.
 * @param staying The ids of the documents that stay. By default, those of the text.
 */
export function cutRunsDown(
  database: Database,
  text: Corpus,
  staying: readonly number[] = text.documents.map(({ id }) => id),
): void {
  const kept = formKeysOf(text)
  const stays = new Set(staying)
  for (const id of runIds(database)) {
    const run = loadRun(database, id)
    if (![run.revision, run.studied].flatMap(documentIdsOf).every((document) => stays.has(document)))
      cutDown(database, run, text, kept)
  }
  const analyses = revisionsInUse(database).map(analysisKeyOf)
  database.run('DELETE FROM analyses WHERE text NOT IN (SELECT value FROM json_each(?))', JSON.stringify(analyses))
  database.run('DELETE FROM run_words WHERE document NOT IN (SELECT value FROM json_each(?))', JSON.stringify(staying))
}

/** For a file that goes to someone else: takes the gold tags out of the knowledge of every run. */
export function dropGoldFromRuns(database: Database): void {
  for (const id of runIds(database)) {
    const { knowledge } = loadRun(database, id)
    database.run('UPDATE runs SET knowledge = ? WHERE id = ?', JSON.stringify(knowledgeCutTo(knowledge, new Set())), id)
  }
}
