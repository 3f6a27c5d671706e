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
