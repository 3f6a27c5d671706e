// Softmax regression over layers of sparse features.
import { joinInto, range, shuffle } from '../arrays'
import { seededRandom } from '../random'
import type { Layer } from './layer'

const EPOCHS = 10
const FIRST_RATE = 0.5
const SHRINKAGE = 0.2
/** Many examples need fewer epochs, and must not take longer. */
const MOST_STEPS = 24_000
/** A class whose probability is this close to right is left alone, which saves most of the work. */
const LEAST_ERROR = 0.003
/** Many rows have no weighted feature, so the room for their scores starts small and grows. */
const FIRST_ROWS = 4096
/** Keeps the odds within the range of their numbers. */
const GREATEST_SCORE = 50

export interface Example {
  readonly word: number
  /** One of 0 … classCount − 1. */
  readonly answer: number
  readonly weight: number
}

/** Features, each as the place where its row of weights begins, and their values. */
interface Cells {
  readonly rows: Int32Array
  readonly values: Float32Array
}

interface Packed extends Cells {
  /** [examples + 1] */
  readonly starts: Int32Array
  /** For each layer and feature, where its row of weights begins, or −1. */
  readonly weightRows: readonly Int32Array[]
  readonly weightCount: number
}

/** Turns scores into probabilities, in place. */
function softmax(scores: Float64Array): void {
  let greatest = -Infinity
  for (let at = 0; at < scores.length; at++) if (scores[at] > greatest) greatest = scores[at]
  let total = 0
  for (let at = 0; at < scores.length; at++) total += scores[at] = Math.exp(scores[at] - greatest)
  for (let at = 0; at < scores.length; at++) scores[at] /= total
}

/** Adds the rows of `weights` that cells `first` to `end` name, times their values. Four at once is twice as fast. */
function addRows(sums: Float64Array, weights: Float32Array, { rows, values }: Cells, first: number, end: number): void {
  let cell = first
  for (; cell + 4 <= end; cell += 4) {
    const [a, b, c, d] = [rows[cell], rows[cell + 1], rows[cell + 2], rows[cell + 3]]
    const [ofA, ofB, ofC, ofD] = [values[cell], values[cell + 1], values[cell + 2], values[cell + 3]]
    for (let at = 0; at < sums.length; at++) {
      sums[at] += ofA * weights[a + at] + ofB * weights[b + at] + (ofC * weights[c + at] + ofD * weights[d + at])
    }
  }
  for (; cell < end; cell++) {
    for (let at = 0, row = rows[cell]; at < sums.length; at++) sums[at] += values[cell] * weights[row + at]
  }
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

function descend(
  packed: Packed,
  examples: readonly Example[],
  classCount: number,
  seed: number,
  headStart: readonly RowScores[],
): Float32Array {
  const { weightCount, starts, rows, values } = packed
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
      for (const table of headStart) addScores(errors, table, table.rowOf[examples[example].word])
      addRows(errors, weights, packed, first, end)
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
export interface RowScores {
  readonly rowOf: Int32Array
  /** For each row, where its scores begin, or −1 if it has none. */
  readonly places: Int32Array
  readonly scores: Float32Array
}

/** Adds up what groups the words by `rowOf` once for each row, so that it need not be done for each word. */
function oddsOfRows(
  rowOf: Int32Array,
  layers: readonly Layer[],
  headStart: readonly RowScores[],
  packed: Packed,
  weights: Float32Array,
  classCount: number,
): RowScores {
  const own = layers.flatMap((layer, at) =>
    layer.rowOf === rowOf ? [{ ...layer, weightRows: packed.weightRows[at] }] : [],
  )
  const heads = headStart.filter((table) => table.rowOf === rowOf)
  const places = new Int32Array(
    Math.max(...own.map(({ starts }) => starts.length - 1), ...heads.map((head) => head.places.length)),
  )
  const mostCells = packed.weightCount / classCount
  const cells = { rows: new Int32Array(mostCells), values: new Float32Array(mostCells) }
  const sums = new Float64Array(classCount)
  let scores = new Float32Array(classCount * Math.min(places.length, FIRST_ROWS))
  for (let row = 0, size = 0; row < places.length; row++) {
    let cellCount = 0
    for (const { starts, features, values, weightRows } of own) {
      for (let cell = starts[row]; cell < starts[row + 1]; cell++) {
        if (weightRows[features[cell]] < 0) continue
        cells.rows[cellCount] = weightRows[features[cell]]
        cells.values[cellCount++] = values[cell]
      }
    }
    places[row] = cellCount + heads.length > 0 ? size : -1
    if (places[row] < 0) continue
    sums.fill(0)
    for (const head of heads) addScores(sums, head, row)
    addRows(sums, weights, cells, 0, cellCount)
    if (size === scores.length) scores = joinInto(new Float32Array(2 * size), [scores])
    for (let at = 0; at < classCount; at++)
      scores[size++] = Math.exp(Math.max(-GREATEST_SCORE, Math.min(sums[at], GREATEST_SCORE)))
  }
  return { rowOf, places, scores }
}

function addScores(sums: Float64Array, { places, scores }: RowScores, row: number): void {
  const place = places[row]
  if (place >= 0) for (let at = 0; at < sums.length; at++) sums[at] += scores[place + at]
}

/** Multiplies `odds` by a word's odds for each class: the exponentials of its scores. */
export type Scorer = (word: number, odds: Float64Array) => void

/** @param tables With the exponentials in place of the scores, so that none need be taken for each word. */
function scorerOf(tables: readonly RowScores[], classCount: number): Scorer {
  const ones = new Float32Array(classCount).fill(1)
  const factors: Float32Array[] = []
  const places: number[] = []
  return (word, odds) => {
    let count = 0
    for (const table of tables) {
      places[count] = table.places[table.rowOf[word]]
      if (places[count] >= 0) factors[count++] = table.scores
    }
    for (; count % 3 !== 0; count++) {
      factors[count] = ones
      places[count] = 0
    }
    for (let next = 0; next < count; next += 3) {
      const [a, b, c] = [factors[next], factors[next + 1], factors[next + 2]]
      const [inA, inB, inC] = [places[next], places[next + 1], places[next + 2]]
      for (let at = 0; at < classCount; at++) odds[at] *= a[inA + at] * b[inB + at] * c[inC + at]
    }
  }
}

/**
 * The same examples in the same order give the same odds.
 * @param headStart Fixed scores, which the weights only have to correct.
 */
export function fit(
  layers: readonly Layer[],
  examples: readonly Example[],
  classCount: number,
  seed: number,
  headStart: readonly RowScores[] = [],
): Scorer {
  const packed = pack(layers, examples, classCount)
  const weights = descend(packed, examples, classCount, seed, headStart)
  const groupings = new Set([...layers, ...headStart].map(({ rowOf }) => rowOf))
  return scorerOf(
    Array.from(groupings, (rowOf) => oddsOfRows(rowOf, layers, headStart, packed, weights, classCount)),
    classCount,
  )
}
