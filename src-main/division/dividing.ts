// Decides the words of every token: a person's division comes first, then a split rule, and then the learner.
import { Speller, splitKeyOf } from '../corpus/speller'
import { type SplitRule, tokenSplitter } from '../corpus/split-rules'
import { checkWordCount } from '../corpus/tokenise'
import { DivisionBuilder, formsOfToken, type TokenisedText, tokenIn } from '../corpus/tokenised-text'
import { formsOf } from './letters'
import { lettersOfToken } from './lessons'

/** From a token's letters to those of its words. */
export type Guesser = (letters: string) => readonly string[] | undefined

export interface Splitting {
  readonly rules: readonly SplitRule[]
  readonly language: string
  /** The tokens in the rest of the project. Rules with `rest: 'known'` look for the rest of a token among them. */
  readonly otherTokens?: readonly string[]
  /** If true, only `otherTokens` count as known, so that a sentence's words do not depend on the text read with it. */
  readonly knowsOnlyOthers?: boolean
  /** By their letters, the words of tokens that the project holds. Only a rule without a condition comes before them. */
  readonly held?: ReadonlyMap<string, readonly string[]>
}

export interface SplittableText {
  readonly text: TokenisedText
  /** The start offsets of the tokens that must keep their words, or 'all'. */
  readonly fixed?: ReadonlySet<number> | 'all'
  /** Whether its file has divided it, so that only split rules may change it. */
  readonly isDivided?: boolean
  /**
   * The same text as it was divided under other rules. A token that neither those nor the new rules concern keeps its
   * words, so a change of the rules brings in nothing that the learner has only offered.
   */
  readonly earlier?: { readonly text: TokenisedText; readonly rules: readonly SplitRule[] }
}

export const needsKnownTokens = (rules: readonly SplitRule[]): boolean => rules.some(({ rest }) => rest)

function memoised<Value>(make: (token: string) => Value): (token: string) => Value {
  const values = new Map<string, Value>()
  return (token) => {
    const known = values.get(token)
    if (known !== undefined || values.has(token)) return known as Value
    const value = make(token)
    values.set(token, value)
    return value
  }
}

/** @returns A function that gives a token's words as forms, or undefined if the guesser has none. */
export function wordsBy(guess: Guesser, language: string): (token: string) => readonly string[] | undefined {
  const speller = new Speller(language)
  return memoised((token) => {
    const letters = lettersOfToken(token, language)
    const words = letters === undefined ? undefined : guess(letters)
    return words && formsOf(words, token, speller)
  })
}

function knownKeysOf(texts: readonly SplittableText[], splitting: Splitting): Set<string> {
  const tokens = new Set(splitting.otherTokens)
  for (const { text } of splitting.knowsOnlyOthers ? [] : texts)
    for (let word = 0; word < text.starts.length; word++) tokens.add(tokenIn(text, word))
  return new Set(Array.from(tokens, (token) => splitKeyOf(token, splitting.language)))
}

/** @returns The same text, not copied, if it had no token of several words and gets none. */
function withWords(old: TokenisedText, wordsAt: (word: number) => readonly string[] | undefined): TokenisedText {
  const { starts, ends, sentenceStarts } = old
  const builder = new DivisionBuilder()
  for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
    for (let word = sentenceStarts[sentence - 1]; word < sentenceStarts[sentence]; word++)
      if (word === 0 || starts[word] !== starts[word - 1]) builder.addToken(starts[word], ends[word], wordsAt(word))
    builder.endSentence()
    checkWordCount(builder.wordCount)
  }
  return !old.parts && builder.wordCount === starts.length ? old : builder.build(old.text)
}

/** Divides each token that is not fixed, replacing any earlier division. */
export function dividedTexts(texts: readonly SplittableText[], splitting: Splitting, guess?: Guesser): TokenisedText[] {
  const { rules, language, held } = splitting
  let known: Set<string> | undefined
  const isKnown = (key: string): boolean => (known ??= knownKeysOf(texts, splitting)).has(key)
  const byRules = (some: readonly SplitRule[], knows = isKnown): ((token: string) => readonly string[] | undefined) => {
    const split = tokenSplitter(some, language, knows)
    return some.length > 0 ? memoised((token) => split(token)?.words) : () => undefined
  }
  const ruled = byRules(rules)
  const earlierRules = texts.find(({ earlier }) => earlier)?.earlier?.rules ?? []
  const ruledEarlier = byRules(earlierRules)
  const ruledIfKnown = byRules(rules, () => true)
  const ruledIfUnknown = byRules(rules, () => false)
  const asInProject = held && wordsBy((letters) => held.get(letters), language)
  const asHeld =
    asInProject &&
    memoised((token) => {
      const certain = ruledIfUnknown(token)
      return certain && certain.join(' ') === ruledIfKnown(token)?.join(' ') ? undefined : asInProject(token)
    })
  const learned = guess && wordsBy(guess, language)

  let wordCount = 0
  return texts.map(({ text, fixed, isDivided, earlier }) => {
    if (fixed === 'all' || !(rules.length > 0 || held || learned || text.parts || earlier?.text.parts)) return text
    const { starts, ends } = text
    let old = 0
    function asEarlier(word: number, token: string): readonly string[] | undefined {
      if (!earlier || ruledEarlier(token)) return undefined
      while (earlier.text.starts[old] < starts[word]) old++
      const isSame = earlier.text.starts[old] === starts[word] && earlier.text.ends[old] === ends[word]
      return isSame ? formsOfToken(earlier.text, old) : undefined
    }
    const divided = withWords(text, (word) => {
      if (fixed?.has(starts[word])) return formsOfToken(text, word)
      const token = tokenIn(text, word)
      if (isDivided) return ruled(token)
      return asHeld?.(token) ?? ruled(token) ?? asEarlier(word, token) ?? learned?.(token)
    })
    checkWordCount((wordCount += divided.starts.length))
    return divided
  })
}
