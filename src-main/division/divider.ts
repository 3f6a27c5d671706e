// What was learned about division, as plain data that divides any token without the text.
import { cached } from '../cached'
import { evidenceKey } from '../classifier/ranker'
import { candidateFinder } from './candidates'
import { type Adder, COUNT, countCandidates, countExample, countLinks, countToken } from './counts'
import { choiceOf, priorOf, scorerOf } from './evidence'
import {
  countGuesses,
  guesser,
  guessesOf,
  type LearnedDivision,
  type StudiedToken,
  suggestionsFrom,
  teachesDivision,
} from './learn'
import { pieceOf, piecesIn, type PlainPiece, wordsOf } from './pieces'
import { Tally } from './tally'

/** Numbers by hashed keys. */
interface KeyedNumbers {
  readonly keys: Int32Array
  readonly values: Float32Array
}

/** Tokens and words are in the letters of `lettersOf`. */
export interface Divider {
  /** The tokens of the text that it was learned from, where the rest of it would divide them otherwise. */
  readonly known: ReadonlyMap<string, readonly string[]>
  readonly shown: readonly PlainPiece[]
  readonly proposed: readonly PlainPiece[]
  readonly contractions: ReadonlyMap<string, readonly string[]>
  readonly links: KeyedNumbers
  readonly counts: KeyedNumbers
  readonly guessed: KeyedNumbers
  readonly weights: KeyedNumbers
}

function* entriesOf({ keys, values }: KeyedNumbers): Generator<[number, number]> {
  for (let at = 0; at < keys.length; at++) yield [keys[at], values[at]]
}

function ranking(divider: Omit<Divider, 'known'>): (letters: string) => readonly string[] {
  const model = {
    counts: new Tally(entriesOf(divider.counts)),
    guessed: new Tally(entriesOf(divider.guessed)),
  }
  const inventory = {
    shown: divider.shown.map(pieceOf),
    proposed: divider.proposed.map(pieceOf),
    contractions: divider.contractions,
    links: new Tally(entriesOf(divider.links)),
  }
  const candidatesOf = candidateFinder(inventory, model.counts)
  const score = scorerOf(model, new Map(entriesOf(divider.weights)), true)
  return (letters) => {
    const candidates = candidatesOf(letters)
    if (candidates.length === 1) return [letters]
    const guesses = guessesOf(model.counts, score, { letters, occurrences: 0, candidates })
    return guesses[0].probability > 0.5 ? wordsOf(guesses[0].analysis) : suggestionsFrom(guesses)[0].words
  }
}

/** @returns A function that gives the words of a token. */
export const guesserFrom = cached((divider: Divider): ((letters: string) => readonly string[]) => {
  const guess = ranking(divider)
  return (letters) => divider.known.get(letters) ?? guess(letters)
})

/**
 * @param start The divider that the project began with. It stands, except where the examples show something that it lacks.
 * @returns Undefined if there is nothing to divide by.
 */
export function guesserWith(
  learned: LearnedDivision,
  start?: Divider,
): ((letters: string) => readonly string[]) | undefined {
  const own = guesser(learned)
  if (!start) return teachesDivision(learned.lessons) ? own : undefined
  const earlier = guesserFrom(start)
  const known = new Set(start.shown.map((piece) => pieceOf(piece).key))
  const added = new Set(learned.model.inventory.shown.flatMap(({ key }) => (known.has(key) ? [] : key)))
  return (letters) => {
    if (learned.lessons.examples.has(letters)) return learned.lessons.examples.get(letters) ?? [letters]
    const best = learned.studied.get(letters)?.guesses[0].analysis
    const usesNewPiece = best && piecesIn(best).some(({ key }) => added.has(key))
    return usesNewPiece && own(letters).length > earlier(letters).length ? own(letters) : earlier(letters)
  }
}

/** Something that only withheld tokens have is kept if this many of them do. It is then a part of words, and no word. */
const LEAST_WITHHELD_TOKENS = 3

/** For each key of the model, how many tokens have it. An open token counts as enough by itself. */
function supportOf({ model, studied }: LearnedDivision, isOpen: (token: StudiedToken) => boolean): Tally {
  const support = new Tally()
  const keys = new Set<number>()
  const own: Adder = { add: (key) => void keys.add(key) }
  function gather(token: StudiedToken): void {
    const { letters, candidates, right } = token
    countToken(own, letters, 1)
    countCandidates(own, letters, candidates)
    countGuesses(own, token, 1)
    if (!right) return
    countExample(own, right, candidates, 1)
    countLinks(own, right, 1)
    for (const { key } of piecesIn(right)) keys.add(key)
    const choice = choiceOf(model, token)
    for (let at = 0; at < choice.count; at++) choice.describe(at, own.add)
  }
  for (const token of studied.values()) {
    keys.clear()
    gather(token)
    const amount = isOpen(token) ? LEAST_WITHHELD_TOKENS : 1
    for (const key of keys) support.add(key, amount)
  }
  for (const { writtenKey } of [...model.inventory.shown, ...model.inventory.proposed])
    support.add(evidenceKey(COUNT.edge, writtenKey), LEAST_WITHHELD_TOKENS)
  return support
}

const plain = ({ side, written, words, added }: PlainPiece): PlainPiece => ({ side, written, words, added })

/** Both are in the letters of `lettersOf`. */
export interface Openness {
  /** The tokens that a person has divided. */
  readonly answered: ReadonlySet<string>
  /** The words that a saved tagger may have. */
  readonly forms: ReadonlySet<string>
}

function rankingPartsOf(
  learned: LearnedDivision,
  isOpen: (letters: string) => boolean,
  forms: Openness['forms'],
): Omit<Divider, 'known'> {
  const { model } = learned
  const { inventory } = model
  const support = supportOf(
    learned,
    ({ letters, guesses }) => isOpen(letters) || wordsOf(guesses[0].analysis).every((word) => forms.has(word)),
  )
  const prior = priorOf(false)
  const isKept = (key: number): boolean => support.get(key) >= LEAST_WITHHELD_TOKENS || prior.has(key)
  function kept(entries: Iterable<readonly [number, number]>): KeyedNumbers {
    const own = [...entries].filter(([key]) => isKept(key)).sort(([a], [b]) => a - b)
    return { keys: Int32Array.from(own, ([key]) => key), values: Float32Array.from(own, ([, value]) => value) }
  }
  return {
    shown: inventory.shown
      .filter(({ key }) => isKept(key))
      .sort((a, b) => a.key - b.key)
      .map(plain),
    proposed: inventory.proposed.map(plain),
    contractions: new Map([...inventory.contractions].filter(([letters]) => isOpen(letters)).sort()),
    links: kept(inventory.links),
    counts: kept(model.counts),
    guessed: kept(model.guessed ?? []),
    weights: kept(model.ranker),
  }
}

/**
 * It spells out no token that occurs once, unless a person has divided it, and has not even a hash of a word that only such
 * a token has. Its lists are sorted, because the order of the text would spell out sentences.
 * @returns Undefined if nothing has taught a division.
 */
export function dividerOf(
  learned: LearnedDivision,
  { answered, forms }: Openness,
  start?: Divider,
): Divider | undefined {
  const { lessons, studied } = learned
  const guess = guesserWith(learned, start)
  if (!guess) return undefined
  const isOpen = (letters: string): boolean => (lessons.tokens.get(letters) ?? 0) > 1 || answered.has(letters)
  const rest = start ?? rankingPartsOf(learned, isOpen, forms)
  const ranked = ranking(rest)
  const tokens = [...new Set([...studied.keys(), ...lessons.examples.keys()])].filter(isOpen)
  const known = new Map([...(start?.known ?? []), ...tokens.map((letters) => [letters, guess(letters)] as const)])
  const differing = [...known].filter(([letters, words]) => words.join(' ') !== ranked(letters).join(' '))
  return { ...rest, known: new Map(differing.sort()) }
}
