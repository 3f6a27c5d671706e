import { InputError } from '../errors'
import { conllu } from './conllu'
import { emptyFile, type SourceFile } from './decode'
import type { Reading, ReadText } from './format'
import { inline } from './inline'
import { jsonl } from './jsonl'
import { penn } from './penn'
import { text } from './text'

export const READERS = { text, conllu, penn }
export const WRITERS = { conllu, inline, jsonl }

export type ReadFormat = keyof typeof READERS
export type WriteFormat = keyof typeof WRITERS
export const READ_FORMATS = Object.keys(READERS) as ReadFormat[]
export const WRITE_FORMATS = Object.keys(WRITERS) as WriteFormat[]

export const extensionOf = (name: string): string => /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? ''

export const formatOfFile = (name: string): ReadFormat | undefined =>
  READ_FORMATS.find((format) => READERS[format].extensions.includes(extensionOf(name)))

export interface ReadFile extends ReadText {
  /** The options with everything settled, so that the file reads the same way again. */
  readonly reading: Reading
}

export function readFile(file: SourceFile, reading: Reading & { readonly format?: ReadFormat }): ReadFile {
  const format = reading.format ?? (extensionOf(file.name) ? formatOfFile(file.name) : 'text')
  if (!format) {
    throw new InputError({
      code: 'unknown-format',
      file: file.name,
      cause: `The extension .${extensionOf(file.name)} is not that of a format that Tagwright reads.`,
      remedy: `Save it as plain text, or name its format with --format: ${READ_FORMATS.join(', ')}.`,
    })
  }
  const read: ReadText = READERS[format].read(file, reading)
  if (read.starts.length === 0) throw emptyFile(file.name, 'The file has no words.')
  return { ...read, reading: { ...reading, format, ...read.settled } }
}
