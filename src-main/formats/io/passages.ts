// A treebank is over ten times the size of its text, so it is decoded a passage at a time and never held as one string.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { decodeText, linesOf, type SourceFile } from './decode'

const PIECE_BYTES = 65_536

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

function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES)
}

/** Throws the same errors as `decodeText` for a file that is not text. */
export function* passagesIn(file: SourceFile, encoding?: string): Generator<string> {
  let isChecked = false
  for (const passage of passagesOf(piecesOf(file.bytes), encoding)) {
    if (!isChecked && (passage.includes('\0') || passage.includes('\uFFFD'))) isChecked = !!decodeText(file, encoding)
    yield passage
  }
}

export function* linesOfPassages(passages: Iterable<string>): Generator<[content: string, line: number]> {
  let line = 0
  for (const passage of passages) for (const [content] of linesOf(passage)) yield [content, ++line]
}
