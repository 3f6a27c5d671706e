import { describe, expect, test } from 'vitest'
import { fileOf, problemFrom } from '../../support/toys'
import { fixture, read, shown, textIn } from '../support'
import { elanFile, LAYOUTS } from './elan-files'
import { columnOf } from './word-columns'

describe('ELAN', () => {
  const value = (text) => `<ANNOTATION_VALUE>${text}</ANNOTATION_VALUE>`
  const timed = (id, from, to, text) =>
    `<ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="t${from}" TIME_SLOT_REF2="t${to}">${value(text)}</ALIGNABLE_ANNOTATION>`
  const on = (parent, id, text, previous = '') =>
    `<REF_ANNOTATION ANNOTATION_ID="${id}" ANNOTATION_REF="${parent}" ${previous && `PREVIOUS_ANNOTATION="${previous}"`}>${value(text)}</REF_ANNOTATION>`
  const tier = (id, type, parent, ...annotations) =>
    `<TIER TIER_ID="${id}" LINGUISTIC_TYPE_REF="${type}" ${parent && `PARENT_REF="${parent}"`}>${annotations.map((one) => `<ANNOTATION>${one}</ANNOTATION>`).join('')}</TIER>`
  function eaf(...tiers) {
    const slots = [0, 1, 2, 3, 4, 5].map(
      (at) => `<TIME_SLOT TIME_SLOT_ID="t${at}" ${at === 1 ? '' : `TIME_VALUE="${at}00"`}/>`,
    )
    const types = ['Time_Subdivision', 'Symbolic_Subdivision', 'Symbolic_Association'].map(
      (constraint, at) =>
        `<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="${['timed', 'parts', 'one'][at]}" CONSTRAINTS="${constraint}"/>`,
    )
    return fileOf('t.eaf', `<ANNOTATION_DOCUMENT>${[...slots, ...tiers, ...types].join('\n')}</ANNOTATION_DOCUMENT>`)
  }

  const dialogue = eaf(
    tier('tx@A', 'top', '', timed('a', 0, 2, 'su mo'), timed('c', 4, 5, 'Not yet.')),
    tier('tx@B', 'top', '', timed('b', 2, 3, 'la')),
    tier('word@A', 'timed', 'tx@A', timed('a2', 1, 2, 'mo'), timed('a1', 0, 1, 'su')),
    tier('word@B', 'parts', 'tx@B', on('b', 'b1', 'la')),
    tier('pos@A', 'one', 'word@A', on('a2', 'p', 'v')),
    tier('pos@B', 'one', 'word@B', on('b1', 'q', 'adv')),
    tier('ft@A', 'one', 'tx@A', on('a', 'f', 'A translation')),
  )

  test('speakers take turns, and an undivided utterance is tokenised', () => {
    const text = read(dialogue)
    expect(shown(text)).toEqual(['su mo/v', 'la/adv', 'Not yet .'])
    expect(text.tiers.map(({ name, role }) => `${name} ${role}`).join()).toBe(
      'tx text,word words,pos categories,ft translation',
    )
  })

  test('a tier can be named for one speaker, for all, or by its type', () => {
    expect(shown(read(dialogue, { roles: { 'word@A': 'ignore', 'tx@A': 'ignore' } }))).toEqual(['la/adv'])
    expect(shown(read(dialogue, { roles: { ft: 'words', word: 'ignore', tx: 'ignore' } }))).toEqual(['A translation'])
    expect(shown(read(dialogue, { roles: { one: 'ignore' } }))).toEqual(['su mo', 'la', 'Not yet .'])
  })

  test("a word takes its stem's tag, and references are not text", () => {
    const file = eaf(
      tier('ref', 'top', '', timed('a', 0, 2, 'story.1'), timed('b', 2, 3, 'story.2')),
      tier('tx', 'parts', 'ref', on('a', 'w', 'kisuru')),
      tier('mb', 'parts', 'tx', on('w', 'm1', 'ki-'), on('w', 'm2', 'suru', 'm1')),
      tier('ps', 'one', 'mb', on('m1', 'p1', 'pfx'), on('m2', 'p2', 'n')),
    )
    expect(shown(read(file))).toEqual(['kisuru/n'])
  })

  test('a plain transcription is read without its translation', () => {
    const file = eaf(
      tier('Ama', 'top', '', timed('a', 3, 4, 'su mo.')),
      tier('Kofi', 'top', '', timed('b', 0, 2, 'la?')),
      tier('Translation', 'top', '', timed('c', 0, 2, 'Where?')),
    )
    expect(shown(read(file))).toEqual(['la ?', 'su mo .'])
  })

  test('independent tiers of words and tags are paired by their times', () => {
    const file = eaf(
      tier('words', 'top', '', timed('a', 0, 2, 'su'), timed('b', 2, 3, 'mo')),
      tier('POS', 'top', '', timed('c', 2, 3, 'v')),
    )
    expect(shown(read(file))).toEqual(['su mo/v'])
  })

  test('a broken chain is refused', async () => {
    const broken = textIn(fixture('fieldwork/river.eaf')).replace('ANNOTATION="a15"', 'ANNOTATION="a8"')
    expect((await problemFrom(() => read(fileOf('t.eaf', broken)))).code).toBe('malformed-file')
  })
})

describe('files as people have them', () => {
  const USUAL = ['nami/n kisuru/n tolaka/v', 'mo/adv kisuru/n wen/adv pelika/v']
  const UNTAGGED = ['nami kisuru tolaka', 'mo kisuru wen pelika']
  const readInput = (name, options = {}) => read(fixture(`fieldwork/${name}.eaf`), options)

  test.each([
    ['river', ['nami/n suru/n tolaka/v', 'suru/n wen mo pelika/v']],
    ['untimed-slots', USUAL],
    ['no-word-tier', UNTAGGED],
    ['speaker-not-divided', [USUAL[0], 'eya nami pelika', USUAL[1]]],
    ['speaker-other-names', [USUAL[0], 'eya/intj nami/n pelika/v', USUAL[1]]],
    ['chain-crosses-tiers', USUAL],
    ['no-constraints', USUAL],
    ['wps-tier', USUAL],
    ['several-tags', [USUAL[0], 'mo kisuru/n wen/adv pelika/v']],
    ['translation-shares-type', UNTAGGED],
    ['not-sure', [USUAL[0], 'mo/adv kisuru/n wen pelika/v']],
  ])('%s', (name, sentences) => {
    expect(shown(readInput(name))).toEqual(sentences)
  })

  test.each(Object.entries(LAYOUTS))('%s', (_, [lines, roles, sentences]) => {
    const text = read(elanFile(...lines))
    expect(text.tiers.map(({ role }) => role).join(' ')).toBe(roles)
    expect(shown(text)).toEqual(sentences)
  })

  test.each(['wps-tier', 'no-word-tier'])('%s keeps its interlinear', (name) => {
    const text = readInput(name)
    expect(columnOf(text, 'morphemes')).toBe('nami ki-suru tola-ka mo ki-suru wen peli-ka')
    expect(columnOf(text, 'gloss')).toBe('child PL-fish see-PST then PL-fish away swim-PST')
    expect(text.fields.stretches.fields[0]).toEqual({
      ...{ translation: 'The child saw some fish.', speaker: 'A', reference: 'river.001' },
      ...{ start: '00:00:00.200', end: '00:00:01.900' },
    })
  })

  test('a line of glosses goes to the words, even if it refers to the line of morphemes', () => {
    const source = textIn(elanFile(...LAYOUTS['whole lines of morphemes and glosses'][0]))
    const text = read(fileOf('t.eaf', source.replace('"a5" ANNOTATION_REF="a1"', '"a5" ANNOTATION_REF="a3"')))
    expect(columnOf(text, 'gloss')).toBe('child PL-fish see-PST . then swim-PST')
  })

  test("a linguistic type's name does not count against the contents", () => {
    const source = textIn(elanFile('one : nami tolaka', 'two << one : nami tolaka')).replaceAll('"parts"', '"pos"')
    expect(read(fileOf('t.eaf', source)).tiers.map(({ role }) => role)).toEqual(['text', 'words'])
  })

  test('morphemes go only to the words that they line up with', () => {
    const file = elanFile('tx : nami tolaka|mo pelika|su ru wen', 'mb << tx : tola -ka|mo pelii -ka|su.ru wen -∅')
    expect(columnOf(read(file), 'morphemes')).toBe('. . mo pelii-ka . . wen-∅')
  })

  test('a guess, and a tier that is left out, are reported', () => {
    const text = read(elanFile('one : nami tolaka|mo', 'two : anak lihat|lalu'))
    expect(shown(text)).toEqual(['nami tolaka', 'mo'])
    expect(text.tiers[1]).toEqual({
      name: 'two',
      role: 'ignore',
      values: ['anak lihat', 'lalu'],
      count: 2,
      isGuess: true,
    })
    expect(text.tiers[0].isGuess).toBe(true)
    expect(readInput('wps-tier').tiers.filter(({ isGuess }) => isGuess)).toEqual([])
  })

  test("the user's roles beat the guesses, which make way for them", async () => {
    expect(shown(readInput('wps-tier', { roles: { wps: 'ignore', absent: 'words' } }))).toEqual(UNTAGGED)
    expect(shown(readInput('wps-tier', { roles: { ft: 'text' } }))[0]).toBe('The child saw some fish .')
    expect(shown(readInput('wps-tier', { roles: { mb: 'words' } }))[0]).toBe('nami ki- suru tola -ka')
    expect(columnOf(readInput('wps-tier', { roles: { mot: 'ignore' } }), 'gloss')).toMatch(/^child PL-fish/)
    expect(shown(readInput('speaker-not-divided', { roles: { 'B-Speech': 'ignore' } }))).toEqual(USUAL)
    const nothing = () => read(elanFile('tx : su mo'), { roles: { tx: 'ignore' } })
    expect((await problemFrom(nothing)).code).toBe('bad-option')
  })

  test('a tier of categories that the user names is the only one', () => {
    expect(shown(readInput('label-overwrites-stem', { roles: { ge: 'categories' } }))[0]).toMatch(/^tavuki\/dog /)
  })

  test('tiers that depend on each other in a circle are refused', async () => {
    const broken = textIn(fixture('fieldwork/river.eaf')).replace('PARENT_REF="sentence@A"', 'PARENT_REF="pos@A"')
    expect((await problemFrom(() => read(fileOf('t.eaf', broken)))).code).toBe('malformed-file')
  })
})
