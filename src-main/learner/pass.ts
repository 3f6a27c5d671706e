// One pass of the learner: a regression, whose probabilities are multiplied by the knowledge's weights.
import { range, rowOf } from '../arrays'
import { cached } from '../cached'
import { inKernel, type KernelMemory, paddedWidth } from '../kernel-memory'
import { profileRow, type Weights } from '../knowledge/weights'
import type { GlossEvidence } from './glosses'
import { type Ranking, SUGGESTIONS } from './ranking'
import { appliedTo, portable, type Regression } from '../classifier/portable'
import { type AppliedRegression, type Example, fit, type Inputs } from '../classifier/regression'
import { type Block, BLOCK_WORDS, type Priors, scorerOf, type ScoringKernel } from '../classifier/scoring'

export interface PassInputs extends Inputs {
  readonly glosses?: GlossEvidence
}

/** A regression that has glosses relies on them, and tags words without a gloss badly. So there is also one without. */
export interface Pass<Kind = Regression> {
  readonly plain: Kind
  readonly glossed?: Kind
}

export type AppliedPass = Pass<AppliedRegression>

const withGlosses = (inputs: PassInputs): Inputs => ({
  ...inputs,
  layers: { ...inputs.layers, ...inputs.glosses?.layers },
})

export const tagsOf = (examples: readonly Example[]): number[] =>
  [...new Set(examples.map(({ answer }) => answer))].sort((a, b) => a - b)

const withClassesAsAnswers = cached((examples: readonly Example[]): Example[] => {
  const tags = tagsOf(examples)
  return examples.map(({ word, answer, weight }) => ({ word, answer: tags.indexOf(answer), weight }))
})

/** The tags without an example share one last class, so that one label does not make the learner sure of everything. */
export function fitPass(inputs: PassInputs, examples: readonly Example[], seed: number): AppliedPass {
  const [inClasses, classCount] = [withClassesAsAnswers(examples), tagsOf(examples).length + 1]
  const fitTo = (own: Inputs): AppliedRegression => fit(own, inClasses, classCount, seed)
  return { plain: fitTo(inputs), glossed: inputs.glosses && fitTo(withGlosses(inputs)) }
}

/** For use on other texts than the one that it was fitted on. */
export function portablePass({ inputs, pass, tags }: Classifier): Pass {
  const { layers } = withGlosses(inputs)
  const classCount = tags.length + 1
  return {
    plain: portable(pass.plain, layers, classCount),
    glossed: pass.glossed && portable(pass.glossed, layers, classCount),
  }
}

export const appliedPass = (inputs: PassInputs, { plain, glossed }: Pass, classCount: number): AppliedPass => ({
  plain: appliedTo(inputs.layers, plain, classCount),
  glossed: glossed && appliedTo(withGlosses(inputs).layers, glossed, classCount),
})

interface Kernel extends ScoringKernel {
  mixRows(rows: number, others: number, rowBytes: number, shares: number, count: number): void
  rankRows(rows: number, rowBytes: number, count: number, choices: number, positions: number, values: number): void
}

/** A pass with all that it needs to classify the words of a text. */
export interface Classifier {
  readonly inputs: PassInputs
  readonly pass: AppliedPass
  /** The tag of each class but the last. */
  readonly tags: readonly number[]
  readonly weights: Weights
}

function priorsOf({ tags, weights }: Classifier): Priors {
  const [hasExample, width] = [new Set(tags), paddedWidth(tags.length + 1)]
  const factors = new Float32Array(weights.counts.length * width)
  for (const profile of range(weights.counts.length)) {
    const row = profileRow(weights, profile)
    const withoutExample = Math.max(0, ...row.filter((_, tag) => !hasExample.has(tag)))
    factors.set([...tags.map((tag) => row[tag]), withoutExample], profile * width)
  }
  return { profileOf: weights.profileOf, factors }
}

/** As `scorerOf`, with the regressions for words with and without glosses mixed. */
function mixedScorerOf(memory: KernelMemory<Kernel>, classifier: Classifier): (block: Block) => Float32Array {
  const { inputs, pass, tags } = classifier
  const [classCount, priors] = [tags.length + 1, priorsOf(classifier)]
  const scorePlain = scorerOf(memory, inputs, pass.plain, classCount, priors)
  if (!pass.glossed || !inputs.glosses) return scorePlain
  const scoreGlossed = scorerOf(memory, withGlosses(inputs), pass.glossed, classCount, priors)
  const [{ trust }, shares, rowBytes] = [
    inputs.glosses,
    memory.room(Float32Array, BLOCK_WORDS),
    4 * paddedWidth(classCount),
  ]
  return (block) => {
    const [rows, others] = [scorePlain(block), scoreGlossed(block)]
    shares.set(block(trust))
    memory.kernel.mixRows(rows.byteOffset, others.byteOffset, rowBytes, shares.byteOffset, rows.byteLength / rowBytes)
    return rows
  }
}

/** For each of some words, the probabilities of the classes that have a tag. */
export const probabilitiesOf = (classifier: Classifier, words: readonly number[]): Float32Array[] =>
  inKernel((memory: KernelMemory<Kernel>) => {
    const [score, { length }] = [mixedScorerOf(memory, classifier), classifier.tags]
    return words.map((word) => score((ofWords) => rowOf(ofWords, word, 1)).slice(0, length))
  })

/** The likeliest classes of every word. The last class, which has no tag, is left out. */
export const rankClasses = (classifier: Classifier): Ranking =>
  inKernel((memory: KernelMemory<Kernel>) => {
    const [wordCount, choices] = [classifier.weights.profileOf.length, classifier.tags.length]
    const [score, rowBytes] = [mixedScorerOf(memory, classifier), 4 * paddedWidth(choices + 1)]
    const [tags, probabilities] = [new Int16Array(wordCount * SUGGESTIONS), new Float32Array(wordCount * SUGGESTIONS)]
    const classes = memory.room(Int16Array, BLOCK_WORDS * SUGGESTIONS)
    const values = memory.room(Float32Array, BLOCK_WORDS * SUGGESTIONS)
    for (let first = 0; first < wordCount; first += BLOCK_WORDS) {
      const count = Math.min(BLOCK_WORDS, wordCount - first)
      const rows = score((ofWords) => ofWords.subarray(first, first + count))
      memory.kernel.rankRows(rows.byteOffset, rowBytes, count, choices, classes.byteOffset, values.byteOffset)
      tags.set(classes.subarray(0, count * SUGGESTIONS), first * SUGGESTIONS)
      probabilities.set(values.subarray(0, count * SUGGESTIONS), first * SUGGESTIONS)
    }
    return { tags, probabilities }
  })
