import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { worthLearning } from '../../../src-main/tagging/proofreading'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { parseJsonl } from '../../support/sandbox'
import { problemFrom, toyConllu, toyText } from '../../support/toys'

const TAGS = 'form,tag\nthe,DET\na,DET\n.,PUNCT\nheron,NOUN\ncrossed,VERB\nold,ADJ\n'

async function proofreader(files, options = {}, isTrained = true) {
  const project = await projectOf(files, options)
  const { workbench, box, tagId } = project
  if (isTrained) {
    await workbench.trainWith({ states: 8 })
    await workbench.importLabels({ file: box.write('tags.csv', TAGS) })
    await workbench.nextSentences({ count: 0 })
  }
  const listed = (request = {}) => workbench.listProofreading({ count: 100, order: 'text', ...request })
  async function accept(...numbers: number[]) {
    const other = await tagId('X')
    for (const { number, words } of (await listed()).sentences)
      if (numbers.includes(number))
        await workbench.acceptSentence({ words: words.map(({ id, tag }) => ({ id, tag: tag ?? other })) })
  }
  const checked = async () => parseJsonl(await project.exported('jsonl', { checked: true })).map((own) => own.sentence)
  return { ...project, listed, accept, checked }
}

test('accepting makes labels of the tags that were seen, in one step, signed and outside the budget', async () => {
  const { workbench, listed, tagId, exported } = await proofreader({ 'a.txt': toyText(40) }, { annotator: 'Ama' })
  const [before, { counts }] = [await exported('jsonl'), (await workbench.overview())!]
  const [{ id, words }] = (await listed()).sentences
  const tag = await tagId('SYM')
  await workbench.acceptSentence({ words: words.map(({ id }) => ({ id, tag })) })
  const { progress, watched } = await listed({ watched: [id] })
  expect(progress).toMatchObject({ sentences: 40, checked: 1, acceptedTags: words.length })
  expect(watched[0]!.isChecked).toBe(true)
  expect(watched[0]!.words).toMatchObject(words.map(() => ({ tag, source: 'label' })))
  expect((await workbench.overview())!.counts.decisions).toBe(counts.decisions)
  expect(await workbench.undo()).toBe('Accept sentence 1')
  expect([await exported('jsonl'), (await listed()).progress.checked]).toEqual([before, 0])
})

test('a neighbouring sentence that is cut ends in an ellipsis', async () => {
  const long = `${'la '.repeat(70)}.`
  const text = [long, 'Yes.', long, 'No.'].join('\n\n')
  const { sentences } = await (await proofreader({ 'a.txt': text }, {}, false)).listed()
  expect(sentences[1]).toMatchObject({ before: `… ${'la '.repeat(59)}.`, after: `${'la '.repeat(60)}…` })
  expect(sentences[2]).toMatchObject({ before: 'Yes.', after: 'No.' })
})

test('the least sure sentences come first, and the reading can keep to a document or a field', async () => {
  const texts = `genre,text\nsong,"${toyText(6, 2)}"\ntale,"${toyText(30, 3)} the wug blicked a dax ."\n`
  const { workbench, listed } = await proofreader({ 'texts.csv': texts }, { reading: { format: 'documents' } })
  const { sentences } = await listed({ order: 'least-sure' })
  const risk = ({ confidence }) => Math.max(0.02, 1 - confidence)
  const rates = sentences.map(({ words }) => words.reduce((total, word) => total + risk(word), 0) / words.length)
  expect(rates.every((rate, at) => at === 0 || rate <= rates[at - 1] + 1e-6)).toBe(true)
  expect(rates[0]).toBeGreaterThan(rates.at(-1)!)
  for (const scope of [{ document: 0 }, { field: { name: 'genre', value: 'song' } }])
    expect((await listed({ scope })).sentences.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6])
  expect((await workbench.listProofreadingScopes()).fields).toEqual([{ name: 'genre', values: ['song', 'tale'] }])
  expect((await problemFrom(() => listed({ scope: { field: { name: 'genre', value: 'x' } } }))).remedy).toContain(
    'song',
  )
})

test('a sentence whose words have changed, or that has lost a label, is unchecked, and no other', async () => {
  const text = 'Rain fell. A heron left. The boats sank. Snow came. Dogs ran. Wind rose. Owls slept. Ice broke.'
  const project = await proofreader({ 'a.txt': text, 'b.txt': 'Cats hid.' }, {}, false)
  const { workbench, box, accept, idOf, exported, listed } = project
  const checked = async () => parseJsonl(await exported('jsonl', { checked: true })).map((own) => own.words[0].form)
  const snow = (await listed()).sentences.find(({ words }) => words[0].form === 'Snow')!.id
  await accept(...range(10))
  const { words } = (await listed({ watched: [snow] })).watched[0]!
  await cutWord(workbench, { word: await idOf('heron'), offset: 2 })
  await workbench.joinSentences({ word: await idOf('Snow') })
  expect(
    await problemFrom(() => workbench.acceptSentence({ words: words.map(({ id, tag }) => ({ id, tag: tag! })) })),
  ).toMatchObject({ code: 'unknown-word' })
  await workbench.splitSentence({ word: await idOf('Dogs') })
  await workbench.retokenise({ splitRules: [{ token: 'boats', words: 'boat s' }] })
  await workbench.labelWords({ words: [await idOf('rose')], tag: null })
  expect(await checked()).toEqual(['Rain', 'Snow', 'Dogs', 'Owls', 'Ice', 'Cats'])
  const [first, second] = await workbench.listDocuments()
  await workbench.replaceDocument({
    document: first.id,
    files: [box.write('c.txt', text.replace('Owls slept', 'Owls.'))],
  })
  await workbench.removeDocuments({ documents: [second.id] })
  expect(await checked()).toEqual(['Rain', 'Snow', 'Dogs', 'Ice'])
  while (!(await workbench.undo())!.startsWith('Divide "heron'));
  expect(await checked()).toHaveLength(9)
})

test('a correction finds the same automatic tag in the same context, and Review finds contradictions', async () => {
  const text = 'We saw it. We saw it. They saw it. A saw fell. We saw it.'
  const { workbench, box, words, tagId } = await proofreader({ 'a.txt': text }, {}, false)
  await workbench.importLabels({ file: box.write('l.csv', 'form,tag\nsaw,NOUN\nwe,PRON\nit,PRON\nthey,PRON\na,DET\n') })
  const saws = (await words()).flatMap(({ id, form }) => (form === 'saw' ? id : []))
  const [noun, verb] = [await tagId('NOUN'), await tagId('VERB')]
  await workbench.labelWords({ words: [saws[4], saws[3]], tag: noun })
  await workbench.labelWords({ words: [saws[0]], tag: verb })
  const offered = await workbench.listSameMistakes({ word: saws[0], wrongTag: noun })
  expect(offered.map(({ sentence }) => sentence)).toEqual([2, 3])

  const open = async () => (await workbench.listInconsistencies()).groups.map((group) => group.map((own) => own.words))
  expect(await open()).toEqual([[[saws[0]], [saws[4]]]])
  await workbench.keepLabels({ words: [saws[0], saws[4]] })
  await workbench.labelWords({ words: [saws[1]], tag: verb })
  expect(await open()).toEqual([])
  await workbench.labelWords({ words: [saws[1]], tag: await tagId('ADJ') })
  expect(await open()).toHaveLength(1)
})

test('the learner gets a few accepted words of each form and tag, and none is asked about', async () => {
  const formOf = Int32Array.from(range(1000), (word) => word % 2)
  const accepted = range(900).map((word) => [word, 0] as const)
  const countsOf = (answers) =>
    [0, 1].map((form) => worthLearning(accepted, answers, formOf).filter(([word]) => formOf[word] === form).length)
  const [easy, contested] = countsOf([
    [901, 1],
    [903, 1],
  ])
  expect([easy > 0, easy < 20, contested > 3 * easy, contested < 450]).toEqual([true, true, true, true])
  expect(countsOf([])).toEqual([easy, easy])

  const { workbench, accept } = await proofreader({ 'a.txt': toyText(40) })
  await accept(...range(40))
  expect(new Set((await workbench.nextQuestions({ count: 50 })).map(({ sentence }) => sentence))).toEqual(new Set([40]))
})

test('proofreading after an audit never raises its figure, and a fresh audit scores the accepted tags', async () => {
  const { workbench, accept } = await proofreader({ 'a.txt': toyText(30) })
  const answerWith = async (tag) =>
    workbench.importAuditAnswerList({
      answers: (await workbench.listAuditWords({ count: 20 })).map((word) => ({ ...word, tag })),
    })
  await answerWith('SYM')
  await accept(...range(31))
  expect(await workbench.scoreAudit()).toMatchObject({ answered: 20, accuracy: 0, decisionsSince: 0 })
  expect((await workbench.overview())!.audit!.goesOn).toBe(false)
  await workbench.restartAudit()
  await answerWith('DET')
  const curve = await workbench.auditCurve()
  expect([curve[0].accuracy, curve.at(-1)!.accuracy > 0, curve.at(-1)!.accuracy < 1]).toEqual([0, true, true])
})

test.each(['conllu', 'inline', 'vertical', 'jsonl', 'csv', 'xlsx'] as const)(
  'the checked sentences in %s are a whole file, and the parts hold each of them once',
  async (format) => {
    const texts = `genre,text\nsong,"${toyText(6, 2)}"\ntale,"${toyText(20, 3)}"\nnews,"${toyText(3, 4)}"\n`
    const { workbench, box, accept, text } = await proofreader(
      { 't.csv': texts },
      { reading: { format: 'documents' } },
      false,
    )
    const numbers = [2, 3, 5, 8, 9, 10, 11, 12, 13, 20]
    await accept(...numbers)
    const readBack = async (name) => {
      const reading = format === 'inline' || format === 'vertical' ? { format } : {}
      return (await (await projectOf({ [name]: box.bytes(name) }, { reading })).text()).split('|')
    }
    const expected = (await text()).split('|').filter((_, at) => numbers.includes(at + 1))
    await workbench.exportToFile({ format, checked: true, path: box.path(`all.${format}`) })
    expect(await readBack(`all.${format}`)).toEqual(expected)
    await workbench.exportToFile({
      format,
      checked: true,
      inParts: true,
      parts: [1, 1, 1],
      path: box.path(`p.${format}`),
    })
    const parts = await Promise.all(['train', 'dev', 'test'].map((part) => readBack(`p-${part}.${format}`)))
    expect(parts.flat().sort()).toEqual(expected.toSorted())
  },
)

test('the checked sentences of a treebank are its own lines, with the comments that still hold', async () => {
  const blocks = toyConllu(6)
    .trimEnd()
    .split('\n\n')
    .map((block, at) => `# note = ${at + 1}\n${block}\n\n`)
  const file = `# newdoc id = d\n${blocks.join('')}`
  const { workbench, accept, exported, listed, checked } = await proofreader({ 'a.conllu': file }, {}, false)
  expect((await problemFrom(checked)).cause).toMatch(/No sentence/)
  await workbench.joinSentences({ word: (await listed()).sentences[2].words[0].id })
  await accept(2, 5)
  expect(await exported('conllu', { checked: true })).toBe(`# newdoc id = d\n${blocks[1]}${blocks[5]}`)
  const test = (seed) => exported('conllu', { part: 'test', parts: [1, 1, 1], seed })
  expect([await test(1), await test(1), await test(2)].map((own, _, all) => own === all[0])).toEqual([
    true,
    true,
    false,
  ])
})
