// People's work when words change, files are replaced and shares come back.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { parseJsonl, testWorkbench } from '../../support/sandbox'
import { toyText } from '../../support/toys'

const STORY = 'Greyheron left the river. The miller mended a fishnet. The boat sank near the old stone mill.'
const signed = (...rows: string[]) => ['annotator,sentence,position,tag,kind', ...rows].join('\n')

/** Every sentence goes to both annotators. */
async function team(files: Record<string, string> = { 'a.txt': STORY }, options = {}) {
  const lead = await projectOf(files, { path: 'p.tagwright', annotator: 'Lead', ...options })
  await lead.workbench.trainWith({ method: 'plain', states: 3, iterations: 2 })
  await lead.workbench.setLearner({ isOn: false })
  await lead.workbench.setVoting({ voting: 'off' })
  async function shareOut() {
    const request = { annotators: ['Ama', 'Kofi'], unit: 'sentences', count: 3, overlap: 1 } as const
    const paths = await lead.workbench.shareOut({ ...request, folder: lead.box.path('out') })
    return Promise.all(
      paths.map(async (path) => {
        const workbench = testWorkbench(undefined, { serves: 'library' })
        await workbench.openProject({ path })
        const passages = () => workbench.readPassages({ count: 99 })
        const idOf = async (form) =>
          (await passages()).flatMap(({ words }) => words).find((word) => word.form === form)!.id
        const tagId = async (name) => (await workbench.overview())!.tags.find((tag) => tag.name === name)!.id
        return {
          path,
          workbench,
          idOf,
          tagId,
          label: async (form, name) => workbench.labelWords({ words: [await idOf(form)], tag: await tagId(name) }),
          async check(sentence) {
            const tag = await tagId('X')
            await workbench.acceptSentence({ words: (await passages())[sentence].words.map(({ id }) => ({ id, tag })) })
          },
          merge: () => lead.workbench.importLabels({ file: path }),
        }
      }),
    )
  }
  return { ...lead, shareOut }
}

test('answers and a ruling outlast a split, and agreement does not move', async () => {
  const { workbench, box, idOf, tagId, held, exported } = await projectOf({ 'a.txt': STORY }, { annotator: 'Lead' })
  const rows = ['Ama,1,1,NOUN', 'Kofi,1,1,ADJ', 'Ama,2,5,NOUN', 'Kofi,2,5,NOUN', 'Ama,1,2,VERB', 'Kofi,1,2,VERB']
  await workbench.importLabels({ file: box.write('t.csv', signed(...rows)) })
  await workbench.rule({ word: await idOf('Greyheron'), tag: await tagId('PROPN') })
  const agreement = await workbench.agreement()
  await cutWord(workbench, { word: await idOf('Greyheron'), offset: 4 })
  await cutWord(workbench, { word: await idOf('fishnet'), offset: 4 })
  expect(await held()).toEqual(['displaced Greyheron/PROPN → Grey', 'displaced fishnet/NOUN → fish'])
  expect(await workbench.agreement()).toEqual(agreement)
  const answers = box.write('answers.csv', await exported('csv', { table: 'answers' }))
  expect(await workbench.agreementOfFiles({ files: [answers] })).toEqual(agreement)
  expect(await workbench.settleHeldLabels({ verdict: 'take' })).toBe(0)
  expect(await workbench.agreement()).toEqual(agreement)
  expect(await exported('csv', { table: 'labels' })).toMatch(/^Lead,.*,Grey,PROPN,.*,ruling$/m)
})

test('words that either side divides while a share is out keep their labels, divisions and checks', async () => {
  const { workbench, shareOut, idOf, text, held } = await team()
  const [ama, kofi] = await shareOut()
  await cutWord(ama.workbench, { word: await ama.idOf('Greyheron'), offset: 4 })
  expect((await ama.workbench.overview())!.ownShare).toMatchObject({ size: 3, done: 0 })
  await ama.check(0)
  await ama.label('fishnet', 'NOUN')
  await kofi.label('fishnet', 'VERB')
  await cutWord(kofi.workbench, { word: await kofi.idOf('Greyheron'), offset: 5 })
  await cutWord(workbench, { word: await idOf('fishnet'), offset: 4 })
  await ama.merge()
  await kofi.merge()
  expect(await text()).toMatch(/^Grey\/X heron\/X left\/X/)
  expect(await workbench.listShares()).toMatchObject([{ size: 3, done: 1 }, { done: 0 }])
  expect((await workbench.nextSentences({ count: 0 })).progress.checked).toBe(1)
  expect(await held()).toEqual([
    'displaced Greyheron (words: Greyh eron) → Grey',
    'displaced fishnet/NOUN → fish',
    'displaced fishnet/VERB → fish',
  ])
  expect(await workbench.agreement()).toMatchObject({ words: 1, observed: 0 })

  const [division] = (await workbench.listHeldLabels({ count: 1 })).labels
  await workbench.settleHeldLabels({ verdict: 'take', labels: [division.id] })
  expect(await text()).toMatch(/^Greyh eron left\/X/)
  expect(await held()).toContain('displaced Greyh (sentence checked) → Greyh')
})

test('a check follows both parts of a split sentence, and waits if an unread sentence is joined to it', async () => {
  const { workbench, words, idOf, tagId, held } = await projectOf({ 'a.txt': STORY })
  const tag = await tagId('X')
  await workbench.labelWords({ words: (await words()).map(({ id }) => id), tag })
  await workbench.acceptSentence({ words: (await words()).slice(0, 5).map(({ id }) => ({ id, tag })) })
  const checked = async () => (await workbench.nextSentences({ count: 0 })).progress.checked
  await workbench.splitSentence({ word: await idOf('the') })
  expect([await checked(), await held()]).toEqual([2, []])
  await workbench.joinSentences({ word: await idOf('the') })
  expect([await checked(), await held()]).toEqual([1, ['displaced the (sentence checked) → the']])
  await workbench.settleHeldLabels({ verdict: 'take' })
  expect([await checked(), await held()]).toEqual([2, []])
})

test('a merge brings every flag, an audit, a revised form label, and work under another name', async () => {
  const { workbench, shareOut, idOf, label, text, held } = await team()
  const [ama, kofi] = await shareOut()
  await label({ river: 'NOUN' })
  for (const [person, note] of [
    [ama, 'a name?'],
    [kofi, 'a loan'],
  ] as const)
    await person.workbench.markWord({ word: await person.idOf('river'), mark: 'unsure', note })
  await ama.workbench.answerAudit({ word: await ama.idOf('boat'), tag: await ama.tagId('NOUN') })
  await ama.workbench.labelForm({ word: await ama.idOf('a'), tag: await ama.tagId('NUM') })
  await ama.merge()
  await ama.workbench.labelForm({ word: await ama.idOf('a'), tag: await ama.tagId('DET') })
  await ama.workbench.importLabelList({ labels: [{ sentence: 1, position: 2, tag: 'VERB' }], annotator: 'AMA' })
  await ama.workbench.importLabelList({ labels: [{ sentence: 2, position: 2, tag: 'NOUN' }], annotator: 'Yaw' })
  await kofi.label('left', 'VERB')
  await kofi.label('miller', 'NOUN')
  await ama.merge()
  await kofi.merge()
  const flags = async () => (await workbench.listFlagged()).map(({ annotator, note }) => `${annotator}: ${note}`)
  expect(await flags()).toEqual(['Ama: a name?', 'Kofi: a loan'])
  expect([await text(), await held()]).toEqual([expect.stringMatching(/a\/DET.*boat\/NOUN/), []])
  expect(await workbench.scoreAudit()).toMatchObject({ answered: 1 })
  expect(await workbench.agreement()).toMatchObject({ words: 2, annotators: ['Ama', 'Kofi', 'Yaw'] })

  await label({ river: 'PROPN' })
  expect(await flags()).toHaveLength(2)
  await workbench.markWord({ word: await idOf('river'), mark: null })
  await ama.merge()
  expect(await flags()).toEqual([])
})

test('a share merges by what each tag is, whatever it has been renamed to on either side', async () => {
  const { workbench, shareOut, tagId, text } = await team()
  const [ama] = await shareOut()
  await ama.workbench.saveTag({ name: 'IDEO' })
  await ama.workbench.saveTag({ id: await ama.tagId('VERB'), name: 'V' })
  for (const [form, tag] of Object.entries({ Greyheron: 'PROPN', left: 'V', the: 'IDEO', river: 'NOUN', The: 'AUX' }))
    await ama.label(form, tag)
  await workbench.saveTag({ name: 'CLF' })
  await workbench.saveTag({ id: await tagId('NOUN'), name: 'COMMON' })
  await workbench.saveTag({ id: await tagId('PROPN'), name: 'NOUN' })
  await workbench.mergeTags({ from: await tagId('AUX'), into: await tagId('PART') })
  await ama.merge()
  expect(await text()).toMatch(/^Greyheron\/NOUN left\/VERB the\/IDEO river\/COMMON .\|The\/PART/)
})

test('a share has no removed text, no gold, no original file and no name', async () => {
  const conllu = range(4)
    .map((at) => `# speaker = Abena\n1\tbird${at}\tlem\tNOUN\tQQZ\t_\t_\t_\t_\t_\n\n`)
    .join('')
  const lead = await team({ 'a.conllu': conllu, 'secret.txt': 'Quixotry Zebulon slept.' }, { tagsAre: 'gold' })
  await lead.workbench.removeDocuments({ documents: await lead.workbench.findDocuments({ names: ['secret.txt'] }) })
  await lead.label({ bird0: 'X' })
  const [ama] = await lead.shareOut()
  expect(readFileSync(ama.path, 'latin1')).not.toMatch(/zebulon|secret|Abena|QQZ|Lead/i)
  await expect(ama.workbench.score({})).rejects.toThrow()
  expect(Buffer.from((await ama.workbench.exportBytes({ format: 'conllu' })).bytes).toString()).toMatch(
    /^1\tbird3\t_\t_\t_/m,
  )
})

test('a replacement keeps the labels and sentence ids of paragraphs that have moved, or that return', async () => {
  const paragraphs = range(40).map((at) => `Part ${at} begins. ${toyText(8, at + 1).trim()}`)
  const { workbench, box, words, tagId, held, exported } = await projectOf({ 'a.txt': paragraphs.join('\n\n') })
  const before = await words()
  await workbench.labelWords({ words: before.map(({ id }) => id), tag: await tagId('X') })
  async function replaceWith(own: string[]) {
    const [{ id: document }] = await workbench.listDocuments()
    await workbench.replaceDocument({ document, files: [box.write('b.txt', own.join('\n\n'))] })
  }
  const labelled = async () =>
    parseJsonl(await exported('jsonl'))
      .flatMap((own) => own.words)
      .filter(({ tag }) => tag).length
  const half = before.findIndex(({ form }) => form === '20') - 1
  await replaceWith([...paragraphs.slice(20), ...paragraphs.slice(0, 20)])
  expect((await words()).map(({ id }) => id)).toEqual(
    [...before.slice(half), ...before.slice(0, half)].map(({ id }) => id),
  )
  await replaceWith(paragraphs.toReversed().map((own) => own.replace('begins', 'starts')))
  expect(await held()).toEqual(paragraphs.map(() => 'displaced begins/X → starts'))
  await workbench.undo()

  await replaceWith(paragraphs.toSpliced(25, 1))
  expect(await labelled()).toBeLessThan(before.length)
  await replaceWith([...paragraphs.slice(20), ...paragraphs.slice(0, 20)])
  const left = await workbench.settleHeldLabels({ verdict: 'take' })
  expect(await labelled()).toBe(before.length - left)
  expect(left).toBeLessThan(15)
})

test('a replacement keeps hand divisions and the tag mapping, and makes no label of gold or of a guess', async () => {
  const { workbench, box, idOf, text, held, exported, label, notices } = await projectOf({ 'a.txt': STORY })
  const replace = async (own, name, contents, more = {}) =>
    own.replaceDocument({ document: (await own.listDocuments())[0].id, files: [box.write(name, contents)], ...more })
  await cutWord(workbench, { word: await idOf('fishnet'), offset: 4 })
  await workbench.joinTokens({ word: await idOf('stone') })
  await workbench.splitSentence({ word: await idOf('near') })
  await workbench.joinSentences({ word: await idOf('river') })
  await label({ net: 'NOUN' })
  const divided = await text()
  await replace(workbench, 'same.txt', STORY)
  expect([await text(), await held()]).toEqual([divided, []])
  await replace(workbench, 'more.txt', `Rain fell. ${STORY.replace('a fishnet', 'his fishnet')}`)
  expect([await text(), await held()]).toEqual([`Rain fell .|${divided.replace(' a ', ' his ')}`, []])

  await cutWord(workbench, { word: await idOf('stone mill'), offset: 5 })
  await workbench.importLabelList({ labels: [{ form: 'the', tag: 'DET' }] })
  const inline = (await exported('inline')).replace('The/DET', 'The/PRON')
  await replace(workbench, 'back.txt', inline, { reading: { format: 'inline' } })
  expect((await exported('csv', { table: 'labels' })).match(/\w+,[A-Z]+(?=,)/g)).toEqual([
    'the,DET',
    'The,PRON',
    'net,NOUN',
  ])
  expect(notices.at(-1)).toMatch(/3 tags are the same as the project's own guess/)

  const options = {
    tagSet: 'upos',
    choices: [
      ['N', { to: 'NOUN' }],
      ['X', 'ignore'],
    ],
  }
  const mapped = await projectOf({ 'a.vert': 'net\tN\nof\tX\n' }, options)
  await replace(mapped.workbench, 'b.vert', 'net\tN\nof\tX\nrope\tN\n')
  expect(await mapped.text()).toBe('net/NOUN of rope/NOUN')
  const gold = await projectOf({ 'a.vert': 'net\tNOUN\n' }, { tagsAre: 'gold' })
  await replace(gold.workbench, 'c.vert', 'net\tNOUN\nrope\tNOUN\n')
  expect([await gold.text(), (await gold.workbench.score({})).words]).toEqual(['net rope', 2])
})

test('a new label settles what waited for its word, and Accept all replaces no later label and says what it left', async () => {
  const { workbench, box, idOf, label, text, held, notices } = await projectOf({ 'a.txt': STORY })
  await label({ Greyheron: 'NOUN', fishnet: 'NOUN', boat: 'NOUN' })
  await cutWord(workbench, { word: await idOf('Greyheron'), offset: 4 })
  await cutWord(workbench, { word: await idOf('fishnet'), offset: 4 })
  await label({ Grey: 'ADJ' })
  await workbench.importLabels({ file: box.write('t.csv', signed('Ama,2,5,VERB')) })
  const [{ id: document }] = await workbench.listDocuments()
  await workbench.replaceDocument({ document, files: [box.write('b.txt', STORY.replace(/ The boat.*/, ''))] })
  expect(await held()).toEqual(['displaced fishnet/NOUN → fish', 'displaced boat/NOUN'])
  const before = await text()
  expect(await workbench.settleHeldLabels({ verdict: 'take' })).toBe(2)
  expect(await text()).toBe(before)
  expect(notices.at(-1)).toMatch(/1 has no word to go to, and 1 has a word that has been given another label/)
})
