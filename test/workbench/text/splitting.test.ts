import { expect, test } from 'vitest'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { sandbox } from '../../support/sandbox'
import { problemFrom } from '../../support/toys'

const STORY = 'Bukunya hanya satu. Dia membaca bukunya di rumahnya. Buku itu miliknya.\n'
const NYA = { token: '*nya', words: '* nya' }
const HANYA = { token: 'hanya', words: 'hanya' }

test('rules divide the text in one step, keep the other labels, and serve text that is added later', async () => {
  const { workbench, box, idOf, tagId, label, text, held, words } = await projectOf({ 'a.txt': STORY })
  await label({ satu: 'NUM', rumahnya: 'NOUN' })
  await workbench.labelForm({ word: await idOf('Buku'), tag: await tagId('NOUN') })
  const before = await text()

  const preview = await workbench.previewSplitRules({ rules: [NYA, HANYA, { token: 'x', words: '' }], chosen: 0 })
  expect(preview).toMatchObject({ changedTokens: 4, displacedLabels: 1, rules: [{ count: 4 }, { count: 1 }, {}] })
  expect(preview.rules.map(({ fault }) => fault !== null)).toEqual([false, false, true])
  expect(preview.tokens.map(({ token, count, then, exception }) => [token, count, then.join(' '), exception])).toEqual([
    ['Bukunya', 2, 'Buku nya', null],
    ['hanya', 1, 'hanya', 1],
    ['rumahnya', 1, 'rumah nya', null],
    ['miliknya', 1, 'milik nya', null],
  ])

  expect(await workbench.setSplitRules({ rules: [NYA, HANYA] })).toMatchObject({ words: 4, displacedLabels: 1 })
  expect(await text()).toBe(
    'Buku/NOUN nya hanya satu/NUM .|Dia membaca buku/NOUN nya di rumah nya .|Buku/NOUN itu milik nya .',
  )
  expect(await held()).toEqual(['displaced rumahnya/NOUN → rumah'])
  expect((await words()).slice(0, 3).map(({ token }) => token)).toEqual([
    { written: 'Bukunya', position: 0 },
    { written: 'Bukunya', position: 1 },
    undefined,
  ])

  expect(await workbench.findInText({ query: 'di Rumahnya', nth: 0 })).toMatchObject({ total: 1, ids: { length: 3 } })

  await workbench.addDocuments({ files: [box.write('b.txt', 'Hanya namanya.')] })
  expect(await text()).toMatch(/\|Hanya nama nya \.$/)
  await workbench.undo()
  await workbench.undo()
  expect([await text(), await held(), await workbench.listSplitRules()]).toEqual([before, [], []])
})

test('a label on a piece survives other rules and re-tokenising, and the project opens with its pieces', async () => {
  const { workbench, box, label, text } = await projectOf({ 'a.txt': STORY }, { path: 'p.tagwright' })
  await workbench.setSplitRules({ rules: [NYA] })
  await label({ nya: 'PRON' })
  await workbench.setSplitRules({ rules: [NYA, { token: 'bu*', words: 'bu *' }] })
  await workbench.retokenise({ letters: '~' })
  await workbench.openProject({ path: box.path('p.tagwright') })
  expect(await text()).toMatch(/^Bu ku nya\/PRON ha nya satu/)
})

test("the user's own split or join beats every rule, until the corrections are discarded", async () => {
  const { workbench, idOf, text } = await projectOf({ 'a.txt': 'Bukunya hanya rumahnya. Hanya.' })
  await cutWord(workbench, { word: await idOf('rumahnya'), offset: 2 })
  await workbench.setSplitRules({ rules: [NYA] })
  await workbench.retypeToken({ word: await idOf('ha'), words: ['hanya'] })
  await workbench.splitSentence({ word: await idOf('hanya') })
  await workbench.setSplitRules({ rules: [NYA, { token: 'h*', words: 'h *' }] })
  await workbench.retokenise({})
  expect(await text()).toBe('Buku nya|hanya ru mahnya .|H a nya .')
  await workbench.retokenise({ keepCorrections: false })
  expect(await text()).toBe('Buku nya h a nya rumah nya .|H a nya .')
  expect((await problemFrom(async () => workbench.splitSentence({ word: await idOf('nya') }))).code).toBe('bad-option')
})

test('a file with tags keeps its words, and one without them takes the rules', async () => {
  const files = { 'a.vert': 'bukunya\tNOUN\nnamanya\t_\n', 'b.vert': 'rumahnya\n' }
  const { workbench, text } = await projectOf(files)
  await workbench.setSplitRules({ rules: [NYA] })
  expect(await text()).toBe('bukunya/NOUN namanya|rumah nya')
})

test('on the command line, rules come from a file, and a known rest may be in any document', () => {
  const box = sandbox({
    'a.txt': 'Wabayt del rey.',
    'b.txt': 'Wabayt warda.',
    'c.txt': 'Bayt.',
    'rules.csv': 'token,words,rest\nwa*,wa *,known\ndel,de el,\n',
    'other.csv': 'token,words\nrey,re y\n',
  })
  const words = (command) => box.succeed(`${command} --to inline`).replaceAll('/_', '').trim().split('\n')
  expect(words('convert a.txt c.txt --split rules.csv')).toEqual(['Wa bayt de el rey .', 'Bayt .'])
  box.succeed('new p.tagwright a.txt c.txt --split rules.csv')
  box.succeed('add p.tagwright b.txt')
  expect(words('export p.tagwright')).toEqual(['Wa bayt de el rey .', 'Bayt .', 'Wa bayt warda .'])
  expect(words('tag a.txt --project p.tagwright --split other.csv')).toEqual(['Wa bayt de el re y .'])
  box.succeed('retokenise p.tagwright --split other.csv')
  box.succeed('remove p.tagwright c.txt 3')
  expect(words('export p.tagwright')).toEqual(['Wabayt del re y .'])
  expect(box.cli('export p.tagwright --to csv --output rules.csv').stderr).toMatch(/will not be overwritten/)
})
