import { expect, test } from 'vitest'
import { outcomeOf } from '../../../src-main/errors'
import { QUERIES } from '../../../src-main/workbench/workbench'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { problemFrom, toyConllu, toyText } from '../../support/toys'

const jobsIn = (events) => events.flatMap((event) => (event.kind === 'jobs' ? event.jobs : []))
const whenRunning = (workbench, kind) =>
  expect
    .poll(async () => (await workbench.listJobs()).map((job) => job.kind), { interval: 2, timeout: 60_000 })
    .toContain(kind)

test('no query starts a job or writes, though text waits to be decoded and labels to be learned', async () => {
  const { workbench, box, events, label } = await projectOf(
    { 'a.conllu': toyConllu(20) },
    { path: 'p.tagwright', tagsAre: 'gold', session: { serves: 'library' } },
  )
  const design = { name: 'E', sizes: ['all'], restarts: 2, iterations: 1, sets: [{ name: 'None' }] } as const
  const experiment = await workbench.createExperiment(design)
  await workbench.runExperiment({ experiment })
  await workbench.trainWith({ states: 4 })
  await label({ heron: 'NOUN' })
  const rule = { kind: 'only', tags: ['X'], match: { forms: ['the'] } }
  const input = {
    ...{ count: 5, word: 1, words: [1], state: 1, by: 'tags', search: {}, query: 'the', nth: 0, format: 'conllu' },
    ...{ pack: 'upos-en', rule, finding: 'matches', experiment, runs: [1, 2], text: 'a,X' },
    ...{ names: ['a.conllu'], rules: [], passage: 0, wrongTag: 1, annotators: ['A', 'B'] },
    path: box.write('list.csv', 'a,X'),
  }
  for (const needsDecoding of [false, true]) {
    if (needsDecoding) await workbench.addDocuments({ files: [box.write('b.txt', toyText(5))] })
    const before = box.bytes('p.tagwright')
    events.length = 0
    for (const name of QUERIES) {
      const outcomes: any[] = []
      for (const own of [undefined, [], input, { ...input, by: 'tag', order: 'text', tag: 1, tags: [1, 2] }])
        outcomes.push(await outcomeOf(() => workbench[name](own)))
      const codes = outcomes.map((outcome) => ('problem' in outcome ? outcome.problem.code : 'answered'))
      const isAnswered = codes.some((code) => code === 'answered' || (needsDecoding && code === 'not-trained'))
      expect(isAnswered, name).toBe(true)
    }
    expect([events, box.bytes('p.tagwright').equals(before)]).toEqual([[], true])
  }
})

test('an edit alone makes the learner catch up, and the listener hears of it', async () => {
  const { workbench, events, words, tagId } = await projectOf({ 'a.txt': toyText(200) })
  const { id: run } = await workbench.trainWith({ states: 6 })
  const [names, tag] = [[1, 2, 3, 4, 5, 6], await tagId('X')]
  await workbench.nameStates({ run, names: names.map((state) => ({ state, tag: state % 2 ? tag : 1 })) })
  events.length = 0
  await expect.poll(() => events.some(({ kind }) => kind === 'changed'), { timeout: 60_000 }).toBe(true)
  expect([(await workbench.overview())!.updating, (await words())[0].source]).toEqual(['idle', 'learner'])
})

test('work on a text that has been changed is cancelled, and a request that waits for it goes on', async () => {
  const { workbench, box, events, idOf, label } = await projectOf({ 'a.txt': toyText(100) })
  await workbench.trainWith({ states: 8 })
  await label({ heron: 'NOUN' })
  const river = await idOf('river')
  await workbench.addDocuments({ files: [box.write('b.txt', toyText(3000))] })
  const questions = workbench.nextQuestions({ count: 3 })
  const [{ id: outdated }] = (await workbench.listJobs()).filter(({ kind }) => kind === 'decode')
  events.length = 0
  await workbench.retypeToken({ word: river, words: ['ri', 'ver'] })
  // A cancelled job ends at once, without waiting for its thread.
  await new Promise((resolve) => setImmediate(resolve))
  expect((await workbench.listJobs()).map(({ id }) => id)).not.toContain(outdated)
  expect(await questions).toHaveLength(3)
  expect(jobsIn(events).some(({ kind, id }) => kind === 'decode' && id !== outdated)).toBe(true)
})

test("after a split, the learner's tags stay, and only the changed sentences are decoded", async () => {
  const { workbench, events, idOf, label, words, exported } = await projectOf(
    { 'a.txt': toyText(600) },
    { session: { serves: 'library' } },
  )
  const { id: run } = await workbench.trainWith({ states: 6 })
  await workbench.nameStates({ run, names: [1, 2, 3, 4, 5, 6].map((state) => ({ state, tag: 1 })) })
  await label({ heron: 'NOUN' })
  await exported('conllu')
  const before = new Map((await words()).map((word) => [word.id, word]))
  events.length = 0
  await cutWord(workbench, { word: await idOf('miller'), offset: 2 })
  await exported('conllu', { learner: false })
  expect(jobsIn(events).map(({ kind }) => kind)).not.toContain('decode')

  const after = await words()
  const kept = after.filter(({ id }) => before.get(id)?.source === 'learner')
  expect(kept.length).toBeGreaterThan(100)
  expect(kept.map(({ tag, source }) => [tag, source])).toEqual(kept.map(({ id }) => [before.get(id).tag, 'learner']))
  expect(after.filter(({ id }) => !before.has(id)).map(({ source }) => source)).toEqual(['state', 'state'])
})

test('decoding after each correction gives the states that decoding the whole text at the end does', async () => {
  const [stepByStep, atTheEnd] = await Promise.all(
    [true, false].map(async (decodesEachTime) => {
      const { workbench, words, exported } = await projectOf(
        { 'a.txt': toyText(60) },
        { session: { serves: 'library' } },
      )
      await workbench.trainWith({ states: 6 })
      const long = (await words()).filter(({ form }) => form.length > 4).map(({ id }) => id)
      const corrections = [
        () => cutWord(workbench, { word: long[3], offset: 2 }),
        () => workbench.joinSentences({ word: long[20] }),
        () => workbench.splitSentence({ word: long[41] }),
        () => workbench.joinTokens({ word: long[60] }),
      ]
      for (const correct of corrections) {
        await correct()
        if (decodesEachTime) await exported('conllu', { learner: false })
      }
      await exported('conllu', { learner: false })
      return (await words()).map(({ form, state }) => [form, state])
    }),
  )
  expect(new Set(atTheEnd.map(([, state]) => state)).size).toBeGreaterThan(3)
  expect(stepByStep).toEqual(atTheEnd)
})

test('work that the user cancels stays stopped until it is asked for', async () => {
  const { workbench, box, words } = await projectOf({ 'a.txt': toyText(50) })
  await workbench.trainWith({ method: 'plain', iterations: 1 })
  await workbench.addDocuments({ files: [box.write('b.txt', toyText(600))] })
  await workbench.cancelJob({ job: (await workbench.listJobs())[0].id })
  await expect.poll(async () => (await workbench.overview())!.updating).toBe('stopped')
  expect([(await words())[0].state, await workbench.listJobs()]).toEqual([null, []])
  await workbench.updateTags()
  expect((await words())[0].state).toBeGreaterThan(0)
})

test('packs that are edited while training runs stay as they were edited', async () => {
  const { workbench } = await projectOf({ 'a.txt': toyText(300) })
  await workbench.addEntry({ form: 'the', tags: ['DET'] })
  await workbench.createPack({ name: 'doomed' })
  const training = workbench.train({ packs: ['my-entries', 'upos-lexical'], method: 'plain', iterations: 100_000 })
  await whenRunning(workbench, 'train')
  await workbench.addEntry({ form: 'heron', tags: ['NOUN'] })
  await workbench.deletePack({ pack: 'doomed' })
  await workbench.enablePack({ pack: 'upos-en', enabled: true })
  await problemFrom(() => workbench.compactProject())
  await workbench.finishJob({ job: (await workbench.listJobs())[0].id })
  await training
  const packs = await workbench.listPacks()
  expect(packs.filter(({ enabled }) => enabled).map(({ name }) => name)).toEqual([
    'upos-lexical',
    'upos-en',
    'my-entries',
  ])
  expect(packs.slice(4)).toMatchObject([{ name: 'my-entries', ruleCount: 2 }])
})

test('undoing the making of an experiment ends its job', async () => {
  const { workbench } = await projectOf({ 'a.txt': toyText(300) })
  const design = { name: 'E', sizes: ['all'], restarts: 20, iterations: 100_000, sets: [{ name: 'None' }] } as const
  const running = problemFrom(async () =>
    workbench.runExperiment({ experiment: await workbench.createExperiment(design) }),
  )
  await whenRunning(workbench, 'experiment')
  await workbench.undo()
  await expect.poll(() => workbench.listJobs(), { timeout: 5000 }).toEqual([])
  expect((await running).code).toBe('cancelled')
})
