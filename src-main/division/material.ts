// All that a project knows about its words, as plain data for another thread.
import type { SplitRule } from '../corpus/split-rules'
import type { Tokenising } from '../corpus/tokenise'
import { formsOfToken, type TokenisedText, tokenIn } from '../corpus/tokenised-text'
import type { Divider } from './divider'
import type { Lessons } from './learn'
import { countTokens, divisionsIn, DivisionVotes, examplesFrom, withMoreLessons } from './lessons'

/**
 * - 'raw': the learner may divide it.
 * - 'teaching': a CoNLL-U file, whose tokens are examples.
 * - 'divided': any other file that came in words.
 */
export type TextKind = 'raw' | 'teaching' | 'divided'

export interface MaterialText {
  readonly text: TokenisedText
  readonly kind: TextKind
  /** The start offsets of the tokens that have someone's work on them. */
  readonly protectedTokens: ReadonlySet<number>
  /** [words]: 1 where a teaching text's division is only a guess, and so is no example. */
  readonly guessedWords?: Uint8Array
  /** Nobody is asked about background text. */
  readonly isBackground: boolean
}

/** As they are written. */
export interface TokenWords {
  readonly token: string
  readonly words: readonly string[]
}

interface Answer extends TokenWords {
  readonly isEverywhere?: boolean
  /** The id of the document, if the answer is for one place. */
  readonly document?: number
}

export interface Material {
  readonly tokenising: Tokenising
  /** The split rules, and after them the divisions that people gave to a token everywhere. */
  readonly rules: readonly SplitRule[]
  readonly texts: readonly MaterialText[]
  /** What people have said, oldest first. An answer for a token everywhere outweighs those for single places. */
  readonly answers: readonly Answer[]
  /** The tokens of checked sentences. */
  readonly checked: readonly TokenWords[]
  /** The tokens that the user would rather not be asked about. */
  readonly skipped: readonly string[]
  /** Of the tagger that the project was started from. */
  readonly start?: Divider
}

/** [words]: 1 for each word that begins in one of the spans, which are in order. */
export function wordsInSpans({ starts }: TokenisedText, spans: readonly (readonly [number, number])[]): Uint8Array {
  let at = 0
  return Uint8Array.from(starts, (start) => {
    while (at < spans.length && spans[at][1] <= start) at++
    return Number(at < spans.length && spans[at][0] <= start)
  })
}

const WEIGHT_OF_EVERYWHERE = 1e6

function votesOf(divisions: Material['answers']): DivisionVotes {
  const votes = new DivisionVotes()
  for (const { token, words, isEverywhere } of divisions)
    votes.add(token, words, isEverywhere ? WEIGHT_OF_EVERYWHERE : 1)
  return votes
}

const textsOf = ({ texts }: Material, wanted: TextKind): TokenisedText[] =>
  texts.flatMap(({ text, kind }) => (kind === wanted ? text : []))

/** Whether anything may have shown the learner a divided token. */
export const canGuess = ({ answers, checked, texts, start }: Material): boolean =>
  !!start ||
  texts.some(({ kind }) => kind === 'teaching') ||
  [...answers, ...checked].some(({ words }) => words.length > 1)

/** For a token that several of them show, answers come first, then checked sentences, and then divided files. */
export function lessonsOf(material: Material): Lessons {
  const { tokenising, answers, checked } = material
  const { language } = tokenising
  const examples = examplesFrom([votesOf(answers)], language)
  for (const [letters, words] of examplesFrom([votesOf(checked)], language))
    if (!examples.has(letters)) examples.set(letters, words)
  const tokens = countTokens(textsOf(material, 'raw'))
  const shown = material.texts
    .filter(({ kind }) => kind === 'teaching')
    .map(({ text, guessedWords }) => divisionsIn(text, tokenising, guessedWords))
  const more = {
    tokens: [...tokens, ...shown.flatMap(({ guessed }) => [...guessed])],
    files: shown.map(({ votes }) => votes),
  }
  return withMoreLessons({ tokens: new Map(), examples }, more, language)
}

/** How the raw texts have each token now. Tokens with work on them may be exceptions, so they count for less. */
export function heldDivisions(material: Material): Map<string, readonly string[]> {
  const votes = new DivisionVotes()
  for (const { text, kind, protectedTokens } of material.texts) {
    for (let word = 0; kind === 'raw' && word < text.starts.length; word++) {
      if (word > 0 && text.starts[word] === text.starts[word - 1]) continue
      votes.add(tokenIn(text, word), formsOfToken(text, word), protectedTokens.has(text.starts[word]) ? 1e-6 : 1)
    }
  }
  return examplesFrom([votes], material.tokenising.language)
}
