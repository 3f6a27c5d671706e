// Which words are most worth asking about their tags.
import type { Lexicon } from '../classes/lexicon'
import { LEAST_DOUBT, mostInstructive, type QuestionRequest } from '../classifier/questions'
import type { LearnerText } from './evidence'
import { marginAt, type Prediction } from './learn'
import { formTagsOf, labelExamples, type TrainingData } from './training-data'

/** [n]: 0 for a word that a label covers, or that is only studied. */
function doubtOf(lexicon: Lexicon, { labels, isAskable }: TrainingData, prediction: Prediction): Float32Array {
  const { formOf } = lexicon
  const formTags = formTagsOf(lexicon, labels)
  const doubt = new Float32Array(formOf.length)
  for (let word = 0; word < doubt.length; word++)
    if (formTags[formOf[word]] < 0 && isAskable?.[word] !== 0)
      doubt[word] = 1 + LEAST_DOUBT - marginAt(prediction, word)
  for (const word of labels.ofWord.keys()) doubt[word] = 0
  return doubt
}

/** @returns Distinct words that no label covers, the most useful first. A longer list begins with a shorter one. */
export function chooseQuestions(
  { lexicon, layers, glosses }: LearnerText,
  trainingData: TrainingData,
  prediction: Prediction,
  request: QuestionRequest,
): number[] {
  const { labels } = trainingData
  const doubts = {
    lexicon,
    layers: Object.values({ ...layers, ...glosses?.layers }),
    doubt: doubtOf(lexicon, trainingData, prediction),
    labelled: labels.ofWord.keys(),
    examples: labelExamples(lexicon, labels),
  }
  return mostInstructive(doubts, request)
}
