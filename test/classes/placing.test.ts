import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { clusterForms } from '../../src-main/classes/exchange'
import { kindOf, lexiconOf } from '../../src-main/classes/lexicon'
import { ClassPlacer, withPairs } from '../../src-main/classes/placing'
import { toyText, wordsFrom } from '../support/toys'

const lexicon = lexiconOf(wordsFrom(toyText(150)))
const clusterings = [6, 8].map((classCount) => ({
  classCount,
  classOf: clusterForms(lexicon, { classCount, seed: 1 }),
}))
const placer = new ClassPlacer(
  lexicon,
  clusterings.map((clustering) => withPairs(lexicon, clustering)),
)

test.each([
  ['the', 'otter', 'watched'],
  ['heron', 'chased', 'a'],
  ['a', 'green', 'boat'],
  ['net', 'by', 'every'],
])(
  'between its neighbours, the middle of "%s %s %s" gets the class that clustering it would give',
  (before, form, after) => {
    const grown = lexiconOf(wordsFrom(`${toyText(150)}${before} ${form} ${after}`))
    clusterings.forEach(({ classCount, classOf }, part) => {
      const settled = Int16Array.from(range(grown.forms.length), (row) => classOf[row] ?? -1)
      const [left, right] = [before, after].map((near) => classOf[lexicon.forms.indexOf(near)])
      let placed
      placer.place(({ spell, classBetween }) => {
        spell(form, kindOf(form))
        placed = classBetween(part, left, right)
      })
      expect(placed).toBe(clusterForms(grown, { classCount, seed: 1, settled }).at(-1))
    })
  },
)
