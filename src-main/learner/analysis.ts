// What the raw text says about its forms. It depends on no label and no run, so a project needs it only once.
import { normalise, Numbering, range, rowOf } from '../arrays'
import { cached } from '../cached'
import { clusteringOf, type ClusteringPlan, CLUSTERINGS } from '../classes/clusterings'
import { clusterForms, type Clustering } from '../classes/exchange'
import { type Lexicon, lexiconOf } from '../classes/lexicon'
import { type SpellingVectors, spellingVectorsOf, vectorsOver } from '../classes/vectors'
import type { Words } from '../corpus/forms'
import { runEm } from '../hmm/em'
import { Engine } from '../hmm/engine'
import { guide } from '../hmm/guided'
import { layOut } from '../hmm/layout'

/** A stored analysis of another version must be made again. */
export const ANALYSIS_VERSION = 2

/** Tables with a row for each case-folded form. */
export interface Analysis {
  readonly forms: readonly string[]
  readonly tables: AnalysisTables
  readonly vectors: SpellingVectors
}

export type AnalysisTables = Readonly<Record<string, Uint8Array>>

/** A large text gains little from more iterations, so it gets only as many as go through this many words. */
const STATE_ITERATIONS = { least: 7, most: 15, words: 1_000_000 }
/** Skipping rarer states saves time, and hardly changes the result. */
const LEAST_STATE_SHARE = 1e-4
export const STATE_COUNT = 64

/** [forms]: each one's class. */
const classTable = ({ classCount, restart }: ClusteringPlan): string => `classes-${classCount}-${restart}`
/** [forms × classCount]: the square root of each one's mean posterior, in steps of 1 / STATE_SCALE. */
const stateTable = ({ classCount, restart }: ClusteringPlan): string => `states-${classCount}-${restart}`
export const STATE_SCALE = 255
/** The position of the part whose classes the states started from. */
export const STATE_PART = CLUSTERINGS.findIndex(({ classCount }) => classCount === STATE_COUNT)

/** The parts that one thread works on share it, and all that follows from it. */
const sharedLexiconOf = cached((words: Words) => lexiconOf(words))

function rootsOf(shares: Float32Array | Float64Array): Uint8Array {
  const roots = new Uint8Array(shares.length)
  for (let cell = 0; cell < shares.length; cell++) roots[cell] = STATE_SCALE * Math.sqrt(shares[cell]) + 0.5
  return roots
}

function meanStates(words: Words, lexicon: Lexicon, classOf: Uint8Array, stateCount: number): Uint8Array {
  const { forms, formOf } = lexicon
  const unconstrained = { profileOf: new Int32Array(formOf.length), weights: new Float32Array(stateCount).fill(1) }
  const { sentenceStarts } = words
  const { least, most } = STATE_ITERATIONS
  const engine = new Engine(layOut({ stateCount, formCount: forms.length, sentenceStarts, formOf, ...unconstrained }))
  runEm(engine, {
    iterations: Math.max(least, Math.min(most, Math.round(STATE_ITERATIONS.words / formOf.length))),
    maximise: guide(engine, lexicon, { classOf, stateCount, sharpens: false, leastShare: LEAST_STATE_SHARE }),
  })
  engine.expect()
  const counts = engine.emissionCounts()
  forms.forEach((_, form) => normalise(rowOf(counts, form, stateCount)))
  return rootsOf(counts)
}

/** @param part A position in CLUSTERINGS. */
export function analysePart(words: Words, seed: number, part: number): AnalysisTables {
  return { [classTable(CLUSTERINGS[part])]: clusteringOf(sharedLexiconOf(words), seed, part).classOf }
}

/** What the last two steps need. They do not depend on each other. */
export interface ClassesFound {
  readonly words: Words
  readonly seed: number
  /** The tables of all the parts. */
  readonly classes: AnalysisTables
}

export function analyseStates({ words, classes }: ClassesFound): Omit<Analysis, 'vectors'> {
  const lexicon = sharedLexiconOf(words)
  const plan = CLUSTERINGS[STATE_PART]
  const states = meanStates(words, lexicon, classes[classTable(plan)], STATE_COUNT)
  return { forms: lexicon.forms, tables: { ...classes, [stateTable(plan)]: states } }
}

export function analyseSpelling({ words, seed, classes }: ClassesFound): SpellingVectors {
  const clusterings = CLUSTERINGS.map((part) => ({ ...part, classOf: classes[classTable(part)] }))
  return spellingVectorsOf(sharedLexiconOf(words), clusterings, seed)
}

/** All the steps on one thread. */
export function analyse(words: Words, seed: number): Analysis {
  const classes: AnalysisTables = Object.assign({}, ...CLUSTERINGS.map((_, part) => analysePart(words, seed, part)))
  const found = { words, seed, classes }
  return { ...analyseStates(found), vectors: analyseSpelling(found) }
}

/** [classes × states]: the mean states of each class's forms. A row of zeros has no part in it. */
export function typicalStates(states: Uint8Array, classOf: Uint8Array): Uint8Array {
  const typical = new Float64Array(STATE_COUNT * STATE_COUNT)
  for (let form = 0, cell = 0; form < classOf.length; form++) {
    for (let state = 0; state < STATE_COUNT; state++, cell++)
      typical[classOf[form] * STATE_COUNT + state] += states[cell] * states[cell]
  }
  for (const home of range(STATE_COUNT)) normalise(rowOf(typical, home, STATE_COUNT))
  return rootsOf(typical)
}

export interface FormTables {
  /** In the order of CLUSTERINGS. */
  readonly clusterings: readonly Clustering[]
  /** [forms × STATE_COUNT] */
  readonly states: Uint8Array
  readonly vectors: SpellingVectors
}

/** The tables with a row for each form of a text that may have changed since. New forms join the classes of the old. */
export function tablesOver({ forms, tables, vectors }: Analysis, lexicon: Lexicon): FormTables {
  const known = new Numbering(forms)
  const oldRows = lexicon.forms.map((form) => known.numberOf(form))
  const hasNewForms = oldRows.includes(-1)
  const clusterings = CLUSTERINGS.map((part) => {
    const { classCount, restart } = part
    const old = tables[classTable(part)]
    const settled = new Int16Array(oldRows.length)
    for (let form = 0; form < settled.length; form++) settled[form] = oldRows[form] < 0 ? -1 : old[oldRows[form]]
    const classOf = hasNewForms
      ? clusterForms(lexicon, { classCount, seed: restart, settled })
      : new Uint8Array(settled)
    return { classCount, classOf }
  })
  const oldStates = tables[stateTable(CLUSTERINGS[STATE_PART])]
  const { classOf } = clusterings[STATE_PART]
  const states = new Uint8Array(oldRows.length * STATE_COUNT)
  oldRows.forEach((row, form) => row >= 0 && states.set(rowOf(oldStates, row, STATE_COUNT), form * STATE_COUNT))
  if (hasNewForms) {
    const typical = typicalStates(states, classOf)
    oldRows.forEach(
      (row, form) => row < 0 && states.set(rowOf(typical, classOf[form], STATE_COUNT), form * STATE_COUNT),
    )
  }
  return { clusterings, states, vectors: { ...vectors, ofForms: vectorsOver(vectors, lexicon.forms, oldRows) } }
}
