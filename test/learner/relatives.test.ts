import { expect, test } from 'vitest'
import { paradigmsIn } from '../../src-main/learner/relatives'

test("a form's paradigm is the endings of its relatives, from where they part", () => {
  const forms = ['walk', 'walked', 'walker', 'walking', 'wall', 'at']
  const paradigms = [...forms, 'walks'].map(paradigmsIn(forms))
  expect(paradigms.map((endings) => endings.toSorted())).toEqual([
    ['ed', 'er', 'ing'],
    ['', 'ing', 'r'],
    ['', 'd', 'ing'],
    ['', 'ed', 'er'],
    [],
    [],
    ['', 'ed', 'er', 'ing'],
  ])
})
