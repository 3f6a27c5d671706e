// Accuracy by labels spent, with gold playing the user. docs/results.md explains each table.
import { parseArgs } from 'node:util'
import { range } from '../src-main/arrays'
import { vocabularyOf } from '../src-main/corpus/forms'
import {
  accuracyOf,
  type CurvePoint,
  defaultRun,
  learnerMethod,
  spendBudget,
  type Scenario,
  simulate,
} from '../src-main/evaluation/simulation'
import { defaultSettings, type Method, trainRun } from '../src-main/hmm/run'
import { analyse } from '../src-main/learner/analysis'
import { type LearnerText, prepareText } from '../src-main/learner/evidence'
import { learn } from '../src-main/learner/learn'
import { chooseQuestions } from '../src-main/learner/questions'
import { findPossibleMistakes } from '../src-main/learner/review'
import type { RunOutput, TrainingData } from '../src-main/learner/training-data'
import { contingencyOf, manyToOne, type Mapping } from '../src-main/mapping/contingency'
import { MORPHOLOGY } from '../src-main/morphology/guesses'
import { learnValues } from '../src-main/morphology/learners'
import { tagWords } from '../src-main/tagging/tagging'
import { atBudgets, BUDGETS, meanOf, printHead, printRow, printShares, scenarioOf } from './accuracy/common'
import { printEstimates } from './accuracy/estimates'
import { printHeldOut } from './accuracy/held-out'
import { printMorphology } from './accuracy/morphology'
import { printBackground, printGlosses, printHints } from './accuracy/other-sources'
import { LARGE_TREEBANK, loadTreebank, type Treebank, TREEBANKS, WSJ } from './treebanks'

const USAGE = `Usage: npm run bench:accuracy -- CORPUS_FOLDER [--seeds N] [--only NAME,NAME] [TABLE]...
Tables: --curves  --glosses  --background  --morphology  (these four are the default)
        --hints  --baselines  --names  --errors  --timings  --wsj MRG_FOLDER
        --held-out  --estimates`

const flag = { type: 'boolean' } as const
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    curves: flag,
    baselines: flag,
    names: flag,
    errors: flag,
    timings: flag,
    glosses: flag,
    background: flag,
    morphology: flag,
    hints: flag,
    'held-out': flag,
    estimates: flag,
    wsj: { type: 'string' },
    only: { type: 'string' },
    seeds: { type: 'string', default: '3' },
  },
})
const [folder] = positionals
const seeds = range(Number(options.seeds)).map((at) => at + 1)
const treebanks = TREEBANKS.filter(({ name }) => options.only?.split(',').includes(name) ?? true)

/** Each is printed after the last of its treebanks. */
const MEANS = {
  'Mean of the untuned three': ['Italian', 'Vietnamese', 'Chinese'],
  'Mean of the four with rich morphology': ['Finnish', 'Erzya', 'North Sami', 'Uyghur'],
  'Mean of the other four': ['Wolof', 'Welsh', 'Afrikaans', 'English'],
}

/** A row for each treebank, over the seeds. */
function printTable(head: readonly string[], measure: (scenario: Scenario, treebank: Treebank) => number[]): void {
  printHead(head)
  const rows = new Map<string, number[]>()
  for (const treebank of treebanks) {
    const corpus = loadTreebank(folder, treebank)
    const shares = meanOf(seeds.map((seed) => measure(scenarioOf(corpus, seed), treebank)))
    printShares(treebank.name, shares)
    rows.set(treebank.name, shares)
    for (const [name, members] of Object.entries(MEANS)) {
      if (members.at(-1) === treebank.name && members.every((member) => rows.has(member)))
        printShares(`**${name}**`, meanOf(members.map((member) => rows.get(member) ?? [])))
    }
  }
}

const remembered = new Map<string, unknown>()

/** Several tables need the same slow work. */
function once<Value>(key: string, make: () => Value): Value {
  if (!remembered.has(key)) remembered.set(key, make())
  return remembered.get(key) as Value
}

function preparedFor(scenario: Scenario, { name, files }: Treebank): { text: LearnerText; run: RunOutput } {
  const { words, seed } = scenario
  return {
    text: once(`text ${files} ${seed}`, () => prepareText(words, analyse(words, seed))),
    run: once(`run ${name} ${seed}`, () => defaultRun(scenario, 'guided')),
  }
}

function curveOf(scenario: Scenario, treebank: Treebank): CurvePoint[] {
  const { text, run } = preparedFor(scenario, treebank)
  const key = `curve ${treebank.name} ${scenario.seed} ${scenario.errorRate ?? 0}`
  return once(key, () => spendBudget(learnerMethod(scenario, text, run), scenario))
}

const bestNames = (states: Uint8Array, stateCount: number, { gold, knowledge }: Scenario): Mapping =>
  manyToOne(contingencyOf(states, stateCount, gold, knowledge.tags.length))

const accuracyOfNames = (states: Uint8Array, names: Mapping, { gold }: Scenario): number =>
  accuracyOf(
    Int16Array.from(states, (state) => names[state]),
    gold,
  )

function curves(): void {
  printTable(['Words labelled', ...BUDGETS.map(String)], (scenario, treebank) => atBudgets(curveOf(scenario, treebank)))
}

function baselines(): void {
  for (const strategy of ['paper', 'word-list'] as const) {
    printTable([`Baseline: ${strategy}`, ...BUDGETS.map(String)], (scenario) =>
      atBudgets(simulate(scenario, strategy).points),
    )
  }
}

function names(): void {
  printTable(['48 states named', 'Learner off', 'Learner on', 'And 20 labels', 'And 100'], (scenario, treebank) => {
    const { text, run } = preparedFor(scenario, treebank)
    const mapping = bestNames(run.words.states, run.mapping.length, scenario)
    const method = learnerMethod(scenario, text, { ...run, mapping })
    const points = spendBudget(method, { ...scenario, budget: 100 }).filter(({ labels }) =>
      [0, 20, 100].includes(labels),
    )
    return [accuracyOfNames(run.words.states, mapping, scenario), ...points.map(({ accuracy }) => accuracy)]
  })
}

function errors(): void {
  printTable(['1,000 labels', 'All right', '5% wrong', 'Fall'], (scenario, treebank) => {
    const [clean, noisy] = [0, 0.05].map(
      (errorRate) => atBudgets(curveOf({ ...scenario, errorRate }, treebank))[BUDGETS.indexOf(1000)],
    )
    return [clean, noisy, clean - noisy]
  })
}

function wsj(mrgFolder: string): void {
  const corpus = loadTreebank(mrgFolder, WSJ)
  const stateCount = corpus.tags.length
  const manyToOneOf = (method: Method, scenario: Scenario): number => {
    const settings = { ...defaultSettings(method, stateCount, scenario.seed), stateCount }
    const { states } = trainRun({ ...scenario, settings }).words
    return accuracyOfNames(states, bestNames(states, stateCount, scenario), scenario)
  }
  printHead([`Many-to-one, ${stateCount} states`, 'guided', 'plain'])
  for (const packs of [[], ['penn-lexical', 'penn-closed']]) {
    const scores = seeds.map((seed) =>
      (['guided', 'plain'] as const).map((method) => manyToOneOf(method, scenarioOf(corpus, seed, packs))),
    )
    printShares(packs.join(' and ') || 'No knowledge', meanOf(scores))
  }
}

function timings(): void {
  const corpus = loadTreebank(folder, LARGE_TREEBANK)
  const scenario = scenarioOf(corpus, 1)
  const { words, gold, seed } = scenario
  function timed<Result>(step: string, work: () => Result): Result {
    const before = process.cpuUsage()
    const result = work()
    const { user, system } = process.cpuUsage(before)
    printRow([step, ((user + system) / 1e6).toFixed(2)])
    return result
  }
  printHead([`${gold.length} words, ${scenario.knowledge.tags.length} tags`, 'CPU seconds'])
  const run = timed('Guided run', () => defaultRun(scenario, 'guided'))
  const analysis = timed('Analysis, all parts', () => analyse(words, seed))
  const text = timed('Evidence', () => prepareText(words, analysis))
  for (const count of [100, 3000, gold.length]) {
    const labelled = range(count).map((at) => Math.floor((at * gold.length) / count))
    const trainingData: TrainingData = {
      run,
      seed,
      labels: { ofWord: new Map(labelled.map((word) => [word, gold[word]])), ofForm: new Map() },
    }
    const prediction = timed(`Relearning from ${count} labels`, () => learn(text, trainingData))
    timed(`20 questions after ${count} labels`, () => chooseQuestions(text, trainingData, prediction, { count: 20 }))
    timed(`Possible mistakes among ${count} labels`, () => findPossibleMistakes(text, trainingData))
    const { tagOf } = tagWords(vocabularyOf(words), trainingData.labels, run, prediction)
    for (const about of MORPHOLOGY) {
      const own = corpus.values[about]
      if (!own) continue
      const { names: values, valueOf } = own
      const ofWord = new Map(labelled.filter((word) => valueOf[word] >= 0).map((word) => [word, values[valueOf[word]]]))
      const data = { labels: { ofWord, ofForm: new Map<string, string>() }, tagOf, seed }
      const learned = timed(`Learning ${about} from ${count} labels`, () => learnValues(about, text, data))
      timed(`20 questions about ${about}`, () => learned.chooseQuestions({ count: 20 }))
    }
  }
}

const TABLES = {
  curves,
  glosses: () => printGlosses(folder, seeds),
  background: () => printBackground(folder, seeds),
  hints: () => printHints(folder, treebanks, seeds),
  'held-out': () => printHeldOut(folder, treebanks, seeds),
  morphology: () => printMorphology(folder, seeds, options.only?.split(',')),
  estimates: () => printEstimates(folder, seeds),
  baselines,
  names,
  errors,
  timings,
  wsj: () => wsj(options.wsj ?? ''),
}
if (!folder || seeds.length === 0 || (treebanks.length === 0 && !options.morphology)) {
  console.error(USAGE)
  process.exitCode = 1
} else {
  const chosen = Object.entries(TABLES).flatMap(([name, print]) => (name in options ? print : []))
  const usual = options.only ? [curves] : [curves, TABLES.glosses, TABLES.background, TABLES.morphology]
  for (const print of chosen.length > 0 ? chosen : usual) await print()
}
