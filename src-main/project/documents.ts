import type { Document } from '../corpus/corpus'
import type { Reading } from '../formats/format'
import type { ReadFile } from '../formats/formats'
import { bufferOf, bytesOf, type Database } from './database'

export interface StoredDocument extends Document {
  readonly sourceId: number
  /** Where it was imported from, so that an export never replaces it. */
  readonly path: string | null
  readonly reading: Reading
}

export interface NewSource {
  readonly name: string
  readonly path: string | null
  readonly bytes: Uint8Array
}

/** Stores a file and its words, which get new ids. It joins the corpus only through an edit. */
export function storeDocument(
  database: Database,
  source: NewSource,
  read: ReadFile,
): { id: number; firstWordId: number } {
  const sourceId = database.run(
    'INSERT INTO sources (name, path, reading, bytes, text) VALUES (?, ?, ?, ?, ?)',
    ...[source.name, source.path, JSON.stringify(read.reading), source.bytes, read.text],
  )
  const firstWordId = database.takeIds('word', read.starts.length)
  const wordIds = read.starts.map((_, word) => firstWordId + word)
  const id = database.run(
    'INSERT INTO documents (source, word_ids, starts, ends, sentence_starts) VALUES (?, ?, ?, ?, ?)',
    sourceId,
    ...[wordIds, read.starts, read.ends, read.sentenceStarts].map(bytesOf),
  )
  return { id, firstWordId }
}

type DocumentRow = Record<'word_ids' | 'starts' | 'ends' | 'sentence_starts', Uint8Array> &
  Record<'name' | 'reading' | 'text', string> & { source: number; path: string | null }

export function loadDocument(database: Database, id: number): StoredDocument {
  const [row] = database.all<DocumentRow>(
    'SELECT documents.*, name, path, reading, text FROM documents JOIN sources ON sources.id = source WHERE documents.id = ?',
    id,
  )
  const numbers = (bytes: Uint8Array): Int32Array => new Int32Array(bufferOf(bytes))
  return {
    id,
    sourceId: row.source,
    name: row.name,
    path: row.path,
    reading: JSON.parse(row.reading) as Reading,
    text: row.text,
    wordIds: numbers(row.word_ids),
    starts: numbers(row.starts),
    ends: numbers(row.ends),
    sentenceStarts: numbers(row.sentence_starts),
  }
}

export function loadSourceBytes(database: Database, { sourceId }: StoredDocument): Uint8Array {
  return database.all<{ bytes: Uint8Array }>('SELECT bytes FROM sources WHERE id = ?', sourceId)[0].bytes
}
