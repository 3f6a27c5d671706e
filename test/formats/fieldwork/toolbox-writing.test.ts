import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { toolbox } from '../../../src-main/formats/fieldwork/toolbox'
import { fileOf } from '../../support/toys'
import { fixture, pairsOf, read, shown, textIn } from '../support'

/** @param tagOf Gives a word's new tag, with a ? in front if it is automatic. Other words keep the file's. */
function writtenBack(file, tagOf, options = {}) {
  const text = read(file, options)
  const placement = pairsOf(text)
    .flat()
    .map(([form, own], at) => {
      const name = tagOf(form, at) ?? own
      return [{ form, tag: name ? { name: name.replace(/^\?/, ''), isAutomatic: name[0] === '?' } : undefined }]
    })
  return { name: file.name, ...toolbox.writeBack(file, text.reading, placement, { withGuesses: false }) }
}

const linesAfter = (lines, tags, options = {}) =>
  textIn(writtenBack(fileOf('t.sfm', lines.join('\n')), (form) => tags[form], options))
    .split('\n')
    .filter((line) => !line.startsWith('\\autocheck'))

/** One character for each byte. */
const rawLines = ({ bytes }) => Buffer.from(bytes).toString('latin1').split(/\r?\n/)

/** The lines whose items do not begin at the very bytes at which they should. */
function misaligned(file) {
  const startsIn = (line) => [...line.slice(line.indexOf(' ') + 1).matchAll(/[^ ]+/g)].map(({ index }) => index)
  let [words, morphemes] = [[], []]
  return rawLines(file).filter((line) => {
    const [marker, starts] = [line.split(' ')[0], startsIn(line)]
    if (marker === '\\tx') words = starts
    if (marker === '\\mb') morphemes = starts
    if (marker === '\\mb') return !words.every((start) => starts.includes(start))
    if (['\\ge', '\\ps'].includes(marker)) return starts.join() !== morphemes.join()
    return ['\\wordtag', '\\autotag'].includes(marker) && starts.join() !== words.join()
  })
}

const allButTags = (file) =>
  rawLines(file)
    .filter((line) => !/^\\(ps|wordtag|autotag|autocheck) /.test(line))
    .map((line) => (/^\\(tx|mb|ge) /.test(line) ? line.replace(/ +/g, ' ') : line))

function checkWriting(file, tags) {
  const before = pairsOf(read(file)).flat()
  const result = writtenBack(file, (_, at) => tags[at])
  const expected = (keepGuesses) =>
    before.map(([form, own], at) => {
      const tag = tags[at]
      return [form, tag?.[0] === '?' ? (own ?? (keepGuesses ? tag.slice(1) : null)) : (tag ?? own)]
    })
  for (const keepGuesses of [false, true])
    expect(pairsOf(read(result, { keepGuesses })).flat()).toEqual(expected(keepGuesses))
  expect(misaligned(result)).toEqual([])
  expect(allButTags(result)).toEqual(allButTags(file))
  expect(read(result).fields).toEqual(read(file).fields)
  expect(textIn(writtenBack(result, (_, at) => tags[at]))).toBe(textIn(result))
  return result
}

describe.each(['river.sfm', 'toolbox-as.txt'])('%s', (name) => {
  const file = fixture(`fieldwork/${name}`)

  test('without a new tag, it has the same bytes', () => {
    expect(writtenBack(file, () => undefined)).toMatchObject({ bytes: file.bytes, labels: 0, automaticTags: 0 })
  })

  test('with new tags, it reads as the same words with those tags', () => {
    const result = checkWriting(file, [
      'proper noun',
      'ŋ',
      undefined,
      'PUNCT',
      '?interjection',
      'n',
      '-LRB-',
      'v',
      '?.',
    ])
    expect(textIn(result)).not.toMatch(/[^\r]\n/)
  })
})

test('a longer tag widens its column in every line of the block, and no other line', () => {
  const block = [
    '\\ph kisuɾu   mo',
    '\\tx kisuru    mo',
    '\\mb ki-  suru mo',
    '\\ge PL-  fish then',
    '\\ps pfx- n    adv',
  ]
  expect(linesAfter([...block, '\\lg           Q', '\\ft fish then'], { kisuru: 'numeral', mo: 'c' })).toEqual([
    '\\ph kisuɾu      mo',
    '\\tx kisuru       mo',
    '\\mb ki-  suru    mo',
    '\\ge PL-  fish    then',
    '\\ps pfx- numeral c',
    '\\lg              Q',
    '\\ft fish then',
  ])
})

test('a block that is padded by characters stays so, and one without padding gets none', () => {
  expect(linesAfter(['\\tx ŋɔ la', '\\mb ŋɔ la', '\\ps v  n'], { ŋɔ: 'verb' })).toEqual([
    '\\tx ŋɔ   la',
    '\\mb ŋɔ   la',
    '\\ps verb n',
  ])
  const unpadded = ['\\tx sumo la', '\\mb su -mo la']
  expect(linesAfter([...unpadded, '\\ps n sfx v'], { sumo: 'noun', la: '?n' })).toEqual([
    ...unpadded,
    '\\ps noun sfx v',
    '\\autotag _ n',
  ])
})

test('morphemes stay in their columns under words that are not', () => {
  const lines = ['\\tx sumo la', '\\mb su -mo la', '\\xx 1  2   3', '\\ps n  sfx v']
  expect(linesAfter(lines, { sumo: 'noun' })).toEqual([
    lines[0],
    '\\mb su   -mo la',
    '\\xx 1    2   3',
    '\\ps noun sfx v',
  ])
})

test('prose that only has as many words is no line of the block', () => {
  const prose = ['\\ft Then fish', '\\otx Moo su']
  expect(linesAfter(['\\tx mo su', '\\ps a  n', ...prose], { mo: 'adverb' }).slice(2)).toEqual(prose)
})

test('a label fills a gap in the category line, or takes the place of a failed parse', () => {
  expect(linesAfter(['\\tx su mo  la', '\\mb su *mo la', '\\ps    *** v'], { su: 'n', mo: 'adv' })[2]).toBe(
    '\\ps n  adv v',
  )
  expect(linesAfter(['\\tx su mo', '\\mb su mo', '\\ps'], { mo: 'adv' })[2]).toBe('\\ps    adv')
})

test('the tags of compounds and punctuation, and automatic ones, go on lines of their own after the block', () => {
  const lines = ['\\tx sumo  la.', '\\mb su mo la', '\\ps n  n  ***', '\\zz', '\\ft A text.']
  const added = linesAfter(lines, { sumo: 'v', la: '?adv', '.': 'punct' })
  expect(added).toEqual([...lines.slice(0, 4), '\\wordtag v     _|punct', '\\autotag _     adv|_', lines[4]])
  expect(linesAfter(added, { sumo: 'adj', la: 'n' })).toEqual([
    ...lines.slice(0, 2),
    '\\ps n  n  n',
    '\\zz',
    '\\wordtag adj   _|punct',
    lines[4],
  ])
})

test('added lines survive being wrapped, and are left out with a note once the words have changed', () => {
  expect(shown(read(fileOf('t.sfm', '\\tx su mo la\n\\wordtag n _\nv')))).toEqual(['su/n mo la/v'])
  const changed = read(fileOf('t.sfm', '\\tx su mo\n\\wordtag n _ v'))
  expect([shown(changed), changed.notes]).toEqual([['su mo'], [expect.stringContaining('line 2')]])
})

test('a split or joined word is left as it is', () => {
  const file = fileOf('t.sfm', '\\tx sumo la\n\\ps n    v')
  const pieces = ['su', 'mo'].map((form) => ({ form, tag: { name: 'adv', isAutomatic: false } }))
  expect(toolbox.writeBack(file, { language: 'und' }, [pieces, []], { withGuesses: false }).bytes).toBe(file.bytes)
})

test("a label goes on the words' line of categories, and the stem keeps its own", () => {
  const lines = ['\\tx kisuru   mo', '\\mb ki- suru mo', '\\ps pfx n    adv', '\\wps          adv']
  expect(linesAfter(lines, { kisuru: 'v' }).slice(2)).toEqual([lines[2], '\\wps v        adv'])
})

test('a label leaves joined categories whole', () => {
  const lines = ['\\t tavuki', '\\m tavu-ki', '\\p N-NUM', '\\g dog-PL']
  expect(linesAfter(lines, { tavuki: 'V' })).toEqual([...lines, '\\wordtag V'])
})

test('an automatic tag that a person has changed is their label, also after it is written back again', () => {
  const guessed = writtenBack(fileOf('t.sfm', '\\tx su mo la'), (form) => ({ su: '?n', mo: '?n' })[form])
  expect(shown(read(guessed))).toEqual(['su mo la'])
  const changed = fileOf('t.sfm', textIn(guessed).replace('autotag n ', 'autotag v '))
  expect(shown(read(changed))).toEqual(['su/v mo la'])
  expect(shown(read(writtenBack(changed, (form) => ({ mo: '?adv', la: '?n' })[form])))).toEqual(['su/v mo la'])
  expect(shown(read(fileOf('t.sfm', '\\tx su\n\\autotag n')))).toEqual(['su'])
})

test.each([
  ['utf-8', (text) => Buffer.from(`\uFEFF${text.replace('é ', 'é')}`)],
  ['windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['utf-16le', (text) => Buffer.from(`\uFEFF${text.replace('é ', 'é')}`, 'utf16le')],
])('a file in %s stays so', (encoding, encode) => {
  const text = (space, tag) => `\\_sh v3.0\r\\tx sé  ${space}la\r\\ps ${tag} v\r`
  const result = writtenBack({ name: 't.db', bytes: encode(text('', 'n  ')) }, (_, at) => ['noun'][at], { encoding })
  expect(Buffer.from(result.bytes)).toEqual(encode(text(' ', 'noun')))
})

test('a tag that the encoding lacks is reported', () => {
  const file = fileOf('t.sfm', '\\tx su\n\\ps n')
  const result = writtenBack(file, () => 'ŋ', { encoding: 'windows-1252' })
  expect(result).toMatchObject({ bytes: file.bytes, labels: 0, remarks: [{ forms: ['su'] }] })
})

test('any tags on any text read back, in columns, and writing again updates them', () => {
  const letters = fc.string({ unit: fc.constantFrom(...'amŋɔü𐐷'), minLength: 1, maxLength: 5 })
  const stem = fc.tuple(letters, fc.constantFrom('n', 'v', 'adverb', '***'))
  const affixes = (sign) =>
    fc.array(
      letters.map((form) => [sign(form), sign('aff')]),
      { maxLength: 1 },
    )
  const token = fc
    .tuple(
      affixes((text) => `${text}-`),
      fc.array(stem, { minLength: 1, maxLength: 2 }),
      affixes((text) => `-${text}`),
      fc.constantFrom('', '', '.', '?”'),
    )
    .map(([before, stems, after, mark]) => {
      const parts = [...before, ...stems, ...after]
      return { word: parts.map(([form]) => form.replace('-', '')).join('') + mark, parts }
    })
  const size = (text) => Buffer.byteLength(text)
  const padded = (texts) => texts.map((text) => text + ' '.repeat(Math.max(...texts.map(size)) - size(text)))
  const sideBySide = (columns) => columns[0].map((_, line) => columns.map((column) => column[line]).join(' '))
  const blockOf = (tokens) =>
    sideBySide(
      tokens.map(({ word, parts }) =>
        padded([word, ...sideBySide(parts.map(([form, tag]) => padded([form, form.toUpperCase(), tag])))]),
      ),
    )
      .map((line, at) => `\\${['tx', 'mb', 'ge', 'ps'][at]} ${line.trimEnd()}\n`)
      .join('')
  const blocks = fc.array(fc.array(token, { minLength: 1, maxLength: 4 }).map(blockOf), { minLength: 1, maxLength: 3 })
  const name = fc.constantFrom('n', 'X', 'coord conn', 'существительное', 'a|b', '-LRB-', '.', '***', 'v=', '_x0041_')
  const tags = fc.array(
    fc.oneof(
      fc.constant(undefined),
      name,
      name.map((tag) => `?${tag}`),
    ),
    { minLength: 36, maxLength: 36 },
  )
  const property = fc.property(blocks, tags, tags, (texts, first, second) => {
    const once = checkWriting(fileOf('t.sfm', `\\ref 1\n${texts.join('\n')}\\ft A  text.\n`), first)
    checkWriting(
      once,
      second.map((tag, at) => tag ?? first[at]),
    )
  })
  fc.assert(property, { seed: 12, numRuns: 40 })
})
