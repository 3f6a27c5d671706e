// Gzipped JSON from a stranger. A small file can unpack to a value that fills the memory, so its growth is limited.
import { LIMITS } from '../../errors'

/** A real tagger grows about fivefold. One with 256 tags has tables of mostly zeros, and may grow a hundredfold. */
const BYTES = { free: 8_000_000, forPackedByte: 200 }
/** The items of lists and objects. Each takes far more memory than the comma that announces it. */
const ITEMS = { free: 500_000, forPackedByte: 1, most: 5_000_000 }
const CONTAINER_COST = 4

const COST_OF_MARK = new Map([
  [','.charCodeAt(0), 1],
  ['['.charCodeAt(0), CONTAINER_COST],
  ['{'.charCodeAt(0), CONTAINER_COST],
])

/** Marks inside strings count too. They are few, and base64 has none. */
function itemsIn(json: Uint8Array): number {
  const bytes = Buffer.from(json.buffer, json.byteOffset, json.byteLength)
  let items = 0
  for (const [mark, cost] of COST_OF_MARK)
    for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) items += cost
  return items
}

const isWithinLimits = (packedBytes: number, bytes: number, items: number): boolean =>
  bytes <= Math.min(LIMITS.fileBytes, BYTES.free + BYTES.forPackedByte * packedBytes) &&
  items <= Math.min(ITEMS.most, ITEMS.free + ITEMS.forPackedByte * packedBytes)

const streamOf = (bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new Blob([new Uint8Array(bytes)]).stream()

/** @returns Undefined if `unpackedJson` would refuse it. */
export async function packedJson(json: string): Promise<Uint8Array | undefined> {
  const bytes = Buffer.from(json)
  const packed = await new Response(streamOf(bytes).pipeThrough(new CompressionStream('gzip'))).arrayBuffer()
  return isWithinLimits(packed.byteLength, bytes.length, itemsIn(bytes)) ? new Uint8Array(packed) : undefined
}

/** Throws if the bytes are damaged. @returns Undefined as soon as it is found to be too large. */
export async function unpackedJson(packed: Uint8Array): Promise<string | undefined> {
  const pieces: Uint8Array[] = []
  let bytes = 0
  let items = 0
  const reader = streamOf(packed).pipeThrough(new DecompressionStream('gzip')).getReader()
  while (isWithinLimits(packed.length, bytes, items)) {
    const { value: piece } = await reader.read()
    if (!piece) return String(Buffer.concat(pieces))
    pieces.push(piece)
    bytes += piece.length
    items += itemsIn(piece)
  }
  await reader.cancel()
  return undefined
}
