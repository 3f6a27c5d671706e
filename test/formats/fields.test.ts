import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLabelTable } from '../../src-main/formats/tables/label-table'
import { TextBuilder } from '../../src-main/formats/text-builder'
import { parseJsonl } from '../support/sandbox'
import { fileOf } from '../support/toys'
import { fixture, pairsOf, read, readBack, taggedFrom, textIn, written } from './support'

const exported = (text, format) => textIn(written(taggedFrom(text), format)).replace(/^\uFEFF/, '')
const linesOf = (text) => parseJsonl(exported(text, 'jsonl'))
const fieldsIn = (file) => linesOf(read(file)).map(({ fields }) => fields)

test("a CoNLL-U document's and paragraph's comments hold until the next", () => {
  const comments = [
    '# newdoc id = a\n# meta::genre = tale\n# newpar id = p\n# text = x\n# who = A = B\n# note',
    '# newpar',
    '# newdoc',
  ]
  const file = fileOf('a.conllu', comments.map((lines) => `${lines}\n1\tx${'\t_'.repeat(8)}\n\n`).join(''))
  const document = { 'newdoc id': 'a', 'meta::genre': 'tale' }
  expect(fieldsIn(file)).toEqual([{ ...document, 'newpar id': 'p', who: 'A = B' }, document, {}])
})

test('the structures around a sentence give it fields, and those inside it do not', () => {
  expect(fieldsIn(fixture('table/corpus.vrt'))[1]).toEqual({ id: 'shop', year: '2024', n: '2' })
  expect(fieldsIn(fixture('table/declared-columns-vrt.vrt'))[1]).toEqual({ text_id: 'piha', id: '2' })
})

test("a table's other columns go out again", () => {
  const text = read(fileOf('a.csv', 'sentence,word,gloss,tag,speaker,lemma\n1,kisuru,PL|fish,n,A,suru\n1,mo,,v,A,\n'))
  expect(exported(text, 'csv').split('\n', 2)).toEqual([
    'document,sentence,position,form,tag,source,confidence,state,text,lemma,gloss,speaker,lemma_source',
    'story.txt,1,1,kisuru,n,label,1,,kisuru mo,suru,"PL|fish",A,label',
  ])
  expect(exported(text, 'vertical')).toContain(
    'word pos lemma gloss -->\n<text id="story.txt">\n<p>\n<s speaker="A">\nkisuru\tn\tsuru\tPL|fish\n',
  )
  expect(exported(text, 'conllu')).toContain(
    '# speaker = A\n# tag_column = xpos\n1\tkisuru\tsuru\t_\tn\t_\t_\t_\t_\tGloss=PL\\pfish\n',
  )
})

test("a treebank's ids do not mislead a reader of labels", () => {
  const text = read(fixture('conllu/multiword-range.conllu'))
  expect(readLabelTable(written(taggedFrom(text), 'csv')).at(-1)?.target).toMatchObject({ sentence: 2, position: 4 })
})

test.each([
  ['its own ids', 'sentence,word\nT-007,a\nT-007,b\nT-009,c\n', [{ sent_id: 'T-007' }, { sent_id: 'T-009' }]],
  ['numbers with gaps', 'sentence,word\n5,a\n,b\n9,c\n', [{ sent_id: '5' }, { sent_id: '9' }]],
  ['plain numbers', 'sentence,word\n1,a\n1,b\n2,c\n', [{}, {}]],
  ['a column of titles', 'Text,sentence,word\nFrog,1,a\nFrog,1,b\nPear,2,c\n', [{ Text: 'Frog' }, { Text: 'Pear' }]],
  ['the text of its sentences', 'Text,sentence,word\nab,1,a\nab,1,b\nc,2,c\n', [{}, {}]],
])('a spreadsheet with %s keeps what is its own', (_, table, fields) => {
  const text = read(fileOf('a.csv', table))
  expect(linesOf(text).map((line) => line.fields)).toEqual(fields)
  for (const format of ['csv', 'conllu', 'vertical'])
    expect(linesOf(readBack(taggedFrom(text), format)).map((line) => line.fields)).toMatchObject(fields)
})

test("a spreadsheet's own ids of words are kept", () => {
  const [{ words }] = linesOf(read(fileOf('a.csv', 'sentence,word id,word\n1,w1,a\n1,w2,b\n')))
  expect(words.map(({ columns }) => columns)).toEqual([{ 'word id': 'w1' }, { 'word id': 'w2' }])
})

test("a treebank's other columns go out into the other formats", () => {
  const file = fixture('conllu/comments-and-all-columns.conllu')
  const text = taggedFrom(read(file), file)
  expect(parseJsonl(textIn(written(text, 'jsonl')))[0].words[1]).toMatchObject({
    lemma: 'turn',
    features: 'Mood=Ind|Tense=Pres',
    columns: { xpos: 'VBP', head: '0', deprel: 'root', deps: '0:root', misc: 'Checked' },
  })
  expect(textIn(written(text, 'csv'))).toContain(',text,lemma,features,gloss,xpos,head,deprel,deps,misc,')
  expect(textIn(written(text, 'vertical'))).toContain('turn\tVERB\tturn\tMood=Ind|Tense=Pres\t\tVBP\t0\troot\t')
  expect(pairsOf(readBack(text, 'csv'))).toEqual(pairsOf(read(file)))
})

test('jsonl places each token in code points, in a text that keeps its spaces', () => {
  const [{ text, words }] = linesOf(read(fileOf('a.txt', '𐐀𐐯  ran.')))
  expect([text, ...words.map(({ start, end }) => `${start}-${end}`)]).toEqual(['𐐀𐐯  ran.', '0-2', '4-7', '7-8'])
})

const textOf = (...pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 })
    .map((chosen) => chosen.join('').trim())
    .filter(Boolean)
const SIGNS = [...'aZé字😀7"\',;|/_#=+-@<>&.\\[]', '<s>', '&amp;', '_x0041_']
const form = textOf(...SIGNS)
const value = textOf(...SIGNS, ' ', '\n', '\t')
const name = fc.oneof(
  textOf(...SIGNS, ' ', '\n'),
  fc.constantFrom('__proto__', 'constructor', 'text', 'tag', 'POS', 'word', 'sent_id', 'newdoc id', 'newpar', 'source'),
  fc.constantFrom('field:a', 'column:a', 'multiword_token', 'tag_column', 'global.columns', 'gloss'),
  fc.constantFrom('lemma', 'Feats', 'tag_guess', 'lemma source', 'xpos', 'confidence'),
)
const TAG_SETS = [
  ['NOUN', 'VERB'],
  ['n', 'verb', 'ideo'],
  ['NOUN', 'x|y', '-LRB-', '"', '='],
]
const word = fc.record({ form, tag: fc.nat(5), values: fc.tuple(value, value) })
const token = fc.record({
  written: form,
  gap: fc.constantFrom('', ' ', '  ', '\u00A0'),
  words: fc.array(word, { minLength: 1, maxLength: 2 }),
})
const sentence = fc.record({
  tokens: fc.array(token, { minLength: 1, maxLength: 4 }),
  fields: fc.array(fc.tuple(name, value), { maxLength: 3 }),
})
const texts = fc
  .tuple(
    fc.array(sentence, { minLength: 1, maxLength: 3 }),
    fc.uniqueArray(name, { maxLength: 2 }),
    fc.constantFrom(...TAG_SETS),
  )
  .map(([sentences, columnNames, tags]) => {
    const builder = new TextBuilder('t', {})
    for (const { tokens, fields } of sentences) {
      let text = ''
      for (const { written, gap, words } of tokens) {
        builder.beginToken(written, words.length, 1)
        for (const { form, tag, values } of words) {
          const columns = Object.fromEntries(columnNames.map((own, at) => [own, values[at]]))
          builder.addWord(form, tags[tag], 1, true, { columns })
        }
        text += (words.length > 1 ? written : words[0].form) + gap
      }
      builder.endSentence(text, Object.fromEntries(fields))
    }
    return builder.build()
  })

const tokensIn = (lines) => lines.map(({ text, words }) => [text, words.map(({ start, end }) => [start, end])])
/** A table cannot tell a field from a column that has one value in each sentence. */
const factsIn = (lines) =>
  lines.map(({ fields, words }) =>
    words.map(({ columns = {} }) =>
      [fields, columns]
        .flatMap(Object.entries)
        .filter(([, given]) => given)
        .map((fact) => fact.join('='))
        .sort(),
    ),
  )

test.each(['conllu', 'inline', 'vertical', 'jsonl', 'csv', 'xlsx'])('%s gives back all that it can hold', (format) => {
  const property = fc.property(texts, (text) => {
    const back = readBack(taggedFrom(text), format)
    expect(pairsOf(back)).toEqual(pairsOf(text))
    const [before, after] = [linesOf(text), linesOf(back)]
    if (format !== 'inline' && format !== 'vertical') expect(tokensIn(after)).toEqual(tokensIn(before))
    if (['jsonl', 'csv', 'xlsx'].includes(format)) expect(factsIn(after)).toEqual(factsIn(before))
    if (format === 'vertical') {
      // The document's id, or else its name, is the id of <text>.
      const withIds = before.map(({ fields: { 'newdoc id': id = 'story.txt', ...others }, words }) => ({
        fields: { ...others, id },
        words,
      }))
      expect(factsIn(after)).toEqual(factsIn(withIds))
    }
    if (format !== 'conllu') return
    before.forEach(({ fields }, at) => {
      const { sent_id: id, 'newdoc id': documentId, ...others } = fields
      const found = new Map(Object.entries(after[at].fields))
      for (const [own, given] of Object.entries<string>(others))
        expect(found.get(own)).toBe(given.replace(/[\n\t]+/g, ' '))
      if (id) expect(found.get('sent_id')).toContain(id.replace(/[\n\t]+/g, ' '))
      if (documentId) expect(found.get('newdoc id')).toBe(documentId.replace(/[\n\t]+/g, ' '))
    })
  })
  fc.assert(property, { seed: 1, numRuns: 90 })
})
