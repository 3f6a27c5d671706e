// What a project holds goes out, visits another program, and comes back.
import { cpSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { csvLines } from '../../../src-main/formats/io/delimited'
import { range } from '../../../src-main/arrays'
import { createProject } from '../../../src-main/index'
import { installedPath } from '../../../src-main/installation'
import { projectOf } from '../../support/project'
import { parseJsonl, sandbox, testWorkbench } from '../../support/sandbox'
import { problemFrom, toyText } from '../../support/toys'

const conllu = (...rows) => `${rows.map((row, at) => `${at + 1} ${row} _ _ _ _`.replaceAll(' ', '\t')).join('\n')}\n\n`
const TREEBANK = conllu('Geese goose NOUN _ Number=Plur', 'flew fly VERB _ Tense=Past|Mood=Ind', '. . PUNCT _ _')

const wordsOf = async (workbench, options = {}) =>
  parseJsonl(Buffer.from((await workbench.exportBytes({ format: 'jsonl', ...options })).bytes).toString()).flatMap(
    ({ words }) => words,
  )
const valuesOf = async (workbench) =>
  (await wordsOf(workbench, { learner: false }))
    .map(({ lemma, features }) => `${lemma ?? '?'} ${features ?? '?'}`)
    .join()
const replace = async ({ workbench, box }, name, content, options = {}) => {
  const [document] = await workbench.findDocuments({ names: ['1'] })
  await workbench.replaceDocument({ document, files: [box.write(name, content)], ...options })
}

test('guesses stay guesses in every format, and what was corrected elsewhere becomes a label', async () => {
  const project = await projectOf({ 'a.txt': toyText(30) })
  const { workbench, box, exported, notices } = project
  await workbench.importLabels({ file: box.write('l.csv', 'sentence,position,form,tag\n1,2,,NOUN\n,,the,DET\n') })
  await workbench.trainWith({ method: 'plain', states: 2, iterations: 1 })
  const labels = async (own = workbench) =>
    (await wordsOf(own, { learner: false })).filter(({ source }) => source === 'label')
  for (const format of ['conllu', 'vertical', 'jsonl', 'csv']) {
    const output = await exported(format)
    const at = output.lastIndexOf(format === 'jsonl' ? '"tag":"NOUN' : format === 'csv' ? ',NOUN,' : '\tNOUN\t')
    const corrected = output.slice(0, at) + output.slice(at).replace('NOUN', 'INTJ')
    await replace(project, `out.${format}`, corrected)
    expect((await labels()).map(({ tag }) => tag)).toEqual(['NOUN', 'INTJ'])
    await workbench.undo()
    expect(await labels((await projectOf({ [`new.${format}`]: corrected })).workbench)).toHaveLength(2)
  }
  const count = (await wordsOf(workbench)).filter(({ tag }) => tag).length
  await exported('inline')
  expect(notices.at(-1)).toContain(`cannot mark guesses, and the file has ${count - 1} tags`)
  const insisting = await createProject([box.path('out.csv')], { tagsAre: 'labels' })
  const words = (await insisting.sentences()).flatMap((sentence) => sentence.words)
  await insisting.close()
  expect(words.filter(({ source }) => source === 'label')).toHaveLength(count)
})

describe("a file's lemmas and features", () => {
  const ALL = 'goose Number=Plur,fly Mood=Ind|Tense=Past,. _'

  test.each([
    ['labels', ALL],
    ['gold', '? ?,? ?,? ?'],
    ['ignored', '? ?,? ?,? ?'],
  ])('are %s, as its tags are', async (tagsAre, expected) => {
    const { workbench, exported } = await projectOf({ 'a.conllu': TREEBANK }, { tagsAre })
    expect(await valuesOf(workbench)).toBe(expected)
    expect(await exported('conllu')).toBe(tagsAre === 'labels' ? TREEBANK : TREEBANK.replace(/NOUN|VERB|PUNCT/g, '_'))
  })

  test('are refused if they are malformed, and nothing changes', async () => {
    const { workbench, box } = await projectOf({ 'a.conllu': TREEBANK })
    const files = [box.write('b.conllu', conllu('a a X _ _', 'b b X _ plural'))]
    expect(await problemFrom(() => workbench.addDocuments({ files }))).toMatchObject({ code: 'bad-features', line: 2 })
    expect(await valuesOf(workbench)).toBe(ALL)
    await workbench.addDocuments({ files, tagsAre: 'ignored' })
  })

  test('fill the gaps when it replaces a document, and wait where they disagree', async () => {
    const project = await projectOf({ 'a.csv': 'form,lemma\nGeese,gander\nflew,\n.,\n' })
    await replace(project, 'b.conllu', TREEBANK)
    expect(await valuesOf(project.workbench)).toBe(ALL.replace('goose', 'gander'))
    expect(project.notices.join()).toContain('disagrees with 1 label')
  })

  test('stay gold when an export that still has them comes back', async () => {
    const project = await projectOf({ 'a.conllu': TREEBANK }, { tagsAre: 'gold' })
    await project.workbench.importLabels({ file: project.box.write('l.csv', 'form,tag\ngeese,NOUN\n') })
    await replace(project, 'b.conllu', (await project.exported('conllu')).replace('fly', 'flee'))
    expect(await valuesOf(project.workbench)).toBe('? ?,flee ?,? ?')
  })

  test('are labels in an exported table only where a cell was corrected, even beside a guessed tag', async () => {
    const guessed = { source: 'learner', lemmaSource: 'learner', featuresSource: 'learner' }
    const words = [
      { form: 'Geese', tag: 'NOUN', lemma: 'geese', features: 'Number=Plur', ...guessed },
      { form: 'flew', tag: 'VERB', lemma: 'fly', features: 'Mood=Ind|Tense=Past', ...guessed },
    ]
    const { workbench, box } = await projectOf({ 'a.txt': 'Geese flew' })
    const { bytes } = await workbench.convert({
      files: [box.write('b.jsonl', JSON.stringify({ words }))],
      format: 'csv',
    })
    const table = Buffer.from(bytes)
      .toString()
      .replace(',geese,', ',goose,')
      .replace('Mood=Ind|Tense=Past', 'Tense=Past|Mood=Ind')
    await workbench.importLabels({ file: box.write('b.csv', table) })
    expect(await valuesOf(workbench)).toBe('goose ?,? ?')
    expect((await wordsOf(workbench)).map(({ tag }) => tag)).toEqual([null, null])
  })

  test('go out with a retagged word only if its new tag can have them', async () => {
    const project = await projectOf({ 'a.conllu': TREEBANK.repeat(10) + conllu('Ama Ama PROPN _ Number=Sing') })
    await project.label({ Ama: 'NOUN' })
    await project.workbench.addDocuments({
      files: [project.box.write('b.conllu', conllu('ran run VERB _ Tense=Past'))],
    })
    await project.label({ ran: 'NOUN' })
    expect((await project.exported('conllu')).match(/(?:Ama|run)\tNOUN\t_\t\S+/g)).toEqual([
      'Ama\tNOUN\t_\tNumber=Sing',
      'run\tNOUN\t_\t_',
    ])
    expect(project.notices.at(-1)).toContain('features of 1 word')
  })

  test('become labels in an older project, and follow its history', async () => {
    const box = sandbox()
    cpSync(installedPath('test', 'fixtures', 'versions', '2', 'lemmas.tagwright'), box.path('p.tagwright'))
    const workbench = testWorkbench(undefined, { serves: 'library' })
    await workbench.openProject({ path: box.path('p.tagwright') })
    expect((await wordsOf(workbench, { learner: false }))[3].columns).toEqual({ gloss: 'consumed' })
    // A treebank; a table; gold; ignored; the table replaced; the treebank removed.
    const steps = [
      ALL,
      `${ALL},eat ?,pie ?`,
      `${ALL},eat ?,pie ?,? ?`,
      `${ALL},eat ?,pie ?,? ?,? ?`,
      `${ALL},devour ?,fig ?,? ?,? ?`,
      'devour ?,fig ?,? ?,? ?',
    ]
    await workbench.redo()
    for (const expected of steps.toReversed()) {
      expect(await valuesOf(workbench)).toBe(expected)
      await workbench.undo()
    }
    for (const expected of steps) {
      expect(await valuesOf(workbench)).toBe(expected)
      await workbench.redo()
    }
    // Without the removed treebank, no label of features is left, so tables have no such column.
    expect(Buffer.from((await workbench.exportBytes({ format: 'csv' })).bytes).toString()).not.toContain('features')
  })
})

test('a sentence keeps its id and its part when others are inserted, split or removed', async () => {
  const lines = range(100).map((at) => `Line ${at} ends here.`)
  const project = await projectOf({ 'a.txt': lines.join('\n\n') })
  const { workbench, exported, words } = project
  async function placesOf() {
    const places = new Map<string, string>()
    for (const part of ['train', 'dev', 'test'])
      for (const [, id, text] of (await exported('conllu', { part })).matchAll(/sent_id = (.*)\n# text = (.*)/g))
        places.set(text, `${part} ${id}`)
    return places
  }
  const before = await placesOf()
  expect(
    ['train', 'dev', 'test'].map((part) => [...before.values()].filter((own) => own.startsWith(part)).length),
  ).toEqual([80, 10, 10])
  await replace(project, 'b.txt', ['A new one.', ...lines.toSpliced(50, 1)].join('\n\n'))
  await workbench.splitSentence({ word: (await words()).find(({ form }) => form === '7')!.id })
  const after = await placesOf()
  const untouched = lines.filter((_, at) => at !== 7 && at !== 50)
  expect(untouched.map((line) => after.get(line))).toEqual(untouched.map((line) => before.get(line)))
  expect(new Set([...after.values()].map((own) => own.split(' ')[1])).size).toBe(101)
})

test('the preview has the columns of every document', async () => {
  const { workbench, exported } = await projectOf({
    'a.txt': toyText(20),
    'b.conllu': conllu('Geese goose NOUN NNS _'),
    'c.csv': 'form,gloss\nka,go\n',
  })
  const preview = csvLines(await workbench.previewExport({ format: 'csv' }))
  expect(preview).toMatch(/,text,lemma,xpos,gloss,lemma_source\n/)
  expect((await exported('csv')).slice(0, preview.length)).toBe(preview)
})
