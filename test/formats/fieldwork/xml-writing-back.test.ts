import { readdirSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { eaf } from '../../../src-main/formats/fieldwork/eaf'
import { flextext } from '../../../src-main/formats/fieldwork/flextext'
import { fileOf, problemFrom } from '../../support/toys'
import { fixture, pairsOf, read, shown, textIn } from '../support'
import { elanFile, LAYOUTS } from './elan-files'

const input = (name) => fixture(`fieldwork/${name}`)
const INPUTS = readdirSync(new URL('../../fixtures/inputs/fieldwork', import.meta.url)).filter((name) =>
  /\.(eaf|flextext)$/.test(name),
)
const UNDIVIDED = fileOf(
  't.flextext',
  '<document><phrases><phrase><item type="txt" lang="qaa">Mo, kisuru.</item><words/></phrase></phrases></document>',
)
const FILES = [
  ...INPUTS.map((name) => [name, input(name)]),
  ...Object.entries(LAYOUTS).map(([name, [lines]]) => [name, elanFile(...lines)]),
  ['a phrase without words', UNDIVIDED],
]

/** The words that have an approved gloss, and so take a category in FLEx. */
const GLOSSED = {
  'river.flextext': [0, 1, 2, 6],
  'stem-categories.flextext': [4],
  'punctuation.flextext': [0, 1, 4, 5, 9, 12, 13],
  'category-with-space.flextext': [0, 1, 2, 3],
  'a phrase without words': [],
}

const isElan = ({ name }) => name.endsWith('.eaf')
const label = (name) => ({ name, isAutomatic: false })
const automatic = (name) => ({ name, isAutomatic: true })

/** @param changes By the word's number: its new tag, or the words in its place. */
function writeBack(file, changes, { withGuesses = false, ...options } = {}) {
  const text = read(file, options)
  const placement = pairsOf(text)
    .flat()
    .map(([form, name], at) =>
      Array.isArray(changes[at]) ? changes[at] : [{ form, tag: changes[at] ?? (name ? label(name) : undefined) }],
    )
  const written = (isElan(file) ? eaf : flextext).writeBack(file, text.reading, placement, { withGuesses })
  return { ...written, name: file.name }
}

function expectSoundReferences(file) {
  const valuesOf = (name) =>
    Array.from(textIn(file).matchAll(new RegExp(`\\s${name}="(.*?)"`, 'g')), (match) => match[1])
  for (const [key, ...references] of [
    ['ANNOTATION_ID', 'ANNOTATION_REF', 'PREVIOUS_ANNOTATION'],
    ['TIER_ID', 'PARENT_REF'],
    ['LINGUISTIC_TYPE_ID', 'LINGUISTIC_TYPE_REF'],
    ['STEREOTYPE', 'CONSTRAINTS'],
  ]) {
    const keys = valuesOf(key)
    expect(new Set(keys).size).toBe(keys.length)
    expect(references.flatMap(valuesOf).filter((value) => !keys.includes(value))).toEqual([])
  }
}

/** The lines that the first file has and the second lacks. */
function linesOnlyIn(file, other) {
  const rest = textIn(other).split('\n')
  const isShared = (line) => rest.includes(line) && rest.splice(rest.indexOf(line), 1)
  return textIn(file)
    .split('\n')
    .filter((line) => !isShared(line))
    .map((line) => line.trim())
}

describe.each(FILES)('%s', (title, file) => {
  test('with no new tag, the bytes are the same', () => {
    const written = writeBack(file, [], { withGuesses: true })
    expect([Buffer.compare(written.bytes, file.bytes), written.labels, written.automaticTags]).toEqual([0, 0, 0])
  })

  test('new tags are read again, also when it is written back twice', () => {
    const name = fc.constantFrom('n', 'v', 'coord conn', 'a&b', '<x>', '"q"', ']]>', '-sfx', 'ŋ𝒩', '$&')
    const changes = fc.array(fc.option(fc.record({ name, isAutomatic: fc.boolean() }), { nil: undefined }), {
      minLength: 24,
      maxLength: 24,
    })
    // As in a project, the roles stay as they were first found.
    const { roles } = read(file).reading
    const wordsOf = (source) => [false, true].map((keepGuesses) => pairsOf(read(source, { roles, keepGuesses })).flat())
    const check = (rounds) => {
      let [current, words] = [file, wordsOf(file)]
      for (const tags of rounds) {
        const [labelled, all] = words
        const isTaggable = (at) => isElan(file) || GLOSSED[title].includes(at)
        const expected = (pairs, isWanted) =>
          pairs.map(([form, old], at) => [
            form,
            tags[at] && isTaggable(at) && isWanted(tags[at], at) ? tags[at].name : old,
          ])
        current = writeBack(current, tags, { roles, withGuesses: true })
        words = wordsOf(current)
        expect(words).toEqual([
          expected(labelled, (tag) => !tag.isAutomatic),
          expected(all, (tag, at) => !tag.isAutomatic || !labelled[at][1]),
        ])
        expectSoundReferences(current)
      }
    }
    fc.assert(fc.property(fc.tuple(changes, changes), check), { seed: 12, numRuns: 3 })
  })
})

describe.each(['river.eaf', 'river.flextext'])('the bytes of %s', (name) => {
  const source = textIn(input(name))
  const changes = { 0: label('é'), 5: label('ŋ') }
  const plain = textIn(writeBack(input(name), changes))

  test.each([
    ['CRLF and a byte-order mark', 'utf-8', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['tabs', 'utf-8', (text) => Buffer.from(text.replaceAll('  ', '\t'))],
    ['one line', 'utf-8', (text) => Buffer.from(text.replace(/\n */g, ''))],
    ['a long comment', 'utf-8', (text) => Buffer.from(text.replace('\n', `<!--${'𝒩\r\n'.repeat(40_000)}-->\n`))],
    ['UTF-16', 'utf-16be', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('keep %s', (_, encoding, save) => {
    expect(Buffer.compare(writeBack({ name, bytes: save(source) }, changes, { encoding }).bytes, save(plain))).toBe(0)
  })

  test('keep an older encoding, and spell what it may lack as numbers', () => {
    const save = (text) => Buffer.from(text.replaceAll('nami', 'ñami'), 'latin1')
    const { bytes } = writeBack({ name, bytes: save(source) }, changes, { encoding: 'windows-1252' })
    expect(Buffer.compare(bytes, save(plain.replace('é', '&#233;').replace('ŋ', '&#331;')))).toBe(0)
  })
})

describe('ELAN', () => {
  test.each(['wps-tier.eaf', 'not-sure.eaf'])('a changed tag of %s stands where the old one did', (name) => {
    const written = writeBack(input(name), { 1: label('adj') })
    expect(linesOnlyIn(input(name), written)).toEqual(['<ANNOTATION_VALUE>n</ANNOTATION_VALUE>'])
    expect(linesOnlyIn(written, input(name))).toEqual(['<ANNOTATION_VALUE>adj</ANNOTATION_VALUE>'])
  })

  test('automatic tags have one tier, however often they are written, and a label takes a word off it', () => {
    const first = writeBack(input('river.eaf'), { 4: automatic('adv'), 5: automatic('adv') })
    expect([first.labels, first.automaticTags]).toEqual([0, 2])
    expect(linesOnlyIn(input('river.eaf'), first)).toEqual(['<PROPERTY NAME="lastUsedAnnotationId">15</PROPERTY>'])
    expect(textIn(first)).toContain('"lastUsedAnnotationId">17<')
    const second = writeBack(first, { 4: automatic('n'), 5: label('pro') })
    expect(textIn(second).match(/TIER_ID="tagwright.*?"/g)).toEqual(['TIER_ID="tagwright-auto@A"'])
    expect(textIn(second)).not.toContain('>adv<')
    expect(shown(read(second))[1]).toBe('suru/n wen mo/pro pelika/v')
  })

  test("a tag follows its tier's vocabulary, or is reported", () => {
    const entry = (id) => `<CV_ENTRY_ML CVE_ID="of-${id}"><CVE_VALUE>${id}</CVE_VALUE></CV_ENTRY_ML>`
    const source = textIn(input('river.eaf'))
      .replace(/ANNOTATION_REF="a[34]"/g, '$& CVE_REF="of-n"')
      .replace('LINGUISTIC_TYPE_ID="pos"', '$& CONTROLLED_VOCABULARY_REF="c"')
      .replace(
        '</ANNOTATION_D',
        `<CONTROLLED_VOCABULARY CV_ID="c">${entry('n')}${entry('v')}</CONTROLLED_VOCABULARY>$&`,
      )
    const written = writeBack(fileOf('t.eaf', source), [label('v'), label('adj')])
    expect(textIn(written).match(/"a\d+" CVE_REF=".*?"/g)).toEqual(['"a3" CVE_REF="of-v"'])
    expect(written.remarks).toEqual([{ about: expect.stringContaining('vocabulary'), forms: ['suru'] }])
  })

  test('no tag is added where two words share an id', async () => {
    const file = fileOf('t.eaf', textIn(elanFile('tx : su|mo', 'w << tx : su|mo')).replace('"a4"', '"a3"'))
    expect((await problemFrom(() => writeBack(file, [label('n')]))).code).toBe('malformed-file')
  })

  test.each([
    ['has a place', (text) => text],
    ['is empty', (text) => text.replace(/(TIER_ID="wps@A"[^>]*>)[^]*?(<\/TIER>)/, '$1$2')],
  ])("a label leaves the stem's category alone if the words' tier %s", (_, edit) => {
    const file = fileOf('t.eaf', edit(textIn(input('label-overwrites-stem.eaf'))))
    const written = writeBack(file, { 4: label('adv') })
    const tagsFrom = (roles) => shown(read(written, { roles }))[1]
    expect(tagsFrom(read(file).reading.roles)).toContain('dokaki/adv')
    expect(tagsFrom({ wps: 'ignore' })).toContain('dokaki/n')
  })

  test('an automatic tag that a person has changed is their label, also after it is written back again', () => {
    const guessed = writeBack(input('river.eaf'), { 4: automatic('adv'), 5: automatic('pro') })
    const changed = fileOf('t.eaf', textIn(guessed).replace('>adv<', '>intj<'))
    const again = writeBack(changed, { 4: automatic('n'), 5: automatic('v') })
    expect([guessed, changed, again].map((file) => shown(read(file))[1])).toEqual([
      'suru/n wen mo pelika/v',
      'suru/n wen/intj mo pelika/v',
      'suru/n wen/intj mo pelika/v',
    ])
    const unrecorded = textIn(changed).replace(/<PROPERTY NAME="tagwright.*/, '')
    expect(shown(read(fileOf('t.eaf', unrecorded)))[1]).toBe('suru/n wen mo pelika/v')
  })
})

test('the pieces of a split word are written only where the words are new', () => {
  const pieces = [{ form: 'ki', tag: label('det') }, { form: 'suru' }]
  const results = [
    writeBack(input('no-word-tier.eaf'), { 1: pieces }),
    writeBack(input('wps-tier.eaf'), { 1: pieces }),
    writeBack(input('stem-categories.flextext'), { 1: pieces }),
  ]
  expect(results.map((written) => [shown(read(written))[0], written.placedSplits, written.labels])).toEqual([
    ['nami ki/det suru tolaka', [1], 1],
    ['nami/n kisuru/n tolaka/v', [], 0],
    ['Nami/n kisuru/n tolakami/v .', [], 0],
  ])
})

describe('FLEx', () => {
  const stems = input('stem-categories.flextext')

  const glossed = fileOf(
    't.flextext',
    textIn(stems).replaceAll('</morphemes>', '$&<item type="gls" lang="en">x</item>'),
  )

  test("automatic tags are written only on request, but a form's label always is", () => {
    expect(Buffer.compare(writeBack(glossed, { 6: automatic('adv') }).bytes, glossed.bytes)).toBe(0)
    expect(writeBack(glossed, { 6: automatic('adv') }, { withGuesses: true }).automaticTags).toBe(1)
    expect(writeBack(glossed, { 6: { ...automatic('adv'), isOfForm: true } }).labels).toBe(1)
  })

  test('an automatic tag returns as a label only if a person has changed it', () => {
    const guessed = writeBack(glossed, { 6: automatic('a--b') }, { withGuesses: true })
    const changed = fileOf('t.flextext', textIn(guessed).replace('>a--b<', '>adv<'))
    expect([guessed, changed].map((file) => pairsOf(read(file)).flat()[6])).toEqual([
      ['wen', null],
      ['wen', 'adv'],
    ])
  })

  test("a changed word loses its guid, and its stem keeps the lexicon's category", () => {
    const written = writeBack(glossed, [label('pro')])
    expect(textIn(written).match(/<word guid/g)).toHaveLength(textIn(glossed).match(/<word guid/g).length - 1)
    expect(textIn(written).match(/"msa".*/g)).toEqual(textIn(glossed).match(/"msa".*/g))
    expect(shown(read(written))[0]).toMatch(/^Nami\/pro/)
  })

  test("the old category's names in other languages go with it", () => {
    const file = fileOf('t.flextext', textIn(stems).replace('>conn</item>', '$&<item type="pos" lang="fr">conj</item>'))
    expect(textIn(writeBack(file, { 4: label('adv') }))).not.toContain('conj')
  })

  test('a word without an approved gloss is left untouched, and listed', () => {
    const { bytes, toEnter, remarks } = writeBack(stems, { 0: label('x'), 3: label('x'), 5: label('n') })
    expect(Buffer.compare(bytes, stems.bytes)).toBe(0)
    expect(toEnter.map(({ form, tag }) => `${form}/${tag.name}`)).toEqual(['Nami/x', 'suru/n'])
    expect(remarks).toEqual([{ about: expect.stringContaining('punctuation'), forms: ['.'] }])
    expect(writeBack(UNDIVIDED, [label('x')])).toMatchObject({ bytes: UNDIVIDED.bytes, toEnter: [{ form: 'Mo' }] })
  })
})
