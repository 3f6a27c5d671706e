// Which tokens to ask about: doubtful ones whose edges many others share, and frequent ones.
import { Numbering, range } from '../arrays'
import { layerOf } from '../classifier/layer'
import { mostInstructive } from '../classifier/questions'
import { evidenceKey, textKey } from '../classifier/ranker'
import { markedPieces } from './candidates'
import { eachEdge } from './edges'
import { type LearnedDivision, type StudiedToken, suggestionsFrom, teachesDivision } from './learn'
import { BACK, FRONT, piecesIn, shapeOf } from './pieces'
import type { Tally } from './tally'

/** The learner is sure that a contraction is one word until it is told otherwise, so no token is beyond doubt. */
const LEAST_DOUBT = 0.12
const HOST_EDGE = 0.65
/** An edge has one kind for each side. */
const KIND = { edge: 0, shape: 2, marked: 3, hostBegins: 4, hostEnds: 5, piece: 6 }

/**
 * The value that makes a token's own stake 1.5 × occurrences^0.6, whatever its doubt. More weight on frequency is far worse,
 * because frequent tokens are short and show no clitic.
 */
const ownValue = (occurrences: number, doubt: number): number => (1.5 * (occurrences / doubt) ** 0.6) ** (1 / 1.6)

/** What an answer about this token would say about others. */
function describe(
  { letters, guesses, right }: StudiedToken,
  counts: Tally,
  add: (key: number, value: number) => void,
): void {
  eachEdge(letters, counts, 2, (side, edge) => add(evidenceKey(KIND.edge + side, textKey(edge)), 1))
  const shape = shapeOf(letters)
  if (shape !== 'a') {
    add(evidenceKey(KIND.shape, textKey(shape)), 1)
    for (const { writtenKey } of [...markedPieces(letters, FRONT).slice(0, 1), ...markedPieces(letters, BACK)])
      add(evidenceKey(KIND.marked, writtenKey), 1)
  }
  // A piece that no answer has shown yet is still part of the host.
  const { host } = guesses[0].analysis
  for (let length = 2; length <= 4 && length < host.length; length++) {
    add(evidenceKey(KIND.hostBegins, textKey(host, 0, length)), HOST_EDGE)
    add(evidenceKey(KIND.hostEnds, textKey(host, host.length - length)), HOST_EDGE)
  }
  if (guesses.length === 1 && !right) return
  const shares = new Map<number, number>()
  for (const { analysis, probability } of guesses)
    for (const { key } of piecesIn(analysis)) shares.set(key, (shares.get(key) ?? 0) + probability)
  for (const [key, share] of shares) add(evidenceKey(KIND.piece, key), right ? 1 : 4 * share * Math.max(0, 1 - share))
}

/**
 * Each question is chosen as if those before it had been answered.
 * @param isOpen Whether a token may be asked about. An example never is.
 * @returns Tokens, the most useful first.
 */
export function chooseTokens(learned: LearnedDivision, count: number, isOpen: (letters: string) => boolean): string[] {
  const tokens = [...learned.studied.values()]
  const rowOf = Int32Array.from(range(tokens.length))
  const hasLearned = teachesDivision(learned.lessons)
  const doubt = Float32Array.from(tokens, ({ letters, guesses }) => {
    if (learned.lessons.examples.has(letters) || !isOpen(letters)) return 0
    return LEAST_DOUBT + (hasLearned ? Math.max(0, 1 - suggestionsFrom(guesses)[0].probability) : 0.5)
  })
  const own = {
    rowOf,
    starts: Int32Array.from(range(tokens.length + 1)),
    columns: rowOf,
    values: Float32Array.from(tokens, ({ occurrences }, at) => ownValue(occurrences, doubt[at] || 1)),
    columnCount: tokens.length,
  }
  const columns = new Numbering<number>()
  const shared = layerOf(rowOf, tokens.length, (row, add) =>
    describe(tokens[row], learned.model.counts, (key, value) => add(columns.add(key), value)),
  )
  const examples = tokens.flatMap(({ right }, word) => (right ? { word } : []))
  const lexicon = { formOf: rowOf, counts: new Int32Array(tokens.length).fill(1) }
  const chosen = mostInstructive({ lexicon, layers: [own, shared], doubt, labelled: [], examples }, { count })
  return chosen.map((token) => tokens[token].letters)
}

/** One from the middle of the text, because a text's first lines are often headings. */
export const occurrenceToAsk = <Occurrence>(occurrences: ArrayLike<Occurrence>): Occurrence =>
  occurrences[occurrences.length >> 1]
