import { expect, test } from 'vitest'
import { range, sum } from '../../src-main/arrays'
import { evidenceKey, fitRanker, rank, textKey, type Example } from '../../src-main/classifier/ranker'
import { seededRandom } from '../../src-main/random'

type Plain = { candidates: Record<string, number>[]; right: number[]; weight?: number }

const exampleOf = ({ candidates, right, weight }: Plain): Example<string> => ({
  count: candidates.length,
  describe: (candidate, note) => Object.entries(candidates[candidate]).forEach(([key, value]) => note(key, value)),
  isRight: (candidate) => right.includes(candidate),
  weight,
})

test('without examples that tell candidates apart, the prior decides', () => {
  const prior = new Map([['a', Math.log(3)]])
  const candidates = [{ a: 1 }, { b: 1 }]
  const useless = [[], [0, 1]].map((right) => exampleOf({ candidates, right }))
  const ranker = fitRanker(useless, { prior, penalty: 1 })
  expect(ranker).toEqual(prior)
  expect([...rank(ranker, useless[0])]).toEqual([expect.closeTo(0.75, 12), expect.closeTo(0.25, 12)])
})

test('no small change of a weight lowers the loss, as computed plainly', () => {
  const random = seededRandom(3)
  const keys = ['a', 'b', 'c', 'd', 'e']
  const examples: Plain[] = range(30).map((at) => ({
    candidates: range(3 + (at % 3)).map(() =>
      Object.fromEntries(keys.filter(() => random() < 0.6).map((key) => [key, 2 * random()])),
    ),
    right: at % 4 ? [0] : [0, 2],
    weight: 1 + (at % 2),
  }))
  const prior = new Map([['b', 1.5]])
  const loss = (weights: ReadonlyMap<string, number>) =>
    sum(keys.map((key) => (0.7 * (weights.get(key)! - (prior.get(key) ?? 0)) ** 2) / 2)) +
    sum(
      examples.map(({ candidates, right, weight }) => {
        const masses = candidates.map((evidence) =>
          Math.exp(sum(Object.entries(evidence).map(([key, value]) => value * weights.get(key)!))),
        )
        return -weight! * Math.log(sum(right.map((at) => masses[at])) / sum(masses))
      }),
    )
  const ranker = fitRanker(examples.map(exampleOf), { prior, penalty: 0.7 })
  for (const key of keys)
    for (const change of [-0.01, 0.01])
      expect(loss(new Map(ranker).set(key, ranker.get(key)! + change))).toBeGreaterThan(loss(ranker))
})

test('huge scores give no NaN', () => {
  const example = exampleOf({ candidates: [{ a: 5000 }, { a: -5000 }], right: [1] })
  const ranker = fitRanker([example], { prior: new Map([['a', 1]]), penalty: 1 })
  expect(rank(ranker, example)[1]).toBeGreaterThan(0.99)
})

test('keys of short texts and small numbers seldom collide', () => {
  const letters = range(40).map((at) => String.fromCharCode(97 + at))
  const texts = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => textKey(a + b + c))))
  const pairs = range(250).flatMap((a) => range(250).map((b) => evidenceKey(a, b)))
  expect(texts.length - new Set(texts).size).toBeLessThan(10)
  expect(pairs.length - new Set(pairs).size).toBeLessThan(10)
  expect(textKey('abcd', 1, 3)).toBe(textKey('bc'))
})
