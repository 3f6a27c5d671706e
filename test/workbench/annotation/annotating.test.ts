import { describe, expect, test } from 'vitest'
import { parseJsonl, sandbox, testWorkbench } from '../../support/sandbox'
import { problemFrom, toyConllu, toyText, trueTag } from '../../support/toys'

async function trainedToy({ file = 'toy.txt', text = toyText(300), tagsAre = 'ignored', training = {} } = {}) {
  const box = sandbox({ [file]: text })
  const workbench = testWorkbench()
  await workbench.createProject({
    files: [box.path(file)],
    reading: { sentencePerLine: true },
    tagsAre: tagsAre as any,
  })
  await workbench.trainWith({ states: 8, ...training })
  const idOf = async (name) => (await workbench.overview())!.tags.find((tag) => tag.name === name)!.id
  const exported = async (options = {}) =>
    parseJsonl(new TextDecoder().decode((await workbench.exportBytes({ format: 'jsonl', ...options })).bytes)).flatMap(
      ({ words }) => words,
    )
  const answer = async (count) => {
    const questions = await workbench.nextQuestions({ count })
    for (const { id, form } of questions) await workbench.labelWords({ words: [id], tag: await idOf(trueTag(form)) })
    return questions
  }
  const firstWord = async (text) =>
    (await workbench.listLines({ words: [(await workbench.searchWords({ search: { text } })).words[0]] }))[0]
  const decisions = async () => (await workbench.overview())!.counts.decisions
  return { box, workbench, idOf, exported, answer, firstWord, decisions }
}

test('a few answers tag the whole text, and new documents with their unseen forms', async () => {
  const { box, workbench, exported, answer } = await trainedToy()
  expect((await exported()).filter(({ tag }) => tag)).toEqual([])
  const asked = [...(await answer(15)), ...(await answer(15))]
  expect(new Set(asked.map(({ id }) => id)).size).toBe(30)
  expect((await exported()).filter(({ form, tag }) => tag !== trueTag(form))).toEqual([])

  await workbench.addDocuments({ files: [box.write('new.txt', 'The wug watched a boat.')] })
  expect((await exported()).slice(-6).map(({ tag, source }) => `${tag} ${source}`)).toEqual(
    ['DET', 'NOUN', 'VERB', 'DET', 'NOUN', 'PUNCT'].map((tag) => `${tag} learner`),
  )
})

test('gold tags in a project change neither its questions nor its tags', async () => {
  const outcomes: unknown[] = []
  for (const tagsAre of ['ignored', 'gold']) {
    const { answer, exported, workbench } = await trainedToy({ file: 'toy.conllu', text: toyConllu(200), tagsAre })
    expect((await workbench.lastSimulation()).hasGold).toBe(tagsAre === 'gold')
    outcomes.push([await answer(6), await answer(6), await exported()])
  }
  expect(outcomes[1]).toEqual(outcomes[0])
})

describe('labels name states', () => {
  const twoNounStates = async () => {
    const toy = await trainedToy({ training: { states: 12 } })
    await toy.workbench.setLearner({ isOn: false })
    const { states, run } = await toy.workbench.listStates()
    const pair = states.slice(0, 2).map(({ state }) => state)
    for (const [rank, state] of pair.entries()) {
      const { words: found } = await toy.workbench.searchWords({ search: { state } })
      await toy.workbench.labelWords({ words: [...found.subarray(0, 3 - rank)], tag: await toy.idOf('NOUN') })
    }
    const summaries = async () => (await toy.workbench.listStates()).states.slice(0, 2)
    return { ...toy, run, pair, summaries }
  }

  test('many-to-one, one-to-one or not at all, with the learner off', async () => {
    const { workbench, summaries, exported } = await twoNounStates()
    const namers = async () => (await summaries()).map(({ namedBy }) => namedBy)
    expect(await namers()).toEqual(['labels', 'labels'])
    expect(new Set((await exported()).map(({ source }) => source))).toEqual(new Set(['label', 'state', null]))
    await workbench.setVoting({ voting: 'one-to-one' })
    expect(await namers()).toEqual(['labels', null])
    await workbench.setVoting({ voting: 'off' })
    expect(await namers()).toEqual([null, null])
  })

  test('also a state whose name was removed', async () => {
    const { workbench, summaries, idOf, run, pair } = await twoNounStates()
    for (const tag of [await idOf('X'), null]) await workbench.nameStates({ run, names: [{ state: pair[0], tag }] })
    expect((await summaries())[0]).toMatchObject({ tag: await idOf('NOUN'), namedBy: 'labels' })
  })

  test("but the user's own name wins, with a warning", async () => {
    const { workbench, summaries, idOf, run, pair } = await twoNounStates()
    await workbench.nameStates({ run, names: [{ state: pair[0], tag: await idOf('X') }] })
    expect((await summaries())[0]).toMatchObject({
      tag: await idOf('X'),
      namedBy: 'user',
      warning: 'disagrees',
      votes: [{ count: 3 }],
    })
  })
})

test('skipped and flagged words, and those of a labelled form, are not asked about', async () => {
  const { workbench, idOf, decisions } = await trainedToy({ text: toyText(6) })
  const all = await workbench.nextQuestions({ count: 1000 })
  const [skipped, flagged] = all.filter(({ form }) => form !== '.')
  await workbench.markWord({ word: skipped.id, mark: 'skipped' })
  await workbench.markWord({ word: flagged.id, mark: 'unsure', note: 'A participle?' })
  await workbench.labelForm({ word: all.find(({ form }) => form === '.')!.id, tag: await idOf('PUNCT') })
  const left = all.filter((word) => word !== skipped && word !== flagged && word.form !== '.')
  for (const questions of [
    await workbench.nextQuestions({ count: 1000 }),
    (await workbench.listQuestions({ asking: 'learner', count: 200 })).questions.map(({ word }) => word),
  ]) {
    expect(new Set(questions.map(({ id }) => id))).toEqual(new Set(left.map(({ id }) => id)))
  }
  expect([await decisions(), await workbench.listFlagged()]).toMatchObject([
    1,
    [{ id: flagged.id, note: 'A participle?' }],
  ])
})

test('the audit is blind, teaches nothing, goes into the export, and is out of date once text is added', async () => {
  const { box, workbench, idOf, exported, answer, decisions } = await trainedToy()
  await answer(30)
  const before = await exported()
  const { questions } = await workbench.listQuestions({ asking: 'audit', count: 21 })
  expect(
    questions.flatMap(({ context, suggestions }) => [
      ...suggestions,
      ...context.filter(({ tag, state }) => tag ?? state),
    ]),
  ).toEqual([])
  // Five answers are X, which the learner would spread if it saw them.
  for (const [at, { word }] of questions.entries()) {
    await workbench.answerAudit({
      word: word.id,
      tag: at === 20 ? null : await idOf(at < 5 ? 'X' : trueTag(word.form)),
    })
  }
  const { audit } = (await workbench.overview())!
  expect(audit).toMatchObject({ answered: 20, correct: 15, skipped: 1, wordsToAdd: 0, estimate: { accuracy: 0.75 } })
  expect([await decisions(), (await workbench.listAuditMisses()).length]).toEqual([30, 5])
  const changed = (await exported()).filter((word, at) => JSON.stringify(word) !== JSON.stringify(before[at]))
  expect(changed.filter(({ source }) => source !== 'label')).toEqual([])
  expect(changed.filter(({ tag }) => tag === 'X').length).toBeGreaterThan(3)

  expect(await workbench.auditCurve()).toMatchObject([{ decisions: 30, accuracy: 0.75 }])
  await workbench.addDocuments({ files: [box.write('more.txt', toyText(300, 2))] })
  expect((await workbench.overview())!.audit!.wordsToAdd).toBeGreaterThan(0)
})

test('the concordance finds and orders words, and labels them all in one step', async () => {
  const { workbench, idOf, decisions } = await trainedToy({
    text: 'we ran Home quickly\nthey sang home sadly\nhome at last\nall ran home\n',
  })
  const find = async (search, order = 'text') =>
    (await workbench.listLines({ words: [...(await workbench.searchWords({ search, order: order as any })).words] }))
      .map(({ sentence, position }) => `${sentence}.${position}`)
      .join(' ')
  expect(await find({ text: 'HOME' })).toBe('1.3 2.3 3.1 4.3')
  expect(await find({ text: 'home' }, 'left')).toBe('3.1 4.3 1.3 2.3')
  expect(await find({ text: 'home' }, 'right')).toBe('4.3 3.1 1.3 2.3')
  expect(await find({ by: 'prefix', text: 'sa-' })).toBe('2.2 2.4')
  expect(await find({ by: 'pattern', text: '\\p{Lu}.*' })).toBe('1.3')
  expect(await problemFrom(() => find({ by: 'pattern', text: '(' }))).toMatchObject({ code: 'bad-query' })

  const [search, tag] = [{ by: 'suffix', text: '-ly' } as const, await idOf('ADV')]
  await workbench.labelWords({ words: [...(await workbench.searchWords({ search })).words], tag })
  expect([await find({ tag, sources: ['label'] }), await decisions()]).toEqual(['1.4 2.4', 1])
  await workbench.undo()
  expect([await find({ sources: ['label'] }), await decisions()]).toEqual(['', 0])
})

test("a state's transitions and neighbours are those of its words", async () => {
  const { workbench, exported } = await trainedToy()
  const words = await exported()
  const [{ state }] = (await workbench.listStates()).states.filter(({ topForms }) => !topForms.includes('.'))
  const { after } = await workbench.describeState({ state })
  const followed = words.filter((word, at) => word.state === state && words[at + 1].state === after[0].state).length
  expect((await workbench.crossStates({ by: 'next states' }))[state - 1][after[0].state - 1]).toBe(followed)
  expect((await workbench.searchWords({ search: { state, nextState: after[0].state } })).words).toHaveLength(followed)
})

describe('changes to the tag set', () => {
  async function workedOn() {
    const toy = await trainedToy({
      file: 'toy.conllu',
      text: toyConllu(60),
      tagsAre: 'gold',
      training: { knowledge: ['upos-en'], states: 20 },
    })
    const { workbench, idOf, firstWord } = toy
    await workbench.labelWords({ words: [(await firstWord('heron')).id], tag: await idOf('DET') })
    await workbench.labelForm({ word: (await firstWord('net')).id, tag: await idOf('DET') })
    await workbench.addEntry({ form: 'grey', tags: ['DET'] })
    return toy
  }

  test.each(['rename', 'merge'])('labels, names, rules and gold follow a %s, and its undoing', async (change) => {
    const { workbench, idOf, exported } = await workedOn()
    const before = await exported({ learner: false })
    const replacement = change === 'rename' ? 'Art' : 'PRON'
    if (change === 'rename') await workbench.saveTag({ id: await idOf('DET'), name: replacement })
    else await workbench.mergeTags({ from: await idOf('DET'), into: await idOf(replacement) })

    expect((await exported({ learner: false })).map(({ tag }) => tag)).toEqual(
      before.map(({ tag }) => (tag === 'DET' ? replacement : tag)),
    )
    const tagsOfFirstRule = async (pack) => (await workbench.describePack({ pack })).rules[0].rule.tags
    expect([await tagsOfFirstRule('my-entries'), await tagsOfFirstRule('upos-en')]).toEqual([
      [replacement],
      [replacement],
    ])
    await workbench.trainWith({ method: 'plain', iterations: 1, knowledge: ['top-50'] })
    expect((await exported()).find(({ form }) => form === 'the')).toMatchObject({ tag: replacement, source: 'rule' })
    await workbench.undo()
    await workbench.undo()
    expect(await exported({ learner: false })).toEqual(before)
  })

  test('a name is used once, a tag in use is not deleted, and an import adds what is lacking', async () => {
    const { box, workbench, idOf } = await workedOn()
    await problemFrom(() => workbench.saveTag({ name: 'NOUN' }))
    await problemFrom(() => workbench.saveTag({ name: 'two words' }))
    await problemFrom(async () => workbench.deleteTag({ tag: await idOf('DET') }))
    await workbench.deleteTag({ tag: await idOf('SYM') })
    expect(await workbench.importTags({ tagSet: box.write('tags.txt', 'noun\nIDEO\n') })).toBe(1)
    expect((await workbench.overview())!.tags.map(({ name }) => name).slice(-3)).toEqual(['PUNCT', 'X', 'IDEO'])
  })
})

test('without gold, an experiment is scored on the audit once there is one', async () => {
  const { workbench, idOf } = await trainedToy()
  const experiment = await workbench.createExperiment({
    name: 'e',
    sizes: ['all'],
    restarts: 1,
    iterations: 3,
    sets: [{ name: 'none' }],
  })
  await workbench.runExperiment({ experiment })
  expect((await workbench.summariseExperiment({ experiment })).reference).toBeNull()
  const { questions } = await workbench.listQuestions({ asking: 'audit', count: 7 })
  for (const { word } of questions) await workbench.answerAudit({ word: word.id, tag: await idOf(trueTag(word.form)) })
  expect(await workbench.summariseExperiment({ experiment })).toMatchObject({
    reference: 'audit',
    sizes: [{ scoredWords: 7 }],
  })
})
