import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { accuracyOf, defaultRun } from '../../src-main/evaluation/simulation'
import { rulesOfEntries } from '../../src-main/knowledge/pack'
import { CLUSTERINGS } from '../../src-main/classes/clusterings'
import { analysePart, analyseSpelling, analyseStates } from '../../src-main/learner/analysis'
import { prepareText } from '../../src-main/learner/evidence'
import { learn, suggestionsAt } from '../../src-main/learner/learn'
import { chooseQuestions } from '../../src-main/learner/questions'
import { findPossibleMistakes, missingTags } from '../../src-main/learner/review'
import { trainingExamplesOf } from '../../src-main/learner/training-data'
import { contingencyOf, manyToOne } from '../../src-main/mapping/contingency'
import { SOURCES, tagWords } from '../../src-main/tagging/tagging'
import { TOY_LEXICON, toyText, wordsFrom } from '../support/toys'
import { settingOf, TAGS, toyGold } from './setting'

const toy = settingOf(toyText(150))
const gold = toyGold(150)
const firstLabels = (count) => range(count).map((word) => [word, gold[word]])
const packOf = (rules) => [{ name: 'toy', description: '', strength: 'hard', rules }]
const tagging = ({ text, vocabulary }, trainingData) =>
  tagWords(vocabulary, trainingData.labels, trainingData.run, learn(text, trainingData))
const ask = ({ text }, trainingData, request) => chooseQuestions(text, trainingData, learn(text, trainingData), request)

test('a few sentences teach the toy grammar', () => {
  const { tagOf, sourceOf, confidence } = tagging(toy, toy.teach(firstLabels(60)))
  expect(accuracyOf(tagOf, gold)).toBe(1)
  expect(new Set(Array.from(sourceOf.subarray(60), (source) => SOURCES[source]))).toEqual(new Set(['learner']))
  expect(confidence.every((probability) => probability > 0.3 && probability <= 1)).toBe(true)
})

test('names alone teach it, and so does a dictionary', () => {
  const names = manyToOne(contingencyOf(toy.run.words.states, toy.run.mapping.length, gold, TAGS.length))
  const named = tagging(toy, toy.teach([], [], names))
  expect(accuracyOf(named.tagOf, gold)).toBeGreaterThan(0.95)
  expect(SOURCES[named.sourceOf[0]]).toBe('learner')
  const entries = TAGS.flatMap((tag) => TOY_LEXICON[tag].map((form) => [form, tag]))
  const listed = settingOf(toyText(150), [{ ...packOf(rulesOfEntries(entries))[0], strength: 8 }])
  const { tagOf, sourceOf } = tagging(
    listed,
    listed.teach(
      [],
      [],
      listed.run.mapping.map(() => -1),
    ),
  )
  expect(accuracyOf(tagOf, gold)).toBe(1)
  expect(SOURCES[sourceOf[0]]).toBe('learner')
})

test('it is silent while most states are untouched, and their names stand in', () => {
  const mapping = toy.run.mapping.with(toy.run.words.states[0], 0)
  const trainingData = toy.teach([[1, gold[1]]], [], mapping)
  const prediction = learn(toy.text, trainingData)
  expect(prediction.isSilent).toBe(true)
  expect(suggestionsAt(prediction, 5)).toEqual([])
  expect(new Set(Array.from(tagging(toy, trainingData).sourceOf, (source) => SOURCES[source]))).toEqual(
    new Set(['state', 'label', undefined]),
  )
})

test('no suggestion breaks a hard rule, whatever the labels say', () => {
  const ruled = settingOf(toyText(150), packOf([{ kind: 'only', tags: ['ADJ', 'VERB'], match: { forms: ['heron'] } }]))
  const prediction = learn(ruled.text, ruled.teach(firstLabels(100)))
  const herons = ruled.text.lexicon.occurrences.of(ruled.text.lexicon.forms.indexOf('heron'))
  expect(new Set([...herons].flatMap((word) => suggestionsAt(prediction, word).map(({ tag }) => TAGS[tag])))).toEqual(
    new Set(['ADJ', 'VERB']),
  )
})

test('context tells the uses of one form apart', () => {
  const source = toyText(150).replaceAll('mended', 'net')
  const ambiguous = settingOf(source)
  expect(accuracyOf(tagging(ambiguous, ambiguous.teach(firstLabels(250))).tagOf, gold)).toBe(1)
})

test('the order of the labels changes neither tags nor questions', () => {
  const forms = [
    ['the', 0],
    ['boat', 2],
  ]
  const [one, other] = [toy.teach(firstLabels(30), forms), toy.teach(firstLabels(30).reverse(), forms.toReversed())]
  expect(learn(toy.text, other)).toEqual(learn(toy.text, one))
  expect(ask(toy, other, { count: 10 })).toEqual(ask(toy, one, { count: 10 }))
})

test('questions leave out what is labelled or excluded, and a longer list begins with a shorter one', () => {
  const trainingData = toy.teach(firstLabels(10), [['the', 0]])
  const excluded = range(50).map((at) => 20 + at)
  const all = ask(toy, trainingData, { count: 1e6, excluded })
  const { forms, formOf } = toy.text.lexicon
  expect(all.toSorted((a, b) => a - b)).toEqual(
    range(gold.length).filter((word) => word >= 10 && !excluded.includes(word) && forms[formOf[word]] !== 'the'),
  )
  expect(ask(toy, trainingData, { count: 7, excluded })).toEqual(all.slice(0, 7))
})

test('the first questions reach every tag', () => {
  expect(new Set(ask(toy, toy.teach(), { count: 25 }).map((word) => gold[word])).size).toBe(TAGS.length)
})

test('an analysis made in parts is the same, and it serves text with unseen forms', () => {
  const parts = CLUSTERINGS.map((_, part) => analysePart(toy.words, 1, part)).reverse()
  const found = { words: toy.words, seed: 1, classes: Object.assign({}, ...parts) }
  const vectors = analyseSpelling(structuredClone(found))
  expect({ ...analyseStates(structuredClone(found)), vectors }).toEqual(toy.analysis)
  const words = wordsFrom(`${toyText(150)}the otter chased a boat .\nevery miller chased the otter .`)
  const run = defaultRun({ ...toy, words, seed: 1 }, 'guided')
  const prediction = learn(prepareText(words, toy.analysis), { ...toy.teach(firstLabels(100)), run })
  expect([1, 2].map((at) => TAGS[suggestionsAt(prediction, gold.length + at)[0].tag])).toEqual(['NOUN', 'VERB'])
})

test.each([
  ['one word', 'word', TAGS],
  ['a single tag', toyText(3), ['X']],
  ['50 words', toyText(7), TAGS],
])('%s can be asked about and labelled to the end', (_name, source, tags) => {
  const tiny = settingOf(source, [], tags)
  const all = range(tiny.words.formOf.length)
  expect(ask(tiny, tiny.teach(), { count: 100 })).toHaveLength(all.length)
  for (const labelled of [[], [0], all]) {
    const trainingData = tiny.teach(labelled.map((word) => [word, 0]))
    const prediction = learn(tiny.text, trainingData)
    expect(prediction.probabilities.every((probability) => probability >= 0 && probability <= 1)).toBe(true)
    expect(ask(tiny, trainingData, { count: 100 })).toHaveLength(all.length - labelled.length)
    expect(findPossibleMistakes(tiny.text, trainingData)).toEqual([])
    expect(missingTags(tiny.text, trainingData, prediction)).toHaveLength(tags.length - Math.min(1, labelled.length))
  }
})

test('a mistake among good labels is found, with the tag that was meant', () => {
  const mistakes = findPossibleMistakes(toy.text, toy.teach([...firstLabels(300), [42, (gold[42] + 1) % TAGS.length]]))
  expect(mistakes).toMatchObject([{ word: 42, suggestion: { tag: gold[42] } }])
})

test('a tag without an example is pointed out, with words that may have it', () => {
  const ADP = TAGS.indexOf('ADP')
  const labels = firstLabels(200).filter(([, tag]) => tag !== ADP)
  const hinted = settingOf(
    toyText(150),
    packOf([{ kind: 'reserve', tags: ['ADP'], match: { forms: TOY_LEXICON.ADP } }]),
  )
  for (const [{ text, teach }, isGuess] of [
    [toy, true],
    [hinted, false],
  ]) {
    const missing = missingTags(text, teach(labels), learn(text, teach(labels)), 2)
    expect(missing).toMatchObject([{ tag: ADP, isGuess }])
    expect(missing[0].candidates.map((word) => gold[word])).toEqual([ADP, ADP])
  }
})

test('with every word of a large text labelled, the one example of a tag is still learned from', () => {
  const { text, teach } = settingOf(`${toyText(2000)}alas`, [], [...TAGS, 'INTJ'])
  const labels = [...toyGold(2000), TAGS.length].map((tag, word) => [word, tag])
  const { examples } = trainingExamplesOf(text.lexicon, teach(labels))
  expect(examples.length).toBeLessThan(labels.length)
  expect(new Set(examples.map(({ word }) => text.lexicon.formOf[word])).size).toBe(text.lexicon.forms.length)
})

test('background text is never asked about, and does not keep the learner silent', () => {
  const { text, teach } = settingOf(toyText(20) + 'foo bar baz qux\n'.repeat(200))
  const ownWords = toyGold(20).length
  const isAskable = Uint8Array.from(text.lexicon.formOf, (_, word) => Number(word < ownWords))
  const trainingData = { ...teach(firstLabels(40)), isAskable }
  expect(learn(text, teach(firstLabels(40))).isSilent).toBe(true)
  expect(learn(text, trainingData).isSilent).toBe(false)
  expect(ask({ text }, trainingData, { count: 1e6 }).toSorted((a, b) => a - b)).toEqual(range(ownWords).slice(40))
  const missing = missingTags(text, { ...teach(), isAskable }, learn(text, teach()))
  expect(Math.max(...missing.flatMap(({ candidates }) => candidates))).toBeLessThan(ownWords)
})

test("another tagger's hints teach it, and labels overrule them", () => {
  const { forms, occurrences } = toy.text.lexicon
  const [herons, [NOUN, ADJ]] = [
    occurrences.of(forms.indexOf('heron')),
    ['NOUN', 'ADJ'].map((tag) => TAGS.indexOf(tag)),
  ]
  const tagOf = gold.map((tag, word) => (herons.includes(word) ? ADJ : tag))
  const hints = { tagOf, confidence: new Float32Array(gold.length).fill(0.9) }
  expect(accuracyOf(tagging(toy, { ...toy.teach(), hints }).tagOf, tagOf)).toBeGreaterThan(0.98)
  expect(tagging(toy, { ...toy.teach([[herons[0], NOUN]]), hints }).tagOf).toEqual(gold)
})
