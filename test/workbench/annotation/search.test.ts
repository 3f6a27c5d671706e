import { expect, test } from 'vitest'
import { fixture } from '../../formats/support'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { sandbox } from '../../support/sandbox'
import { problemFrom } from '../../support/toys'

const POSTS = 'id,genre,text\none,news,The old heron waited. The heron flew.\ntwo,tale,The grey fish swam.\n'

test('the search form finds what its query finds, and a line shows the whole match', async () => {
  const { workbench, label, tagId } = await projectOf({ 'a.txt': 'The old (heron) waited. The "heron" flew.' })
  await label({ old: 'ADJ' })
  const searches = [
    { text: '( " the' },
    { by: 'suffix', text: '-ed, -ew' },
    { by: 'pattern', text: '"|h.*' },
    { tag: null },
    { tag: await tagId('ADJ'), sources: ['label'] },
  ]
  const counts: number[] = []
  for (const search of searches as any) {
    const { query, words } = await workbench.searchWords({ search })
    expect((await workbench.searchWords({ search: { by: 'query', text: query } })).words).toEqual(words)
    counts.push(words.length)
  }
  expect(counts).toEqual([5, 2, 4, 12, 1])

  const { words, before, after } = await workbench.searchWords({
    search: { by: 'query', text: '[]{1,2} @"heron" "\\)"' },
  })
  expect(await workbench.listLines({ words: [...words], reaches: [[before[0], after[0]]] })).toMatchObject([
    {
      left: 'The',
      form: 'heron',
      match: { before: [{ form: 'old' }, { form: '(' }], after: [{ form: ')' }] },
      right: 'waited.',
    },
  ])
})

test('matches are counted by form, tag, document and field, with the share that rests on automatic tags', async () => {
  const { workbench, box, label } = await projectOf({ 'a.csv': POSTS }, { reading: { format: 'documents' } })
  await workbench.trainWith({
    method: 'plain',
    iterations: 1,
    knowledge: [`${box.write('l.csv', 'form,tag\nthe,DET\n')}@hard`],
  })
  await workbench.setLearner({ isOn: false })
  await label({ The: 'DET' })
  const counted = async (query, by) => {
    const { counts, automaticShare } = await workbench.countAllMatches({ query, by })
    return [
      automaticShare.toFixed(2),
      ...counts.map(({ value, count, perThousand }) => `${value} ${count} ${Math.round(perThousand)}`),
    ]
  }
  expect(await counted('[tag="DET"]', 'genre')).toEqual(['0.67', 'news 2 222', 'tale 1 200'])
  expect(await counted('[form="The" & genre="news"]', 'document')).toEqual(['0.00', 'one 2 222'])
  expect(await counted('"The" []', 'form')).toEqual(['0.00', 'the old 1 71', 'the heron 1 71', 'the grey 1 71'])
  expect(await counted('@"The" []', 'tag')).toEqual(['0.67', 'DET 3 214'])
})

const formsFound = async (workbench, query) =>
  (await workbench.listMatches({ query })).map(({ forms }) => forms.join(' '))

test('the classes of a pattern cover every script', async () => {
  const { workbench } = await projectOf({ 'a.txt': fixture('running-text/search/letter-classes.txt').bytes })
  expect(await formsFound(workbench, '[word="\\w+"]')).toHaveLength(4)
  expect(await formsFound(workbench, '[word="[[:upper:]].*"]')).toEqual(['Ölçü', 'Кот'])
})

test('a noun phrase is counted once, and a tag that does not exist is a mistake', async () => {
  const { workbench, label } = await projectOf({ 'a.txt': 'the big old cats' })
  await label({ the: 'DET', big: 'ADJ', old: 'ADJ', cats: 'NOUN' })
  expect(await formsFound(workbench, '[tag="DET"]? [tag="ADJ"]* [tag="NOUN"]')).toEqual(['the big old cats'])
  expect(await formsFound(workbench, '[tag="noun|verb"%c] | [tag="VERB|"]')).toEqual(['cats'])
  for (const query of ['[tag="noun"]', '[tag!="ADJ|noun"]', '[tag="noun.*"]'])
    expect(await problemFrom(() => formsFound(workbench, query))).toMatchObject({
      code: 'bad-query',
      cause: expect.stringContaining('no such tag as "noun'),
      remedy: expect.stringContaining('NOUN'),
    })
})

test('a lemma is found whether it comes from a treebank or from a table', async () => {
  const { workbench } = await projectOf({
    'a.conllu': fixture('running-text/search/lemma-of-conllu.conllu').bytes,
    'b.csv': 'word,Lemma,tag\neaten,eat,VERB\n',
  })
  expect(await formsFound(workbench, '[lemma="eat"]')).toEqual(['ate', 'eats', 'eaten'])
})

test("a treebank's other columns, its features and its tokens can be searched, also after a split", async () => {
  const rows = [
    '1 Le-di dar VERB V Number[psor]=Sing 0 root _ _',
    '2-3 del _ _ _ _ _ _ _ _',
    '2 de de ADP P _ 4 case _ _',
    '3 el el DET D Case=Dat|Number=Sing 4 det _ _',
    '4 pan pan NOUN N Case=Acc 1 obj _ _',
  ]
  const { workbench, idOf } = await projectOf({ 'a.conllu': `${rows.join('\n').replaceAll(' ', '\t')}\n` })
  expect(await formsFound(workbench, '[Number[psor]="Sing"]')).toEqual(['Le-di'])
  await cutWord(workbench, { word: await idOf('Le-di'), offset: 2 })
  expect(await formsFound(workbench, '[xpos="D"] [deprel="obj"]')).toEqual(['el pan'])
  expect(await formsFound(workbench, '[features=".*Case=Dat.*"] [Case="Acc"]')).toEqual(['el pan'])
  expect(await formsFound(workbench, '[token="del"]')).toEqual(['de', 'el'])
})

test('the command prints matches as JSON, or as a table that is a label file once filled in', () => {
  const box = sandbox({ 'a.csv': POSTS })
  box.succeed('new p.tagwright a.csv --format documents')
  expect(JSON.parse(box.succeed('search p.tagwright "The"[]?"heron" --json'))).toEqual([
    { sentence: 1, position: 1, length: 3, forms: ['The', 'old', 'heron'] },
    { sentence: 2, position: 1, length: 2, forms: ['The', 'heron'] },
  ])
  box.write('filled.csv', box.succeed('search p.tagwright "The"@[]"heron|fish"').replace(/,$/gm, ',ADJ'))
  box.succeed('label p.tagwright filled.csv')
  expect(JSON.parse(box.succeed('search p.tagwright [tag="ADJ"] --count-by form --json'))).toMatchObject([
    { value: 'old', count: 1 },
    { value: 'grey', count: 1 },
  ])
  expect(box.cli('search p.tagwright [genra="news"]')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/▶genra.*genre/),
  })
})
