import { joinInto, range, sum } from '../arrays'
import type { Vocabulary } from '../corpus/forms'
import type { Labels } from '../corpus/labels'
import { profileRow, type Weights } from '../knowledge/weights'
import { type Prediction, SUGGESTIONS } from '../learner/learn'
import type { RunOutput } from '../learner/training-data'

/** Where a tag can come from, in order of priority. */
export const SOURCES = ['label', 'audit', 'form', 'rule', 'learner', 'state'] as const
export type Source = (typeof SOURCES)[number]

/** The tags of n words. */
export interface Tagging {
  /** [n]: a position in the tag set, or −1. */
  readonly tagOf: Int16Array
  /** [n]: a position in SOURCES, or −1. */
  readonly sourceOf: Int8Array
  /** [n]: how probable the tag is. */
  readonly confidence: Float32Array
}

/** Joins the taggings of consecutive parts of a text. */
export function joinedTaggings(parts: readonly Tagging[]): Tagging {
  const length = sum(parts.map(({ tagOf }) => tagOf.length))
  const arraysOf = (key: keyof Tagging): ArrayLike<number>[] => parts.map((part) => part[key])
  return {
    tagOf: joinInto(new Int16Array(length), arraysOf('tagOf')),
    sourceOf: joinInto(new Int8Array(length), arraysOf('sourceOf')),
    confidence: joinInto(new Float32Array(length), arraysOf('confidence')),
  }
}

/** The values of one attribute that people gave. */
export interface Given<Value> extends Labels<Value> {
  /** From a word's number to the audit's answer. */
  readonly ofAudit?: ReadonlyMap<number, Value>
}

const [LABEL, AUDIT, FORM, RULE, LEARNER, STATE] = range(SOURCES.length)

/** For each profile, the only tag that the hard rules allow, or −1. */
function forcedTags(weights: Weights): number[] {
  return range(weights.counts.length).map((profile) => {
    const row = profileRow(weights, profile)
    const allowed = range(weights.tagCount).filter((tag) => row[tag] > 0)
    return allowed.length === 1 && weights.tagCount > 1 ? allowed[0] : -1
  })
}

/**
 * The only place that decides among the values that people gave to a word. The other words are left without a source.
 * @param vocabulary Case-folded, as form labels are.
 * @param onValue Called once for each word that has a value.
 */
export function placeGiven<Value>(
  { forms, formOf }: Vocabulary,
  given: Given<Value>,
  onValue: (word: number, value: Value) => void,
): Pick<Tagging, 'sourceOf' | 'confidence'> {
  const sourceOf = new Int8Array(formOf.length).fill(-1)
  const confidence = new Float32Array(formOf.length)
  function offer(word: number, value: Value | undefined, source: number): void {
    if (value === undefined || sourceOf[word] >= 0) return
    sourceOf[word] = source
    confidence[word] = 1
    onValue(word, value)
  }
  given.ofWord.forEach((value, word) => offer(word, value, LABEL))
  given.ofAudit?.forEach((value, word) => offer(word, value, AUDIT))
  if (given.ofForm.size > 0) {
    const ofForms = forms.items.map((form) => given.ofForm.get(form))
    for (let word = 0; word < formOf.length; word++) offer(word, ofForms[formOf[word]], FORM)
  }
  return { sourceOf, confidence }
}

/**
 * The only place that decides which source gives a word its tag.
 * @param vocabulary Case-folded, as form labels are.
 * @param learner Its predictions, made with the same run. A word that has no prediction takes its state's tag.
 */
export function tagWords(vocabulary: Vocabulary, given: Given<number>, run?: RunOutput, learner?: Prediction): Tagging {
  const tagOf = new Int16Array(vocabulary.formOf.length).fill(-1)
  const { sourceOf, confidence } = placeGiven(vocabulary, given, (word, tag) => (tagOf[word] = tag))
  if (!run) return { tagOf, sourceOf, confidence }
  const give = (word: number, tag: number, source: number, probability = 1): void => {
    tagOf[word] = tag
    sourceOf[word] = source
    confidence[word] = probability
  }

  const { weights, words, mapping } = run
  const forced = forcedTags(weights)
  const prediction = learner?.isSilent ? undefined : learner
  const isAllowed = ({ weights, tagCount, profileOf }: Weights, word: number, tag: number): boolean =>
    tag >= 0 && weights[profileOf[word] * tagCount + tag] > 0

  for (let word = 0; word < tagOf.length; word++) {
    if (sourceOf[word] >= 0) continue
    const ruled = forced[weights.profileOf[word]]
    const named = mapping[words.states[word]]
    const best = word * SUGGESTIONS
    if (ruled >= 0) give(word, ruled, RULE)
    else if (prediction && isAllowed(weights, word, prediction.tags[best]))
      give(word, prediction.tags[best], LEARNER, prediction.probabilities[best])
    else if (isAllowed(weights, word, named)) give(word, named, STATE, words.confidence[word])
  }
  return { tagOf, sourceOf, confidence }
}
