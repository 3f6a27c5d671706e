import { expect, test } from 'vitest'
import { loadTagger } from '../../../src-main/index'
import { projectOf } from '../../support/project'
import { parseJsonl, testWorkbench } from '../../support/sandbox'
import { problemFrom, toyConllu, toyText } from '../../support/toys'

/** A tagger that has learned the toy language from a treebank's tags. */
async function taught() {
  const project = await projectOf(
    { 'toy.conllu': toyConllu(120) },
    { reading: { language: 'en' }, path: 'p.tagwright' },
  )
  const { workbench, box } = project
  await workbench.addDocuments({ files: [box.write('raw.txt', 'the heron .')] })
  await workbench.setSplitRules({ rules: [{ token: 'the*', words: 'the *', rest: 'known' }] })
  await workbench.trainWith({ states: 12 })
  await workbench.saveTagger({ path: box.path('toy.tagger') })
  return { ...project, tagger: box.path('toy.tagger') }
}

const tagsOf = ({ words }) => words.map(({ form, tag }) => `${form}/${tag}`).join(' ')

test('a saved tagger tags files, strings and words alike, and divides them as its project does', async () => {
  const { box, tagger } = await taught()
  box.write('new.txt', 'Theheron crossed the river.\n\nThewug wug.')
  const fromFile = parseJsonl(box.succeed('tag new.txt --tagger toy.tagger --to jsonl'))
  expect(tagsOf(fromFile[0])).toBe('The/DET heron/NOUN crossed/VERB the/DET river/NOUN ./PUNCT')
  expect(fromFile[1].words.map(({ form }) => form)).toEqual(['Thewug', 'wug', '.'])

  const loaded = await loadTagger(tagger)
  expect(loaded).toMatchObject({ language: 'en', audit: null, tags: expect.arrayContaining(['NOUN']) })
  expect((await loaded.tag(box.read('new.txt'))).map(({ words }) => words)).toEqual(fromFile.map(({ words }) => words))
  const sentences = fromFile.map(({ words }) => words.map(({ form }) => form))
  expect((await loaded.tag(sentences)).map(tagsOf)).toEqual(fromFile.map(tagsOf))
  expect((await loaded.tag(sentences[1])).map(tagsOf)).toEqual([tagsOf(fromFile[1])])
  expect([await loaded.tag(' '), await loaded.tag([])]).toEqual([[], []])
  await expect(loaded.tag(7 as any)).rejects.toMatchObject({ code: 'bad-option' })
  await expect(loadTagger(box.path('new.txt'))).rejects.toMatchObject({ code: 'unknown-format' })
  expect(box.cli('tag new.txt --tagger toy.tagger --to csv --output new.txt').stderr).toMatch(/will not be overwritten/)
})

test('files that are tagged in several parts give one table, with every column, and keep their own labels', async () => {
  const { box, tagger } = await taught()
  const padding = ' '.repeat(1_000_000)
  const files = [
    box.write('a.txt', `the heron .${padding}`),
    box.write('b.csv', 'form,tag,gloss\nheron,ADJ,bird\nriver,,\n'),
  ]
  const workbench = testWorkbench()
  await workbench.tagFiles({ files, tagger, format: 'csv', output: box.path('out.csv') })
  const rows = box
    .read('out.csv')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','))
  expect(
    rows.map((cells) =>
      [1, 3, 5, 9]
        .map((column) => cells[column])
        .join(' ')
        .trim(),
    ),
  ).toEqual([
    ...['sentence form source gloss', '1 the learner', '1 heron learner', '1 . learner'],
    ...['2 heron label bird', '2 river learner'],
  ])
  expect(box.read('out.csv').lastIndexOf('\uFEFF')).toBe(0)
  const failing = {
    files: [...files, box.write('c.conllu', 'x')],
    tagger,
    format: 'csv' as const,
    output: box.path('none.csv'),
  }
  expect((await problemFrom(() => workbench.tagFiles({ ...failing, format: 'jsonl' }))).code).toBe('malformed-file')
  expect(box.list().filter((name) => /none|draft/.test(name))).toEqual([])
})

test('the preview of files to tag reads only the first, and says so', async () => {
  const { box, tagger } = await taught()
  const files = [box.write('a.txt', 'heron/BIRD river/NOUN'), box.write('b.txt', ' '.repeat(5_000_000))]
  expect(
    await testWorkbench().previewImport({ files, tagger, isForTagging: true, reading: { format: 'inline' } }),
  ).toMatchObject({
    words: 2,
    unknownTags: ['BIRD'],
    notes: [expect.stringContaining('All 2 files')],
  })
})

test('a project and its tagger get the same score, which is that of counting by hand', async () => {
  const { box, workbench, notices } = await taught()
  box.write('gold.vert', 'the\tDET\nheron\tVERB\ncrossed\tVERB\nthe\tDET\nwug\tIDEO\n.\t_\n')
  const score = JSON.parse(box.succeed('evaluate gold.vert --tagger toy.tagger --json'))
  expect(score).toMatchObject({ words: 5, accuracy: 0.6, unseen: { words: 1, accuracy: 0 } })
  expect(score.tags).toEqual(
    expect.arrayContaining([
      { tag: 'VERB', precision: 1, recall: 0.5, count: 2 },
      { tag: 'NOUN', precision: 0, recall: 0, count: 0 },
      { tag: 'IDEO', precision: 0, recall: 0, count: 1 },
    ]),
  )
  expect(await workbench.evaluate({ files: [box.path('gold.vert')] })).toEqual(score)
  await workbench.evaluate({ files: [box.path('toy.conllu')] })
  expect(notices.at(-1)).toMatch(/of the gold text too/)
  expect((await problemFrom(() => workbench.evaluate({ files: [box.path('raw.txt')] }))).code).toBe('no-gold')
})

test("a project that starts from a tagger has its tags at once, and the user's labels overrule them", async () => {
  const { tagger } = await taught()
  const { workbench, box, exported, idOf, tagId } = await projectOf(
    { 'own.txt': toyText(60) },
    { tagger, path: 'own.tagwright' },
  )
  await workbench.trainWith({ states: 12 })
  await workbench.openProject({ path: box.path('own.tagwright') })
  const herons = async () =>
    new Set(
      parseJsonl(await exported('jsonl')).flatMap(({ words }) =>
        words.filter(({ form }) => form === 'heron').map(({ tag, source }) => `${tag} ${source}`),
      ),
    )
  expect([await herons(), (await workbench.listSplitRules()).length]).toEqual([new Set(['NOUN learner']), 1])
  expect(await workbench.overview()).toMatchObject({ language: 'en', counts: { decisions: 0 } })
  await workbench.labelForm({ word: await idOf('heron'), tag: await tagId('PROPN') })
  expect(await herons()).toEqual(new Set(['PROPN form']))
})
