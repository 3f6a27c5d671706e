import { gunzipSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { range, rowOf } from '../../src-main/arrays'
import { readTaggerFile, writeTaggerFile } from '../../src-main/formats/definitions/tagger-file'
import { fitModel, learn } from '../../src-main/learner/learn'
import { withoutWithheldForms } from '../../src-main/learner/withholding'
import { seededRandom } from '../../src-main/random'
import { tagWith } from '../../src-main/tagging/tagger'
import { SOURCES, tagWords } from '../../src-main/tagging/tagging'
import { settingOf, TAGS, toyGold } from '../learner/setting'
import { fileOf, problemFrom, toyText, wordsFrom } from '../support/toys'

const rules = [{ kind: 'only', tags: ['ADJ'], match: { suffix: ['ish'], matchCase: true } }]
const toy = settingOf(toyText(150), [{ name: 'toy', description: '', strength: 'hard', rules }])
const gold = toyGold(150)
const trainingData = toy.teach(
  range(80).map((word) => [word, gold[word]]),
  [['alas', 4]],
)
const [model, prediction] = [fitModel(toy.text, trainingData), learn(toy.text, trainingData)]
const tagger = {
  ...{ language: 'und', letters: "'", abbreviations: ['etc.'], knownTokens: ['boat'], model },
  tags: TAGS.map((name, hue) => ({ name, description: '', upos: [name], hue })),
  splitRules: [{ token: '*s', words: '* s', rest: 'known' }],
  formLabels: trainingData.labels.ofForm,
  knowledge: toy.knowledge,
  knowledgePositions: range(TAGS.length),
  origin: { words: gold.length, labels: 81, annotators: ['A'], audit: null },
}
const bytes = Buffer.from(await writeTaggerFile(tagger))
const headingLength = bytes.indexOf('\n') + 1
const storedIn = (file) => JSON.parse(gunzipSync(file.subarray(headingLength)).toString())
const read = (bytes) => readTaggerFile({ name: 'a.tagger', bytes })

const random = seededRandom(1)
const NEW_FORMS = ['otter', 'Otter', 'boats', 'greyish', 'alas', '42', '𐐨𐐩𐐪𐐫𐐬', '?']
const newText = toyText(40, 2).replace(/\S+/g, (form) => (random() < 0.3 ? NEW_FORMS[Math.floor(random() * 8)] : form))

test("it gives the studied text the project's own tags", () => {
  const ofProject = tagWords(toy.vocabulary, { ...trainingData.labels, ofWord: new Map() }, toy.run, prediction)
  expect(tagWith(tagger, toy.words)).toEqual({ ...ofProject, values: {} })
})

test('unseen forms are tagged by their neighbours, by rules and by form labels', () => {
  const { tagOf, sourceOf } = tagWith(tagger, wordsFrom('the otter chased a greyish boat alas'))
  expect(Array.from(tagOf, (tag) => TAGS[tag]).join(' ')).toBe('DET NOUN VERB DET ADJ NOUN ADP')
  expect([1, 4, 6].map((word) => SOURCES[sourceOf[word]])).toEqual(['learner', 'rule', 'form'])
})

test('a sentence gets the same tags and probabilities alone as among others', () => {
  const together = tagWith(tagger, wordsFrom(newText))
  const alone = newText
    .trim()
    .split('\n')
    .map((line) => tagWith(tagger, wordsFrom(line)))
  for (const field of ['tagOf', 'confidence'])
    expect(alone.flatMap((own) => [...own[field]])).toEqual([...together[field]])
  expect(tagWith(tagger, wordsFrom('')).tagOf).toHaveLength(0)
})

test('saved and loaded, it is the same tagger', async () => {
  const loaded = await read(bytes)
  expect({ ...loaded, model }).toEqual(tagger)
  expect(tagWith(loaded, wordsFrom(newText))).toEqual(tagWith(tagger, wordsFrom(newText)))
})

test("the file's lists are sorted, so that their order spells out no sentence", () => {
  const { study, first, second } = storedIn(bytes).model
  const keys = [...first.plain.layers, ...second.plain.layers].map(([, own]) => own)
  for (const list of [study.forms, study.vectors.pieces, ...keys])
    expect(list).toEqual(list.toSorted((a, b) => (a < b ? -1 : 1)))
})

test('a foreign or newer file is refused as such', async () => {
  for (const text of ['', 'SQLite format 3'])
    expect(await problemFrom(() => readTaggerFile(fileOf('a', text)))).toMatchObject({
      code: 'unknown-format',
      file: 'a',
    })
  const newer = await problemFrom(() => readTaggerFile(fileOf('a', 'Tagwright tagger, version 99\n')))
  expect(newer.cause).toMatch(/newer/)
})

test('a file that is cut short or changed is refused', async () => {
  const places = range(20).map((at) => headingLength + 10 + Math.floor((at * (bytes.length - headingLength - 10)) / 20))
  for (const at of places) {
    for (const damaged of [bytes.subarray(0, at), bytes.map((byte, place) => (place === at ? byte ^ 16 : byte))])
      expect((await problemFrom(() => read(damaged))).code).toBe('malformed-file')
  }
})

test.each([
  (stored) => stored.tags.pop(),
  (stored) => stored.knowledge.tags.fill('other'),
  (stored) => stored.model.study.forms.pop(),
  (stored) => stored.model.study.clusterings.reverse(),
  (stored) => stored.model.tags.pop(),
  (stored) => (stored.model.first.plain.steps = 'AAAA'),
  (stored) => (stored.model.study.company.columns = stored.model.study.company.values),
  (stored) => (stored.knowledge.packs[0].rules[0].match.pattern = '('),
])('a file whose parts do not fit is refused: %s', async (change) => {
  const stored = storedIn(bytes)
  change(stored)
  const changed = Buffer.concat([bytes.subarray(0, headingLength), gzipSync(JSON.stringify(stored))])
  expect((await problemFrom(() => read(changed))).code).toBe('malformed-file')
})

test.each([
  ['lists', '[],'.repeat(3e6)],
  ['spaces', ' '.repeat(20e6)],
])('a small file that unpacks to millions of %s is refused unread', async (_, filling) => {
  const bomb = Buffer.concat([bytes.subarray(0, headingLength), gzipSync(`{"tags":[${filling}0]}`)])
  expect(await problemFrom(() => read(bomb))).toMatchObject({ code: 'limit-exceeded', file: 'a.tagger' })
})

test('withholding changes nothing in a model whose forms all occur twice', () => {
  expect(Math.min(...model.study.counts)).toBeGreaterThan(1)
  const same = { ...tagger, model: withoutWithheldForms(model, toy.text, trainingData.labels) }
  expect(tagWith(same, wordsFrom(newText))).toEqual(tagWith(tagger, wordsFrom(newText)))
})

test('the weights of a form and its neighbours follow the form when others are withheld', () => {
  const rare = settingOf(`aardvark abbey .\n${toyText(60)}`)
  const taught = rare.teach(range(60).map((word) => [word + 3, toyGold(60)[word]]))
  const whole = fitModel(rare.text, taught)
  const weightsByForm = ({ study, first: { plain }, tags }) =>
    Array.from(plain.rows.get('form and class of 16 before'), ([key, row]) => [
      study.forms[Math.floor(key / 17)],
      key % 17,
      rowOf(plain.weights, row, tags.length + 1),
    ])
  const withheld = withoutWithheldForms(whole, rare.text, taught.labels)
  expect(withheld.study.forms).not.toContain('aardvark')
  expect(weightsByForm(withheld)).toEqual(weightsByForm(whole))
})

test.each([
  [{ decisionsSince: 3 }, { decisionsSince: 3 }],
  [{ biased: false }, { decisionsSince: null }],
  [{ biased: true }, null],
])('an audit that was stored with %o loads with %o', async (stored, loaded) => {
  const figure = { answered: 50, accuracy: 0.8, low: 0.7, high: 0.9 }
  const json = storedIn(bytes)
  json.origin.audit = { ...figure, ...stored }
  const { origin } = await read(Buffer.concat([bytes.subarray(0, headingLength), gzipSync(JSON.stringify(json))]))
  expect(origin.audit).toEqual(loaded && { ...figure, ...loaded })
})
