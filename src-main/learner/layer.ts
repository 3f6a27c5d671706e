import { Numbering } from '../arrays'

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

/** A layer that gives each word one feature, which words with the same key share. */
export function keyedLayerOf(wordCount: number, keyOf: (word: number) => number, value: number): Layer {
  const keys = new Numbering<number>()
  const rowOf = new Int32Array(wordCount).map((_, word) => keys.add(keyOf(word)))
  return layerOf(rowOf, keys.items.length, (row, add) => add(row, value))
}
