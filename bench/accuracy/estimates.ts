// How far the learner's estimate of its own accuracy is from the truth, with answers for words and for whole forms.
import { range, sum } from '../../src-main/arrays'
import { sentenceOf } from '../../src-main/corpus/corpus'
import { vocabularyOf } from '../../src-main/corpus/forms'
import { accuracyOf, defaultRun } from '../../src-main/evaluation/simulation'
import { valueAccuracy } from '../../src-main/evaluation/value-scores'
import { analyse } from '../../src-main/learner/analysis'
import { prepareText } from '../../src-main/learner/evidence'
import { learn } from '../../src-main/learner/learn'
import { chooseQuestions } from '../../src-main/learner/questions'
import { MORPHOLOGY } from '../../src-main/morphology/guesses'
import { learnValues } from '../../src-main/morphology/learners'
import { expectedErrors } from '../../src-main/tagging/proofreading'
import { type Tagging, tagWords } from '../../src-main/tagging/tagging'
import { valuesOfWords } from '../../src-main/tagging/values'
import { type GoldCorpus, loadTreebank, MORPHOLOGY_TREEBANKS, partOf } from '../treebanks'
import { meanOf, printHead, printShares, scenarioOf } from './common'

const TREEBANKS = ['Finnish', 'Wolof', 'Italian']
const WORDS = 10_000
const ANSWERS = [30, 100, 300]
/** The learner learns again after each of these numbers of answers. */
const STOPS = [10, 20, 30, 50, 75, 100, 150, 200, 250, 300]

const noLabels = <Value>(): { ofWord: Map<number, Value>; ofForm: Map<string, Value> } => ({
  ofWord: new Map(),
  ofForm: new Map(),
})

/** @param answer Answers so many more questions, and returns the estimate's error. */
const errorsOf = (answer: (count: number) => number): number[] =>
  STOPS.map((stop, at) => answer(stop - (STOPS[at - 1] ?? 0))).filter((_, at) => ANSWERS.includes(STOPS[at]))

/** By a row's name: the estimate minus the accuracy, after each number of answers. */
function measuresOf(corpus: GoldCorpus, seed: number): Map<string, number[]> {
  const { words, gold } = corpus
  const vocabulary = vocabularyOf(words)
  const text = prepareText(words, analyse(words, seed))
  const run = defaultRun(scenarioOf(corpus, seed), 'guided')
  const estimateOf = (values: Omit<Tagging, 'tagOf'>): number =>
    1 - sum(expectedErrors(values, words.sentenceStarts)) / gold.length
  const measures = new Map<string, number[]>()
  for (const unit of ['words', 'forms']) {
    function give<Value>(labels: ReturnType<typeof noLabels<Value>>, word: number, value: Value): void {
      if (unit === 'words') labels.ofWord.set(word, value)
      else labels.ofForm.set(vocabulary.forms.items[vocabulary.formOf[word]], value)
    }
    const taught = { labels: noLabels<number>(), run, seed }
    let prediction = learn(text, taught)
    const ofTags = errorsOf((count) => {
      for (const word of chooseQuestions(text, taught, prediction, { count })) give(taught.labels, word, gold[word])
      prediction = learn(text, taught)
      const tagging = tagWords(vocabulary, taught.labels, run, prediction)
      return estimateOf(tagging) - accuracyOf(tagging.tagOf, gold)
    })
    measures.set(`tags, for ${unit}`, ofTags)
    for (const about of MORPHOLOGY) {
      const goldValues = corpus.values[about]
      if (!goldValues) continue
      const excluded = range(gold.length).filter((word) => goldValues.valueOf[word] < 0)
      const { tagOf, confidence: tagConfidence } = tagWords(vocabulary, taught.labels, run, prediction)
      const data = { labels: noLabels<string>(), tagOf, tagConfidence, seed }
      let learned = learnValues(about, text, data)
      const ofValues = errorsOf((count) => {
        for (const word of learned.chooseQuestions({ count, excluded })) {
          give(data.labels, word, goldValues.names[goldValues.valueOf[word]])
          tagOf[word] = gold[word]
          tagConfidence[word] = 1
        }
        learned = learnValues(about, text, data)
        const values = valuesOfWords(vocabulary, data.labels, tagOf, learned.guesses)
        return estimateOf(values) - (valueAccuracy(values, goldValues) ?? 0)
      })
      measures.set(`${about}, for ${unit}`, ofValues)
    }
  }
  return measures
}

export function printEstimates(folder: string, seeds: readonly number[]): void {
  printHead(['Estimate minus accuracy', ...ANSWERS.map(String)])
  for (const treebank of MORPHOLOGY_TREEBANKS.filter(({ name }) => TREEBANKS.includes(name))) {
    const whole = loadTreebank(folder, treebank)
    const last = sentenceOf(whole.words, WORDS)
    const corpus = partOf(whole, (sentence) => sentence <= last)
    const runs = seeds.map((seed) => measuresOf(corpus, seed))
    for (const name of runs[0].keys())
      printShares(`${treebank.name}: ${name}`, meanOf(runs.map((run) => run.get(name) ?? [])))
  }
}
