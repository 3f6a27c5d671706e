// A tagger is plain data that tags any sentence, with no project.
import { type Words, vocabularyOf } from '../corpus/forms'
import type { Interlinear } from '../corpus/interlinear'
import type { SplitRule } from '../corpus/split-rules'
import { punctuationTags, type TagDefinition } from '../corpus/tag-set'
import type { Divider } from '../division/divider'
import type { Knowledge } from '../knowledge/pack'
import { weighWords, weightsOver, withOnlyTags } from '../knowledge/weights'
import { describeText } from '../learner/evidence'
import { type Model, predict } from '../learner/learn'
import { type Morphology, MORPHOLOGY } from '../morphology/guesses'
import { guessesWith, type MorphologySections } from '../morphology/learners'
import { joinedTaggings, type Tagging, tagWords } from './tagging'
import { joinedValues, valuesOfWords, type WordValues } from './values'

/** How a tagger was made, for the people who receive it. */
export interface TaggerOrigin {
  /** The number of words in the text that it learned from. */
  readonly words: number
  /** The number of word labels and form labels. */
  readonly labels: number
  readonly annotators: readonly string[]
  /** The audit of the project that the tagger was saved from. Null if that project had no audit. */
  readonly audit: {
    readonly answered: number
    readonly accuracy: number
    readonly low: number
    readonly high: number
    /** How many decisions came after it, and so were not measured. Null if the file does not say. */
    readonly decisionsSince: number | null
  } | null
}

export interface Tagger extends MorphologySections {
  readonly language: string
  readonly tags: readonly TagDefinition[]
  readonly letters: string
  readonly abbreviations: readonly string[]
  readonly splitRules: readonly SplitRule[]
  /**
   * The project's distinct tokens, sorted, if a split rule has `rest: 'known'`. Tokens of new text never count as
   * known.
   */
  readonly knownTokens: readonly string[]
  /** Present if the project has learned to divide tokens. */
  readonly divider?: Divider
  /** From a case-folded form to a position in `tags`. */
  readonly formLabels: ReadonlyMap<string, number>
  readonly knowledge: Knowledge
  /** For each tag of the knowledge, its position in `tags`, or −1. The tag set may have changed since the training. */
  readonly knowledgePositions: readonly number[]
  readonly model: Model
  readonly origin: TaggerOrigin
}

/** What a tagger gives n words. */
export interface Annotation extends Tagging {
  /** Only the attributes that the tagger has a section for. */
  readonly values: Morphology<WordValues>
}

/** Joins the annotations of consecutive parts of a text. */
export function joinedAnnotations(parts: readonly Annotation[]): Annotation {
  const [lemma, features] = MORPHOLOGY.map((about) =>
    joinedValues(parts.map(({ values, tagOf }) => ({ values: values[about], wordCount: tagOf.length }))),
  )
  return { ...joinedTaggings(parts), values: { lemma, features } }
}

/**
 * Tags a text, and gives it lemmas and features that go with the tags. A sentence's tags do not depend on other sentences. A word gets no tag if the hard rules allow only tags
 * that had no training example. The first call builds indexes, which are cached with the tagger.
 * @param ofWord Labels that the text already has. They are kept, and do not affect other words' tags.
 * @param text Its forms are compared by the rules of the tagger's language.
 */
export function tagWith(
  tagger: Tagger,
  text: Omit<Words, 'language'>,
  interlinear: Interlinear = {},
  ofWord: ReadonlyMap<number, number> = new Map(),
): Annotation {
  const { language, tags, knowledge, knowledgePositions, model, formLabels } = tagger
  const words = { stems: interlinear.stem, ...text, language }
  const ruled = weightsOver(weighWords(words, knowledge), knowledgePositions, tags.length)
  const marks = interlinear.punctuation
  const punctuation = punctuationTags(tags)
  const weights = marks && punctuation.length > 0 ? withOnlyTags(ruled, marks.valueOf, punctuation) : ruled
  const described = describeText(model.study, words, interlinear)
  const ranking = predict(model, described, weights)
  const { length } = words.formOf
  // A tagger has no run, so all words are put in one unnamed state.
  const run = {
    weights,
    mapping: [-1],
    words: { states: new Uint8Array(length), confidence: new Float32Array(length) },
  }
  const labels = { ofWord, ofForm: formLabels }
  const vocabulary = vocabularyOf(words)
  const tagging = tagWords(vocabulary, labels, run, { ...ranking, isSilent: false, reach: 1 })
  const guesses = guessesWith(tagger, described, tagging.tagOf)
  const [lemma, features] = MORPHOLOGY.map((about) => {
    const ofForm = tagger[about]?.formLabels
    return ofForm && valuesOfWords(vocabulary, { ofWord: new Map(), ofForm }, tagging.tagOf, guesses[about])
  })
  return { ...tagging, values: { lemma, features } }
}
