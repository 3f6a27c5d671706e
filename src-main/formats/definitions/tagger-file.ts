// A tagger as a file: a line with the version, then gzipped JSON. Tables of numbers are little-endian, in base64.
import { z } from 'zod'
import { KIND } from '../../classes/lexicon'
import type { SparseRows } from '../../sparse'
import { VECTOR_BYTES } from '../../classes/vectors'
import { UPOS_TAGS } from '../../corpus/tag-set'
import { InputError, LIMITS } from '../../errors'
import { tagsOfPack } from '../../knowledge/pack'
import { CLUSTERINGS } from '../../classes/clusterings'
import { STATE_COUNT } from '../../learner/analysis'
import { LEARNED_LINES } from '../../learner/glosses'
import type { Model } from '../../learner/learn'
import { COMPANY_COLUMNS, type Study } from '../../learner/study'
import type { Tagger } from '../../tagging/tagger'
import { malformed, type SourceFile } from '../io/decode'
import { packedJson, unpackedJson } from './packed-json'
import { knowledge, language, names, splitRules } from './shapes'
import { divider, storedDivider } from './tagger-division'
import { morphologySections, storedMorphology } from './tagger-morphology'
import {
  amounts,
  byKey,
  bytes,
  count,
  counts,
  isWithin,
  fitsWeights,
  pass,
  share,
  sparseRows,
  storedPass,
} from './tagger-shapes'

/**
 * Weights fit only the evidence that they were learned on, so a change to what a piece of evidence means needs a new
 * version. Version 2 has stand-ins among its forms, and may have optional sections. A file of version 1 has neither.
 */
const VERSION = 2
const HEADING = 'Tagwright tagger, version '
const FIRST_LINE = new RegExp(`^${HEADING}(\\d{1,9})\\n`)

/** Version 1 said only whether the figure was biased. Such a figure is not passed on. */
const audit = z
  .object({
    answered: count,
    accuracy: share,
    low: share,
    high: share,
    decisionsSince: count.nullable().default(null),
    biased: z.boolean().optional(),
  })
  .transform(({ biased, ...figure }) => (biased ? null : figure))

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
    tags: z.array(z.int()).max(LIMITS.tags),
    first: pass,
    patterns: z.object({
      ofForms: amounts,
      byNearForm: z.array(amounts).length(2),
      byNearClass: z.array(amounts).length(2),
    }),
    second: pass,
  }),
  ...morphologySections,
  divider: divider.optional(),
  origin: z.object({
    words: count,
    labels: count,
    annotators: names,
    audit: audit.nullable(),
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
    clusterings.length === CLUSTERINGS.length &&
    clusterings.every(
      ({ classCount, classOf, pairs }, part) =>
        classCount === CLUSTERINGS[part].classCount &&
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
  const formCount = study.forms.length
  const classCount = tags.length + 1
  return (
    isSoundStudy(study) &&
    [first, second].every((own) => fitsWeights(own, classCount)) &&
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

export async function writeTaggerFile(tagger: Tagger): Promise<Uint8Array> {
  const { tags, formLabels, model } = tagger
  const [first, second] = [model.first, model.second].map((own) => storedPass(own, model.tags.length + 1))
  const stored = {
    ...tagger,
    tags: tags.map(({ name, description, upos, hue }) => ({ name, description, upos, hue })),
    formLabels: [...formLabels].sort(byKey),
    model: { ...model, first, second },
    ...storedMorphology(tagger),
    divider: tagger.divider && storedDivider(tagger.divider),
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
  const packed = await packedJson(json)
  if (!packed) throw tooLarge
  return Buffer.concat([Buffer.from(`${HEADING}${VERSION}\n`), packed])
}

function taggerIn(json: string): Tagger | undefined {
  try {
    const stored: unknown = JSON.parse(json)
    // `parse` would list every fault, and millions of them fill the memory. `validate` stops at the first.
    return z.validate(storedTagger, stored) ? storedTagger.parse(stored) : undefined
  } catch {
    return undefined
  }
}

export async function readTaggerFile({ name: file, bytes }: SourceFile): Promise<Tagger> {
  const beginning = Buffer.from(bytes.subarray(0, HEADING.length + 10)).toString('latin1')
  if (!beginning.startsWith(HEADING)) {
    const cause = 'This is not a Tagwright tagger.'
    throw new InputError({
      code: 'unknown-format',
      file,
      cause,
      remedy: 'Choose a file that was exported as a tagger.',
    })
  }
  const [line = '', version] = FIRST_LINE.exec(beginning) ?? []
  if (Number(version) > VERSION) {
    const cause = 'A newer version of Tagwright made this tagger.'
    throw new InputError({ code: 'unknown-format', file, cause, remedy: 'Update Tagwright to use it.' })
  }
  const remedy = 'Copy it again, or export it again from its project.'
  const damaged = malformed(file, undefined, 'The tagger is damaged or incomplete.', remedy)
  const json = await unpackedJson(bytes.subarray(line.length)).catch(() => {
    throw damaged
  })
  if (json === undefined) {
    const cause = 'This file unpacks to far more than any tagger of its size.'
    throw new InputError({ code: 'limit-exceeded', file, cause, remedy })
  }
  const tagger = taggerIn(json)
  if (tagger && isSound(tagger)) return tagger
  throw damaged
}
