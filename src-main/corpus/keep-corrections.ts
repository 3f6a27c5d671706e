// Tokenising a text again must not undo what the user has split and joined.
import type { TokenisedText } from './corpus'
import { tokenise, type Tokenising } from './tokenise'

const [BETWEEN_WORDS, IN_WORD, OPENS_WORD] = [0, 1, 2]

/** [characters] */
function partsInWords({ text, starts, ends }: TokenisedText): Uint8Array {
  const parts = new Uint8Array(text.length)
  starts.forEach((start, word) => (parts.fill(IN_WORD, start, ends[word])[start] = OPENS_WORD))
  return parts
}

/** [characters] */
function sentenceOpenings({ text, starts, sentenceStarts }: TokenisedText): Uint8Array {
  const openings = new Uint8Array(text.length)
  for (const word of sentenceStarts.subarray(0, -1)) openings[starts[word]] = 1
  return openings
}

/**
 * Merges three divisions of one text, a character at a time.
 * @param before What the tokeniser found under the old options.
 * @param corrected That, as the user has left it. It wins wherever it differs from `before`.
 * @param after What the tokeniser finds under the new options.
 */
function keepCorrections(before: TokenisedText, corrected: TokenisedText, after: TokenisedText): TokenisedText {
  const { text } = corrected
  const [parts, openings] = [partsInWords, sentenceOpenings].map((describe) => {
    const [old, own, fresh] = [before, corrected, after].map(describe)
    return own.map((value, at) => (value === old[at] ? fresh[at] : value))
  })
  const [starts, ends, sentenceStarts]: number[][] = [[], [], []]
  parts.forEach((part, at) => {
    if (part === BETWEEN_WORDS) return
    if (part === IN_WORD && ends.at(-1) === at) {
      ends[ends.length - 1]++
    } else if (/\S/.test(text[at])) {
      if (openings[at] || starts.length === 0) sentenceStarts.push(starts.length)
      starts.push(at)
      ends.push(at + 1)
    }
  })
  return {
    text,
    starts: Int32Array.from(starts),
    ends: Int32Array.from(ends),
    sentenceStarts: Int32Array.from([...sentenceStarts, starts.length]),
  }
}

/** @param old Its `reading` has the options that it was tokenised with. */
export function retokenised(
  old: TokenisedText & { readonly reading: Tokenising },
  options: Tokenising,
  keepsCorrections: boolean,
): TokenisedText {
  const after = tokenise(old.text, options)
  return keepsCorrections ? keepCorrections(tokenise(old.text, old.reading), old, after) : after
}
