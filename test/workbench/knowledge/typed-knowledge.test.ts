import { describe, expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { readPackFile, writePackFile } from '../../../src-main/formats/definitions/pack-file'
import { readWordList } from '../../../src-main/formats/tables/word-list'
import { itemsOfField, itemsOfLine } from '../../../src-main/knowledge/typed-lists'
import { fixture, textIn } from '../../formats/support'
import { sandbox, testWorkbench } from '../../support/sandbox'
import { problemFrom } from '../../support/toys'

const fileOf = (name, text) => ({ name, bytes: Buffer.from(text) })

async function smallProject(files = {}) {
  const box = sandbox({ 'a.txt': 'fish and light , or fish but slowly', ...files })
  const workbench = testWorkbench()
  await workbench.createProject({ files: [box.path('a.txt')] })
  const pairsOf = async (pack) =>
    (await workbench.describePack({ pack })).rules
      .flatMap(({ rule }) => rule.match.forms!.map((form) => `${form}/${rule.tags.join()}`))
      .sort()
  return { box, workbench, pairsOf }
}

describe('word lists', () => {
  test.each([
    'Lemma, Gloss, POS\nxaj, dog, n\ndem, go, v',
    'My dictionary\n\nPOS;Meaning;Headword\nn;dog;xaj\nv;go;dem',
    'No.\tWolof\tEnglish\tPart of speech\n1\txaj\tdog\tn\n2\tdem\tgo\tv',
    'Lemma,Gloss,Xeet\nxaj,dog,n\ndem,go,v',
    'Lemma,Form,POS\nx,xaj,n\nd,dem,v',
    'A title\nxaj,n,dog\ndem,v,go',
    'Word POS\nxaj n\ndem v',
    'xaj: n\ndem: v',
  ])('the columns are found in %j', (text) => {
    expect(readWordList(fileOf('list.txt', text)).map(({ form, tag }) => `${form}/${tag}`)).toEqual(['xaj/n', 'dem/v'])
  })

  test("a list's lemmas stay with its pack, through a mapping of its tags and a pack file", async () => {
    const { box, workbench } = await smallProject({ 'a.csv': 'Form,Lemma,POS\nfish,fish,n\nslowly,slow,\nor,,n\n' })
    const pack = await workbench.importPackFile({ path: box.path('a.csv'), map: [['n', { to: 'NOUN' }]] })
    await workbench.savePackFile({ pack, path: box.path('a.yaml') })
    expect(readPackFile(fileOf('a.yaml', box.read('a.yaml')), '').pack.lemmas).toEqual([
      { form: 'fish', lemma: 'fish', tags: ['NOUN'] },
      { form: 'slowly', lemma: 'slow', tags: [] },
    ])
    expect(readWordList(fileOf('b.csv', 'form,lemma\nate,eat'))).toEqual([
      { line: 2, form: 'ate', tag: '', lemma: 'eat' },
    ])
  })

  test.each(['word,noun\nrun,verb', 'label,noun\nrun,verb', 'ku,class\nbi,class'])('%j has no header', (text) => {
    expect(readWordList(fileOf('list.csv', text))).toHaveLength(2)
  })

  test('glosses are not taken for tags, and the user can say what is', async () => {
    const { workbench, pairsOf } = await smallProject()
    const text = 'Lemma,Gloss\nfish,noun'
    const { layout, problem } = await workbench.previewPastedPack({ text })
    expect(problem).toMatchObject({ line: 1, option: { name: 'columns' } })
    expect(layout).toMatchObject({
      headings: ['Lemma', 'Gloss'],
      values: [['fish'], ['noun']],
      settled: { columns: 'form,-' },
    })
    expect(await pairsOf(await workbench.importPastedPack({ text, reading: { columns: 'form,tag' } }))).toEqual([
      'fish/NOUN',
    ])
  })

  test('the encoding, header line and columns are as the user gives them', async () => {
    const { box, workbench, pairsOf } = await smallProject({ 'l.csv': Buffer.from('Xeet;Baat\nnoun;café', 'latin1') })
    const reading = { encoding: 'latin1', headerLine: 1, columns: 'tag,form' }
    expect(await pairsOf(await workbench.importPackFile({ path: box.path('l.csv'), reading }))).toEqual(['café/NOUN'])
  })

  test('a list for training has no options, so none is advised', async () => {
    const { box, workbench } = await smallProject({ 'l.csv': Buffer.from('café,NOUN', 'latin1') })
    const problem = await problemFrom(() => workbench.trainWith({ knowledge: [box.path('l.csv')] }))
    expect([problem.code, problem.option]).toEqual(['bad-encoding', undefined])
  })

  test('the preview leaves out ignored categories, and refuses what the import would', async () => {
    const { workbench } = await smallProject()
    const text = 'fish,n\nlight,n\nlight,v\nslowly,v'
    const counts = await workbench.previewPastedPack({ text, map: [['n', 'ignore']] })
    expect(counts).toMatchObject({ entries: 2, entriesInText: 2, words: 2, categories: { length: 2 } })
    const many = {
      text: range(250)
        .map((at) => `w,t${at}\n`)
        .join(''),
      map: range(250).map((at) => [`t${at}`, 'add'] as const),
    }
    const { problem, categories } = await workbench.previewPastedPack(many)
    expect([problem, categories?.length]).toEqual([await problemFrom(() => workbench.importPastedPack(many)), 250])
  })

  test('lexicon/several-tags-in-cell.csv needs no map', async () => {
    const { box, workbench, pairsOf } = await smallProject({
      'l.csv': textIn(fixture('lexicon/several-tags-in-cell.csv')),
    })
    const pairs = await pairsOf(await workbench.importPackFile({ path: box.path('l.csv') }))
    expect(pairs).toEqual(['fish/NOUN', 'fish/VERB', 'light/ADJ', 'light/NOUN', 'light/VERB', 'slowly/ADV'])
  })

  test.each([
    ...['NOUN VERB', 'NOUN;VERB', 'NOUN | VERB', 'NOUN / VERB', 'NOUN、VERB', 'NOUN or VERB', 'NOUN,VERB,'].map(
      (cell) => [cell, ['NOUN', 'VERB']],
    ),
    ['n/v', ['n', 'v']],
    ['proper noun', ['proper noun']],
    ['NOUN/ideo', ['NOUN/ideo']],
    ['ADJ/ADV', ['ADJ/ADV']],
  ])('the cell %j gives %j', async (cell, names) => {
    const { workbench } = await smallProject()
    const map = ['n', 'v', 'ADJ/ADV'].map((name) => [name, 'add'] as const)
    const { categories } = await workbench.previewPastedPack({ text: `form\ttag\nfish\t${cell}`, map })
    expect(categories?.map(({ name }) => name)).toEqual(names)
  })
})

describe('typed lists', () => {
  test.each([
    ['and, or, but', ['and', 'or', 'but']],
    ['and,or,but', ['and', 'or', 'but']],
    ['和，或、但', ['和', '或', '但']],
    ['و، أو', ['و', 'أو']],
    [',', [',']],
    ['. , ;', ['.', ',', ';']],
    ['1,000, 2, 3,5', ['1,000', '2', '3,5']],
  ])('%j is %j', (text, items) => {
    expect([itemsOfField(text), itemsOfLine(text)]).toEqual([items, items])
  })

  test('a form keeps its comma in quotes, and in a saved pack', () => {
    expect(itemsOfField('"a,b", "in front", " c')).toEqual(['a,b', 'in front', '"', 'c'])
    expect(itemsOfLine('a,b c d e')).toEqual(['a,b', 'c', 'd', 'e'])
    const rules = [{ kind: 'only', tags: [','], match: { forms: ['a,b', ','] } }] as const
    const saved = writePackFile({ name: 'p', description: '', strength: 'hard', rules })
    expect(readPackFile(fileOf('p.yaml', saved), 'p').pack.rules).toMatchObject(rules)
  })

  test('a rule takes commas, and names the items that match nothing', async () => {
    const { workbench, pairsOf } = await smallProject()
    const inspect = (match) => workbench.inspectRule({ pack: 'upos-en', rule: { kind: 'only', tags: ['X'], match } })
    expect(await inspect({ forms: 'And, or, but, nor' })).toMatchObject({ matches: 3, unmatched: ['nor'] })
    expect(await inspect({ forms: '', suffix: '-ly, -ing' })).toMatchObject({ matches: 1, unmatched: ['-ing'] })
    const text = 'rules:\n  - only: CCONJ, X\n    forms: and, or'
    expect(await pairsOf(await workbench.importPastedPack({ text }))).toEqual(['and/CCONJ,X', 'or/CCONJ,X'])
  })
})

describe('costly packs', () => {
  const rule = (pattern) => `  - only: X\n    pattern: ${pattern}\n`
  test.each([
    [
      '"w0" is not a key',
      1,
      range(2000)
        .map((at) => `w${at}: value\n`)
        .join(''),
    ],
    ['"only" occurs twice', 3, 'rules:\n  - only: X\n    only: Y\n'],
    ['500,000 keys', undefined, `rules: [${'a,'.repeat(250_000)}]`],
    ['1,000 aliases', undefined, `a: &a b\nrules: [${'*a,'.repeat(1001)}]`],
    ['5,000 steps', 3, `rules:\n${rule('(.?){1000}'.repeat(20))}`],
    ['20,000 steps', 13, `rules:\n${rule('(.?){1000}').repeat(20)}`],
  ])('are refused with %s', async (cause, line, text) => {
    const problem = await problemFrom(() => readPackFile(fileOf('p.yaml', text), 'p'))
    expect([problem.cause, problem.line]).toEqual([expect.stringContaining(cause), line])
  })

  test('a pattern typed in the window has the same limit', async () => {
    const { workbench } = await smallProject()
    const rule = { kind: 'only', tags: ['X'], match: { pattern: '(.?){1000}'.repeat(2) } } as const
    expect((await problemFrom(() => workbench.inspectRule({ pack: 'upos-en', rule }))).cause).toContain('5,000 steps')
  })
})
