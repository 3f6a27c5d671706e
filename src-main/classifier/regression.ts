// Fits a softmax regression over layers of sparse evidence.
import { range, shuffle } from '../arrays'
import { cached } from '../cached'
import { copyOfSparse, type SparseRows } from '../sparse'
import { inKernel, type KernelMemory, paddedWidth } from '../kernel-memory'
import { seededRandom } from '../random'
import { type Composition, copyOfComposition } from './composition'
import type { Layer, Layers } from './layer'

const EPOCHS = 10
const FIRST_RATE = 0.33
const SHRINKAGE = 0.45
/** With many examples there are fewer epochs, so that fitting never takes more steps than this. */
const MOST_STEPS = 24_000
/** A class whose probability is this close to right is left alone, which saves most of the work. */
const LEAST_ERROR = 0.003
/** Weights are rounded to this, so that a file can hold each exactly in two bytes. */
export const WEIGHT_STEP = 1 / 1024
const MOST_WEIGHT_STEPS = 2 ** 15 - 1

export interface Example {
  readonly word: number
  /** One of 0 … classCount − 1. */
  readonly answer: number
  readonly weight: number
}

/** A regression as it is applied to one text. Only columns that some example had have weights. */
export interface AppliedRegression {
  /** By layer, for each of its columns: the byte of `weights` at which its row begins, or −1. */
  readonly places: Readonly<Record<string, Int32Array>>
  /** [rows × paddedWidth(classes)] */
  readonly weights: Float32Array
}

/** Scores that are known beforehand, so that the weights only have to correct them. */
export interface HeadStart {
  /** [n] */
  readonly rowOf: Int32Array
  /** [rows × paddedWidth(classes)] */
  readonly scores: Float32Array
}

/** What a regression is given about a text. */
export interface Inputs {
  readonly layers: Layers
  readonly headStarts?: readonly HeadStart[]
}

interface Kernel {
  appendLayer(evidence: number, next: number, layer: number, firstRow: number, rowBytes: number): void
  descend(fitting: number, order: number, shrinking: number, rate: number, fallOfRate: number, leastError: number): void
  roundWeights(weights: number, bytes: number, step: number, mostSteps: number): void
}

/** One layer's evidence, with a row for each example. It has only the columns that occur, numbered from 0. */
interface Listing extends SparseRows {
  /** The layer's own number for each column. */
  readonly origins: readonly number[]
}

function listLayer({ rowOf, starts, columns, values, columnCount }: Layer, examples: readonly Example[]): Listing {
  const rows = Int32Array.from(examples, ({ word }) => rowOf[word])
  const firsts = new Int32Array(examples.length + 1)
  for (let at = 0; at < rows.length; at++) firsts[at + 1] = firsts[at] + starts[rows[at] + 1] - starts[rows[at]]
  const ownColumns = new Int32Array(firsts[rows.length])
  const ownValues = new Float32Array(firsts[rows.length])
  const origins: number[] = []
  const countAt = new Int32Array(columnCount)
  for (let at = 0, slot = 0; at < rows.length; at++) {
    for (let cell = starts[rows[at]]; slot < firsts[at + 1]; cell++, slot++) {
      ownColumns[slot] = (countAt[columns[cell]] ||= origins.push(columns[cell])) - 1
      ownValues[slot] = values[cell]
    }
  }
  return { starts: firsts, columns: ownColumns, values: ownValues, origins }
}

/** Both passes have the same examples, and most of the same layers. */
const listingsOf = cached((examples: readonly Example[]) => cached((layer: Layer) => listLayer(layer, examples)))

/**
 * Gives a row of weights to each column that an example has, and lists the examples' evidence for the kernel.
 * @returns `evidence` is the address of that list.
 */
function listEvidence(
  memory: KernelMemory<Kernel>,
  layers: Layers,
  examples: readonly Example[],
  rowBytes: number,
): Pick<AppliedRegression, 'places'> & { rowCount: number; evidence: number } {
  const listings = Object.values(layers).map(listingsOf(examples))
  const starts = memory.zeros(Int32Array, examples.length + 1)
  for (const listing of listings) for (let at = 0; at < starts.length; at++) starts[at] += listing.starts[at]
  const cells = [memory.room(Int32Array, starts[examples.length]), memory.room(Float32Array, starts[examples.length])]
  const evidence = memory.record(examples.length, starts, ...cells).byteOffset
  const next = memory.copy(starts).byteOffset
  const places: Record<string, Int32Array> = {}
  let rowCount = 0
  Object.entries(layers).forEach(([name, { columnCount }], at) => {
    memory.briefly(() =>
      memory.kernel.appendLayer(evidence, next, copyOfSparse(memory, listings[at]), rowCount, rowBytes),
    )
    const placeOf = (places[name] = new Int32Array(columnCount).fill(-1))
    for (const column of listings[at].origins) placeOf[column] = rowCount++ * rowBytes
  })
  return { places, rowCount, evidence }
}

/** [examples × paddedWidth(classes)] */
function startingScores({ headStarts = [] }: Inputs, examples: readonly Example[], classCount: number): Float32Array {
  const width = paddedWidth(classCount)
  const sums = new Float32Array(examples.length * width)
  for (const { rowOf, scores } of headStarts) {
    examples.forEach(({ word }, example) => {
      for (let at = 0; at < classCount; at++) sums[example * width + at] += scores[rowOf[word] * width + at]
    })
  }
  return sums
}

/**
 * The same examples in the same order give the same weights.
 * @param classes How many there are, or what they are composed of. The weights are then those of the parts.
 */
export const fit = (
  inputs: Inputs,
  examples: readonly Example[],
  classes: number | Composition,
  seed: number,
): AppliedRegression =>
  inKernel((memory: KernelMemory<Kernel>) => {
    const isComposed = typeof classes !== 'number'
    const classCount = isComposed ? classes.partCount : classes
    const width = paddedWidth(classCount)
    const { places, rowCount, evidence } = listEvidence(memory, inputs.layers, examples, 4 * width)
    const weights = memory.zeros(Float32Array, rowCount * width)
    const fitting = memory.record(
      4 * width,
      weights,
      weights.byteLength,
      evidence,
      memory.copy(Int32Array.from(examples, ({ answer }) => answer)),
      memory.copy(Float32Array.from(examples, ({ weight }) => weight)),
      memory.copy(startingScores(inputs, examples, classCount)),
      memory.zeros(Float32Array, width).fill(1, 0, classCount),
      memory.room(Float32Array, width),
      isComposed ? copyOfComposition(memory, classes) : 0,
    )
    const random = seededRandom(seed)
    const order = memory.copy(Int32Array.from(range(examples.length)))
    const epochs = Math.max(1, Math.min(EPOCHS, Math.floor(MOST_STEPS / examples.length)))
    // The rate falls a little at every step and ends at 0, so that the last examples do not sway the weights.
    const fallOfRate = FIRST_RATE / (epochs * examples.length)
    for (let epoch = 0; epoch < epochs; epoch++) {
      const rate = FIRST_RATE * (1 - epoch / epochs)
      shuffle(order, random)
      memory.kernel.descend(fitting.byteOffset, order.byteOffset, 1 - SHRINKAGE * rate, rate, fallOfRate, LEAST_ERROR)
    }
    memory.kernel.roundWeights(weights.byteOffset, weights.byteLength, WEIGHT_STEP, MOST_WEIGHT_STEPS)
    return { places, weights: weights.slice() }
  })
