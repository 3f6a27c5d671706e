// Puts the divisions that people made by hand into another version of the text.
import { rangeHolding } from '../arrays'
import type { Succession } from './carry-over'
import { DivisionBuilder, formsOfToken, type TokenisedText, wordsOfToken } from './tokenised-text'

/** A token, by its span in the text, with the forms of its words. */
export interface PlacedToken {
  readonly start: number
  readonly end: number
  readonly words: readonly string[]
}

export interface HandDivisions {
  readonly tokens: readonly PlacedToken[]
  /** By offset in the text: whether a sentence begins there. */
  readonly openings: ReadonlyMap<number, boolean>
}

export const tokenAt = (source: TokenisedText, word: number): PlacedToken => ({
  start: source.starts[word],
  end: source.ends[word],
  words: formsOfToken(source, word),
})

/** If a given token covers part of an old one, the rest of the old one becomes a token too. */
export function withHandDivisions(source: TokenisedText, { tokens, openings }: HandDivisions): TokenisedText {
  if (tokens.length + openings.size === 0) return source
  const { text, starts, ends } = source
  const oldOpenings = new Set(Array.from(source.sentenceStarts.subarray(0, -1), (word) => starts[word]))
  const builder = new DivisionBuilder()
  let done = 0
  function add({ start, end, words }: PlacedToken): void {
    if (openings.get(start) ?? oldOpenings.has(start)) builder.endSentence()
    builder.addToken(start, end, words)
    done = end
  }
  function addRest(from: number, to: number): void {
    const rest = text.slice(from, Math.max(from, to))
    if (rest.trim()) add({ start: to - rest.trimStart().length, end: from + rest.trimEnd().length, words: [rest] })
  }
  const given = tokens.toSorted((a, b) => a.start - b.start)
  let next = 0
  for (let word = 0; word < starts.length; word = wordsOfToken(source, word)[1]) {
    for (; next < given.length && given[next].start < ends[word]; next++) {
      if (given[next].start < done) continue
      addRest(Math.max(starts[word], done), given[next].start)
      add(given[next])
    }
    if (done <= starts[word]) add(tokenAt(source, word))
    else addRest(done, ends[word])
  }
  for (const token of given.slice(next)) if (token.start >= done) add(token)
  return builder.build(text)
}

/** How many words on either side may have changed too. */
const REACH = 12

/** The same token in the new text, as divided in the old. It is found by its distance from a word that both texts have. */
export function tokenAfter({ old, next, same, successorOf }: Succession, word: number): PlacedToken | undefined {
  const token = tokenAt(old, word)
  if (old.text === next.text) return token
  const written = old.text.slice(token.start, token.end)
  const starts = [next.starts[successorOf[wordsOfToken(old, word)[0]]]]
  for (let distance = 0; distance <= REACH; distance++)
    for (const near of [word - distance, word + distance])
      if (same.newOf[near] >= 0) starts.push(token.start - old.starts[near] + next.starts[same.newOf[near]])
  // The token must not have become part of a longer word.
  const isEdge = (oldOffset: number, offset: number): boolean =>
    /[\p{L}\p{M}]/u.test(old.text.charAt(oldOffset)) || !/[\p{L}\p{M}]/u.test(next.text.charAt(offset))
  const start = starts.find(
    (own) =>
      own >= 0 &&
      next.text.startsWith(written, own) &&
      isEdge(token.start - 1, own - 1) &&
      isEdge(token.end, own + written.length),
  )
  return start === undefined ? undefined : { ...token, start, end: start + written.length }
}

/** Where a word's token begins in the new text, if it is still there or has a successor. */
export const startAfter = (succession: Succession, word: number): number | undefined =>
  tokenAfter(succession, word)?.start ?? succession.next.starts[succession.successorOf[word]]

/** The first word of the token at an offset in the text. */
export const wordAtOffset = (source: TokenisedText, offset: number): number =>
  wordsOfToken(source, rangeHolding(source.starts, offset))[0]

export const opensSentence = ({ sentenceStarts }: TokenisedText, word: number): boolean =>
  sentenceStarts[rangeHolding(sentenceStarts, word)] === word
