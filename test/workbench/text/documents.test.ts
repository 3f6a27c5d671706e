import { expect, test } from 'vitest'
import { elanFile } from '../../formats/fieldwork/elan-files'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { parseJsonl, sandbox } from '../../support/sandbox'
import { problemFrom } from '../../support/toys'

const FILES = { 'a.txt': 'Herons wait.', 'b.txt': 'Fish swim.', 'c.txt': 'Rain falls.' }

test('documents are renamed, moved and removed, each in one step, with their labels and states', async () => {
  const { workbench, idOf, label, exported, events } = await projectOf(FILES)
  await workbench.trainWith({ method: 'plain', states: 2, iterations: 2 })
  await label({ Fish: 'NOUN', Rain: 'NOUN' })
  const lines = async () => parseJsonl(await exported('jsonl', { learner: false }))
  const [first, second, third] = await lines()
  const [a, b, c] = (await workbench.listDocuments()).map(({ id }) => id)

  await workbench.updateDocument({ document: c, name: ' Weather ', position: 0 })
  expect((await lines()).map(({ document, words }) => [document, words])).toEqual([
    ['Weather', third.words],
    ['a.txt', first.words],
    ['b.txt', second.words],
  ])
  await workbench.removeDocuments({ documents: [b, a] })
  expect(events.at(-1)).toMatchObject({ kind: 'deleted', text: 'Removed 2 documents, with 1 label.' })
  expect((await workbench.overview())!.counts).toMatchObject({ documents: 1, decisions: 1 })
  expect((await problemFrom(() => workbench.removeDocuments({ documents: [c] }))).code).toBe('bad-option')
  expect((await problemFrom(() => workbench.removeDocuments({ documents: [a] }))).code).toBe('unknown-document')
  await cutWord(workbench, { word: await idOf('falls'), offset: 4 })
  expect((await workbench.listDocuments())[0].name).toBe('Weather')

  for (let step = 0; step < 3; step++) await workbench.undo()
  expect(await lines()).toEqual([first, second, third])
})

test("a new project's preview shows the tags as they will be imported into the chosen tag set", async () => {
  const { workbench, box, text } = await projectOf({ 'a.txt': 'A.' })
  const files = [box.write('words.csv', 'form,tag\nNami,proper noun\ntola,verb\nkik,ideo\nmo,odd\n')]
  const choices = [
    ['proper noun', { to: 'PROPN' }],
    ['ideo', 'add'],
    ['odd', 'ignore'],
  ] as const
  const preview = await workbench.previewImport({ files, tagSet: 'upos', choices })
  expect(preview.unknownTags).toEqual(['proper noun', 'ideo', 'odd'])
  await workbench.createProject({ files, tagSet: 'upos', choices })
  const shown = preview.firstSentences[0].words.map(({ form, tag }) => (tag ? `${form}/${tag}` : form)).join(' ')
  expect([shown, await text()]).toEqual(Array(2).fill('Nami/PROPN tola/VERB kik/ideo mo'))
})

test("a replacement's preview says what will happen to the labels", async () => {
  const { workbench, box, label, held } = await projectOf({ 'a.txt': 'The heorn left the old mill.' })
  await label({ heorn: 'NOUN', left: 'VERB', old: 'ADJ' })
  const [{ id: document }] = await workbench.listDocuments()
  const files = [box.write('b.txt', 'The/_ heron/_ left/ADJ the/DET old/ADJ mill/_ ./_\n')]
  const request = { files, document, reading: { format: 'inline' as const } }
  const { labels } = await workbench.previewImport({ ...request, isForProject: true })
  expect(labels).toEqual({ kept: 2, displaced: 1, disagreeing: 1 })
  await workbench.replaceDocument(request)
  expect(await held()).toEqual(['displaced heorn/NOUN → heron', 'disagrees left/ADJ → left'])
})

test('a folder of ELAN files with different tier names gives each note once', async () => {
  const { workbench, notices } = await projectOf(FILES, { session: { serves: 'command' } })
  const speakers = ['Ama', 'Esi', 'Kofi']
  const textOf = (name: string) => Buffer.from(elanFile(`${name} : nami kisuru tolaka|mo pelika`).bytes).toString()
  const folder = sandbox(Object.fromEntries(speakers.map((name) => [`${name}.eaf`, textOf(name)])))
  await workbench.addDocuments({ files: [folder.path('.')] })
  expect(notices.filter((notice) => notice.includes('--role'))).toEqual([
    expect.stringMatching(/Ama.*\n.*Esi.*\n.*Kofi/),
  ])
  expect(notices.filter((notice) => notice.includes('a guess')).length).toBeLessThan(2)
})
