// A guess stays a guess after a journey through a file and another program, and a changed value is a person's.
import { describe, expect, test } from 'vitest'
import { marksGuesses, valuesOf } from '../../src-main/formats/formats'
import { readLabelTable } from '../../src-main/formats/tables/label-table'
import { SOURCES } from '../../src-main/tagging/tagging'
import { fileOf, problemFrom } from '../support/toys'
import { pairsOf, read, shown, taggedFrom, textIn, written } from './support'

const keeping = { keepGuesses: true }
const fromWords = (...words) => taggedFrom(read(fileOf('t.jsonl', JSON.stringify({ words })), keeping))
const word = (form, tag, lemma, features, source) => ({
  ...{ form, tag, lemma, features },
  ...{ source, lemmaSource: source, featuresSource: source },
})
const sample = () =>
  fromWords(
    word('The', 'DET', 'the', '_', 'form'),
    word('geese', 'NOUN', 'goose', 'Number=Plur', 'label'),
    word('flew', 'VERB', 'fly off', 'Mood=Ind|Tense=Past', 'learner'),
    word('home', 'ADV', null, null, 'rule'),
  )

const valuesIn = (text, attribute) => {
  const { names = [], valueOf = [] } = text.values[attribute] ?? {}
  return Array.from(text.starts, (_, at) => names[valueOf[at]] ?? null)
}
const allIn = (text) => [shown(text).join(), valuesIn(text, 'lemma'), valuesIn(text, 'features')]
const edited = (file, ...changes) =>
  fileOf(
    file.name,
    changes.reduce((text, [from, to]) => text.replace(from, to), textIn(file)),
  )
const conllu = (...rows) =>
  fileOf('t.conllu', `${rows.map((row) => row && `${row} _ _ _ _`.replaceAll(' ', '\t')).join('\n')}\n\n`)

describe.each(['conllu', 'vertical', 'jsonl', 'csv', 'xlsx'])('%s', (format) => {
  const file = written(sample(), format)

  test('gives back only the labels', () => {
    expect(marksGuesses(read(file).reading.format)).toBe(true)
    expect(allIn(read(file))).toEqual([
      'The geese/NOUN flew home',
      [null, 'goose', null, null],
      [null, 'Number=Plur', null, null],
    ])
    expect(read(file).notes.join()).toMatch(/Left out 3 tags, 2 lemmas and \d sets of features/)
  })

  test('keeps its marks when it is converted', () => {
    const kept = read(file, keeping)
    expect(shown(kept)).toEqual(['The/DET geese/NOUN flew/VERB home/ADV'])
    expect(valuesIn(kept, 'lemma')).toEqual(['the', 'goose', 'fly off', null])
    expect(allIn(read(written(taggedFrom(kept), 'conllu')))).toEqual(allIn(read(file)))
  })

  test.skipIf(format === 'xlsx')('takes each changed value for a label, and no other', () => {
    expect(allIn(read(edited(file, ['VERB', 'AUX'], ['Tense=Past', 'Tense=Pres'], [/\bthe\b/, 'a'])))).toEqual([
      'The geese/NOUN flew/AUX home',
      ['a', 'goose', null, null],
      [null, 'Number=Plur', 'Mood=Ind|Tense=Pres', null],
    ])
    const reordered = edited(file, ['Mood=Ind|Tense=Past', 'Tense=Past|Mood=Ind'])
    expect(allIn(read(reordered))).toEqual(allIn(read(file)))
  })

  test('has no marks if all is labelled', () => {
    const labelled = fromWords(word('geese', 'NOUN', 'goose', 'Number=Plur', 'label'))
    expect(read(written(labelled, format)).guesses).toBe(0)
    expect(textIn(written(labelled, format))).not.toMatch(/guess/i)
  })
})

test('the marks of CoNLL-U are brief, and an untouched file keeps them', () => {
  const file = written(sample(), 'conllu')
  expect(textIn(file).match(/\S+Guess\S+/g)).toEqual([
    'UposGuess=DET|LemmaGuess=the|FeatsGuess=_',
    expect.stringMatching(/^UposGuess=VERB\|LemmaGuess=fly\\soff\|FeatsGuess=[a-z]{5}$/),
    'UposGuess=ADV|FeatsGuess=_',
  ])
  for (const options of [{}, keeping])
    expect(textIn(written(taggedFrom(read(file, options), file), 'conllu'))).toBe(textIn(file))
})

test('a value that has become a label loses its mark', () => {
  const file = edited(written(sample(), 'conllu'), ['VERB', 'AUX'])
  expect(textIn(written(taggedFrom(read(file), file), 'conllu'))).toBe(textIn(file).replace('UposGuess=VERB|', ''))
})

test('the Universal equivalent of a guess is a guess, even if an editor drops the comments', () => {
  const text = fromWords({ form: 'suru', tag: 'NN', source: 'learner' }, { form: 'tola', tag: 'VB' })
  text.tags = text.tags.map((tag, at) => ({ ...tag, upos: [at ? 'VERB' : 'NOUN'] }))
  expect(shown(read(edited(written(text, 'conllu'), [/^#.*\n/gm, ''])))).toEqual(['suru tola/VERB'])
})

test('a changed UPOS overrides the name of the guessed tag', () => {
  const file = conllu('1 bum _ X _ _')
  const text = {
    ...fromWords({ form: 'bum', tag: 'ideo', source: 'learner' }),
    documents: taggedFrom(read(file), file).documents,
  }
  const output = written(text, 'conllu')
  expect([output, edited(output, ['\tX', '\tINTJ'])].flatMap((own) => shown(read(own)))).toEqual(['bum', 'bum/INTJ'])
  expect(shown(read(output, keeping))).toEqual(['bum/ideo'])
})

test('a table keeps its marks whatever roles its columns are given, and "label" confirms a guess', () => {
  const file = written(sample(), 'csv')
  expect(shown(read(file, { columns: 'form=4,tag=5' }))).toEqual(['The geese/NOUN flew home'])
  expect(shown(read(edited(file, ['VERB,learner', 'VERB,label'])))).toEqual(['The geese/NOUN flew/VERB home'])
})

test.each(['csv', 'xlsx'])('as labels, an export in %s tells its guesses', (format) => {
  const labels = (file) => readLabelTable(file).flatMap(({ tag, isGuess }) => (isGuess ? [] : tag))
  const file = written(
    fromWords(...SOURCES.map((source) => ({ form: 'a', tag: source.toUpperCase(), source }))),
    format,
  )
  expect(labels(file)).toEqual(['LABEL', 'AUDIT'])
  if (format === 'csv') expect(labels(edited(file, ['LEARNER', 'NOUN']))).toEqual(['LABEL', 'AUDIT', 'NOUN'])
})

test.each([
  ['csv', (source) => `form,tag,source,confidence\na,X,${source},1\n`],
  ['jsonl', (source) => `{"words":[{"form":"a","tag":"X","source":"${source}"}]}`],
  ['conllu', (source) => `1\ta\t_\tX\t_\t_\t_\t_\t_\tTagSource=${source}|TagConfidence=1\n`],
])('an older export in %s, which has no marks, is read by its sources', (format, textOf) => {
  const tags = ['label', 'form', 'rule', 'learner', 'state'].map(
    (source) => pairsOf(read(fileOf(`t.${format}`, textOf(source))))[0][0][1],
  )
  expect(tags).toEqual(['X', null, null, null, null])
})

describe('lemmas and features', () => {
  test('"_" is no features only beside a word that has some, and a lemma only of the form "_"', () => {
    const text = read(conllu('1 geese goose X _ Number=Plur', '2 _ _ X _ _', '', '1 oh _ X _ _'))
    expect(allIn(text).slice(1)).toEqual([
      ['goose', '_', null],
      ['Number=Plur', '_', null],
    ])
    expect(read(conllu('1 _ _ X _ _')).values).toEqual({})
  })

  test.each([
    ['t.csv', 'Word;Lemma;Feats\ngeese;goose;"number=plur, Case=Nom"\n', {}],
    ['t.csv', 'a,b,c\ngeese,goose,Case=Nom|number=plur\n', { columns: 'form,lemma,features', headerLine: 1 }],
    ['t.csv', 'Lafz,lemma,features\ngeese,goose,Case=Nom|number=plur\n', { columns: 'form=Lafz' }],
    ['t.vrt', '<!-- #vrt positional-attributes: word lemma feats -->\ngeese\tgoose\tCase=Nom|number=plur\n', {}],
    ['t.vrt', 'geese\tgoose\tCase=Nom|number=plur\n', { columns: 'form,lemma,features' }],
  ])('columns of %s give them (%#)', (name, content, options) => {
    const text = read(fileOf(name, content), options)
    expect(allIn(text)).toEqual(['geese', ['goose'], ['Case=Nom|number=plur']])
    expect([text.fields.columns, text.reading.takesSplitRules]).toEqual([undefined, false])
  })

  test.each(['plural', 'Case=Nom|Case=Acc'])('%s is refused, with its line and an example', async (features) => {
    const text = read(conllu('1 a a X _ _', `2 b b X _ ${features}`))
    expect(await problemFrom(() => valuesOf([text]))).toMatchObject({
      code: 'bad-features',
      line: 2,
      remedy: expect.stringContaining('Case=Dat|Number=Plur'),
    })
  })

  test('CoNLL-U Plus gets the columns that it needs', () => {
    const file = fileOf('t.conllu', '# global.columns = FORM UPOS\nflew\tVERB\n\n')
    const { documents } = taggedFrom(read(file), file)
    const text = { ...fromWords(word('flew', 'VERB', 'fly', null, 'learner')), documents }
    expect(textIn(written(text, 'conllu'))).toBe(
      '# global.columns = FORM UPOS LEMMA MISC\nflew\tVERB\tfly\tUposGuess=VERB|LemmaGuess=fly\n\n',
    )
  })
})
