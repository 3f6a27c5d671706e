import type { Corpus } from '../corpus/corpus'
import type { WordStates } from '../hmm/model'
import type { RunModel } from '../hmm/run'
import { bufferOf, bytesOf, type Database } from './database'

/** A run without its parameters, which are large and seldom needed. */
export interface StoredRun extends Pick<RunModel, 'settings' | 'findings' | 'knowledge'> {
  readonly id: number
  readonly at: string
  /** Of the corpus that it was trained on. */
  readonly revision: string
  /** The ids of the knowledge's tags, which may since have been renamed. */
  readonly tagIds: readonly number[]
}

/** Documents never change, so their ids say exactly which words a corpus has. */
export const revisionOf = ({ documents }: Pick<Corpus, 'documents'>): string => documents.map(({ id }) => id).join()

export function storeRun(database: Database, run: RunModel, corpus: Corpus, tagIds: readonly number[]): number {
  return database.run(
    `INSERT INTO runs (at, revision, tag_ids, settings, findings, knowledge, forms, transitions, emissions)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    new Date().toISOString(),
    revisionOf(corpus),
    ...[tagIds, run.settings, run.findings, run.knowledge, run.forms].map((value) => JSON.stringify(value)),
    bytesOf(run.parameters.transitions),
    bytesOf(run.parameters.emissions),
  )
}

export const runIds = (database: Database): number[] =>
  database.all<{ id: number }>('SELECT id FROM runs ORDER BY id').map(({ id }) => id)

export function loadRun(database: Database, id: number): StoredRun {
  const [row] = database.all<Record<'at' | 'revision' | 'tag_ids' | 'settings' | 'findings' | 'knowledge', string>>(
    'SELECT at, revision, tag_ids, settings, findings, knowledge FROM runs WHERE id = ?',
    id,
  )
  return {
    id,
    at: row.at,
    revision: row.revision,
    tagIds: JSON.parse(row.tag_ids) as number[],
    settings: JSON.parse(row.settings) as StoredRun['settings'],
    findings: JSON.parse(row.findings) as StoredRun['findings'],
    knowledge: JSON.parse(row.knowledge) as StoredRun['knowledge'],
  }
}

export function loadModel(database: Database, run: StoredRun): RunModel {
  const [row] = database.all<{ forms: string; transitions: Uint8Array; emissions: Uint8Array }>(
    'SELECT forms, transitions, emissions FROM runs WHERE id = ?',
    run.id,
  )
  const [transitions, emissions] = [row.transitions, row.emissions].map((bytes) => new Float32Array(bufferOf(bytes)))
  return { ...run, forms: JSON.parse(row.forms) as string[], parameters: { transitions, emissions } }
}

/** Stores the states of all of a corpus's words, a document at a time. */
export function storeWordStates(database: Database, run: number, corpus: Corpus, words: WordStates): void {
  corpus.documents.forEach(({ id }, at) => {
    const own = [words.states, words.confidence].map((all) =>
      all.subarray(corpus.documentStarts[at], corpus.documentStarts[at + 1]),
    )
    database.run('REPLACE INTO run_words VALUES (?, ?, ?, ?)', run, id, ...own.map(bytesOf))
  })
}

export function loadWordStates(database: Database, run: number, document: number): WordStates | undefined {
  const row = database.get<Record<'states' | 'confidence', Uint8Array>>(
    'SELECT states, confidence FROM run_words WHERE run = ? AND document = ?',
    run,
    document,
  )
  return row && { states: row.states, confidence: new Float32Array(bufferOf(row.confidence)) }
}
