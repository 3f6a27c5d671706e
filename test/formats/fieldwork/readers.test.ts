import { describe, expect, test } from 'vitest'
import { readWordList } from '../../../src-main/formats/tables/word-list'
import { fileOf } from '../../support/toys'
import { read, shown } from '../support'

describe('Toolbox', () => {
  const sentences = (lines, options = {}) => shown(read(fileOf('t.sfm', lines.join('\n')), options))

  test.each([
    ['bytes', ['\\tx ŋɔŋɔ sumo    la', '\\mb ŋɔŋɔ su  mo  la', '\\ps v        n   n   adv']],
    ['characters', ['\\tx ŋɔŋɔ sumo  la', '\\mb ŋɔŋɔ su mo la', '\\ps v    n  n  adv']],
    ['nothing', ['\\tx ŋɔŋɔ sumo la', '\\mb ŋɔ- ŋɔ su -mo la', '\\ps pfx v n sfx adv']],
    ['words alone', ['\\t ŋɔŋɔ sumo la', '\\p v n adv']],
  ])('columns padded by %s', (_, lines) => {
    expect(sentences(['\\ref 1', ...lines])).toEqual(['ŋɔŋɔ/v sumo/n la/adv'])
  })

  test('a gap in the tags shifts none of the others', () => {
    expect(sentences(['\\tx su mo la', '\\mb su mo la', '\\ps n     v'])).toEqual(['su/n mo la/v'])
  })

  test('punctuation is set apart, unless it is part of a morpheme', () => {
    expect(sentences(['\\tx “su, ta: ta’.”', '\\mb su   ta: ta’', '\\ps n    v   v'])).toEqual([
      '“ su/n , ta:/v ta’/v . ”',
    ])
  })

  test('what cannot be aligned is untagged, and said to be', () => {
    const text = read(fileOf('t.sfm', '\\tx sumo la\n\\mb su mo la\n\\ps n v adv'))
    expect([shown(text), text.notes?.length]).toEqual([['sumo la'], 1])
  })

  test('other markers can be named', () => {
    const lines = ['\\nr 1', '\\or su', '\\wc n', '\\or mo', '\\wc v', '\\nr 2', '\\or la']
    expect(sentences(lines, { roles: { or: 'words', wc: 'categories' } })).toEqual(['su/n mo/v', 'la'])
  })
})

test('LIFT gives subsenses, citation forms of bound stems and variants that are entries', () => {
  const form = (element, text) => `<${element}><form lang="qaa"><text>${text}</text></form></${element}>`
  const entries = [
    `<entry id="a">${form('lexical-unit', 'tol')}${form('citation', 'ku<span>tola</span>')}<trait name="morph-type" value="bound stem"/>`,
    '<sense><subsense><grammatical-info value="Verb"/></subsense><reversal><grammatical-info value="Noun"/></reversal></sense></entry>',
    `<entry>${form('lexical-unit', 'kutol')}<relation ref="a"><trait name="variant-type" value="Free"/></relation></entry>`,
  ]
  const list = readWordList(fileOf('t.lift', `<lift>${entries.join('')}</lift>`))
  expect(list.map(({ form, tag }) => `${form}/${tag}`)).toEqual(['kutola/Verb', 'kutol/Verb'])
})
