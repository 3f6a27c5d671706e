// The one way in to lemmas and features: learning them in a project, and making and using the models of a tagger.
import { isAddress } from '../corpus/withheld'
import { type DescribedText, describeText, type LearnerText } from '../learner/evidence'
import type { Study } from '../learner/study'
import { isUsable } from './dictionary'
import { type FeatureModel, fitFeatureModel, guessFeatures, learnFeatures } from './features'
import type { Guesses, Learned, Morphology, MorphologyAttribute, MorphologyData } from './guesses'
import { labelledWordsOf } from './labelled-words'
import { fitLemmaModel, guessLemmas, learnLemmas, type LemmaModel } from './lemmas'

export const learnValues = (about: MorphologyAttribute, text: LearnerText, data: MorphologyData): Learned =>
  about === 'lemma' ? learnLemmas(text, data) : learnFeatures(text, data)

interface Section<Model> {
  /** From a case-folded form to its value. */
  readonly formLabels: ReadonlyMap<string, string>
  readonly model: Model
}

/** A tagger has a section for each attribute that its project had labels about. */
export interface MorphologySections {
  readonly lemma?: Section<LemmaModel>
  readonly features?: Section<FeatureModel>
}

const canSave = (text: string): boolean => isUsable(text) && !isAddress(text)

/** @param study The tagger's. The models see the text through it, so they learn nothing of the forms that it withholds. */
export function fitSections(text: LearnerText, study: Study, data: Morphology<MorphologyData>): MorphologySections {
  if (!data.lemma && !data.features) return {}
  const described = describeText({ ...study }, text.words, text.interlinear)
  const { forms, formOf } = text.lexicon
  function sectionOf<Model>(
    own: MorphologyData,
    fit: (...inputs: Parameters<typeof fitLemmaModel>) => Model,
  ): Section<Model> {
    const labelled = labelledWordsOf(text.lexicon, own).filter(
      ({ word, value }) => canSave(forms[formOf[word]]) && canSave(value),
    )
    const formLabels = [...own.labels.ofForm].filter((label) => label.every(canSave))
    return { formLabels: new Map(formLabels), model: fit(described, labelled, own) }
  }
  return {
    lemma: data.lemma && sectionOf(data.lemma, fitLemmaModel),
    features: data.features && sectionOf(data.features, fitFeatureModel),
  }
}

/** @param tagOf [n]: the tags that the guesses are to go with. */
export const guessesWith = (
  { lemma, features }: MorphologySections,
  text: DescribedText,
  tagOf: Int16Array,
): Morphology<Guesses> => ({
  lemma: lemma && guessLemmas(lemma.model, text, tagOf),
  features: features && guessFeatures(features.model, text, tagOf),
})
