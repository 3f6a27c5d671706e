// The classes of a word whose form was not clustered: those that exchange clustering would give a form that occurs once.
import { Groups, histogram, Numbering, range, sum } from '../arrays'
import { inKernel, type KernelMemory, paddedWidth } from '../kernel-memory'
import type { Clustering } from './exchange'
import type { Lexicon } from './lexicon'
import { gainOfSize, PSEUDO_COUNT, SPELLING_WEIGHT, spellingTraits } from './spelling'

export interface CountedClustering extends Clustering {
  /** [(k + 1) × (k + 1)]: how often each class stands before each. The sentence boundary is class k. */
  readonly pairs: Int32Array
}

export function withPairs(
  { formOf, formBefore, formAfter, forms }: Lexicon,
  clustering: Clustering,
): CountedClustering {
  const { classOf, classCount } = clustering
  const width = classCount + 1
  const pairs = new Int32Array(width * width)
  for (let word = 0; word < formOf.length; word++) {
    const before = formBefore[word]
    const home = classOf[formOf[word]]
    pairs[(before === forms.length ? classCount : classOf[before]) * width + home]++
    if (formAfter[word] === forms.length) pairs[home * width + classCount]++
  }
  return { ...clustering, pairs }
}

const gainOfOneMore = (count: number): number => (count + 1) * Math.log(count + 1) - (count && count * Math.log(count))

/** [(k + 1) × paddedWidth(k)]: what a word gains in each class, with a row for each class of its neighbour on one side. */
function gainsBeside({ pairs, classCount }: CountedClustering, side: 'before' | 'after'): Float32Array {
  const width = paddedWidth(classCount)
  const gains = new Float32Array((classCount + 1) * width)
  for (let home = 0; home < classCount; home++) {
    const counts = range(classCount + 1).map(
      (near) => pairs[side === 'before' ? near * (classCount + 1) + home : home * (classCount + 1) + near],
    )
    const ofSize = gainOfOneMore(sum(counts))
    counts.forEach((count, near) => (gains[near * width + home] = gainOfOneMore(count) - ofSize))
  }
  return gains
}

/** The forms that share each value of one trait, and what a form gains from that in every class. */
interface Trait {
  readonly values: Numbering<string | number>
  readonly forms: Groups
  readonly gains: Map<number, Float32Array>
}

interface Kernel {
  sumOfRows(sum: number, rowBytes: number, rows: number, count: number): void
  bestOfSum(a: number, b: number, c: number, rowBytes: number): number
}

export interface Placing {
  /** Sets the form that later calls of the other two are about. */
  readonly spell: (form: string, kind: number) => void
  readonly classAlone: (clustering: number) => number
  readonly classBetween: (clustering: number, before: number, after: number) => number
}

/** Its rows of gains have the classes of all the clusterings, each padded, end to end. */
export class ClassPlacer {
  readonly #clusterings: readonly CountedClustering[]
  /** [clusterings + 1] */
  readonly #firsts = [0]
  readonly #traits: readonly Trait[]
  /** −Infinity in the padding, so that it is never chosen. */
  readonly #gainOfSizes: Float32Array
  /** For each clustering. */
  readonly #gainBefore: readonly Float32Array[]
  readonly #gainAfter: readonly Float32Array[]

  constructor(
    { forms, kinds, counts }: Pick<Lexicon, 'forms' | 'kinds' | 'counts'>,
    clusterings: readonly CountedClustering[],
  ) {
    this.#clusterings = clusterings
    for (const [at, { classCount }] of clusterings.entries())
      this.#firsts.push(this.#firsts[at] + paddedWidth(classCount))
    const traits = forms.map((form, at) => spellingTraits(form, kinds[at], counts[at]))
    this.#traits = spellingTraits('', 0, 1).map((_, sort) => {
      const values = new Numbering<string | number>()
      const valueOf = traits.map((own) => values.add(own[sort]))
      return { values, forms: new Groups(valueOf, values.items.length), gains: new Map() }
    })
    const valueCounts = this.#traits.map(({ values }) => values.items.length)
    this.#gainOfSizes = new Float32Array(this.#firsts[clusterings.length]).fill(-Infinity)
    clusterings.forEach(({ classOf, classCount }, at) => {
      const gains = Array.from(histogram(classOf, classCount), (size) => gainOfSize(size, valueCounts))
      this.#gainOfSizes.set(gains, this.#firsts[at])
    })
    this.#gainBefore = clusterings.map((clustering) => gainsBeside(clustering, 'before'))
    this.#gainAfter = clusterings.map((clustering) => gainsBeside(clustering, 'after'))
  }

  /** @param work The placing is valid only until it returns. */
  place(work: (placing: Placing) => void): void {
    inKernel((memory: KernelMemory<Kernel>) => {
      const { kernel } = memory
      const { length, byteLength } = this.#gainOfSizes
      const gain = memory.room(Float32Array, length).byteOffset
      const zeros = memory.zeros(Float32Array, length).byteOffset
      const rows = memory.record(...this.#traits.map(() => 0), memory.copy(this.#gainOfSizes))
      const parts = this.#clusterings.map(({ classCount }, at) => ({
        own: gain + Float32Array.BYTES_PER_ELEMENT * this.#firsts[at],
        rowBytes: Float32Array.BYTES_PER_ELEMENT * paddedWidth(classCount),
        ofBefore: memory.addressOf(this.#gainBefore[at]),
        ofAfter: memory.addressOf(this.#gainAfter[at]),
      }))
      const addresses = new Map<Float32Array, number>()
      work({
        spell: (form, kind) => {
          spellingTraits(form, kind, 1).forEach((value, sort) => {
            const row = this.#gainOfTrait(this.#traits[sort], value)
            if (!addresses.has(row)) addresses.set(row, memory.addressOf(row))
            rows[sort] = addresses.get(row) ?? zeros
          })
          kernel.sumOfRows(gain, byteLength, rows.byteOffset, rows.length)
        },
        classAlone: (part) => kernel.bestOfSum(parts[part].own, zeros, zeros, parts[part].rowBytes),
        classBetween: (part, before, after) => {
          const { own, rowBytes, ofBefore, ofAfter } = parts[part]
          return kernel.bestOfSum(own, ofBefore + before * rowBytes, ofAfter + after * rowBytes, rowBytes)
        },
      })
    })
  }

  /** Counted from its gain in a class where no form has it. */
  #gainOfTrait({ values, forms, gains }: Trait, value: string | number): Float32Array {
    const number = values.numberOf(value)
    const known = gains.get(number)
    if (known) return known
    const gain = new Float32Array(this.#gainOfSizes.length)
    const members = number < 0 ? [] : forms.of(number)
    this.#clusterings.forEach(({ classOf }, at) => {
      for (const form of members) gain[this.#firsts[at] + classOf[form]]++
    })
    for (let at = 0; at < gain.length; at++)
      if (gain[at] > 0) gain[at] = SPELLING_WEIGHT * Math.log(1 + gain[at] / PSEUDO_COUNT)
    gains.set(number, gain)
    return gain
  }
}
