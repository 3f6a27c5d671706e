// An imported file as the project keeps it.
import { Gunzip, gunzipSync } from 'fflate'
import { InputError, LIMITS } from '../../errors'
import type { SourceFile } from './decode'

export interface Original {
  readonly name: string
  readonly gzipped: Uint8Array
}

/** The last four bytes give it. */
const unpackedSize = (gzipped: Uint8Array): number =>
  gzipped.subarray(-4).reduceRight((size, byte) => 256 * size + byte, 0)

export function unpacked(original: Original): SourceFile {
  const { name, gzipped } = original
  let bytes: Uint8Array | undefined
  return {
    name,
    get bytes() {
      return (bytes ??= gunzipSync(gzipped))
    },
    packed: { size: unpackedSize(gzipped), pieces: () => unpackedPieces(original) },
  }
}

const STEP_BYTES = 32_768

export function* unpackedPieces({ name: file, gzipped }: Original): Generator<Uint8Array> {
  const [cause, remedy] = ["The project's copy of this file is damaged.", 'Export to another format, such as jsonl.']
  const damaged = new InputError({ code: 'damaged-project', file, cause, remedy })
  const pieces: Uint8Array[] = []
  const gunzip = new Gunzip((piece) => pieces.push(piece))
  let bytesLeft = unpackedSize(gzipped)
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
