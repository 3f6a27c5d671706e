import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { outcomeOf } from '../../../src-main/errors'
import { seededRandom } from '../../../src-main/random'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { problemFrom, toyText } from '../../support/toys'

const STORY = "Nami 'ina tola. See fig. Two herons left.\n"

test('a split or join sets aside only the labels of the words that it changes, and undoes in one step', async () => {
  const { workbench, idOf, label, text, held } = await projectOf({ 'story.txt': STORY })
  await label({ Nami: 'PROPN', herons: 'NOUN', left: 'VERB' })
  await workbench.markWord({ word: await idOf('herons'), mark: 'unsure', note: 'plural?' })
  const before = await text()

  await cutWord(workbench, { word: await idOf('herons'), offset: 5 })
  expect(await text()).toBe("Nami/PROPN ' ina tola .|See fig .|Two heron s left/VERB .")
  expect(await held()).toEqual(['displaced herons/NOUN → heron'])
  expect(await workbench.listFlagged()).toMatchObject([{ form: 'heron', note: 'plural?' }])

  await workbench.joinTokens({ word: await idOf('Two') })
  expect(await held()).toEqual(['displaced herons/NOUN → Two heron'])
  await workbench.undo()
  expect(await workbench.settleHeldLabels({ verdict: 'take' })).toBe(0)
  expect(await text()).toContain('Two heron/NOUN s left/VERB')

  await workbench.undo()
  await workbench.undo()
  expect([await text(), await held()]).toEqual([before, []])
})

test('sentences are split and joined with every label in place', async () => {
  const { workbench, idOf, label, text, held } = await projectOf({ 'story.txt': STORY })
  await label({ fig: 'NOUN', Two: 'NUM' })
  await workbench.joinSentences({ word: await idOf('fig') })
  await workbench.splitSentence({ word: await idOf('tola') })
  expect([await text(), await held()]).toEqual(["Nami ' ina|tola .|See fig/NOUN . Two/NUM herons left .", []])
})

test("new letters and abbreviations keep the user's corrections, and serve later documents", async () => {
  const { workbench, box, idOf, label, text, held } = await projectOf({ 'story.txt': STORY })
  await label({ ina: 'NOUN', tola: 'VERB' })
  await workbench.answerAudit({ word: await idOf('fig'), tag: (await workbench.overview())!.tags[0].id })
  await cutWord(workbench, { word: await idOf('herons'), offset: 5 })
  const options = { letters: "'", abbreviations: ['fig'] }
  const preview = await workbench.previewRetokenising(options)
  expect(preview).toMatchObject({ documents: 1, words: -2, sentences: -1, displacedLabels: 2 })
  expect(preview.examples[0].after[0]).toEqual(['Nami', "'ina", 'tola', '.'])
  expect(await workbench.retokenise(options)).toEqual(preview)
  expect(await text()).toBe("Nami 'ina tola/VERB .|See fig. Two heron s left .")
  expect(await held()).toEqual(["displaced ina/NOUN → 'ina", 'displaced fig/NOUN → fig.'])

  await workbench.addDocuments({ files: [box.write('more.txt', "'ana fig. Three")] })
  await workbench.retokenise({ keepCorrections: false })
  expect(await text()).toBe("Nami 'ina tola/VERB .|See fig. Two herons left .|'ana fig. Three")
})

test('a run goes out of date when the words change, still tags them, and is current again after an undo', async () => {
  const { workbench, idOf, words } = await projectOf({ 'story.txt': toyText(30) })
  const isOutOfDate = async () => (await workbench.listRuns())[0].isOutOfDate
  await workbench.trainWith({ method: 'plain', states: 3, iterations: 5 })
  const before = await words()
  await workbench.retokenise({ letters: '~' })
  expect(await isOutOfDate()).toBe(false)
  await cutWord(workbench, { word: await idOf('heron'), offset: 3 })
  expect(await isOutOfDate()).toBe(true)
  expect((await words()).filter(({ state }) => state !== null)).toHaveLength(before.length + 1)
  await workbench.undo()
  expect([await isOutOfDate(), await words()]).toEqual([false, before])
})

test('a replacement keeps the labels of the words that are still there, and its own tags overwrite none', async () => {
  const { workbench, box, label, text, held } = await projectOf({ 'story.txt': 'The heorn left the old mill today.' })
  await label({ heorn: 'NOUN', left: 'VERB', old: 'ADJ', today: 'ADV' })
  const before = await text()
  const [{ id: document }] = await workbench.listDocuments()
  const files = [box.write('mended.txt', 'So/ADV The/_ heron/_ left/ADJ the/DET old/ADJ mill/_ ./_\n')]
  await workbench.replaceDocument({ document, files, reading: { format: 'inline' } })
  expect(await text()).toBe('So/ADV The heron left/VERB the/DET old/ADJ mill .')
  expect(await held()).toEqual(['displaced heorn/NOUN → heron', 'disagrees left/ADJ → left', 'displaced today/ADV'])
  expect(await workbench.settleHeldLabels({ verdict: 'take' })).toBe(1)
  expect((await problemFrom(() => workbench.replaceDocument({ document, files }))).code).toBe('unknown-document')
  await workbench.undo()
  await workbench.undo()
  expect(await text()).toBe(before)
})

test('in CoNLL-U the words that stay keep their columns and their gold', async () => {
  const row = (id, form) => `${id}\t${form}\tlemma\tNOUN\tNN\t_\t0\troot\t_\t_\n`
  const [first, second] = [`# note\n${row(1, 'waterfall')}${row(2, 'mist')}\n`, `# kept\n${row(1, 'river')}\n`]
  const { workbench, idOf, exported } = await projectOf({ 'a.conllu': first + second })
  await cutWord(workbench, { word: await idOf('waterfall'), offset: 5 })
  expect(await exported('conllu')).toMatch(
    /^# note\n1-2\twaterfall\t.*\n1\twater\t.*\n2\tfall\t.*\n3\tmist\tlemma\tNOUN\tNN/,
  )
  expect((await exported('conllu')).endsWith(`\n\n${second}`)).toBe(true)
  const [{ id: document }] = await workbench.listDocuments()
  expect((await problemFrom(() => workbench.retokenise({ document }))).code).toBe('bad-option')

  const withGold = await projectOf({ 'a.conllu': first + second }, { tagsAre: 'gold' })
  await cutWord(withGold.workbench, { word: await withGold.idOf('waterfall'), offset: 5 })
  await withGold.label({ mist: 'NOUN', water: 'NOUN' })
  expect(await withGold.workbench.score({})).toMatchObject({ words: 2, accuracy: 0.5 })
})

test.each([1, 2, 3])('no run of corrections loses a letter or a label, and all undoes (seed %i)', async (seed) => {
  const source = `${STORY}New\r\nYork's cafe\u0301 𐐀𐐯𐑉 isn't etc. Far.\n\n${toyText(3)}`
  const { workbench, box, words, text } = await projectOf({ 'story.txt': source }, { path: 'p.tagwright' })
  const random = seededRandom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const [{ id: tag }] = (await workbench.overview())!.tags
  const everyOther = (await words()).filter((_, at) => at % 2).map(({ id }) => id)
  await workbench.labelWords({ words: everyOther, tag })
  const start = [await words(), await text()]
  const edits = [
    ({ id, form }) => cutWord(workbench, { word: id, offset: pick(range(form.length)) }),
    ({ id }) => workbench.joinTokens({ word: id }),
    ({ id }) => workbench.splitSentence({ word: id }),
    ({ id }) => workbench.joinSentences({ word: id }),
    () =>
      workbench.retokenise({
        letters: pick(['', "'", '.']),
        tokenised: random() < 0.2,
        keepCorrections: random() < 0.8,
      }),
  ]
  // More than the longest chain of patches.
  for (let step = 0; step < 60; step++) {
    const outcome = await outcomeOf(async () => pick(edits)(pick(await words())))
    if ('problem' in outcome) expect(outcome.problem.code).toBe('bad-option')
    const now = await words()
    expect(now.map(({ form }) => form.replaceAll(' ', '')).join('')).toBe(source.replace(/\s/g, ''))
    const { total } = await workbench.listHeldLabels({ count: 1 })
    expect(now.filter((word) => word.tag !== null).length + total).toBe(everyOther.length)
  }
  const end = [await words(), await text()]
  await workbench.openProject({ path: box.path('p.tagwright') })
  expect([await words(), await text()]).toEqual(end)
  while (!(await workbench.overview())!.undo!.startsWith('Label')) await workbench.undo()
  expect([await words(), await text()]).toEqual(start)
  while (await workbench.redo());
  expect([await words(), await text()]).toEqual(end)
})
