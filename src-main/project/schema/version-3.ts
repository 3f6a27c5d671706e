// The third schema, and the migration to it from the second.
import type { Sql } from '../sql'
import { migrateTexts } from './version-3/texts'
import { migrateLemmas } from './version-3/lemmas'
import { migrateTierOptions } from './version-3/tier-options'
import { migrateWork } from './version-3/work'

const NEW_TABLES_AND_COLUMNS = `
  -- The files that the project has written under names of its own choice. Both digests are SHA-256, in hexadecimal.
  CREATE TABLE outputs (path_digest TEXT PRIMARY KEY, digest TEXT NOT NULL) STRICT;

  -- Gold lemmas and features. "words" has a position in "names" for each word, or -1.
  CREATE TABLE gold_values (
    document INTEGER NOT NULL REFERENCES documents, about TEXT NOT NULL, names TEXT NOT NULL, words BLOB NOT NULL,
    PRIMARY KEY (document, about)
  ) STRICT;

  -- Whether Tagwright trained the run by itself, and the revision that the learner studies if it is not the run's own.
  ALTER TABLE runs ADD COLUMN unasked INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE runs ADD COLUMN studied TEXT;

  -- With a base, it is a patch.
  ALTER TABLE documents ADD COLUMN sentence_ids BLOB NOT NULL DEFAULT x'';
`

export function migrateToVersion3(database: Sql): void {
  database.execute(NEW_TABLES_AND_COLUMNS)
  migrateTierOptions(database)
  migrateTexts(database)
  migrateWork(database)
  migrateLemmas(database)
}
