// How long the questions about words take, and dividing with a saved tagger. The text is made from a treebank's tokens.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { median } from 'simple-statistics'
import { indexOfMax } from '../../src-main/arrays'
import { tokenise } from '../../src-main/corpus/tokenise'
import { formsOfToken } from '../../src-main/corpus/tokenised-text'
import { readTaggerFile } from '../../src-main/formats/definitions/tagger-file'
import { seededRandom } from '../../src-main/random'
import { formatCount } from '../../src-main/wording'
import { dividedBy } from '../../src-main/workbench/taggers/loading'
import { createWorkbench } from '../../src-main/workbench/workbench'
import { teachTagger } from './taught'
import { goldOf, type Treebank } from './treebanks'

const WORDS = { asked: 200_000, divided: 2_000_000 }
const ANSWERS = 30
const TOKENS_A_SENTENCE = 12

/**
 * Repeating a small treebank would give few distinct tokens. So each token of several words gets the longest word of
 * another, chosen at random.
 */
function recombined(treebank: Treebank, wordCount: number): { text: string; wordsOf: Map<string, string[]> } {
  const gold = goldOf(treebank)
  const random = seededRandom(1)
  const tokens = [...gold.starts.keys()]
    .filter((word) => gold.starts[word] !== gold.starts[word - 1])
    .map((word) => formsOfToken(gold, word))
  const divided = tokens.filter(({ length }) => length > 1)
  const pick = (some: string[][]): string[] => some[Math.floor(random() * some.length)]
  const hostIn = (words: string[]): number => indexOfMax(words.map(({ length }) => length))
  const wordsOf = new Map<string, string[]>()
  const parts: string[] = []
  for (let count = 0; count < wordCount;) {
    const frame = pick(tokens)
    const other = pick(divided)
    const words = frame.length > 1 ? frame.with(hostIn(frame), other[hostIn(other)]) : frame
    wordsOf.set(words.join(''), words)
    parts.push(words.join('') + ((parts.length + 1) % TOKENS_A_SENTENCE ? ' ' : '\n\n'))
    count += words.length
  }
  return { text: parts.join(''), wordsOf }
}

/** Of processor time, on all threads. */
async function timed<Result>(work: () => Result | Promise<Result>): Promise<{ result: Result; seconds: number }> {
  const before = process.cpuUsage()
  const result = await work()
  const { user, system } = process.cpuUsage(before)
  return { result, seconds: (user + system) / 1e6 }
}

const report = (what: string, seconds: number): void => console.log(`${what}: ${seconds.toFixed(2)} s`)

async function timeQuestions(treebank: Treebank, folder: string): Promise<void> {
  const { text, wordsOf } = recombined(treebank, WORDS.asked)
  const file = join(folder, 'asked.txt')
  writeFileSync(file, text)
  const workbench = createWorkbench()
  await workbench.createProject({ files: [file], reading: { language: treebank.language } })
  console.log(
    `\nProcessor time on ${formatCount(WORDS.asked)} words, with ${formatCount(wordsOf.size)} distinct tokens`,
  )
  const first = await timed(() => workbench.listWordQuestions({ count: ANSWERS }))
  report('The first question', first.seconds)
  const answers: number[] = []
  for (const { word, token } of first.result.questions)
    answers.push((await timed(() => workbench.retypeToken({ word, words: wordsOf.get(token) ?? [token] }))).seconds)
  report('Storing an answer, the median', median(answers))
  report('The next question', (await timed(() => workbench.listWordQuestions({ count: 1 }))).seconds)
  report(
    `Learning from ${ANSWERS} answers, in the background`,
    (await timed(() => workbench.previewDivision({ count: 1 }))).seconds,
  )
  report('Apply', (await timed(() => workbench.applyDivision())).seconds)
  await workbench.dispose()
}

async function timeDividing(treebank: Treebank, folder: string): Promise<void> {
  const name = await teachTagger(treebank, folder)
  const tagger = await readTaggerFile({ name, bytes: readFileSync(name) })
  const { text, wordsOf } = recombined(treebank, WORDS.divided)
  const { seconds } = await timed(() => dividedBy(tagger, tokenise(text, tagger)))
  report(
    `A saved tagger tokenises and divides ${formatCount(WORDS.divided)} words, with ${formatCount(wordsOf.size)} distinct tokens`,
    seconds,
  )
}

export async function printLearnerTimes(treebank: Treebank, folder: string): Promise<void> {
  await timeQuestions(treebank, folder)
  await timeDividing(treebank, folder)
}
