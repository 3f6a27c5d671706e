import { joinInto } from '../../arrays'

/** Spare room is cheap, because unused pages take no memory. Growing the buffer would need a copy. */
const SPARE_ROOM = 2

/** Small enough that the texts of a piece are freed by the quick collections of young garbage. */
const LETTERS_A_PIECE = 100_000

export interface Piece {
  readonly bytes: Uint8Array
  /** How many texts this piece and the earlier ones hold. */
  readonly done: number
}

export function* encodedPieces(texts: Iterable<string>): Generator<Piece> {
  const encoder = new TextEncoder()
  let waiting = ''
  let done = 0
  for (const text of texts) {
    waiting += text
    done++
    if (waiting.length < LETTERS_A_PIECE) continue
    yield { bytes: encoder.encode(waiting), done }
    waiting = ''
  }
  if (waiting) yield { bytes: encoder.encode(waiting), done }
}

/**
 * Joins texts as UTF-8, a piece at a time, because the result may be longer than the longest possible string.
 * @param count The approximate number of texts.
 */
export function joinedBytes(texts: Iterable<string>, count = 0, onProgress?: (done: number) => void): Uint8Array {
  let bytes = new Uint8Array()
  let size = 0
  for (const { bytes: piece, done } of encodedPieces(texts)) {
    const end = size + piece.length
    if (end > bytes.length) {
      const expected = Math.min(end * Math.max(1, count / done), end + 2 ** 28)
      bytes = joinInto(new Uint8Array(Math.ceil(SPARE_ROOM * expected)), [bytes.subarray(0, size)])
    }
    bytes.set(piece, size)
    size = end
    onProgress?.(done)
  }
  return bytes.subarray(0, size)
}
