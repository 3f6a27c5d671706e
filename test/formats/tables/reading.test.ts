import { strToU8, unzipSync, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { LIMITS } from '../../../src-main/errors'
import { readTagSetFile } from '../../../src-main/formats/definitions/tag-set-file'
import { readSheet } from '../../../src-main/formats/io/table'
import { readDivisionTable } from '../../../src-main/formats/tables/division-table'
import { readWordList } from '../../../src-main/formats/tables/word-list'
import { workbookOf } from '../../../src-main/formats/io/workbook-writer'
import { fileOf, problemFrom } from '../../support/toys'
import { read, shown } from '../support'

const TWO = ['Rain/NOUN fell/VERB', 'Go/VERB']

describe('delimited text', () => {
  // prettier-ignore
  test.each<[string, string, object]>([
    ['a named delimiter', 'sep=;\nword;tag\nRain;NOUN\nfell;VERB\n;\nGo;VERB', {}],
    ['headings in any case and order', 'POS Tag, Sentence #, WORD \nNOUN,Sentence: 1,Rain\nVERB,,fell\nVERB,Sentence: 2,Go', {}],
    ['empty rows inside numbered sentences', 'sent_id,form,upos\r1,Rain,NOUN\r\r1,fell,VERB\r2,Go,VERB\r,,', {}],
    ['positions that start again', 'position,word,tag\n1,Rain,NOUN\n2,fell,VERB\n1,Go,VERB', {}],
    ['documents that each count from 1', 'doc,sentence,word,tag\na,1,Rain,NOUN\na,1,fell,VERB\nb,1,Go,VERB', {}],
    ['remarks without a word', 'sentence,word,tag\n-,,\n1,Rain,NOUN\n1,fell,VERB\n2,Go,VERB\nChecked,,', {}],
    ['a repeated header', 'sentence,word,tag\n1,Rain,NOUN\n1,fell,VERB\nsentence,word,tag\n2,Go,VERB', {}],
    ['a title and no header', 'Field notes 2\n\nRain\tNOUN\nfell\tVERB\n\nGo\tVERB', {}],
    ['a note of two lines', 'word,tag,note\nRain,NOUN,"wet,\nvery"\nfell,VERB\n\nGo,VERB', {}],
    ['a note of two lines between tabs', 'word\ttag\tnote\nRain\tNOUN\t"wet\nvery"\nfell\tVERB\n\nGo\tVERB', {}],
    ['sentence numbers in several spellings', 'sentence,word,tag\n１,Rain,NOUN\n1.0,fell,VERB\n02,Go,VERB', {}],
    ['a sentence column that is empty', 'sentence,word,tag\n,Rain,NOUN\n,fell,VERB\n,,\n,Go,VERB', {}],
    ['roles by order', '1,x,Rain,NOUN\n1,x,fell,VERB\n2,x,Go,VERB', { columns: 'sentence,-,word,pos' }],
    ['roles by order under an unknown header', 'Jumla,Lafz,Qism\n1,Rain,NOUN\n1,fell,VERB\n2,Go,VERB', { columns: 'sentence,form,tag' }],
    ['roles by heading', 'Jumla,Qism,Lafz\na,NOUN,Rain\na,VERB,fell\nb,VERB,Go', { columns: 'form=lafz,tag=2,sentence=Jumla' }],
    ['a header named by its line', 'x,Y\nRain,NOUN\nfell,VERB\n\nGo,VERB', { headerLine: 1 }],
  ])('%s', (_, content, options) => {
    const text = read(fileOf('t.csv', content), options)
    expect(shown(text)).toEqual(TWO)
    expect(shown(read(fileOf('t.csv', content), text.reading))).toEqual(TWO)
  })

  test('punctuation divides sentences where nothing else does, and a comma in one column is a word', () => {
    expect(shown(read(fileOf('t.tsv', 'Yes\n,\ngo\n.\nNow\n!')))).toEqual(['Yes , go .', 'Now !'])
  })

  test('words that are also headings stay words', () => {
    expect(shown(read(fileOf('t.tsv', 'Word\tNOUN\nform\tNOUN\ntag\tVERB')))).toEqual(['Word/NOUN form/NOUN tag/VERB'])
  })

  test('a header may name the forms alone', () => {
    expect(shown(read(fileOf('t.csv', 'ID,Word\n1,Rain\n2,fell')))).toEqual(['Rain fell'])
    expect(shown(read(fileOf('t.csv', 'text,n\nbook,n')))).toEqual(['text/n book/n'])
  })

  test('the columns are reported', () => {
    expect(read(fileOf('t.csv', 'Notes\nWort,Lemma,Wortart\nab,ab,ADP'))).toMatchObject({
      settled: { columns: 'form,lemma,tag', headerLine: 2 },
      offered: { columns: ['Wort', 'Lemma', 'Wortart'] },
    })
  })

  test.each<[string, string, object, object]>([
    ['unknown headings', 'Lafz,Qism\nRain,NOUN\nfell,VERB', {}, { code: 'malformed-file', line: 1 }],
    ['three unnamed columns', '1,Rain,NOUN', {}, { code: 'malformed-file', line: 1 }],
    ['bare quotes that join rows', 'word,tag\n",PUNCT\nGo,VERB\n",PUNCT', {}, { code: 'malformed-file', line: 2 }],
    ['a tag without a word', 'word,tag\nGo,VERB\n,NOUN', {}, { code: 'malformed-file', line: 3 }],
    ['tags before words', 'NOUN,Rain\nVERB,fell\nVERB,Go', {}, { code: 'malformed-file', line: 1 }],
    ['errors for numbers', 'sentence,word\n1,a\n#REF!,b\n1,c', {}, { code: 'malformed-file', line: 3 }],
    ['rows sorted by form', 'sentence,position,word\n1,1,a\n2,1,b\n1,2,c', {}, { code: 'malformed-file', line: 4 }],
    ['an unknown role', 'a,B', { columns: 'form,colour' }, { code: 'bad-option' }],
    ['a missing column', 'word,tag\na,B', { columns: 'form=Lafz' }, { code: 'bad-option' }],
  ])('refused: %s', async (_, content, options, problem) => {
    expect(await problemFrom(() => read(fileOf('t.csv', content), options))).toMatchObject(problem)
  })
})

test.each(['table', 'vertical', 'inline'])('more words than a project holds are refused as %s', async (format) => {
  const file = fileOf('t.txt', 'a/X\n'.repeat(LIMITS.words + 100))
  expect((await problemFrom(() => read(file, { format }))).code).toBe('limit-exceeded')
})

describe('workbooks', () => {
  const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`
  const sheetOf = (rows) =>
    `<worksheet><sheetData>${rows.map((row) => `<row>${row}</row>`).join('')}</sheetData></worksheet>`
  /** A sheet of notes, then the words. Styles 1 to 3 show zeros in front, two decimals and a date. */
  function workbook(...cells) {
    const link = (id, kind) => `<Relationship Id="${id}" Type="x/${kind}" Target="/xl/${id}.xml"/>`
    const parts = {
      'xl/_rels/workbook.xml.rels': `<Relationships>${link('a', 'worksheet')}${link('b', 'worksheet')}${link('s', 'sharedStrings')}${link('f', 'styles')}</Relationships>`,
      'xl/workbook.xml': '<x:workbook><x:sheet name="Notes" r:id="a"/><x:sheet name="Words" r:id="b"/></x:workbook>',
      'xl/s.xml': '<sst><si><r><t>ri</t></r><r><t>ver</t></r><rPh><t>guide</t></rPh></si></sst>',
      'xl/f.xml':
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="2"/><xf numFmtId="16"/></cellXfs></styleSheet>',
      'xl/a.xml': sheetOf([text('Recorded')]),
      'xl/b.xml': sheetOf([
        text('word') + text('tag'),
        ...cells.map((cell) => `${cell}${text('X')}<c s="3"><v>9</v></c>`),
      ]),
    }
    const bytes = zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])))
    return { name: 'book.xlsx', bytes }
  }

  test('cells are read as they are shown, from the sheet with a header', () => {
    const cells = ['<c t="s"><v>0</v></c>', '<c s="1"><v>7</v></c>', '<c s="2"><v>1.5</v></c>', '<c t="b"><v>1</v></c>']
    const words = read(workbook(...cells, '<c><v>0.30000000000000004</v></c>', text("'=ka")))
    expect(shown(words)).toEqual(['river/X 007/X 1.50/X TRUE/X 0.3/X =ka/X'])
    expect(words).toMatchObject({ settled: { sheet: 'Words' }, offered: { sheet: ['Notes', 'Words'] } })
    expect(shown(read(workbook(...cells), { sheet: 'Notes' }))).toEqual(['Recorded'])
  })

  test.each(['<c s="3"><v>45355</v></c>', '<c t="e"><f>ka</f><v>#NAME?</v></c>'])('%s is no word', async (cell) => {
    expect(await problemFrom(() => read(workbook(cell)))).toMatchObject({ code: 'malformed-file', line: 2 })
  })

  test('word lists and tag sets come from workbooks too', () => {
    const book = (...rows) => ({ name: 'list.xlsx', bytes: workbookOf(rows) })
    expect(readWordList(book(['Word', 'POS'], ['=ka', 'PART']))).toEqual([{ line: 2, form: '=ka', tag: 'PART' }])
    expect(readTagSetFile(book(['tag', 'upos'], ['n', 'NOUN']))).toMatchObject([{ name: 'n', upos: ['NOUN'] }])
  })

  test('one that would unpack past the limit is refused unopened', async () => {
    const bytes = Buffer.from(zipSync(unzipSync(workbook().bytes)))
    const directory = bytes.indexOf('PK\x01\x02')
    bytes.writeUInt32LE(600_000, directory + 20)
    bytes.writeUInt32LE(600_000_000, directory + 24)
    const padded = Buffer.concat([bytes.subarray(0, directory), Buffer.alloc(600_000), bytes.subarray(directory)])
    padded.writeUInt32LE(directory + 600_000, padded.length - 6)
    expect((await problemFrom(() => read({ name: 'big.xlsx', bytes: padded }))).code).toBe('limit-exceeded')
  })
})

describe('vertical and inline text', () => {
  test.each<[string, string, object]>([
    ['vertical', 'Rain NOUN\nfell  VERB\n\nGo VERB', {}],
    ['vertical', 'Word\tPOS\nRain\tNOUN\nfell\tVERB\n\nGo\tVERB', {}],
    ['vertical', '<?xml version="1.0"?>\n<s>\n&#82;ain\tNOUN\n\nfell\tVERB\n</s>\t\n<s id="2">\nGo\tVERB\n</s>', {}],
    ['vertical', 'Rain\train\tNOUN\nfell\tfall\tVERB\n\nGo\tgo\tVERB', { columns: 'form,-,tag' }],
    ['inline', '  Rain|NOUN\tfell|VERB\r\n\r\nGo|VERB', {}],
  ])('%s: %j', (format, content, options) => {
    expect(shown(read(fileOf('t.txt', content), { format, ...options }))).toEqual(TWO)
  })

  test('glue leaves no space', () => {
    expect(read(fileOf('t.vrt', '<s>\nGo\n<g/>\n!\n</s>')).text).toBe('Go!')
  })

  test('a tag may hold an underscore, and a word without one is reported', () => {
    const text = read(fileOf('t.txt', 'ghar/N_NN hai/V_VM na'), { format: 'inline' })
    expect(shown(text)).toEqual(['ghar/N_NN hai/V_VM na'])
    expect(text.notes).toHaveLength(1)
  })

  test('plain text is not inline, and too many tags are refused', async () => {
    const refusal = async (content) =>
      (await problemFrom(() => read(fileOf('t.txt', content), { format: 'inline' }))).code
    expect(await refusal('Tea and/or milk')).toBe('malformed-file')
    expect(await refusal(Array.from({ length: 257 }, (_, at) => `a/T${at}`).join(' '))).toBe('limit-exceeded')
  })
})

test.each<[string, object, string[]]>([
  ['Rivers\nThe\tDET\nold\tADJ\nmill\tNOUN\n', {}, ['The/DET old/ADJ mill/NOUN']],
  ['Rivers\t\n\nThe\tDET\nold\tADJ\nRivers\tNOUN\n', {}, ['The/DET old/ADJ Rivers/NOUN']],
  ['Rivers\nThe\tDET\nold\tADJ\nmill\tNOUN\n', { headerLine: 0 }, ['Rivers The/DET old/ADJ mill/NOUN']],
  ['Rivers\nThe\tDET\nold\nmill\tNOUN\nfell\tVERB\n', {}, ['Rivers The/DET old mill/NOUN fell/VERB']],
])('one word above a headless table is a title if no other word lacks a tag: %j %o', (content, options, sentences) => {
  const text = read(fileOf('t.tsv', content), options)
  expect(shown(text)).toEqual(sentences)
  expect(/from "Rivers"/.test(text.notes!.join())).toBe(!sentences[0].startsWith('Rivers'))
  expect(shown(read(fileOf('t.tsv', content), text.reading))).toEqual(sentences)
})

describe('a table of answers about words', () => {
  const rowsIn = (text) => readDivisionTable('a.csv', readSheet(fileOf('a.csv', text)))

  test("gives each token's words", () => {
    expect(rowsIn('Sentence;Start;Token;Words\n1;0;del;de  el\n2.0;7;a b;a b\n')).toEqual([
      { line: 2, sentence: 1, start: 0, token: 'del', words: ['de', 'el'] },
      { line: 3, sentence: 2, start: 7, token: 'a b', words: ['a b'] },
    ])
    expect(rowsIn('sentence,position,token,tag\n1,1,del,X\n')).toBeUndefined()
  })

  test('refuses a row without words, unless it is an unanswered question', async () => {
    expect(await problemFrom(() => rowsIn('sentence,start,token,words\n1,0,del,\n'))).toMatchObject({ line: 2 })
    expect(rowsIn('sentence,start,token,suggestion,words\n1,0,del,de el,\n')).toEqual([])
  })
})
