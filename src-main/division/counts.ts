// What the text, the examples and the last pass's guesses say about hosts and pieces. Keys are hashes, and spell nothing.
import { evidenceKey, textKey } from '../classifier/ranker'
import { type Analysis, BACK, FRONT, type Piece, piecesIn, type Side } from './pieces'
import type { Tally } from './tally'

export type Adder = Pick<Tally, 'add'>

/** Saved taggers hold keys made from these numbers, so they must not change. */
export const COUNT = {
  /** Occurrences of a host as a token by itself. */
  alone: 1,
  /** Tokens that could have a host, besides pieces. */
  couldHost: 2,
  /** Tokens that begin with some letters. */
  beginning: 3,
  /** Tokens that could have a piece. */
  couldUse: 4,
  /** Examples that could have a piece, and those that do. */
  exampleCouldUse: 5,
  exampleUses: 6,
  exampleHosts: 7,
  /** Tokens in which the last pass found a host, and a piece. */
  hosts: 8,
  uses: 9,
  /** Tokens that are another token with these letters added. */
  edge: 10,
  /** Examples that have any piece. Its only key is 0. */
  dividedExamples: 16,
} as const
const ALL_HOSTS = 15
const LETTER_AFTER = 11
const LINKS_FROM = 12
const LINKS_ON_SIDE = 13
const CHAIN_END = 14
const WORD_EDGE = 1
export const SHORTEST_BEGINNING = 3

export const countOf = (counts: Tally, kind: number, key: number): number =>
  Math.max(0, counts.get(evidenceKey(kind, key)))

/** The keys of the pieces that any candidate has, and of their shapes. */
function pieceKeysIn(candidates: readonly Analysis[]): Set<number> {
  const keys = new Set<number>()
  for (const candidate of candidates)
    for (const { key, shapeKey } of piecesIn(candidate)) {
      keys.add(key)
      if (shapeKey) keys.add(shapeKey)
    }
  return keys
}

export function countToken(counts: Adder, token: string, occurrences: number): void {
  counts.add(evidenceKey(COUNT.alone, textKey(token)), occurrences)
  let beginning = textKey('')
  for (let at = 0; at < token.length; at++) {
    beginning = evidenceKey(beginning, token.charCodeAt(at))
    if (at + 1 >= SHORTEST_BEGINNING) counts.add(evidenceKey(COUNT.beginning, beginning), 1)
  }
}

export function countCandidates(counts: Adder, token: string, candidates: readonly Analysis[]): void {
  if (candidates.length === 1) return
  for (const host of new Set(candidates.map(({ host }) => host)))
    if (host !== token) counts.add(evidenceKey(COUNT.couldHost, textKey(host)), 1)
  for (const key of pieceKeysIn(candidates)) counts.add(evidenceKey(COUNT.couldUse, key), 1)
}

export function countExample(counts: Adder, right: Analysis, candidates: readonly Analysis[], amount: number): void {
  counts.add(evidenceKey(COUNT.exampleHosts, textKey(right.host)), amount)
  for (const key of pieceKeysIn(candidates)) counts.add(evidenceKey(COUNT.exampleCouldUse, key), amount)
  if (piecesIn(right).length > 0) counts.add(evidenceKey(COUNT.dividedExamples, 0), amount)
  for (const key of pieceKeysIn([right])) counts.add(evidenceKey(COUNT.exampleUses, key), amount)
}

function countChain(counts: Adder, side: Side, pieces: readonly Piece[], amount: number): void {
  let previous: number = side
  for (let at = 0; at <= pieces.length; at++) {
    const key = at < pieces.length ? pieces[at].key : CHAIN_END + side
    const from = evidenceKey(LINKS_FROM, previous)
    counts.add(from, amount)
    counts.add(evidenceKey(from, key), amount)
    counts.add(evidenceKey(COUNT.uses, key), amount)
    if (pieces[at]?.shapeKey) counts.add(evidenceKey(COUNT.uses, pieces[at].shapeKey), amount)
    previous = key
  }
  counts.add(evidenceKey(LINKS_ON_SIDE, side), amount * (pieces.length + 1))
}

export function countLinks(counts: Adder, { fronts, backs }: Analysis, amount: number): void {
  countChain(counts, FRONT, fronts, amount)
  countChain(counts, BACK, backs, amount)
}

/** @param amount The guess's probability. A negative one takes the guess out again. */
export function countGuess(counts: Adder, analysis: Analysis, amount: number): void {
  const { host } = analysis
  countLinks(counts, analysis, amount)
  counts.add(evidenceKey(COUNT.hosts, textKey(host)), amount)
  counts.add(evidenceKey(ALL_HOSTS, 0), amount)
  let beforeLast = WORD_EDGE
  let last = WORD_EDGE
  for (let at = 0; at <= host.length; at++) {
    const letter = at < host.length ? host.charCodeAt(at) : WORD_EDGE
    const afterOne = evidenceKey(LETTER_AFTER, last)
    const afterTwo = evidenceKey(afterOne, ~beforeLast)
    counts.add(afterOne, amount)
    counts.add(evidenceKey(afterOne, letter), amount)
    counts.add(afterTwo, amount)
    counts.add(evidenceKey(afterTwo, letter), amount)
    beforeLast = last
    last = letter
  }
}

/** How many sightings the less specific probability is worth. */
const SMOOTHING = 10

const smoothed = (counts: Tally, context: number, outcome: number, otherwise: number): number =>
  (Math.max(0, counts.get(evidenceKey(context, outcome))) + SMOOTHING * otherwise) / (counts.get(context) + SMOOTHING)

const ANY_LETTER = 1 / 30

/** The probability that a new host is spelt so, if each letter depends on the two before it. */
export function spellingProbability(counts: Tally, host: string): number {
  let probability = 1
  let beforeLast = WORD_EDGE
  let last = WORD_EDGE
  for (let at = 0; at <= host.length; at++) {
    const letter = at < host.length ? host.charCodeAt(at) : WORD_EDGE
    const afterOne = evidenceKey(LETTER_AFTER, last)
    const givenOne = smoothed(counts, afterOne, letter, ANY_LETTER)
    probability *= smoothed(counts, evidenceKey(afterOne, ~beforeLast), letter, givenOne)
    beforeLast = last
    last = letter
  }
  return Math.max(probability, 1e-300)
}

export const shareOfHosts = (counts: Tally, hostKey: number): number =>
  countOf(counts, COUNT.hosts, hostKey) / (countOf(counts, ALL_HOSTS, 0) + 1)

/** The log probability of the next piece of a chain, from the outside in. A missing piece is the chain's end. */
export function linkScore(counts: Tally, side: Side, previous: Piece | undefined, piece: Piece | undefined): number {
  const key = piece?.key ?? CHAIN_END + side
  // A new piece with a mark is as likely as others of its shape, and its letters.
  const unseen = piece?.shapeKey
    ? 0.3 * (0.1 + countOf(counts, COUNT.uses, piece.shapeKey)) * 0.1 ** (piece.written.length - 1)
    : 0.5
  const anywhere = (countOf(counts, COUNT.uses, key) + unseen) / (countOf(counts, LINKS_ON_SIDE, side) + 20)
  return Math.log(smoothed(counts, evidenceKey(LINKS_FROM, previous?.key ?? side), key, anywhere))
}
