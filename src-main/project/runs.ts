import type { Corpus, Document } from '../corpus/corpus'
import type { WordStates } from '../hmm/model'
import type { RunModel } from '../hmm/run'
import { packLabel } from '../knowledge/pack'
import { bufferOf, bytesOf, type Database } from './database'
import { checkStored, parseStored, STORED } from './stored'

/** A run without its parameters, which are large and seldom needed. */
export interface StoredRun extends Pick<RunModel, 'settings' | 'findings' | 'knowledge'> {
  readonly id: number
  readonly at: string
  /** The revision of the corpus that it was trained on. */
  readonly revision: string
  /** The revision that the learner studies. It is a later one if the words have changed much. */
  readonly studied: string
  /** Whether Tagwright trained it by itself, because the questions needed one. */
  readonly isUnasked: boolean
  /** The ids of the knowledge's tags, which may since have been renamed. */
  readonly tagIds: readonly number[]
}

/** Documents never change, so their ids say exactly which words a corpus has. */
export const revisionOf = ({ documents }: Pick<Corpus, 'documents'>): string => documents.map(({ id }) => id).join()

export function storeRun(
  database: Database,
  run: RunModel,
  corpus: Corpus,
  tagIds: readonly number[],
  { isUnasked = false } = {},
): number {
  return database.run(
    `INSERT INTO runs (at, revision, tag_ids, settings, findings, knowledge, forms, transitions, emissions, unasked)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    new Date().toISOString(),
    revisionOf(corpus),
    ...[tagIds, run.settings, run.findings, run.knowledge, run.forms].map((value) => JSON.stringify(value)),
    bytesOf(run.parameters.transitions),
    bytesOf(run.parameters.emissions),
    Number(isUnasked),
  )
}

/** Puts the same run, trained on other text or knowledge, in its place. It then has no states for any word. */
export function replaceRun(
  database: Database,
  id: number,
  run: RunModel,
  corpus: Corpus,
  tagIds: readonly number[],
): void {
  database.run(
    `UPDATE runs SET at = ?, revision = ?, studied = NULL, tag_ids = ?, settings = ?, findings = ?, knowledge = ?, forms = ?,
     transitions = ?, emissions = ? WHERE id = ?`,
    new Date().toISOString(),
    revisionOf(corpus),
    ...[tagIds, run.settings, run.findings, run.knowledge, run.forms].map((value) => JSON.stringify(value)),
    bytesOf(run.parameters.transitions),
    bytesOf(run.parameters.emissions),
    id,
  )
  database.run('DELETE FROM run_words WHERE run = ?', id)
}

export function setStudied(database: Database, run: StoredRun, revision: string): void {
  database.run('UPDATE runs SET studied = nullif(?, revision) WHERE id = ?', revision, run.id)
}

/** Every revision that a run was trained on, or whose study it uses. */
export const revisionsInUse = (database: Database): string[] =>
  database
    .all<{ revision: string }>('SELECT revision FROM runs UNION SELECT studied FROM runs WHERE studied NOT NULL')
    .map(({ revision }) => revision)

/** A run without its parameters or its knowledge, which may include a whole dictionary. */
export interface RunHeader extends Omit<StoredRun, 'knowledge'> {
  /** The packs' names, as they would be given to `--knowledge`. */
  readonly packs: readonly string[]
  readonly usesGold: boolean
}

export const headerOf = ({ knowledge: { packs }, ...rest }: StoredRun): RunHeader => ({
  ...rest,
  packs: packs.map(packLabel),
  usesGold: packs.some((pack) => pack.usesGold),
})

/**
 * The revision of a run whose own text has been deleted. The text that stands in for it comes first. The old revision
 * follows a semicolon, so that runs on different texts keep their own analyses.
 */
export const standingInFor = (revision: string, text: Pick<Corpus, 'documents'>): string =>
  `${revisionOf(text)};${revision}`

export const hasLostItsText = (revision: string): boolean => revision.includes(';')

export const documentIdsOf = (revision: string): number[] => revision.split(';')[0].split(',').map(Number)

export const runIds = (database: Database): number[] =>
  database.all<{ id: number }>('SELECT id FROM runs ORDER BY id').map(({ id }) => id)

export function loadRun(database: Database, id: number): StoredRun {
  const row = database.one<
    Record<'at' | 'revision' | 'tag_ids' | 'settings' | 'findings' | 'knowledge' | 'studied', string> & {
      unasked: number
    }
  >(
    'SELECT at, revision, coalesce(studied, revision) AS studied, unasked, tag_ids, settings, findings, knowledge FROM runs WHERE id = ?',
    id,
  )
  const { at, revision, studied } = row
  for (const own of [revision, studied]) parseStored(database, STORED.documentIds, JSON.stringify(documentIdsOf(own)))
  const tagIds = parseStored(database, STORED.ids, row.tag_ids)
  const settings = parseStored(database, STORED.runSettings, row.settings)
  const findings = parseStored(database, STORED.findings, row.findings)
  const knowledge = parseStored(database, STORED.knowledge, row.knowledge)
  const fitsStates = (tags: readonly number[]): boolean =>
    tags.length === settings.stateCount && tags.every((tag) => tag < tagIds.length)
  checkStored(
    database,
    tagIds.length === knowledge.tags.length && [findings.bindings, findings.givenNames].every(fitsStates),
  )
  return { id, at, revision, studied, isUnasked: row.unasked === 1, tagIds, settings, findings, knowledge }
}

export function loadModel(database: Database, run: StoredRun): RunModel {
  const row = database.one<{ forms: string; transitions: Uint8Array; emissions: Uint8Array }>(
    'SELECT forms, transitions, emissions FROM runs WHERE id = ?',
    run.id,
  )
  const forms = parseStored(database, STORED.names, row.forms)
  const { stateCount } = run.settings
  const table = (bytes: Uint8Array, rows: number): Float32Array => {
    checkStored(database, bytes.length === 4 * rows * stateCount)
    return new Float32Array(bufferOf(bytes))
  }
  const parameters = {
    transitions: table(row.transitions, stateCount + 1),
    emissions: table(row.emissions, forms.length),
  }
  return { ...run, forms, parameters }
}

/**
 * Stores the states of a corpus's words, one document at a time. States that are already stored are never changed.
 * @param origin Whether they come from the run's training, or from decoding the documents afterwards.
 * @param positions Which of the corpus's documents to store. By default, all.
 */
export function storeWordStates(
  database: Database,
  run: number,
  corpus: Corpus,
  words: WordStates,
  origin: 'training' | 'decoding',
  positions: Iterable<number> = corpus.documents.keys(),
): void {
  for (const at of positions) {
    const [first, end] = corpus.documentStarts.subarray(at)
    const blobs = [words.states, words.confidence].map((values) => bytesOf(values.subarray(first, end)))
    const row = [run, corpus.documents[at].id, ...blobs, Number(origin === 'decoding')]
    database.run('INSERT OR IGNORE INTO run_words VALUES (?, ?, ?, ?, ?)', ...row)
  }
}

export function loadWordStates(
  database: Database,
  run: Pick<StoredRun, 'id' | 'settings'>,
  { id, starts }: Document,
): WordStates | undefined {
  const row = database.get<Record<'states' | 'confidence', Uint8Array>>(
    'SELECT states, confidence FROM run_words WHERE run = ? AND document = ?',
    run.id,
    id,
  )
  if (!row) return undefined
  const { states, confidence } = row
  const hasEveryWord = states.length === starts.length && confidence.length === 4 * starts.length
  checkStored(database, hasEveryWord && states.every((state) => state < run.settings.stateCount))
  return { states, confidence: new Float32Array(bufferOf(confidence)) }
}

/** Deletes the states of documents that were removed. If one is restored, decoding gives the same states again. */
export function dropDecodedStates(database: Database, documents: readonly number[]): void {
  database.run(
    'DELETE FROM run_words WHERE recomputable AND document IN (SELECT value FROM json_each(?))',
    JSON.stringify(documents),
  )
}
