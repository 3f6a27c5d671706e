import { describe, expect, test } from 'vitest'
import { columnValues } from '../../../src-main/corpus/fields'
import { readWordList } from '../../../src-main/formats/tables/word-list'
import { fileOf, problemFrom } from '../../support/toys'
import { fixture, read, readDocuments, shown, textIn } from '../support'

const textOf = (lines, options = {}) => read(fileOf('t.sfm', lines.join('\n')), options)
const rolesIn = ({ tiers }) =>
  tiers
    .flatMap(({ name, role, isGuess }) => (role === 'ignore' ? [] : `${name} ${role}${isGuess ? '?' : ''}`))
    .join(', ')
const columnsOf = (text, word) =>
  Object.fromEntries(
    columnValues(text.fields.columns, text, word).flatMap((value, at) =>
      value ? [[text.fields.columns.names[at], value]] : [],
    ),
  )
const listed = (file) =>
  readWordList(file)
    .map(({ form, tag }) => `${form}/${tag}`)
    .join(' ')

describe('a Toolbox text', () => {
  const lake = fixture('fieldwork/toolbox-as.txt')

  test.each(['lake.txt', 'lake.db', 'lake', 'lake.csv', 'lake.usfm'])('is known by its first line as %s', (name) => {
    expect(shown(read({ ...lake, name }))).toEqual(['Ñami/n ŋisürü/n tɔlaka/v .', 'Mo/adv ŋisürü/n wɛn/adv pelika/v .'])
  })

  test('is known by its markers where that line is lost, but prose with backslashes is not', () => {
    expect(read(fileOf('a.txt', textIn(lake).replace(/.*/, ''))).reading.format).toBe('toolbox')
    expect(read(fileOf('a.txt', '\\section One\n\\t is a tab.')).reading.format).toBe('text')
  })

  test('keeps its interlinear, and describes its markers', () => {
    const text = read(lake)
    expect(columnsOf(text, 1)).toEqual({ morphemes: 'ŋi-sürü', gloss: 'PL-fish', stem: 'sürü' })
    expect(columnsOf(text, 3)).toEqual({})
    expect(text.fields.stretches.fields[1]).toEqual({
      id: 'lake',
      reference: 'lake.002',
      translation: 'Then the fish swam away.',
    })
    expect(rolesIn(text)).toBe('tx words, mb morphemes, ge glosses, ps categories, ft translation')
    expect(text.tiers.find(({ name }) => name === 'nt').values).toEqual(['Told by A.'])
    expect([text.settled.recordMarker, text.notes]).toEqual(['ref', []])
  })

  test('keeps speakers, times, further translations and the id of each text', () => {
    const first = [
      '\\id one',
      '\\ref 1',
      '\\ELANBegin 61.5',
      '\\ELANEnd 00:01:03.250',
      '\\ELANParticipant Ama',
      '\\tx su',
    ]
    const text = textOf([...first, '\\fn poisson', '\\ft a', 'fish', '\\id two', '\\ref 2', '\\ELANBegin', '\\tx mo'])
    expect(text.fields.stretches.fields).toEqual([
      {
        id: 'one',
        reference: '1',
        start: '00:01:01.500',
        end: '00:01:03.250',
        speaker: 'Ama',
        translation: 'a fish',
        'translation fn': 'poisson',
      },
      { id: 'two', reference: '2' },
    ])
  })

  test('an indented marker continues the field above', () => {
    const text = textOf(['\\ref 1', '\\tx su', '\\ft fish', ' \\tx mo', '\\ref 2', '\\tx la', '\t\\tx ta'])
    expect([shown(text), text.fields.stretches.fields[0].translation]).toEqual([['su', 'la ta'], 'fish mo'])
    expect(text.notes).toEqual([expect.stringContaining('2 fields, first line 3')])
  })

  test('a marker after a colour code is reported too', () => {
    expect(textOf(['\\tx su', '\u001B[32m\\ft fish']).notes).toContainEqual(expect.stringContaining('indented marker'))
  })

  const renamed = fileOf(
    't.txt',
    textIn(lake).replace(/^\\(ref|tx|mb|ge|ps|ft)/gm, (_, name) => `\\x${[...name].reverse().join('')}`),
  )

  test('unusual markers are guessed by their contents, and said to be', () => {
    const text = read(renamed)
    expect([shown(text), columnsOf(text, 2)]).toEqual([shown(read(lake)), columnsOf(read(lake), 2)])
    expect(rolesIn(text)).toBe('xxt words?, xbm morphemes?, xeg glosses?, xsp categories?, xtf translation?')
  })

  test("the user's roles beat every guess, and names that the file lacks are passed over", () => {
    const text = read(renamed, { roles: { xeg: 'categories', xsp: 'ignore', other: 'words' } })
    expect(shown(text)[0]).toBe('Ñami/child ŋisürü/fish tɔlaka/see .')
    expect(shown(read(lake, { roles: { tx: 'ignore', ft: 'text' } }))[0]).toBe('The child saw some fish .')
  })

  test('without an analysis, the first prose is the text and the rest its translations', () => {
    const record = (number, words) => [
      `\\rf Song.0${number}`,
      `\\tv ${words}`,
      '\\tf Il pleut fort',
      '\\ta It is raining',
      '\\wav a.wav 1.5 2.5',
    ]
    const song = [
      '\\ti The rain',
      '\\tip The rain',
      '\\gl Song',
      ...[1, 2, 3].flatMap((number) => record(number, 'Nami kisuru tolaka mo')),
    ]
    const text = textOf([...song, ...song])
    expect(rolesIn(text)).toBe('tv words?, tf translation?, ta translation?')
  })

  test('the words are the line that the morphemes stand under, and a record without them keeps its text', () => {
    const analysed = ['\\mot kisuru   mo', '\\mb ki- suru mo', '\\ps pfx n    adv']
    const text = textOf(['\\ref 1', '\\tx Kisuru, mo!', ...analysed, '\\ref 2', '\\tx La.'])
    expect([shown(text), rolesIn(text)]).toEqual([
      ['kisuru/n mo/adv', 'La .'],
      'tx text, mot words, mb morphemes, ps categories',
    ])
  })

  test('a second transcription is not the morphemes, and an aligned \\id names no text', () => {
    const text = textOf([
      '\\ref 1',
      '\\gw  kisuru   mo',
      '\\ltr kisuru   mo',
      '\\seg ki- suru mo',
      '\\id  17- 20   31',
      '\\ps  pfx n    adv',
    ])
    expect([shown(text), rolesIn(text)]).toEqual([['kisuru/n mo/adv'], 'gw words, seg morphemes?, ps categories'])
    expect(text.fields.stretches.fields).toEqual([{ reference: '1' }])
  })

  test('glosses and categories may belong to words', () => {
    const text = textOf(['\\tx kisuru   mo', '\\mb ki- suru mo', '\\ge fishes   then', '\\ps n        adv'])
    expect([shown(text), columnsOf(text, 0).gloss]).toEqual([['kisuru/n mo/adv'], 'fishes'])
    expect(columnsOf(textOf(['\\tx su   mo', '\\ge fish and then']), 1)).toEqual({ gloss: 'and then' })
  })

  test('a dictionary is no text, nor a text a dictionary', async () => {
    const dictionary = fileOf('d.txt', '\\_sh v3.0  400  MDF 4.0\n\\lx su\n\\ps n\n\\xv su mo')
    expect((await problemFrom(() => read(dictionary))).remedy).toMatch(/word list/)
    expect((await problemFrom(() => readWordList(lake))).cause).toMatch(/Toolbox text/)
  })
})

describe('a stray byte in UTF-8', () => {
  const withByte = (name, before, after) => ({
    name,
    bytes: Buffer.concat([Buffer.from(before), Buffer.of(0xe9), Buffer.from(after)]),
  })

  test.each([
    [fixture('fieldwork/stray-byte.sfm'), 12],
    [withByte('a.txt', 'ŋɔ \uFFFD\ncaf', ' ŋɔ'), 2],
    [withByte('a.csv', 'word,tag\nŋɔ,n\ncaf', ',n'), 3],
    [withByte('a.conllu', '# ŋɔ\n1\tcaf', '\t_\tX\t_\t_\t_\t_\t_\t_\n'), 2],
  ])('in $name is no reason to change the encoding', async (file, line) => {
    const problem = await problemFrom(() => readDocuments(file))
    expect(problem).toMatchObject({ code: 'bad-encoding', line, cause: expect.stringMatching(/rest .* UTF-8/) })
    expect(problem.option).toBeUndefined()
  })
})

describe('dictionaries', () => {
  const mdf = (entries, name = 'd.db') =>
    listed(fileOf(name, `\\_sh v3.0  400  MDF 4.0\r\n${entries.replaceAll(' \\', '\r\n\\')}`))

  test.each([
    [
      'senses and homonyms',
      '\\lx suru \\hm 1 \\ps n \\sn 1 \\sn 2 \\ps v \\lx suru \\hm 2 \\ps n \\lx wen \\ps',
      'suru/n suru/v',
    ],
    ['variants', '\\lx mo \\va mu; ma (old) \\a m \\ps adv', 'mo/adv mu/adv ma/adv m/adv'],
    ['subentries', '\\lx su \\ps n \\se suka \\va suk \\ps v \\se suna \\ge none', 'su/n suka/v suk/v'],
    ['a subentry between senses', '\\lx su \\sn 1 \\ps n \\se suka \\ps adj \\sn 2 \\ps v', 'su/n su/v suka/adj'],
    ['minor entries', '\\lx su \\hm 1 \\ps n \\lx su \\hm 2 \\ps v \\lx so \\mn su2', 'su/n su/v so/v'],
    ['affixes and bound stems', '\\lx -ka \\va k \\ps v \\lx ki \\ps pfx \\lx tol- \\lc kutola \\ps v', 'kutola/v'],
    ['clitics', '\\lx =mi \\ps =prt \\lx ta= \\ps conn', 'mi/prt =mi/prt ta/conn ta=/conn'],
    ['another marker of headwords', '\\wort su \\pos n \\wort mo \\pos adv', 'su/n mo/adv'],
  ])('MDF: %s', (_, entries, pairs) => expect(mdf(entries)).toBe(pairs))

  test('MDF is known without its first line', () => {
    expect(listed(fileOf('d.txt', '\\lx su\n\\ps n'))).toBe('su/n')
    expect(listed(fileOf('d.sfm', 'My words\n\\lx su\n\\pos n'))).toBe('su/n')
  })

  test.each([
    ['variant-of-sense.lift', 'nami/Noun suru/Noun suru/Verb sulu/Verb'],
    ['clitics.lift', 'nami/Noun mi/Particle =mi/Particle ta/Connective ta=/Connective'],
  ])('%s', (name, pairs) => expect(listed(fixture(`fieldwork/${name}`))).toBe(pairs))
})
