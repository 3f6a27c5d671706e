import { expect, test } from 'vitest'
import { simulateAudits } from '../../../bench/audit/simulation'
import { seededRandom } from '../../../src-main/random'
import { projectOf } from '../../support/project'
import { parseJsonl } from '../../support/sandbox'
import { problemFrom, TOY_LEXICON, toySentences, toyText, trueTag } from '../../support/toys'

const FORM_LABELS = Object.values(TOY_LEXICON)
  .flat()
  .map((form) => ({ form, tag: trueTag(form) }))

/** Every form is labelled but the nouns, which are the audit's misses. */
async function audited(count = 40) {
  const project = await projectOf({ 'a.txt': toyText(200) })
  const { workbench, tagId } = project
  await workbench.importLabelList({ labels: FORM_LABELS.filter(({ tag }) => tag !== 'NOUN') })
  const { id: run } = await workbench.trainWith({ states: 6 })
  await workbench.setLearner({ isOn: false })
  await workbench.setVoting({ voting: 'off' })
  const next = async (count) =>
    (await workbench.listQuestions({ asking: 'audit', count })).questions.map(({ word }) => word)
  const answer = async ({ id, form }) => workbench.answerAudit({ word: id, tag: await tagId(trueTag(form)) })
  for (const word of count > 0 ? await next(count) : []) await answer(word)
  const audit = async () => (await workbench.overview())!.audit!
  return { ...project, run, next, answer, audit, misses: await workbench.listAuditMisses(), noun: await tagId('NOUN') }
}

const figureOf = ({ answered, correct, estimate, decisions }) => ({ answered, correct, estimate, decisions })

test('answers teach nothing and cost nothing, and a later label corrects the export', async () => {
  const { workbench, audit, words, tagId, exported } = await audited()
  const before = await audit()
  expect(before).toMatchObject({ decisions: (await workbench.overview())!.counts.decisions, decisionsSince: 0 })
  expect((await workbench.overview())!.tagsWithoutExample).toContain(await tagId('NOUN'))
  const { id } = (await words()).find(({ source, form }) => source === 'audit' && form === '.')!
  await workbench.labelWords({ words: [id], tag: await tagId('SYM') })
  expect(await audit()).toMatchObject({ ...figureOf(before), decisionsSince: 1 })
  expect(parseJsonl(await exported('jsonl')).flatMap((line) => line.words)[id - 1]).toMatchObject({ tag: 'SYM' })
  await workbench.labelWords({ words: [id], tag: null })
  expect((await words())[id - 1]).toMatchObject({ source: 'audit', tag: await tagId('PUNCT') })
})

test('a label that the audit found wrong stays a miss after it has been put right', async () => {
  const { workbench, audit, next, answer, tagId } = await audited(0)
  const [word] = await next(1)
  await workbench.labelWords({ words: [word.id], tag: await tagId('X') })
  await answer(word)
  await workbench.labelWords({ words: [word.id], tag: await tagId(trueTag(word.form)) })
  expect(await audit()).toMatchObject({ answered: 1, correct: 0 })
})

test('nothing that is done afterwards moves the figure', async () => {
  const { workbench, audit, misses, noun, run, tagId } = await audited()
  const [{ id, form, state }] = misses
  const before = figureOf(await audit())
  expect(misses.length).toBeGreaterThan(5)
  const deeds = [
    () => workbench.answerAudit({ word: id, tag: null }),
    () => workbench.labelWords({ words: misses.map((miss) => miss.id), tag: noun }),
    () => workbench.labelForm({ word: id, tag: noun }),
    () => workbench.nameStates({ run, names: [{ state: state!, tag: noun }] }),
    () => workbench.addEntry({ form, tags: ['NOUN'] }).then(() => workbench.trainWith({ states: 6 })),
    () => workbench.setLearner({ isOn: true }),
    () => workbench.setSplitRules({ rules: [{ token: form, words: `${form[0]} ${form.slice(1)}` }] }),
    async () => workbench.mergeTags({ from: noun, into: await tagId('VERB') }),
  ]
  for (const deed of deeds) {
    await deed()
    expect(figureOf(await audit()), String(deed)).toEqual(before)
  }
})

test('after a decision or on request, fresh words make a new audit, and each audit is a point', async () => {
  const { workbench, audit, misses, noun, next, answer, words } = await audited()
  for (const word of await next(5)) await answer(word)
  const first = await audit()
  expect(first).toMatchObject({ answered: 45, goesOn: true })
  await workbench.labelForm({ word: misses[0].id, tag: noun })
  for (const word of await next(10)) await answer(word)
  expect(await audit()).toMatchObject({ answered: 10, decisions: first.decisions + 1, decisionsSince: 0 })
  await workbench.restartAudit()
  expect(await audit()).toBeNull()
  expect(await workbench.auditCurve()).toMatchObject([{ ...first.estimate, answered: 45 }, { answered: 10 }])
  expect((await words()).filter(({ source }) => source === 'audit')).toHaveLength(55)
})

test('a mended word does not end an audit, and added text does', async () => {
  const { workbench, box, audit, next, answer, words } = await audited()
  await workbench.splitSentence({ word: (await words())[1].id })
  await answer((await next(1))[0])
  expect(await audit()).toMatchObject({ answered: 41, wordsToAdd: 0, isOfPresentWords: true })
  await workbench.addDocuments({ files: [box.write('b.txt', toyText(400, 2))] })
  expect(await audit()).toMatchObject({ answered: 41, wordsToAdd: 41, isOfPresentWords: false })
  await answer((await next(1))[0])
  expect(await audit()).toMatchObject({ answered: 1, wordsToAdd: 0 })
})

test('a row that is deleted from the table counts as a skip', async () => {
  const { workbench, audit } = await audited(0)
  const words = await workbench.listAuditWords({ count: 60 })
  const answers = words.map((word) => ({ ...word, tag: trueTag(word.form) })).filter(({ tag }) => tag !== 'NOUN')
  await workbench.importAuditAnswerList({ answers })
  const { estimate, skipped } = await audit()
  expect(skipped).toBeGreaterThan(5)
  expect(estimate!.low).toBeLessThan(answers.length / 60)
})

test('a table of answers may be in any order, have blanks, and be given twice, but hold no other words', async () => {
  const { workbench, audit } = await audited(0)
  const words = await workbench.listAuditWords({ count: 500 })
  const answers = words
    .slice(0, 10)
    .map((word, at) => ({ ...word, tag: at === 2 || at > 7 ? null : trueTag(word.form) }))
  for (const given of [answers.toReversed(), answers]) {
    await workbench.importAuditAnswerList({ answers: given })
    expect(await audit()).toMatchObject({ answered: 7, skipped: 1, wordsToAdd: 0 })
  }
  expect((await workbench.listAuditWords({ count: 1 }))[0]).toEqual(words[8])
  const stray = await problemFrom(() => workbench.importAuditAnswerList({ answers: [{ ...words[499], tag: 'X' }] }))
  expect(stray.code).toBe('unknown-word')
})

test('however the user repairs or skips, the interval holds the true accuracy of its time', async () => {
  // A fifth of the words are rare forms, which no label covers.
  const random = seededRandom(1)
  const sentences = toySentences(800).map((words) =>
    words.map(([form, tag]) => [random() < 0.2 ? `${form}${Math.floor(100 * random())}` : form, tag]),
  )
  const text = sentences.map((words) => words.map((word) => `${word.join('\t')}\n`).join('')).join('\n')
  const { workbench } = await projectOf({ 'a.vert': text }, { tagsAre: 'gold' })
  await workbench.importLabelList({ labels: FORM_LABELS })
  const gold = sentences.map((words) => words.map(([, tag]) => tag))
  const results = await simulateAudits(workbench, gold, { trials: 30, words: 30 })
  expect(Math.min(...results.map(({ holding }) => holding))).toBeGreaterThanOrEqual(27)
  expect(results.map(({ moved }) => moved)).toEqual([0, 0, 0, 0, 0])
})
