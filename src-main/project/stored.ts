// Schemas for the JSON in a project. All of it is validated, because the file may be damaged or come from someone else.
import { z } from 'zod'
import { ATTRIBUTES } from '../corpus/attributes'
import { InputError, LIMITS, type Problem } from '../errors'
import { MOST } from '../experiments/design'
import { knowledge, language, names, pack, splitRules } from '../formats/definitions/shapes'
import { TIER_ROLES } from '../formats/fieldwork/roles'
import { isEncoding } from '../formats/io/decode'
import { TAG_COLUMNS } from '../formats/reading'
import { STOP_REASONS } from '../hmm/em'
import { DECODINGS } from '../hmm/model'
import { METHODS } from '../hmm/run'
import { VOTINGS } from '../mapping/naming'
import { SHARE_CHOICES, SHARE_UNITS } from './shares'

export const DAMAGED: Problem = {
  code: 'damaged-project',
  cause: 'The project is damaged, or another program has changed it.',
  remedy: 'The file has not been changed. Open an earlier copy of it.',
}

export interface ProjectFile {
  readonly path: string
}

export function checkStored({ path }: ProjectFile, isSound: unknown): asserts isSound {
  if (!isSound) throw new InputError({ ...DAMAGED, file: path })
}

/** Validates the JSON and returns it as stored, including any fields that the schema does not name. */
export function parseStored<Shape extends z.ZodType>(file: ProjectFile, shape: Shape, json: string): z.input<Shape> {
  let value: unknown
  try {
    value = JSON.parse(json)
  } catch {
    checkStored(file, false)
  }
  checkStored(file, shape.safeParse(value).success)
  return value as z.input<Shape>
}

const count = z.int().nonnegative()
/** JSON stores NaN and infinity as null. */
const figure = z.custom<number>((value) => typeof value === 'number' || value === null)
const goldKind = z.enum(['gold', 'model-labelled'])
const sizes = z.array(z.union([count, z.literal('all')]))

const runSettings = z.object({
  method: z.enum(METHODS),
  stateCount: z.int().min(1).max(LIMITS.states),
  iterations: count.max(LIMITS.iterations),
  seed: count,
  keepCase: z.boolean(),
  decoding: z.enum(DECODINGS),
  vectorClassCount: count.max(LIMITS.states).optional(),
})

const offsets = z.array(count)
const fields = z.record(z.string(), z.string())

const textFields = z.object({
  document: fields,
  stretches: z
    .object({ starts: offsets, fields: z.array(fields) })
    .refine((stretches) => stretches.starts.length === stretches.fields.length),
  columns: z
    .object({ names, starts: offsets, values: z.array(names) })
    .refine(
      (columns) =>
        columns.values.length === columns.names.length &&
        columns.values.every(({ length }) => length === columns.starts.length),
    )
    .optional(),
})

const tagPositions = z.array(z.int().min(-1).max(LIMITS.tags))

export const STORED = {
  ids: z.array(count),
  /** Ids must be unique, because a document that is listed a million times would fill the memory. */
  documentIds: z
    .array(count)
    .min(1)
    .refine((ids) => new Set(ids).size === ids.length),
  names,
  pack,
  runSettings,
  fields: textFields,
  formerTags: z.array(z.object({ id: count, name: z.string() })),
  textPatch: z.tuple([count, count, z.string()]),
  reading: z.object({
    language,
    format: z.string().optional(),
    encoding: z.string().refine(isEncoding).optional(),
    sentencePerLine: z.boolean().optional(),
    tokenised: z.boolean().optional(),
    letters: z.string().optional(),
    abbreviations: names.optional(),
    tagColumn: z.enum(TAG_COLUMNS).optional(),
    roles: z.record(z.string(), z.enum(TIER_ROLES)).optional(),
    tagIds: z.array(z.tuple([z.string(), count])).optional(),
    guessedSpans: z.array(z.tuple([count, count])).optional(),
  }),
  knowledge,
  findings: z.object({
    curve: z.array(figure),
    stopReason: z.enum(STOP_REASONS),
    bindings: tagPositions,
    givenNames: tagPositions,
    logLikelihood: figure,
    labelEntropy: figure,
    conflictCount: count,
    seconds: figure,
  }),
  plan: z
    .object({
      design: z.object({
        name: z.string(),
        description: z.string(),
        sizes,
        restarts: z.int().min(1).max(MOST.restarts),
        seed: count,
        method: z.enum(METHODS),
        sets: z.array(z.object({ name: z.string(), packs: names, keepCase: z.boolean() })).max(MOST.sets),
      }),
      tags: names.max(LIMITS.tags),
      sizes: z.array(count).max(MOST.sizes),
      cells: z
        .array(z.object({ set: count, size: count, packs: z.array(pack), settings: runSettings }))
        .max(MOST.sets * MOST.sizes),
    })
    .refine((plan) => plan.cells.every(({ set, size }) => set < plan.design.sets.length && size < plan.sizes.length)),
}

const share = z.object({
  annotator: z.string(),
  unit: z.enum(SHARE_UNITS),
  choice: z.enum(SHARE_CHOICES),
  about: z.enum(ATTRIBUTES).optional(),
  items: STORED.ids,
  otherNames: names.optional(),
  decisions: count.optional(),
})

export const STORED_SETTINGS = {
  annotator: z.string(),
  shares: z.array(share),
  ownShare: share.nullable(),
  language,
  letters: z.string(),
  abbreviations: names,
  splitRules,
  activeRun: count.nullable(),
  previousRun: count.nullable(),
  deletedRuns: STORED.ids,
  packsPassedOver: z.array(z.object({ run: count, digest: z.string() })),
  experiments: STORED.ids,
  endedAudits: names,
  goldKind,
  budget: count,
  learner: z.boolean(),
  voting: z.enum(VOTINGS),
  simulation: z
    .object({
      packs: names,
      goldKind,
      curves: z.array(z.object({ points: z.array(z.object({ labels: count, accuracy: figure })) })),
    })
    .nullable(),
}
