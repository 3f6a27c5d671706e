import { expect, onTestFinished, test } from 'vitest'
import { lessonsOf } from '../../../src-main/division/material'
import { Database } from '../../../src-main/project/database'
import { Project } from '../../../src-main/project/project'
import { materialOf } from '../../../src-main/workbench/text/material'
import { rawTextOf, sentencesOf, tagOf, treebankOf } from '../../division/language'
import { projectOf } from '../../support/project'
import { problemFrom } from '../../support/toys'

const ITALIAN = "L'uomo del mare vede l'acqua. Del sale d'Italia. L'acqua del fiume. Un'onda e l'acqua.\n"

const sentences = sentencesOf(120)
const goldWords = new Map(sentences.flat().map(({ written, words }) => [written, words]))
const shareRight = (text: string, gold = sentences) => {
  const lines = text.replaceAll(/\/\w+/g, '').split('|').slice(-gold.length)
  return gold.filter((tokens, at) => tokens.flatMap(({ words }) => words).join(' ') === lines[at]).length / gold.length
}

async function answer(workbench, rounds: number) {
  for (let round = 0; round < rounds; round++)
    for (const { word, token } of await questionsOf(workbench, 10))
      await workbench.retypeToken({ word, words: goldWords.get(token) })
}

async function questionsOf(workbench, count: number) {
  await workbench.previewDivision({ count: 1 })
  return (await workbench.listWordQuestions({ count })).questions
}

test('an answer changes only its token, and Apply changes what the preview shows, in one step', async () => {
  const { workbench, idOf, text } = await projectOf({ 'a.txt': ITALIAN })
  const before = await workbench.listWordQuestions({ count: 100 })
  expect(before).toMatchObject({ answers: 0, changedTokens: 0, isUpToDate: true, changesLittle: false })
  expect(before.questions.find(({ token }) => token === "d'Italia")).toMatchObject({
    sentence: 2,
    start: 9,
    left: 'Del sale ',
    right: '.',
    occurrences: 1,
    suggestions: expect.arrayContaining([
      { words: ["d'Italia"], probability: null },
      { words: ["d'", 'Italia'], probability: null },
    ]),
  })

  const del = await idOf('del')
  await workbench.retypeToken({ word: await idOf("L'uomo"), words: ["L'", 'uomo'] })
  await workbench.retypeToken({ word: del, words: ['di', 'il'] })
  const answered = await text()
  expect(answered).toMatch(/^L' uomo di il mare vede l'acqua \.\|Del sale/)
  const preview = await workbench.previewDivision({ count: 1 })
  expect(preview).toMatchObject({ answers: 2, changedTokens: 7, total: 6 })
  expect(preview.changes).toEqual([{ token: "l'acqua", now: ["l'acqua"], then: ["l'", 'acqua'], count: 2 }])
  const after = await workbench.listWordQuestions({ count: 100, watched: [del, await idOf('mare')] })
  expect(after.open).toEqual([await idOf('mare')])
  expect(after.questions.filter(({ token }) => /^del$/i.test(token))).toEqual([])

  expect(await workbench.applyDivision()).toBe(7)
  expect(await text()).toBe(
    "L' uomo di il mare vede l' acqua .|Di il sale d' Italia .|L' acqua di il fiume .|Un' onda e l' acqua .",
  )
  expect(await workbench.applyDivision()).toBe(0)
  await workbench.undo()
  expect(await text()).toBe(answered)
})

test("a label, a flag or a check holds a token, a form's label does not, and a rule beats the learner", async () => {
  const { workbench, idOf, tagId, label, text, held } = await projectOf({
    'a.txt': `${ITALIAN}\nL'ora e l'isola, l'erba e l'ombra.`,
  })
  const noun = await tagId('NOUN')
  await label({ "l'acqua": 'NOUN' })
  await workbench.markWord({ word: await idOf("d'Italia"), mark: 'unsure', note: '' })
  await workbench.labelForm({ word: await idOf("l'isola"), tag: noun })
  await workbench.answerAudit({ word: await idOf("l'erba"), tag: noun })
  await workbench.setSplitRules({ rules: [{ token: "l'ombra", words: 'la ombra' }] })
  await workbench.retypeToken({ word: await idOf("L'uomo"), words: ["L'", 'uomo'] })
  await workbench.retypeToken({ word: await idOf("L'ora"), words: ["L'", 'ora'] })
  await workbench.applyDivision()
  expect(await text()).toBe(
    "L' uomo del mare vede l'acqua/NOUN .|Del sale d'Italia .|L' acqua del fiume .|Un' onda e l' acqua .|L' ora e l' isola , l'erba/NOUN e la ombra .",
  )
  expect(await held()).toEqual([])
})

test('a checked sentence teaches and stays, and a skipped token is not asked about again', async () => {
  const { workbench, idOf, tagId, text, words } = await projectOf({ 'a.txt': ITALIAN })
  await workbench.setSplitRules({
    rules: [
      { token: "l'uomo", words: "l' uomo" },
      { token: "l'acqua", words: "l' acqua" },
    ],
  })
  const tag = await tagId('X')
  await workbench.acceptSentence({ words: (await words()).slice(0, 8).map(({ id }) => ({ id, tag })) })
  await workbench.skipToken({ word: await idOf('sale') })
  const asked = (await questionsOf(workbench, 100)).map(({ token }) => token)
  expect(asked.sort()).toEqual(["Un'onda", "d'Italia", 'e', 'fiume'])
  await workbench.retypeToken({ word: await idOf('Del'), words: ['Di', 'il'] })
  await workbench.applyDivision()
  expect((await text()).replaceAll('/X', '')).toBe(
    "L' uomo del mare vede l' acqua .|Di il sale d' Italia .|L' acqua di il fiume .|Un' onda e l' acqua .",
  )
})

test('a token is retyped or joined everywhere as one decision, except where it has work on it', async () => {
  const { workbench, box, idOf, label, text } = await projectOf({
    'a.txt': 'Del mar del rey DEL sol. New York y new york, no New Delhi. New York.',
  })
  await label({ del: 'ADP', york: 'PROPN' })
  const decisions = async () => (await workbench.overview())!.counts.decisions
  const before = await decisions()
  expect(await workbench.describeToken({ word: await idOf('New') })).toMatchObject({
    others: 3,
    next: { token: 'York', others: 1 },
  })
  expect(await workbench.retypeToken({ word: await idOf('Del'), words: ['De', 'el'], everywhere: true })).toMatchObject(
    { others: 1, left: 1 },
  )
  expect(await workbench.joinTokens({ word: await idOf('New'), everywhere: true })).toMatchObject({
    others: 1,
    left: 1,
  })
  expect(await decisions()).toBe(before + 2)
  expect(await text()).toMatch(/^De el mar del\/ADP rey DE EL sol/)
  await workbench.setSplitRules({ rules: [{ token: 'del', words: 'd el' }] })
  await workbench.addDocuments({ files: [box.write('b.txt', 'Del New York.')] })
  const forms = (await workbench.readPassages({ count: 9 })).map(({ words }) => words.map(({ form }) => form).join('+'))
  expect(forms).toEqual([
    'De+el+mar+del+rey+DE+EL+sol+.',
    'New York+y+new+york+,+no+New+Delhi+.',
    'New York+.',
    'De+el+New+York+.',
  ])
  for (let step = 0; step < 4; step++) await workbench.undo()
  expect(await text()).toMatch(/^Del mar del/)
})

test('other rules, re-tokenising and a replacement neither undo what was learned nor bring in what was only offered', async () => {
  const { workbench, box, idOf, label, text, held } = await projectOf({ 'a.txt': ITALIAN })
  await label({ "l'acqua": 'NOUN' })
  await workbench.retypeToken({ word: await idOf("L'uomo"), words: ["L'", 'uomo'] })
  await workbench.applyDivision()
  await workbench.retypeToken({ word: await idOf('del'), words: ['di', 'il'] })
  const before = await text()
  const rules = [{ token: 'fiume', words: 'fiu me' }]
  expect(await workbench.previewSplitRules({ rules })).toMatchObject({ changedTokens: 1 })
  await workbench.setSplitRules({ rules })
  expect(await text()).toBe(before.replace('fiume', 'fiu me'))
  await workbench.setSplitRules({ rules: [] })
  await workbench.retokenise({ letters: '~' })
  expect(await text()).toBe(before)
  const [{ id: document }] = await workbench.listDocuments()
  await workbench.replaceDocument({ document, files: [box.write('new/a.txt', ITALIAN.replace('sale', 'sole'))] })
  expect([await text(), await held()]).toEqual([before.replace('sale', 'sole'), []])
})

test('added text follows the project, whatever the order of adding', async () => {
  const { workbench, box, text } = await projectOf({ 'a.txt': 'Wabayt.' })
  await workbench.setSplitRules({ rules: [{ token: 'wa*', words: 'wa *', rest: 'known' }] })
  await workbench.addDocuments({ files: [box.write('b.txt', 'Wabayt bayt wadar dar.')] })
  expect(await text()).toBe('Wabayt .|Wabayt bayt wa dar dar .')
})

test('answers divide the text and text that is added later, and then change little', async () => {
  const { workbench, box, text } = await projectOf({ 'a.txt': rawTextOf(sentences) })
  await answer(workbench, 2)
  expect((await workbench.previewDivision({ count: 1 })).changesLittle).toBe(false)
  await answer(workbench, 4)
  expect((await workbench.previewDivision({ count: 1 })).changesLittle).toBe(true)
  await workbench.applyDivision()
  expect(shareRight(await text())).toBeGreaterThan(0.95)
  const later = sentencesOf(40, 7)
  await workbench.addDocuments({ files: [box.write('b.txt', rawTextOf(later))] })
  expect(shareRight(await text(), later)).toBeGreaterThan(0.9)
})

test('a divided file teaches raw text, a saved tagger and a project that starts from it, and is itself never divided', async () => {
  const other = sentencesOf(40, 7)
  const files = { 'a.conllu': treebankOf(sentences), 'b.vert': 'wabikaka\n', 'c.txt': rawTextOf(other) }
  const { workbench, box, text } = await projectOf(files)
  expect(await text()).toContain('|wabikaka|')
  expect(shareRight(await text(), other)).toBeGreaterThan(0.95)
  expect(await workbench.applyDivision()).toBe(0)

  await workbench.trainWith({ iterations: 2 })
  const tagger = box.path('t.tagger')
  await workbench.saveTagger({ path: tagger })
  const unseen = sentencesOf(40, 8)
  const { raw, accuracy } = await workbench.evaluate({ tagger, files: [box.write('gold.conllu', treebankOf(unseen))] })
  expect(Math.min(raw.words!, raw.tags!, accuracy)).toBeGreaterThan(0.97)
  const vertical = box.write('gold.vert', `wa\t${tagOf('wa')}\n`)
  expect((await workbench.evaluate({ tagger, files: [vertical] })).raw).toEqual({
    words: null,
    tags: null,
    lemmas: null,
    features: null,
  })

  await workbench.createProject({ tagger, files: [box.write('d.txt', rawTextOf(unseen))] })
  expect(shareRight(await text(), unseen)).toBeGreaterThan(0.9)
  expect(await workbench.applyDivision()).toBe(0)
})

test('an export teaches only the sentences that a person has checked or divided anew', async () => {
  const { workbench, exported, idOf, words, tagId } = await projectOf({
    'a.txt': 'Dell mare. Sull monte. Nell prato. Coll cane.',
  })
  expect(await exported('conllu')).not.toContain('words_guess')
  for (const front of ['De', 'Su', 'Ne', 'Co'])
    await workbench.retypeToken({ word: await idOf(`${front}ll`), words: [front, 'll'] })
  const tag = await tagId('X')
  await workbench.acceptSentence({ words: (await words()).slice(0, 4).map(({ id }) => ({ id, tag })) })
  const file = await exported('conllu')
  expect(file.match(/^# words_guess = [a-z]{5}$/gm)).toHaveLength(3)

  const mended = file.replace('\tSu\t', '\tSul\t').replace(/(\tSul\t.*\n2\t)ll/, '$1l')
  const again = await projectOf({ 'a.conllu': mended }, { path: 'p.tagwright' })
  expect(await again.exported('conllu')).toBe(mended)
  const watched = new Project(Database.open(again.box.path('p.tagwright')))
  onTestFinished(() => watched.database.close())
  const examples = () => (watched.refresh(), Object.fromEntries(lessonsOf(materialOf(watched)).examples))
  expect(examples()).toEqual({ dell: ['de', 'll'], mare: ['mare'], sull: ['sul', 'l'], monte: ['monte'] })
  await again.workbench.acceptSentence({ words: (await again.words()).slice(-4).map(({ id }) => ({ id, tag })) })
  expect(Object.keys(examples()).slice(4)).toEqual(['coll', 'cane'])
})

test('a tagger that cannot divide scores far lower on raw text than on ready-made words', async () => {
  const vertical = sentences
    .map((tokens) => tokens.flatMap(({ words }) => words.map((word) => `${word}\t${tagOf(word)}\n`)).join(''))
    .join('\n')
  const { workbench, box } = await projectOf({ 'a.vert': vertical })
  await workbench.trainWith({ iterations: 2 })
  const gold = sentencesOf(20, 8)
  const { raw, accuracy } = await workbench.evaluate({ files: [box.write('gold.conllu', treebankOf(gold))] })
  const tokens = gold.flat()
  const whole = tokens.filter(({ words }) => words.length === 1).length
  expect(raw.words).toBeCloseTo((2 * whole) / (tokens.length + tokens.flatMap(({ words }) => words).length), 10)
  expect(raw.tags).toBeLessThanOrEqual(raw.words!)
  expect(accuracy).toBeGreaterThan(0.95)
})

test('Find matches a token as it is written, and its words', async () => {
  const { workbench, idOf } = await projectOf({ 'a.txt': ITALIAN })
  await workbench.retypeToken({ word: await idOf('del'), words: ['di', 'il'] })
  const found = (query) => workbench.findInText({ query, nth: 0 })
  expect(await found('DEL')).toMatchObject({ total: 3, ids: { length: 2 } })
  expect(await found('del mare')).toMatchObject({ total: 1, ids: { length: 3 } })
  expect(await found('il mare')).toMatchObject({ total: 1, ids: { length: 2 } })
  expect((await problemFrom(async () => workbench.retypeToken({ word: await idOf('mare'), words: [] }))).code).toBe(
    'bad-option',
  )
})

test('Search matches a token as it is written, and shows contexts so', async () => {
  const { workbench, idOf } = await projectOf({ 'a.txt': ITALIAN })
  await workbench.retypeToken({ word: await idOf('del'), words: ['di', 'il'] })
  async function lines(search) {
    const { words } = await workbench.searchWords({ search })
    return (await workbench.listLines({ words: [...words] })).map(({ left, form }) => `${left}[${form}]`)
  }
  expect(await lines({ text: 'del' })).toEqual(["L'uomo[di]", "L'uomo di[il]", '[Del]', "L'acqua[del]"])
  expect(await lines({ by: 'query', text: '[token="del" & form="il"]' })).toEqual(["L'uomo di[il]"])
  expect(await lines({ text: 'mare' })).toEqual(["L'uomo del[mare]"])
})

test.each([
  ['1,7,della,di la', /line 3: .*is "del", not "della"/],
  ['1,8,del,di il', /line 3: No token of sentence 1 begins at 8/],
  ['9,0,del,di il', /line 3: There is no sentence 9/],
  ['1,7,del,', /line 3: .*no words/],
  ['1,7,del,di', /line 3: .*another word/],
])('the row %s is refused with its line, and nothing changes', async (row, message) => {
  const { workbench, box, text } = await projectOf({ 'a.txt': ITALIAN })
  const before = await text()
  const file = box.write('w.csv', `sentence,start,token,words\n1,0,L'uomo,L' uomo\n${row}\n`)
  const { line, cause } = await problemFrom(() => workbench.importLabels({ file }))
  expect(`line ${line}: ${cause}`).toMatch(message)
  expect(await text()).toBe(before)
})

test('a run that was trained unasked is renewed after a large change, and any other only studies the text anew', async () => {
  const session = { serves: 'library' }
  const { workbench, events, box, notices } = await projectOf(
    { 'a.txt': rawTextOf(sentences.slice(0, 40)) },
    { session },
  )
  const started = (wanted: string) =>
    new Set(events.flatMap(({ jobs = [] }) => jobs.filter(({ kind }) => kind === wanted).map(({ id }) => id))).size
  async function ask() {
    await workbench.nextQuestions({ count: 1 })
    const runs = (await workbench.listRuns()).map(({ isOutOfDate }) => isOutOfDate)
    return { runs, trainings: started('train'), studies: started('analyse') }
  }
  expect(await ask()).toEqual({ runs: [false], trainings: 1, studies: 1 })
  const questions = await workbench.nextWordQuestions({ count: 20 })
  await workbench.importWordAnswerList({
    answers: questions.map((own) => ({ ...own, words: goldWords.get(own.token)! })),
  })
  expect(await ask()).toEqual({ runs: [false], trainings: 2, studies: 2 })

  const [{ id: run }] = await workbench.listRuns()
  await workbench.undo()
  await workbench.nameStates({ run, names: [{ state: 1, tag: 1 }] })
  expect(await ask()).toMatchObject({ runs: [true], trainings: 2 })
  const studies = started('analyse')
  await workbench.setSplitRules({ rules: [{ token: '*a', words: '* a' }] })
  expect(await ask()).toEqual({ runs: [true], trainings: 2, studies: studies + 1 })

  await workbench.undo()
  await workbench.undo()
  const { trainings } = await ask()
  await workbench.addDocuments({ files: [box.write('b.txt', rawTextOf(sentences.slice(40, 42)))] })
  expect(await ask()).toMatchObject({ runs: [true], trainings })
  await workbench.addDocuments({ files: [box.write('c.txt', rawTextOf(sentences.slice(42, 60)))], background: true })
  expect(await ask()).toMatchObject({ runs: [false], trainings: trainings + 1 })
  expect(notices.join()).not.toContain('Train again')
})
