// Reads the files that the user imports, and remembers them, so that no export replaces one.
import { createHash } from 'node:crypto'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { constants, createGzip } from 'node:zlib'
import type { SourceFile } from '../../formats/io/decode'
import type { Original } from '../../formats/io/original'
import type { Database } from '../../project/database'
import { type InputFile, recordInputs } from '../../project/inputs'
import { withFile } from './problems'
import { checkedPieces, loadFile, realPathOf } from './reading'

export const digestOf = (contents: Uint8Array | string): string => createHash('sha256').update(contents).digest('hex')

export class InputFiles {
  readonly #files: InputFile[] = []
  #recordedCount = 0

  /** Every file that has been read, including for work without a project. */
  get all(): readonly InputFile[] {
    return this.#files
  }

  async load(path: string): Promise<SourceFile> {
    const file = await loadFile(path)
    this.#files.push({ path: await realPathOf(path), size: file.bytes.length, digest: digestOf(file.bytes) })
    return file
  }

  /**
   * Reads a file and compresses it, as a project stores it. It then takes less memory and is quicker to send to a
   * thread.
   */
  loadPacked(path: string): Promise<Original> {
    return withFile(path, async () => {
      const hash = createHash('sha256')
      let size = 0
      const source = Readable.from(checkedPieces(path)).on('data', (piece: Buffer) => {
        hash.update(piece)
        size += piece.length
      })
      const gzip = createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 2 ** 18 })
      // Node's own `buffer` consumer would make two more copies.
      const [pieces] = await Promise.all([gzip.toArray(), pipeline(source, gzip)])
      const gzipped = Buffer.concat(pieces as Buffer[])
      this.#files.push({ path: await realPathOf(path), size, digest: hash.digest('hex') })
      return { name: path, gzipped }
    })
  }

  /** Records in the project the files that were read since the last call. Call it inside a transaction. */
  recordIn(database: Database): void {
    recordInputs(database, this.#files.slice(this.#recordedCount))
    this.forgetUnrecorded()
  }

  /** Called when another project is opened, so that it does not record files that it never read. */
  forgetUnrecorded(): void {
    this.#recordedCount = this.#files.length
  }
}
