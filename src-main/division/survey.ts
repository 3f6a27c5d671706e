// What the answers so far would change in a project, and what to ask next.
import { Speller } from '../corpus/speller'
import { tokenSplitter } from '../corpus/split-rules'
import { formsOfToken, type TokenisedText, tokenIn } from '../corpus/tokenised-text'
import { guesserWith } from './divider'
import { dividedTexts, type Guesser } from './dividing'
import { learnDivision, type LearnedDivision, suggester, teachesDivision } from './learn'
import { lettersOfToken } from './lessons'
import { formsOf } from './letters'
import { lessonsOf, type Material } from './material'
import { chooseTokens, occurrenceToAsk } from './questions'

export interface DivisionSuggestion {
  readonly words: readonly string[]
  /** Null where nothing has estimated one. */
  readonly probability: number | null
}

/** A token of the material: the position of its text, and the number of its first word there. */
interface TokenPlace {
  readonly text: number
  readonly word: number
}

interface SurveyedQuestion extends TokenPlace {
  readonly occurrences: number
  /** The likeliest first. The whole token is always among them. */
  readonly suggestions: readonly DivisionSuggestion[]
}

/** The occurrences of one spelling that would change in the same way. */
interface TokenChange {
  readonly token: string
  readonly now: readonly string[]
  readonly then: readonly string[]
  count: number
}

export interface Survey {
  readonly questions: readonly SurveyedQuestion[]
  /** The most frequent first. */
  readonly changes: readonly TokenChange[]
  /** Each text as the changes would leave it, or null if it has none. */
  readonly divided: readonly (TokenisedText | null)[]
  /** If it was asked for: the share of all tokens whose words the last `RECENT_ANSWERS` answers have changed. */
  readonly recentChange?: number
}

export const RECENT_ANSWERS = 20
const MOST_SUGGESTIONS = 5

function noteChanges(old: TokenisedText, next: TokenisedText, changes: Map<string, TokenChange>): boolean {
  let hasChanged = false
  for (let was = 0, word = 0; old !== next && was < old.starts.length;) {
    const isWhole = old.starts[was] !== old.starts[was + 1] && next.starts[word] !== next.starts[word + 1]
    const now = isWhole ? [''] : formsOfToken(old, was)
    const then = isWhole ? now : formsOfToken(next, word)
    if (now.length !== then.length || now.some((form, at) => form !== then[at])) {
      const token = tokenIn(old, was)
      const name = [token, ...now].join('\n')
      const change = changes.get(name) ?? { token, now, then, count: 0 }
      changes.set(name, change)
      change.count++
      hasChanged = true
    }
    was += now.length
    word += then.length
  }
  return hasChanged
}

/** By a token's letters: the places where it could be asked about. */
function openPlacesIn({ texts, rules, skipped, tokenising: { language } }: Material): Map<string, TokenPlace[]> {
  const split = tokenSplitter(rules, language, () => false)
  const byLetters = new Map<string, TokenPlace[]>()
  const passed = new Set(skipped.map((token) => lettersOfToken(token, language)))
  function listFor(token: string): TokenPlace[] | null {
    const letters = lettersOfToken(token, language)
    if (letters === undefined || passed.has(letters) || (rules.length > 0 && split(token))) return null
    const list = byLetters.get(letters) ?? []
    byLetters.set(letters, list)
    return list
  }
  const byToken = new Map<string, TokenPlace[] | null>()
  texts.forEach(({ text, kind, isBackground, protectedTokens }, at) => {
    for (let word = 0; kind === 'raw' && !isBackground && word < text.starts.length; word++) {
      const start = text.starts[word]
      if ((word > 0 && start === text.starts[word - 1]) || protectedTokens.has(start)) continue
      const token = tokenIn(text, word)
      if (!byToken.has(token)) byToken.set(token, listFor(token))
      byToken.get(token)?.push({ text: at, word })
    }
  })
  return byLetters
}

function questionsOf(
  material: Material,
  learned: LearnedDivision,
  guess: Guesser | undefined,
  count: number,
): SurveyedQuestion[] {
  if (count === 0) return []
  const places = openPlacesIn(material)
  const speller = new Speller(material.tokenising.language)
  const suggest = suggester(learned)
  const isEstimated = teachesDivision(learned.lessons) && !material.start
  return chooseTokens(learned, count, (letters) => places.has(letters)).map((letters) => {
    const own = places.get(letters) ?? []
    const place = occurrenceToAsk(own)
    const token = tokenIn(material.texts[place.text].text, place.word)
    const ranked = suggest(letters)
    const best = guess?.(letters) ?? [letters]
    const byName = new Map([best, ...ranked.map(({ words }) => words)].map((words) => [words.join(' '), words]))
    const likeliest = new Map([...byName].slice(0, MOST_SUGGESTIONS - 1)).set(letters, [letters])
    const suggestions = Array.from(likeliest, ([name, words]) => ({
      words: formsOf(words, token, speller),
      probability: isEstimated ? (ranked.find((other) => other.words.join(' ') === name)?.probability ?? 0) : null,
    }))
    return { ...place, occurrences: own.length, suggestions }
  })
}

function recentChangeOf(material: Material, { lessons }: LearnedDivision, guess: Guesser | undefined): number {
  const earlier = learnDivision(lessonsOf({ ...material, answers: material.answers.slice(0, -RECENT_ANSWERS) }))
  const guessEarlier = guesserWith(earlier, material.start)
  let changed = 0
  let total = 0
  for (const [letters, count] of lessons.tokens) {
    total += count
    if ((guess?.(letters)?.join(' ') ?? letters) !== (guessEarlier?.(letters).join(' ') ?? letters)) changed += count
  }
  return changed && changed / total
}

export interface SurveyRequest {
  readonly material: Material
  /** Of questions. */
  readonly count: number
  /** It takes as long again as the rest. */
  readonly measuresRecentChange?: boolean
}

export function survey({ material, count, measuresRecentChange }: SurveyRequest): Survey {
  const { texts, rules, tokenising } = material
  if (!texts.some(({ kind }) => kind === 'raw')) return { questions: [], changes: [], divided: texts.map(() => null) }
  const learned = learnDivision(lessonsOf(material))
  const guess = guesserWith(learned, material.start)
  const next = dividedTexts(
    texts.map(({ text, kind, protectedTokens }) => ({ text, fixed: kind === 'raw' ? protectedTokens : 'all' })),
    { rules, language: tokenising.language },
    guess,
  )
  const changes = new Map<string, TokenChange>()
  const divided = next.map((text, at) => (noteChanges(texts[at].text, text, changes) ? text : null))
  return {
    questions: questionsOf(material, learned, guess, count),
    changes: [...changes.values()].sort((a, b) => b.count - a.count),
    divided,
    recentChange: measuresRecentChange ? recentChangeOf(material, learned, guess) : undefined,
  }
}
