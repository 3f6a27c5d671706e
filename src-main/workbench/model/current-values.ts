// Every word's lemma and features at one moment, and what the learner suggests and asks about them.
import type { QuestionRequest } from '../../classifier/questions'
import { InputError } from '../../errors'
import type { ValueQuestion } from '../../jobs/learner-tasks'
import type {
  Guesses,
  Morphology,
  MorphologyAttribute,
  MorphologyData,
  ValueSuggestion,
} from '../../morphology/guesses'
import { derived } from '../../project/derived'
import { forEachSubject, labelsByNumber, labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { valuesOfWords, type WordValues } from '../../tagging/values'
import type { BackgroundLearner } from './background-learner'
import type { CurrentTagging, TrainedTagging } from './current-tagging'
import { isTaught, morphologyDataOf } from './value-training'

const valuesWith = forEachSubject((about: MorphologyAttribute) =>
  derived(
    (project: Project, tagOf: Int16Array, guesses?: Guesses) => {
      const { vocabulary, findWord } = project
      return { inUse: labelsInUse(project, about), vocabulary, findWord, tagOf, guesses }
    },
    ({ inUse, vocabulary, findWord, tagOf, guesses }): WordValues => {
      const ofAudit = labelsByNumber(findWord, { words: inUse.audited, forms: [] }, String).ofWord
      return valuesOfWords(vocabulary, { ...labelsByNumber(findWord, inUse, String), ofAudit }, tagOf, guesses)
    },
  ),
)

/**
 * Undefined if the project does not use the attribute. It starts no work. While the learner is behind, a word whose tag
 * has just changed has no guess.
 */
export function valuesIn(
  { project, tagging, guesses }: CurrentTagging,
  about: MorphologyAttribute,
): WordValues | undefined {
  const isUsed = isTaught(project, about) || labelsInUse(project, about).audited.length > 0
  return isUsed ? valuesWith(project, about, tagging.tagOf, guesses[about]) : undefined
}

export const morphologyIn = (current: CurrentTagging): Morphology<WordValues> => ({
  lemma: valuesIn(current, 'lemma'),
  features: valuesIn(current, 'features'),
})

/** What the learner would now learn from. It stays the same object until there is something new. */
export const valueDataIn = (current: TrainedTagging, about: MorphologyAttribute): MorphologyData =>
  morphologyDataOf(current.project, about, current)

function requireLearner({ backgroundLearner }: CurrentTagging): BackgroundLearner {
  if (backgroundLearner) return backgroundLearner
  const cause = 'Only the learner asks about lemmas and features, and it is switched off.'
  throw new InputError({ code: 'not-trained', cause, remedy: 'Switch the learner on.' })
}

/** The most useful words to ask about, with suggestions for their present tags. It waits until every label is learned. */
export const valueQuestionsIn = (
  current: TrainedTagging,
  about: MorphologyAttribute,
  request: QuestionRequest,
): Promise<ValueQuestion[]> => requireLearner(current).askAbout(about, valueDataIn(current, about), request)

/**
 * For each word, the likeliest values with any tag. They come from what was last learned, which may be a moment behind.
 * There are none without a run, or while the learner is switched off.
 * @param words Numbers in the corpus, with positions in the tag set.
 */
export async function suggestedValues(
  { run, ...current }: CurrentTagging,
  about: MorphologyAttribute,
  words: readonly { readonly word: number; readonly tag: number }[],
): Promise<(readonly ValueSuggestion[])[]> {
  if (!run || !current.backgroundLearner) return words.map(() => [])
  return current.backgroundLearner.suggest(about, valueDataIn({ ...current, run }, about), words)
}
