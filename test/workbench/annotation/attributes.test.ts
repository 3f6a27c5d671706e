// Lemmas and features go through the same asking, proofreading, sharing and settling as tags.
import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { projectOf } from '../../support/project'
import { parseJsonl, sandbox, testWorkbench } from '../../support/sandbox'
import { problemFrom } from '../../support/toys'

const STEMS = ['walk', 'jump', 'call', 'mend', 'watch', 'cross']
const TEXT = range(24)
  .map((at) => `The ${['heron', 'miller', 'boat'][at % 3]} ${STEMS[at % 6]}${['ed', 's'][Math.floor(at / 6) % 2]}.`)
  .join(' ')
const TAGS = [
  ...Object.entries({ the: 'DET', '.': 'PUNCT', heron: 'NOUN', miller: 'NOUN', boat: 'NOUN' }),
  ...STEMS.flatMap((stem) => [
    [`${stem}ed`, 'VERB'],
    [`${stem}s`, 'VERB'],
  ]),
].map(([form, tag]) => ({ form, tag }))

async function tagged(options = {}) {
  const project = await projectOf({ 'a.txt': TEXT }, { session: { serves: 'library' }, ...options })
  await project.workbench.importLabelList({ labels: TAGS })
  await project.workbench.trainWith({ method: 'plain', states: 4, iterations: 3 })
  const wordOf = async (form) => (await project.words()).find((word) => word.form === form)!
  return { ...project, wordOf }
}

test('answers teach lemmas and features, which are proofread, searched, audited and renamed', async () => {
  const { workbench, idOf, tagId, wordOf } = await tagged()
  const overview = async () => (await workbench.overview())!
  expect([(await overview()).attributes, (await wordOf('walked')).lemma]).toEqual([['tag'], undefined])
  const [first] = (await workbench.listQuestions({ about: 'lemma', asking: 'learner', count: 1 })).questions
  expect(first.suggestions[0].value).toMatch(new RegExp(`^${first.word.form.replace('.', '\\.')}$`, 'i'))

  const { decisions } = (await overview()).counts
  const answers = {
    called: ['call', 'Tense=Past'],
    crossed: ['cross', 'Tense=Past'],
    watchs: ['watch', 'Number=Sing|Tense=Pres'],
    calls: ['call', 'Number=Sing|Tense=Pres'],
    walked: ['walk', 'Tense=Past'],
    jumps: ['jump', 'Tense=Pres Number=Sing'],
    The: ['the', '_'],
    heron: ['heron', 'Number=Sing'],
    '.': ['.', '_'],
  }
  for (const [form, [lemma, features]] of Object.entries(answers))
    await workbench.labelWords({ words: [await idOf(form)], lemma, features, shownTag: (await wordOf(form)).tag! })
  expect(await overview()).toMatchObject({
    attributes: ['tag', 'lemma', 'features'],
    counts: { decisions: decisions + 9 },
  })
  expect(await wordOf('jumps')).toMatchObject({ source: 'label', features: { value: 'Number=Sing|Tense=Pres' } })
  const refused = () => workbench.labelWords({ words: [1], features: 'Case=Dat|Case=Acc' })
  expect((await problemFrom(refused)).code).toBe('bad-features')

  const { counts, automaticShare } = await workbench.countAllMatches({ query: '[lemma="mend"]', by: 'form' })
  expect([counts.map(({ value }) => value).sort(), automaticShare]).toEqual([['mended', 'mends'], 1])
  expect(await workbench.listMatches({ query: '[Tense="Past"]' })).toHaveLength(12)
  expect((await workbench.listFeatures({ tag: await tagId('NOUN') })).slice(0, 1)).toEqual(['Number=Sing'])

  // Only what was on the screen is accepted.
  const { words } = await workbench.nextSentences({ count: 1, order: 'text' })
  await workbench.acceptSentenceList({ words: words.map(({ features, ...word }) => word) })
  const checked = async (attributes) => (await workbench.listProofreading({ count: 0, attributes })).progress.checked
  expect([await checked(['tag', 'lemma']), await checked(undefined)]).toEqual([1, 0])

  const asked = await workbench.listAuditWords({ about: 'lemma', count: 6 })
  await workbench.importAuditAnswerList({ about: 'lemma', answers: asked.map((word) => ({ ...word, lemma: 'none' })) })
  expect([await workbench.scoreAudit({ about: 'lemma' }), await workbench.scoreAudit()]).toMatchObject([
    { answered: 6, accuracy: 0 },
    { answered: 0 },
  ])
  await workbench.undo()

  const entry = async (filter) => (await workbench.listLexicon({ count: 1, filter })).entries[0]
  await workbench.renameLemma({ ...(await entry('mend')), to: 'walk' })
  expect(await entry('walk')).toMatchObject({ lemma: 'walk', count: 8, formCount: 4 })
  expect(await workbench.undo()).toMatch(/^Rename the lemma/)
})

test('Review lists a form with two lemmas, and features whose tag has changed', async () => {
  const { workbench, words, tagId } = await tagged()
  const [one, other] = (await words()).filter(({ form }) => form === 'walked')
  await workbench.labelWords({ words: [one.id], lemma: 'walk', features: 'Tense=Past' })
  await workbench.labelWords({ words: [other.id], lemma: 'wlak' })
  expect((await workbench.listInconsistencies({ about: 'lemma' })).groups).toMatchObject([
    [{ value: 'walk' }, { value: 'wlak' }],
  ])
  await workbench.labelWords({ words: [one.id], tag: await tagId('ADJ') })
  expect((await workbench.listInconsistencies({ about: 'lemma' })).total).toBe(0)
  expect((await workbench.listOutdatedFeatures()).lines).toMatchObject([
    { id: one.id, earlierTag: await tagId('VERB') },
  ])
  await workbench.labelWords({ words: [one.id], features: 'Tense=Past' })
  expect((await workbench.listOutdatedFeatures()).total).toBe(0)
})

test("two annotators' lemmas are shared, merged, measured and settled", async () => {
  const { workbench, box, exported, words } = await tagged({ path: 'p.tagwright', annotator: 'Lead' })
  const request = { annotators: ['Ama', 'Kofi'], unit: 'questions', about: 'lemma', count: 4, overlap: 1 } as const
  const files = await workbench.shareOut({ ...request, folder: box.path('out') })
  for (const [person, path] of files.entries()) {
    const theirs = testWorkbench(undefined, { serves: 'library' })
    await theirs.openProject({ path })
    const questions = await theirs.nextQuestions({ about: 'lemma', count: 9 })
    const labels = questions.map(({ sentence, position }, at) => ({
      sentence,
      position,
      lemma: at < person ? 'odd' : `l${at}`,
    }))
    await theirs.importLabelList({ labels })
    expect((await theirs.overview())!.ownShare).toMatchObject({ about: 'lemma', size: 4, done: 4 })
  }
  await workbench.importLabels({ file: files })
  const agreement = await workbench.agreement({ about: 'lemma' })
  expect([agreement, await workbench.agreement()]).toMatchObject([
    { words: 4, observed: 0.75, chosen: { random: 4 } },
    { words: 0 },
  ])
  const [dispute] = (await workbench.listDisputes({ count: 9 })).disputes
  expect(dispute).toMatchObject({ about: 'lemma', answers: [{ value: 'l0', annotators: ['Ama'] }, { value: 'odd' }] })
  await workbench.rule({ word: dispute.word.id, lemma: 'right' })
  expect((await words()).find(({ id }) => id === dispute.word.id)!.lemma).toMatchObject({
    value: 'right',
    source: 'label',
  })
  expect([(await workbench.listDisputes({ count: 0 })).total, await workbench.agreement({ about: 'lemma' })]).toEqual([
    0,
    agreement,
  ])
  const table = box.write('answers.csv', await exported('csv', { table: 'answers' }))
  expect(await workbench.agreementOfFiles({ about: 'lemma', files: [table] })).toMatchObject({
    words: 4,
    observed: 0.75,
  })
})

test('the command line asks about lemmas, and takes back only what was filled in or corrected', () => {
  const box = sandbox({
    'a.txt': TEXT,
    'tags.csv': `form,tag\n${TAGS.map(({ form, tag }) => `${form},${tag}\n`).join('')}`,
  })
  for (const command of [
    'new p.tagwright a.txt',
    'label p.tagwright tags.csv',
    'train p.tagwright --method plain --iterations 2',
  ])
    box.succeed(command)
  const [header, ...rows] = box.succeed('next p.tagwright --about lemmas --count 3').trim().split('\n')
  expect(header).toBe('sentence,position,left,form,right,tag,tag_guess,suggestion,lemma')
  box.write('back.csv', [header, `${rows[0]}one`, rows[1].replace(/,[A-Z]+,([A-Z]+),/, ',X,$1,'), rows[2]].join('\n'))
  box.succeed('label p.tagwright back.csv')
  box.write('bad.csv', 'Form;Feats\nwalks;Tense=Pres\nwalked;past\n')
  expect(box.cli('label p.tagwright bad.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/3[^]*Case=Dat/),
  })
  const words = parseJsonl(box.succeed('export p.tagwright --to jsonl')).flatMap((line) => line.words)
  expect(words.filter(({ source }) => source === 'label').map(({ tag }) => tag)).toEqual(['X'])
  expect(box.succeed('export p.tagwright --to csv --table labels').match(/,,one,|Tense/g)).toEqual([',,one,'])
})
