// What each released version wrote must open for ever. scripts/keep-fixtures.ts adds a version.
import { cpSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { installedPath } from '../../src-main/installation'
import { MIGRATIONS } from '../../src-main/project/schema/migrations'
import { comparable, contentsOf } from '../support/contents'
import { parseJsonl, sandbox, testWorkbench } from '../support/sandbox'
import { problemFrom } from '../support/toys'

function kept(version = 1) {
  const box = sandbox()
  cpSync(installedPath('test', 'fixtures', 'versions', String(version)), box.folder, { recursive: true })
  return { box, workbench: testWorkbench(undefined, { serves: 'library' }) }
}

test.each(range(MIGRATIONS.length).map((at) => at + 1))(
  'a project of version %i, with every kind of edit, undoes to its beginning and redoes to its end',
  async (version) => {
    const { box, workbench } = kept(version)
    const steps = parseJsonl(box.read('every-edit.jsonl'))
    await workbench.openProject({ path: box.path('every-edit.tagwright') })
    // The last step was waiting to be redone.
    for (const [at, contents] of steps.slice(0, -1).toReversed().entries()) {
      if (at > 0) await workbench.undo()
      expect(await contentsOf(workbench)).toEqual(comparable(contents))
    }
    expect(await workbench.undo()).toBeNull()
    for (const contents of steps.slice(1)) {
      await workbench.redo()
      expect(await contentsOf(workbench)).toEqual(comparable(contents))
    }
    expect(await workbench.redo()).toBeNull()
  },
)

describe('of version 1', () => {
  test('a label from before or after an audit answer stays in use', async () => {
    const { box, workbench } = kept()
    await workbench.openProject({ path: box.path('every-edit.tagwright') })
    const sourceOf = async (text) =>
      (await workbench.listLines({ words: [...(await workbench.searchWords({ search: { text } })).words] }))[0].source
    expect([await sourceOf('heron'), await sourceOf('boat')]).toEqual(['label', 'label'])
    while (await workbench.undo());
    while (await workbench.redo());
    expect([await sourceOf('heron'), await sourceOf('boat')]).toEqual(['label', 'label'])
  })

  test('what was split and joined by hand stays so when the text is divided again', async () => {
    const { box, workbench } = kept()
    await workbench.openProject({ path: box.path('every-edit.tagwright') })
    while (!(await workbench.overview())!.undo!.startsWith('Join two sentences')) await workbench.undo()
    const sentences = async () =>
      (await workbench.readPassages({ count: 99 })).map(({ words }) => words.map(({ form }) => form).join('|'))
    const corrected = await sentences()
    await workbench.retokenise({ letters: '~' })
    expect(await sentences()).toEqual(corrected)
    await workbench.retokenise({ keepCorrections: false })
    expect(await sentences()).not.toEqual(corrected)
  })

  test("a project's sources are known by their contents", async () => {
    const { box, workbench } = kept()
    await workbench.openProject({ path: box.path('river.tagwright') })
    const exporting = () => workbench.exportToFile({ format: 'inline', learner: false, path: box.path('river.txt') })
    expect((await problemFrom(exporting)).code).toBe('file-exists')
  })

  test('a project opens with all its work and its history', async () => {
    const { box, workbench } = kept()
    await workbench.openProject({ path: box.path('river.tagwright') })
    const exported = async (format) =>
      Buffer.from((await workbench.exportBytes({ format, learner: false, voting: 'off' })).bytes).toString()
    expect(parseJsonl(await exported('jsonl'))).toMatchObject(parseJsonl(box.read('export.jsonl')))
    expect(await exported('conllu')).toMatch(/^3\tmended\tmend\t.*\troot\t/m)
    expect((await workbench.listHeldLabels({ count: 9 })).labels).toMatchObject([
      { reason: 'disagrees', form: 'heron', annotator: 'B' },
      { reason: 'displaced', form: 'waterfall', word: { form: 'water' } },
    ])
    expect(await workbench.listFlagged()).toMatchObject([{ form: 'fig.', note: 'An abbreviation.' }])
    expect(await workbench.overview()).toMatchObject({ audit: { answered: 1 }, redo: 'Set the budget' })
    expect((await workbench.lastSimulation()).simulation).toMatchObject({ budget: 3, goldWords: 5 })
    const [{ id: experiment }] = await workbench.listExperiments()
    expect((await workbench.summariseExperiment({ experiment })).runs.filter(({ scores }) => scores)).toHaveLength(6)

    await workbench.addDocuments({ files: [box.write('more.txt', 'The heron crossed the river.')] })
    expect(await workbench.nextQuestions({ count: 2 })).toHaveLength(2)
    while (await workbench.undo());
    expect(await exported('inline')).toMatch(/^The\/_ heron\/_ watched\/_ the\/_ grey\/_ waterfall\/_ .\/_\n/)
  })

  test('a pack and an experiment file are read', async () => {
    const { box, workbench } = kept()
    const { cells } = await workbench.runExperimentFile({ spec: box.path('experiment.yaml'), output: box.path('out') })
    const [none, soft, hard] = cells.map(({ labelEntropy }) => labelEntropy)
    expect([none > soft, soft >= hard]).toEqual([true, true])
    await workbench.createProject({ files: [box.path('river.txt')] })
    await workbench.importPackFile({ path: box.path('pack.yaml'), name: 'kept' })
    await workbench.savePackFile({ pack: 'kept', path: box.path('again.yaml') })
    expect(box.read('again.yaml')).toMatch(/under[^]*=ka[^]*\[a-z\]\+[^]*8:1/)
  })
})
