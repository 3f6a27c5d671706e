import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { withAgreedRoles } from '../../../src-main/formats/fieldwork/agreed-roles'
import { fileOf } from '../../support/toys'
import { fixture, pairsOf, read, shown, textIn } from '../support'
import { elanFile, LAYOUTS } from './elan-files'
import { columnOf } from './word-columns'

const input = (name) => fixture(`fieldwork/${name}`)
const rolesIn = ({ tiers }) => Object.fromEntries(tiers.map(({ name, role }) => [name, role]))

test.each<any>(JSON.parse(textIn(input('cases.json'))))('$file', ({ file, sentences, tags, glosses, translations }) => {
  const text = read(input(file))
  expect(pairsOf(text).map((words) => words.map(([form]) => form).join(' '))).toEqual(sentences)
  expect(pairsOf(text).map((words) => words.map(([, tag]) => tag ?? '_').join(' '))).toEqual(tags)
  if (glosses.flat().some(Boolean)) expect(columnOf(text, 'gloss')).toBe(glosses.flat().join(' '))
  else expect(text.fields.columns?.names ?? []).not.toContain('gloss')
  if (translations) expect(text.fields.stretches.fields.map(({ translation }) => translation)).toEqual(translations)
})

test('a tier without its parent is named in a note', () => {
  expect(read(input('tier-without-parent-ref.eaf')).notes).toEqual([expect.stringMatching(/PARENT_REF.*mb@A/)])
})

test('the roles that a reading settles give the same text again', () => {
  const names = readdirSync(new URL('../../fixtures/inputs/fieldwork', import.meta.url))
  const files = [
    ...names.filter((name) => /\.(eaf|txt)$/.test(name)).map(input),
    ...Object.values(LAYOUTS).map(([lines]) => elanFile(...lines)),
  ]
  for (const file of files) {
    const { tiers, ...first } = read(file)
    const again = read(file, first.reading)
    expect(again).toMatchObject(first)
    expect(rolesIn(again)).toEqual(rolesIn({ tiers }))
  }
})

describe('the stem', () => {
  const analysed = (...lines) => read(elanFile('tx : kisuru tolaka', 'w << tx : kisuru tolaka', ...lines))

  test.each([
    ['a tier of types', 'mb << w : ki suru|tola ka', 'ps < mb : num|n|v|part', 'x < mb : prefix|stem|root|enclitic'],
    ['a type, despite its sign', 'mb << w : ki- suru|tola- -ka', 'ps < mb : |n|v|', 'x < mb : prefix|stem|stem|suffix'],
    ['the glosses', 'mb << w : ki suru|tola ka', 'ps < mb : num|n|v|part', 'ge < mb : PL|fish|see|3sg'],
    ['the categories of affixes', 'mb << w : ki suru|tola ka', 'ps < mb : pfx|n|v|sfx'],
    ['joined items', 'mb < w : ki-suru|tola=ka', 'ps < mb : num-n|v=part', 'ge < mb : PL-fish|see=PST'],
  ])('is known by %s', (_, ...lines) => {
    const text = analysed(...lines)
    expect([shown(text), columnOf(text, 'stem')]).toEqual([['kisuru/n tolaka/v'], 'suru tola'])
  })

  test('of a compound is not guessed', () => {
    const text = analysed('mb << w : ki suru|tolaka', 'ps < mb : v|n|v', 'ge < mb : catch|fish|see')
    expect(shown(text)).toEqual(['kisuru tolaka/v'])
  })

  test('may have no form in FLEx text', () => {
    const morph = (type, form, gloss, msa) =>
      `<morph type="${type}"><item type="txt">${form}</item><item type="gls">${gloss}</item><item type="msa">${msa}</item></morph>`
    const word = `<word><item type="txt">tolaka</item><morphemes>${morph('stem', '', 'see', 'v')}${morph('enclitic', '', 'too', 'prt')}</morphemes></word>`
    const text = read(
      fileOf('t.flextext', `<document><phrases><phrase><words>${word}</words></phrase></phrases></document>`),
    )
    expect([shown(text), columnOf(text, 'gloss')]).toEqual([['tolaka/v'], 'see=too'])
  })
})

describe('what is left out is counted', () => {
  test.each([
    [['tx : su mo', 'ft < tx : A fish'], undefined],
    [['ref : s.1|s.2', 'tx < ref : su mo', 'ft < ref : A fish|Gone'], /1 utterance with a translation/],
    [['tx : su mo|la wen', 'gl < tx : fish-PL then|away'], /does not line up .* 1 sentence/],
  ])('%s', (lines, note) => {
    expect(read(elanFile(...lines)).notes).toEqual(note ? [expect.stringMatching(note)] : [])
  })
})

test('glosses do not land on the neighbours of their words, though the numbers agree', () => {
  const text = read(
    elanFile('tx : eh tolaka mo|su', 'mb << tx : tola -ka mo wen|su', 'ge < mb : see|PST|then|away|fish'),
  )
  expect([columnOf(text, 'gloss'), text.notes]).toEqual(['. . . fish', [expect.stringContaining('1 sentence')]])
})

test('whole lines of morphemes and glosses are read, also where ELAN calls them parts', () => {
  const lines = elanFile('tx : kisuru mo', 'mb < tx : ki-suru mo', 'gl < mb : PL-fish then')
  const text = read(fileOf('t.eaf', textIn(lines).replaceAll('REF="one"', 'REF="parts"')))
  expect([columnOf(text, 'morphemes'), columnOf(text, 'gloss')]).toEqual(['ki-suru mo', 'PL-fish then'])
})

test('an annotation that has lost its parent is counted', () => {
  const source = textIn(elanFile('tx : su|mo', 'ft < tx : Fish|Then')).replace(
    'ANNOTATION_REF="a2"',
    'ANNOTATION_REF="x"',
  )
  expect(read(fileOf('t.eaf', source)).notes).toEqual(['Left out 1 annotation with no parent, first a4.'])
})

describe('the files of a folder', () => {
  const layout = (words, tags) => elanFile(`tx : ${words}`, `w << tx : ${words}`, `x < w : ${tags}`)
  const together = async (...files) => {
    const reads = await withAgreedRoles(
      files.map((file) => [read(file)]),
      (at, roles) => [read(files[at], { roles })],
    )
    return reads.flat()
  }
  const full = layout('nami tolaka mo wen suru', 'n|v|adv|adv|n')

  test('share the roles of their layout', async () => {
    const short = layout('eya', 'greeting')
    expect(shown(read(short))).toEqual(['eya'])
    const [first] = await together(short, full)
    expect([shown(first), first.reading.roles.x]).toEqual([['eya/greeting'], 'categories'])
  })

  test('agree on a guess, though their other tiers differ', async () => {
    const file = (asked, ...more) =>
      elanFile('tx : su mo', 'w << tx : su mo', 'ft < tx : A fish', `Jo : |${asked}`, ...more)
    const files = [file('su'), file('tell me|go on', 'nt < tx : hm')]
    expect(files.map((own) => rolesIn(read(own)).Jo)).toEqual(['text', 'ignore'])
    expect((await together(...files)).map(shown)).toEqual([['su mo'], ['su mo']])
  })

  test('do not ignore a tier because another file has a better one', async () => {
    const words = 'nami tolaka mo wen'
    const both = elanFile(`tx : ${words}`, `w << tx : ${words}`, 'pos < w : n|v|adv|adv', 'x < w : n|n|n|n')
    expect((await together(both, layout('su', 'v'))).map(shown)).toEqual([['nami/n tolaka/v mo/adv wen/adv'], ['su/v']])
  })
})

describe('backslash lines', () => {
  const lines = (...own) => read(fileOf('t.txt', own.join('\n')))

  test('are known without a header, whatever their markers', () => {
    const text = lines('\\or su mo', '\\tr A fish', '', '\\or la', '\\tr Gone')
    expect([text.reading.format, shown(text)]).toEqual(['toolbox', ['su mo', 'la']])
    expect(lines('\\id MRK', '\\c 1', '\\p', '\\v 1 Su mo', '\\p', '\\v 2 La').reading.format).not.toBe('toolbox')
  })

  test('may set punctuation apart on one line only', () => {
    const text = lines(
      '\\t Kisuru, tolaka.',
      '\\m ki-suru , tola-ka .',
      '\\p NUM-N , V-TAM .',
      '\\g PL-fish , see-PST .',
    )
    expect(shown(text)).toEqual(['Kisuru/N , tolaka/V .'])
  })

  test.each([
    ['an empty line', ['\\mb su mo', '\\ps', '\\xx n  v'], 'su/n mo/v'],
    ['GRAID codes', ['\\mb su   mo', '\\xx np:s v:pred'], 'su mo'],
    ["the words' own categories", ['\\mb su mo', '\\ps n  n', '\\wps    v'], 'su/n mo/v'],
  ])('are not misled by %s', (_, analysis, words) => {
    expect(shown(lines('\\ref 1', '\\tx su mo', ...analysis))).toEqual([words])
  })

  test('may have glosses where morphemes usually are', () => {
    const text = lines('\\ref 1', '\\tx kisuru  mo', '\\mb PL-fish then')
    expect([rolesIn(text).mb, columnOf(text, 'gloss')]).toEqual(['glosses', 'PL-fish then'])
  })
})

test('an ELAN file is known when it is named .xml, but a backup is not', () => {
  expect(read({ ...input('control.eaf'), name: 'a.xml' }).reading.format).toBe('eaf')
  expect(() => read({ ...input('control.eaf'), name: 'a.eaf.001' })).toThrow(/extension/)
})
