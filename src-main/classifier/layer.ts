import { Numbering } from '../arrays'
import { type AddCell, eachCell, type SparseRows, sparseRowsOf } from '../sparse'

/** What a piece of evidence is called in every text, so that its weights can be found again. */
export type EvidenceKey = string | number

/** Evidence about n words, with a column for each piece. Words that are alike in one respect, such as their form, share a row. */
export interface Layer extends SparseRows {
  /** [n] */
  readonly rowOf: Int32Array
  readonly columnCount: number
  /** [columns]. Without them, a column's key is its number. */
  readonly keys?: readonly EvidenceKey[]
  /** How much its evidence counts in the choice of questions. By default, 1. */
  readonly stake?: number
}

/** By name. */
export type Layers = Readonly<Record<string, Layer>>

export type AddNamed = (name: string, value: number) => void

export function layerOf(rowOf: Int32Array, rowCount: number, describe: (row: number, add: AddCell) => void): Layer {
  const rows = sparseRowsOf(rowCount, describe)
  let columnCount = 0
  for (let cell = 0; cell < rows.columns.length; cell++) columnCount = Math.max(columnCount, rows.columns[cell] + 1)
  return { ...rows, rowOf, columnCount }
}

/** A layer whose columns have names. */
export function namedLayerOf(
  rowOf: Int32Array,
  rowCount: number,
  describe: (row: number, add: AddNamed) => void,
): Layer {
  const names = new Numbering<EvidenceKey>()
  const layer = layerOf(rowOf, rowCount, (row, add) => describe(row, (name, value) => add(names.add(name), value)))
  return { ...layer, keys: names.items }
}

/** Gives each word the one column with its key, or none if that is negative. Keys are less than `keyCount`. */
export function keyedLayerOf(
  wordCount: number,
  keyCount: number,
  keyOf: (word: number) => number,
  value: number,
): Layer {
  const keys = [-1]
  const rowOfKey = new Int32Array(keyCount)
  const rowOf = new Int32Array(wordCount)
  for (let word = 0; word < wordCount; word++) {
    const key = keyOf(word)
    if (key >= 0) rowOf[word] = rowOfKey[key] ||= keys.push(key) - 1
  }
  return { ...layerOf(rowOf, keys.length, (row, add) => add(row, row && value)), keys }
}

/** The same evidence for only some words, which are numbered anew. Its size does not depend on the text's. */
export function layerAt(layer: Layer, words: readonly number[]): Layer {
  const rows = sparseRowsOf(words.length, (at, add) => eachCell(layer, layer.rowOf[words[at]], add))
  return { ...layer, ...rows, rowOf: Int32Array.from(words.keys()) }
}
