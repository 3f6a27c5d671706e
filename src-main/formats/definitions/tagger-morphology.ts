// The sections of a tagger file that give lemmas and features.
import { z } from 'zod'
import { normalisedFeatures } from '../../corpus/features'
import { LIMITS } from '../../errors'
import { OFFSETS } from '../../morphology/agreement'
import { inClassOrder, inventoryOf } from '../../morphology/bundles'
import { isUsable } from '../../morphology/dictionary'
import type { FeatureModel } from '../../morphology/features'
import type { MorphologySections } from '../../morphology/learners'
import { byKey, count, counts, fitsWeights, pass, share, storedPass } from './tagger-shapes'

/** The classes of a regression are numbered in two bytes. */
const MOST_BUNDLES = 2 ** 15 - 1
/** Far more than any fit gives. Greater weights could overflow a sum. */
const GREATEST_WEIGHT = 1000

const tag = z
  .int()
  .min(-1)
  .max(LIMITS.tags - 1)
const spelling = z.string().refine(isUsable)
const bundle = z.string().refine((text) => {
  try {
    return normalisedFeatures(text) === text
  } catch {
    return false
  }
})

const mapOf = <Key, Value>(key: z.ZodType<Key>, value: z.ZodType<Value>): z.ZodType<Map<Key, Value>> =>
  z.array(z.tuple([key, value])).transform((entries) => new Map(entries))
const weight = z.number().min(-GREATEST_WEIGHT).max(GREATEST_WEIGHT)
const use = { form: spelling, tag, stem: spelling.optional() }

const isSound = ({ bundles, pass: own, agreement }: FeatureModel): boolean =>
  bundles.every((next, at) => at === 0 || inClassOrder(bundles[at - 1], next) < 0) &&
  agreement.found.length === bundles.length &&
  fitsWeights(own, inventoryOf(bundles).partCount)

export const morphologySections = {
  lemma: z
    .object({
      formLabels: mapOf(z.string(), spelling),
      model: z.object({
        answers: z.array(z.object({ ...use, lemma: spelling, probability: share })),
        headwords: z.array(spelling),
        folded: z.object({
          firstGuesses: z.array(
            z.object({
              ...use,
              count: count.min(1),
              lemmas: z.array(z.object({ lemma: spelling, probability: share })),
            }),
          ),
          first: mapOf(count, weight),
          second: mapOf(count, weight),
        }),
        capitals: z.object({ ranker: mapOf(z.string(), weight), shares: z.array(share) }),
      }),
    })
    .optional(),
  features: z
    .object({
      formLabels: mapOf(z.string(), bundle),
      model: z
        .object({
          bundles: z.array(z.object({ tag, features: bundle, count: count.min(1) })).max(MOST_BUNDLES),
          pass,
          agreement: z.object({
            tendencies: z.array(
              z.object({ offset: z.literal(OFFSETS), tag, nearTag: tag, name: z.string(), strength: share }),
            ),
            found: counts,
          }),
        })
        .refine(isSound),
    })
    .optional(),
}

/** Every map is sorted, because the order in which its keys were met could tell of the labelled sentences. */
export function storedMorphology({ lemma, features }: MorphologySections): Record<keyof MorphologySections, unknown> {
  const sorted = (map: ReadonlyMap<string | number, unknown>): unknown[] => [...map].sort(byKey)
  return {
    lemma: lemma && {
      formLabels: sorted(lemma.formLabels),
      model: {
        ...lemma.model,
        folded: {
          ...lemma.model.folded,
          first: sorted(lemma.model.folded.first),
          second: sorted(lemma.model.folded.second),
        },
        capitals: { ...lemma.model.capitals, ranker: sorted(lemma.model.capitals.ranker) },
      },
    },
    features: features && {
      formLabels: sorted(features.formLabels),
      model: {
        ...features.model,
        pass: storedPass(features.model.pass, inventoryOf(features.model.bundles).partCount),
      },
    },
  }
}
