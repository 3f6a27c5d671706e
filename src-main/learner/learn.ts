// Fitting, from examples to a model, and predicting, from a model to a few likely tags for each word of any text.
import { range } from '../arrays'
import type { Weights } from '../knowledge/weights'
import type { DescribedText, LearnerText } from './evidence'
import {
  appliedPass,
  type Classifier,
  fitPass,
  type Pass,
  type PassInputs,
  portablePass,
  rankClasses,
  tagsOf,
} from './pass'
import { type Ranking, SUGGESTIONS } from './ranking'
import { firstTaggingOf, type Patterns, patternsOf, secondPassOf } from './second-pass'
import type { Study } from './study'
import { trainingExamplesOf, type TrainingData } from './training-data'

export { SUGGESTIONS }

/** The learner is silent until it has been told something about the states that hold this much of the text. */
const REACH_TO_SPEAK = 0.5

/** What the learner makes of n words. */
export interface Prediction extends Ranking {
  /** While it is silent its tags guide the questions, but are neither shown nor exported. */
  readonly isSilent: boolean
  /** The share of the text in states that a name, a label or the knowledge has touched. */
  readonly reach: number
}

export interface Suggestion {
  readonly tag: number
  readonly probability: number
}

/** The likeliest first; none while the learner is silent. */
export function suggestionsAt({ isSilent, tags, probabilities }: Prediction, word: number): Suggestion[] {
  return range(isSilent ? 0 : SUGGESTIONS)
    .map((at) => ({ tag: tags[word * SUGGESTIONS + at], probability: probabilities[word * SUGGESTIONS + at] }))
    .filter(({ tag }) => tag >= 0)
}

/** How far the likeliest tag is ahead of the next. */
export const marginAt = ({ probabilities }: Prediction, word: number): number =>
  probabilities[word * SUGGESTIONS] - probabilities[word * SUGGESTIONS + 1]

/**
 * The same tags for an edited text. New words have none.
 * @param earlierWords For each word, its number before the edit, or −1.
 */
export function carriedOver(earlier: Prediction, earlierWords: Int32Array): Prediction {
  const tags = new Int16Array(earlierWords.length * SUGGESTIONS).fill(-1)
  const probabilities = new Float32Array(tags.length)
  for (let word = 0; word < earlierWords.length; word++) {
    for (let rank = 0; rank < SUGGESTIONS && earlierWords[word] >= 0; rank++) {
      tags[word * SUGGESTIONS + rank] = earlier.tags[earlierWords[word] * SUGGESTIONS + rank]
      probabilities[word * SUGGESTIONS + rank] = earlier.probabilities[earlierWords[word] * SUGGESTIONS + rank]
    }
  }
  return { ...earlier, tags, probabilities }
}

/** All that the learner has learned, as plain data. */
export interface Model {
  readonly study: Study
  /** The tags that have an example. They are the classes of both passes, before a last one for all other tags. */
  readonly tags: readonly number[]
  readonly first: Pass
  readonly patterns: Patterns
  readonly second: Pass
}

function rankTags(classifier: Classifier): Ranking {
  const [ranking, { tags }] = [rankClasses(classifier), classifier]
  const chosen = ranking.tags
  for (let at = 0; at < chosen.length; at++) if (chosen[at] >= 0) chosen[at] = tags[chosen[at]]
  return ranking
}

/** @param weights The knowledge's, for the words of this text. */
export function predict({ tags, first, patterns, second }: Model, text: DescribedText, weights: Weights): Ranking {
  const classCount = tags.length + 1
  const classifierOf = (inputs: PassInputs, pass: Pass): Classifier => ({
    ...{ inputs, tags, weights },
    pass: appliedPass(inputs, pass, classCount),
  })
  const firstTagging = firstTaggingOf(text.entries, rankClasses(classifierOf(text, first)), classCount)
  return rankTags(classifierOf(secondPassOf(text, patterns, firstTagging), second))
}

interface Fitted {
  readonly first: Classifier
  readonly patterns: Patterns
  readonly second: Classifier
  readonly reach: number
}

function fitBothPasses(text: LearnerText, trainingData: TrainingData): Fitted {
  const { examples, reach } = trainingExamplesOf(text.lexicon, trainingData)
  const [{ run, seed }, tags] = [trainingData, tagsOf(examples)]
  const fitTo = (inputs: PassInputs): Classifier => ({
    inputs,
    tags,
    weights: run.weights,
    pass: fitPass(inputs, examples, seed),
  })
  const first = fitTo(text)
  const firstTagging = firstTaggingOf(text.entries, rankClasses(first), tags.length + 1)
  const patterns = patternsOf(text, firstTagging)
  return { first, patterns, second: fitTo(secondPassOf(text, patterns, firstTagging)), reach }
}

/** On the studied text, `predict` with this model gives the same tags as `learn`. */
export function fitModel(text: LearnerText, trainingData: TrainingData): Model {
  const { first, patterns, second } = fitBothPasses(text, trainingData)
  return { study: text.study, tags: first.tags, first: portablePass(first), patterns, second: portablePass(second) }
}

export function learn(text: LearnerText, trainingData: TrainingData): Prediction {
  const { second, reach } = fitBothPasses(text, trainingData)
  return { ...rankTags(second), isSilent: !(reach > REACH_TO_SPEAK), reach }
}
