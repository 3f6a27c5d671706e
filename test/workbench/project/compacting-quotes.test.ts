import { expect, test } from 'vitest'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'

test('compacting erases a replaced name from the work that waits in Review, and from the runs in use', async () => {
  const { workbench, box, label, idOf, exported } = await projectOf(
    { 'a.txt': 'We met Zyxqan near teh river. It rained in Zyxqville.' },
    { path: 'p.tagwright' },
  )
  await workbench.train({ packs: [], states: 2, iterations: 1 })
  await label({ Zyxqan: 'PROPN', teh: 'DET' })
  await cutWord(workbench, { word: await idOf('Zyxqville'), offset: 4 })
  await workbench.markWord({ word: await idOf('Zyxqan'), mark: 'unsure', note: 'A name?' })
  const [{ id: document }] = await workbench.listDocuments()
  await workbench.replaceDocument({
    document,
    files: [box.write('b.txt', 'We met NAME near the river. It rained in TOWN.')],
  })
  await workbench.compactProject()

  expect(box.read('p.tagwright')).not.toMatch(/zyxq/i)
  const { labels } = await workbench.listHeldLabels({ count: 9 })
  expect(labels.filter(({ kind }) => kind === 'answer')).toMatchObject([
    { left: 'We met', form: '…', word: { form: 'NAME' } },
    { left: 'We met … near', word: { form: 'the' } },
  ])
  // The project stays open, so it must not remember the run's old text.
  await workbench.addDocuments({ files: [box.write('c.txt', 'Snow fell.')] })
  expect(await exported('jsonl')).toMatch(/"form":"Snow"[^}]*"state":[12]/)
})
