import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { clusterVectors } from '../../src-main/classes/vector-classes'
import { VECTOR_BYTES, VECTOR_SIZE } from '../../src-main/classes/vectors'
import { seededRandom } from '../../src-main/random'

const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0)
const direction = (vector: number[]) => vector.map((value) => value / Math.sqrt(dot(vector, vector)))

test.each([3, 6, 9])('each of %i classes holds the forms that are nearest to its mean direction', (classCount) => {
  const random = seededRandom(classCount)
  const vectors = range(60).map((form) =>
    range(VECTOR_SIZE).map((at) => Math.round(40 * (random() - 0.5)) + (at === form % 4 ? 100 : 0)),
  )
  // Their scales differ, which must not matter.
  const ofForms = Uint8Array.from(
    vectors.flatMap((vector, form) => [...vector.map((value) => 128 + value), 150 + form]),
  )
  const classOf = [...clusterVectors(ofForms, classCount, 1)]
  const directions = vectors.map(direction)
  const centres = [...new Set(classOf)].map((home) => {
    const members = directions.filter((_, form) => classOf[form] === home)
    return { home, centre: direction(range(VECTOR_SIZE).map((at) => members.reduce((sum, own) => sum + own[at], 0))) }
  })
  const nearest = directions.map((own) => centres.toSorted((a, b) => dot(own, b.centre) - dot(own, a.centre))[0].home)
  expect(classOf).toEqual(nearest)
  expect(centres.length).toBeGreaterThan(2)
  expect(Math.max(...classOf)).toBeLessThan(classCount)
})

test('fewer forms than classes, and a form without a vector, all get a class', () => {
  const classOf = clusterVectors(new Uint8Array(2 * VECTOR_BYTES).fill(128).fill(140, VECTOR_BYTES), 64, 1)
  expect([...classOf].map((home) => home >= 0 && home < 64)).toEqual([true, true])
})
