import { expect, test } from 'vitest'
import { parseJsonl, sandbox } from '../support/sandbox'
import { toyConllu, toyText, trueTag } from '../support/toys'

test('next, label, and tag new text with the project, which stays as it was', () => {
  const box = sandbox({ 'toy.txt': toyText(200), 'new.txt': 'A wug crossed the river.' })
  box.succeed('new p.tagwright toy.txt')
  box.succeed('train p.tagwright --states 8')

  const questions = JSON.parse(box.succeed('next p.tagwright --count 30 --json'))
  expect(questions).toHaveLength(30)
  expect(questions[0]).toEqual({
    sentence: expect.any(Number),
    position: expect.any(Number),
    form: expect.any(String),
    suggestion: null,
  })
  // The plain output is a label file with its last column to fill in.
  const [header, ...rows] = box.succeed('next p.tagwright --count 30').trim().split('\n')
  box.write('answers.csv', [header, ...rows.map((row, at) => row + trueTag(questions[at].form))].join('\n'))
  box.succeed('label p.tagwright answers.csv')
  const [next] = JSON.parse(box.succeed('next p.tagwright --count 1 --json'))
  expect(next.suggestion).toBe(trueTag(next.form))

  const before = box.bytes('p.tagwright')
  const [sentence, ...others] = parseJsonl(box.succeed('tag new.txt --project p.tagwright --to jsonl'))
  expect([sentence.sentence, others]).toEqual([1, []])
  expect(sentence.words.map(({ tag }) => tag)).toEqual(['DET', 'NOUN', 'VERB', 'DET', 'NOUN', 'PUNCT'])
  expect(box.bytes('p.tagwright').equals(before)).toBe(true)
  expect(box.cli('tag new.txt --project p.tagwright --seed 2 --to jsonl').status).toBe(1)

  box.succeed('runs p.tagwright --delete 1')
  expect(box.succeed('tag new.txt --project p.tagwright --to inline')).toContain('wug/NOUN')
})

test('simulate prints the learner beside both baselines, and its user can err', () => {
  const box = sandbox({ 'toy.conllu': toyConllu(150), 'toy.txt': toyText(5) })
  const finals = (flags) => {
    const { curves } = JSON.parse(box.succeed(`simulate toy.conllu --budget 30 --json${flags}`))
    return Object.fromEntries(curves.map(({ strategy, points }) => [strategy, points.at(-1).accuracy]))
  }
  expect(finals('')).toMatchObject({ learner: 1, 'word-list': 1, paper: expect.any(Number) })
  expect(finals(' --error-rate 1')['word-list']).toBe(0)
  expect(box.succeed('simulate toy.conllu --budget 30')).toMatch(/Labels.*Learner.*Word list[^]*\| 30 +\| +100\.0/)
  expect(box.cli('simulate toy.txt --budget 5')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/needs gold/),
  })
})

test.each(['next', 'audit'])(
  'the table from %s has a byte-order mark, and reads back whatever its forms begin with',
  (command) => {
    const forms = ['=ka', '＝ka', '＋a', '-ly', '－b', '@c', '＠c', "'=d", "'＝e"]
    const box = sandbox({ 'a.txt': forms.join(' ') })
    box.succeed('new p.tagwright a.txt --tokenised')
    const table = box.succeed(`${command} p.tagwright --count 9`)
    expect(table).toMatch(/^\uFEFFsentence,position,left,form,right,/)
    expect(table).not.toMatch(/,[-=+@＝＋－＠]/)
    box.write('filled.csv', table.replace(/,$/gm, ',X'))
    box.succeed(command === 'next' ? 'label p.tagwright filled.csv' : 'audit p.tagwright --answers filled.csv')
    expect(box.succeed('export p.tagwright --to inline').trim()).toBe(forms.map((form) => `${form}/X`).join(' '))
  },
)

test('audit prints words without a suggestion, takes them back, and gives the age of its figure', () => {
  const box = sandbox({ 'a.txt': toyText(60), 'the.csv': 'form,tag\nthe,DET\n' })
  const audit = (flags = '') => JSON.parse(box.succeed(`audit p.tagwright --json${flags}`))
  box.succeed('new p.tagwright a.txt')
  box.succeed('label p.tagwright the.csv')
  expect(audit()).toMatchObject({ answered: 0, accuracy: null })
  const words = audit(' --count 40')
  expect(Object.keys(words[0])).toEqual(['sentence', 'position', 'form'])
  const rows = words.map(({ sentence, position, form }) => `${sentence};${position};${trueTag(form)}\n`)
  box.write('answers.csv', `Sentence;Position;Tag\n${rows.join('')}`)
  const accuracy = words.filter(({ form }) => form === 'the').length / 40
  expect(audit(' --answers answers.csv')).toMatchObject({ answered: 40, accuracy, decisions: 1, decisionsSince: 0 })
  box.succeed('label p.tagwright answers.csv')
  expect(audit()).toMatchObject({ accuracy, low: expect.any(Number), high: expect.any(Number), decisionsSince: 40 })
  box.succeed(`label p.tagwright ${box.write('stop.csv', 'form,tag\n.,PUNCT\n')}`)
  expect(box.cli('audit p.tagwright')).toMatchObject({
    stdout: expect.stringMatching(/^Accuracy \d.*at 1 decision; 41 since/),
    stderr: expect.stringMatching(/fresh words/),
  })
  expect(words).not.toContainEqual(audit(' --fresh --count 1')[0])
})
