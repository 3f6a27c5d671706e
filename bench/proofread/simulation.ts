// Gold answers some questions, and then proofreads the least sure sentences.
import { range, sum } from '../../src-main/arrays'
import { sentenceCount } from '../../src-main/corpus/corpus'
import { vocabularyOf } from '../../src-main/corpus/forms'
import { namesOf, type TagDefinition } from '../../src-main/corpus/tag-set'
import { accuracyOf, defaultRun, spendBudget } from '../../src-main/evaluation/simulation'
import { analyse } from '../../src-main/learner/analysis'
import { prepareText } from '../../src-main/learner/evidence'
import { learn, type Prediction } from '../../src-main/learner/learn'
import { chooseQuestions } from '../../src-main/learner/questions'
import type { TrainingData } from '../../src-main/learner/training-data'
import { wordsWithSameMistake } from '../../src-main/tagging/contexts'
import {
  expectedErrors,
  hasOwnValue,
  isDoubtful,
  leastSureFirst,
  worthLearning,
} from '../../src-main/tagging/proofreading'
import { type Tagging, tagWords } from '../../src-main/tagging/tagging'
import { searchTags } from '../../src-renderer/ui/tag-search'
import type { GoldCorpus } from '../treebanks'

const LABELS = 300
/** The window relearns after every sentence. Relearning at these shares of the words stands in for that. */
const STOPS = [0.005, 0.015, 0.03, 0.05, 0.07, 0.09, 0.11, 0.13, 0.15, 0.17, 0.19, 0.21, 0.23, 0.25]

export interface Stage {
  readonly wordsRead: number
  readonly keys: number
  readonly accuracy: number
  readonly errors: number
  readonly estimatedErrors: number
  /** The most, so far, that the unread words have been less accurate than they were at any earlier stage. */
  readonly worstFall: number
  /** The words that were offered after corrections, and those for which the same correction is right. None is taken. */
  readonly offers: number
  readonly rightOffers: number
  /** The processor time of learning once. */
  readonly seconds: number
}

/** The shortest beginning of each tag's name that chooses it, and Enter. */
const keysToType = (tags: readonly TagDefinition[]): number[] =>
  tags.map(
    (tag) => range(tag.name.length).findIndex((at) => searchTags(tags, tag.name.slice(0, at + 1))[0] === tag) + 2,
  )

/** From one word of a sentence to another, by Tab, Shift+Tab and the arrows. */
function keysToMove(doubtful: readonly number[], from: number, to: number): number {
  const tabsTo = (stop: number): number =>
    doubtful.filter((word) => (stop > from ? word > from && word <= stop : word < from && word >= stop)).length
  return Math.min(Math.abs(to - from), ...doubtful.map((stop) => tabsTo(stop) + Math.abs(to - stop)))
}

export function simulateProofreading({ words, gold, tags }: GoldCorpus, seed: number): Stage[] {
  const scenario = { words, gold, seed, knowledge: { tags: namesOf(tags), packs: [] }, budget: LABELS }
  const [text, run] = [prepareText(words, analyse(words, seed)), defaultRun(scenario, 'guided')]
  const [vocabulary, typing, { sentenceStarts }] = [vocabularyOf(words), keysToType(tags), words]
  const [answers, accepted, ofForm] = [new Map<number, number>(), [] as [number, number][], new Map<string, number>()]
  const wordsIn = (sentence: number): number[] =>
    range(sentenceStarts[sentence + 1] - sentenceStarts[sentence]).map((at) => sentenceStarts[sentence] + at)
  const trainingData = (): TrainingData => ({
    labels: { ofWord: new Map([...answers, ...worthLearning(accepted, answers, vocabulary.formOf)]), ofForm },
    ...{ run, seed },
  })
  const taggingBy = (prediction: Prediction): Tagging =>
    tagWords(vocabulary, { ofWord: new Map([...answers, ...accepted]), ofForm }, run, prediction)

  const excluded = range(gold.length).filter((word) => gold[word] < 0)
  function spend(count: number): number {
    const questions = chooseQuestions(text, trainingData(), learn(text, trainingData()), { count, excluded })
    for (const word of questions) answers.set(word, gold[word])
    return questions.length
  }
  spendBudget({ spend, tags: () => gold }, scenario)

  const done = { wordsRead: 0, keys: 0, offers: 0, rightOffers: 0, worstFall: 0 }
  function read(sentence: number, tagging: Tagging): void {
    const own = wordsIn(sentence)
    const doubtful = own.filter((word) => isDoubtful(tagging, word))
    let cursor = doubtful.at(0) ?? own[0]
    for (const word of own.filter((word) => gold[word] >= 0 && !answers.has(word))) {
      if (tagging.tagOf[word] === gold[word]) {
        accepted.push([word, gold[word]])
        continue
      }
      answers.set(word, gold[word])
      done.keys += keysToMove(doubtful, cursor, word) + typing[gold[word]]
      cursor = word
      const offered = wordsWithSameMistake({ ...vocabulary, sentenceStarts }, tagging, word, tagging.tagOf[word])
      done.offers += offered.length
      done.rightOffers += offered.filter((other) => gold[other] === gold[word]).length
    }
    done.keys++
    done.wordsRead += own.length
  }

  const [stages, history] = [[] as Stage[], [] as Tagging[]]
  let unread = range(sentenceCount(words))
  for (const stop of [0, ...STOPS]) {
    const shown = history.at(-1)
    if (shown) {
      unread = leastSureFirst(unread, expectedErrors(shown, sentenceStarts), sentenceStarts)
      while (done.wordsRead < stop * gold.length) read(unread.splice(0, 1)[0], shown)
    }
    const started = process.cpuUsage()
    const tagging = taggingBy(learn(text, trainingData()))
    const { user, system } = process.cpuUsage(started)
    const rest = unread.flatMap(wordsIn).filter((word) => gold[word] >= 0 && !hasOwnValue(tagging, word))
    const errorsOf = ({ tagOf }: Tagging): number => rest.filter((word) => tagOf[word] !== gold[word]).length
    const errors = errorsOf(tagging)
    done.worstFall = Math.max(done.worstFall, ...history.map((earlier) => (errors - errorsOf(earlier)) / rest.length))
    history.push(tagging)
    stages.push({
      ...{ ...done, errors, seconds: (user + system) / 1e6 },
      accuracy: accuracyOf(tagging.tagOf, gold),
      estimatedErrors: sum(expectedErrors(tagging, sentenceStarts)),
    })
  }
  return stages
}
