import { cpSync, existsSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { installedPath } from '../../../src-main/installation'
import { withRolesForOldOptions } from '../../../src-main/project/schema/version-3/tier-options'
import { elanFile } from '../../formats/fieldwork/elan-files'
import { fixture, read, shown, textIn } from '../../formats/support'
import { projectOf } from '../../support/project'
import { sandbox, testWorkbench } from '../../support/sandbox'
import { fileOf, problemFrom } from '../../support/toys'

const input = (name) => fixture(`fieldwork/${name}`)
const ON_COMMAND_LINE = { session: { serves: 'command' } }

test('the summary has a line for each tier with content, with its role and a sample', async () => {
  const files = { 'a.eaf': input('comment-tier-as-speech.eaf').bytes, 'b.eaf': input('empty-ps-hides-rx.eaf').bytes }
  const { notices } = await projectOf(files, ON_COMMAND_LINE)
  const [advice, , ...rows] = notices[0].split('\n')
  expect(advice).toContain('--role')
  expect(rows.map((row) => row.trim().split(/ +/).slice(0, 4).join(' '))).toEqual([
    'ref (reference) 8 story.001',
    'tx text 8 tavuki',
    'mot words 26 tavuki',
    'mb morphemes 42 tavu',
    'ge glosses 42 dog',
    'ps categories 21 n',
    'ft translation 8 The',
    'comm ignore 6 tone',
    'rx categories 21 n',
  ])
})

test('a short file takes the roles of its folder, and is written back in them', async () => {
  const layout = (words, tags) => elanFile(`tx : ${words}`, `w << tx : ${words}`, `x < w : ${tags}`).bytes
  const files = { 'a.eaf': layout('eya', 'greeting'), 'b.eaf': layout('nami tolaka mo', 'n|v|adv') }
  const { workbench, box, text, label } = await projectOf(files)
  expect(await text()).toBe('eya/greeting|nami/n tolaka/v mo/adv')
  await label({ eya: 'n' })
  await workbench.writeBack({ format: 'eaf', folder: box.path('out') })
  expect(box.read('out/a.eaf')).toBe(Buffer.from(files['a.eaf']).toString().replace('greeting', 'n'))
})

test("a role may be given to one speaker's tier, but not to a tier that no file has", async () => {
  const files = { 'a.eaf': input('control.eaf').bytes }
  const { text } = await projectOf(files, { reading: { roles: { 'ps@A': 'ignore' } } })
  expect(await text()).toMatch(/^tavuki melona/)
  const problem = await problemFrom(() => projectOf(files, { reading: { roles: { pos: 'ignore' } } }))
  expect(problem.remedy).toContain('mot, mb, ge, ps')
})

test('the categories that FLEx would not import go into a table', async () => {
  const original = input('stem-categories.flextext')
  const { workbench, box, label } = await projectOf({ 'a.flextext': original.bytes })
  await label({ wen: 'v' })
  const { notes } = await workbench.writeBack({ format: 'flextext', folder: box.path('out') })
  expect(notes).toEqual([expect.stringMatching(/categories-to-enter\.csv.* 1 word: "wen"/)])
  expect(box.read('out/a.flextext')).toBe(textIn(original))
  expect(box.read('out/categories-to-enter.csv')).toMatch(/form,category,words,source\s+wen,v,1,label\s$/)
})

test("a form's label does not return as a label on each word", async () => {
  const { workbench, box } = await projectOf({ 'a.eaf': input('graid-as-pos.eaf').bytes })
  await workbench.importLabels({ file: box.write('labels.csv', 'form,tag\nruna,NOUN\n') })
  await workbench.writeBack({ format: 'eaf', folder: box.path('out') })
  const written = fileOf('a.eaf', box.read('out/a.eaf'))
  expect([false, true].map((keepGuesses) => shown(read(written, { keepGuesses }))[3])).toEqual([
    'runa sobi melona',
    'runa/NOUN sobi melona',
  ])
  expect(existsSync(box.path('out/categories-to-enter.csv'))).toBe(false)
})

describe('the options of earlier releases', () => {
  const USUAL = ['nami/n kisuru/n tolaka/v', 'mo/adv kisuru/n wen/adv pelika/v']

  test.each([
    [input('wps-tier.eaf'), { wordTier: 'mot', tagTier: '' }, ['nami kisuru tolaka', 'mo kisuru wen pelika']],
    [
      input('no-word-tier.eaf'),
      { wordTier: 'mb', tagTier: '' },
      ['nami ki- suru tola -ka', 'mo ki- suru wen peli -ka'],
    ],
    [input('speaker-not-divided.eaf'), { wordTier: 'A-Words', tagTier: 'A-POS' }, USUAL],
    [elanFile('tx@A : su mo', 'tx@B : |la wen'), { wordTier: 'tx@B' }, ['la wen']],
    [elanFile('tx : su mo', 'ft < tx : A fish'), { wordTier: 'ft' }, ['A fish']],
    [fileOf('t.sfm', '\\tx su\n\\wps n'), { wordMarker: 'tx', morphemeMarker: '', tagMarker: '' }, ['su']],
    [fileOf('t.sfm', '\\tx su\n\\or mo\n\\wc v'), { wordMarker: '\\or', tagMarker: 'wc' }, ['mo/v']],
  ])('become roles that give the same words: %#', (file, options, sentences) => {
    const format = file.name.endsWith('eaf') ? 'eaf' : 'toolbox'
    const reading = withRolesForOldOptions(file, { language: 'und', format, ...options })
    expect(Object.keys(reading).sort()).toEqual(['format', 'language', 'roles'])
    expect(shown(read(file, reading))).toEqual(sentences)
  })

  test('a project that used them still writes each label to its own word', async () => {
    const box = sandbox()
    cpSync(installedPath('test', 'fixtures', 'versions', '2', 'tier-options.tagwright'), box.path('p.tagwright'))
    const workbench = testWorkbench(undefined, { serves: 'library' })
    await workbench.openProject({ path: box.path('p.tagwright') })
    await workbench.writeBack({ format: 'eaf', folder: box.path('out') })
    const written = fileOf('t.eaf', box.read('out/speaker-other-names.eaf'))
    expect(shown(read(written))).toEqual([USUAL[0], 'eya/intj nami/v pelika/v', USUAL[1]])
  })
})
