// The files that a project has written under names of its own choice. It may replace them while they are unchanged.
import type { Database } from './database'

export interface OutputFile {
  /** Only lets a later file at the same path take this one's row. The project has no need of the path itself. */
  readonly pathDigest: string
  /** SHA-256, in hexadecimal. It identifies the file even after it has been moved. */
  readonly digest: string
}

export function recordOutputs(database: Database, files: readonly OutputFile[]): void {
  database.writeIfAble(() => {
    for (const { pathDigest, digest } of files) database.run('REPLACE INTO outputs VALUES (?, ?)', pathDigest, digest)
  })
}

export const outputDigests = (database: Database): string[] =>
  database.all<{ digest: string }>('SELECT digest FROM outputs').map(({ digest }) => digest)
