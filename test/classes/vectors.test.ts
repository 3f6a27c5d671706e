import { expect, test } from 'vitest'
import { Numbering, range, sum } from '../../src-main/arrays'
import { lexiconOf } from '../../src-main/classes/lexicon'
import { leadingDirections } from '../../src-main/classes/singular-vectors'
import { sparseRowsOf } from '../../src-main/sparse'
import { addPieces, addVector, piecesOf, spellingVectorsOf, VECTOR_SIZE } from '../../src-main/classes/vectors'
import { paddedWidth } from '../../src-main/kernel-memory'
import { seededRandom } from '../../src-main/random'
import { wordsFrom } from '../support/toys'

const dot = (a, b) => sum(Array.from(a, (value, at) => value * b[at]))
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))

test('the leading directions are singular vectors, and those past the rank are 0', () => {
  const random = seededRandom(1)
  const matrix = range(4).map(() => range(7).map(() => (random() < 0.6 ? Math.fround(random()) : 0)))
  const rows = sparseRowsOf(4, (row, add) => matrix[row].forEach((value, column) => add(column, value)))
  const { directions, singularValues } = leadingDirections(rows, 7, { count: 5, iterations: 100, seed: 1 })
  expect(singularValues.toSorted((a, b) => b - a)).toEqual(singularValues)
  expect(singularValues[4]).toBe(0)
  expect(dot(singularValues, singularValues)).toBeCloseTo(dot(matrix.flat(), matrix.flat()), 4)
  singularValues.forEach((value, at) => {
    const direction = range(7).map((column) => directions[column * paddedWidth(5) + at])
    const twice = range(7).map((column) => sum(matrix.map((row) => row[column] * dot(row, direction))))
    expect(twice).toEqual(direction.map((own) => expect.closeTo(own * value ** 2, 4)))
  })
})

test('pieces never cut a character in two', () => {
  expect(piecesOf('𐐨b𐐩').toSorted()).toEqual(['<𐐨b𐐩>', '<𐐨', '<𐐨b', '<𐐨b𐐩', '𐐩>', 'b𐐩>', '𐐨b𐐩>', '𐐨b𐐩'].toSorted())
})

test('endings that have the same neighbours give like vectors, also to a form that was not studied', () => {
  const random = seededRandom(1)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const stem = () => range(4).reduce((text) => text + pick('bdfghjlmnr'), '')
  const sentences = range(300).map(() => `the ${stem()}${pick(['ika', 'osu'])} will ${stem()}${pick(['ete', 'ypa'])} .`)
  const lexicon = lexiconOf(wordsFrom(sentences.join('\n')))
  const { pieces, ofPieces, ofForms } = spellingVectorsOf(lexicon, [], 1)
  const [ika, osu, ete, unseen] = range(4).map(() => new Float64Array(VECTOR_SIZE))
  for (const [ending, vector] of Object.entries({ ika, osu, ete }))
    lexicon.forms.forEach((form, row) => form.endsWith(ending) && addVector(vector, ofForms, row))
  addPieces(unseen, 'zzzzosu', new Numbering(pieces), ofPieces)
  for (const vector of [osu, unseen]) expect(cosine(vector, ika)).toBeGreaterThan(0.5 + cosine(vector, ete))
})
