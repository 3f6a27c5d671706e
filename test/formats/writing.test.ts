import { describe, expect, test } from 'vitest'
import { joinWithNext } from '../../src-main/corpus/redivide'
import { labelRows, mappingRows, readLabelTable } from '../../src-main/formats/tables/label-table'
import { TABLE_FORMATS, writeTable } from '../../src-main/formats/tables/word-table-writer'
import { readRows } from '../../src-main/formats/io/table'
import { lexiconRows, readWordList } from '../../src-main/formats/tables/word-list'
import { SOURCES } from '../../src-main/tagging/tagging'
import { fileOf, problemFrom } from '../support/toys'
import { fixture, read, readBack, shown, taggedFrom, textIn, written } from './support'

const tagged = (inline) => taggedFrom(read(fileOf('t.txt', inline), { format: 'inline' }))

describe('CoNLL-U', () => {
  test('raw text gets a document, ids, one line of text and its spacing', () => {
    const blanks = '\t_'.repeat(7)
    expect(textIn(written(taggedFrom(read(fileOf('t.txt', 'Go\r\nnow!'))), 'conllu'))).toBe(
      `# newdoc id = story.txt\n# sent_id = 1\n# text = Go now!\n1\tGo${blanks}\t_\n2\tnow${blanks}\tSpaceAfter=No\n3\t!${blanks}\t_\n\n`,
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
    const { document } = joinWithNext(text.documents[0], 1, () => 100)
    text.tagging.tagOf = text.tagging.tagOf.filter((_, word) => word !== 2)
    const output = written({ ...text, documents: [document] }, 'conllu')
    expect(shown(read(output))[0]).toBe('Volvimos/VERB del/ADP puerto/NOUN ./PUNCT')
    expect(textIn(output).split('\n\n')[1]).toBe(textIn(file).split('\n\n')[1])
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

test.each(['conllu', 'jsonl', 'csv', 'xlsx'])("a machine's guesses do not come back from %s as labels", (format) => {
  const text = { ...tagged(SOURCES.map((source) => `${source}s/X`).join(' ')), provenance: true }
  text.tagging.sourceOf = Int8Array.from(SOURCES.keys())
  expect(shown(readBack(text, format))).toEqual(['labels/X audits/X forms/X rules learners states'])
  expect(readBack(text, format, { keepGuesses: true }).tags.tagOf).not.toContain(-1)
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

  test('an export that is read as labels marks its guesses', () => {
    const text = tagged('a/X b/X')
    text.tagging.sourceOf[1] = SOURCES.indexOf('learner')
    expect(readLabelTable(written(text, format)).map(({ isGuess }) => isGuess)).toEqual([undefined, true])
  })
})
