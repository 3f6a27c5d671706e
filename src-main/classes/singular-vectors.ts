// The leading singular vectors of a sparse table.
import { inKernel, type KernelMemory, paddedWidth } from '../kernel-memory'
import { seededRandom } from '../random'
import { copyOfSparse, type SparseRows, transposed } from '../sparse'

export interface Multiplying {
  multiply(sparse: number, dense: number, rowBytes: number, places: number, product: number): void
}

interface Kernel extends Multiplying {
  dot(a: number, b: number, bytes: number): number
  subtractScaled(target: number, source: number, bytes: number, scale: number): void
}

/** A column that is this much shorter than the first is only rounding error. */
const LEAST_LENGTH = 1e-5

/** Gram–Schmidt on the first `count` columns, in place. @returns Their lengths before they were scaled to 1. */
function orthonormalise(memory: KernelMemory<Kernel>, table: Float32Array, width: number, count: number): number[] {
  const [{ kernel }, rowCount] = [memory, table.length / width]
  const [stride, lengths] = [paddedWidth(rowCount), [] as number[]]
  const columns = memory.zeros(Float32Array, count * stride)
  const addressOf = (column: number): number => columns.byteOffset + 4 * stride * column
  for (let row = 0; row < rowCount; row++)
    for (let column = 0; column < count; column++) columns[column * stride + row] = table[row * width + column]
  for (let column = 0; column < count; column++) {
    const own = addressOf(column)
    for (let earlier = 0; earlier < column; earlier++)
      kernel.subtractScaled(own, addressOf(earlier), 4 * stride, kernel.dot(own, addressOf(earlier), 4 * stride))
    const length = Math.sqrt(kernel.dot(own, own, 4 * stride))
    const isReal = length > LEAST_LENGTH * (lengths[0] ?? 0)
    for (let at = column * stride; at < (column + 1) * stride; at++) columns[at] = isReal ? columns[at] / length : 0
    lengths.push(isReal ? length : 0)
  }
  for (let row = 0; row < rowCount; row++)
    for (let column = 0; column < count; column++) table[row * width + column] = columns[column * stride + row]
  return lengths
}

/**
 * The leading right singular vectors, by subspace iteration from a random start.
 * @returns `directions` is [columns × paddedWidth(count)].
 */
export function leadingDirections(
  rows: SparseRows,
  columnCount: number,
  { count, iterations, seed }: { count: number; iterations: number; seed: number },
): { directions: Float32Array; singularValues: number[] } {
  const [random, width, rowCount] = [seededRandom(seed), paddedWidth(count), rows.starts.length - 1]
  return inKernel((memory: KernelMemory<Kernel>) => {
    const [forth, back] = [rows, transposed(rows, columnCount)].map((table) => copyOfSparse(memory, table))
    const places = memory.room(Int32Array, Math.max(rowCount, columnCount))
    const [directions, images] = [columnCount, rowCount].map((size) => memory.zeros(Float32Array, size * width))
    const multiply = (sparse: number, dense: Float32Array, product: Float32Array): void =>
      memory.kernel.multiply(sparse, dense.byteOffset, 4 * width, places.byteOffset, product.fill(0).byteOffset)
    for (let cell = 0; cell < directions.length; cell++) if (cell % width < count) directions[cell] = random() - 0.5
    let lengths: number[] = []
    for (let iteration = 0; iteration < iterations; iteration++) {
      multiply(forth, directions, images)
      multiply(back, images, directions)
      lengths = memory.briefly(() => orthonormalise(memory, directions, width, count))
    }
    return { directions: directions.slice(), singularValues: lengths.map(Math.sqrt) }
  })
}
