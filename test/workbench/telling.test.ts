// What the user is told, and what is counted for them, must be true.
import { expect, test } from 'vitest'
import { projectOf } from '../support/project'
import { problemFrom, toyConllu, toyText } from '../support/toys'

const LIBRARY = { session: { serves: 'library' } }

test('each name of a state is a decision, and the list says which name was undone', async () => {
  const { workbench } = await projectOf({ 'a.txt': toyText(20) }, LIBRARY)
  const { id: run } = await workbench.trainWith({ method: 'plain', iterations: 1 })
  const undone = async () => (await workbench.listStates()).undone?.state
  await workbench.nameStates({ run, names: [4, 5, 6].map((state) => ({ state, tag: 1 })) })
  expect((await workbench.overview())!.counts.decisions).toBe(3)
  await workbench.nameStates({ run, names: [{ state: 5, tag: 2 }] })
  await workbench.setBudget({ budget: 7 })
  const seen = [await undone()]
  for (const direction of ['undo', 'undo', 'undo', 'redo']) seen.push(await workbench[direction]().then(undone))
  expect(seen).toEqual([undefined, undefined, 5, 4, 5])
})

test('a run with packs of its own is no change of the knowledge, but a later change is', async () => {
  const { workbench } = await projectOf({ 'a.conllu': toyConllu(20) }, { ...LIBRARY, tagsAre: 'gold' })
  const hasChanged = async () => (await workbench.overview())!.hasOtherKnowledge
  const sets = [{ name: 'Top', packs: ['upos-en@4:1', 'top-5'] }]
  const experiment = await workbench.createExperiment({ name: 'E', sizes: ['all'], restarts: 1, iterations: 1, sets })
  await workbench.runExperiment({ experiment })
  for (const activate of [
    () => workbench.activateExperimentRun({ experiment, run: 1 }),
    () => workbench.trainWith({ method: 'plain', iterations: 1, knowledge: ['upos-en'] }),
    () => workbench.activateRun({ run: 1 }),
  ]) {
    await activate()
    expect(await hasChanged()).toBe(false)
    await workbench.addEntry({ form: 'the', tags: ['DET'] })
    expect([await hasChanged(), await workbench.undo().then(hasChanged)]).toEqual([true, false])
  }
})

test('a report keeps the mapping and the size that were chosen', async () => {
  const { workbench, box } = await projectOf({ 'a.conllu': toyConllu(5) }, { ...LIBRARY, tagsAre: 'gold' })
  const experiment = await workbench.createExperiment({ name: 'E', sizes: ['all'], restarts: 1, sets: [{ name: 'A' }] })
  const shown = { mapping: 'oneToOne', size: '12k' } as const
  await workbench.saveReport({ experiment, shown, path: box.path('r.html') })
  expect(JSON.parse(/id="choices">(.*?)<\/script>/.exec(box.read('r.html'))![1])).toEqual(shown)
})

test('a seed that is empty or unusable is refused in plain words', async () => {
  const { workbench } = await projectOf({ 'a.txt': 'Rain fell.' }, LIBRARY)
  const causeFor = async (seed) => (await problemFrom(() => workbench.previewExport({ format: 'conllu', seed }))).cause
  expect(await Promise.all(['', 1.5, -1].map(causeFor))).toEqual([
    'Seed: Type a number.',
    'Seed: It must be a whole number.',
    'Seed: The minimum is 0.',
  ])
})

test('a new project has each file once, and text with recurring tags is read as word/TAG', async () => {
  const tagged = 'The/DET rain/NOUN fell/VERB\nThe/DET snow/NOUN came/VERB\n'
  const { workbench, box, notices, text } = await projectOf({ 'a.txt': tagged }, LIBRARY)
  expect(await text()).toBe(tagged.trim().replace('\n', '|'))
  for (const other of ['1/2/2020 3/2/2020\n4/2/2020 5/2/2020\n', 'a.org/x\nb.org/x\n', 'his/her and/or\n'])
    expect((await workbench.createProject({ files: [box.write('b.txt', other)] })).taggedWords).toBe(0)
  const files = [box.path('a.txt'), box.path('a.txt'), box.write('copy.txt', tagged)]
  expect(await workbench.createProject({ files })).toMatchObject({ documents: 2 })
  expect(notices.at(-1)).toContain('count twice: copy.txt (as a.txt)')
})

test('a file that the project has is left out, and the same text in another file is pointed out', async () => {
  const { workbench, box, notices, text } = await projectOf({ 'a.txt': 'Rain fell.' }, LIBRARY)
  const files = [box.path('a.txt')]
  for (const add of [workbench.addDocuments, workbench.previewImport])
    expect((await problemFrom(() => add({ files, isForProject: true }))).cause).toBe('The project already has a.txt.')
  files.push(box.write('b.txt', 'Snow came.'), box.write('copy.txt', 'Rain fell.'))
  const preview = await workbench.previewImport({ files, isForProject: true })
  await workbench.addDocuments({ files })
  expect(await text()).toBe('Rain fell .|Snow came .|Rain fell .')
  expect(notices).toEqual([
    expect.stringMatching(/^Left out.*a\.txt/),
    expect.stringMatching(/copy\.txt \(as a\.txt\)/),
  ])
  expect([preview.documents, preview.notes]).toEqual([2, notices])
})

test('a table of texts that has grown adds only its new rows', async () => {
  const reading = { format: 'documents' } as const
  const rows = 'id,speaker,text\nq1,Ama,Rain fell.\n'
  const { workbench, box, text } = await projectOf({ 'a.csv': rows }, { ...LIBRARY, reading })
  await workbench.addDocuments({ files: [box.write('a.csv', `${rows}q2,Ama,Snow came.\n`)], reading })
  await workbench.addDocuments({ files: [box.write('b.csv', rows.replace('Ama', 'Bo'))], reading })
  expect(await text()).toBe('Rain fell .|Snow came .|Rain fell .')
})

const liftEntry = (form: string, sense: string) =>
  `<entry><lexical-unit><form lang="x"><text>${form}</text></form></lexical-unit><sense>${sense}</sense></entry>`

test.each([
  ['list.csv', 'form,tag\nrain,NOUN\nfell,\n', 3],
  ['list.db', '\\lx rain\n\\ps NOUN\n\n\\lx fell\n\n\\lx ed\n\\ps sfx\n\n\\lx -s\n', 4],
  ['list.lift', `<lift>${liftEntry('rain', '<grammatical-info value="NOUN"/>')}\n${liftEntry('fell', '')}</lift>`, 2],
])('the entry of %s that has no category is reported, however the list is used', async (name, contents, line) => {
  const { workbench, box, notices } = await projectOf({ 'a.txt': 'Rain fell.' }, LIBRARY)
  const path = box.write(name, contents)
  const note = `Left out 1 entry without a category: "fell" (line ${line}).`
  expect(await workbench.previewPackFile({ path })).toMatchObject({ note, entries: 1 })
  await workbench.importPackFile({ path })
  await workbench.trainWith({ method: 'plain', iterations: 1, knowledge: [path] })
  expect(notices).toEqual([note, `${name}: ${note}`])
})

test('every edit that unchecks a sentence says so, and the counts of an export follow', async () => {
  const { workbench, box, notices, idOf } = await projectOf({ 'a.txt': 'Rain fell. Snow came. Dogs ran.' }, LIBRARY)
  const checkedWords = async () => (await workbench.countSources({ checked: true })).words
  expect(await checkedWords()).toBe(0)
  const { sentences } = await workbench.listProofreading({ count: 2, order: 'text' })
  for (const { words } of sentences) await workbench.acceptSentence({ words: words.map(({ id }) => ({ id, tag: 1 })) })
  expect(await checkedWords()).toBe(6)
  const word = await idOf('Snow')
  const [{ id: document }] = await workbench.listDocuments()
  const replaceWith = (text: string) => workbench.replaceDocument({ document, files: [box.write('b.txt', text)] })
  const one = ['1 sentence is no longer checked. Its check waits in Review.']
  for (const [edit, told] of [
    [() => workbench.retypeToken({ word, words: ['Sn', 'ow'] }), one],
    [() => workbench.joinTokens({ word }), one],
    [() => workbench.labelWords({ words: [word], tag: null }), one],
    [() => workbench.joinSentences({ word }), one],
    [() => replaceWith('Rain came. Snow fell. Dogs ran.'), [expect.stringMatching(/^2 sentences are no longer/)]],
    [async () => workbench.joinSentences({ word: await idOf('Rain') }), []],
    [async () => workbench.splitSentence({ word: await idOf('came') }), []],
    [() => workbench.labelWords({ words: [word], tag: 2 }), []],
    [() => replaceWith('Rain fell. Snow came. Dogs sat.'), []],
  ] as const) {
    notices.length = 0
    await edit()
    await workbench.undo()
    expect(
      notices.filter((text) => text.includes('checked')),
      String(edit),
    ).toEqual(told)
  }
})

test('a run that was trained unasked follows the packs, until a state has a name', async () => {
  const { workbench, box, tagId } = await projectOf({ 'a.txt': toyText(20) }, LIBRARY)
  const sharing = { annotators: ['Ama'], unit: 'questions', choice: 'random', count: 2, overlap: 0 }
  await workbench.shareOut({ ...sharing, folder: box.path('shares') })
  async function standing() {
    const isWarned = (await workbench.overview())!.hasOtherKnowledge
    await workbench.nextQuestions({ count: 1 })
    const { bySource } = await workbench.countSources({})
    const hasRules = bySource.some(({ source, words }) => source === 'rule' && words > 0)
    return { packs: (await workbench.listRuns()).map(({ packs }) => packs.length), hasRules, isWarned }
  }
  const before = await standing()
  expect(before).toEqual({ packs: [0], hasRules: false, isWarned: false })
  await workbench.enablePack({ pack: 'upos-lexical', enabled: true })
  expect(await standing()).toEqual({ packs: [1], hasRules: true, isWarned: false })
  await workbench.undo()
  expect(await standing()).toEqual(before)
  await workbench.nameStates({ run: 1, names: [{ state: 1, tag: await tagId('NOUN') }] })
  await workbench.enablePack({ pack: 'upos-lexical', enabled: true })
  expect(await standing()).toEqual({ ...before, isWarned: true })
})
