import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { range } from '../../src-main/arrays'
import { NO_FIELDS } from '../../src-main/corpus/fields'
import { formIn } from '../../src-main/corpus/tokenised-text'
import type { Reading } from '../../src-main/formats/reading'
import { readFile, writeFile, WRITERS } from '../../src-main/formats/formats'
import { defineTag } from '../../src-main/formats/definitions/tag-set-file'

export const fixture = (name) => ({ name, bytes: readFileSync(new URL(`../fixtures/inputs/${name}`, import.meta.url)) })

export const textIn = ({ bytes }) => Buffer.from(bytes).toString()

export const readDocuments = (file, options = {}) => readFile(file, { language: 'und', ...options })

/** For a format that gives one document, and at once. */
export const read = (file, options = {}) => readDocuments(file, options)[0]

/** Each sentence as [form, tag] pairs. */
export const pairsOf = (text) =>
  range(text.sentenceStarts.length - 1).map((sentence) =>
    range(text.sentenceStarts[sentence + 1] - text.sentenceStarts[sentence]).map((position) => {
      const word = text.sentenceStarts[sentence] + position
      return [formIn(text, word), text.tags?.names[text.tags.tagOf[word]] ?? null]
    }),
  )

/** Each sentence as "form/TAG form", with a space inside a form shown as ␣. */
export const shown = (text) =>
  pairsOf(text).map((words) => words.map(([form, tag]) => form.replaceAll(' ', '␣') + (tag ? `/${tag}` : '')).join(' '))

export const documentOf = (text, name = 'story.txt') => ({
  id: 1,
  name,
  reading: { language: 'und' } as Reading,
  fields: NO_FIELDS,
  ...text,
  wordIds: text.starts.map((_, word) => word + 1),
})

/** A text ready to be written, with the tags that it came with as labels. */
export const taggedFrom = (text, source?) => ({
  documents: [{ ...documentOf(text), original: source && { name: source.name, gzipped: gzipSync(source.bytes) } }],
  tags: text.tags.names.map((name, at) => defineTag({ name }, at)),
  values: text.values,
  tagging: {
    tagOf: text.tags.tagOf.slice(),
    sourceOf: text.provenance?.sourceOf ?? Int8Array.from(text.tags.tagOf, (tag: number) => (tag < 0 ? -1 : 0)),
    confidence: new Float32Array(text.starts.length).fill(1),
  },
})

export const written = (tagged, format) => ({
  name: `out.${WRITERS[format].extensions[0]}`,
  bytes: writeFile(tagged, format),
})

export const readBack = (tagged, format, options = {}) =>
  read(written(tagged, format), { format: format === 'inline' ? format : undefined, ...options })
