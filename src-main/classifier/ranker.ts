import { IntegerList, Numbering } from '../arrays'
import { minimise } from './minimise'

/**
 * The weight of each kind of evidence. A candidate's score is the sum of weight × value over its evidence, and a softmax
 * turns the scores of rival candidates into probabilities. `[...ranker]` saves one, and `new Map` restores it.
 * Strings are the plainest keys. Numbers from `evidenceKey` are several times faster.
 */
export type Ranker<Key> = ReadonlyMap<Key, number>

/** Takes one piece of evidence for a candidate. The values of a repeated key add up. */
export type Note<Key> = (key: Key, value: number) => void

/** Rival candidates, which are known only by their numbers and their evidence. */
export type Choice<Key> = Readonly<{ count: number; describe(candidate: number, note: Note<Key>): void }>

/** A choice that was made. Several candidates may be right. With none, or with all, it teaches nothing. */
export type Example<Key> = Choice<Key> & Readonly<{ isRight(candidate: number): boolean; weight?: number }>

export type RankerSettings<Key> = Readonly<{
  /** The weights before any example. Those of other keys are 0. */
  prior: Ranker<Key>
  /** How strongly the weights are drawn towards the prior: the loss gains penalty × distance² / 2. */
  penalty: number
  mostSteps?: number
}>

/** Mixes two whole numbers into a key of 30 bits, which a `Map` holds without boxing. Nest it for more. */
export function evidenceKey(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ (a >>> 15) ^ b, 0x85ebca6b)
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 2
}

/** A key for the text between two offsets, the same on every machine. */
export function textKey(text: string, start = 0, end = text.length): number {
  let key = 1
  for (let at = start; at < end; at++) key = evidenceKey(key, text.charCodeAt(at))
  return key
}

/** Turns scores into probabilities, in place. @returns The log of the sum of their exponentials. */
export function softmax(scores: Float64Array, start = 0, end = scores.length): number {
  let top = -Infinity
  for (let at = start; at < end; at++) if (scores[at] > top) top = scores[at]
  let total = 0
  for (let at = start; at < end; at++) total += scores[at] = Math.exp(scores[at] - top)
  for (let at = start; at < end; at++) scores[at] /= total
  return top + Math.log(total)
}

/** @returns [count], which sums to 1. */
export function rank<Key>(ranker: Ranker<Key>, choice: Choice<Key>): Float64Array {
  const scores = new Float64Array(choice.count)
  if (choice.count === 1) return scores.fill(1)
  let candidate = 0
  const note: Note<Key> = (key, value) => {
    if (value !== 0) scores[candidate] += value * (ranker.get(key) ?? 0)
  }
  for (; candidate < choice.count; candidate++) choice.describe(candidate, note)
  softmax(scores)
  return scores
}

/** The examples as a sparse table, with a row for each candidate. */
type Table = Readonly<{
  columns: Int32Array
  values: Float64Array
  /** [rows + 1] */
  rowStarts: Int32Array
  /** [examples + 1], in rows. */
  exampleStarts: Int32Array
  isRight: readonly boolean[]
  exampleWeights: readonly number[]
}>

function tableOf<Key>(examples: Iterable<Example<Key>>, keys: Numbering<Key>): Table {
  const columns = new IntegerList()
  const values: number[] = []
  const rowStarts = [0]
  const exampleStarts = [0]
  const isRight: boolean[] = []
  const exampleWeights: number[] = []
  const note: Note<Key> = (key, value) => {
    if (value === 0) return
    columns.push(keys.add(key))
    values.push(value)
  }
  for (const example of examples) {
    const verdicts = Array.from({ length: example.count }, (_, candidate) => example.isRight(candidate))
    if (!verdicts.includes(true) || !verdicts.includes(false)) continue
    verdicts.forEach((verdict, candidate) => {
      example.describe(candidate, note)
      rowStarts.push(columns.length)
      isRight.push(verdict)
    })
    exampleStarts.push(isRight.length)
    exampleWeights.push(example.weight ?? 1)
  }
  return {
    columns: columns.values,
    values: Float64Array.from(values),
    rowStarts: Int32Array.from(rowStarts),
    exampleStarts: Int32Array.from(exampleStarts),
    isRight,
    exampleWeights,
  }
}

/** Minus the log probability of the right candidates. Its gradient is added to `gradient`. */
function lossOf(table: Table, weights: Float64Array, gradient: Float64Array): number {
  const { columns, values, rowStarts, exampleStarts, isRight, exampleWeights } = table
  const amongAll = new Float64Array(isRight.length)
  const amongRight = new Float64Array(isRight.length)
  let loss = 0
  for (let example = 0; example < exampleWeights.length; example++) {
    const first = exampleStarts[example]
    const end = exampleStarts[example + 1]
    for (let row = first; row < end; row++) {
      let score = 0
      for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++) score += weights[columns[at]] * values[at]
      amongAll[row] = score
      amongRight[row] = isRight[row] ? score : -Infinity
    }
    loss += exampleWeights[example] * (softmax(amongAll, first, end) - softmax(amongRight, first, end))
    for (let row = first; row < end; row++) {
      const error = exampleWeights[example] * (amongAll[row] - amongRight[row])
      if (Math.abs(error) < 1e-9) continue
      for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++) gradient[columns[at]] += error * values[at]
    }
  }
  return loss
}

/** The weights that best explain the examples. The same examples in the same order give the same weights. */
export function fitRanker<Key>(examples: Iterable<Example<Key>>, settings: RankerSettings<Key>): Ranker<Key> {
  const { prior, penalty, mostSteps = 40 } = settings
  const keys = new Numbering(prior.keys())
  const table = tableOf(examples, keys)
  const centre = new Float64Array(keys.items.length)
  centre.set([...prior.values()])
  const objective = (weights: Float64Array, gradient: Float64Array): number => {
    let squaredDistance = 0
    for (let at = 0; at < weights.length; at++) {
      const distance = weights[at] - centre[at]
      gradient[at] = penalty * distance
      squaredDistance += distance * distance
    }
    return lossOf(table, weights, gradient) + (penalty * squaredDistance) / 2
  }
  const weights = minimise(objective, centre, mostSteps)
  return new Map(keys.items.map((key, at) => [key, weights[at]]))
}
