// A saved tagger on the last fifth of each treebank, which it has not seen.
import { range } from '../../src-main/arrays'
import { sentenceCount } from '../../src-main/corpus/corpus'
import type { Labels } from '../../src-main/corpus/labels'
import { valueLearnerMethod } from '../../src-main/evaluation/morphology-simulation'
import { accuracyOf, curveOf, defaultRun, learnerMethod, spendBudget } from '../../src-main/evaluation/simulation'
import { readTaggerFile, writeTaggerFile } from '../../src-main/formats/definitions/tagger-file'
import { analyse } from '../../src-main/learner/analysis'
import { prepareText } from '../../src-main/learner/evidence'
import { fitModel, type Model } from '../../src-main/learner/learn'
import { withoutWithheldForms } from '../../src-main/learner/withholding'
import type { MorphologyAttribute } from '../../src-main/morphology/guesses'
import { fitSections } from '../../src-main/morphology/learners'
import { type Tagger, tagWith } from '../../src-main/tagging/tagger'
import { type GoldCorpus, loadTreebank, partOf, type Treebank } from '../treebanks'
import { meanOf, printHead, printRow, scenarioOf } from './common'

const LABELS = 300

/**
 * With gold answering the learner's questions. `wholeModel` still has the forms that a tagger withholds.
 * @param attributes After the tags, each of these gets the same budget.
 */
export function taughtTagger(
  corpus: GoldCorpus,
  seed: number,
  budget: number,
  attributes: readonly MorphologyAttribute[] = [],
): { tagger: Tagger; wholeModel: Model } {
  const { words, tags } = corpus
  const scenario = { ...scenarioOf(corpus, seed), budget }
  const text = prepareText(words, analyse(words, seed))
  const method = learnerMethod(scenario, text, defaultRun(scenario, 'guided'))
  spendBudget(method, scenario)
  let { trainingData } = method
  let tagOf = method.tags()
  const given = new Map<MorphologyAttribute, Labels<string>>()
  for (const about of attributes) {
    const goldValues = corpus.values[about]
    if (!goldValues) continue
    const own = valueLearnerMethod({ ...scenario, about, goldValues }, text, trainingData)
    curveOf(own.spend, () => 0, budget)
    given.set(about, own.labels)
    trainingData = own.trainingData
    tagOf = own.tags()
  }
  const morphology = Object.fromEntries(Array.from(given, ([about, labels]) => [about, { labels, tagOf, seed }]))
  const { labels } = trainingData
  const wholeModel = fitModel(text, trainingData)
  const model = withoutWithheldForms(wholeModel, text, labels)
  const tagger = {
    language: words.language,
    tags,
    letters: '',
    abbreviations: [],
    splitRules: [],
    knownTokens: [],
    formLabels: labels.ofForm,
    knowledge: scenario.knowledge,
    knowledgePositions: range(tags.length),
    model,
    ...fitSections(text, model.study, morphology),
    origin: { words: words.formOf.length, labels: labels.ofWord.size, annotators: [], audit: null },
  }
  return { tagger, wholeModel }
}

export async function printHeldOut(
  folder: string,
  treebanks: readonly Treebank[],
  seeds: readonly number[],
): Promise<void> {
  printHead([`Last fifth, ${LABELS} labels`, 'Saved tagger', 'With every form', 'Cost', 'File, MB'])
  for (const treebank of treebanks) {
    const all = loadTreebank(folder, treebank)
    const first = Math.round(0.8 * sentenceCount(all.words))
    const own = partOf(all, (sentence) => sentence < first)
    const unseen = partOf(all, (sentence) => sentence >= first)
    const score = (tagger: Tagger): number => 100 * accuracyOf(tagWith(tagger, unseen.words).tagOf, unseen.gold)
    const rows: number[][] = []
    for (const seed of seeds) {
      const { tagger, wholeModel } = taughtTagger(own, seed, LABELS)
      const bytes = await writeTaggerFile(tagger)
      const saved = score(await readTaggerFile({ name: treebank.name, bytes }))
      const whole = score({ ...tagger, model: wholeModel })
      rows.push([saved, whole, whole - saved, bytes.length / 1e6])
    }
    const [saved, whole, cost, megabytes] = meanOf(rows)
    printRow([treebank.name, saved.toFixed(1), whole.toFixed(1), cost.toFixed(2), megabytes.toFixed(1)])
  }
}
