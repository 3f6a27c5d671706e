import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openProject } from '../../../src-main/index'
import { toyEaf } from '../../support/elan'
import { projectOf } from '../../support/project'
import { sandbox, testWorkbench } from '../../support/sandbox'
import { problemFrom, toyConllu, toyText } from '../../support/toys'

const IN_THE_WAY = { code: 'file-exists', option: { name: 'overwrite' } }

async function fieldwork() {
  const project = await projectOf({ 'texts/a.eaf': toyEaf(3, 1), 'texts/b.eaf': toyEaf(3, 2) }, { path: 'p.tagwright' })
  const { workbench, box, words } = project
  return {
    ...project,
    writeBack: (folder, more = {}) =>
      workbench.writeBack({ format: 'eaf', learner: false, folder: box.path(folder), ...more }),
    async labelAll(position) {
      const { tags } = await workbench.overview()
      await workbench.labelWords({ words: (await words()).map(({ id }) => id), tag: tags[position].id })
    },
  }
}

test('a project replaces what it wrote back, also after reopening, undoing, compacting and moving the folder', async () => {
  const { workbench, box, writeBack, labelAll } = await fieldwork()
  await labelAll(0)
  await writeBack('out')
  const first = box.read('out/a.eaf')
  await workbench.undo()
  await workbench.compactProject()
  await workbench.openProject({ path: box.path('p.tagwright') })
  renameSync(box.path('out'), box.path('moved'))
  await labelAll(1)
  await writeBack('moved')
  expect(box.read('moved/a.eaf')).not.toBe(first)
})

test('a copy that was edited since stops every file from being written, unless the user insists', async () => {
  const { box, writeBack, labelAll } = await fieldwork()
  await labelAll(0)
  await writeBack('out')
  const before = [box.read('out/a.eaf'), `${box.read('out/b.eaf')}<!-- edited -->`]
  box.write('out/b.eaf', before[1])
  await labelAll(1)
  expect(await problemFrom(() => writeBack('out'))).toMatchObject({ ...IN_THE_WAY, file: box.path('out/b.eaf') })
  expect([box.read('out/a.eaf'), box.read('out/b.eaf')]).toEqual(before)
  await writeBack('out', { overwrite: true })
  expect(box.read('out/b.eaf')).not.toContain('edited')
})

test('originals are kept after their folder was renamed: edited ones unless the user insists, the others always', async () => {
  const { box, writeBack, labelAll } = await fieldwork()
  await labelAll(0)
  renameSync(box.path('texts'), box.path('renamed'))
  const { option, code } = await problemFrom(() => writeBack('renamed', { overwrite: true }))
  expect([code, option]).toEqual(['file-exists', undefined])
  for (const name of ['renamed/a.eaf', 'renamed/b.eaf']) box.write(name, `${box.read(name)}\n`)
  expect(await problemFrom(() => writeBack('renamed'))).toMatchObject({
    ...IN_THE_WAY,
    cause: expect.stringContaining('b.eaf'),
  })
  expect(box.read('renamed/a.eaf')).toBe(`${toyEaf(3, 1)}\n`)
})

test('a folder with the name of a file stops every file from being written', async () => {
  const { box, writeBack } = await fieldwork()
  mkdirSync(box.path('out/b.eaf'), { recursive: true })
  expect((await problemFrom(() => writeBack('out', { overwrite: true }))).code).toBe('file-unavailable')
  expect(existsSync(box.path('out/a.eaf'))).toBe(false)
})

test("parts replace another project's files only with the same contents, or with --overwrite", () => {
  const box = sandbox({ 'a.txt': toyText(30), 'c-test.txt': 'mine' })
  box.succeed('new p.tagwright a.txt')
  cpSync(box.path('p.tagwright'), box.path('q.tagwright'))
  const parts = '--to inline --parts 60,20,20 --output c.txt'
  const { status, stderr } = box.cli(`export p.tagwright ${parts}`)
  expect([status, box.read('c-test.txt'), existsSync(box.path('c-train.txt'))]).toEqual([1, 'mine', false])
  expect(stderr).toMatch(/c-test\.txt.*--overwrite/)
  box.succeed(`export p.tagwright ${parts} --overwrite`)
  box.succeed(`export q.tagwright ${parts}`)
})

test("an experiment replaces its own figures, but not one that was edited, nor the user's own report", async () => {
  const box = sandbox({
    'a.conllu': toyConllu(20),
    'e.yaml': 'corpus: a.conllu\niterations: 1\nsets:\n  - name: Base\n',
  })
  const workbench = testWorkbench()
  const run = (restarts, more = {}) =>
    workbench.runExperimentFile({ spec: box.path('e.yaml'), output: box.path('out'), restarts, ...more })
  box.write('out/report.html', '<p>Mine</p>')
  expect(await problemFrom(() => run(1))).toMatchObject({ ...IN_THE_WAY, file: box.path('out/report.html') })
  rmSync(box.path('out/report.html'))
  await run(1)
  await run(2)
  for (const [name, edit] of [
    ['out/table-1.csv', (text) => `${text}my,note\n`],
    ['out/summary.json', (text) => text.replace('Base', 'Mine')],
    ['out/report.html', (text) => text.replace('<body>', '<body>My note')],
  ]) {
    const written = box.read(name)
    box.write(name, edit(written))
    expect(await problemFrom(() => run(3))).toMatchObject({ ...IN_THE_WAY, file: box.path(name) })
    box.write(name, written)
  }
  box.write('out/table-1.csv', 'mine')
  expect((await run(3, { overwrite: true })).counts.done).toBe(3)
  expect(box.read('out/table-1.csv')).not.toBe('mine')
})

test("the library names its option, and the sample's export is protected too", async () => {
  const { box, workbench } = await fieldwork()
  const path = box.write('out/a.eaf', 'mine')
  expect(await problemFrom(() => workbench.exportUnderChosenName({ format: 'inline', path }))).toMatchObject(IN_THE_WAY)
  const project = await openProject(box.path('p.tagwright'))
  await expect(project.writeBack('eaf', box.path('out'))).rejects.toThrow(/the option "overwrite"/)
  await project.writeBack('eaf', box.path('out'), { overwrite: true })
  await project.close()
  expect(box.read('out/a.eaf')).toContain('ANNOTATION_DOCUMENT')
})
