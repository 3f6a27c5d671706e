// Exporting only some of the sentences: those that are checked, or one part of a division for training another tool.
import { z } from 'zod'
import { indexOfMax, range, shuffle, sum } from '../../arrays'
import { sentenceCount } from '../../corpus/corpus'
import { LIMITS } from '../../errors'
import { checksOf } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { seededRandom } from '../../random'
import { badOption } from '../use-case'

export const PARTS = ['train', 'dev', 'test'] as const

export const sentenceChoice = z.object({
  checked: z.boolean().optional(),
  part: z.enum(PARTS).optional(),
  /** The sizes of train, dev and test, relative to each other. */
  parts: z
    .array(z.number().min(0))
    .length(PARTS.length)
    .refine((sizes) => sum(sizes) > 0, 'One part must be larger than 0')
    .readonly()
    .default([80, 10, 10]),
  seed: z.int().min(0).max(LIMITS.seed).default(1),
})
type SentenceChoice = z.output<typeof sentenceChoice>

/**
 * For each sentence id, a number from 0 up to 1 that depends only on the seed and that id. Ten ids in a row fall into
 * ten different tenths, and a hundred into a hundred hundredths, so the parts have nearly their exact sizes.
 */
function lotsOf(greatestId: number, seed: number): number[] {
  const random = seededRandom(seed)
  const digits = (): number[] => shuffle(range(10), random)
  const lots = [NaN]
  while (lots.length <= greatestId) {
    const hundredthsOf = range(10).map(digits)
    for (const block of range(10))
      for (const tenth of digits()) lots.push((10 * tenth + hundredthsOf[tenth][block] + random()) / 100)
  }
  return lots
}

/** @param ids [sentences] */
function partOf(sentences: number[], ids: Int32Array, { part, parts, seed }: SentenceChoice): number[] {
  const [, dev, test] = parts.map((size) => size / sum(parts))
  const lots = lotsOf(ids[indexOfMax(ids)], seed)
  const partAt = (lot: number): string => (lot < test ? 'test' : lot < test + dev ? 'dev' : 'train')
  return sentences.filter((sentence) => partAt(lots[ids[sentence]]) === part)
}

/** @returns [sentences]: 1 for those to write. Undefined for all. */
export function chosenSentences(project: Project, choice: Partial<SentenceChoice>): Uint8Array | undefined {
  const { checked, part } = choice
  if (!checked && !part) return undefined
  const chosen = new Uint8Array(sentenceCount(project.corpus))
  const all = range(chosen.length).filter((sentence) => !checked || checksOf(project).has(sentence))
  if (all.length === 0) throw badOption('No sentence has been checked yet.', 'Proofread some first.')
  const own = part ? partOf(all, project.corpus.sentenceIds, sentenceChoice.parse(choice)) : all
  for (const sentence of own) chosen[sentence] = 1
  return chosen
}
