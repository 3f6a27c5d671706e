import { readFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { expect, test } from 'vitest'
import { installedPath } from '../../../src-main/installation'
import { projectOf } from '../../support/project'
import { parseJsonl, testWorkbench } from '../../support/sandbox'
import { problemFrom, toyText } from '../../support/toys'

const TAGS = 'form,tag\nthe,DET\na,DET\n.,PUNCT\nheron,NOUN\ncrossed,VERB\nold,ADJ\n'

async function sharedOut(request) {
  const project = await projectOf({ 'a.txt': toyText(60) }, { path: 'p.tagwright', annotator: 'Lead' })
  const { workbench, box } = project
  await workbench.trainWith({ states: 8 })
  await workbench.importLabels({ file: box.write('tags.csv', TAGS) })
  await workbench.importLabelList({
    labels: [...Array(60).keys()].map((at) => ({ sentence: at + 1, position: 1, tag: 'DET' })),
  })
  const files = await workbench.shareOut({ annotators: ['Ama', 'Kofi'], folder: box.path('out'), ...request })
  const open = async (path) => {
    const theirs = testWorkbench(undefined, { serves: 'library' })
    await theirs.openProject({ path })
    return theirs
  }
  return { ...project, files, ama: await open(files[0]), kofi: await open(files[1]) }
}

const placesOf = (words) => words.map(({ sentence, position }) => `${sentence}.${position}`)
const textOf = ({ bytes }) => Buffer.from(bytes).toString()

test("labels carry the chosen name and never the login, and another's label is kept", async () => {
  const { workbench, label, exported, text } = await projectOf({ 'a.txt': 'Rain fell.' })
  await label({ Rain: 'NOUN' })
  expect(await exported('csv', { table: 'labels' })).not.toContain(`${userInfo().username},`)
  await workbench.setAnnotator({ annotator: ' Ama ' })
  await workbench.importLabelList({ labels: [{ sentence: 1, position: 1, tag: 'VERB' }], annotator: 'Kofi' })
  const answers = async () => (await exported('csv', { table: 'answers' })).match(/^\w+(?=,\d)|[A-Z]{3,}/gm)
  expect([await text(), await answers()]).toEqual(['Rain/VERB fell .', ['Ama', 'NOUN', 'Kofi', 'VERB']])
  expect((await workbench.listDisputes({ count: 0 })).total).toBe(1)
  await label({ Rain: 'X' })
  expect([await text(), await answers()]).toEqual(['Rain/X fell .', ['Ama', 'NOUN', 'Kofi', 'VERB']])
  expect((await workbench.listDisputes({ count: 0 })).total).toBe(0)
})

test.each(['hard', 'random'])('%s questions are shared out, merged once, adjudicated and measured', async (choice) => {
  const project = await sharedOut({ unit: 'questions', choice, count: 20, overlap: 0.5 })
  const { workbench, ama, kofi, files, tagId, exported, box } = project
  const [hers, his] = [await ama.nextQuestions({ count: 99 }), await kofi.nextQuestions({ count: 99 })]
  const common = his.filter((word) => placesOf(hers).includes(placesOf([word])[0]))
  expect([hers.length, his.length, common.length]).toEqual([15, 15, 10])
  // The learner still knows the hidden labels.
  const shown = parseJsonl(textOf(await ama.exportBytes({ format: 'jsonl' }))).flatMap(({ words }) => words)
  expect(new Set(shown.map(({ source }) => source))).toEqual(new Set(['learner']))
  expect(shown.find(({ form }) => form === 'the').tag).toBe('DET')
  expect([await ama.undo(), readFileSync(files[0]).includes('Lead')]).toEqual([null, false])

  await ama.importLabelList({ labels: hers.map((word) => ({ ...word, tag: 'NOUN' })) })
  await kofi.importLabelList({
    labels: his.map((word) => ({ ...word, tag: common.slice(0, 3).includes(word) ? 'VERB' : 'NOUN' })),
  })
  expect((await ama.overview())!.ownShare).toMatchObject({ annotator: 'Ama', size: 15, done: 15 })
  const mergedCounts = async () => (await workbench.listShares()).map(({ done, size }) => `${done}/${size}`)
  expect(await mergedCounts()).toEqual(['0/15', '0/15'])
  await workbench.importLabels({ file: files })
  expect(await mergedCounts()).toEqual(['15/15', '15/15'])
  const merged = (await workbench.overview())!.lastStep
  await workbench.importLabels({ file: files.toReversed() })
  expect((await workbench.overview())!.lastStep).toBe(merged)
  const first = await workbench.agreement()
  expect(first).toMatchObject({ words: 10, observed: 0.7, annotators: ['Ama', 'Kofi'], chosen: { [choice]: 10 } })
  expect(await workbench.agreementOfFiles({ files })).toEqual(first)
  const tags = [await tagId('NOUN'), await tagId('VERB')]
  const pair = { annotators: first.annotators }
  expect(await workbench.agreementMatrix(pair)).toEqual({
    tags,
    counts: [
      [7, 3],
      [0, 0],
    ],
  })
  const { lines } = await workbench.listAgreementWords({ ...pair, tags, count: 9 })
  expect(placesOf(lines).sort()).toEqual(placesOf(common.slice(0, 3)).sort())

  const { disputes } = await workbench.listDisputes({ count: 9 })
  expect(disputes.map(({ answers }) => answers)).toEqual(
    lines.map(() => [
      { value: tags[0], annotators: ['Ama'] },
      { value: tags[1], annotators: ['Kofi'] },
    ]),
  )
  for (const [at, tag] of [...tags, await tagId('SYM')].entries())
    await workbench.rule({ word: disputes[at].word.id, tag })
  const ruled = await exported('csv', { table: 'labels' })
  expect(ruled.match(/^Lead,.*,ruling$/gm)).toHaveLength(3)
  await workbench.importLabels({ file: files })
  expect([await exported('csv', { table: 'labels' }), (await workbench.listDisputes({ count: 0 })).total]).toEqual([
    ruled,
    0,
  ])
  expect(await workbench.agreement()).toEqual(first)
  const table = box.write('answers.csv', await exported('csv', { table: 'answers' }))
  expect(await workbench.agreementOfFiles({ files: [table] })).toMatchObject({ words: 10, alpha: first.alpha })

  const again = await workbench.shareOut({ annotators: ['Ama'], unit: 'questions', count: 5, folder: box.path('out') })
  expect(again).toEqual([box.path('out/p-Ama-2.tagwright')])
})

test('shared sentences come back checked, and a later file revises an earlier one', async () => {
  const { workbench, ama, kofi, files, box } = await sharedOut({ unit: 'sentences', count: 6, overlap: 0.34 })
  const read = [await ama.nextSentences({ count: 99 }), await kofi.nextSentences({ count: 99 })]
  expect(read.map(({ progress }) => progress.sentences)).toEqual([4, 4])
  for (const [at, theirs] of [ama, kofi].entries()) await theirs.acceptSentenceList({ words: read[at].words })
  await ama.saveCopy({ path: box.path('early.tagwright') })
  const { decisions } = (await workbench.overview())!.counts
  await workbench.importLabels({ file: files })
  expect((await workbench.nextSentences({ count: 0 })).progress.checked).toBe(6)
  expect((await workbench.overview())!.counts.decisions).toBe(decisions)
  const agreed = await workbench.agreement()
  expect(agreed).toMatchObject({ annotators: ['Ama', 'Kofi'], accepted: agreed.words })

  const word = read[0].words.find((own) => own.position === 2 && placesOf(read[1].words).includes(placesOf([own])[0]))!
  const answersOn = async () =>
    (await workbench.listDisputes({ count: 99 })).disputes
      .filter(({ sentence, word: { form } }) => sentence === word.sentence && form === word.form)
      .flatMap(({ answers }) => answers.map(({ annotators }) => annotators.join()))
  await ama.importLabelList({ labels: [{ ...word, tag: 'SYM' }] })
  await workbench.importLabels({ file: files[0] })
  const revised = (await workbench.overview())!.lastStep
  await workbench.importLabels({ file: [box.path('early.tagwright'), ...files] })
  expect([(await workbench.overview())!.lastStep, await answersOn()]).toEqual([revised, ['Ama', 'Kofi']])
})

test('a label on a form answers each of its questions in a share', async () => {
  const { ama, tagId } = await sharedOut({ unit: 'questions', count: 40, overlap: 1 })
  const { questions } = await ama.listQuestions({ asking: 'learner', count: 99 })
  const alike = questions.filter(({ formNumber }) => formNumber === questions[0].formNumber)
  await ama.labelForm({ word: questions[0].word.id, tag: await tagId('NOUN') })
  expect([alike.length > 1, (await ama.overview())!.ownShare!.done]).toEqual([true, alike.length])
})

test('a label table that the first release wrote still merges', async () => {
  const kept = (name) => installedPath('test', 'fixtures', 'versions', '1', name)
  const { workbench, label, text, held } = await projectOf({ 'river.txt': readFileSync(kept('river.txt')) })
  await label({ grey: 'ADJ', heron: 'NOUN' })
  await workbench.importLabels({ file: kept('labels.csv') })
  expect(await text()).toMatch(/^The\/DET heron\/NOUN watched\/VERB the\/DET grey\/ADJ /)
  expect([await held(), await workbench.agreement()]).toMatchObject([
    ['disagrees grey/NOUN → grey'],
    { words: 2, observed: 0.5 },
  ])
})

test('tables as people save them give the same agreement, and those of another text are refused', async () => {
  const { workbench, box } = await projectOf({ 'a.txt': 'Rain fell.' })
  const ama = box.write(
    'a.csv',
    'annotator,sentence,position,form,tag\nAma,1,1,Rain,NOUN\nAma,1,2,fell,VERB\nAma,1,3,.,X\n',
  )
  const measure = (text) => workbench.agreementOfFiles({ files: [ama, box.write('b.csv', text)] })
  const typed =
    '\uFEFFMy labels\r\nTag;Annotator;Sentence;Position\r\nnoun;Kofi ;1;1\r\n\r\nnoun;Kofi;1;2\r\n;Kofi;1;3\r\n'
  expect(await measure(typed)).toMatchObject({ words: 2, observed: 0.5, kappa: 0 })
  const other = 'annotator,sentence,position,form,tag\nKofi,1,2,rose,VERB\n'
  expect(await problemFrom(() => measure(other))).toMatchObject({ code: 'form-mismatch', line: 2 })
  expect((await problemFrom(() => measure('sentence,position,tag\n1,1,X\n'))).remedy).toContain('annotator')
})

test("a tag's examples come from its file, and outlast a new name", async () => {
  const { workbench, box, tagId } = await projectOf({ 'a.txt': 'Rain fell.' })
  await workbench.importTags({ tagSet: box.write('t.csv', 'Tag,Description,Examples\nIDEO,Ideophone,"bam, pow"\n') })
  await workbench.saveTag({ id: await tagId('IDEO'), name: 'ID' })
  expect((await workbench.overview())!.tags.at(-1)).toMatchObject({ name: 'ID', examples: 'bam, pow' })
})
