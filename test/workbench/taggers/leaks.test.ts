// A tagger file spells out no address, and no unlabelled form that occurs once.
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { isAddress } from '../../../src-main/corpus/withheld'
import { loadTagger } from '../../../src-main/index'
import { standInsFor } from '../../../src-main/learner/stand-ins'
import { rawTextOf, sentencesOf, treebankOf } from '../../division/language'
import { projectOf } from '../../support/project'
import { toyConllu, toyText } from '../../support/toys'

const glossed = (form, tag) => `1\t${form}\t_\t${tag}\t_\t_\t_\t_\t_\tGloss=${form}-PL|MSeg=${form}-s\n\n`

test('no part of the file has a rare name or an address, and the tagger treats them as unseen', async () => {
  const treebank = toyConllu(80) + glossed('Zyxwicz', 'PROPN') + glossed('heron', 'NOUN')
  const { workbench, box, label, idOf, tagId } = await projectOf(
    { 'a.conllu': treebank },
    { tagsAre: 'gold', reading: { language: 'en' } },
  )
  const raw = `${toyText(5)}\nThe Quorvald ☃ met Ombrelix at jvq@mail.example or www.jvq.example . Write to jvq@mail.example .`
  await workbench.addDocuments({ files: [box.write('b.txt', raw)] })
  await workbench.setSplitRules({ rules: [{ token: '*ka', words: '* ka', rest: 'known' }] })
  await workbench.importPastedPack({ name: 'own', text: 'form,tag\nwww.jvq.example,X\nunused,ADJ\n' })
  const { id: run } = await workbench.train({ packs: ['top-1000', 'upos-lexical', 'own'], states: 20 })
  const tag = await tagId('PROPN')
  await workbench.nameStates({ run, names: Array.from({ length: 20 }, (_, at) => ({ state: at + 1, tag })) })
  await label({ Ombrelix: 'PROPN', 'jvq@mail.example': 'X' })
  await workbench.labelForm({ word: await idOf('www.jvq.example'), tag: await tagId('X') })

  const { bytes } = await workbench.saveTagger({ path: box.path('a.tagger') })
  const stored = JSON.parse(String(gunzipSync(bytes.subarray(bytes.indexOf(10) + 1))))
  const isTable = (value) => typeof value === 'string' && /^[A-Za-z0-9+/=]{40,}$/.test(value)
  const spelled = JSON.stringify(stored, (_, value) => (isTable(value) ? '' : value))
  expect(spelled.match(/.{0,20}(zyx|wicz|quor|vald|jvq|mail\.|☃).{0,20}/gi)).toBeNull()
  for (const kept of ['"ombrelix"', '"heron"', 'heron-PL', '"unused"']) expect(spelled).toContain(kept)

  const gold = box.write('gold.vert', 'Quorvald\tPROPN\nOmbrelix\tPROPN\nheron\tNOUN\n')
  expect((await workbench.evaluate({ files: [gold], tagger: box.path('a.tagger') })).unseen.words).toBe(1)
  const [{ words }] = await (await loadTagger(box.path('a.tagger'))).tag('Quorvaldka heronka')
  expect(words.map(({ form }) => form)).toEqual(['Quorvaldka', 'heron', 'ka'])
})

test('what a tagger has learned about words spells out no token that occurs once, unless a person divided it', async () => {
  const raw = `${rawTextOf(sentencesOf(40))}\nwaqxzvul jyfw-kaka wajvq@mail.example wajvq@mail.example waombrelix.`
  const { workbench, box } = await projectOf({ 'a.conllu': treebankOf(sentencesOf(40, 2)), 'b.txt': raw })
  await workbench.retypeToken({
    word: (await workbench.findInText({ query: 'waombrelix', nth: 0 }))!.ids[0],
    words: ['qa', 'zulix'],
  })
  await workbench.trainWith({ iterations: 2 })
  const { bytes } = await workbench.saveTagger({ path: box.path('a.tagger') })
  const { divider } = JSON.parse(String(gunzipSync(bytes.subarray(bytes.indexOf(10) + 1))))
  const spelled = JSON.stringify([divider.known, divider.shown, divider.proposed, divider.contractions])
  expect(spelled).not.toMatch(/qxz|jyfw|jvq/)
  expect(spelled).toContain('waombre')
})

test('stand-ins have only affixes of three forms, none of which is a withheld form, and do not show how they paired', () => {
  const standIns = (forms) =>
    standInsFor(
      forms.map((form, row) => ({ row, form, group: '', shown: '' })),
      forms,
    ).map(({ form }) => form)
  expect(standIns(['okafor', "okafor's", 'xyz'])).toEqual(['\n', '\n', '\n'])
  expect(standIns(['smith', 'smithy', 'smiths', 'smithers']).join()).not.toContain('smith')
  const paired = standIns(['abxop', 'abyop', 'abzop', 'cdxqr', 'cdyqr', 'cdzqr'])
  expect(paired).toContain('ab\nop')
  expect(standIns(['abxqr', 'abyqr', 'abzqr', 'cduop', 'cdvop', 'cdwop'])).toEqual(paired)
})

test('addresses are known in any script, and inside other text', () => {
  for (const text of ['a@b.org', '<Jörg@münchen.de>', 'иван@почта.рф', 'ftp://host', 'WWW.X.ORG', 'mailto:a'])
    expect(isAddress(text), text).toBe(true)
  for (const text of ['@', '@name', 't@k', 'awww.', 'e.g.', '://']) expect(isAddress(text), text).toBe(false)
})
