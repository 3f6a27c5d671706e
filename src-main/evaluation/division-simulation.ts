// Simulates a user who answers questions about words from a divided text. The learner sees it only through the answers.
import type { Tokenising } from '../corpus/tokenise'
import { type TokenisedText, tokenIn } from '../corpus/tokenised-text'
import { dividedTexts } from '../division/dividing'
import { guesser, learnDivision } from '../division/learn'
import { countTokens, eachDividedToken, NO_LESSONS, rawTokensOf, withMoreLessons } from '../division/lessons'
import { lettersOfToken } from '../division/lessons'
import { lettersOf } from '../division/letters'
import { chooseTokens, occurrenceToAsk } from '../division/questions'
import { seededRandom } from '../random'
import { wordF1 } from './alignment'
import { type CurvePoint, type LearningCurve, nextStop } from './simulation'

export interface DivisionScenario {
  readonly gold: readonly TokenisedText[]
  readonly tokenising: Tokenising
  readonly budget: number
  readonly seed: number
  /** The share of answers that are wrong: "one word" for a token of several, or a cut at a random place. */
  readonly errorRate?: number
}

/** By a token's letters: its gold words wherever it occurs. */
function goldWordsOf(
  gold: readonly TokenisedText[],
  raw: readonly TokenisedText[],
  language: string,
): Map<string, string[][]> {
  const occurrences = new Map<string, string[][]>()
  gold.forEach((text, at) =>
    eachDividedToken(raw[at], text, (token, words) => {
      const letters = lettersOfToken(tokenIn(raw[at], token), language)
      if (letters !== undefined && !occurrences.get(letters)?.push(words)) occurrences.set(letters, [words])
    }),
  )
  return occurrences
}

/** The accuracy of each point is the F1 of all the words, the answered ones included. No split rule is used. */
export function simulateDivision(scenario: DivisionScenario, onPoint?: (point: CurvePoint) => void): LearningCurve {
  const { gold, tokenising, budget, errorRate = 0 } = scenario
  const { language } = tokenising
  const random = seededRandom(scenario.seed)
  const raw = gold.map((text) => rawTokensOf(text, tokenising))
  const { tokens } = withMoreLessons(NO_LESSONS, { tokens: countTokens(raw) }, language)
  const goldWords = goldWordsOf(gold, raw, language)
  function answer(letters: string): string[] {
    // A token that is only a part of a gold word needs a join, which is not learned.
    const words = occurrenceToAsk(goldWords.get(letters) ?? [[letters]])
    const right = words.length > 1 ? words.map((word) => lettersOf(word, language).replace(/\s/g, '')) : [letters]
    if (random() >= errorRate || letters.length < 2) return right
    const cut = 1 + Math.floor(random() * (letters.length - 1))
    return right.length > 1 ? [letters] : [letters.slice(0, cut), letters.slice(cut)]
  }

  const examples = new Map<string, readonly string[]>()
  const points: CurvePoint[] = []
  const texts = raw.map((text) => ({ text }))
  for (;;) {
    const learned = learnDivision({ tokens, examples })
    const found = dividedTexts(texts, { rules: [], language }, guesser(learned))
    points.push({ labels: examples.size, accuracy: wordF1(gold, found) })
    onPoint?.(points[points.length - 1])
    const asked = chooseTokens(learned, nextStop(examples.size, budget) - examples.size, () => true)
    if (asked.length === 0) return { strategy: 'learner', usesGold: true, points }
    for (const letters of asked) examples.set(letters, answer(letters))
  }
}
