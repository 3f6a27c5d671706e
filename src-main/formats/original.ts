// An imported file as the project keeps it. A treebank is ten times its words, so it is never unpacked all at once.
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { Gunzip } from 'fflate'
import { InputError, LIMITS } from '../errors'
import { LINE_BREAK } from './decode'

export interface Original {
  readonly name: string
  readonly gzipped: Uint8Array
}

const STEP_BYTES = 32_768

function* piecesOf({ name: file, gzipped }: Original): Generator<Uint8Array> {
  const [cause, remedy] = ["The project's copy of this file is damaged.", 'Export to another format, such as jsonl.']
  const damaged = new InputError({ code: 'damaged-project', file, cause, remedy })
  const pieces: Uint8Array[] = []
  const gunzip = new Gunzip((piece) => pieces.push(piece))
  // The last four bytes give the unpacked size.
  let bytesLeft = gzipped.subarray(-4).reduceRight((size, byte) => 256 * size + byte, 0)
  for (let at = 0; at < gzipped.length; at += STEP_BYTES) {
    try {
      gunzip.push(gzipped.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= gzipped.length)
    } catch {
      throw damaged
    }
    for (const { length } of pieces) bytesLeft -= length
    if (bytesLeft < 0 || bytesLeft > LIMITS.fileBytes) throw damaged
    yield* pieces.splice(0)
  }
  if (bytesLeft > 0) throw damaged
}

export function* linesOfOriginal(original: Original, encoding = 'utf-8'): Generator<string> {
  const decoder = new TextDecoder(encoding)
  let rest = ''
  for (const piece of piecesOf(original)) {
    const text = decoder.decode(piece, { stream: true })
    // A carriage return at the very end may be half of a line break.
    const end = text.replace(/\r$/, '').search(/[\r\n][^\r\n]*$/) + 1
    if (end > 0) yield* (rest + text.slice(0, end)).split(LINE_BREAK).slice(0, -1)
    rest = (end > 0 ? '' : rest) + text.slice(end)
  }
  if (rest) yield* rest.replace(/\r$/, '').split(LINE_BREAK)
}
