// What deserves a second look: labels that may be mistakes, and tags that have no example.
import { indexOfMax, range, sum, topIndices } from '../arrays'
import { profileRow } from '../knowledge/weights'
import type { LearnerText } from './evidence'
import { type Prediction, type Suggestion, SUGGESTIONS } from './learn'
import { fitPass, probabilitiesOf, tagsOf } from './pass'
import { labelExamples, trainingExamplesOf, type TrainingData, wordExamples } from './training-data'

const FOLDS = 5
/** Labelled words are hard ones. So a label is doubted only if another tag is this many times likelier. */
const MISTAKE_ODDS = 100
/** A tag with fewer examples is merely rare. */
const LEAST_EXAMPLES = 3

export interface PossibleMistake {
  readonly word: number
  /** The tag that it was given. */
  readonly tag: number
  /** What the learner says without that label. */
  readonly suggestion: Suggestion
}

/** Word labels that all the other work contradicts, the most doubtful first. It takes a few times as long as `learn`. */
export function findPossibleMistakes(text: LearnerText, trainingData: TrainingData): PossibleMistake[] {
  const { labels, run } = trainingData
  const labelled = wordExamples(labels)
  const mistakes = range(Math.min(FOLDS, labelled.length)).flatMap((fold) => {
    const heldOut = labelled.filter((_, at) => at % FOLDS === fold)
    const ofWord = new Map(labels.ofWord)
    for (const { word } of heldOut) ofWord.delete(word)
    const { examples } = trainingExamplesOf(text.lexicon, { ...trainingData, labels: { ...labels, ofWord } })
    const support = new Int32Array(run.weights.tagCount)
    for (const { answer } of examples) support[answer]++
    const tags = tagsOf(examples)
    const classifier = { inputs: text, pass: fitPass(text, examples, trainingData.seed), tags, weights: run.weights }
    const ofHeldOut = probabilitiesOf(
      classifier,
      heldOut.map(({ word }) => word),
    )
    return heldOut.flatMap(({ word, answer: tag }, at) => {
      if (support[tag] < LEAST_EXAMPLES) return []
      const probabilities = ofHeldOut[at]
      const best = indexOfMax(probabilities)
      const doubt = probabilities[tags.indexOf(tag)] / probabilities[best]
      const suggestion = { tag: tags[best], probability: probabilities[best] }
      return doubt < 1 / MISTAKE_ODDS ? [{ doubt, mistake: { word, tag, suggestion } }] : []
    })
  })
  return mistakes.sort((a, b) => a.doubt - b.doubt || a.mistake.word - b.mistake.word).map(({ mistake }) => mistake)
}

export interface MissingTag {
  readonly tag: number
  /** Unlabelled words of distinct forms, the likeliest first. */
  readonly candidates: readonly number[]
  /** Nothing points to the tag, so the candidates are just the frequent forms that fit the other tags worst. */
  readonly isGuess: boolean
}

/** The tags that no label has, each with up to `count` words that might be examples of it. */
export function missingTags(
  { lexicon }: LearnerText,
  { labels, run, isAskable }: TrainingData,
  prediction: Prediction,
  count = 5,
): MissingTag[] {
  const { formOf, forms, occurrences } = lexicon
  const { weights, mapping, words } = run
  const given = labelExamples(lexicon, labels)
  const used = new Set(given.map(({ answer }) => answer))
  const isLabelled = new Uint8Array(forms.length)
  for (const { word } of given) isLabelled[formOf[word]] = 1

  const bestWords = (meritOfAny: (word: number) => number): number[] => {
    const merit = (word: number): number => (isAskable?.[word] === 0 ? 0 : meritOfAny(word))
    const ofForm = new Float64Array(forms.length)
    formOf.forEach((form, word) => (ofForm[form] += isLabelled[form] ? 0 : merit(word)))
    return topIndices(ofForm, count).map((form) =>
      occurrences.of(form).reduce((best, word) => (merit(word) > merit(best) ? word : best)),
    )
  }
  return range(weights.tagCount)
    .filter((tag) => !used.has(tag))
    .map((tag) => {
      const shares = range(weights.counts.length).map(
        (at) => profileRow(weights, at)[tag] / sum(profileRow(weights, at)),
      )
      const usualShare = sum(shares.map((share, at) => share * weights.counts[at])) / formOf.length
      const pointers = bestWords((word) => {
        const share = shares[weights.profileOf[word]]
        return share === 0 ? 0 : Number(mapping[words.states[word]] === tag) + (share > 2 * usualShare ? share : 0)
      })
      const misfit = (word: number): number =>
        shares[weights.profileOf[word]] * (1 - prediction.probabilities[word * SUGGESTIONS]) ** 4
      return { tag, candidates: pointers.length > 0 ? pointers : bestWords(misfit), isGuess: pointers.length === 0 }
    })
}
