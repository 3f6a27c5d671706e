import { expect, test } from 'vitest'
import { completed, completionsOf } from '../../src-renderer/ui/feature-completion'

const KNOWN = ['Number=Plur', 'Case=Par', 'Tense=Past', 'VerbForm=Part', 'Case=Dat', 'Person=1']

test.each([
  ['past', ['Tense=Past']],
  ['Number=Plur par', ['Case=Par', 'VerbForm=Part']],
  ['part', ['VerbForm=Part', 'Case=Par']],
  ['plural', ['Number=Plur']],
  ['case=', ['Case=Par', 'Case=Dat']],
  ['1', ['Person=1']],
  ['Evid=Rep', []],
  ['Case=Dat ', []],
])('"%s" is completed', (typed, expected) => expect(completionsOf(typed, KNOWN)).toEqual(expected))

test("a feature takes the place of one of its name, and the user's own stays as typed", () => {
  expect(completed('Case=Par Number=Plur dat', 'Case=Dat')).toBe('Number=Plur Case=Dat')
  expect(completed('Case=Par|Evid=Rep', undefined)).toBe('Case=Par Evid=Rep')
  expect(completed('Case=Par ', undefined)).toBe('Case=Par')
})
