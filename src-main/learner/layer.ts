import { type Groups, Numbering } from '../arrays'

/** Sparse features of n words. Words that are alike in one respect, such as their form, share a row. */
export interface Layer {
  /** [n] */
  readonly rowOf: Int32Array
  /** [rows + 1] */
  readonly starts: Int32Array
  readonly features: Int32Array
  readonly values: Float32Array
  readonly featureCount: number
  /** Whether its features tell the uses of one form apart. */
  readonly tellsUses?: boolean
}

export type AddFeature = (feature: number, value: number) => void

export function layerOf(rowOf: Int32Array, rowCount: number, describe: (row: number, add: AddFeature) => void): Layer {
  const starts = new Int32Array(rowCount + 1)
  const features: number[] = []
  const values: number[] = []
  let featureCount = 0
  const add: AddFeature = (feature, value) => {
    if (value === 0) return
    features.push(feature)
    values.push(value)
    featureCount = Math.max(featureCount, feature + 1)
  }
  for (let row = 0; row < rowCount; row++) {
    describe(row, add)
    starts[row + 1] = features.length
  }
  return { rowOf, starts, features: new Int32Array(features), values: new Float32Array(values), featureCount }
}

/** A layer whose features have names. */
export function namedLayerOf(
  rowOf: Int32Array,
  rowCount: number,
  describe: (row: number, add: (name: string, value: number) => void) => void,
): Layer {
  const names = new Numbering<string>()
  return layerOf(rowOf, rowCount, (row, add) => describe(row, (name, value) => add(names.add(name), value)))
}

/** Gives each word one feature, which the words of a group share if they have the same key below `keyCount`. */
export function keyedLayerOf(groups: Groups, keyOf: (word: number) => number, keyCount: number, value: number): Layer {
  const rowOf = new Int32Array(groups.members.length)
  const rowOfKey = new Int32Array(keyCount).fill(-1)
  let rowCount = 0
  for (let group = 0; group < groups.starts.length - 1; group++) {
    const firstRow = rowCount
    for (const word of groups.of(group)) {
      const key = keyOf(word)
      if (rowOfKey[key] < firstRow) rowOfKey[key] = rowCount++
      rowOf[word] = rowOfKey[key]
    }
  }
  const starts = new Int32Array(rowCount + 1).map((_, row) => row)
  return { rowOf, starts, features: starts, values: new Float32Array(rowCount).fill(value), featureCount: rowCount }
}
