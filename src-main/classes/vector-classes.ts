// Groups the forms by their spelling vectors. A rare form then shares a trait with all those whose endings behave like
// its own, even if they are spelt differently.
import { inKernel, type KernelMemory, paddedWidth } from '../kernel-memory'
import { seededRandom } from '../random'
import { copyOfSparse, type SparseRows, sparseRowsOf } from '../sparse'
import type { Multiplying } from './singular-vectors'
import { addVector, VECTOR_BYTES, VECTOR_SIZE } from './vectors'

const ITERATIONS = 10

interface Kernel extends Multiplying {
  bestOfSum(a: number, b: number, c: number, rowBytes: number): number
}

function directionsOf(ofForms: Uint8Array): SparseRows {
  const vector = new Float64Array(VECTOR_SIZE)
  return sparseRowsOf(ofForms.length / VECTOR_BYTES, (form, add) => {
    addVector(vector.fill(0), ofForms, form)
    const length = Math.hypot(...vector) || 1
    vector.forEach((value, at) => add(at, value / length))
  })
}

/**
 * The mean direction of each class's forms. A form of class −1 has no part in it.
 * @returns [VECTOR_SIZE × width]
 */
function centresOf({ starts, columns, values }: SparseRows, classOf: Int16Array, width: number): Float32Array {
  const centres = new Float32Array(VECTOR_SIZE * width)
  classOf.forEach((home, form) => {
    for (let cell = starts[form]; home >= 0 && cell < starts[form + 1]; cell++)
      centres[columns[cell] * width + home] += values[cell]
  })
  const squares = new Float64Array(width)
  centres.forEach((value, cell) => (squares[cell % width] += value * value))
  return centres.map((value, cell) => value && value / Math.sqrt(squares[cell % width]))
}

/**
 * k-means by the cosine, from random forms.
 * @param ofForms As in `SpellingVectors`.
 * @returns [forms]: the class of each.
 */
export function clusterVectors(ofForms: Uint8Array, classCount: number, seed: number): Int16Array {
  const directions = directionsOf(ofForms)
  const random = seededRandom(seed)
  const width = paddedWidth(classCount)
  const classOf = new Int16Array(ofForms.length / VECTOR_BYTES).fill(-1)
  for (let home = 0; home < classCount; home++) classOf[Math.floor(random() * classOf.length)] = home
  inKernel((memory: KernelMemory<Kernel>) => {
    const rows = copyOfSparse(memory, directions)
    const places = memory.room(Int32Array, VECTOR_SIZE).byteOffset
    const zeros = memory.zeros(Float32Array, width)
    const padding = memory.zeros(Float32Array, width).fill(-Infinity, classCount).byteOffset
    const rowBytes = zeros.byteLength
    for (let iteration = 0; iteration < ITERATIONS; iteration++)
      memory.briefly(() => {
        const centres = memory.addressOf(centresOf(directions, classOf, width))
        const cosines = memory.zeros(Float32Array, classOf.length * width).byteOffset
        memory.kernel.multiply(rows, centres, rowBytes, places, cosines)
        for (let form = 0; form < classOf.length; form++)
          classOf[form] = memory.kernel.bestOfSum(cosines + form * rowBytes, padding, zeros.byteOffset, rowBytes)
      })
  })
  return classOf
}
