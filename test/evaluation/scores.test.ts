import fc from 'fast-check'
import { expect, test } from 'vitest'
import { confusionOf, tagScoresOf } from '../../src-main/evaluation/confusion'
import { partialMappings, revealingOrder } from '../../src-main/evaluation/partial-mapping'
import { accuracyUnder, exclusionOf, scoresOf, vMeasureOf } from '../../src-main/evaluation/scores'
import { weighWords } from '../../src-main/knowledge/weights'
import { contingencyOf, manyToOne } from '../../src-main/mapping/contingency'
import { greedyOneToOne, optimalOneToOne } from '../../src-main/mapping/one-to-one'
import { wordsFrom } from '../support/toys'

const tableOf = (rows: number[][]) => ({
  stateCount: rows.length,
  tagCount: rows[0].length,
  counts: Int32Array.from(rows.flat()),
})

// Greedy pairing takes the 5, and so loses both 4s.
const WORKED = tableOf([
  [5, 4, 0],
  [4, 0, 0],
  [0, 1, 2],
])

test('the three mappings of a table worked out on paper', () => {
  expect(manyToOne(WORKED)).toEqual([0, 0, 2])
  expect(greedyOneToOne(WORKED)).toEqual([0, -1, 2])
  expect(optimalOneToOne(WORKED)).toEqual([1, 0, 2])
  expect(scoresOf(WORKED)).toMatchObject({ manyToOne: 11 / 16, oneToOne: 7 / 16, optimalOneToOne: 10 / 16 })
})

test.each([
  {
    rows: [
      [3, 0],
      [0, 2],
    ],
    expected: 1,
  },
  {
    rows: [
      [2, 2],
      [1, 1],
    ],
    expected: 0,
  },
  // Homogeneity is 1 and completeness 1 / 1.5.
  {
    rows: [
      [2, 0],
      [0, 1],
      [0, 1],
    ],
    expected: 0.8,
  },
  // Homogeneity is 1 and completeness 1 / 2.
  {
    rows: [
      [1, 0],
      [1, 0],
      [0, 1],
      [0, 1],
    ],
    expected: 2 / 3,
  },
  { rows: [[4]], expected: 1 },
])('the V-measure of $rows is $expected', ({ rows, expected }) => {
  expect(vMeasureOf(tableOf(rows))).toBeCloseTo(expected, 12)
})

test('the optimal pairing is as good as the best of all pairings, whatever the shape', () => {
  const best = (rows, taken = []) =>
    rows.length === 0
      ? 0
      : Math.max(
          best(rows.slice(1), taken),
          ...rows[0].map((count, tag) => (taken.includes(tag) ? 0 : count + best(rows.slice(1), [...taken, tag]))),
        )
  const tables = fc
    .integer({ min: 1, max: 5 })
    .chain((tags) =>
      fc.array(fc.array(fc.nat(9), { minLength: tags, maxLength: tags }), { minLength: 1, maxLength: 5 }),
    )
  const property = fc.property(tables, (rows) => {
    const mapping = optimalOneToOne(tableOf(rows))
    const given = mapping.filter((tag) => tag >= 0)
    expect(new Set(given).size).toBe(given.length)
    expect(mapping.reduce((right, tag, state) => right + (rows[state][tag] ?? 0), 0)).toBe(best(rows))
  })
  fc.assert(property, { seed: 1 })
})

test('the confusion matrix keeps the words of unmapped states in a column of their own', () => {
  const confusion = confusionOf(WORKED, greedyOneToOne(WORKED))
  expect(confusion).toEqual([
    [5, 0, 0, 4],
    [4, 0, 1, 0],
    [0, 0, 2, 0],
  ])
  expect(tagScoresOf(confusion)).toEqual([
    { expected: 9, given: 9, recall: 5 / 9, precision: 5 / 9 },
    { expected: 5, given: 0, recall: 0, precision: null },
    { expected: 2, given: 3, recall: 1, precision: 2 / 3 },
  ])
})

test('words without a reference tag are not scored', () => {
  const table = contingencyOf([0, 0, 0, 1, 1, 1], 2, [0, 0, 1, -1, -1, 1], 2)
  expect(accuracyUnder(table, manyToOne(table))).toBe(3 / 4)
})

test('a mapping from a part of the labels is scored on them all', () => {
  const states = Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1)
  const reference = Int16Array.of(1, 0, 0, 0, 0, 0, 1, 1, 1, 0, -1)
  const curve = partialMappings(states, 2, reference, 2, [0, 6, 1, 2, 3, 4, 5, 7, 8, 9])
  // The first label misnames state 0, the second names state 1, and by the fifth both are right.
  expect(curve.map(({ labels, accuracy }) => [labels, accuracy.manyToOne, accuracy.oneToOne])).toEqual([
    [1, 0.1, 0.1],
    [1, 0.1, 0.1],
    [2, 0.4, 0.1],
    [5, 0.8, 0.8],
    [10, 0.8, 0.8],
  ])
  expect(revealingOrder(reference, 1).toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
  expect(revealingOrder(reference, 1)).not.toEqual(revealingOrder(reference, 2))
})

test('hard rules exclude a gold tag, and soft ones only penalise it', () => {
  const rules = [
    { kind: 'only', tags: ['A'], match: { forms: ['x'] } },
    { kind: 'only', tags: ['A'], match: { forms: ['y'] }, strength: 4 },
  ] as const
  const packs = [{ name: 'p', description: '', strength: 'hard', rules }] as const
  const weights = weighWords(wordsFrom('x x y z x'), { tags: ['A', 'B'], packs })
  expect(exclusionOf(weights, Int16Array.of(0, 1, 1, 1, -1))).toEqual({ excluded: 1 / 4, penalised: 2 / 4 })
})
