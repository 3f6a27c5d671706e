// What the learner gains from glosses, from background text and from a colleague's tagger.
import { sentenceOf } from '../../src-main/corpus/corpus'
import { accuracyOf, defaultRun, learnerMethod, type Scenario, spendBudget } from '../../src-main/evaluation/simulation'
import { analyse } from '../../src-main/learner/analysis'
import { prepareText } from '../../src-main/learner/evidence'
import { tagWith } from '../../src-main/tagging/tagger'
import { GLOSSED_TREEBANK, loadTreebank, partOf, type Treebank } from '../treebanks'
import { atBudgets, BUDGETS, meanOf, printHead, printShares, scenarioOf } from './common'
import { taughtTagger } from './held-out'

/** @returns A function that simulates a user, with some changes to the scenario. It gives a row for each set of gold tags. */
function simulatorOf(scenario: Scenario): (changes?: Partial<Scenario>, scoredOn?: Int16Array[]) => number[] {
  const [analysis, run] = [analyse(scenario.words, scenario.seed), defaultRun(scenario, 'guided')]
  return (changes = {}, scoredOn = [scenario.gold]) => {
    const changed = { ...scenario, ...changes }
    const method = learnerMethod(changed, prepareText(changed.words, analysis, changed.interlinear), run)
    const stages: { labels: number; tagOf: Int16Array }[] = []
    spendBudget(method, changed, ({ labels }) => stages.push({ labels, tagOf: method.tags() }))
    return scoredOn.flatMap((gold) =>
      atBudgets(stages.map(({ labels, tagOf }) => ({ labels, accuracy: accuracyOf(tagOf, gold) }))),
    )
  }
}

const headOf = (...names: string[]): string[] =>
  names.flatMap((name) => BUDGETS.map((budget, at) => (at === 0 ? `${name}, ${budget}` : String(budget))))

export function printGlosses(folder: string, seeds: readonly number[]): void {
  const corpus = loadTreebank(folder, GLOSSED_TREEBANK)
  const { words, gold, interlinear } = corpus
  const { gloss } = interlinear
  if (!gloss) throw new Error(`${GLOSSED_TREEBANK.name} has no glosses.`)
  // Texts are glossed one after another, so the unglossed half has other stories and other words.
  const isInFirstHalf = (word: number): boolean => sentenceOf(words, word) < sentenceOf(words, gold.length >> 1)
  const half = { gloss: { ...gloss, valueOf: gloss.valueOf.map((value, word) => (isInFirstHalf(word) ? value : -1)) } }
  const scoredOn = [gold, gold.map((tag, word) => (isInFirstHalf(word) ? -1 : tag))]
  const simulators = seeds.map((seed) => simulatorOf(scenarioOf(corpus, seed)))
  printHead([`${GLOSSED_TREEBANK.name}, glossed`, ...headOf('All words', 'Second half')])
  for (const [name, own] of Object.entries({ All: interlinear, 'First half': half, None: {} }))
    printShares(name, meanOf(simulators.map((simulate) => simulate({ interlinear: own }, scoredOn))))
}

/** The text to tag is the beginning of each. All that follows it is background text. */
const BACKGROUND_CASES = [
  { name: 'Finnish', files: /^fi_ftb-ud-(dev|test)/, ownWords: 8000, leftOut: undefined },
  { name: 'English', files: /^en_ewt-ud-(dev|train)/, ownWords: 10_000, leftOut: /^en_ewt-ud-dev/ },
]

export function printBackground(folder: string, seeds: readonly number[]): void {
  printHead(['Text to tag', ...headOf('Alone', 'With background')])
  for (const { name, files, ownWords, leftOut } of BACKGROUND_CASES) {
    const all = loadTreebank(folder, { name, files })
    const end = sentenceOf(all.words, ownWords)
    const restStart = leftOut ? loadTreebank(folder, { name, files: leftOut }).words.sentenceStarts.length - 1 : end
    const own = partOf(all, (sentence) => sentence < end)
    const both = partOf(all, (sentence) => sentence < end || sentence >= restStart)
    const isAskable = Uint8Array.from(both.gold, (_, word) => Number(word < own.gold.length))
    const withBackground = { ...both, gold: both.gold.map((tag, word) => (isAskable[word] ? tag : -1)) }
    const rows = seeds.map((seed) => [
      ...simulatorOf(scenarioOf(own, seed))(),
      ...simulatorOf(scenarioOf(withBackground, seed))({ isAskable }),
    ])
    printShares(`${name}: ${own.gold.length} words, and ${both.gold.length - own.gold.length} more`, meanOf(rows))
  }
}

const COLLEAGUES_LABELS = 1000

/** A colleague has taught a tagger on the first half of a treebank, and the user labels the second. */
export function printHints(folder: string, treebanks: readonly Treebank[], seeds: readonly number[]): void {
  printHead(['Second half', "Colleague's tagger", ...headOf('Alone', 'With its hints')])
  for (const treebank of treebanks) {
    const all = loadTreebank(folder, treebank)
    const middle = sentenceOf(all.words, all.gold.length >> 1)
    const [theirs, own] = [true, false].map((isFirst) => partOf(all, (sentence) => sentence < middle === isFirst))
    const rows = seeds.map((seed) => {
      const hints = tagWith(taughtTagger(theirs, seed, COLLEAGUES_LABELS).tagger, own.words)
      const simulate = simulatorOf(scenarioOf(own, seed))
      return [accuracyOf(hints.tagOf, own.gold), ...simulate(), ...simulate({ hints })]
    })
    printShares(treebank.name, meanOf(rows))
  }
}
