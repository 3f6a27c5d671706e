import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { linesOf } from '../../src-main/formats/decode'
import { linesOfOriginal } from '../../src-main/formats/original'
import { seededRandom } from '../../src-main/random'
import { problemFrom } from '../support/toys'

const PIECES = ['\r', '\n', '\r\n', 'a', 'é', '😀']

test.each(['utf-8', 'utf-16le'] as const)('a long %s file has the same lines, piece by piece, as whole', (encoding) => {
  for (const seed of range(8)) {
    const random = seededRandom(seed)
    const text = range(100_000)
      .map(() => PIECES[Math.floor(random() * PIECES.length)])
      .join('')
    // Stored without packing, the file falls into many pieces.
    const gzipped = gzipSync(Buffer.from(text, encoding), { level: 0 })
    const lines = Array.from(linesOf(text), ([content]) => content)
    expect([...linesOfOriginal({ name: 'a.conllu', gzipped }, encoding)].join('|')).toBe(lines.join('|'))
  }
})

test('a copy that is cut short is reported', async () => {
  const gzipped = gzipSync(range(1000).join('\n')).subarray(0, 500)
  expect((await problemFrom(() => [...linesOfOriginal({ name: 'a.conllu', gzipped })])).code).toBe('damaged-project')
})
