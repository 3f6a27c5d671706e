// Turns every kind of work that the user has done into examples: labels, and hints from names, knowledge and taggers.
import { Groups, histogram, range, shuffle, sum, topIndices } from '../arrays'
import type { Lexicon } from '../classes/lexicon'
import type { Labels } from '../corpus/labels'
import { favouredTags } from '../hmm/binding'
import type { WordStates } from '../hmm/model'
import { profileRow, type Weights } from '../knowledge/weights'
import type { Mapping } from '../mapping/contingency'
import { spreadSample } from '../mapping/state-profiles'
import { seededRandom } from '../random'
import { WORD_LIST_STRENGTH } from '../knowledge/pack'
import type { Example } from '../classifier/regression'

const HINTS_A_STATE = 30
const STATE_HINT_WEIGHT = 0.07
/** A state's name is wrong for some of its words, so its hints weaken as labels come in. This many halve their weight. */
const LABELS_TO_HALVE_HINTS = 150
/** Another tagger's hints fade more slowly, because it has learned from labels too. */
const TAGGER_HINT_WEIGHT = 0.5
const LABELS_TO_HALVE_TAGGER_HINTS = 300
const MOST_TAGGER_HINTS = 4000
const WORDS_A_TAGGER_HINT = 10
const EXAMPLES_A_FORM_LABEL = 5
/** More would take too long to learn from. */
const MOST_EXAMPLES = 12_000

/** What the active run has to say, in positions of the present tag set. */
export interface RunOutput {
  readonly words: WordStates
  readonly mapping: Mapping
  readonly weights: Weights
}

/** What another tagger makes of n words. A `Tagging` will do, once its tags are positions in this tag set. */
export interface Hints {
  /** [n], or −1. */
  readonly tagOf: Int16Array
  /** [n]: how probable the tag is. */
  readonly confidence: Float32Array
}

export interface TrainingData {
  /** Without the audit's answers. */
  readonly labels: Labels
  /** Its mapping should hold names only: votes would count the labels twice. */
  readonly run: RunOutput
  readonly seed: number
  readonly hints?: Hints
  /** [n]: 0 for background text, which is studied, but neither asked about nor counted. Without it, there is none. */
  readonly isAskable?: Uint8Array
}

/** [forms]: the tag of each one's form label, or −1. */
export const formTagsOf = ({ forms }: Lexicon, { ofForm }: Labels): number[] =>
  forms.map((form) => ofForm.get(form) ?? -1)

/** In the order of the text, so that the order in which labels were given never matters. */
export const wordExamples = ({ ofWord }: Labels): Example[] =>
  Array.from(ofWord, ([word, answer]) => ({ word, answer, weight: 1 })).sort((a, b) => a.word - b.word)

function formExamples(lexicon: Lexicon, labels: Labels): Example[] {
  return formTagsOf(lexicon, labels).flatMap((answer, form) => {
    if (answer < 0) return []
    const words = spreadSample(
      lexicon.occurrences.of(form).filter((word) => !labels.ofWord.has(word)),
      EXAMPLES_A_FORM_LABEL,
    )
    return words.map((word) => ({ word, answer, weight: 1 / Math.sqrt(words.length) }))
  })
}

export const labelExamples = (lexicon: Lexicon, labels: Labels): Example[] => [
  ...wordExamples(labels),
  ...formExamples(lexicon, labels),
]

/** For each profile, the tag that a hard rule or a word list singles out, or −1. A weaker preference gives no example. */
function dictatedTags(weights: Weights): number[] {
  return favouredTags(weights).map((tag, profile) =>
    profileRow(weights, profile).every((weight, other) => other === tag || weight <= 1 / WORD_LIST_STRENGTH) ? tag : -1,
  )
}

/** One example for each form, if the knowledge gives a single tag to most of its words. */
function knowledgeHints({ formOf, counts, occurrences }: Lexicon, weights: Weights): Example[] {
  const [dictated, { profileOf }] = [Int32Array.from(dictatedTags(weights)), weights]
  const dictatedCounts = new Int32Array(counts.length)
  for (let word = 0; word < formOf.length; word++) if (dictated[profileOf[word]] >= 0) dictatedCounts[formOf[word]]++
  const hints: Example[] = []
  dictatedCounts.forEach((count, form) => {
    if (2 * count <= counts[form]) return
    const all = occurrences.of(form)
    const [word] = spreadSample(count === all.length ? all : all.filter((own) => dictated[profileOf[own]] >= 0), 1)
    hints.push({ word, answer: dictated[profileOf[word]], weight: 1 })
  })
  return hints
}

function nameHints({ words, mapping, weights }: RunOutput, labelCount: number): Example[] {
  if (mapping.every((tag) => tag < 0)) return []
  const weight = STATE_HINT_WEIGHT / (1 + labelCount / LABELS_TO_HALVE_HINTS)
  const [{ profileOf, tagCount }, { states }] = [weights, words]
  const namedStates = new Int16Array(states.length).fill(-1)
  for (let word = 0; word < states.length; word++) {
    const tag = mapping[states[word]]
    if (tag >= 0 && weights.weights[profileOf[word] * tagCount + tag] > 0) namedStates[word] = states[word]
  }
  const allowed = new Groups(namedStates, mapping.length)
  return mapping.flatMap((answer, state) =>
    spreadSample(allowed.of(state), HINTS_A_STATE).map((word) => ({ word, answer, weight })),
  )
}

/** A few words of each form, more of a frequent one. Where there are too many, the frequent forms go first. */
function taggerHints({ counts, occurrences }: Lexicon, { hints, run }: TrainingData, labelCount: number): Example[] {
  if (!hints) return []
  const { tagOf, confidence } = hints
  const { weights, profileOf, tagCount } = run.weights
  const isUsable = (word: number): boolean => tagOf[word] >= 0 && weights[profileOf[word] * tagCount + tagOf[word]] > 0
  const weight = TAGGER_HINT_WEIGHT / (1 + labelCount / LABELS_TO_HALVE_TAGGER_HINTS)
  return topIndices(counts)
    .flatMap((form) =>
      spreadSample(occurrences.of(form).filter(isUsable), Math.ceil(Math.sqrt(counts[form] / WORDS_A_TAGGER_HINT) * 2)),
    )
    .slice(0, MOST_TAGGER_HINTS)
    .map((word) => ({ word, answer: tagOf[word], weight: weight * confidence[word] }))
}

/** Keeps the first example of each form and tag, then the second of each, and so on while there is room. */
function thinned(examples: Example[], { formOf }: Lexicon, { run, seed }: TrainingData): Example[] {
  if (examples.length <= MOST_EXAMPLES) return examples
  const seen = new Map<number, number>()
  const ranks = shuffle(examples, seededRandom(seed)).map(({ word, answer }) => {
    const key = formOf[word] * run.weights.tagCount + answer
    const rank = seen.get(key) ?? 0
    seen.set(key, rank + 1)
    return rank
  })
  return range(examples.length)
    .sort((a, b) => ranks[a] - ranks[b])
    .slice(0, MOST_EXAMPLES)
    .map((at) => examples[at])
}

export interface TrainingExamples {
  /** Their answers are tags. */
  readonly examples: readonly Example[]
  /** The share of the text in states that a name, a label or the knowledge has touched. */
  readonly reach: number
}

export function trainingExamplesOf(lexicon: Lexicon, trainingData: TrainingData): TrainingExamples {
  const { labels, run, isAskable } = trainingData
  const { formOf } = lexicon
  const { states } = run.words
  const given = labelExamples(lexicon, labels)
  // Once a form has a label, its hints are not used.
  const isLabelled = new Uint8Array(lexicon.forms.length)
  for (const { word } of given) isLabelled[formOf[word]] = 1
  const known = [...knowledgeHints(lexicon, run.weights), ...taggerHints(lexicon, trainingData, given.length)]
  const hints = [...known, ...nameHints(run, given.length)].filter(({ word }) => !isLabelled[formOf[word]])

  const isTouched = run.mapping.map((tag) => tag >= 0)
  for (const { word } of [...given, ...known]) isTouched[states[word]] = true
  const sizes = histogram(isAskable ? states.filter((_, word) => isAskable[word]) : states, isTouched.length)
  const reach = sum(sizes.filter((_, state) => isTouched[state])) / sum(sizes)
  return { examples: thinned([...given, ...hints], lexicon, trainingData), reach }
}
