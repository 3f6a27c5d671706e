// The user's corrections to a tokenisation. Words are numbered within their document.
import { rangeHolding } from '../arrays'
import { InputError, type Place } from '../errors'
import { normalised } from './forms'
import { type PlacedToken, tokenAt } from './hand-divisions'
import { splitKeyOf } from './speller'
import { SPLIT_LIMITS } from './split-rules'
import { onOneLine, type TokenisedText, tokenIn, wordsOfToken } from './tokenised-text'

const impossible = (cause: string, remedy: string, place?: Place): InputError =>
  new InputError({ ...place, code: 'bad-option', cause, remedy })

/** A token with spaces, which only a join makes, becomes several tokens again if its words are the parts between them. */
function tokensBetweenSpaces(source: TokenisedText, { start, end, words }: PlacedToken): PlacedToken[] | undefined {
  const parts = [...source.text.slice(start, end).matchAll(/\S+/g)]
  if (parts.length < 2 || parts.length !== words.length || parts.some(([part], at) => part !== words[at]))
    return undefined
  return parts.map(({ 0: part, index }) => ({ start: start + index, end: start + index + part.length, words: [part] }))
}

/** The token of a word, with the words that a person has typed for it. */
export function retyped(
  source: TokenisedText,
  word: number,
  typed: readonly string[],
  language: string,
  place?: Place,
): PlacedToken[] {
  const written = tokenIn(source, word)
  const keyOf = (text: string): string => splitKeyOf(text.trim().replace(/\s+/g, ' '), language)
  const isWhole = typed.length === 1 && keyOf(typed[0]) === keyOf(written)
  const words = isWhole ? [written] : typed.flatMap((own) => own.split(/[\s\p{Cc}]+/u)).filter(Boolean)
  const remedy = 'Write its words with spaces between them. For one word, write the token again.'
  if (words.length === 0) throw impossible(`"${written}" has been given no words.`, remedy, place)
  if (words.length === 1 && !isWhole)
    throw impossible(`"${written}" would be changed into another word, "${words[0]}", and not divided.`, remedy, place)
  if (words.some((own) => keyOf(own) === '' || /\p{Cs}/u.test(own)))
    throw impossible(
      `A word of "${written}" has only invisible characters, or half of one.`,
      'Remove that word.',
      place,
    )
  if (
    !isWhole &&
    (words.length > SPLIT_LIMITS.words || words.join('').length > written.length + SPLIT_LIMITS.tokenLength)
  ) {
    const cause = `A token has at most ${SPLIT_LIMITS.words} words, which add at most ${SPLIT_LIMITS.tokenLength} letters to it.`
    throw impossible(cause, remedy, place)
  }
  // A keyboard may give accented letters in another encoding than the text has them.
  const isDecomposed = written !== normalised(written)
  const encoded = isWhole
    ? words
    : words.map((own) => (written.includes(own) ? own : own.normalize(isDecomposed ? 'NFD' : 'NFC')))
  const token = { ...tokenAt(source, word), words: encoded }
  return tokensBetweenSpaces(source, token) ?? [token]
}

/** A word's token and the next as one token. The last word of the first and the first of the second become one word. */
export function joinedWithNext(source: TokenisedText, word: number): PlacedToken {
  const [, next] = wordsOfToken(source, word)
  const { sentenceStarts } = source
  if (sentenceStarts[rangeHolding(sentenceStarts, next)] === next)
    throw impossible('This is the last token of its sentence.', 'Join the sentences first.')
  const first = tokenAt(source, word)
  const second = tokenAt(source, next)
  const joint = first.words.at(-1) + onOneLine(source.text.slice(first.end, second.start)) + second.words[0]
  return { start: first.start, end: second.end, words: [...first.words.slice(0, -1), joint, ...second.words.slice(1)] }
}

/** @returns Where in the text a new sentence would begin at this word. */
export function newOpening(source: TokenisedText, word: number): number {
  const { sentenceStarts } = source
  const sentence = rangeHolding(sentenceStarts, word)
  if (sentenceStarts[sentence] === word) throw impossible('A sentence begins here already.', 'Choose a later word.')
  if (wordsOfToken(source, word)[0] < word)
    throw impossible('A sentence cannot end inside a token.', 'Choose the last word of the token.')
  return source.starts[word]
}

/** @returns Where in the text the sentence after this word's begins. */
export function nextOpening(source: TokenisedText, word: number): number {
  const { sentenceStarts } = source
  const next = rangeHolding(sentenceStarts, word) + 1
  if (next === sentenceStarts.length - 1)
    throw impossible('This is the last sentence of its document.', 'Choose an earlier one.')
  return source.starts[sentenceStarts[next]]
}
