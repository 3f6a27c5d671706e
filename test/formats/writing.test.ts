import { describe, expect, test } from 'vitest'
import { carryOver } from '../../src-main/corpus/carry-over'
import { withHandDivisions } from '../../src-main/corpus/hand-divisions'
import { retyped } from '../../src-main/corpus/redivide'
import { labelRows, mappingRows, readLabelTable } from '../../src-main/formats/tables/label-table'
import { TABLE_FORMATS, writeTable } from '../../src-main/formats/tables/word-table-writer'
import { readRows } from '../../src-main/formats/io/table'
import { lexiconRows, readWordList } from '../../src-main/formats/tables/word-list'
import { TextBuilder } from '../../src-main/formats/text-builder'
import { fileOf, problemFrom } from '../support/toys'
import { fixture, read, readBack, shown, taggedFrom, textIn, written } from './support'

const tagged = (inline) => taggedFrom(read(fileOf('t.txt', inline), { format: 'inline' }))

describe('CoNLL-U', () => {
  test('raw text gets a document, ids, one line of text and its spacing', () => {
    const blanks = '\t_'.repeat(7)
    expect(textIn(written(taggedFrom(read(fileOf('t.txt', 'Go\r\nnow!'))), 'conllu'))).toBe(
      `# newdoc id = story.txt\n# newpar\n# sent_id = 1\n# text = Go now!\n1\tGo${blanks}\t_\n2\tnow${blanks}\tSpaceAfter=No\n3\t!${blanks}\t_\n\n`,
    )
  })

  test('a new paragraph says so, also after a journey through vertical text', () => {
    const text = taggedFrom(read(fileOf('t.txt', 'Go. Run.\n\nStop.')))
    for (const own of [text, taggedFrom(readBack(text, 'vertical'))])
      expect(
        textIn(written(own, 'conllu'))
          .match(/newpar|text = .*/g)!
          .join(),
      ).toBe('newpar,text = Go.,text = Run.,newpar,text = Stop.')
  })

  test('an id with a slash stays a field, and no cell has a run of spaces', () => {
    const table = 'sentence,word,gloss,lemma\nA/1,New  York,big  city,New  York\nA/1,is,be,be\n'
    expect(textIn(written(taggedFrom(read(fileOf('t.csv', table))), 'conllu'))).toContain(
      '# sent_id = 1\n# text = New York is\n# field:sent_id = A/1\n1\tNew York\tNew York\t_\t_\t_\t_\t_\t_\tGloss=big city\n',
    )
  })

  test('of several documents, each says where it begins, and only the ids that collide get a prefix', () => {
    const treebank = (...ids) =>
      fileOf('t.conllu', ids.map((id) => `# sent_id = ${id}\n1\tx${'\t_'.repeat(8)}\n\n`).join(''))
    const files = { a: treebank('s1', 's2'), 'in/b c': treebank('s2', '5'), raw: fileOf('t.txt', 'Go. Run.') }
    const documents = Object.entries(files).map(([name, file]) => ({
      ...taggedFrom(read(file), name === 'raw' ? undefined : file).documents[0],
      name,
    }))
    const text = { ...tagged('a/_ '.repeat(8)), documents }
    expect(
      textIn(written(text, 'conllu'))
        .match(/(?<=(?:newdoc id|sent_id) = ).*/g)!
        .join(' '),
    ).toBe('a s1 a-s2 in_b_c in_b_c-s2 5 raw raw-5 6')
  })

  test('a word that is retagged loses features that the project does not hold', () => {
    const file = fixture('conllu/comments-and-all-columns.conllu')
    const text = { ...taggedFrom(read(file), file), values: undefined }
    text.tagging.tagOf[1] = 0
    expect(textIn(written(text, 'conllu'))).toBe(
      textIn(file).replace('VERB\tVBP\tTense=Pres|Mood=Ind', 'NOUN\tVBP\t_').replace('Checked', 'Checked|FeatsGuess=_'),
    )
  })

  test('a changed tag changes one cell', () => {
    const file = fixture('conllu/comments-and-all-columns.conllu')
    const text = taggedFrom(read(file), file)
    text.tagging.tagOf[1] = 0
    expect(textIn(written(text, 'conllu'))).toBe(textIn(file).replace('VERB', 'NOUN'))
  })

  test('joining the words of a range leaves its token, and no other sentence changes', () => {
    const file = fixture('conllu/multiword-range.conllu')
    const text = taggedFrom(read(file), file)
    const [old] = text.documents
    const joined = withHandDivisions(old, { tokens: retyped(old, 1, ['del'], 'und'), openings: new Map() })
    const document = carryOver(old, joined, () => 100)
    text.tagging.tagOf = text.tagging.tagOf.filter((_, word) => word !== 2)
    const output = written({ ...text, values: undefined, documents: [document] }, 'conllu')
    expect(shown(read(output))[0]).toBe('Volvimos/VERB del/ADP puerto/NOUN ./PUNCT')
    expect(textIn(output).split('\n\n')[1]).toBe(textIn(file).split('\n\n')[1])
  })
})

test('vertical text from raw text has documents, paragraphs, sentences and glue', () => {
  const text = taggedFrom(read(fileOf('t.txt', 'Go <now>. Run\n\nStop')))
  text.documents[0].fields = { ...text.documents[0].fields, document: { año: '"1"' } }
  expect(textIn(written(text, 'vertical')).replaceAll('\t_', '').replaceAll('\n', ' ')).toBe(
    '<text id="story.txt" a_x00F1_o="&quot;1&quot;"> <p> <s> Go &lt; <g/> now <g/> &gt; <g/> . </s> <s> Run </s> </p> ' +
      '<p> <s> Stop </s> </p> </text> ',
  )
})

describe('separate tokens', () => {
  const rows = (text) =>
    textIn(text)
      .replaceAll('\t_', '')
      .replaceAll('\t', ' ')
      .match(/^\d.*|text = .*/gm)
  const divided = () => {
    const builder = new TextBuilder('t', {})
    for (const [written, ...forms] of [
      ["l'eau", "l'", 'eau'],
      ['du', 'de', 'le'],
      ['a b', 'a', 'b'],
      ['c d', 'x', 'y'],
    ]) {
      builder.beginToken(written, 2, 1)
      for (const form of forms) builder.addWord(form, undefined, 1, written !== "l'eau")
    }
    return taggedFrom(builder.build())
  }

  test('without them a divided token is a range, which never holds a space', () => {
    expect(rows(written(divided(), 'conllu'))!.join()).toBe(
      "text = l'eaudu a b cd,1-2 l'eau SpaceAfter=No,1 l',2 eau,3-4 du,3 de,4 le,5 a,6 b,7-8 cd,7 x,8 y",
    )
  })

  test('only words that spell their token become tokens', () => {
    const text = { ...divided(), separateTokens: true }
    expect(rows(written(text, 'conllu'))!.slice(1, 4)).toEqual(["1 l' SpaceAfter=No", '2 eau SpaceAfter=No', '3-4 du'])
    for (const format of ['jsonl', 'csv'])
      expect([...readBack(text, format).starts]).toEqual([0, 2, 5, 5, 8, 10, 12, 12])
  })

  test("a treebank's words keep their other columns", () => {
    const file = fixture('conllu/multiword-range.conllu')
    const output = textIn(written({ ...taggedFrom(read(file), file), separateTokens: true }, 'conllu'))
    expect(output).toBe(textIn(file).replace(/^2-3\tpintarlo.*\n(2.*)_\n(3.*)_$/m, '$1SpaceAfter=No\n$2SpaceAfter=No'))
  })
})

test.each([
  ['inline', 'Học sinh\tNOUN'],
  ['inline', 'ka\tn/v'],
  ['xlsx', `${'a'.repeat(40_000)}\tX`],
])('%s says what it cannot hold (%#)', async (format, row) => {
  const text = taggedFrom(read(fileOf('t.vert', row)))
  expect((await problemFrom(() => written(text, format))).code).toBe('unwritable-form')
})

test('more words than a sheet has rows are refused', async () => {
  const text = tagged('a/X')
  text.tagging.tagOf = new Int16Array(1_048_576)
  expect((await problemFrom(() => written(text, 'xlsx'))).code).toBe('limit-exceeded')
})

test.each(['conllu', 'jsonl', 'csv', 'xlsx'])('%s keeps the spacing', (format) => {
  expect(readBack(taggedFrom(read(fileOf('t.txt', 'Go (now), Ama!'))), format).text).toBe('Go (now), Ama!')
})

test('less probable tags can be left blank', () => {
  const text = { ...tagged('a/X b/X'), minConfidence: 0.7 }
  text.tagging.confidence.set([0.69, 0.7])
  expect(textIn(written(text, 'inline'))).toBe('a/_ b/X\n')
})

test('no cell of a CSV file is a formula', () => {
  const csv = textIn({ bytes: writeTable([['=ka', '-ing', '+ra', '@home', "'ana", "'=x", 3]], 'csv') })
  expect(csv).toBe("\uFEFF'=ka,'-ing,'+ra,'@home,'ana,''=x,3\n")
})

test('a cell that no spreadsheet could run is written as it is, and every cell is read back', () => {
  const harmless = ['--', '-', '+', '=', '@', '->', '+/-', '-5', '-0.5']
  const others = ['-1+1', '--x', '=1', '==', '-(1)', "'--"]
  const bytes = writeTable([harmless, others], 'csv')
  expect(textIn({ bytes })).toBe(`\uFEFF${harmless}\n${others.map((cell) => `'${cell}`)}\n`)
  expect(readRows({ name: 'a.csv', bytes }).map(({ cells }) => cells)).toEqual([harmless, others])
})

describe.each(TABLE_FORMATS)('in %s', (format) => {
  const saved = (rows) => ({ name: `t.${format}`, bytes: writeTable(rows, format) })

  test('the lexicon counts forms in NFC, and is a word list', () => {
    const rows = lexiconRows(tagged("=ka/PART é/X e\u0301/ADP é/ADP 'ana/_"))
    expect(rows.slice(1).join(' ')).toBe("é,ADP,2 é,X,1 =ka,PART,1 'ana,,1")
    expect(readWordList(saved(rows)).map(({ form }) => form)).toEqual(['é', 'é', '=ka'])
  })

  test('labels come back with their annotator, time and document', () => {
    const signed = { annotator: 'Ama', time: '2025-03-01T09:00:00.000Z' }
    const labels = [
      { ...signed, document: 'river.txt', sentence: 2, position: 3, form: '-ing', tag: '-LRB-' },
      { ...signed, form: '007', tag: 'NUM' },
    ]
    const target = { kind: 'word', sentence: 2, position: 3, form: '-ing' }
    expect(readLabelTable(saved(labelRows(labels)))).toEqual([
      { line: 2, ...signed, document: 'river.txt', tag: '-LRB-', target },
      { line: 3, ...signed, tag: 'NUM', target: { kind: 'form', form: '007' } },
    ])
  })

  test('the mapping is a label file', () => {
    expect(readLabelTable(saved(mappingRows([null, 'DET'])))).toEqual([
      { line: 3, tag: 'DET', target: { kind: 'state', state: 2 } },
    ])
  })
})
