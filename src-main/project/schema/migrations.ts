import type { Sql } from '../sql'
import { VERSION_1 } from './version-1'
import { migrateToVersion2 } from './version-2'
import { migrateToVersion3 } from './version-3'

/** "TgWr" */
export const APPLICATION_ID = 0x54675772

/** It runs inside a transaction. */
export type Migration = (database: Sql) => void

/**
 * Step n upgrades a file from version n to n + 1, so the current version is the number of steps. A released step must
 * never change. Arrays are stored as little-endian bytes, and structured values as JSON.
 */
export const MIGRATIONS: readonly Migration[] = [
  (database) => database.execute(VERSION_1),
  migrateToVersion2,
  migrateToVersion3,
]
