// Trains a run from words and knowledge.
import { range } from '../arrays'
import { type Lexicon, lexiconOf } from '../classes/lexicon'
import type { Words } from '../corpus/forms'
import type { Knowledge } from '../knowledge/pack'
import { distinguishedTags, labelEntropy, profileRow, type Weights, weighWords } from '../knowledge/weights'
import { boundClasses, type ClassSettings } from './binding'
import { type EmOptions, type EmOutcome, runEm } from './em'
import { Engine } from './engine'
import { guide } from './guided'
import { layOut, type Workspace } from './layout'
import type { Decoding, Observations, Parameters, WordStates } from './model'
import { nearUniformStart } from './start'

export const METHODS = ['guided', 'plain'] as const
export type Method = (typeof METHODS)[number]

/**
 * A guided model needs few iterations. It starts near its best, and more EM does not make its states more like tags.
 */
export const DEFAULT_ITERATIONS: Readonly<Record<Method, number>> = { guided: 3, plain: 500 }
const GUIDED_STATES = 48

export const defaultStateCount = (method: Method, tagCount: number): number =>
  method === 'guided' ? Math.max(GUIDED_STATES, tagCount) : tagCount

export interface RunSettings extends ClassSettings {
  readonly method: Method
  readonly iterations: number
  readonly tolerance?: number
  readonly keepCase: boolean
  readonly decoding: Decoding
}

const VECTOR_CLASSES = 64

/** Every setting is stored with a run or an experiment, so that its seed gives the same model after a default has changed. */
export function defaultSettings(method: Method, tagCount: number, seed: number): RunSettings {
  return {
    method,
    stateCount: defaultStateCount(method, tagCount),
    iterations: DEFAULT_ITERATIONS[method],
    seed,
    keepCase: false,
    decoding: 'posterior',
    vectorClassCount: method === 'guided' ? VECTOR_CLASSES : undefined,
  }
}

/** The results of training, apart from the parameters and the words' states. */
export interface RunFindings extends EmOutcome {
  /** For each state, the position in the knowledge's tags of the tag that it is bound to, or −1. */
  readonly bindings: readonly number[]
  /** For each state, the position of the tag that the knowledge names it with, or −1. */
  readonly givenNames: readonly number[]
  /** The natural logarithm of the likelihood under the final parameters, including the weights. */
  readonly logLikelihood: number
  readonly labelEntropy: number
  readonly conflictCount: number
  /** The time spent in EM. */
  readonly seconds: number
}

export interface RunModel {
  readonly settings: RunSettings
  readonly knowledge: Knowledge
  readonly findings: RunFindings
  readonly forms: readonly string[]
  readonly parameters: Parameters
}

export interface TrainedRun extends RunModel {
  readonly words: WordStates
}

export interface TrainingRequest {
  readonly words: Words
  readonly knowledge: Knowledge
  readonly settings: RunSettings
}

export interface TrainingHooks extends Pick<EmOptions, 'shouldStop'> {
  /**
   * Called after each M-step, with the log-likelihood before it.
   * @param decode Gives the words' states under the current parameters. Calling it does not affect the training.
   */
  readonly onIteration?: (iteration: number, logLikelihood: number, decode: () => WordStates) => void
  readonly threads?: number
  /** Gets the workspace as soon as other threads can help with it. */
  readonly onWorkspace?: (workspace: Workspace) => void
}

/**
 * Turns weights on tags into weights on states. A bound state takes its tag's weight, and an unbound one allows any
 * word.
 */
export function observe(
  words: Words,
  lexicon: Pick<Lexicon, 'forms' | 'formOf'>,
  tagWeights: Weights,
  bindings: readonly number[],
): Observations {
  const weights = range(tagWeights.counts.length).flatMap((profile) => {
    const row = bindings.map((tag) => (tag < 0 ? 1 : profileRow(tagWeights, profile)[tag]))
    // New text may need a tag that has no bound state. Then all states are allowed, and tagging applies the rules
    // later.
    return row.some((weight) => weight > 0) ? row : row.fill(1)
  })
  return {
    stateCount: bindings.length,
    formCount: lexicon.forms.length,
    sentenceStarts: words.sentenceStarts,
    formOf: lexicon.formOf,
    profileOf: tagWeights.profileOf,
    weights: Float32Array.from(weights),
  }
}

export function trainRun(request: TrainingRequest, hooks: TrainingHooks = {}): TrainedRun {
  const { words, knowledge, settings } = request
  const lexicon = lexiconOf(words, settings.keepCase)
  const { forms } = lexicon
  const { stateCount, seed } = settings
  const weights = weighWords(words, knowledge)
  const classes = settings.method === 'guided' ? boundClasses(lexicon, weights, settings) : undefined
  const bindings = classes?.bindings ?? range(stateCount).map((state) => (knowledge.packs.length > 0 ? state : -1))
  const workspace = layOut(observe(words, lexicon, weights, bindings), hooks.threads)
  const engine = new Engine(workspace)
  hooks.onWorkspace?.(workspace)
  try {
    const maximise = classes && guide(engine, lexicon, { classOf: classes.classOf, stateCount, sharpens: true })
    if (!classes) engine.setParameters(nearUniformStart(stateCount, forms.length, seed))
    const started = performance.now()
    const outcome = runEm(engine, {
      ...settings,
      maximise,
      shouldStop: hooks.shouldStop,
      onIteration: (iteration, logLikelihood) =>
        hooks.onIteration?.(iteration, logLikelihood, () => engine.decode(settings.decoding)),
    })
    const seconds = (performance.now() - started) / 1000
    const { logLikelihood, ...wordStates } = engine.decode(settings.decoding)
    const isDistinguished = distinguishedTags(weights)
    const findings: RunFindings = {
      ...outcome,
      bindings,
      givenNames: bindings.map((tag) => (isDistinguished[tag] ? tag : -1)),
      logLikelihood,
      labelEntropy: labelEntropy(weights),
      conflictCount: weights.conflictCount,
      seconds,
    }
    return { settings, knowledge, findings, forms, parameters: engine.parameters(), words: wordStates }
  } finally {
    engine.dismissHelpers()
  }
}
