import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { outcomeOf } from '../../../src-main/errors'
import { seededRandom } from '../../../src-main/random'
import { contentsOf } from '../../support/contents'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { problemFrom, toyConllu, toyText } from '../../support/toys'

/** New forms, with and without capitals, so that how they are decoded could depend on the rest of the text. */
function variedText(sentences, seed) {
  const random = seededRandom(seed)
  const varied = (form) => (random() < 0.5 ? form : `${'bBwW'[Math.floor(4 * random())]}${form}`)
  return toyText(sentences, seed).replace(/heron|river|miller|old/g, varied)
}

test.each([1, 2, 3])('after random edits, each undo and redo gives the whole export back (seed %i)', async (seed) => {
  const random = seededRandom(seed)
  const oneOf = (items) => items[Math.floor(random() * items.length)]
  const { workbench, box, words, exported } = await projectOf({ 'a.txt': toyText(30).replaceAll('stone', 'Stone') })
  const word = async () => oneOf(await words()).id
  const tag = async () => oneOf((await workbench.overview())!.tags)
  const run = async () => oneOf(await workbench.listRuns()).id
  const document = async () => oneOf(await workbench.listDocuments()).id
  const add = (at) => workbench.addDocuments({ files: [box.write(`${at}.txt`, variedText(6, seed * 100 + at))] })
  const train = (at) => workbench.train({ packs: random() < 0.5 ? ['upos-lexical'] : [], states: 20, seed: at })
  const edits = [
    add,
    add,
    train,
    async () => workbench.labelWords({ words: [await word(), await word()], tag: (await tag()).id }),
    async () => workbench.labelForm({ word: await word(), tag: (await tag()).id }),
    async () => workbench.answerAudit({ word: await word(), tag: (await tag()).id }),
    async () => workbench.nameStates({ run: await run(), names: [{ state: 1, tag: (await tag()).id }] }),
    async () => cutWord(workbench, { word: await word(), offset: 1 }),
    async () => workbench.joinTokens({ word: await word() }),
    async () =>
      workbench.setSplitRules({
        rules: [
          oneOf([
            { token: '*ed', words: '* ed' },
            { token: 'the', words: 't he' },
          ]),
        ],
      }),
    async () => workbench.removeDocuments({ documents: [await document()] }),
    async () => workbench.updateDocument({ document: await document(), position: 0, background: random() < 0.5 }),
    async () => workbench.addEntry({ form: 'boat', tags: [(await tag()).name] }),
    async () => workbench.mergeTags({ from: (await tag()).id, into: (await tag()).id }),
    async () => {
      const [{ words }] = (await workbench.listProofreading({ count: 1 })).sentences
      const fallback = (await tag()).id
      await workbench.acceptSentence({ words: words.map(({ id, tag }) => ({ id, tag: tag ?? fallback })) })
    },
    async (at) => workbench.setAnnotator({ annotator: `A${at}` }),
    async (at) => {
      const labels = [{ sentence: 1, position: 1, tag: (await tag()).name }]
      await workbench.importLabelList({ labels, annotator: `B${at}` })
    },
    async () => workbench.rule({ word: await word(), tag: (await tag()).id }),
    async () => workbench.activateRun({ run: await run() }),
    async () => workbench.deleteRun({ run: await run() }),
  ]
  const whole = async () =>
    [
      await exported('jsonl'),
      await exported('csv', { table: 'answers' }),
      (await workbench.listProofreading({ count: 0 })).progress.checked,
    ].join()
  const lastStep = async () => (await workbench.overview())!.lastStep
  const exports = [await whole()]
  for (const [at, edit] of [train, add, add, ...range(14).map(() => oneOf(edits))].entries()) {
    const before = await lastStep()
    // Some are refused, such as splitting a full stop.
    const outcome = await outcomeOf(async () => ((await workbench.listRuns()).length > 0 ? edit(at) : train(at)))
    expect('problem' in outcome && outcome.problem.code).not.toBe('internal')
    if ((await lastStep()) !== before) exports.push(await whole())
  }
  expect(exports.length).toBeGreaterThan(12)
  for (const expected of exports.toReversed().slice(1)) {
    await workbench.undo()
    expect(await whole()).toBe(expected)
  }
  for (const expected of exports.slice(1)) {
    await workbench.redo()
    expect(await whole()).toBe(expected)
  }
})

test('adding text, and undoing that, leaves the states of the other documents alone', async () => {
  const { workbench, box, exported } = await projectOf({ 'a.txt': toyText(100).replaceAll('stone', 'Stone') })
  await workbench.trainWith({ states: 12 })
  await workbench.addDocuments({ files: [box.write('b.txt', 'the wug crossed a river .')] })
  const before = await exported('jsonl')
  await workbench.addDocuments({ files: [box.write('c.txt', 'the Wug found a Wug near the Wug .')] })
  expect((await exported('jsonl')).slice(0, before.length)).toBe(before)
  await workbench.undo()
  expect(await exported('jsonl')).toBe(before)
})

test('a step stores what changed, and no more', async () => {
  const { workbench, box } = await projectOf({ 'a.txt': toyText(5) }, { path: 'p.tagwright' })
  const growthBy = async (work) => {
    const before = box.bytes('p.tagwright').length
    await work()
    return box.bytes('p.tagwright').length - before
  }
  const entries = async () => {
    for (const at of range(1000)) await workbench.addEntry({ form: `form${at}`, tags: [['NOUN', 'VERB'][at % 2]] })
  }
  expect(await growthBy(entries)).toBeLessThan(500_000)

  const list = range(50_000).map((at) => `w${at},${['NOUN', 'VERB'][at % 2]}\n`)
  await workbench.importPastedPack({ name: 'list', text: `form,tag\n${list.join('')}` })
  const changes = async () => {
    // Each moves a form from one end of the pack to the other.
    for (const at of range(3)) await workbench.addEntry({ pack: 'list', form: `w${2 * at}`, tags: ['VERB'] })
    await workbench.updatePack({ pack: 'list', name: 'renamed' })
  }
  expect(await growthBy(changes)).toBeLessThan(20_000)
  const names = async () => (await workbench.listPacks()).slice(4).map(({ name }) => name)
  expect([await names(), await workbench.undo().then(names)]).toEqual([
    ['my-entries', 'renamed'],
    ['list', 'my-entries'],
  ])
})

test('a deletion names its step, and undoing that step never undoes another', async () => {
  const { workbench, events, label } = await projectOf({ 'a.txt': toyText(5) })
  await workbench.createPack({ name: 'own' })
  await workbench.deletePack({ pack: 'own' })
  const { step } = events.findLast(({ kind }) => kind === 'deleted')
  await label({ heron: 'NOUN' })
  await problemFrom(() => workbench.undo({ step }))
  await workbench.undo()
  expect(await workbench.undo({ step })).toBe('Delete the pack own')
})

test('compacting drops the history and what was deleted, and nothing else', async () => {
  const { workbench, box, idOf, label, exported } = await projectOf(
    { 'a.conllu': toyConllu(300) },
    { path: 'p.tagwright', tagsAre: 'gold' },
  )
  const design = { name: 'E', sizes: ['all'], restarts: 1, iterations: 1, sets: [{ name: 'None' }] } as const
  const [kept, deleted] = [await workbench.createExperiment(design), await workbench.createExperiment(design)]
  for (const experiment of [kept, deleted]) await workbench.runExperiment({ experiment })
  await workbench.deleteExperiment({ experiment: deleted })
  await cutWord(workbench, { word: await idOf('miller'), offset: 2 })
  const [first, second] = [await workbench.trainWith({ states: 8 }), await workbench.trainWith({ states: 100 })]
  await workbench.nameStates({ run: second.id, names: [{ state: 1, tag: 1 }] })
  await workbench.deleteRun({ run: second.id })
  await cutWord(workbench, { word: await idOf('heron'), offset: 2 })
  await label({ river: 'NOUN' })
  await workbench.addDocuments({ files: [box.write('b.txt', `secret ${toyText(3000)}`)] })
  await workbench.undo()
  const everything = async () => [
    { ...(await contentsOf(workbench)), step: undefined },
    await exported('conllu', { provenance: true }),
    await workbench.score({}),
    await workbench.summariseExperiment({ experiment: kept }),
  ]
  const [before, size] = [await everything(), box.bytes('p.tagwright').length]

  await workbench.compactProject()
  expect(box.bytes('p.tagwright').length).toBeLessThan(size / 2)
  expect(box.bytes('p.tagwright').includes('secret')).toBe(false)
  await workbench.openProject({ path: box.path('p.tagwright') })
  expect([await everything(), await workbench.undo(), await workbench.redo()]).toEqual([before, null, null])
  expect((await workbench.listRuns()).map(({ id }) => id)).toEqual([first.id])
  expect([(await workbench.trainWith({ states: 2 })).id, await workbench.createExperiment(design)]).toEqual([3, 3])
})
