// Schemas for the definitions that are stored as JSON.
import { z } from 'zod'
import { isLanguage, type Shape, SHAPES } from '../../corpus/forms'
import { SPLIT_LIMITS } from '../../corpus/split-rules'
import { LIMITS } from '../../errors'
import { compilePattern } from '../../knowledge/patterns'
import { GREATEST_RATIO } from '../../knowledge/pack'

export const names = z.array(z.string())
export const language = z.string().refine(isLanguage)
const strength = z.union([z.literal('hard'), z.number().min(1).max(GREATEST_RATIO)])

/** Allows larger patterns than a pack file does, so that a pattern that is already in a project can still be read. */
function isPattern(pattern: string): boolean {
  try {
    return !!compilePattern(pattern)
  } catch {
    return false
  }
}

const matcher = z
  .object({
    forms: names,
    prefix: names,
    suffix: names,
    shape: z.array(z.enum(Object.keys(SHAPES) as Shape[])),
    pattern: z.string().max(1000).refine(isPattern),
    matchCase: z.boolean(),
  })
  .partial()

export const pack = z.object({
  name: z.string(),
  description: z.string(),
  strength,
  usesGold: z.boolean().optional(),
  isEdited: z.boolean().optional(),
  lemmas: z.array(z.object({ form: z.string(), lemma: z.string(), tags: names })).optional(),
  formerNames: z.array(z.object({ experiment: z.int(), name: z.string() })).optional(),
  rules: z.array(
    z.object({
      name: z.string().optional(),
      kind: z.enum(['only', 'reserve']),
      tags: names,
      match: matcher,
      extend: matcher.extend({ between: z.boolean().optional() }).optional(),
      strength: strength.optional(),
    }),
  ),
})

export const knowledge = z.object({ tags: names.max(LIMITS.tags), packs: z.array(pack) })

export const splitRules = z
  .array(z.object({ token: z.string(), words: z.string(), rest: z.literal('known').optional() }))
  .max(SPLIT_LIMITS.rules)
  .readonly()
