// Learns to divide tokens from examples and from the text. Each pass ranks every token's candidates, with what the pass
// before it made of all the other tokens as evidence.
import { indexOfMax, normalise } from '../arrays'
import { type Example, fitRanker, type Ranker } from '../classifier/ranker'
import { candidateFinder, type Inventory } from './candidates'
import { type Adder, countCandidates, countExample, countGuess, countToken } from './counts'
import { choiceOf, type Counted, isWarranted, priorOf, type Scorer, scorerOf, type Token } from './evidence'
import { analysesOf, inventoryOf } from './inventory'
import { type Analysis, wordsOf } from './pieces'
import { Tally } from './tally'

/** Tokens and words are in the letters of `lettersOf`. */
export interface Lessons {
  /** How often each token occurs. It has every example too. */
  readonly tokens: ReadonlyMap<string, number>
  /** The words of some tokens, the most important first. */
  readonly examples: ReadonlyMap<string, readonly string[]>
}

export interface Guess {
  readonly analysis: Analysis
  readonly probability: number
}

export interface StudiedToken extends Token {
  /** Only an example has it. */
  readonly right?: Analysis
  /** The likeliest first. */
  guesses: readonly Guess[]
  /** What the last pass took as evidence from this token. */
  counted: readonly Guess[]
}

interface DivisionModel extends Counted {
  readonly inventory: Inventory
  readonly ranker: Ranker<number>
}

export interface LearnedDivision {
  readonly lessons: Lessons
  readonly model: DivisionModel
  readonly studied: ReadonlyMap<string, StudiedToken>
}

/** These keep learning to a few seconds. The rarer tokens of a large text are divided as new ones would be. */
const MOST = { studied: 40_000, examples: 20_000, fitted: 5000 }
const PASSES = 3
const PENALTY = 0.8
const LEAST_COUNTED = 0.03
const LEAST_SUGGESTED = 0.005
const NEGLIGIBLE = 1e-4
const MOST_GUESSES = 6

/** A ranker that has seen no divided token must divide none. */
export const teachesDivision = ({ examples }: Pick<Lessons, 'examples'>): boolean =>
  [...examples.values()].some((words) => words.length > 1)

/** Scales them down until all together are at most half as likely as the best candidate that is warranted. */
function demoteUnwarranted(counts: Tally, candidates: readonly Analysis[], probabilities: Float64Array): void {
  const unwarranted: number[] = []
  let total = 0
  let best = Number.MIN_VALUE
  probabilities.forEach((probability, at) => {
    if (at > 0 && probability < NEGLIGIBLE) return
    if (isWarranted(counts, candidates[at])) best = Math.max(best, probability)
    else {
      unwarranted.push(at)
      total += probability
    }
  })
  if (total <= best / 2) return
  for (let at = 1; at < probabilities.length; at++) if (probabilities[at] < NEGLIGIBLE) probabilities[at] = 0
  for (const at of unwarranted) probabilities[at] *= best / 2 / total
  normalise(probabilities)
}

export function guessesOf(counts: Tally, score: Scorer, token: Token): Guess[] {
  const probabilities = score(token)
  demoteUnwarranted(counts, token.candidates, probabilities)
  const best = indexOfMax(probabilities)
  const guesses: Guess[] = []
  token.candidates.forEach((analysis, at) => {
    if (at === best || probabilities[at] >= LEAST_SUGGESTED) guesses.push({ analysis, probability: probabilities[at] })
  })
  return guesses.sort((a, b) => b.probability - a.probability).slice(0, MOST_GUESSES)
}

export function countGuesses(counts: Adder, { counted }: StudiedToken, sign: number): void {
  for (const { analysis, probability } of counted)
    if (probability >= LEAST_COUNTED) countGuess(counts, analysis, sign * probability)
}

/** While an example is being described, the counts are without it, as they are without the answer for any other token. */
function* examplesAmong(tokens: readonly StudiedToken[], { counts, guessed }: Counted): Generator<Example<number>> {
  for (const token of tokens) {
    const { right, candidates } = token
    if (!right) continue
    const count = (sign: number): void => {
      countExample(counts, right, candidates, sign)
      if (guessed) countGuesses(guessed, token, sign)
    }
    const words = wordsOf(right).join(' ')
    count(-1)
    yield { ...choiceOf({ counts, guessed }, token), isRight: (at) => wordsOf(candidates[at]).join(' ') === words }
    count(1)
  }
}

function runPass(tokens: readonly StudiedToken[], counts: Tally, isFirst: boolean): Omit<DivisionModel, 'inventory'> {
  const guessed = isFirst ? undefined : new Tally()
  for (const token of tokens) {
    token.counted = token.guesses
    if (guessed) countGuesses(guessed, token, 1)
  }
  const examples = examplesAmong(tokens.slice(0, MOST.fitted), { counts, guessed })
  const model = { counts, guessed, ranker: fitRanker(examples, { prior: priorOf(isFirst), penalty: PENALTY }) }
  const score = scorerOf(model, model.ranker, false)
  for (const token of tokens) {
    if (token.right || token.candidates.length === 1) continue
    if (guessed) countGuesses(guessed, token, -1)
    token.guesses = guessesOf(counts, score, token)
    if (guessed) countGuesses(guessed, token, 1)
  }
  return model
}

/** The examples come first. */
function tokensToStudy(tokens: Lessons['tokens'], analyses: ReadonlyMap<string, Analysis>): string[] {
  const others = [...tokens].filter(([token]) => !analyses.has(token))
  if (tokens.size > MOST.studied) others.sort((a, b) => b[1] - a[1]).length = MOST.studied - analyses.size
  return [...analyses.keys(), ...others.map(([token]) => token)]
}

export function learnDivision(lessons: Lessons): LearnedDivision {
  const counts = new Tally()
  const analyses = analysesOf(new Map([...lessons.examples].slice(0, MOST.examples)))
  const chosen = new Map(
    tokensToStudy(lessons.tokens, analyses).map((token) => [token, lessons.tokens.get(token) ?? 1]),
  )
  for (const [letters, occurrences] of chosen) countToken(counts, letters, occurrences)
  const inventory = inventoryOf(chosen, analyses, counts)
  const candidatesOf = candidateFinder(inventory, counts)
  // Until an example is divided, every guess is the whole token. Ranking them all would only delay the first question.
  const teaches = teachesDivision(lessons)
  const tokens = Array.from(chosen, ([letters, occurrences]): StudiedToken => {
    const right = analyses.get(letters)
    const candidates = teaches || right ? candidatesOf(letters) : [{ fronts: [], backs: [], host: letters }]
    countCandidates(counts, letters, candidates)
    if (right) countExample(counts, right, candidates, 1)
    const guesses = [{ analysis: right ?? candidates[0], probability: 1 }]
    return { letters, occurrences, candidates, right, guesses, counted: guesses }
  })
  let model = runPass(tokens, counts, true)
  const passes = teaches ? PASSES : 1
  for (let pass = 1; pass < passes; pass++) model = runPass(tokens, counts, false)
  return { lessons, model: { ...model, inventory }, studied: new Map(tokens.map((token) => [token.letters, token])) }
}

export interface Suggestion {
  readonly words: readonly string[]
  readonly probability: number
}

/** Analyses that differ only in which word is the host make one suggestion. */
export function suggestionsFrom(guesses: readonly Guess[]): Suggestion[] {
  const byWords = new Map<string, Suggestion>()
  for (const { analysis, probability } of guesses) {
    const words = wordsOf(analysis)
    const name = guesses.length > 1 ? words.join(' ') : ''
    byWords.set(name, { words, probability: probability + (byWords.get(name)?.probability ?? 0) })
  }
  return [...byWords.values()].sort((a, b) => b.probability - a.probability)
}

/** @returns A function that gives a token's likeliest divisions, the best first. */
export function suggester({ lessons, model, studied }: LearnedDivision): (letters: string) => Suggestion[] {
  const candidatesOf = candidateFinder(model.inventory, model.counts)
  const score = scorerOf(model, model.ranker, true)
  const teaches = teachesDivision(lessons)
  return (letters) => {
    const words = lessons.examples.get(letters)
    if (words) return [{ words, probability: 1 }]
    const guesses = teaches ? studied.get(letters)?.guesses : undefined
    return suggestionsFrom(
      guesses ?? guessesOf(model.counts, score, { letters, occurrences: 0, candidates: candidatesOf(letters) }),
    )
  }
}

/** @returns A function that gives the words of a token. */
export function guesser(learned: LearnedDivision): (letters: string) => readonly string[] {
  const suggest = suggester(learned)
  return teachesDivision(learned.lessons) ? (letters) => suggest(letters)[0].words : (letters) => [letters]
}
