// What the learner is given: the tokens of a text, and examples of their words.
import { SPLIT_LIMITS } from '../corpus/split-rules'
import { tokenise, type Tokenising } from '../corpus/tokenise'
import { formIn, type TokenisedText, tokenIn } from '../corpus/tokenised-text'
import { isAddress } from '../corpus/withheld'
import type { Lessons } from './learn'
import { lettersOf } from './letters'

const HAS_LETTER = /[\p{L}\p{Co}]|\p{N}\p{Pd}\p{N}/u

/** @returns Undefined for a token that the learner neither divides nor learns from, such as a number or an address. */
export function lettersOfToken(token: string, language: string): string | undefined {
  if (token.length > SPLIT_LIMITS.tokenLength || !HAS_LETTER.test(token) || /\s/.test(token)) return undefined
  return (!isAddress(token) && lettersOf(token, language)) || undefined
}

/**
 * Visits each token of `raw` that begins and ends where tokens of `divided` do, with the words that it has there. So both
 * a token of several words and tokens with no space between them show a division.
 * @param raw The same text, as the tokeniser gives it.
 */
export function eachDividedToken(
  raw: TokenisedText,
  divided: TokenisedText,
  visit: (token: number, words: string[], firstWord: number) => void,
): void {
  let word = 0
  for (let token = 0; token < raw.starts.length; token++) {
    while (divided.starts[word] < raw.starts[token]) word++
    const first = word
    const words: string[] = []
    while (divided.ends[word] <= raw.ends[token]) words.push(formIn(divided, word++))
    if (divided.starts[first] === raw.starts[token] && divided.ends[word - 1] === raw.ends[token])
      visit(token, words, first)
  }
}

/** Counts the ways in which each token is divided. */
export class DivisionVotes {
  /** By the token, and then by its words with line breaks between them. */
  readonly #votes = new Map<string, Map<string, number>>()

  add(token: string, words: readonly string[], count = 1): void {
    const own = this.#votes.get(token) ?? new Map<string, number>()
    const name = words.join('\n')
    this.#votes.set(token, own.set(name, (own.get(name) ?? 0) + count))
  }

  *[Symbol.iterator](): Generator<{ token: string; words: string[]; count: number }> {
    for (const [token, own] of this.#votes)
      for (const [name, count] of own) yield { token, words: name.split('\n'), count }
  }

  /** Each token's commonest division, from the most frequent token to the least. A tie goes to the later division. */
  winners(): Map<string, readonly string[]> {
    const best = Array.from(this.#votes, ([token, own]) => {
      const [name, count] = [...own].reduce((leader, other) => (other[1] >= leader[1] ? other : leader))
      return { token, name, count }
    })
    return new Map(best.sort((a, b) => b.count - a.count).map(({ token, name }) => [token, name.split('\n')]))
  }
}

/** How often each token is written, exactly so. */
export function countTokens(texts: Iterable<TokenisedText>, counts = new Map<string, number>()): Map<string, number> {
  for (const text of texts)
    for (let word = 0; word < text.starts.length; word++) {
      if (word > 0 && text.starts[word] === text.starts[word - 1]) continue
      const token = tokenIn(text, word)
      counts.set(token, (counts.get(token) ?? 0) + 1)
    }
  return counts
}

/** A divided file's text, as the tokeniser would have found it. Its sentences are on lines of their own. */
export const rawTokensOf = (divided: TokenisedText, tokenising: Tokenising): TokenisedText =>
  tokenise(divided.text, { ...tokenising, tokenised: false, sentencePerLine: true })

/**
 * What a divided file shows, with tokens and words as they are written.
 * @param guessedWords [words]: 1 where the division is a guess. Those tokens are only counted, in `guessed`.
 */
export function divisionsIn(
  divided: TokenisedText,
  tokenising: Tokenising,
  guessedWords?: Uint8Array,
): { votes: DivisionVotes; guessed: Map<string, number> } {
  const raw = rawTokensOf(divided, tokenising)
  const votes = new DivisionVotes()
  const guessed = new Map<string, number>()
  eachDividedToken(raw, divided, (token, words, firstWord) => {
    const written = tokenIn(raw, token)
    if (guessedWords?.[firstWord]) guessed.set(written, (guessed.get(written) ?? 0) + 1)
    else votes.add(written, words)
  })
  return { votes, guessed }
}

/** The commonest division of each token, in letters. */
export function examplesFrom(sources: Iterable<DivisionVotes>, language: string): Map<string, readonly string[]> {
  const votes = new DivisionVotes()
  for (const source of sources)
    for (const { token, words, count } of source) {
      const letters = lettersOfToken(token, language)
      if (letters === undefined || words.length > SPLIT_LIMITS.words) continue
      const own = words.length > 1 ? words.map((word) => lettersOf(word, language)) : [letters]
      if (own.every((word) => word !== '' && !/\s/.test(word))) votes.add(letters, own, count)
    }
  return votes.winners()
}

export const NO_LESSONS: Lessons = { tokens: new Map(), examples: new Map() }

export interface MoreLessons {
  /** As they are written. */
  readonly tokens?: Iterable<readonly [token: string, count: number]>
  /** Of divided files. Their tokens are counted too, and the earlier examples come before theirs. */
  readonly files?: readonly DivisionVotes[]
}

export function withMoreLessons(earlier: Lessons, { tokens = [], files = [] }: MoreLessons, language: string): Lessons {
  const counts = new Map(earlier.tokens)
  function count(token: string, occurrences: number): void {
    const letters = lettersOfToken(token, language)
    if (letters !== undefined) counts.set(letters, (counts.get(letters) ?? 0) + occurrences)
  }
  for (const [token, occurrences] of tokens) count(token, occurrences)
  for (const file of files) for (const division of file) count(division.token, division.count)
  const examples = new Map(earlier.examples)
  for (const [letters, words] of examplesFrom(files, language)) if (!examples.has(letters)) examples.set(letters, words)
  return { tokens: counts, examples }
}
