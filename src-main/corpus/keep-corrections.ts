// Dividing a text again must not undo what the user has split and joined.
import { successionOf } from './carry-over'
import { opensSentence, startAfter, tokenAfter, withHandDivisions } from './hand-divisions'
import { type TokenisedText, wordsOfToken } from './tokenised-text'

/** The user's splits and joins, as word numbers in the text's current division. */
export interface Corrections {
  /** A word of each token that was divided by hand. Those tokens must not change. */
  readonly words: readonly number[]
  /** The words at which the user has split a sentence or joined two. */
  readonly openings: readonly number[]
}

export const NO_CORRECTIONS: Corrections = { words: [], openings: [] }

/** Applies the user's corrections to a new division of the text, or to a new version of it where that has the same tokens. */
export function withCorrections(fresh: TokenisedText, old: TokenisedText, corrections: Corrections): TokenisedText {
  if (corrections.words.length + corrections.openings.length === 0) return fresh
  const succession = successionOf(old, fresh)
  const tokens = corrections.words.flatMap((word) => tokenAfter(succession, word) ?? [])
  const openings = new Map<number, boolean>()
  for (const word of corrections.openings) {
    const start = startAfter(succession, word)
    if (start !== undefined && wordsOfToken(old, word)[0] === word) openings.set(start, opensSentence(old, word))
  }
  return withHandDivisions(fresh, { tokens, openings })
}
