// What was learned about division, as plain data that divides any token without the text.
import { cached } from '../cached'
import { evidenceKey } from '../classifier/ranker'
import { isAddress } from '../corpus/withheld'
import { candidateFinder } from './candidates'
import { type Adder, COUNT, countCandidates, countExample, countLinks, countToken } from './counts'
import { choiceOf, priorOf } from './evidence'
import { countGuesses, guesser, guessesOf, type LearnedDivision, type StudiedToken, suggestionsFrom } from './learn'
import { pieceOf, piecesIn, type PlainPiece } from './pieces'
import { Tally } from './tally'

/** Numbers by hashed keys. */
export interface KeyedNumbers {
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
    ranker: new Map(entriesOf(divider.weights)),
  }
  const inventory = {
    shown: divider.shown.map(pieceOf),
    proposed: divider.proposed.map(pieceOf),
    contractions: divider.contractions,
    links: new Tally(entriesOf(divider.links)),
  }
  const candidatesOf = candidateFinder(inventory, model.counts)
  return (letters) => {
    const candidates = candidatesOf(letters)
    if (candidates.length === 1) return [letters]
    return suggestionsFrom(guessesOf(model, { letters, occurrences: 0, candidates }))[0].words
  }
}

/** @returns A function that gives the words of a token. */
export const guesserFrom = cached((divider: Divider): ((letters: string) => readonly string[]) => {
  const guess = ranking(divider)
  return (letters) => divider.known.get(letters) ?? guess(letters)
})

/** Something that only withheld tokens have is kept if this many of them do. It is then a part of words, and no word. */
const LEAST_WITHHELD_TOKENS = 3

/** For each key of the model, how many tokens have it. An open token counts as enough by itself. */
function supportOf({ model, studied }: LearnedDivision, isOpen: (letters: string) => boolean): Tally {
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
    const amount = isOpen(token.letters) ? LEAST_WITHHELD_TOKENS : 1
    for (const key of keys) support.add(key, amount)
  }
  for (const { writtenKey } of [...model.inventory.shown, ...model.inventory.proposed])
    support.add(evidenceKey(COUNT.edge, writtenKey), LEAST_WITHHELD_TOKENS)
  return support
}

const plain = ({ side, written, words, added }: PlainPiece): PlainPiece => ({ side, written, words, added })

/**
 * It holds nothing, not even a hash, that comes only from a token which occurs once and has no label. Its lists are
 * sorted, because the order of the text would spell out sentences.
 * @param labelled The tokens that a person has divided, or whose words have labels.
 */
export function dividerOf(learned: LearnedDivision, labelled: ReadonlySet<string>): Divider {
  const { lessons, model, studied } = learned
  const { inventory } = model
  const isOpen = (letters: string): boolean =>
    ((lessons.tokens.get(letters) ?? 0) > 1 || labelled.has(letters)) && !isAddress(letters)
  const support = supportOf(learned, isOpen)
  const isKept = (key: number): boolean => support.get(key) >= LEAST_WITHHELD_TOKENS
  function kept(entries: Iterable<readonly [number, number]>, isAlwaysKept?: (key: number) => boolean): KeyedNumbers {
    const own = [...entries].filter(([key]) => isKept(key) || isAlwaysKept?.(key)).sort(([a], [b]) => a - b)
    return { keys: Int32Array.from(own, ([key]) => key), values: Float32Array.from(own, ([, value]) => value) }
  }
  const prior = priorOf(false)
  const rest = {
    shown: inventory.shown
      .filter(({ key }) => isKept(key))
      .sort((a, b) => a.key - b.key)
      .map(plain),
    proposed: inventory.proposed.map(plain),
    contractions: new Map([...inventory.contractions].filter(([letters]) => isOpen(letters)).sort()),
    links: kept(inventory.links),
    counts: kept(model.counts),
    guessed: kept(model.guessed ?? []),
    weights: kept(model.ranker, (key) => prior.has(key)),
  }
  const ranked = ranking(rest)
  const guess = guesser(learned)
  const known = new Map<string, readonly string[]>()
  for (const letters of new Set([...studied.keys(), ...lessons.examples.keys()].filter(isOpen).sort())) {
    const words = guess(letters)
    if (words.join(' ') !== ranked(letters).join(' ')) known.set(letters, words)
  }
  return { ...rest, known }
}
