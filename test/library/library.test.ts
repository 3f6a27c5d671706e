import { spawnSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import * as library from '../../src-main/index'
import { createProject, openProject, TagwrightError } from '../../src-main/index'
import { installedPath } from '../../src-main/installation'
import { parseJsonl, sandbox } from '../support/sandbox'
import { toyConllu, toySentences, toyText, trueTag } from '../support/toys'

async function projectOf(files, options?) {
  const project = await createProject(files, options)
  onTestFinished(() => project.close())
  return project
}

const wordsOf = async (project, options?) => (await project.sentences(options)).flatMap(({ words }) => words)

test('it exports what it promises, and no more', async () => {
  const project = await projectOf([sandbox({ 'a.txt': 'One word.' }).path('a.txt')])
  expect(Object.keys(library).sort()).toEqual(['TagwrightError', 'createProject', 'loadTagger', 'openProject'])
  expect(Object.keys(project).sort().join(' ')).toBe(
    'accept add agreement answerAudit audit auditWords close countMatches divide evaluate export label merge proofread ' +
      'questions remove restartAudit saveTagger score search sentences share train wordQuestions writeBack',
  )
})

test('answering its questions teaches it a toy language, and the score is that of the tags it gives', async () => {
  const { path } = sandbox({ 'toy.conllu': toyConllu(300) })
  const project = await projectOf([path('toy.conllu')], { tagsAre: 'gold' })
  const gold = toySentences(300).flat()
  expect(await project.score()).toEqual({ words: gold.length, accuracy: 0, states: null })

  expect(await project.train({ states: 8 })).toMatchObject({ states: 8, labelEntropy: expect.closeTo(Math.log2(17)) })
  const questions = await project.questions(20)
  await project.label(questions.map((question) => ({ ...question, tag: trueTag(question.form) })))

  const right = (await wordsOf(project)).filter(({ tag }, at) => tag === gold[at][1])
  const score = await project.score()
  expect(score.accuracy).toBe(right.length / gold.length)
  expect(score.accuracy).toBeGreaterThan(0.9)
  expect(score.states!.manyToOne).toBeGreaterThanOrEqual(score.states!.oneToOne)
})

test('it gives what the command line gives, and each opens the project of the other', async () => {
  const { path, succeed } = sandbox({ 'toy.txt': toyText(100), 'labels.csv': 'form,tag\nheron,NOUN\n' })
  succeed('new cli.tagwright toy.txt')
  succeed('train cli.tagwright --knowledge upos-lexical --method plain --iterations 10 --seed 3')
  succeed('label cli.tagwright labels.csv')
  const expected = succeed('export cli.tagwright --to jsonl')

  const project = await projectOf([path('toy.txt')], { path: path('library.tagwright') })
  await project.train({ knowledge: ['upos-lexical'], method: 'plain', iterations: 10, seed: 3 })
  await project.label(path('labels.csv'))
  expect(new TextDecoder().decode(await project.export('jsonl'))).toBe(expected)
  expect(succeed('export library.tagwright --to jsonl')).toBe(expected)

  const opened = await openProject(path('cli.tagwright'))
  onTestFinished(() => opened.close())
  expect(await opened.sentences()).toEqual(parseJsonl(expected))
})

test('labels name a word, a form or a state, and added text is tagged', async () => {
  const { path } = sandbox({ 'toy.txt': toyText(50), 'more.txt': 'The heron sang.' })
  const project = await projectOf([path('toy.txt')])
  await project.train({ states: 1 })
  await project.label([
    { sentence: 1, position: 1, tag: 'X' },
    { form: 'Heron', tag: 'NOUN' },
    { state: 1, tag: 'VERB' },
  ])
  await project.add([path('more.txt')])
  const words = await wordsOf(project, { learner: false })
  expect(words[0]).toMatchObject({ tag: 'X', source: 'label', confidence: 1 })
  expect(words.slice(-3, -1)).toMatchObject([
    { form: 'heron', tag: 'NOUN', source: 'form' },
    { form: 'sang', tag: 'VERB', source: 'state' },
  ])
})

test.each([
  [{ form: 'heron', tag: 'NOPE' }, 'unknown-tag', /^Label 2: /],
  [{ sentence: 99, position: 1, tag: 'X' }, 'unknown-word', /^Label 2: /],
  [{ sentence: 1, position: 1, form: 'nope', tag: 'X' }, 'form-mismatch', /^Label 2: /],
  [{ state: 1, tag: 'X' }, 'not-trained', /^Label 2: /],
  [{ sentence: 1, form: 'heron', tag: 'X' }, 'bad-option', /A label is/],
])('the label %j refuses the whole list', async (bad, code, message) => {
  const project = await projectOf([sandbox({ 'toy.txt': toyText(5) }).path('toy.txt')])
  const error = await project.label([{ form: 'the', tag: 'DET' }, bad]).catch((error) => error)
  expect(error).toBeInstanceOf(TagwrightError)
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
  expect((await wordsOf(project)).filter(({ tag }) => tag)).toEqual([])
})

test('a failure has a code, and the place in the file', async () => {
  const { path, list } = sandbox({ 'short.conllu': '1\tword\n', 'toy.txt': toyText(5) })
  const failure = { code: 'malformed-file', file: path('short.conllu'), line: 1 }
  await expect(createProject([path('short.conllu')], { path: path('p.tagwright') })).rejects.toMatchObject(failure)
  expect(list()).toEqual(['short.conllu', 'toy.txt'])
  await expect(openProject(path('toy.txt'))).rejects.toMatchObject({ code: 'not-a-project' })
  await expect(createProject(path('toy.txt') as never)).rejects.toMatchObject({ code: 'bad-option' })

  const project = await projectOf([path('toy.txt')])
  await expect(project.score()).rejects.toMatchObject({ code: 'no-gold' })
  await expect(project.train({ knowledge: ['nope'] })).rejects.toMatchObject({ code: 'unknown-pack' })
  await project.close()
  await expect(project.export('csv')).rejects.toMatchObject({ code: 'no-project' })
})

test('progress is reported, and closing cancels the work', async () => {
  const { path } = sandbox({ 'toy.txt': toyText(2000) })
  const project = await projectOf([path('toy.txt')], {
    onProgress: ({ total }) => total === 100_000 && void project.close(),
  })
  await expect(project.train({ method: 'plain', iterations: 100_000 })).rejects.toMatchObject({ code: 'cancelled' })
})

test.each([
  ['module', "import { createProject } from 'tagwright'"],
  ['commonjs', "const { createProject } = require('tagwright')"],
])('the built package loads as %s, and lets its process end unclosed', (type, loading) => {
  const { path } = sandbox({ 'toy.txt': toyText(20) })
  const program = `${loading}
    createProject([process.argv[1]]).then((project) => project.train({ states: 3 })).then((run) => console.log(run.states))`
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [`--input-type=${type}`, '-e', program, path('toy.txt')],
    {
      cwd: installedPath(),
      encoding: 'utf8',
      timeout: 100_000,
      env: { ...process.env, FORCE_COLOR: '0' },
    },
  )
  expect({ status, stdout }, stderr).toEqual({ status: 0, stdout: '3\n' })
})

test('an audit is asked, answered and scored, and its mistakes are numbered', async () => {
  const project = await projectOf([sandbox({ 'a.txt': toyText(100) }).path('a.txt')])
  expect(await project.audit()).toMatchObject({ answered: 0, accuracy: null, low: null, high: null })
  await project.label([{ form: 'the', tag: 'DET' }])
  const words = await project.auditWords(30)
  expect(Object.keys(words[0])).toEqual(['sentence', 'position', 'form', 'left', 'right'])
  await expect(
    project.answerAudit([
      { ...words[0], tag: 'DET' },
      { ...words[1], tag: 'NONE' },
    ]),
  ).rejects.toMatchObject({
    code: 'unknown-tag',
    message: expect.stringMatching(/^Answer 2: /),
  })
  await project.answerAudit(words.map((word, at) => ({ ...word, tag: at === 3 ? null : trueTag(word.form) })))
  const right = words.filter(({ form }, at) => form === 'the' && at !== 3).length
  expect(await project.audit()).toMatchObject({ answered: 29, skipped: 1, accuracy: right / 29, decisionsSince: 0 })
  await project.restartAudit()
  expect([(await project.audit()).answered, words]).toEqual([
    0,
    expect.not.arrayContaining(await project.auditWords(1)),
  ])
})
