import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { rankComposed } from '../../src-main/classifier/composed-ranking'
import { layerOf } from '../../src-main/classifier/layer'
import { fit } from '../../src-main/classifier/regression'
import { sparseRowsOf } from '../../src-main/sparse'

// Parts 0 and 1 are one choice, and parts 2 to 4 another. The first group has one class, and the second has six.
const PARTS = [[0], ...[0, 1].flatMap((a) => [2, 3, 4].map((b) => [a, b]))]
const composition = {
  partCount: 5,
  parts: sparseRowsOf(PARTS.length, (home, add) => PARTS[home].forEach((part) => add(part, 0.8))),
  groupStarts: Int32Array.of(0, 1, 7),
}
// Word n has the evidence of class n.
const layers = {
  own: layerOf(Int32Array.from(range(7)), 7, (word, add) => PARTS[word].forEach((part) => add(part, 1.5))),
}
const examples = [1, 2, 3, 4, 5].map((word) => ({ word, answer: word, weight: 1 }))
const regression = fit({ layers }, examples, composition, 1)
const ranked = { classes: new Int16Array(7 * 3), probabilities: new Float32Array(7 * 3) }
const groupOf = [0, 1, 1, 1, 1, 1, 1]
rankComposed({ layers }, regression, composition, { words: Int32Array.from(range(7)), groupOf }, ranked)

test('a class without an example is found by its parts', () => {
  expect(range(7).map((word) => ranked.classes[3 * word])).toEqual(range(7))
})

test('the probabilities are a softmax over the group and one class with the score 0', () => {
  for (const word of range(7)) {
    const scoreOf = (part) =>
      PARTS[word].reduce((sum, column) => sum + 1.5 * regression.weights[regression.places.own[column] / 4 + part], 0)
    const odds = range(7)
      .filter((home) => groupOf[home] === groupOf[word])
      .map((home) => Math.exp(PARTS[home].reduce((sum, part) => sum + 0.8 * scoreOf(part), 0)))
    const total = odds.reduce((sum, own) => sum + own, 1)
    const expected = [...odds.sort((a, b) => b - a), 0, 0].slice(0, 3).map((own) => expect.closeTo(own / total, 5))
    expect([...ranked.probabilities.subarray(3 * word, 3 * word + 3)]).toEqual(expected)
  }
})
