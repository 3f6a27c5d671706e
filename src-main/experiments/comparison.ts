// Two runs of an experiment side by side.
import { range } from '../arrays'
import { type Confusion, confusionOf, type TagScore, tagScoresOf } from '../evaluation/confusion'
import { MAPPERS, type MappingKind, vMeasureOf } from '../evaluation/scores'
import { type Contingency, contingencyOf, type Mapping, tagCountsOf } from '../mapping/contingency'
import { optimalOneToOne } from '../mapping/one-to-one'
import type { Assessor, FinishedRun } from './assessor'

export type Pair<Value> = readonly [Value, Value]

export const mapPair = <From, To>([one, other]: Pair<From>, convert: (value: From, side: number) => To): Pair<To> => [
  convert(one, 0),
  convert(other, 1),
]

/** The n words that both runs were trained on, which are those of the smaller size. */
export interface Alignment {
  /** [n]: each word's number in the whole text. */
  readonly origins: Int32Array
  /** [n] */
  readonly reference: Int16Array
  readonly states: Pair<Uint8Array>
  /** Null without reference tags. */
  readonly mappings: Pair<Mapping> | null
  /** The first run's states against the second's. */
  readonly overlap: Contingency
  /** [n]: the tags differ or, without mappings, the states are not each other's counterparts. */
  readonly differs: Uint8Array
}

export function align(assessor: Assessor, runs: Pair<FinishedRun>, kind: MappingKind): Alignment {
  const cells = mapPair(runs, ({ cell }) => assessor.plan.cells[cell])
  const smaller = Math.min(cells[0].size, cells[1].size)
  const { origins } = assessor.portions[smaller]
  const states = mapPair(runs, (run, side) => {
    const own = assessor.portions[cells[side].size].origins
    let next = 0
    return Uint8Array.from(origins, (word) => run.states[(next = own.indexOf(word, next))])
  })
  const overlap = contingencyOf(states[0], cells[0].settings.stateCount, states[1], cells[1].settings.stateCount)
  const [one, other] = mapPair(runs, (run) => assessor.contingencyOf(run))
  const mappings = one && other && mapPair([one, other], (table) => MAPPERS[kind](table))
  const [first, second] = mappings ?? [optimalOneToOne(overlap), range(overlap.tagCount)]
  const differs = states[0].map((state, word) => Number(first[state] !== second[states[1][word]]))
  return { origins, reference: assessor.references[smaller], states, mappings, overlap, differs }
}

export interface RunErrors {
  readonly confusion: Confusion
  readonly tagScores: readonly TagScore[]
}

/** Over the words that both runs have. */
export interface Contrast {
  readonly words: number
  readonly differingWords: number
  /** The V-measure between their states. */
  readonly agreement: number
  /** Word counts: a row for each state of the first run, a column for each of the second. */
  readonly overlap: readonly (readonly number[])[]
  /** Null without reference tags. */
  readonly errors: Pair<RunErrors> | null
}

export function contrastOf({ reference, states, mappings, overlap, differs }: Alignment, tagCount: number): Contrast {
  const errorsOf = (mapping: Mapping, side: number): RunErrors => {
    const confusion = confusionOf(contingencyOf(states[side], mapping.length, reference, tagCount), mapping)
    return { confusion, tagScores: tagScoresOf(confusion) }
  }
  return {
    words: differs.length,
    differingWords: differs.filter(Boolean).length,
    agreement: vMeasureOf(overlap),
    overlap: range(overlap.stateCount).map((state) => [...tagCountsOf(overlap, state)]),
    errors: mappings && mapPair(mappings, errorsOf),
  }
}

/** A cell of the first run's confusion matrix, of the second's, or of the overlap. Rows and columns count from 0. */
export interface MatrixCell {
  readonly matrix: 'first' | 'second' | 'overlap'
  readonly row: number
  readonly column: number
}

/** @returns Whether a word of the alignment is counted in the cell. */
export function cellTest(alignment: Alignment, cell: MatrixCell, tagCount: number): (word: number) => boolean {
  const { reference, states, mappings } = alignment
  const { matrix, row, column } = cell
  if (matrix === 'overlap') return (word) => states[0][word] === row && states[1][word] === column
  const side = matrix === 'first' ? 0 : 1
  const given = column === tagCount ? -1 : column
  return (word) => reference[word] === row && mappings?.[side][states[side][word]] === given
}
