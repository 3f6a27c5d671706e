import { sum } from '../arrays'
import { sentenceCount } from '../corpus/corpus'
import { NO_FIELDS, type TextFields } from '../corpus/fields'
import { checkWordCount, tokenise } from '../corpus/tokenise'
import { tokenisingNotes } from '../corpus/tokenising-notes'
import type { TextKind } from '../division/material'
import { InputError } from '../errors'
import { counted } from '../wording'
import { conllu } from './text/conllu'
import { withConlluColumns } from './text/conllu-columns'
import { emptyFile, extensionOf, type SourceFile } from './io/decode'
import { eaf } from './fieldwork/eaf'
import { encodedPieces, joinedBytes, type Piece } from './io/encode'
import { flextext } from './fieldwork/flextext'
import type { Format, RawText, ReadText } from './format'
import type { Morphology } from '../morphology/guesses'
import { joinedValues, type WordValues } from '../tagging/values'
import type { TaggedText } from './tagged-text'
import type { Reading } from './reading'
import { documents } from './text/documents'
import { docx } from './text/docx'
import { html } from './text/html'
import { subtitles } from './text/subtitles'
import { isScripture, usfm } from './text/usfm'
import { inline, isSurelyInline } from './text/inline'
import { jsonl } from './text/jsonl'
import { penn } from './text/penn'
import { csv, xlsx } from './tables/word-table-writer'
import { text } from './text/plain-text'
import { toolbox } from './fieldwork/toolbox'
import { fieldworkKindOf, headOf } from './fieldwork/recognising'
import { vertical } from './text/vertical'
import { table } from './tables/word-table'

/** If two formats share an extension, the first is the default. */
const READERS = {
  ...{ text, docx, html, usfm, subtitles, documents },
  ...{ conllu, inline, vertical, table, penn, jsonl, flextext, eaf, toolbox },
}
export const WRITERS = { conllu, inline, vertical, jsonl, csv, xlsx }

/** The formats whose original files can be written again with the tags added. */
export const WRITERS_BACK = {
  eaf: { ...eaf, marksGuesses: true },
  flextext: { ...flextext, marksGuesses: false },
  toolbox: { ...toolbox, marksGuesses: true },
}
export type WriteBackFormat = keyof typeof WRITERS_BACK
export const WRITE_BACK_FORMATS = Object.keys(WRITERS_BACK) as WriteBackFormat[]

export const isFieldwork = ({ format = '' }: Pick<Reading, 'format'>): boolean => Object.hasOwn(WRITERS_BACK, format)

export type ReadFormat = keyof typeof READERS
export type WriteFormat = keyof typeof WRITERS
export const READ_FORMATS = Object.keys(READERS) as ReadFormat[]
export const READ_FORMAT_LABELS = Object.fromEntries(
  READ_FORMATS.map((format) => [format, READERS[format].label]),
) as Readonly<Record<ReadFormat, string>>
export const WRITE_FORMATS = Object.keys(WRITERS) as WriteFormat[]

const FORMATS: Readonly<Record<string, Format | undefined>> = { ...READERS, ...WRITERS, ...WRITERS_BACK }

/** Whether a format has room to mark the values that are guesses. */
export const marksGuesses = (format = ''): boolean => !!FORMATS[format]?.marksGuesses

export const formatOfFile = (name: string): ReadFormat | undefined =>
  READ_FORMATS.find((format) => READERS[format].extensions.includes(extensionOf(name)))

function likelyFormat(file: SourceFile, { encoding }: Reading): ReadFormat | undefined {
  const format = extensionOf(file.name) ? formatOfFile(file.name) : 'text'
  const kind = fieldworkKindOf(file, encoding)
  if (kind) return kind === 'dictionary' ? 'toolbox' : kind
  if (format === 'text' && isSurelyInline(headOf(file, encoding))) return 'inline'
  return format === 'toolbox' && isScripture(file, encoding) ? 'usfm' : format
}

const RAW_FORMATS: readonly (string | undefined)[] = READ_FORMATS.filter((format) => 'extract' in READERS[format])

/** Whether a file that is read with these options is raw text, which the tokeniser divides. */
export const isRawText = ({ format }: Pick<Reading, 'format'>): boolean => RAW_FORMATS.includes(format)

/** The words of a fieldwork file are its tokens as they are written, so they may have clitics as those of running text do. */
export function textKindOf(reading: Reading): TextKind {
  if (reading.format === 'conllu') return 'teaching'
  return isRawText(reading) || (isFieldwork(reading) && reading.takesSplitRules) ? 'raw' : 'divided'
}

export interface ReadFile extends ReadText {
  readonly fields: TextFields
  /** The options with all choices filled in, so that the file can be read in the same way again. */
  readonly reading: Reading
}

const isAnnotated = ({ tags, values }: ReadText): boolean =>
  tags.names.length > 0 || !!values?.lemma || !!values?.features

/** The lemmas and the features of files that follow one another. It refuses malformed features. */
export function valuesOf(texts: readonly ReadText[]): Morphology<WordValues> {
  for (const { badFeatures } of texts) if (badFeatures) throw new InputError(badFeatures)
  const joined = (attribute: keyof Morphology<WordValues>): WordValues | undefined =>
    joinedValues(texts.map(({ values, starts }) => ({ values: values?.[attribute], wordCount: starts.length })))
  return { lemma: joined('lemma'), features: joined('features') }
}

function tokenised(raw: RawText, reading: Reading): ReadText {
  const words = tokenise(raw.text, { ...reading, ...raw.settled })
  return { ...raw, ...words, tags: { names: [], tagOf: new Int16Array(words.starts.length).fill(-1) }, tagLines: [] }
}

/** @returns The file's documents; as a promise only if the format's library works that way. */
export function readFile(
  file: SourceFile,
  reading: Reading & { readonly format?: ReadFormat },
): ReadFile[] | Promise<ReadFile[]> {
  const format = reading.format ?? likelyFormat(file, reading)
  if (!format) {
    throw new InputError({
      code: 'unknown-format',
      file: file.name,
      cause: `The extension .${extensionOf(file.name)} does not belong to a format that Tagwright reads.`,
      remedy: 'Save it as .docx or as plain text.',
      option: { name: 'format', advice: `Or name its format (${READ_FORMATS.join(', ')})` },
    })
  }
  const finish = (texts: readonly ReadText[], fileNotes: readonly string[] = []): ReadFile[] => {
    const notes = [...fileNotes, ...texts.flatMap((text) => text.notes ?? [])]
    const withWords = texts.filter(({ starts }) => starts.length > 0)
    if (withWords.length === 0) throw emptyFile(file.name, 'The file has no words.')
    if (withWords.length < texts.length)
      notes.push(`Left out ${counted(texts.length - withWords.length, 'document')} without words.`)
    return withWords.map((text, at) => ({
      ...text,
      fields: text.fields ?? NO_FIELDS,
      notes: at === 0 ? notes : [],
      reading: { ...reading, format, ...text.settled, takesSplitRules: !isAnnotated(text) && !text.parts },
    }))
  }
  const divide = (texts: readonly RawText[]): ReadFile[] => {
    let wordCount = 0
    return finish(
      texts.map((raw) => {
        const text = tokenised(raw, reading)
        checkWordCount((wordCount += text.starts.length))
        return text
      }),
      tokenisingNotes(texts.map((raw) => raw.text).join('\n'), reading),
    )
  }
  const reader = READERS[format]
  if ('read' in reader) return finish([reader.read(file, reading)])
  const { extract }: Required<Pick<Format, 'extract'>> = reader
  const extracted = extract(file, reading)
  return Array.isArray(extracted) ? divide(extracted) : extracted.then(divide)
}

/** @param most How many words are needed. */
export const preparedFor = <Text extends Pick<TaggedText, 'documents'>>(
  format: WriteFormat,
  tagged: Text,
  most?: number,
): Text => (format === 'conllu' || format === 'inline' ? tagged : withConlluColumns(tagged, most))

/** @param onProgress Called regularly with the number of sentences written. */
export function writeFile(
  tagged: TaggedText,
  format: WriteFormat,
  onProgress?: (done: number, total: number) => void,
): Uint8Array {
  const writer = WRITERS[format]
  const prepared = preparedFor(format, tagged)
  if ('writeBytes' in writer) return writer.writeBytes(prepared)
  const total = sum(tagged.documents.map(sentenceCount))
  return joinedBytes(writer.write(prepared), total, (done) => onProgress?.(done, total))
}

/** As `writeFile`. A format that is not text has only one piece. */
export function piecesOfFile(tagged: TaggedText, format: WriteFormat): Iterable<Piece> {
  const writer = WRITERS[format]
  const prepared = preparedFor(format, tagged)
  return 'writeBytes' in writer
    ? [{ bytes: writer.writeBytes(prepared), done: 0 }]
    : encodedPieces(writer.write(prepared))
}
