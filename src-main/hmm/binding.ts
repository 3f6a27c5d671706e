// Uses the knowledge to shape the word classes that a guided run starts from, and to bind some of its states to tags.
import { histogram, indexOfMax, picked, range, rowOf, sum, topIndices } from '../arrays'
import { clusteringOf, CLUSTERINGS } from '../classes/clusterings'
import { clusterForms } from '../classes/exchange'
import type { Lexicon } from '../classes/lexicon'
import { clusterVectors } from '../classes/vector-classes'
import { spellingVectorsOf } from '../classes/vectors'
import { profileRow, type Weights } from '../knowledge/weights'

const ANNEALING_SWEEPS = 24
/** The vectors take longer than the rest of the training, and gained nothing on 200,000 words. */
const MOST_WORDS_FOR_VECTORS = 100_000
/** A tag gets its own class if the forms that the knowledge gives only that tag make up this share of the text. */
const LEAST_RESERVED_SHARE = 0.002
/** At most this share of the classes is reserved. The rest are for words that the knowledge does not decide. */
const MOST_RESERVED_CLASSES = 0.5
/** A tag counts as a closed class if the knowledge allows it for no more than this share of the forms. */
const CLOSED_SHARE = 0.02
/** The share of words or forms that counts as a clear majority. */
const MAJORITY = 0.7

/** For each profile, the one tag that the knowledge prefers to every other, or −1. */
export function favouredTags(weights: Weights): number[] {
  return range(weights.counts.length).map((profile) => {
    const row = profileRow(weights, profile)
    const tag = indexOfMax(row)
    return row.length > 1 && row.lastIndexOf(row[tag]) === tag ? tag : -1
  })
}

/**
 * Like `favouredTags`, but a profile also gets a closed tag if allowing that tag is its only distinction. For example,
 * a list of determiners does not forbid "the" to be a noun, but its author surely means that "the" is a determiner.
 */
function intendedTags({ forms, occurrences }: Lexicon, weights: Weights): number[] {
  const profiles = range(weights.counts.length)
  const formCounts = histogram(
    forms.map((_, form) => weights.profileOf[occurrences.of(form)[0]]),
    profiles.length,
  )
  const isOpenTo = (profile: number, tag: number): boolean => profileRow(weights, profile)[tag] === 1
  const openShares = range(weights.tagCount).map(
    (tag) => sum(formCounts.filter((_, profile) => isOpenTo(profile, tag))) / forms.length,
  )
  return favouredTags(weights).map((favoured, profile) => {
    const special = range(weights.tagCount).filter((tag) => isOpenTo(profile, tag) && openShares[tag] < MAJORITY)
    return favoured < 0 && special.length === 1 && openShares[special[0]] <= CLOSED_SHARE ? special[0] : favoured
  })
}

/** The tag that a clear majority of these words have, or −1. */
function prevailingTag(tagsOfWords: ArrayLike<number>, tagCount: number): number {
  const counts = histogram(tagsOfWords, tagCount)
  const tag = indexOfMax(counts)
  return counts[tag] > MAJORITY * tagsOfWords.length ? tag : -1
}

export interface BoundClasses {
  /** [forms] */
  readonly classOf: Uint8Array
  /** For each class, its tag or −1. Every word is allowed in some class. */
  readonly bindings: number[]
}

export interface ClassSettings {
  readonly stateCount: number
  readonly seed: number
  /** How many classes of spelling vectors serve as one more trait. Without it, that trait is not used. */
  readonly vectorClassCount?: number
}

function vectorClassesOf(lexicon: Lexicon, { vectorClassCount, seed }: ClassSettings): Int16Array | undefined {
  const { length } = lexicon.formOf
  if (!vectorClassCount || length === 0 || length > MOST_WORDS_FOR_VECTORS) return undefined
  const clusterings = CLUSTERINGS.map((_, part) => clusteringOf(lexicon, seed, part))
  return clusterVectors(spellingVectorsOf(lexicon, clusterings, seed).ofForms, vectorClassCount, seed)
}

export function boundClasses(lexicon: Lexicon, weights: Weights, settings: ClassSettings): BoundClasses {
  const { stateCount: classCount, seed } = settings
  const { profileOf, tagCount } = weights
  const intended = intendedTags(lexicon, weights)
  const intendedOf = picked(intended, profileOf)
  const tagOfForm = lexicon.forms.map((_, form) =>
    prevailingTag(
      lexicon.occurrences.of(form).map((word) => intendedOf[word]),
      tagCount,
    ),
  )
  const sizes = histogram(picked(tagOfForm, lexicon.formOf), tagCount)
  const reserved = topIndices(sizes, Math.floor(MOST_RESERVED_CLASSES * classCount)).filter(
    (tag) => sizes[tag] >= LEAST_RESERVED_SHARE * profileOf.length,
  )

  const leanings = new Float32Array(lexicon.forms.length * classCount)
  lexicon.formOf.forEach((form, word) => {
    for (let home = 0; home < reserved.length; home++) {
      leanings[form * classCount + home] += weights.weights[profileOf[word] * tagCount + reserved[home]]
    }
  })
  lexicon.counts.forEach((count, form) => {
    const row = rowOf(leanings, form, classCount)
    reserved.forEach((_, home) => (row[home] = count * Math.log(row[home] / count)))
  })
  const settled = Int16Array.from(tagOfForm, (tag) => reserved.indexOf(tag))
  const trait = vectorClassesOf(lexicon, settings)
  const classOf = clusterForms(lexicon, {
    classCount,
    seed,
    annealingSweeps: ANNEALING_SWEEPS,
    settled,
    leanings,
    trait,
  })

  const bindings = range(classCount).map(
    (home) =>
      reserved[home] ??
      prevailingTag(
        intendedOf.filter((_, word) => classOf[lexicon.formOf[word]] === home),
        tagCount,
      ),
  )
  const isHoused = (profile: number): boolean =>
    bindings.some((tag) => tag < 0 || profileRow(weights, profile)[tag] > 0)
  if (!range(weights.counts.length).every(isHoused)) bindings[classCount - 1] = -1
  return { classOf, bindings }
}
