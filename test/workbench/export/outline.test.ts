import { expect, test } from 'vitest'
import { Outline } from '../../../src-main/workbench/export/outline'
import { fixture, read, taggedFrom, textIn, written } from '../../formats/support'
import { fileOf } from '../../support/toys'

function inBatches(files, format): string {
  const batches = files.map((file, at) => {
    const text = taggedFrom(read(file), file.name.endsWith('conllu') ? file : undefined)
    return { ...text, documents: [{ ...text.documents[0], name: `file${at}` }], sentencesBefore: 10 * at }
  })
  const outline = new Outline()
  for (const { documents, values } of batches) outline.add(documents, values, format)
  return batches.map((batch) => textIn(written(outline.around(batch), format))).join('')
}

const treebank = fixture('conllu/comments-and-all-columns.conllu')

test('a later batch brings no column that the first lacks', () => {
  const output = inBatches([fileOf('a.txt', 'Go'), treebank], 'vertical')
  expect(output).toContain('word pos lemma features gloss xpos head')
  expect(new Set(output.match(/^[^<].*/gm)!.map((line) => line.split('\t').length)).size).toBe(1)
})

test('an id that two batches share gets a prefix in both', () => {
  expect(inBatches([treebank, treebank], 'conllu').match(/(?<=sent_id = )file\d/g)).toEqual(['file0', 'file1'])
})
