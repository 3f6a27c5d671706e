import { expect, test } from 'vitest'
import { featuresOf, normalisedFeatures, UNIVERSAL_FEATURES } from '../../src-main/corpus/features'

test.each([
  ['Number=Plur|Case=Dat', 'Case=Dat|Number=Plur'],
  [' Number = Plur   Case=Dat | ', 'Case=Dat|Number=Plur'],
  ['Number=Plur, Case=Nom, Acc; Person=1', 'Case=Acc,Nom|Number=Plur|Person=1'],
  ['NumType=Card|Number[psor]=Sing|Number=Plur', 'Number=Plur|Number[psor]=Sing|NumType=Card'],
  ['Падеж=Дат', 'Падеж=Дат'],
  ['_', '_'],
  [' ', '_'],
])('%s is stored as %s', (typed, stored) => {
  expect(normalisedFeatures(typed)).toBe(stored)
  expect(normalisedFeatures(stored)).toBe(stored)
})

test.each(['Dat', 'Case=', '=Dat', 'Case=Dat=Acc', 'Case=Dat,', 'Case=Dat|Case=Acc', '_|Case=Dat'])(
  '%s is refused with its line',
  (typed) => {
    expect(() => normalisedFeatures(typed, { file: 'a.csv', line: 3 })).toThrow(
      expect.objectContaining({ problem: expect.objectContaining({ code: 'bad-features', line: 3 }) }),
    )
  },
)

test('a bundle is read back as its features', () => {
  expect(featuresOf('_')).toEqual([])
  expect(UNIVERSAL_FEATURES).toEqual(expect.arrayContaining(featuresOf('Case=Dat|Number=Plur')))
})
