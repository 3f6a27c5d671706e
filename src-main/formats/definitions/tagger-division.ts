// The section of a tagger file that divides tokens into words.
import { z } from 'zod'
import { SPLIT_LIMITS } from '../../corpus/split-rules'
import type { Divider } from '../../division/divider'
import { BACK, FRONT } from '../../division/pieces'
import { LIMITS } from '../../errors'
import { counts, isWithin, table } from './tagger-shapes'

/** Each Ethiopic sign is two letters. */
const LONGEST = 4 * SPLIT_LIMITS.tokenLength
/** The time for a token grows with the number of pieces that are written alike. */
const MOST_PIECES_ALIKE = 200

const letters = z.string().max(LONGEST).regex(/^\S*$/)
const words = z.array(letters.min(1)).min(1).max(SPLIT_LIMITS.words)
const wordsByToken = z.array(z.tuple([letters, words])).transform((entries) => new Map(entries))

const pieces = z
  .array(z.object({ side: z.literal([FRONT, BACK]), written: letters.min(1), words, added: letters }))
  .refine((all) => {
    const alike = new Map<string, number>()
    for (const { written } of all) alike.set(written, (alike.get(written) ?? 0) + 1)
    return isWithin([...alike.values()], 0, MOST_PIECES_ALIKE)
  })

const keyedNumbers = z
  .object({ keys: counts, values: table(Float32Array) })
  .refine(
    ({ keys, values }) => keys.length === values.length && isWithin(values, -100 * LIMITS.words, 100 * LIMITS.words),
  )

export const divider = z.object({
  known: wordsByToken,
  shown: pieces,
  proposed: pieces,
  contractions: wordsByToken,
  links: keyedNumbers,
  counts: keyedNumbers,
  guessed: keyedNumbers,
  weights: keyedNumbers,
})

export const storedDivider = (own: Divider): object => ({
  ...own,
  known: [...own.known],
  contractions: [...own.contractions],
})
