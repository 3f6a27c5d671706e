// A tagger as a file: a line with the version, then gzipped JSON. Tables of numbers are little-endian, in base64.
import { z } from 'zod'
import { rowOf } from '../../arrays'
import { KIND } from '../../classes/lexicon'
import type { SparseRows } from '../../sparse'
import { VECTOR_BYTES } from '../../classes/vectors'
import { UPOS_TAGS } from '../../corpus/tag-set'
import { InputError, LIMITS } from '../../errors'
import { tagsOfPack } from '../../knowledge/pack'
import { ANALYSIS_PARTS, STATE_COUNT } from '../../learner/analysis'
import { LEARNED_LINES } from '../../learner/glosses'
import type { EvidenceKey } from '../../classifier/layer'
import type { Model } from '../../learner/learn'
import type { Regression } from '../../classifier/portable'
import { WEIGHT_STEP } from '../../classifier/regression'
import { COMPANY_COLUMNS, type Study } from '../../learner/study'
import type { Tagger } from '../../tagging/tagger'
import { malformed, type SourceFile } from '../io/decode'
import { knowledge, language, names, splitRules } from './shapes'

/** Weights fit only the features that they were learned on, so a change to what a feature means needs a new version. */
const VERSION = 1
const HEADING = 'Tagwright tagger, version '
const FIRST_LINE = new RegExp(`^${HEADING}(\\d{1,9})\\n`)

type Table = Uint8Array | Int16Array | Int32Array | Float32Array

function table<Values extends Table>(Kind: {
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

function isWithin(values: ArrayLike<number>, least: number, limit: number): boolean {
  for (let at = 0; at < values.length; at++) if (!(values[at] >= least && values[at] < limit)) return false
  return true
}

const count = z.int().nonnegative()
const share = z.number().min(0).max(1)
const bytes = table(Uint8Array)
const counts = table(Int32Array).refine((values) => isWithin(values, 0, Infinity))
const amounts = table(Float32Array).refine((values) => isWithin(values, 0, 2 * LIMITS.words))
const sparseRows = z.object({ starts: counts, columns: counts, values: amounts })

/** A union for each of so many keys would be slow. */
const featureKeys = z.custom<EvidenceKey[]>(
  (keys) => Array.isArray(keys) && keys.every((key) => typeof key === 'string' || typeof key === 'number'),
)

const regression = z
  .object({
    layers: z.array(z.tuple([z.string(), featureKeys])),
    steps: table(Int16Array),
  })
  .transform(({ layers, steps }): Regression => {
    let row = 0
    const rows = new Map(layers.map(([name, keys]) => [name, new Map(keys.map((key) => [key, row++]))]))
    const weights = new Float32Array(steps)
    for (let cell = 0; cell < weights.length; cell++) weights[cell] *= WEIGHT_STEP
    return { rows, weights }
  })

const pass = z.object({ plain: regression, glossed: regression.optional() })

const storedTagger = z.object({
  language,
  tags: z
    .array(
      z.object({ name: z.string().min(1), description: z.string(), upos: z.array(z.enum(UPOS_TAGS)), hue: z.number() }),
    )
    .min(1)
    .max(LIMITS.tags),
  letters: z.string(),
  abbreviations: names,
  splitRules,
  knownTokens: names,
  formLabels: z.array(z.tuple([z.string(), count])).transform((labels) => new Map(labels)),
  knowledge,
  knowledgePositions: z.array(z.int()),
  model: z.object({
    study: z.object({
      forms: names.min(1),
      counts,
      kinds: bytes,
      clusterings: z.array(z.object({ classCount: count, classOf: bytes, pairs: counts })),
      states: bytes,
      vectors: z.object({ pieces: names, ofPieces: bytes, ofForms: bytes }),
      company: sparseRows,
      glosses: z.partialRecord(z.enum(LEARNED_LINES), z.object({ values: names, shares: sparseRows })),
    }),
    tags: z.array(count).max(LIMITS.tags),
    first: pass,
    patterns: z.object({
      ofForms: amounts,
      byNearForm: z.array(amounts).length(2),
      byNearClass: z.array(amounts).length(2),
    }),
    second: pass,
  }),
  origin: z.object({
    words: count,
    labels: count,
    annotators: names,
    audit: z.object({ answered: count, accuracy: share, low: share, high: share, biased: z.boolean() }).nullable(),
  }),
})

const hasShape = ({ starts, columns, values }: SparseRows, rowCount: number, columnCount: number): boolean =>
  starts.length === rowCount + 1 &&
  starts.every((start, row) => start <= (starts[row + 1] ?? columns.length)) &&
  values.length === columns.length &&
  isWithin(columns, 0, columnCount)

function isSoundStudy({ forms, counts, kinds, clusterings, states, vectors, company, glosses }: Study): boolean {
  const { length } = forms
  return (
    [counts, kinds, ...clusterings.map(({ classOf }) => classOf)].every((own) => own.length === length) &&
    isWithin(kinds, 0, Object.keys(KIND).length) &&
    clusterings.length === ANALYSIS_PARTS.length &&
    clusterings.every(
      ({ classCount, classOf, pairs }, part) =>
        classCount === ANALYSIS_PARTS[part].classCount &&
        isWithin(classOf, 0, classCount) &&
        pairs.length === (classCount + 1) ** 2,
    ) &&
    states.length === length * STATE_COUNT &&
    vectors.ofForms.length === length * VECTOR_BYTES &&
    vectors.ofPieces.length === vectors.pieces.length * VECTOR_BYTES &&
    hasShape(company, length, COMPANY_COLUMNS) &&
    Object.values(glosses).every(({ values, shares }) => hasShape(shares, length, values.length))
  )
}

function isSoundModel({ study, tags, first, patterns, second }: Model): boolean {
  const [formCount, classCount] = [study.forms.length, tags.length + 1]
  const fitsWeights = ({ rows, weights }: Regression): boolean =>
    [...rows.values()].every((ofLayer) => isWithin([...ofLayer.values()], 0, Math.floor(weights.length / classCount)))
  return (
    isSoundStudy(study) &&
    [first, second].flatMap(({ plain, glossed = plain }) => [plain, glossed]).every(fitsWeights) &&
    patterns.ofForms.length === formCount * classCount &&
    patterns.byNearForm.every(({ length }) => length === (formCount + 1) * classCount) &&
    patterns.byNearClass.every(({ length }) => length === (classCount + 1) * classCount)
  )
}

/** Whether its parts fit one another. A stranger's file may have the right shape and still not. */
const isSound = ({ tags, formLabels, knowledge, knowledgePositions, model }: Tagger): boolean =>
  isWithin([...formLabels.values(), ...model.tags], 0, tags.length) &&
  knowledgePositions.length === knowledge.tags.length &&
  isWithin(knowledgePositions, -1, tags.length) &&
  knowledge.packs.flatMap(tagsOfPack).every((tag) => knowledge.tags.includes(tag)) &&
  isSoundModel(model)

const byKey = ([a]: readonly [EvidenceKey, unknown], [b]: readonly [EvidenceKey, unknown]): number => (a < b ? -1 : 1)

/** The features are sorted, because the order in which they were met would spell out labelled sentences. */
function storedRegression({ rows, weights }: Regression, classCount: number): object {
  const layers = Array.from(rows, ([name, ofLayer]) => [name, [...ofLayer].sort(byKey)] as const)
  const sorted = new Float32Array(weights.length)
  layers
    .flatMap(([, features]) => features)
    .forEach(([, row], at) => sorted.set(rowOf(weights, row, classCount), at * classCount))
  return {
    layers: layers.map(([name, features]) => [name, features.map(([key]) => key)]),
    steps: new Int16Array(sorted.map((weight) => weight / WEIGHT_STEP)),
  }
}

/** @returns Undefined if it would be larger than any file that is read. */
async function piped(bytes: Uint8Array, stream: CompressionStream | DecompressionStream): Promise<Buffer | undefined> {
  const reader = new Blob([new Uint8Array(bytes)]).stream().pipeThrough(stream).getReader()
  const pieces: Uint8Array[] = []
  for (let size = 0; size <= LIMITS.fileBytes;) {
    const { value } = await reader.read()
    if (!value) return Buffer.concat(pieces)
    pieces.push(value)
    size += value.length
  }
  await reader.cancel()
  return undefined
}

export async function writeTaggerFile(tagger: Tagger): Promise<Uint8Array> {
  const { tags, formLabels, model } = tagger
  const [first, second] = [model.first, model.second].map(({ plain, glossed }) => ({
    plain: storedRegression(plain, model.tags.length + 1),
    glossed: glossed && storedRegression(glossed, model.tags.length + 1),
  }))
  const stored = {
    ...tagger,
    tags: tags.map(({ name, description, upos, hue }) => ({ name, description, upos, hue })),
    formLabels: [...formLabels].sort(byKey),
    model: { ...model, first, second },
  }
  const tooLarge = new InputError({
    code: 'limit-exceeded',
    cause: 'The tagger is too large to save, because it has so many forms and tags.',
    remedy: 'Make it from a project with less text.',
  })
  let room: number = LIMITS.fileBytes
  const json = JSON.stringify(stored, (_, value: unknown) => {
    const isTable = ArrayBuffer.isView(value)
    if (isTable) room -= (4 * value.byteLength) / 3
    else if (typeof value !== 'object') room -= Buffer.byteLength(JSON.stringify(value) ?? '') + 1
    if (room < 0) throw tooLarge
    return isTable ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64') : value
  })
  const packed = await piped(Buffer.from(json), new CompressionStream('gzip'))
  if (!packed) throw tooLarge
  return Buffer.concat([Buffer.from(`${HEADING}${VERSION}\n`), packed])
}

export async function readTaggerFile({ name: file, bytes }: SourceFile): Promise<Tagger> {
  const beginning = Buffer.from(bytes.subarray(0, HEADING.length + 10)).toString('latin1')
  if (!beginning.startsWith(HEADING)) {
    const [cause, remedy] = ['This is not a Tagwright tagger.', 'Choose a file that was exported as a tagger.']
    throw new InputError({ code: 'unknown-format', file, cause, remedy })
  }
  const [line = '', version] = FIRST_LINE.exec(beginning) ?? []
  if (Number(version) > VERSION) {
    const [cause, remedy] = ['A newer version of Tagwright made this tagger.', 'Update Tagwright to use it.']
    throw new InputError({ code: 'unknown-format', file, cause, remedy })
  }
  const tagger = await piped(bytes.subarray(line.length), new DecompressionStream('gzip'))
    .then((json) => storedTagger.parse(JSON.parse(String(json))))
    .catch(() => undefined)
  if (tagger && isSound(tagger)) return tagger
  throw malformed(
    file,
    undefined,
    'The tagger is damaged or incomplete.',
    'Copy it again, or export it again from its project.',
  )
}
