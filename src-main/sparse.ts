import { Groups, joinInto, picked } from './arrays'
import type { KernelMemory } from './kernel-memory'

/** A table most of whose cells are 0. */
export interface SparseRows {
  /** [rows + 1] */
  readonly starts: Int32Array
  readonly columns: Int32Array
  readonly values: Float32Array
}

export type AddCell = (column: number, value: number) => void

/** Every table is filled through the same `add`, so the engine can inline it. */
class Cells {
  columns = new Int32Array(1024)
  values = new Float32Array(1024)
  size = 0

  readonly add: AddCell = (column, value) => {
    if (value === 0) return
    if (this.size === this.columns.length) this.#grow()
    this.columns[this.size] = column
    this.values[this.size++] = value
  }

  #grow(): void {
    this.columns = joinInto(new Int32Array(2 * this.size), [this.columns])
    this.values = joinInto(new Float32Array(2 * this.size), [this.values])
  }
}

/** The buffers of the last call. Growing new ones each time would leave twice the table's size as garbage. */
let spare: Cells | undefined

export function sparseRowsOf(rowCount: number, describe: (row: number, add: AddCell) => void): SparseRows {
  const starts = new Int32Array(rowCount + 1)
  const cells = spare ?? new Cells()
  spare = undefined
  cells.size = 0
  for (let row = 0; row < rowCount; row++) {
    describe(row, cells.add)
    starts[row + 1] = cells.size
  }
  spare = cells
  return { starts, columns: cells.columns.slice(0, cells.size), values: cells.values.slice(0, cells.size) }
}

export function eachCell({ starts, columns, values }: SparseRows, row: number, visit: AddCell): void {
  for (let cell = starts[row]; cell < starts[row + 1]; cell++) visit(columns[cell], values[cell])
}

/** The same table with a row for each of its columns. */
export function transposed({ starts, columns, values }: SparseRows, columnCount: number): SparseRows {
  const [cells, rowOfCell] = [new Groups(columns, columnCount), new Int32Array(columns.length)]
  for (let row = 0; row < starts.length - 1; row++) rowOfCell.fill(row, starts[row], starts[row + 1])
  const ownValues = new Float32Array(values.length)
  for (let at = 0; at < ownValues.length; at++) ownValues[at] = values[cells.members[at]]
  return { starts: cells.starts, columns: picked(rowOfCell, cells.members), values: ownValues }
}

/** Adds up positive values by column, for one sparse row at a time. */
export class RowSum {
  readonly #sums: Float64Array
  readonly #columns: Int32Array
  #size = 0

  constructor(columnCount: number) {
    this.#sums = new Float64Array(columnCount)
    this.#columns = new Int32Array(columnCount)
  }

  add(column: number, value: number): void {
    if (this.#sums[column] === 0) this.#columns[this.#size++] = column
    this.#sums[column] += value
  }

  addRow({ starts, columns, values }: SparseRows, row: number, scale = 1, firstColumn = 0): void {
    for (let cell = starts[row]; cell < starts[row + 1]; cell++)
      this.add(firstColumn + columns[cell], scale * values[cell])
  }

  /** Hands over the sums, and starts the next row. */
  flush(visit: AddCell): void {
    for (let at = 0; at < this.#size; at++) {
      const column = this.#columns[at]
      visit(column, this.#sums[column])
      this.#sums[column] = 0
    }
    this.#size = 0
  }
}

/** Copies a table into the kernel's memory. @returns The address of its record. */
export const copyOfSparse = (memory: KernelMemory, { starts, columns, values }: SparseRows): number =>
  memory.record(starts.length - 1, memory.copy(starts), memory.copy(columns), memory.copy(values)).byteOffset
