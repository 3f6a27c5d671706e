import { describe, expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { analyse } from '../../src-main/learner/analysis'
import { describeText, prepareText } from '../../src-main/learner/evidence'
import { fitSections, guessesWith, learnValues } from '../../src-main/morphology/learners'
import { inflectedSentences, inflectedText } from '../support/inflected'
import { wordsFrom } from '../support/toys'

const TAGS = ['DET', 'NOUN', 'ADJ', 'VERB', 'PROPN', 'PUNCT']
const COLUMN = { lemma: 1, features: 3 }
const rows = inflectedSentences(200).flat()
const words = wordsFrom(inflectedText(200))
const analysis = analyse(words, 1)
const text = prepareText(words, analysis)
const tagsOf = (own) => Int16Array.from(own, (row) => TAGS.indexOf(row[2]))
const tagOf = tagsOf(rows)

const dataOf = (ofWord, more = {}) => ({
  labels: { ofWord: new Map(ofWord), ofForm: new Map() },
  tagOf,
  seed: 1,
  ...more,
})
const answered = (about, asked) => asked.map((word) => [word, rows[word][COLUMN[about]]])
const spelled = ({ names, valueOf }) => Array.from(valueOf, (value) => names[value])
const wordOf = (form) => rows.findIndex((row) => row[0] === form)
const shareRight = (about, guesses, own = rows) =>
  spelled(guesses).filter((value, word) => value === own[word][COLUMN[about]]).length / own.length

function askedAbout(about, count) {
  const asked = []
  while (asked.length < count)
    asked.push(...learnValues(about, text, dataOf(answered(about, asked))).chooseQuestions({ count: 4 }))
  return asked
}

describe.each(['lemma', 'features'])('%s', (about) => {
  const asked = askedAbout(about, about === 'lemma' ? 20 : 32)
  const data = dataOf(answered(about, asked))
  const learned = learnValues(about, text, data)

  test('a few answers to its own questions teach the whole text', () => {
    expect(new Set(asked).size).toBe(asked.length)
    expect(shareRight(about, learnValues(about, text, dataOf([])).guesses)).toBeLessThan(0.7)
    expect(shareRight(about, learned.guesses)).toBeGreaterThan(0.98)
    expect(learned.guesses.confidence.every((confidence) => confidence > 0 && confidence <= 1)).toBe(true)
  })

  test('the order of the labels does not matter', () => {
    const other = learnValues(about, text, dataOf(answered(about, asked.toReversed())))
    expect(other.guesses).toEqual(learned.guesses)
    expect(other.chooseQuestions({ count: 30 })).toEqual(learned.chooseQuestions({ count: 30 }))
  })

  test('the first suggestion is the guess', () => {
    const guesses = spelled(learned.guesses)
    for (const word of range(60).filter((own) => !asked.includes(own))) {
      const [best] = learned.suggest(word, tagOf[word])
      expect(best).toEqual({ value: guesses[word], probability: expect.closeTo(learned.guesses.confidence[word], 4) })
    }
  })

  test('it asks about every open word once, and a longer list begins with a shorter one', () => {
    const labels = { ...data.labels, ofForm: new Map([['.', about === 'lemma' ? '.' : '_']]) }
    const isAskable = new Uint8Array(rows.length).fill(1, 0, 500)
    const own = learnValues(about, text, { ...data, labels, isAskable })
    const all = own.chooseQuestions({ count: 5000, excluded: [1, 2] })
    const open = range(500).filter((word) => ![1, 2, ...asked].includes(word) && rows[word][0] !== '.')
    expect(all.toSorted((a, b) => a - b)).toEqual(open)
    expect(own.chooseQuestions({ count: 7, excluded: [1, 2] })).toEqual(all.slice(0, 7))
  })

  test('its model serves unseen text, and a sentence gets the same alone as among others', () => {
    const sections = fitSections(text, text.study, { [about]: data })
    const guess = (sentences) => {
      const own = wordsFrom(sentences.map((sentence) => sentence.map(([form]) => form).join(' ')).join('\n'))
      return guessesWith(sections, describeText(text.study, own), tagsOf(sentences.flat()))[about]
    }
    const unseen = inflectedSentences(20, 2).map((sentence) =>
      sentence.map((row) => row.map((cell) => cell.replace('kalam', 'wizeg'))),
    )
    expect(shareRight(about, guess(unseen), unseen.flat())).toBeGreaterThan(0.97)
    expect(unseen.flatMap((sentence) => [...guess([sentence]).confidence])).toEqual([...guess(unseen).confidence])
  })
})

test('features go with the tag that is asked for', () => {
  const learned = learnValues('features', text, dataOf(answered('features', range(40))))
  const suggested = (tag) => learned.suggest(wordOf('torino'), tag).map(({ value }) => value)
  expect(suggested(TAGS.indexOf('NOUN'))).toEqual(['Number=Sing', 'Number=Plur'])
  expect(suggested(TAGS.indexOf('VERB')).sort()).toEqual(['Tense=Past', 'Tense=Pres'])
  expect(suggested(40)).toEqual(['_'])
})

test('a label on a form is one answer, and makes the learner no surer that it has seen every bundle', () => {
  const word = wordOf('torino')
  const sureness = (labels) => learnValues('features', text, dataOf([], { labels })).suggest(word, tagOf[word])
  expect(rows.filter(([form]) => form === 'torino').length).toBeGreaterThan(1)
  expect(sureness({ ofWord: new Map(), ofForm: new Map([['torino', 'Number=Sing']]) })).toEqual(
    sureness({ ofWord: new Map([[word, 'Number=Sing']]), ofForm: new Map() }),
  )
})

test('names keep their capitals and other words lose them, unless the answers show another convention', () => {
  const lemmasWith = (answers) => {
    const guesses = spelled(learnValues('lemma', text, dataOf(answers)).guesses)
    return ['Te', 'Tamuz'].map((form) => guesses[wordOf(form)])
  }
  expect(lemmasWith([[wordOf('te'), 'te']])).toEqual(['te', 'Tamuz'])
  expect(lemmasWith(['Oslava', 'Brenik'].map((name) => [wordOf(name), name.toLowerCase()]))).toEqual(['te', 'tamuz'])
})

test('form labels, word lists and headwords teach lemmas, also with forms that the text lacks', () => {
  const guessOf = (more) => spelled(learnValues('lemma', text, dataOf([], more)).guesses)[wordOf('sarvila')]
  const pairs = ['mond', 'pask', 'tolm'].map((stem) => [`${stem}ila`, `${stem}are`])
  expect(guessOf({})).not.toBe('sarvare')
  expect(guessOf({ labels: { ofWord: new Map(), ofForm: new Map(pairs) } })).toBe('sarvare')
  expect(guessOf({ listed: pairs.map(([form, lemma]) => ({ form, lemma, tag: -1 })) })).toBe('sarvare')
  expect(guessOf({ listed: [{ form: 'Sarvila', lemma: 'ir', tag: -1 }] })).toBe('ir')
  const listed = pairs.map(([form, lemma]) => ({ form, lemma, tag: -1 }))
  expect(guessOf({ listed, headwords: ['sàrvare'] })).toBe('sàrvare')
})

test("an interlinear's stems give lemmas that no edit could", () => {
  const values = [...new Set(rows.map((row) => [...row[1].toLowerCase()].reverse().join('')))]
  const valueOf = Int32Array.from(rows, (row) => values.indexOf([...row[1].toLowerCase()].reverse().join('')))
  const glossed = prepareText(words, analysis, { stem: { values, valueOf } })
  const answers = range(6).map((word) => [word, values[valueOf[word]]])
  const guesses = spelled(learnValues('lemma', glossed, dataOf(answers)).guesses)
  expect(['sarvila', 'hulenami'].map((form) => guesses[wordOf(form)])).toEqual(['eravras', 'oneluh'])
})
