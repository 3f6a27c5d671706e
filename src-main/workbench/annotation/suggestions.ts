// The values that are offered on the number keys.
import type { Value } from '../../corpus/attributes'
import { formAt } from '../../corpus/corpus'
import { NO_FEATURES } from '../../corpus/features'
import { profileRow } from '../../knowledge/weights'
import { suggestionsAt } from '../../learner/learn'
import { verdictOf } from '../../mapping/votes'
import type { MorphologyAttribute } from '../../morphology/guesses'
import type { CurrentTagging } from '../model/current-tagging'
import { suggestedValues } from '../model/current-values'

export interface Suggestion {
  /** A tag is an id. */
  readonly value: Value
  /** Null where nothing has estimated one. */
  readonly probability: number | null
}

const LEAST_PROBABILITY = 0.005

/** @param usesLearner If not, they come from the word's state. */
export function tagSuggestions(
  { project, run, prediction, tagging }: CurrentTagging,
  word: number,
  usesLearner = true,
): Suggestion[] {
  if (!run) return []
  const { votes } = verdictOf(run.votes, run.words.states[word])
  const learned = usesLearner && prediction ? suggestionsAt(prediction, word) : []
  const weights = profileRow(run.weights, run.weights.profileOf[word])
  const likely = learned.filter(({ probability }) => probability >= LEAST_PROBABILITY)
  const fallbacks = [...new Set([tagging.tagOf[word], ...votes.map(({ tag }) => tag)])].filter(
    (tag) => weights[tag] > 0,
  )
  const suggestions = likely.length > 0 ? likely : fallbacks.slice(0, 3).map((tag) => ({ tag, probability: null }))
  return suggestions.map(({ tag, probability }) => ({ value: project.tags[tag].id, probability }))
}

/**
 * Until something has been learned, a lemma may be the form itself, and a word may have no features.
 * @param words Numbers in the corpus, with positions in the tag set.
 */
export async function valueSuggestions(
  current: CurrentTagging,
  about: MorphologyAttribute,
  words: readonly { word: number; tag: number }[],
): Promise<Suggestion[][]> {
  const { corpus } = current.project
  return (await suggestedValues(current, about, words)).map((learned, at) => {
    const likely = learned.filter(({ probability }, rank) => rank === 0 || probability >= LEAST_PROBABILITY)
    const value = about === 'lemma' ? formAt(corpus, words[at].word) : NO_FEATURES
    return likely.length > 0 ? likely : [{ value, probability: null }]
  })
}
