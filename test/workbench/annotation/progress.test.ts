import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { nextStepOf } from '../../../src-main/workbench/annotation/progress'
import { projectOf } from '../../support/project'
import { toyText, trueTag } from '../../support/toys'

test('progress counts the answers of each kind, and advises words first only for raw text', async () => {
  const { workbench, idOf, label } = await projectOf({ 'a.txt': "L'uomo vede l'acqua. Il mare." })
  expect((await workbench.describeProgress()).next).toEqual({ step: 'ask', about: 'words' })
  await workbench.retypeToken({ word: await idOf("L'uomo"), words: ["L'", 'uomo'] })
  await label({ vede: 'VERB', mare: 'NOUN' })
  await workbench.labelWords({ words: [await idOf('vede')], lemma: 'vedere' })
  await workbench.previewDivision({ count: 1 })
  expect(await workbench.describeProgress()).toMatchObject({
    subjects: {
      words: { answers: 1 },
      tag: { answers: 2, expected: null },
      lemma: { answers: 1 },
      features: { answers: 0 },
    },
    changedTokens: 1,
    next: { step: 'divide' },
  })
  const divided = await projectOf({ 'a.vert': 'il\nmare\n' })
  expect((await divided.workbench.describeProgress()).next).toEqual({ step: 'ask', about: 'tag' })
})

test('the estimate is shown from 100 labels on words, unless many labels are on forms', async () => {
  const { workbench, box, words } = await projectOf({ 'a.txt': toyText(30) }, { session: { serves: 'library' } })
  async function estimate() {
    await workbench.nextQuestions({ count: 1 })
    return (await workbench.describeProgress()).subjects.tag.expected
  }
  const tags = (await workbench.overview())!.tags
  for (const [count, expected] of [
    [99, null],
    [100, expect.any(Number)],
  ]) {
    const some = (await words()).slice(0, count)
    for (const { id, name } of tags) {
      const own = some.filter(({ form }) => trueTag(form) === name).map((word) => word.id)
      if (own.length > 0) await workbench.labelWords({ words: own, tag: id })
    }
    expect(await estimate()).toEqual(expected)
  }
  const forms = range(26).map((at) => `wug${at},NOUN`)
  await workbench.importLabels({ file: box.write('forms.csv', ['form,tag', ...forms].join('\n')) })
  expect(await estimate()).toBeNull()
})

test('after the first answers of each kind, the advice is the weakest kind, then an audit, proofreading and export', () => {
  const done = (expected, audited = null) => ({ answers: 200, audited, expected })
  const subjects = { words: done(null), tag: done(0.9), lemma: done(0.7), features: done(0.8) }
  const standing = { subjects, changedTokens: 0, needsWords: true, isBudgetSpent: false, isProofread: false }
  const next = (changes, own = {}) =>
    Object.values(nextStepOf({ ...standing, ...changes, subjects: { ...subjects, ...own } })).join(' ')
  expect(next({}, { features: { answers: 0, audited: null, expected: null } })).toBe('ask features')
  expect(next({})).toBe('ask lemma')
  expect(next({}, { tag: done(0.9, 0.6) })).toBe('ask tag')
  expect(next({ isBudgetSpent: true })).toBe('audit tag')
  expect(next({ isBudgetSpent: true }, { tag: done(0.9, 0.9) })).toBe('proofread tag')
  expect(next({ isProofread: true })).toBe('export tag')
})
