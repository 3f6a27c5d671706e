import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLabelTable } from '../../src-main/formats/tables/label-table'

test.each([
  ['2020-01-01T10:00:00.000Z', '2020-01-01T10:00:00.000Z'],
  ['2020-01-01 12:00:00+02:00', '2020-01-01T10:00:00.000Z'],
  ['2020-01-01T24:00:00.000Z', '2020-01-02T00:00:00.000Z'],
  ['1/2/2020', undefined],
])('the time %s of a label has one spelling, so that times compare as text', (time, stored) => {
  const bytes = Buffer.from(`time,form,tag\n${time},the,DET\n`)
  expect(readLabelTable({ name: 'a.csv', bytes }).map((row) => row.time)).toEqual([stored])
})

test('a time that looks like a stored one is kept as it is only if it is a real time', () => {
  const digits = (min, max) => fc.integer({ min, max }).map((number) => String(number).padStart(2, '0'))
  const near = (...edges) => fc.constantFrom(...edges)
  const times = fc
    .tuple(digits(2019, 2021), digits(0, 13), digits(27, 32), near('00', '23', '24', '25'), near('00', '59', '60'))
    .map(([year, month, day, hour, rest]) => `${year}-${month}-${day}T${hour}:${rest}:${rest}.000Z`)
  const given = fc.sample(times, { seed: 1, numRuns: 2000 })
  const bytes = Buffer.from(`time,form,tag\n${given.map((time) => `${time},the,DET\n`).join('')}`)
  const expected = given.map((time) => new Date(time).toJSON() ?? undefined)
  expect(expected.filter((time, at) => time && time !== given[at]).length).toBeGreaterThan(50)
  expect(readLabelTable({ name: 'a.csv', bytes }).map((row) => row.time)).toEqual(expected)
})
