// What speaks for and against a candidate division.
import { type Choice, evidenceKey, type Note, type Ranker, softmax, textKey } from '../classifier/ranker'
import { COUNT, countOf, linkScore, shareOfHosts, SHORTEST_BEGINNING, spellingProbability } from './counts'
import { type Analysis, BACK, FRONT, type Piece, piecesIn, shapeOf, type Side } from './pieces'
import { Tally } from './tally'

/**
 * Each kind of evidence, with its weight before any example. These trust what the text says, so that a few answers
 * already help. A saved tagger knows the kinds by their names.
 */
const PRIOR = {
  hostLength: 0,
  shortHost: 0,
  hostBegins: 0,
  hostEnds: 0,
  hostShape: 0,
  alone: 0.5,
  aloneByLength: 0,
  couldHost: 0.5,
  couldHostBand: 0,
  wholeCount: 0,
  wholeCouldHost: 0,
  family: 0.3,
  exampleHost: 0,
  hostProbability: 0.35,
  spelling: 0,
  found: 0.4,
  foundBand: 0,
  contracted: 1,
  pieces: 0,
  side: 0,
  inRareToken: 0,
  stacked: 0,
  piece: 0,
  written: 0,
  pair: 0,
  withLoneHost: 0,
  mark: 0,
  markOdds: 2,
  proposed: -1,
  edge: 0,
  loneWord: 0,
  ownPiece: 0,
  exampleOdds: 0.3,
  link: 0.45,
  usual: 0.3,
  nextToHost: 0,
  nextLetter: 0,
  nextLength: 0,
}
type Kind = keyof typeof PRIOR
const KEY = Object.fromEntries(Object.keys(PRIOR).map((kind) => [kind, textKey(kind)])) as Record<Kind, number>

/** The first pass has no probabilities of links, so each piece has this cost instead. */
const FIRST_COST_OF_PIECE = 0.7
/** Evidence with a smaller value is learned more slowly. That suits kinds which have many keys, each seldom seen. */
const SPARSE = 0.6

export function priorOf(isFirstPass: boolean): Ranker<number> {
  const weights = isFirstPass ? { ...PRIOR, pieces: -FIRST_COST_OF_PIECE } : PRIOR
  return new Map(Object.entries(weights).map(([kind, weight]) => [KEY[kind as Kind], weight]))
}

export interface Counted {
  /** Of the text and the examples. */
  readonly counts: Tally
  /** Of the last pass's guesses. The first pass has none. */
  readonly guessed?: Tally
}

export interface Token {
  readonly letters: string
  /** How often it is in the counted text. Its own share of the counts is no evidence. */
  readonly occurrences: number
  readonly candidates: readonly Analysis[]
}

const band = (count: number): number => (count < 0.5 ? 0 : Math.min(5, 1 + Math.floor(Math.log2(count + 0.5))))

/** A shorter host matches other tokens by chance. */
const LONG_HOST = 3

function describeLetters(host: string, note: Note<number>): void {
  note(evidenceKey(KEY.hostLength, Math.min(host.length, 6)), 0.8)
  note(evidenceKey(KEY.hostShape, textKey(shapeOf(host))), 1)
  for (let length = 1; length <= (host.length < LONG_HOST ? 1 : 2); length++) {
    note(evidenceKey(KEY.hostBegins, textKey(host, 0, length)), SPARSE)
    note(evidenceKey(KEY.hostEnds, textKey(host, host.length - length)), SPARSE)
  }
}

function describeHostInText(counts: Tally, token: Token, host: string, note: Note<number>): void {
  const own = Math.min(1, token.occurrences)
  const key = textKey(host)
  const isWhole = host === token.letters
  const alone = isWhole ? 0 : countOf(counts, COUNT.alone, key)
  const couldHost = Math.max(0, countOf(counts, COUNT.couldHost, key) - (isWhole ? 0 : own))
  note(evidenceKey(KEY.aloneByLength, 2 * Math.min(host.length, 4) + Number(alone > 0)), SPARSE)
  note(evidenceKey(KEY.couldHostBand, 2 * band(couldHost) + Number(isWhole)), SPARSE)
  note(KEY.exampleHost, Math.min(1, countOf(counts, COUNT.exampleHosts, key)))
  if (host.length >= LONG_HOST) {
    note(KEY.alone, Math.min(2, Math.log1p(alone)))
    note(KEY.couldHost, Math.log1p(couldHost))
  } else if (!isWhole) note(KEY.shortHost, LONG_HOST - host.length)
  if (isWhole) {
    note(KEY.wholeCount, Math.log(Math.max(1, token.occurrences)) / 2)
    note(KEY.wholeCouldHost, Math.log1p(couldHost))
  }
  if (host.length <= SHORTEST_BEGINNING) return
  const stem = host.slice(0, Math.max(SHORTEST_BEGINNING, host.length - 2))
  const family = countOf(counts, COUNT.beginning, textKey(stem)) - (token.letters.startsWith(stem) ? own : 0)
  note(KEY.family, Math.log1p(Math.max(0, family)))
}

function describeHostInGuesses(guessed: Tally, host: string, note: Note<number>): void {
  const key = textKey(host)
  const found = countOf(guessed, COUNT.hosts, key)
  const spelling = spellingProbability(guessed, host)
  note(KEY.hostProbability, Math.log((shareOfHosts(guessed, key) + spelling) / 2))
  note(KEY.spelling, Math.log(spelling) / 3)
  note(evidenceKey(KEY.foundBand, band(2 * found)), SPARSE)
  if (host.length >= LONG_HOST) note(KEY.found, Math.log1p(found))
}

/** The log odds that an example which could have a piece does have it. */
function oddsInExamples(counts: Tally, key: number): number {
  const uses = countOf(counts, COUNT.exampleUses, key)
  return Math.log((uses + 0.5) / (Math.max(0, countOf(counts, COUNT.exampleCouldUse, key) - uses) + 0.5))
}

function describeUnshown(counts: Tally, { side, written, writtenKey, words, added }: Piece, note: Note<number>): void {
  const tokens = countOf(counts, COUNT.edge, writtenKey)
  // Only an example can have a piece that nothing else suggests. Its being right there must not favour all pieces.
  if (tokens === 0 || added || words[0] !== written) return note(KEY.ownPiece, 1)
  note(KEY.proposed, 1)
  note(evidenceKey(KEY.proposed, side), 1)
  note(KEY.edge, Math.log(tokens / 20))
  note(KEY.loneWord, Math.min(1, countOf(counts, COUNT.alone, textKey(written))))
}

function describePiece({ counts, guessed }: Counted, token: Token, piece: Piece, note: Note<number>): void {
  const { key, side, shapeKey } = piece
  note(KEY.pieces, 1)
  note(evidenceKey(KEY.side, side), SPARSE)
  note(evidenceKey(KEY.piece, key), 1)
  note(evidenceKey(KEY.written, piece.writtenKey), SPARSE)
  if (token.occurrences < 3) note(KEY.inRareToken, 1)
  if (shapeKey) {
    note(evidenceKey(KEY.mark, shapeKey), 1)
    if (countOf(counts, COUNT.exampleUses, shapeKey) > 0.5) note(KEY.markOdds, oddsInExamples(counts, shapeKey))
  }
  if (countOf(counts, COUNT.exampleUses, key) > 0.5) note(KEY.exampleOdds, oddsInExamples(counts, key))
  else if (!shapeKey) describeUnshown(counts, piece, note)
  if (!guessed) return
  const share = (1 + countOf(guessed, COUNT.uses, key)) / (2 + countOf(counts, COUNT.couldUse, key))
  note(KEY.usual, Math.log(2 * share))
}

function describeHost(counted: Counted, token: Token, host: string, note: Note<number>): void {
  describeLetters(host, note)
  describeHostInText(counted.counts, token, host, note)
  if (counted.guessed) describeHostInGuesses(counted.guessed, host, note)
}

const isAlone = ({ counts }: Counted, host: string): boolean => countOf(counts, COUNT.alone, textKey(host)) > 0

function describeChain(
  counted: Counted,
  token: Token,
  side: Side,
  pieces: readonly Piece[],
  isHostAlone: boolean,
  note: Note<number>,
): void {
  const { guessed } = counted
  let previous: Piece | undefined
  for (const piece of pieces) {
    describePiece(counted, token, piece, note)
    note(evidenceKey(evidenceKey(KEY.pair, piece.key), previous?.key ?? 0), SPARSE)
    note(evidenceKey(evidenceKey(KEY.withLoneHost, piece.key), Number(isHostAlone)), SPARSE)
    if (previous) note(KEY.stacked, 1)
    if (guessed) note(KEY.link, linkScore(guessed, side, previous, piece))
    previous = piece
  }
  if (guessed) note(KEY.link, linkScore(guessed, side, previous, undefined))
  if (previous) note(evidenceKey(KEY.nextToHost, previous.key), SPARSE)
}

function describeJoint(piece: Piece | undefined, host: string, note: Note<number>): void {
  if (!piece) return
  const nextLetter = host.charCodeAt(piece.side === FRONT ? 0 : host.length - 1)
  note(evidenceKey(evidenceKey(KEY.nextLetter, piece.key), nextLetter), SPARSE)
  note(evidenceKey(evidenceKey(KEY.nextLength, piece.key), Math.min(5, host.length)), SPARSE)
}

function describeJoints({ fronts, backs, host, contracted }: Analysis, note: Note<number>): void {
  describeJoint(fronts.at(-1), host, note)
  describeJoint(backs.at(-1), host, note)
  if (contracted) note(KEY.contracted, 1)
}

export function choiceOf(counted: Counted, token: Token): Choice<number> {
  return {
    count: token.candidates.length,
    describe(at, note) {
      const candidate = token.candidates[at]
      const isHostAlone = isAlone(counted, candidate.host)
      describeHost(counted, token, candidate.host, note)
      describeChain(counted, token, FRONT, candidate.fronts, isHostAlone, note)
      describeChain(counted, token, BACK, candidate.backs, isHostAlone, note)
      describeJoints(candidate, note)
    },
  }
}

const MOST_REMEMBERED_CHAINS = 100_000

/** Gives each candidate of a token its probability. */
export type Scorer = (token: Token) => Float64Array

/**
 * The same as ranking `choiceOf`, but each host and each chain of pieces is scored only once for a token.
 * @param isForNewTokens Whether the counts stay as they are, and have no share of the tokens. All tokens then share the chains'
 * scores.
 */
export function scorerOf(counted: Counted, ranker: Ranker<number>, isForNewTokens: boolean): Scorer {
  const weights = new Tally(ranker)
  const chainScores = [new Map<readonly Piece[], number>(), new Map<readonly Piece[], number>()]
  let total = 0
  const note: Note<number> = (key, value) => void (total += value * weights.get(key))

  function chainScore(token: Token, side: Side, pieces: readonly Piece[], isHostAlone: boolean): number {
    const known = chainScores[Number(isHostAlone)].get(pieces)
    if (known !== undefined) return known
    total = 0
    describeChain(counted, token, side, pieces, isHostAlone, note)
    chainScores[Number(isHostAlone)].set(pieces, total)
    return total
  }

  return (token) => {
    for (const own of chainScores) if (!isForNewTokens || own.size > MOST_REMEMBERED_CHAINS) own.clear()
    const hosts = new Map<string, { score: number; isAlone: boolean }>()
    const scores = new Float64Array(token.candidates.length)
    token.candidates.forEach((candidate, at) => {
      let host = hosts.get(candidate.host)
      if (!host) {
        total = 0
        describeHost(counted, token, candidate.host, note)
        hosts.set(candidate.host, (host = { score: total, isAlone: isAlone(counted, candidate.host) }))
      }
      total = host.score
      describeJoints(candidate, note)
      scores[at] = total
      scores[at] += chainScore(token, FRONT, candidate.fronts, host.isAlone)
      scores[at] += chainScore(token, BACK, candidate.backs, host.isAlone)
    })
    softmax(scores)
    return scores
  }
}

/** With fewer, the ranker cannot tell a clitic that the text suggests from an inflection. */
const EXAMPLES_FOR_PROPOSALS = 8

/** Whether examples give a reason for each piece. If not, the candidate may be suggested, but never be the guess. */
export function isWarranted(counts: Tally, candidate: Analysis): boolean {
  return piecesIn(candidate).every(
    ({ key, shapeKey }) =>
      countOf(counts, COUNT.exampleUses, shapeKey || key) > 0.5 ||
      (!shapeKey && countOf(counts, COUNT.dividedExamples, 0) >= EXAMPLES_FOR_PROPOSALS),
  )
}
