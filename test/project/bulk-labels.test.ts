import { expect, test } from 'vitest'
import { onForm, onWord } from '../../src-main/project/labels/rows'
import { bulkGiver, setLostWord, singleGiver } from '../../src-main/project/labels/writing'
import { withScratchProject } from '../../src-main/project/other-projects'
import { seededRandom } from '../../src-main/random'
import { projectOf } from '../support/project'
import { copyFileSync } from 'node:fs'

const LOST = 999

test('labels that are written together end as those written one by one, and undo as they do', async () => {
  const { box } = await projectOf({ 'a.txt': 'heron '.repeat(40) }, { path: 'p.tagwright' })
  const historyWith = (giverFor) =>
    withScratchProject(
      'p.tagwright',
      (path) => copyFileSync(box.path('p.tagwright'), path),
      (project) => {
        const random = seededRandom(1)
        const pick = (items) => items[Math.floor(random() * items.length)]
        const words = [...project.corpus.wordIds]
        const states: unknown[] = []
        const remember = () =>
          states.push(project.database.all('SELECT * FROM labels ORDER BY about, word, form, turn'))
        const lost = { reason: 'displaced', source: null, form: 'x', left_context: '', right_context: '' } as const
        project.edit('Lose a word', () => setLostWord(project, LOST, { ...lost, successor: words[0] }))
        for (let round = 0; round < 12; round++) {
          project.edit('Merge', () => {
            const giver = giverFor(project)
            // In a short edit, all the labels may be written together.
            for (let count = 0; count < (round % 2 ? 40 : 2); count++) {
              const about = pick(['lemma', 'features'])
              const target =
                random() < 0.1 ? onForm(about, 'heron') : onWord(about, pick(random() < 0.2 ? [LOST, words[0]] : words))
              const label = {
                value: pick(['a', 'b']),
                annotator: pick(['Ama', 'Kofi', 'Esi']),
                at: pick(['1', '2', '3']),
              }
              const arrival = { how: 'merged', revises: random() < 0.8, overwrites: random() < 0.2 }
              states.push(giver.give(target, { ...label, kind: 'answer', decision: count }, arrival))
            }
            giver.flush()
          })
          remember()
        }
        for (const direction of ['undo', 'redo'] as const) while (project.step(direction)) remember()
        return states
      },
    )
  const expected = await historyWith(singleGiver)
  expect(expected).toEqual(expect.arrayContaining(['taken', 'agrees', 'known', 'disagrees']))
  expect(await historyWith(bulkGiver)).toEqual(expected)
})
