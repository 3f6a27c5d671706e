// Caches the learner's analysis of the raw text, because it takes seconds. It can always be computed again.
import { type Analysis, ANALYSIS_VERSION } from '../learner/analysis'
import type { Database } from './database'
import { revisionsInUse } from './runs'
import { parseStored, STORED } from './stored'

export const analysisKeyOf = (revision: string): string => `${ANALYSIS_VERSION}:${revision}`

export function storeAnalysis(database: Database, revision: string, { forms, tables, vectors }: Analysis): void {
  const encoded = (names: readonly string[]): Uint8Array => new TextEncoder().encode(JSON.stringify(names))
  const parts = { ...tables, ...vectors, forms: encoded(forms), pieces: encoded(vectors.pieces) }
  database.writeIfAble(() => {
    // The project may have been compacted while the text was studied. Its deleted forms must not come back.
    if (!revisionsInUse(database).includes(revision)) return
    for (const part of Object.entries(parts))
      database.run('REPLACE INTO analyses VALUES (?, ?, ?)', analysisKeyOf(revision), ...part)
  })
}

export function loadAnalysis(database: Database, revision: string): Analysis | undefined {
  const rows = database.all<{ name: string; bytes: Uint8Array }>(
    'SELECT * FROM analyses WHERE text = ?',
    analysisKeyOf(revision),
  )
  if (rows.length === 0) return undefined
  const { forms, pieces, ofForms, ofPieces, ...tables } = Object.fromEntries(
    rows.map(({ name, bytes }) => [name, bytes]),
  )
  const decoded = (bytes: Uint8Array): string[] => parseStored(database, STORED.names, new TextDecoder().decode(bytes))
  return { forms: decoded(forms), tables, vectors: { pieces: decoded(pieces), ofForms, ofPieces } }
}
