import { expect, test } from 'vitest'
import { paradigmsOf } from '../../src-main/learner/morphology'

test("a form's paradigm is the endings of its relatives, from where they part", () => {
  const paradigms = paradigmsOf(['walk', 'walked', 'walker', 'walking', 'wall', 'at'])
  expect(paradigms.map((endings) => endings.toSorted())).toEqual([
    ['ed', 'er', 'ing'],
    ['', 'ing', 'r'],
    ['', 'd', 'ing'],
    ['', 'ed', 'er'],
    [],
    [],
  ])
})
