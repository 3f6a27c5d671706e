// Classes that are made of parts, so that an example of one class teaches all the classes that share a part with it.
import type { KernelMemory } from '../kernel-memory'
import { copyOfSparse, type SparseRows } from '../sparse'

/** A class's score is the sum of its parts' scores, each times its value. Only the classes of one group compete. */
export interface Composition {
  readonly partCount: number
  /** [classes × parts] */
  readonly parts: SparseRows
  /** [groups + 1]: a group's classes are consecutive. */
  readonly groupStarts: Int32Array
}

/** Copies it into the kernel's memory. @returns The address of its record. */
export function copyOfComposition(memory: KernelMemory, { parts, groupStarts }: Composition): number {
  const groupOf = memory.room(Int32Array, parts.starts.length - 1)
  groupStarts.forEach((start, group) => groupOf.fill(group, start, groupStarts[group + 1]))
  const probabilities = memory.room(Float32Array, groupOf.length + 4)
  return memory.record(copyOfSparse(memory, parts), memory.copy(groupStarts), groupOf, probabilities).byteOffset
}
