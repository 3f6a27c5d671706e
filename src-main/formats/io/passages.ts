// A treebank is over ten times the size of its text, so it is decoded a passage at a time and never held as one string.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { joinInto } from '../../arrays'
import { decodeText, linesOf, type SourceFile } from './decode'

const PIECE_BYTES = 65_536

/** A copy of a part of a passage. The part itself would keep the whole passage in memory. */
export const detached = (part: string): string => JSON.parse(JSON.stringify(part)) as string

/** Each passage consists of whole lines. */
export function* passagesOf(pieces: Iterable<Uint8Array>, encoding = 'utf-8'): Generator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let rest = ''
  for (const piece of pieces) {
    if (piece.length === 0) continue
    decoder ??= new TextDecoder(getBOMEncoding(piece) ?? encoding)
    const text = decoder.decode(piece, { stream: true })
    // A carriage return at the very end may be half of a line break.
    const end = Math.max(text.lastIndexOf('\n'), text.slice(0, -1).lastIndexOf('\r')) + 1
    if (end > 0) yield rest + text.slice(0, end)
    rest = (end > 0 ? '' : rest) + text.slice(end)
  }
  yield rest + (decoder?.decode() ?? '')
}

/** Below this size, unpacking a file once is quicker than unpacking it for each pass, and its memory does not matter. */
const LARGE_BYTES = 4_000_000

export const sizeOf = (file: SourceFile): number => file.packed?.size ?? file.bytes.length

function* piecesOf(file: SourceFile): Generator<Uint8Array> {
  for (const bytes of file.packed && sizeOf(file) > LARGE_BYTES ? file.packed.pieces() : [file.bytes])
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES)
}

export function firstBytes(file: SourceFile, count: number): Uint8Array {
  const pieces: Uint8Array[] = []
  let size = 0
  for (const piece of piecesOf(file)) {
    pieces.push(piece)
    size += piece.length
    if (size >= count) break
  }
  return joinInto(new Uint8Array(size), pieces).subarray(0, count)
}

/** Throws the same errors as `decodeText` for a file that is not text. */
export function* passagesIn(file: SourceFile, encoding?: string): Generator<string> {
  let isChecked = false
  for (const passage of passagesOf(piecesOf(file), encoding)) {
    if (!isChecked && (passage.includes('\0') || passage.includes('\uFFFD'))) isChecked = !!decodeText(file, encoding)
    yield passage
  }
}

export function* linesOfPassages(passages: Iterable<string>): Generator<[content: string, line: number]> {
  let line = 0
  for (const passage of passages) for (const [content] of linesOf(passage)) yield [content, ++line]
}
