import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { auditOrder, auditResult, wilsonInterval } from '../../src-main/evaluation/audit'

const idsOf = (count) => Int32Array.from(range(count), (word) => word + 1)

test("Wilson's ends are the shares from which the result is 1.96 standard errors away", () => {
  const { low, high } = wilsonInterval(81, 90)
  for (const end of [low, high]) expect(Math.abs(0.9 - end) / Math.sqrt((end * (1 - end)) / 90)).toBeCloseTo(1.96, 3)
  expect(wilsonInterval(5, 5).high).toBeCloseTo(1, 12)
})

test.each([0.7, 0.92])('the interval holds a true accuracy of %f about 95 times in 100', (accuracy) => {
  // The errors lie together, as they do in a document of another kind.
  const outcomeOf = (word) => (word < accuracy * 2000 ? 'right' : 'wrong')
  const ids = idsOf(2000)
  const held = range(600).filter((seed) => {
    const order = auditOrder(ids, seed)
    const { low, high } = auditResult(Array.from(order.subarray(0, 100), outcomeOf)).estimate!
    return low <= accuracy && accuracy <= high
  })
  expect(held.length / 600).toBeGreaterThan(0.925)
  expect(held.length / 600).toBeLessThan(0.98)
})

test('a skip is wrong for the low end, and right for the high end', () => {
  expect(auditResult(['skipped'])).toEqual({ answered: 0, correct: 0, skipped: 1, estimate: null })
  expect(auditResult(['right', 'right', 'wrong', 'skipped']).estimate).toEqual({
    accuracy: 2 / 3,
    low: wilsonInterval(2, 4).low,
    high: wilsonInterval(3, 4).high,
  })
})

test('added words are mixed in, and the earlier ones keep their order', () => {
  const grown = auditOrder(idsOf(2000), 1)
  expect(grown.filter((word) => word < 1000)).toEqual(auditOrder(idsOf(1000), 1))
  expect(grown.subarray(0, 100).filter((word) => word >= 1000).length).toBeGreaterThan(35)
})
