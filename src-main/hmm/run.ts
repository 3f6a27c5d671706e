// From words and knowledge to a trained run, and from a run to the states of new text.
import { Numbering, range } from '../arrays'
import { type Vocabulary, vocabularyOf, type Words } from '../corpus/forms'
import type { Knowledge } from '../knowledge/pack'
import { distinguishedTags, labelEntropy, profileRow, type Weights, weighWords } from '../knowledge/weights'
import { type EmOptions, type EmOutcome, runEm } from './em'
import { Engine } from './engine'
import { layOut, type Workspace } from './layout'
import type { Decoding, Observations, Parameters, WordStates } from './model'
import { nearUniformStart } from './start'

export const METHODS = ['plain'] as const
export type Method = (typeof METHODS)[number]

export interface RunSettings {
  readonly method: Method
  readonly stateCount: number
  readonly iterations: number
  readonly tolerance?: number
  readonly seed: number
  readonly keepCase: boolean
  readonly decoding: Decoding
}

/** All that training decides, but for the parameters and the words' states. */
export interface RunFindings extends EmOutcome {
  /** For each state, the position in the knowledge's tags of the tag that it is bound to, or −1. */
  readonly bindings: readonly number[]
  /** Likewise the tag that it starts out named as. */
  readonly givenNames: readonly number[]
  /** Of the final parameters: the natural-log total, weights included. */
  readonly logLikelihood: number
  readonly labelEntropy: number
  readonly conflictCount: number
  /** The time in EM. */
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
   * @param decode The words' states under the parameters of this moment. It does not change the training.
   */
  readonly onIteration?: (iteration: number, logLikelihood: number, decode: () => WordStates) => void
  readonly threads?: number
  /** Gets the workspace as soon as other threads can help with it. */
  readonly onWorkspace?: (workspace: Workspace) => void
}

/** Knowledge reaches a state through the tag that it is bound to. An unbound state may take any word. */
function observe(words: Words, vocabulary: Vocabulary, tagWeights: Weights, bindings: readonly number[]): Observations {
  const weights = range(tagWeights.counts.length).flatMap((profile) =>
    bindings.map((tag) => (tag < 0 ? 1 : profileRow(tagWeights, profile)[tag])),
  )
  return {
    stateCount: bindings.length,
    formCount: vocabulary.forms.items.length,
    sentenceStarts: words.sentenceStarts,
    formOf: vocabulary.formOf,
    profileOf: tagWeights.profileOf,
    weights: Float32Array.from(weights),
  }
}

export function trainRun(kernel: WebAssembly.Module, request: TrainingRequest, hooks: TrainingHooks = {}): TrainedRun {
  const { words, knowledge, settings } = request
  const vocabulary = vocabularyOf(words, settings.keepCase)
  const forms = vocabulary.forms.items
  const weights = weighWords(words, knowledge)
  const bindings = range(settings.stateCount).map((state) => (knowledge.packs.length > 0 ? state : -1))
  const workspace = layOut(observe(words, vocabulary, weights, bindings), hooks.threads)
  const engine = new Engine(kernel, workspace)
  hooks.onWorkspace?.(workspace)
  try {
    engine.setParameters(nearUniformStart(settings.stateCount, forms.length, settings.seed))
    const started = performance.now()
    const outcome = runEm(engine, {
      ...settings,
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

/** A form that the run has not seen is equally likely in every state, so its neighbours and weights decide. */
export function decodeWords(kernel: WebAssembly.Module, run: RunModel, words: Words): WordStates {
  const { stateCount, keepCase, decoding } = run.settings
  const vocabulary = vocabularyOf(words, keepCase)
  const seen = new Numbering(run.forms)
  const emissions = new Float32Array(vocabulary.forms.items.length * stateCount).fill(1 / run.forms.length)
  vocabulary.forms.items.forEach((form, at) => {
    const row = seen.numberOf(form) * stateCount
    if (row >= 0) emissions.set(run.parameters.emissions.subarray(row, row + stateCount), at * stateCount)
  })
  const observations = observe(words, vocabulary, weighWords(words, run.knowledge), run.findings.bindings)
  const engine = new Engine(kernel, layOut(observations))
  engine.setParameters({ transitions: run.parameters.transitions, emissions })
  const { states, confidence } = engine.decode(decoding)
  return { states, confidence }
}
