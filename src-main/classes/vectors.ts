// Spelling vectors. Pieces of spelling that have the same neighbours get like vectors, so that one label teaches all the
// endings that behave like its own.
import { Numbering, picked, range, rowOf } from '../arrays'
import { inKernel, type KernelMemory, paddedWidth } from '../kernel-memory'
import type { Clustering } from './exchange'
import { type Lexicon, lettersOf, prefixOf, suffixOf } from './lexicon'
import { distinctNeighboursOf } from './neighbours'
import { leadingDirections, type Multiplying } from './singular-vectors'
import { copyOfSparse, RowSum, type SparseRows, sparseRowsOf, transposed } from '../sparse'

export const VECTOR_SIZE = 32
/** A stored vector has a byte for each dimension, and one for its scale. */
export const VECTOR_BYTES = VECTOR_SIZE + 1
const LONGEST_EDGE = 6
const INNER_LENGTHS = [3, 4]
/** Of a longer form, only the ends are pieces. */
const LONGEST_FORM = 40
const LEAST_NEIGHBOUR_COUNT = 3
const AFFIX_VALUE = 0.5
/** These keep rare pieces and rare neighbours from counting as much as common ones. */
const ROW_DAMPING = 3
const COLUMN_DAMPING = 10
/** The directions are found from an even sample of the pieces, so that a large text takes no longer. */
const SAMPLED_PIECES = 12_000
const ITERATIONS = 4

export interface SpellingVectors {
  /** Those that several forms have, sorted. */
  readonly pieces: readonly string[]
  /** [pieces × VECTOR_BYTES] */
  readonly ofPieces: Uint8Array
  /** [forms × VECTOR_BYTES]: the sum over all of a form's pieces, those that it alone has too. */
  readonly ofForms: Uint8Array
}

/** Its beginnings, its ends and its short inner runs. < and > stand for the edges. */
export function piecesOf(form: string): string[] {
  const { length, slice } = lettersOf(`<${form}>`)
  const pieces = [slice(0, length)]
  for (let size = 2; size <= LONGEST_EDGE && size < length; size++)
    pieces.push(slice(0, size), slice(length - size, length))
  for (const size of length > LONGEST_FORM ? [] : INNER_LENGTHS)
    for (let first = 1; first + size < length; first++) pieces.push(slice(first, first + size))
  return pieces
}

const SCALE_STEPS = 8
const SCALE_OF_BYTE = range(256).map((byte) => 2 ** ((byte - 192) / SCALE_STEPS))

function store(vector: Float64Array, table: Uint8Array, row: number): void {
  let greatest = 0
  for (let at = 0; at < VECTOR_SIZE; at++) greatest = Math.max(greatest, Math.abs(vector[at]))
  const byte = Math.max(0, Math.min(255, Math.ceil(192 + SCALE_STEPS * Math.log2(greatest / 127))))
  const first = row * VECTOR_BYTES
  for (let at = 0; at < VECTOR_SIZE; at++) table[first + at] = 128 + Math.round(vector[at] / SCALE_OF_BYTE[byte])
  table[first + VECTOR_SIZE] = byte
}

export function addVector(sums: Float64Array, table: Uint8Array, row: number): void {
  const first = row * VECTOR_BYTES
  const scale = SCALE_OF_BYTE[table[first + VECTOR_SIZE]]
  for (let at = 0; at < VECTOR_SIZE; at++) sums[at] += scale * (table[first + at] - 128)
}

/** Adds up the vector of a form that was not studied. */
export function addPieces(sums: Float64Array, form: string, pieces: Numbering<string>, ofPieces: Uint8Array): void {
  for (const piece of piecesOf(form)) {
    const row = pieces.numberOf(piece)
    if (row >= 0) addVector(sums, ofPieces, row)
  }
}

/** The vectors of other forms. One that was not studied has the sum of its pieces'. */
export function vectorsOver(
  vectors: SpellingVectors,
  forms: readonly string[],
  oldRows: readonly number[],
): Uint8Array {
  const pieces = new Numbering(oldRows.includes(-1) ? vectors.pieces : [])
  const ofForms = new Uint8Array(forms.length * VECTOR_BYTES)
  const sums = new Float64Array(VECTOR_SIZE)
  oldRows.forEach((oldRow, form) => {
    if (oldRow >= 0) return ofForms.set(rowOf(vectors.ofForms, oldRow, VECTOR_BYTES), form * VECTOR_BYTES)
    addPieces(sums.fill(0), forms[form], pieces, vectors.ofPieces)
    store(sums, ofForms, form)
  })
  return ofForms
}

/** For each form, what stands before and after its words: forms, affixes and classes. */
function contextsOf(lexicon: Lexicon, clusterings: readonly Clustering[]): { rows: SparseRows; columnCount: number } {
  const { forms, counts } = lexicon
  const names = new Numbering<string>()
  const classColumns = clusterings.reduce((count, { classCount }) => count + classCount + 1, 0)
  const asNeighbour = sparseRowsOf(forms.length + 1, (row, add) => {
    let first = 0
    for (const { classOf, classCount } of clusterings) {
      add(first + (classOf[row] ?? classCount), 1)
      first += classCount + 1
    }
    if (row === forms.length) return
    const addNamed = (name: string, value: number): void => add(classColumns + names.add(name), value)
    if (counts[row] >= LEAST_NEIGHBOUR_COUNT) addNamed(`=${forms[row]}`, 1)
    for (const length of [1, 2, 3]) addNamed(length + suffixOf(forms[row], length), AFFIX_VALUE)
    addNamed(`<${prefixOf(forms[row], 2)}`, AFFIX_VALUE)
  })
  const sideColumns = classColumns + names.items.length
  const sum = new RowSum(2 * sideColumns)
  const rows = sparseRowsOf(forms.length, (form, add) => {
    const weight = 1 / Math.sqrt(counts[form])
    distinctNeighboursOf(lexicon).forEach((near, side) => {
      for (let at = near.starts[form]; at < near.starts[form + 1]; at++)
        sum.addRow(asNeighbour, near.forms[at], weight * near.counts[at], side * sideColumns)
    })
    sum.flush(add)
  })
  return { rows, columnCount: 2 * sideColumns }
}

interface Kernel extends Multiplying {
  rootsOfSum(table: number, rows: number, count: number, sums: number, roots: number): number
}

/**
 * The lists of forms must be in the kernel's memory.
 * @returns A function from some forms to the vector of a piece that just they have. The next call overwrites it.
 */
function projectionOf(
  memory: KernelMemory<Kernel>,
  { rows, columnCount }: ReturnType<typeof contextsOf>,
  formsOfPieces: (piece: number) => Int32Array,
  pieceCount: number,
  seed: number,
): (forms: Int32Array) => Float64Array {
  const [contexts, sums] = [copyOfSparse(memory, rows), memory.zeros(Float32Array, columnCount)]
  const [ends, columns, places] = [2, columnCount + 1, columnCount].map((length) => memory.zeros(Int32Array, length))
  const values = memory.room(Float32Array, columnCount)
  const roots = memory.record(1, ends, columns, values).byteOffset
  const findRoots = (forms: Int32Array): number =>
    memory.kernel.rootsOfSum(contexts, forms.byteOffset, forms.length, sums.byteOffset, roots)

  const step = Math.max(1, pieceCount / SAMPLED_PIECES)
  const totals = new Float64Array(Math.min(pieceCount, SAMPLED_PIECES))
  const columnTotals = new Float64Array(columnCount)
  const sample = sparseRowsOf(totals.length, (row, add) => {
    totals[row] = findRoots(formsOfPieces(Math.floor(row * step)))
    for (let at = 0, end = ends[1]; at < end; at++) {
      add(columns[at], values[at])
      columnTotals[columns[at]] += step * values[at]
    }
  })
  const damping = ROW_DAMPING * totals.toSorted()[totals.length >> 1]
  const columnScales = columnTotals.map((total) => 1 / Math.sqrt(total + COLUMN_DAMPING))
  totals.forEach((total, row) => {
    const scale = 1 / Math.sqrt(total + damping)
    for (let cell = sample.starts[row]; cell < sample.starts[row + 1]; cell++)
      sample.values[cell] *= scale * columnScales[sample.columns[cell]]
  })

  // The first direction only tells how common a piece is.
  const count = VECTOR_SIZE + 1
  const { directions, singularValues } = leadingDirections(sample, columnCount, { count, iterations: ITERATIONS, seed })
  const [weights, projection] = [singularValues.map(Math.sqrt), memory.room(Float32Array, columnCount * VECTOR_SIZE)]
  columnScales.forEach((scale, column) => {
    for (let at = 1; at < count; at++)
      projection[column * VECTOR_SIZE + at - 1] = scale * weights[at] * directions[column * paddedWidth(count) + at]
  })
  const [product, vector] = [memory.zeros(Float32Array, VECTOR_SIZE), new Float64Array(VECTOR_SIZE)]
  return (forms) => {
    const scale = 1 / Math.sqrt(findRoots(forms) + damping)
    memory.kernel.multiply(roots, projection.byteOffset, product.byteLength, places.byteOffset, product.byteOffset)
    for (let at = 0; at < VECTOR_SIZE; at++) {
      vector[at] = scale * product[at]
      product[at] = 0
    }
    return vector
  }
}

export function spellingVectorsOf(lexicon: Lexicon, clusterings: readonly Clustering[], seed: number): SpellingVectors {
  const { forms } = lexicon
  const names = new Numbering<string>()
  const uses = sparseRowsOf(forms.length, (form, add) => piecesOf(forms[form]).forEach((own) => add(names.add(own), 1)))
  const { starts, columns: formsByPiece } = transposed(uses, names.items.length)
  const pieces = names.items.filter((_, piece) => starts[piece + 1] - starts[piece] > 1).sort()
  const ofPieces = new Uint8Array(pieces.length * VECTOR_BYTES)
  const ofForms = new Uint8Array(forms.length * VECTOR_BYTES)

  inKernel((memory: KernelMemory<Kernel>) => {
    const [users, alone] = [memory.copy(formsByPiece), memory.room(Int32Array, 1)]
    const formsWith = (piece: number): Int32Array => users.subarray(starts[piece], starts[piece + 1])
    const project = projectionOf(memory, contextsOf(lexicon, clusterings), formsWith, names.items.length, seed)
    const rowOfPiece = new Int32Array(names.items.length).fill(-1)
    pieces.forEach((name, row) => {
      const piece = names.numberOf(name)
      rowOfPiece[piece] = row
      store(project(formsWith(piece)), ofPieces, row)
    })
    const rows = picked(rowOfPiece, uses.columns)
    forms.forEach((_, form) => {
      const [first, end] = [uses.starts[form], uses.starts[form + 1]]
      // The pieces that it alone has all have the same vector.
      let ownCount = 0
      for (let use = first; use < end; use++) if (rows[use] < 0) ownCount++
      const vector = project(alone.fill(form))
      for (let at = 0; at < VECTOR_SIZE; at++) vector[at] *= ownCount
      for (let use = first; use < end; use++) if (rows[use] >= 0) addVector(vector, ofPieces, rows[use])
      store(vector, ofForms, form)
    })
  })
  return { pieces, ofPieces, ofForms }
}
