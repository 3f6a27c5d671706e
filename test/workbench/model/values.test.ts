// Lemmas and features in a project's model, and in its tagger.
import { gunzipSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { loadTagger } from '../../../src-main/index'
import { inflectedConllu, inflectedText } from '../../support/inflected'
import { projectOf } from '../../support/project'
import { parseJsonl } from '../../support/sandbox'
import { problemFrom } from '../../support/toys'

const RARE = 'Tes quorvaldami sarvet jvq@mail.example .'

async function taught(session = {}) {
  const project = await projectOf(
    { 'a.conllu': inflectedConllu(25), 'b.txt': `${inflectedText(60, 2)}\n\n${RARE}` },
    { session },
  )
  await project.workbench.trainWith({ method: 'plain', states: 4, iterations: 3 })
  return project
}

test('guesses follow the labels and the tags, survive a change of the text, and end with the last label', async () => {
  const { workbench, box, words, tagId, exported } = await taught()
  const rare = async () => (await words()).find(({ form }) => form === 'quorvaldami')!
  await expect.poll(async () => (await rare()).features?.value, { timeout: 30_000 }).toBe('Number=Plur')

  await workbench.labelWords({ words: [(await rare()).id], tag: await tagId('VERB') })
  expect((await rare()).features?.value ?? '').not.toMatch(/Number/)
  await expect.poll(async () => (await rare()).features?.value, { timeout: 30_000 }).toMatch(/^Tense=/)

  await workbench.addDocuments({ files: [box.write('c.txt', 'Tes wizegami tolmila .')] })
  expect((await rare()).features?.value).toMatch(/^Tense=/)
  const added = parseJsonl(await exported('jsonl')).at(-1).words
  expect(added[1]).toMatchObject({ lemma: 'wizego', lemmaSource: 'learner', features: 'Number=Plur' })

  await workbench.labelWords({ words: (await words()).map(({ id }) => id), features: null })
  expect(parseJsonl(await exported('jsonl')).at(-1).words[1]).toMatchObject({ lemma: 'wizego', features: null })
})

test('a saved tagger gives both, is scored on both, and spells out no rare form or address', async () => {
  const { workbench, box, idOf } = await taught({ serves: 'library' })
  await workbench.labelForm({ word: await idOf('jvq@mail.example'), lemma: 'jvq@mail.example' })
  await workbench.labelForm({ word: await idOf('sarvet'), lemma: 'special' })
  const path = box.path('a.tagger')
  const { bytes } = await workbench.saveTagger({ path })
  const heading = Buffer.from(bytes.subarray(0, bytes.indexOf(10) + 1))
  const stored = JSON.parse(String(gunzipSync(bytes.subarray(heading.length))))
  const isTable = (value) => typeof value === 'string' && /^[A-Za-z0-9+/=]{40,}$/.test(value)
  expect(
    JSON.stringify(stored, (_, value) => (isTable(value) ? '' : value)).match(/.{0,20}(quor|vald|jvq).{0,20}/gi),
  ).toBeNull()

  const [{ words }] = await (await loadTagger(path)).tag('Tes wizegami sarvet Tamuz .')
  expect(words.map(({ lemma, features }) => `${lemma} ${features}`)).toEqual([
    'te Number=Plur',
    'wizego Number=Plur',
    'special Tense=Pres',
    'Tamuz _',
    '. _',
  ])

  const gold =
    '# text = Tes torinami sarvet\n1\tTes\tte\tDET\t_\tNumber=Plur\n2\ttorinami\ttorino\tNOUN\t_\tCase=Nom|Number=Plur\n3\tsarvet\tsarvare\tVERB\t_\tTense=Pres\n'
  const files = [box.write('gold.conllu', `${gold.replace(/^\d.*/gm, '$&\t_\t_\t_\t_')}\n`)]
  expect(await workbench.evaluate({ files, tagger: path })).toMatchObject({
    lemmas: { accuracy: 2 / 3 },
    features: { accuracy: 2 / 3, f1: 6 / 7 },
    raw: { words: 1, lemmas: 2 / 3, features: 2 / 3 },
  })
  const tagsOnly = [box.write('gold.vert', 'Tes\tDET\n')]
  expect(await workbench.evaluate({ files: tagsOnly, tagger: path })).toMatchObject({
    lemmas: { accuracy: null },
    features: { accuracy: null, f1: null },
  })

  for (const damage of [
    (own) => own.features.model.bundles.reverse(),
    (own) => (own.features.model.bundles[0].features = 'a\tb'),
    (own) => (own.features.model.pass.plain.steps = ''),
    (own) => (own.lemma.model.answers[0].lemma = 'two\nlines'),
  ]) {
    const copy = structuredClone(stored)
    damage(copy)
    const damaged = box.write('damaged.tagger', Buffer.concat([heading, gzipSync(JSON.stringify(copy))]))
    await expect(loadTagger(damaged)).rejects.toMatchObject({ code: 'malformed-file' })
  }
})

test('a word list with a lemma column teaches, with no label about lemmas', async () => {
  const { workbench, label, exported } = await projectOf(
    { 'a.txt': inflectedText(30) },
    { session: { serves: 'library' } },
  )
  await workbench.trainWith({ method: 'plain', states: 4, iterations: 3 })
  await label({ '.': 'PUNCT' })
  const lemmaOf = async (form) =>
    parseJsonl(await exported('jsonl'))
      .flatMap(({ words }) => words)
      .find((word) => word.form === form).lemma
  expect(await lemmaOf('sarvila')).toBeNull()
  const rows = ['mond', 'pask', 'tolm'].map((stem) => `${stem}ila,${stem}are,VERB\n`)
  await workbench.importPastedPack({ name: 'own', text: `form,lemma,tag\n${rows.join('')}` })
  expect(await lemmaOf('sarvila')).toBe('sarvare')
})

test('a simulation answers with gold lemmas, and needs them', async () => {
  const options = { tagsAre: 'gold', session: { serves: 'library' } }
  const { workbench } = await projectOf({ 'a.conllu': inflectedConllu(60).replace(/\t\w+=\w+\t/g, '\t_\t') }, options)
  const { curves } = await workbench.simulateWith({ about: 'lemma', budget: 20 })
  const [learner, list] = curves.map(({ points }) => points.map(({ accuracy }) => accuracy))
  expect(curves.map(({ strategy }) => strategy)).toEqual(['learner', 'word-list'])
  expect(learner[0]).toBeLessThan(0.8)
  expect(learner.at(-1)).toBeGreaterThan(Math.max(0.95, list.at(-1)!))
  expect((await problemFrom(() => workbench.simulateWith({ about: 'features', budget: 20 }))).code).toBe('no-gold')
})
