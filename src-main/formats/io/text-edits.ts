// Changes a few places of a text file, and keeps every other byte as it is.
import { normalizeEncoding } from '@exodus/bytes/encoding.js'
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js'
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js'
import { utf16fromString } from '@exodus/bytes/utf16.js'
import { utf8fromString } from '@exodus/bytes/utf8.js'
import { joinInto, sum } from '../../arrays'
import { decodeText, encodingOf, malformed, type SourceFile } from './decode'

/** Replaces the text from `start` to `end`. If the two are equal, the text is inserted there. */
export interface TextEdit {
  readonly start: number
  readonly end: number
  readonly text: string
}

const MULTI_BYTE = /^(?:gbk|gb18030|big5|euc-|iso-2022-jp|shift_jis)/

/** It throws on a character that the encoding lacks. */
function encoderOf(encoding = 'utf-8'): (text: string) => Uint8Array {
  const name = normalizeEncoding(encoding) ?? encoding
  if (name === 'utf-8') return utf8fromString
  if (name === 'utf-16le') return (text) => utf16fromString(text, 'uint8-le')
  if (name === 'utf-16be') return (text) => utf16fromString(text, 'uint8-be')
  return MULTI_BYTE.test(name) ? createMultibyteEncoder(name) : createSinglebyteEncoder(name)
}

export function canEncodeIn(encoding?: string): (text: string) => boolean {
  const encode = encoderOf(encoding)
  return (text) => {
    try {
      encode(text)
      return true
    } catch {
      return false
    }
  }
}

/** UTF-16 is measured as UTF-8, because a file that was aligned by bytes must have been converted from UTF-8. */
export function byteLengthIn(encoding = 'utf-8'): (text: string) => number {
  const own = normalizeEncoding(encoding)?.startsWith('utf') ? 'utf-8' : encoding
  const [encode, canEncode] = [encoderOf(own), canEncodeIn(own)]
  return own === 'utf-8' ? (text) => encode(text).length : (text) => (canEncode(text) ? encode(text) : text).length
}

/** Edits at the same offset keep their order, except that insertions come first. */
const inOrder = (edits: readonly TextEdit[]): TextEdit[] => edits.toSorted((a, b) => a.start - b.start || a.end - b.end)

/** @param edits None overlaps another. */
export function editedText(text: string, edits: readonly TextEdit[]): string {
  let [edited, read] = ['', 0]
  for (const edit of inOrder(edits)) [edited, read] = [edited + text.slice(read, edit.start) + edit.text, edit.end]
  return edited + text.slice(read)
}

/** @param text The file as decoded, to which the edits refer. */
export function editedBytes(file: SourceFile, text: string, edits: readonly TextEdit[], given?: string): Uint8Array {
  if (edits.length === 0) return file.bytes
  const encoding = encodingOf(file.bytes, given)
  const cause = 'The file cannot be changed in its encoding.'
  const refusal = malformed(file.name, undefined, cause, 'Save it as UTF-8, and import it again.')
  if (!canEncodeIn(encoding)(text)) throw refusal
  const encode = encoderOf(encoding)
  const pieces: Uint8Array[] = []
  // The text lacks any byte-order mark.
  let [read, kept, at] = [0, 0, file.bytes.length - encode(text).length]
  for (const edit of inOrder(edits)) {
    at += encode(text.slice(read, edit.start)).length
    pieces.push(file.bytes.subarray(kept, at), encode(edit.text))
    at += encode(text.slice(edit.start, edit.end)).length
    ;[read, kept] = [edit.end, at]
  }
  pieces.push(file.bytes.subarray(kept))
  const bytes = joinInto(new Uint8Array(sum(pieces.map(({ length }) => length))), pieces)
  // A few encodings have characters that can be written with more bytes or fewer.
  if (decodeText({ name: file.name, bytes }, encoding) !== editedText(text, edits)) throw refusal
  return bytes
}
