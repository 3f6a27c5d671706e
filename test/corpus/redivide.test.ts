import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { carryOver } from '../../src-main/corpus/carry-over'
import { joinWithNext, newOpening, nextOpening, splitWord } from '../../src-main/corpus/redivide'
import { tokenise } from '../../src-main/corpus/tokenise'
import { documentOf, shown } from '../formats/support'
import { problemFrom } from '../support/toys'

const tokens = (text, letters = '') => tokenise(text, { language: 'und', letters })
const takeIds = () => 100_000
const [A, B] = [100_000, 100_001]
const summary = ({ document, lostIds }) => [shown(document), [...document.wordIds], lostIds]
const story = documentOf(tokens('New\r\nYork sle\u0301pt. Go.'))

test('a split word gives two new ones', () => {
  expect(summary(splitWord(story, 1, 2, takeIds))).toEqual([
    ['New Yo rk sle\u0301pt .', 'Go .'],
    [1, A, B, 3, 4, 5, 6],
    [2],
  ])
})

test('words that are joined over a line break have one space, and can be split there again', () => {
  const joined = joinWithNext(story, 0, takeIds)
  expect(summary(joined)).toEqual([
    ['New␣York sle\u0301pt .', 'Go .'],
    [A, 3, 4, 5, 6],
    [1, 2],
  ])
  expect(shown(splitWord(joined.document, 0, 3, takeIds).document)).toEqual(shown(story))
})

test.each<[string, () => unknown]>([
  ['a split at the edge', () => splitWord(story, 0, 3, takeIds)],
  ['a split before an accent', () => splitWord(story, 2, 3, takeIds)],
  ['a split inside a character', () => splitWord(documentOf(tokens('𐐀𐐯')), 0, 1, takeIds)],
  ['a join across sentences', () => joinWithNext(story, 3, takeIds)],
  ['an empty sentence', () => newOpening(story, 4)],
  ['a join past the end', () => nextOpening(story, 5)],
])('%s is refused', async (_, work) => {
  expect((await problemFrom(work)).code).toBe('bad-option')
})

test('re-tokenising keeps the ids of unchanged spans', () => {
  const text = "mo 'ina ina"
  expect(summary(carryOver(documentOf(tokens(text)), tokens(text, "'"), takeIds))).toEqual([[text], [1, A, 4], [2, 3]])
})

test('a corrected text keeps the ids of the words that are still there', () => {
  const carried = carryOver(
    documentOf(tokens('The heorn left the café')),
    tokens('So The heron left the cafe\u0301'),
    takeIds,
  )
  expect(summary(carried).slice(1)).toEqual([[A, 1, B, 3, 4, 5], [2]])
})

const words = (prefix, count) => range(count).map((at) => `${prefix}${at}`)

test('a word that two unrelated texts share is not the same word', () => {
  const [old, next] = ['a', 'b'].map((prefix) => tokens(words(prefix, 20).with(10, 'the').join(' ')))
  expect(carryOver(documentOf(old), next, takeIds).lostIds).toHaveLength(20)
})

test('a text with thousands of changes is aligned too', () => {
  const old = words('a', 10_000)
  const next = [...words('b', 1500), ...old.map((form, at) => (at % 10 === 5 ? 'x' : form))]
  const { document, lostIds } = carryOver(documentOf(tokens(old.join(' '))), tokens(next.join(' ')), takeIds)
  expect(lostIds).toEqual(range(1000).map((at) => 10 * at + 6))
  expect(document.wordIds.at(-1)).toBe(10_000)
})
