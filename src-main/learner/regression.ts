// Softmax regression over layers of sparse features.
import { range, shuffle } from '../arrays'
import { seededRandom } from '../random'
import type { Layer } from './layer'

const EPOCHS = 10
const FIRST_RATE = 0.5
const SHRINKAGE = 0.2
/** Many examples need fewer epochs, and must not take longer. */
const MOST_STEPS = 100_000
/** A class whose probability is this close to right is left alone, which saves most of the work. */
const LEAST_ERROR = 0.001

export interface Example {
  readonly word: number
  /** One of 0 … classCount − 1. */
  readonly answer: number
  readonly weight: number
}

/** Turns scores into probabilities, in place. */
export function softmax(scores: Float64Array): void {
  let greatest = -Infinity
  for (let at = 0; at < scores.length; at++) if (scores[at] > greatest) greatest = scores[at]
  let total = 0
  for (let at = 0; at < scores.length; at++) total += scores[at] = Math.exp(scores[at] - greatest)
  for (let at = 0; at < scores.length; at++) scores[at] /= total
}

/** The examples' features, end to end. Only features that some example has get a row of weights. */
function pack(layers: readonly Layer[], examples: readonly Example[], classCount: number): Packed {
  const weightRows = layers.map(({ featureCount }) => new Int32Array(featureCount).fill(-1))
  const starts = new Int32Array(examples.length + 1)
  examples.forEach(({ word }, at) => {
    starts[at + 1] = layers.reduce(
      (end, layer) => end + layer.starts[layer.rowOf[word] + 1] - layer.starts[layer.rowOf[word]],
      starts[at],
    )
  })
  const rows = new Int32Array(starts[examples.length])
  const values = new Float32Array(rows.length)
  let [next, weightCount] = [0, 0]
  for (const { word } of examples) {
    layers.forEach((layer, at) => {
      for (let cell = layer.starts[layer.rowOf[word]]; cell < layer.starts[layer.rowOf[word] + 1]; cell++) {
        const feature = layer.features[cell]
        if (weightRows[at][feature] < 0) weightRows[at][feature] = (weightCount += classCount) - classCount
        rows[next] = weightRows[at][feature]
        values[next++] = layer.values[cell]
      }
    })
  }
  return { weightRows, weightCount, starts, rows, values }
}

interface Packed {
  /** For each layer and feature, where its row of weights begins, or −1. */
  readonly weightRows: readonly Int32Array[]
  readonly weightCount: number
  /** [examples + 1] */
  readonly starts: Int32Array
  readonly rows: Int32Array
  readonly values: Float32Array
}

function descend(
  { weightCount, starts, rows, values }: Packed,
  examples: readonly Example[],
  classCount: number,
  seed: number,
): Float32Array {
  const weights = new Float32Array(weightCount)
  const random = seededRandom(seed)
  const order = range(examples.length)
  const errors = new Float64Array(classCount)
  const epochs = Math.max(1, Math.min(EPOCHS, Math.floor(MOST_STEPS / examples.length)))
  for (let epoch = 0; epoch < epochs; epoch++) {
    const rate = FIRST_RATE * (1 - epoch / epochs)
    for (let cell = 0; cell < weightCount; cell++) weights[cell] *= 1 - SHRINKAGE * rate
    for (const example of shuffle(order, random)) {
      const first = starts[example]
      const end = starts[example + 1]
      errors.fill(0)
      for (let cell = first; cell < end; cell++) {
        const row = rows[cell]
        const value = values[cell]
        for (let at = 0; at < classCount; at++) errors[at] += value * weights[row + at]
      }
      softmax(errors)
      errors[examples[example].answer] -= 1
      for (let at = 0; at < classCount; at++) {
        if (Math.abs(errors[at]) < LEAST_ERROR) continue
        const step = rate * examples[example].weight * errors[at]
        for (let cell = first; cell < end; cell++) weights[rows[cell] + at] -= step * values[cell]
      }
    }
  }
  return weights
}

/** What each of some layers' rows adds to the scores. */
interface RowScores {
  readonly rowOf: Int32Array
  /** For each row, where its scores begin, or −1 if it has none. */
  readonly places: Int32Array
  readonly scores: Float32Array
}

/** Layers that group the words in the same way are added up once for each row, not once for each word. */
function scoreRows(
  layers: readonly Layer[],
  { weightRows }: Packed,
  weights: Float32Array,
  classCount: number,
): RowScores[] {
  return Array.from(new Set(layers.map(({ rowOf }) => rowOf)), (rowOf) => {
    const forEachWeighted = (visit: (row: number, weightRow: number, value: number) => void): void =>
      layers.forEach((layer, at) => {
        if (layer.rowOf !== rowOf) return
        const { starts, features, values } = layer
        const weightRowOf = weightRows[at]
        for (let row = 0, cell = 0; row < starts.length - 1; row++) {
          for (; cell < starts[row + 1]; cell++) {
            if (weightRowOf[features[cell]] >= 0) visit(row, weightRowOf[features[cell]], values[cell])
          }
        }
      })
    const rowCount = Math.max(...layers.map((layer) => (layer.rowOf === rowOf ? layer.starts.length - 1 : 0)))
    const places = new Int32Array(rowCount).fill(-1)
    let size = 0
    forEachWeighted((row) => {
      if (places[row] < 0) places[row] = (size += classCount) - classCount
    })
    const scores = new Float32Array(size)
    forEachWeighted((row, weightRow, value) => {
      const place = places[row]
      for (let at = 0; at < classCount; at++) scores[place + at] += value * weights[weightRow + at]
    })
    return { rowOf, places, scores }
  })
}

/** Adds a word's score for each class to `scores`. */
export type Scorer = (word: number, scores: Float64Array) => void

/** The same examples in the same order give the same scores. */
export function fit(layers: readonly Layer[], examples: readonly Example[], classCount: number, seed: number): Scorer {
  const packed = pack(layers, examples, classCount)
  const tables = scoreRows(layers, packed, descend(packed, examples, classCount, seed), classCount)
  return (word, sums) => {
    for (const { rowOf, places, scores } of tables) {
      const place = places[rowOf[word]]
      if (place >= 0) for (let at = 0; at < classCount; at++) sums[at] += scores[place + at]
    }
  }
}
