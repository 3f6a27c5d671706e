// The part of the work that an annotator has been given.
import type { Attribute } from '../corpus/attributes'

export const SHARE_UNITS = ['questions', 'sentences'] as const
/** Random words measure agreement on the whole text. Hard words show where annotators are most likely to differ. */
export const SHARE_CHOICES = ['hard', 'random'] as const

export interface Share {
  readonly annotator: string
  readonly unit: (typeof SHARE_UNITS)[number]
  readonly choice: (typeof SHARE_CHOICES)[number]
  /** What its questions are about, if not tags. Sentences are proofread for every attribute that the project uses. */
  readonly about?: Attribute
  /** The ids of the words to ask about, or of the sentences to proofread. */
  readonly items: readonly number[]
  /** The other names under which work came back in it. */
  readonly otherNames?: readonly string[]
  /** How many decisions the project had when it made the share. */
  readonly decisions?: number
}
