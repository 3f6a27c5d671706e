// How the sections of a tagger file store tables of numbers and regressions.
import { z } from 'zod'
import { rowOf } from '../../arrays'
import type { EvidenceKey } from '../../classifier/layer'
import type { Regression } from '../../classifier/portable'
import { WEIGHT_STEP } from '../../classifier/regression'
import { LIMITS } from '../../errors'
import type { Pass } from '../../learner/pass'

type Table = Uint8Array | Int16Array | Int32Array | Float32Array

export function table<Values extends Table>(Kind: {
  new (buffer: ArrayBuffer): Values
  readonly BYTES_PER_ELEMENT: number
}): z.ZodType<Values> {
  return z.string().transform((base64, context) => {
    const { buffer } = new Uint8Array(Buffer.from(base64, 'base64'))
    if (buffer.byteLength % Kind.BYTES_PER_ELEMENT === 0) return new Kind(buffer)
    context.addIssue('It ends inside a number.')
    return z.NEVER
  })
}

export function isWithin(values: ArrayLike<number>, least: number, limit: number): boolean {
  for (let at = 0; at < values.length; at++) if (!(values[at] >= least && values[at] < limit)) return false
  return true
}

export const count = z.int().nonnegative()
export const share = z.number().min(0).max(1)
export const bytes = table(Uint8Array)
export const counts = table(Int32Array).refine((values) => isWithin(values, 0, Infinity))
export const amounts = table(Float32Array).refine((values) => isWithin(values, 0, 2 * LIMITS.words))
export const sparseRows = z.object({ starts: counts, columns: counts, values: amounts })

/** A union for each of so many keys would be slow. */
const evidenceKeys = z.custom<EvidenceKey[]>(
  (keys) => Array.isArray(keys) && keys.every((key) => typeof key === 'string' || typeof key === 'number'),
)

const regression = z
  .object({
    layers: z.array(z.tuple([z.string(), evidenceKeys])),
    steps: table(Int16Array),
  })
  .transform(({ layers, steps }): Regression => {
    let row = 0
    const rows = new Map(layers.map(([name, keys]) => [name, new Map(keys.map((key) => [key, row++]))]))
    const weights = new Float32Array(steps)
    for (let cell = 0; cell < weights.length; cell++) weights[cell] *= WEIGHT_STEP
    return { rows, weights }
  })

export const byKey = ([a]: readonly [EvidenceKey, unknown], [b]: readonly [EvidenceKey, unknown]): number =>
  a < b ? -1 : 1

/** The keys are sorted, because the order in which they were met would spell out labelled sentences. */
function storedRegression({ rows, weights }: Regression, classCount: number): object {
  const layers = Array.from(rows, ([name, ofLayer]) => [name, [...ofLayer].sort(byKey)] as const)
  const sorted = new Float32Array(weights.length)
  layers
    .flatMap(([, keyed]) => keyed)
    .forEach(([, row], at) => sorted.set(rowOf(weights, row, classCount), at * classCount))
  return {
    layers: layers.map(([name, keyed]) => [name, keyed.map(([key]) => key)]),
    steps: new Int16Array(sorted.map((weight) => weight / WEIGHT_STEP)),
  }
}

export const pass = z.object({ plain: regression, glossed: regression.optional() })

export const storedPass = ({ plain, glossed }: Pass, classCount: number): object => ({
  plain: storedRegression(plain, classCount),
  glossed: glossed && storedRegression(glossed, classCount),
})

export const fitsWeights = ({ plain, glossed = plain }: Pass, classCount: number): boolean =>
  [plain, glossed].every(({ rows, weights }) =>
    [...rows.values()].every((ofLayer) => isWithin([...ofLayer.values()], 0, Math.floor(weights.length / classCount))),
  )
