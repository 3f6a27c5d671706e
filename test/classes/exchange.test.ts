import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { clusterForms } from '../../src-main/classes/exchange'
import { PSEUDO_COUNT, SPELLING_WEIGHT, spellingTraits } from '../../src-main/classes/spelling'
import { KIND, lexiconOf, suffixOf } from '../../src-main/classes/lexicon'
import { seededRandom } from '../../src-main/random'
import { TOY_LEXICON, toyText, wordsFrom } from '../support/toys'

test('the classes of a toy grammar are its tags', () => {
  const lexicon = lexiconOf(wordsFrom(toyText(300)))
  const classOf = clusterForms(lexicon, { classCount: 6, seed: 1 })
  const classes = range(6).map((home) => lexicon.forms.filter((_, form) => classOf[form] === home).sort())
  expect(classes.sort()).toEqual(
    Object.values(TOY_LEXICON)
      .map((forms) => forms.toSorted())
      .sort(),
  )
})

/** The worth of the form's class, counted from the text itself. */
function slowWorth(sentences, { forms, kinds, counts }, classOf, form) {
  const homeOf = (word) => classOf[forms.indexOf(word)]
  const xLogX = (keys) =>
    [...new Set(keys)]
      .map((key) => keys.filter((other) => other === key).length)
      .reduce((sum, n) => sum + n * Math.log(n), 0)
  const pairs = sentences.flatMap((words) =>
    ['edge', ...words.map(homeOf)].map((home, at) => `${home} ${at < words.length ? homeOf(words[at]) : 'edge'}`),
  )
  const traits = forms.map((spelling, at) => spellingTraits(spelling, kinds[at], counts[at]))
  const mates = traits.filter((_, other) => other !== form && classOf[other] === classOf[form])
  const spelling = traits[form].map((trait, sort) => {
    const valueCount = new Set(traits.map((own) => own[sort])).size
    return Math.log(
      (mates.filter((own) => own[sort] === trait).length + PSEUDO_COUNT) / (mates.length + PSEUDO_COUNT * valueCount),
    )
  })
  const prior = Math.log(mates.length + PSEUDO_COUNT) + SPELLING_WEIGHT * spelling.reduce((sum, term) => sum + term)
  return xLogX(pairs) - 2 * xLogX(sentences.flat().map(homeOf)) + prior
}

test.each([1, 2, 3])('a lone free form goes where counting the text again says that it should (seed %i)', (seed) => {
  const random = seededRandom(seed)
  const draw = (size) => Math.floor(random() * size)
  const spellings = range(25).map(() =>
    range(1 + draw(4))
      .map(() => 'abc1'[draw(4)])
      .join(''),
  )
  const sentences = range(25).map(() => range(1 + draw(7)).map(() => spellings[draw(1 + draw(25))]))
  const lexicon = lexiconOf(wordsFrom(sentences.map((words) => words.join(' ')).join('\n')))
  const classes = Int16Array.from(lexicon.forms, () => draw(4))
  lexicon.forms.forEach((_, form) => {
    const worths = range(4).map((home) => slowWorth(sentences, lexicon, classes.with(form, home), form))
    const found = clusterForms(lexicon, { classCount: 4, seed, settled: classes.with(form, -1) })
    expect(worths[found[form]]).toBeCloseTo(Math.max(...worths), 8)
    expect([...found]).toEqual([...classes.with(form, found[form])])
  })
})

test('a forbidden class is never chosen', () => {
  const lexicon = lexiconOf(wordsFrom(toyText(50)))
  const leanings = new Float32Array(lexicon.forms.length * 3).map((_, cell) => (cell % 3 === 0 ? -Infinity : 0))
  expect(new Set(clusterForms(lexicon, { classCount: 3, seed: 1, leanings }))).toEqual(new Set([1, 2]))
})

test('a capital at the start of a sentence does not make a form capitalised', () => {
  const { forms, kinds } = lexiconOf(wordsFrom('" Then Ana paid 3rd'))
  expect(forms).toEqual(['"', 'then', 'ana', 'paid', '3rd'])
  expect([...kinds]).toEqual([KIND.letterless, KIND.other, KIND.capitalised, KIND.other, KIND.digit])
  expect(suffixOf('a𞤢𞤣', 1)).toBe('𞤣')
})
