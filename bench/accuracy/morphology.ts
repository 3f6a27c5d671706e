// Lemmas and features by the number of answers, and what those answers do for the tags.
import { range, shuffle } from '../../src-main/arrays'
import { sentenceOf } from '../../src-main/corpus/corpus'
import { folded, vocabularyOf } from '../../src-main/corpus/forms'
import {
  type MorphologyScenario,
  TAG_ANSWERS,
  valueLearnerMethod,
  valueListMethod,
} from '../../src-main/evaluation/morphology-simulation'
import {
  accuracyOf,
  curveOf,
  defaultRun,
  learnerMethod,
  type Scenario,
  spendBudget,
} from '../../src-main/evaluation/simulation'
import { valueAccuracy } from '../../src-main/evaluation/value-scores'
import { analyse } from '../../src-main/learner/analysis'
import { type LearnerText, prepareText } from '../../src-main/learner/evidence'
import { learn } from '../../src-main/learner/learn'
import type { TrainingData } from '../../src-main/learner/training-data'
import { MORPHOLOGY } from '../../src-main/morphology/guesses'
import { seededRandom } from '../../src-main/random'
import { tagWords } from '../../src-main/tagging/tagging'
import { type GoldCorpus, loadTreebank, MORPHOLOGY_TREEBANKS, partOf, UNTUNED_MORPHOLOGY_TREEBANKS } from '../treebanks'
import { BUDGETS, meanOf, printHead, printShares, scenarioOf } from './common'

const WORDS = 20_000

/** From a row's name to its shares at each of the budgets. */
type Measures = Map<string, number[]>

/** Spends the budget, and takes the measures at each of the budgets. */
function measure(measures: Measures, spend: (count: number) => number, scores: Record<string, () => number>): void {
  curveOf(
    spend,
    () => 0,
    Math.max(...BUDGETS),
    ({ labels }) => {
      if (!BUDGETS.includes(labels)) return
      for (const [name, score] of Object.entries(scores)) measures.set(name, [...(measures.get(name) ?? []), score()])
    },
  )
}

function measureValues(
  measures: Measures,
  scenario: MorphologyScenario,
  text: LearnerText,
  taught: TrainingData,
): void {
  const { about, goldValues, gold, words } = scenario
  const keyOf = (value: string): string => (about === 'lemma' ? folded(value, words.language) : value)
  const fixed = valueLearnerMethod(scenario, text, taught, false)
  measure(measures, fixed.spend, {
    [`${about}, tags fixed`]: () => valueAccuracy(fixed.values(), goldValues, keyOf) ?? 0,
  })
  const inProject = valueLearnerMethod(scenario, text, taught)
  measure(measures, inProject.spend, {
    [`${about}, as in a project`]: () => valueAccuracy(inProject.values(), goldValues) ?? 0,
    [`tags, after answers about ${about}`]: () => accuracyOf(inProject.tags(), gold),
  })
  const list = valueListMethod(scenario)
  measure(measures, list.spend, { [`${about}, word list`]: () => valueAccuracy(list.values(), goldValues, keyOf) ?? 0 })
}

function afterRandomLabels({ words, gold, seed }: Scenario, text: LearnerText, taught: TrainingData): number[] {
  const open = range(gold.length).filter((word) => gold[word] >= 0 && !taught.labels.ofWord.has(word))
  shuffle(open, seededRandom(seed))
  return BUDGETS.map((budget) => {
    const added = open.slice(0, budget).map((word) => [word, gold[word]] as const)
    const labels = { ...taught.labels, ofWord: new Map([...taught.labels.ofWord, ...added]) }
    return accuracyOf(tagWords(vocabularyOf(words), labels, taught.run, learn(text, { ...taught, labels })).tagOf, gold)
  })
}

function measuresOf(corpus: GoldCorpus, seed: number): Measures {
  const scenario = scenarioOf(corpus, seed)
  const text = prepareText(corpus.words, analyse(corpus.words, seed))
  const tags = learnerMethod(scenario, text, defaultRun(scenario, 'guided'))
  spendBudget(tags, { ...scenario, budget: TAG_ANSWERS })
  const measures: Measures = new Map()
  for (const about of MORPHOLOGY) {
    const goldValues = corpus.values[about]
    if (goldValues) measureValues(measures, { ...scenario, about, goldValues }, text, tags.trainingData)
  }
  measures.set('tags, after random labels', afterRandomLabels(scenario, text, tags.trainingData))
  // Last, because it adds to the labels that the others start from.
  measure(measures, tags.spend, { 'tags, after questions about tags': () => accuracyOf(tags.tags(), corpus.gold) })
  return measures
}

/** @param only The names of the treebanks to measure. By default, all. */
export function printMorphology(folder: string, seeds: readonly number[], only?: readonly string[]): void {
  printHead([`Answers, after ${TAG_ANSWERS} about tags`, ...BUDGETS.map(String)])
  for (const [group, all] of Object.entries({ tuned: MORPHOLOGY_TREEBANKS, untuned: UNTUNED_MORPHOLOGY_TREEBANKS })) {
    const treebanks = all.filter(({ name }) => only?.includes(name) ?? true)
    const printMeans = (title: string, runs: readonly Measures[]): void => {
      for (const name of runs[0].keys())
        printShares(`${title}: ${name}`, meanOf(runs.map((run) => run.get(name) ?? [])))
    }
    const runs = treebanks.flatMap((treebank) => {
      const whole = loadTreebank(folder, treebank)
      const last = sentenceOf(whole.words, Math.min(WORDS, whole.gold.length) - 1)
      const own = seeds.map((seed) =>
        measuresOf(
          partOf(whole, (sentence) => sentence <= last),
          seed,
        ),
      )
      printMeans(treebank.name, own)
      return own
    })
    if (treebanks.length > 1) printMeans(`**Mean of the ${treebanks.length} ${group}**`, runs)
  }
}
