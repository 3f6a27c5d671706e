// Times what a user of the window waits for. It prints one line of JSON.
// Its arguments are a treebank and the path for a new project.
import { join } from 'node:path'
import { median } from 'simple-statistics'
import { range } from '../../src-main/arrays'
import { createWorkbench } from '../../src-main/workbench/workbench'
import { cutWord } from '../../test/support/dividing'
import { LARGE_TREEBANK, loadTreebank } from '../treebanks'
import type { Times, Waits } from './times'

const LABELS = 1000
const BATCHES = 4
const ANSWERS = 9
const SPLITS = 5
const PASSAGES_IN_VIEW = 30

const [treebank, path] = process.argv.slice(2)
const workbench = createWorkbench()

async function timed(work: () => Promise<unknown>): Promise<Times> {
  const started = performance.now()
  const usage = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(usage)
  return { seconds: (performance.now() - started) / 1000, processorSeconds: (user + system) / 1e6 }
}

const medianOf = (all: readonly Times[]): Times => ({
  seconds: median(all.map((times) => times.seconds)),
  processorSeconds: median(all.map((times) => times.processorSeconds)),
})

await workbench.createProject({ path, files: [treebank], tagsAre: 'ignored' })
const training = await timed(() => workbench.trainWith({ knowledge: ['upos-lexical', 'upos-en'] }))
const firstQuestion = await timed(() => workbench.nextQuestions({ count: 1 }))

// Gold tags play the user.
const { words, gold, tags } = loadTreebank(join(treebank, '..'), { ...LARGE_TREEBANK, tagColumn: 'upos' })
const tagIds = new Map((await workbench.overview())?.tags.map(({ name, id }) => [name, id]))
async function answer(questions: Awaited<ReturnType<typeof workbench.nextQuestions>>): Promise<void> {
  const goldOf = questions.map(({ sentence, position }) => gold[words.sentenceStarts[sentence - 1] + position - 1])
  for (const tag of new Set(goldOf)) {
    const ids = questions.flatMap(({ id }, at) => (goldOf[at] === tag ? id : []))
    await workbench.labelWords({ words: ids, tag: tagIds.get(tags[tag].name) ?? null })
  }
}
for (let batch = 0; batch < BATCHES; batch++) await answer(await workbench.nextQuestions({ count: LABELS / BATCHES }))

let questions = await workbench.nextQuestions({ count: 1 })
const answers: Times[] = []
while (answers.length < ANSWERS) {
  answers.push(
    await timed(async () => {
      await answer(questions.slice(0, 1))
      questions = await workbench.nextQuestions({ count: 20 })
    }),
  )
}

const shown: Times[] = []
const learned: Times[] = []
for (const nth of range(SPLITS)) {
  const inView = async (): Promise<Awaited<ReturnType<typeof workbench.readPassages>>[number]['words']> =>
    (await workbench.readPassages({ first: 1000 * nth, count: PASSAGES_IN_VIEW })).flatMap(({ words }) => words)
  const word = (await inView()).find(({ form, source }) => /^[a-z]{7,}$/.test(form) && source === 'learner')
  if (!word) throw new Error('There is no long word to split.')
  const splitAndShow = async (): Promise<void> => {
    await cutWord(workbench, { word: word.id, offset: 4 })
    await inView()
  }
  learned.push(
    await timed(async () => {
      shown.push(await timed(splitAndShow))
      await workbench.nextQuestions({ count: 1 })
    }),
  )
}
await workbench.dispose()

const waits: Waits = {
  training,
  firstQuestion,
  answer: medianOf(answers),
  split: medianOf(shown),
  splitLearned: medianOf(learned),
}
console.log(JSON.stringify(waits))
