import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { carryOver } from '../../src-main/corpus/carry-over'
import { withHandDivisions } from '../../src-main/corpus/hand-divisions'
import { joinedWithNext, newOpening, nextOpening, retyped } from '../../src-main/corpus/redivide'
import { tokenise } from '../../src-main/corpus/tokenise'
import { documentOf, shown } from '../formats/support'
import { problemFrom } from '../support/toys'

const tokens = (text, letters = '') => tokenise(text, { language: 'und', letters })
const takeIds = () => 100_000
const [A, B] = [100_000, 100_001]
const summary = (document) => [shown(document), [...document.wordIds]]
const withTokens = (source, given) => withHandDivisions(source, { tokens: given, openings: new Map() })
const story = documentOf(tokens('New\r\nYork sle\u0301pt. Go.'))

test('typed words need not spell the token, and take its encoding', () => {
  expect(retyped(story, 1, [' Yo  rk', 'the'], 'und')).toEqual([{ start: 5, end: 9, words: ['Yo', 'rk', 'the'] }])
  expect(retyped(story, 2, ['sl\u00e9', 'pt'], 'und')[0].words).toEqual(['sle\u0301', 'pt'])
  expect(retyped(story, 2, ['SL\u00c9PT'], 'und')[0].words).toEqual(['sle\u0301pt'])
})

test('words that are joined over a line break have one space, and can be split there again', () => {
  const joined = withTokens(story, [joinedWithNext(story, 0)])
  expect(shown(joined)).toEqual(['New␣York sle\u0301pt .', 'Go .'])
  expect(retyped(joined, 0, ['New York'], 'und')).toMatchObject([{ words: ['New York'] }])
  expect(withTokens(joined, retyped(joined, 0, ['New', 'York'], 'und')).starts).toEqual(story.starts)
})

test.each<[string, () => unknown]>([
  ['a token without words', () => retyped(story, 0, [' '], 'und')],
  ['another word', () => retyped(story, 0, ['Old'], 'und')],
  ['an invisible word', () => retyped(story, 0, ['New', '\u00ad'], 'und')],
  ['a token of too many words', () => retyped(story, 0, [...'abcdefghijklmnopqrstu'], 'und')],
  ['a split inside a character', () => retyped(tokens('𐐀𐐯'), 0, ['\ud801', '\udc00𐐯'], 'und')],
  ['a join across sentences', () => joinedWithNext(story, 3)],
  ['an empty sentence', () => newOpening(story, 4)],
  ['a join past the end', () => nextOpening(story, 5)],
])('%s is refused', async (_, work) => {
  expect((await problemFrom(work)).code).toBe('bad-option')
})

test('re-tokenising keeps the ids of unchanged spans', () => {
  const text = "mo 'ina ina"
  expect(summary(carryOver(documentOf(tokens(text)), tokens(text, "'"), takeIds))).toEqual([[text], [1, A, 4]])
})

test('a corrected text keeps the ids of the words that are still there', () => {
  const carried = carryOver(
    documentOf(tokens('The heorn left the café')),
    tokens('So The heron left the cafe\u0301'),
    takeIds,
  )
  expect(summary(carried).slice(1)).toEqual([[A, 1, B, 3, 4, 5]])
})

const words = (prefix, count) => range(count).map((at) => `${prefix}${at}`)

test('a word that two unrelated texts share is not the same word', () => {
  const [old, next] = ['a', 'b'].map((prefix) => tokens(words(prefix, 20).with(10, 'the').join(' ')))
  expect(carryOver(documentOf(old), next, takeIds).wordIds.filter((id) => id < A)).toHaveLength(0)
})

test('a text with thousands of changes is aligned too', () => {
  const old = words('a', 10_000)
  const next = [...words('b', 1500), ...old.map((form, at) => (at % 10 === 5 ? 'x' : form))]
  const document = carryOver(documentOf(tokens(old.join(' '))), tokens(next.join(' ')), takeIds)
  const kept = new Set(document.wordIds)
  expect(range(10_001).filter((id) => id > 0 && !kept.has(id))).toEqual(range(1000).map((at) => 10 * at + 6))
  expect(document.wordIds.at(-1)).toBe(10_000)
})
