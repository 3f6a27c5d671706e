import { expect, test } from 'vitest'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { problemFrom, toyText } from '../../support/toys'

/** Two runs, with every state of the first named NOUN and of the second VERB. */
async function twoNamedRuns() {
  const project = await projectOf({ 'a.txt': toyText(50) })
  const { workbench, tagId } = project
  await workbench.setLearner({ isOn: false })
  const train = async () => (await workbench.trainWith({ states: 2 })).id
  for (const name of ['NOUN', 'VERB']) {
    const [run, tag] = [await train(), await tagId(name)]
    for (const state of [1, 2]) await workbench.nameStates({ run, names: [{ state, tag }] })
  }
  return { ...project, train }
}

test('a new run is offered the names of the run that was active, also after the text has changed', async () => {
  const { workbench, train, tagId, idOf } = await twoNamedRuns()
  await workbench.activateRun({ run: 1 })
  await cutWord(workbench, { word: await idOf('heron'), offset: 2 })
  await train()
  const offered = await tagId('NOUN')
  expect(await workbench.listStates()).toMatchObject({ offeredFrom: 1, states: [{ offered }, { offered }] })
})

test('the budget counts only the names of the active run', async () => {
  const { workbench } = await twoNamedRuns()
  expect((await workbench.overview())!.counts.decisions).toBe(2)
})

test('a deleted run leaves the list, gives way to the one before it, and comes back by undo', async () => {
  const { workbench, train, text } = await twoNamedRuns()
  const runs = async () => [
    (await workbench.listRuns()).map(({ id }) => id),
    (await workbench.overview())!.activeRun?.id,
  ]
  await train()
  for (const run of [1, 2]) await workbench.activateRun({ run })
  const before = await text()
  await workbench.deleteRun({ run: 2 })
  expect(await runs()).toEqual([[1, 3], 1])
  expect((await problemFrom(() => workbench.activateRun({ run: 2 }))).code).toBe('unknown-run')
  await workbench.undo()
  expect([await runs(), await text()]).toEqual([[[1, 2, 3], 2], before])
  for (const run of [1, 2, 3]) await workbench.deleteRun({ run })
  expect(await runs()).toEqual([[], undefined])
})

test('a change of the knowledge since the run is noticed, and a mere new name is not', async () => {
  const { workbench, tagId } = await projectOf({ 'a.txt': toyText(20) })
  const hasChanged = async () => (await workbench.overview())!.hasOtherKnowledge
  await workbench.addEntry({ form: 'the', tags: ['DET'] })
  await workbench.train({ packs: ['my-entries', 'upos-lexical'], method: 'plain', iterations: 1 })
  await workbench.saveTag({ id: await tagId('DET'), name: 'Article', upos: ['DET'] })
  await workbench.updatePack({ pack: 'my-entries', name: 'mine' })
  expect(await hasChanged()).toBe(false)
  for (const change of [
    () => workbench.addEntry({ pack: 'mine', form: 'a', tags: ['Article'] }),
    () => workbench.updatePack({ pack: 'mine', strength: 4 }),
    () => workbench.enablePack({ pack: 'upos-lexical', enabled: false }),
  ]) {
    await change()
    expect([await hasChanged(), await workbench.undo().then(hasChanged)]).toEqual([true, false])
  }
})
