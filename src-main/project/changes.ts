// How a step of the history is stored. It holds only what changed, and names its columns so that it still applies after
// a table gains a column.
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { z } from 'zod'
import { range } from '../arrays'
import { LIMITS } from '../errors'
import { checkStored, parseStored, type ProjectFile } from './stored'
import { type Replacement, replacementsBetween } from './text-changes'

const cell = z.union([z.string(), z.number(), z.null()])
/** By column name. */
export type Cells = Readonly<Record<string, z.output<typeof cell>>>

/** A change to one row. */
export interface Change {
  readonly table: string
  /** Null if the row does not exist on that side. If it exists on both, each holds the key and the changed columns. */
  readonly before: Cells | null
  readonly after: Cells | null
  /** The changes to long texts, by column. Those columns are left out of `before` and `after`. */
  readonly texts: Readonly<Record<string, readonly Replacement[]>>
}

const LONG_TEXT = 200
const NO_TEXTS = {}

export const addition = (table: string, after: Cells): Change => ({ table, before: null, after, texts: NO_TEXTS })

/**
 * @param before The whole row. `after` is a whole row too.
 * @returns Undefined if they are the same.
 */
export function changeBetween(
  table: string,
  keyColumns: readonly string[],
  before: Cells | null,
  after: Cells | null,
): Change | undefined {
  if (!before || !after) return before === after ? undefined : { table, before, after, texts: NO_TEXTS }
  const differing = Object.keys(after).filter((column) => before[column] !== after[column])
  if (differing.length === 0) return undefined
  const texts: Record<string, Replacement[]> = {}
  const columns = new Set(keyColumns)
  for (const column of differing) {
    const [old, next] = [before[column], after[column]]
    const isLongText = typeof old === 'string' && typeof next === 'string' && old.length > LONG_TEXT
    if (isLongText && !columns.has(column)) texts[column] = replacementsBetween(old, next)
    else columns.add(column)
  }
  const part = (row: Cells): Cells => Object.fromEntries([...columns].map((column) => [column, row[column]]))
  return { table, before: part(before), after: part(after), texts }
}

type Columns<Value> = Record<string, Value[]>

const columns = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, z.ZodArray<Value>> =>
  z.record(z.string(), z.array(value))

/** Changes to the same columns of one table. They are stored column by column, because that compresses well. */
const group = z.object({
  table: z.string(),
  count: z.int().min(1),
  before: columns(cell).nullable(),
  after: columns(cell).nullable(),
  texts: columns(z.array(z.tuple([z.int().nonnegative(), z.string(), z.string()]))),
})

function columnsOf<Value>(rows: readonly Readonly<Record<string, Value>>[]): Columns<Value> {
  return Object.fromEntries(Object.keys(rows[0]).map((column) => [column, rows.map((row) => row[column])]))
}

/** An edit changes a row only once, so the order of its changes does not matter. */
export function packChanges(changes: readonly Change[]): Uint8Array {
  const groups = new Map<string, Change[]>()
  for (const change of changes) {
    const { table, before, after, texts } = change
    // A row that is added or deleted has all the columns of its table.
    const shape =
      before && after ? [table, Object.keys(after), Object.keys(texts)].join(';') : table + (after ? '+' : '-')
    if (!groups.has(shape)) groups.set(shape, [])
    groups.get(shape)?.push(change)
  }
  const packed = Array.from(groups.values(), (alike) => ({
    table: alike[0].table,
    count: alike.length,
    before: alike[0].before && columnsOf(alike.map(({ before }) => before ?? {})),
    after: alike[0].after && columnsOf(alike.map(({ after }) => after ?? {})),
    texts: columnsOf(alike.map(({ texts }) => texts)),
  }))
  return deflateRawSync(JSON.stringify(packed))
}

function inflated(bytes: Uint8Array): string | undefined {
  try {
    return inflateRawSync(bytes, { maxOutputLength: LIMITS.fileBytes }).toString()
  } catch {
    return undefined
  }
}

export function unpackChanges(file: ProjectFile, bytes: Uint8Array): Change[] {
  return parseStored(file, z.array(group), inflated(bytes) ?? '').flatMap(({ table, count, before, after, texts }) => {
    const lengths = [before, after, texts].flatMap((part) => Object.values(part ?? {}).map(({ length }) => length))
    checkStored(file, lengths.length > 0 && lengths.every((length) => length === count))
    const rowAt = <Value>(part: Columns<Value>, at: number): Record<string, Value> =>
      Object.fromEntries(Object.entries(part).map(([column, values]) => [column, values[at]]))
    return range(count).map((at) => ({
      table,
      before: before && rowAt(before, at),
      after: after && rowAt(after, at),
      texts: rowAt(texts, at),
    }))
  })
}
