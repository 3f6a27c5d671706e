import { expect, test } from 'vitest'
import { vocabularyOf } from '../../../src-main/corpus/forms'
import { trainRun } from '../../../src-main/hmm/run'
import { decoderOf } from '../../../src-main/hmm/decoding'
import { nearUniformStart } from '../../../src-main/hmm/start'
import { RunningJobs } from '../../../src-main/jobs/jobs'
import { Pool } from '../../../src-main/jobs/pool'
import { trainOnThreads } from '../../../src-main/jobs/training'
import { rulesOfEntries } from '../../../src-main/knowledge/pack'
import { sandbox, testWorkbench } from '../../support/sandbox'
import { problemFrom, TOY_LEXICON, toySentences, toyText, wordsFrom } from '../../support/toys'

const TAGS = Object.keys(TOY_LEXICON)
const SETTINGS = {
  method: 'plain',
  stateCount: TAGS.length,
  iterations: 60,
  seed: 1,
  keepCase: false,
  decoding: 'posterior',
} as const
/** One word for each tag, and the prepositions, which have the same neighbours as verbs. */
const PROTOTYPES = {
  name: 'p',
  description: '',
  strength: 'hard',
  rules: [
    ...rulesOfEntries([...TAGS.map((tag) => [TOY_LEXICON[tag][0], tag] as const), ['under', 'ADP']]),
    { kind: 'reserve', tags: ['ADP'], match: { forms: TOY_LEXICON.ADP } },
  ],
} as const
const knowing = (...packs) => ({ tags: TAGS, packs })

test('a few known words teach the rest, and unseen forms follow their neighbours', () => {
  const words = wordsFrom(toyText(400))
  const run = trainRun({ words, knowledge: knowing(PROTOTYPES), settings: SETTINGS })
  const namesOf = ({ states }) => [...states].map((state) => TAGS[run.findings.givenNames[state]])
  expect(namesOf(run.words)).toEqual(
    toySentences(400)
      .flat()
      .map(([, tag]) => tag),
  )
  expect(namesOf(decoderOf(run, words)(wordsFrom('The wug watched a blick .')))).toEqual([
    'DET',
    'NOUN',
    'VERB',
    'DET',
    'NOUN',
    'PUNCT',
  ])
  expect(decoderOf(run, words)(words)).toEqual(run.words)
})

test('the start does not depend on the knowledge', () => {
  const words = wordsFrom(toyText(20))
  const start = nearUniformStart(TAGS.length, vocabularyOf(words).forms.items.length, 1)
  for (const knowledge of [knowing(), knowing(PROTOTYPES)]) {
    expect(trainRun({ words, knowledge, settings: { ...SETTINGS, iterations: 0 } }).parameters).toEqual(start)
  }
})

test('a seed gives the same run, bit for bit, on one thread and on two', async () => {
  const request = {
    words: wordsFrom(toyText(14_000)),
    knowledge: knowing({ ...PROTOTYPES, strength: 4 }),
    settings: { ...SETTINGS, iterations: 300 },
  }
  const pool = new Pool()
  const jobs = new RunningJobs(pool, () => {})
  const outcomes: unknown[] = []
  for (const [threads, seed] of [
    [1, 1],
    [2, 1],
    [2, 2],
  ]) {
    const run = await jobs.run('train', '', (job) =>
      trainOnThreads(job, { ...request, settings: { ...request.settings, seed } }, threads),
    )
    const arrays = [run.parameters.emissions, run.parameters.transitions, run.words.states, run.words.confidence]
    outcomes.push(JSON.stringify([run.findings.curve, arrays.map((array) => array.join())]))
  }
  await pool.close()
  expect([outcomes[1] === outcomes[0], outcomes[2] === outcomes[0]]).toEqual([true, false])
})

async function workbenchOn(text, onEvent?) {
  const box = sandbox({ 'text.txt': text })
  const workbench = testWorkbench(onEvent)
  await workbench.createProject({ files: [box.path('text.txt')], reading: { sentencePerLine: true } })
  return { box, workbench }
}

test('two workbenches share the threads, and closing one cancels only its own training', async () => {
  const begun = new Set<string>()
  const opened = (name) =>
    workbenchOn(
      toyText(2000),
      ({ jobs }) => jobs?.some(({ kind, done }) => kind === 'train' && done > 0) && begun.add(name),
    )
  const [closed, kept] = [(await opened('closed')).workbench, (await opened('kept')).workbench]
  const long = { method: 'plain', iterations: 100_000, threads: 1 } as const
  const [problem, run] = [problemFrom(() => closed.trainWith(long)), kept.trainWith(long)]
  await expect.poll(() => begun.size, { timeout: 60_000 }).toBe(2)
  await closed.dispose()
  expect(await problem).toMatchObject({ code: 'cancelled' })
  await kept.finishJob({ job: (await kept.listJobs()).find(({ kind }) => kind === 'train')!.id })
  expect(await run).toMatchObject({ stopReason: 'user' })
})

test('a cancelled training leaves nothing, and one that is stopped keeps its run and says so', async () => {
  let interrupt: 'cancelJob' | 'finishJob' | null = 'cancelJob'
  const { workbench } = await workbenchOn(toyText(5000), (event) => {
    const job = event.jobs?.find(({ kind, done }) => kind === 'train' && done > 2)
    if (job && interrupt) void workbench[interrupt]({ job: job.id })
  })
  const long = { method: 'plain', iterations: 100_000 } as const
  expect(await problemFrom(() => workbench.trainWith(long))).toMatchObject({ code: 'cancelled' })
  expect([await workbench.listRuns(), await workbench.listJobs()]).toEqual([[], []])

  interrupt = 'finishJob'
  const stopped = await workbench.trainWith(long)
  expect(stopped.stopReason).toBe('user')
  interrupt = null
  const again = await workbench.trainWith({ method: 'plain', iterations: stopped.curve.length })
  expect([again.stopReason, again.logLikelihood]).toEqual(['iterations', stopped.logLikelihood])
})

test('names stay with their run, and a new run is offered them', async () => {
  const { workbench } = await workbenchOn(toyText(200))
  const options = { method: 'plain', states: 6, iterations: 80 } as const
  const first = await workbench.trainWith(options)
  const { tags } = (await workbench.overview())!
  const [{ state }] = (await workbench.listStates()).states
  await workbench.nameStates({ run: first.id, names: [{ state, tag: tags[3].id }] })
  const named = async (field) =>
    (await workbench.listStates()).states.flatMap((summary) =>
      summary[field] ? [[summary.state, summary[field]]] : [],
    )

  await workbench.trainWith(options)
  expect([await named('tag'), await named('offered')]).toEqual([[], [[state, tags[3].id]]])
  await workbench.activateRun({ run: first.id })
  expect(await named('tag')).toEqual([[state, tags[3].id]])
})

test('only the tags that the knowledge tells apart name their states', async () => {
  const { workbench } = await workbenchOn('The mill ground 12 sacks , at $ 3 each & more .\nThen Anna left .')
  await workbench.trainWith({ method: 'plain', knowledge: ['upos-lexical'], iterations: 5 })
  const { tags } = (await workbench.overview())!
  const names = (await workbench.listStates()).states.flatMap(
    ({ tag }) => tags.find(({ id }) => id === tag)?.name ?? [],
  )
  expect(names.sort()).toEqual(['CCONJ', 'NUM', 'PROPN', 'PUNCT', 'SYM'])
})

test('added documents get states from the active run, which says that it is out of date', async () => {
  const { box, workbench } = await workbenchOn(toyText(50))
  await workbench.trainWith({ method: 'plain', iterations: 5 })
  const [before] = await workbench.readPassages({ count: 1 })
  await workbench.addDocuments({ files: [box.write('more.txt', 'A wug crossed the river.')] })
  const passages = await workbench.readPassages({ count: 100 })
  expect(passages[0]).toEqual(before)
  expect(passages[50].words.map(({ state }) => typeof state)).toEqual(new Array(6).fill('number'))
  expect(new Set(passages.flatMap(({ words }) => words.map(({ id }) => id))).size).toBe(
    (await workbench.overview())!.counts.words,
  )
  expect((await workbench.overview())!.activeRun!.isOutOfDate).toBe(true)
  await workbench.undo()
  expect((await workbench.overview())!.activeRun!.isOutOfDate).toBe(false)
})
