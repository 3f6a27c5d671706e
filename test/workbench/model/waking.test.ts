import { expect, onTestFinished, test, vi } from 'vitest'
import { Pool } from '../../../src-main/jobs/pool'
import { projectOf } from '../../support/project'
import { testWorkbench } from '../../support/sandbox'
import { toyText } from '../../support/toys'

test('the learner is woken only when it has something new to learn', async () => {
  const { workbench, box, label, idOf, exported } = await projectOf(
    { 'a.txt': toyText(30) },
    { path: 'p.tagwright', session: { serves: 'library' } },
  )
  await workbench.trainWith({ method: 'plain', iterations: 1 })
  const run = vi.spyOn(Pool.prototype, 'run')
  onTestFinished(() => run.mockRestore())
  async function tasksOfExport() {
    run.mockClear()
    await exported('conllu')
    return new Set(run.mock.calls.map(([name]) => name).filter((name) => /wake|predict|guess/.test(name)))
  }
  expect(await tasksOfExport()).toEqual(new Set())

  await label({ heron: 'NOUN' })
  await workbench.labelWords({ words: [await idOf('heron')], lemma: 'heron' })
  expect(await tasksOfExport()).toEqual(new Set(['wake', 'predict', 'guessValues']))

  const other = testWorkbench()
  await other.openProject({ path: box.path('p.tagwright') })
  for (const edit of [() => label({ heron: 'NOUN' }), () => other.setBudget({ budget: 7 })]) {
    await edit()
    expect(await tasksOfExport()).toEqual(new Set())
  }
  await label({ heron: 'VERB' })
  expect(await tasksOfExport()).toContain('predict')
})
