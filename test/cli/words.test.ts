import { expect, test } from 'vitest'
import { rawTextOf, sentencesOf, treebankOf } from '../division/language'
import { parseJsonl, sandbox } from '../support/sandbox'

const sentences = sentencesOf(100)
const goldWords = new Map(sentences.flat().map(({ written, words }) => [written, words.join(' ')]))

test('answers about words divide the text in one step, and the next questions about tags need no training', () => {
  const box = sandbox({ 'a.txt': `𐐀  ${rawTextOf(sentences)}` })
  box.succeed('new p.tagwright a.txt')
  const exported = () => parseJsonl(box.succeed('export p.tagwright --to jsonl'))
  const before = exported()
  const questions = JSON.parse(box.succeed('next p.tagwright --about words --count 1000 --json'))
  expect(questions[0]).toEqual({
    sentence: expect.any(Number),
    start: expect.any(Number),
    token: expect.any(String),
    suggestion: null,
  })
  for (const { sentence, start, token } of questions)
    expect([...before[sentence - 1].text].slice(start).join('').startsWith(token)).toBe(true)

  const [header, ...rows] = box.succeed('next p.tagwright --about words --count 31').trim().split(/\r?\n/)
  expect(header).toMatch(/sentence,start,left,token,right,suggestion,words$/)
  // The last question is left open.
  const filled = rows.map((row, at) => (at < 30 ? row + goldWords.get(questions[at].token) : row))
  box.write('answers.csv', [header, ...filled].join('\n'))
  box.succeed('label p.tagwright answers.csv')
  const right = exported().filter(
    ({ words }, at) => words.length === sentences[at].flatMap((token) => token.words).length,
  )
  expect(right.length).toBeGreaterThan(90)

  expect(JSON.parse(box.succeed('next p.tagwright --count 3 --json'))).toHaveLength(3)
  expect(box.cli('undo p.tagwright').stderr).toMatch(/Import 30 answers about words/)
  expect(exported().map(({ words }) => words.length)).toEqual(before.map(({ words }) => words.length))
})

test('simulate answers questions about words from a treebank', () => {
  const box = sandbox({ 'a.conllu': treebankOf(sentences) })
  const { points } = JSON.parse(box.succeed('simulate a.conllu --about words --budget 30 --json')).curves[0]
  expect(points.at(-1)).toEqual({ labels: 30, accuracy: expect.toSatisfy((f1: number) => f1 > 0.95) })
})
