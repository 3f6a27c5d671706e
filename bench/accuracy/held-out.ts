// A saved tagger on the last fifth of each treebank, which it has not seen.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { range } from '../../src-main/arrays'
import { formAt, sentenceCount, sentenceOf } from '../../src-main/corpus/corpus'
import type { Words } from '../../src-main/corpus/forms'
import type { Labels } from '../../src-main/corpus/labels'
import { namesOf } from '../../src-main/corpus/tag-set'
import { accuracyOf, defaultRun, learnerMethod, spendBudget } from '../../src-main/evaluation/simulation'
import { readTaggerFile, writeTaggerFile } from '../../src-main/formats/definitions/tagger-file'
import { csvLines } from '../../src-main/formats/io/delimited'
import { analyse } from '../../src-main/learner/analysis'
import { prepareText } from '../../src-main/learner/evidence'
import { fitModel } from '../../src-main/learner/learn'
import { type Tagger, tagWith } from '../../src-main/tagging/tagger'
import { type GoldCorpus, loadTreebank, partOf, type Treebank } from '../treebanks'
import { printHead, printRow, scenarioOf } from './common'

const LABELS = 300

/** With gold answering the learner's questions. */
export function taughtTagger(corpus: GoldCorpus, seed: number, budget: number): { tagger: Tagger; labels: Labels } {
  const { words, tags } = corpus
  const scenario = { ...scenarioOf(corpus, seed), budget }
  const text = prepareText(words, analyse(words, seed))
  const method = learnerMethod(scenario, text, defaultRun(scenario, 'guided'))
  spendBudget(method, scenario)
  const { labels } = method.trainingData
  const tagger = {
    ...{ language: words.language, tags, letters: '', abbreviations: [], splitRules: [], knownTokens: [] },
    ...{ formLabels: labels.ofForm, knowledge: scenario.knowledge, knowledgePositions: range(tags.length) },
    model: fitModel(text, method.trainingData),
    origin: { words: words.formOf.length, labels: labels.ofWord.size, annotators: [], audit: null },
  }
  return { tagger, labels }
}

const untaggedConllu = (words: Words): string =>
  range(sentenceCount(words))
    .map((sentence) => {
      const [first, end] = words.sentenceStarts.subarray(sentence)
      const lines = range(end - first).map((at) => `${at + 1}\t${formAt(words, first + at)}${'\t_'.repeat(8)}\n`)
      return `${lines.join('')}\n`
    })
    .join('')

/** The tags that `tag --project` of some version of Tagwright gives, from the same text and labels. */
function tagsOfProject(cli: string, { words, tags }: GoldCorpus, labels: Labels, unseen: Words): Int16Array {
  const cwd = mkdtempSync(join(tmpdir(), 'tagwright-'))
  const run = (command: string): string =>
    execFileSync(process.execPath, [resolve(cli), ...command.split(' ')], {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    })
  const names = namesOf(tags)
  const rows = Array.from(labels.ofWord, ([word, tag]) => {
    const sentence = sentenceOf(words, word)
    return [sentence + 1, word - words.sentenceStarts[sentence] + 1, names[tag]]
  })
  try {
    writeFileSync(join(cwd, 'own.conllu'), untaggedConllu(words))
    writeFileSync(join(cwd, 'unseen.conllu'), untaggedConllu(unseen))
    writeFileSync(join(cwd, 'tags.csv'), csvLines([['tag'], ...names.map((name) => [name])]))
    writeFileSync(join(cwd, 'labels.csv'), csvLines([['sentence', 'position', 'tag'], ...rows]))
    for (const command of [
      'new p.tagwright own.conllu --tagset tags.csv',
      'train p.tagwright',
      'label p.tagwright labels.csv',
    ])
      run(command)
    const lines = run('tag unseen.conllu --project p.tagwright --to vertical').split('\n')
    return Int16Array.from(
      lines.filter((line) => line.includes('\t')),
      (line) => names.indexOf(line.split('\t')[1]),
    )
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

export async function printHeldOut(folder: string, treebanks: readonly Treebank[], cli?: string): Promise<void> {
  printHead([
    `Last fifth, ${LABELS} labels`,
    'Saved tagger',
    ...(cli ? ['`tag --project`'] : []),
    'File, MB',
    'Loading, s',
  ])
  for (const treebank of treebanks) {
    const all = loadTreebank(folder, treebank)
    const first = Math.round(0.8 * sentenceCount(all.words))
    const [own, unseen] = [true, false].map((isOwn) => partOf(all, (sentence) => sentence < first === isOwn))
    const { tagger, labels } = taughtTagger(own, 1, LABELS)
    const bytes = await writeTaggerFile(tagger)
    const started = performance.now()
    const loaded = await readTaggerFile({ name: treebank.name, bytes })
    const seconds = (performance.now() - started) / 1000
    const taggings = [
      tagWith(loaded, unseen.words).tagOf,
      ...(cli ? [tagsOfProject(cli, own, labels, unseen.words)] : []),
    ]
    if (taggings.some(({ length }) => length !== unseen.gold.length))
      throw new Error('The words were divided differently.')
    const shares = taggings.map((tagOf) => (100 * accuracyOf(tagOf, unseen.gold)).toFixed(1))
    printRow([treebank.name, ...shares, (bytes.length / 1e6).toFixed(1), seconds.toFixed(2)])
  }
}
