// After compacting, nothing of a removed or replaced document is left in the file.
import { gunzipSync, inflateRawSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { Database } from '../../../src-main/project/database'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { toyConllu, toyText } from '../../support/toys'

const SECRET = /zyxq|quorv/i
const line = (form, at) => `${at + 1}\t${form}\t_\tPROPN\t_\t_\t_\t_\t_\t_\n`
const secretConllu = `# note = quorv\n${['Zyxqan', 'Zyxqel', 'Quorvish'].map(line).join('')}\n`.repeat(40)

/** The file's bytes, and every cell that is stored compressed. */
function placesOfSecret({ box }) {
  const database = Database.openCopy(box.path('p.tagwright'))
  const places = database.all("SELECT name FROM sqlite_schema WHERE type = 'table'").flatMap(({ name }) => {
    const cells = database.all(`SELECT * FROM ${name}`).flatMap(Object.values)
    const texts = cells.flatMap((cell) =>
      [Buffer.from, gunzipSync, inflateRawSync].map((unpack) => {
        try {
          return String(unpack(cell))
        } catch {
          return ''
        }
      }),
    )
    return texts.some((text) => SECRET.test(text)) ? name : []
  })
  database.close()
  return [...places, ...(SECRET.test(box.read('p.tagwright')) ? ['file'] : [])]
}

const design = { sizes: ['all'], restarts: 1, iterations: 1, sets: [{ name: 'Top', packs: ['top-100'] }] }

test('compacting erases a removed document from runs, analyses, experiments, patches and free pages', async () => {
  const project = await projectOf({ 'a.conllu': toyConllu(60) }, { path: 'p.tagwright', tagsAre: 'gold' })
  const { workbench, box, idOf, label, exported, notices } = project
  const kept = await workbench.createExperiment({ ...design, name: 'Kept' })
  await workbench.addDocuments({ files: [box.write('quorv.conllu', secretConllu)], tagsAre: 'gold' })
  await workbench.runExperiment({ experiment: await workbench.createExperiment({ ...design, name: 'Lost' }) })
  const plain = await workbench.train({ method: 'plain', keepCase: true, packs: ['top-100'], iterations: 3 })
  await cutWord(workbench, { word: await idOf('Zyxqel'), offset: 4 })
  const guided = await workbench.train({ packs: ['upos-lexical', 'upos-en'], states: 20 })
  await label({ heron: 'NOUN', Zyxqan: 'PROPN' })
  await workbench.removeDocuments({ documents: [(await workbench.listDocuments())[1].id] })
  const tagsByRun = async () => {
    const tags = []
    for (const { id } of [plain, guided]) {
      await workbench.activateRun({ run: id })
      tags.push(await exported('jsonl'))
    }
    return tags
  }
  const before = await tagsByRun()
  expect(placesOfSecret(project)).toEqual(expect.arrayContaining(['analyses', 'inputs', 'plans', 'runs', 'sources']))
  expect(await workbench.describeCompacting()).toMatch(/1 experiment.*"Lost"/)

  await workbench.compactProject()
  expect(placesOfSecret(project)).toEqual([])
  expect(notices).toContainEqual(expect.stringContaining('"Lost"'))
  await workbench.openProject({ path: box.path('p.tagwright') })
  expect(await tagsByRun()).toEqual(before)
  expect((await workbench.listExperiments()).map(({ id }) => id)).toEqual([kept])
  expect((await workbench.listRuns()).map(({ isOutOfDate }) => isOutOfDate)).toEqual([true, true])
  await workbench.addDocuments({ files: [box.write('b.txt', 'The unheard heron waded.')] })
  expect((await tagsByRun())[1]).toMatch(/"form":"unheard","tag":"/)
})

test.each(['plain', 'guided'])('a %s run works when its whole text is replaced by other words', async (method) => {
  const project = await projectOf({ 'a.txt': 'Zyxqan quorv zyxqel\n\n'.repeat(9) }, { path: 'p.tagwright' })
  const { workbench, box, exported } = project
  await workbench.train({ method, packs: [], states: 4, iterations: 2 })
  const [{ id: document }] = await workbench.listDocuments()
  await workbench.replaceDocument({ document, files: [box.write('b.txt', toyText(5))] })
  await workbench.compactProject()
  expect(placesOfSecret(project)).toEqual([])
  await workbench.openProject({ path: box.path('p.tagwright') })
  await workbench.addDocuments({ files: [box.write('c.txt', 'A heron waded.')] })
  expect(await exported('jsonl')).toMatch(/"form":"waded"[^}]*"state":[1-4]/)
  expect(await workbench.nextQuestions({ count: 2 })).toHaveLength(2)
})
