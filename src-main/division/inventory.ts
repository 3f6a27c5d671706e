// The pieces that the examples show, and those that the text suggests.
import { evidenceKey, textKey } from '../classifier/ranker'
import type { Inventory } from './candidates'
import { COUNT, countLinks } from './counts'
import { eachEdge } from './edges'
import { type Analysis, analysisOf, BACK, FRONT, type Piece, pieceOf, piecesIn } from './pieces'
import { Tally } from './tally'

const PROPOSED_A_SIDE = 30
const LEAST_TOKENS_WITH_PIECE = 5
/** A shorter rest is often another token by chance. */
const SHORTEST_REST = 3
const ROUNDS = 3

/** Each example's host is chosen in several rounds, so that a long clitic which other examples show is not taken for it. */
export function analysesOf(examples: ReadonlyMap<string, readonly string[]>): Map<string, Analysis> {
  const analyses = new Map<string, Analysis>()
  for (let round = 0; round < ROUNDS; round++) {
    const uses = new Tally()
    for (const analysis of analyses.values()) for (const { key } of piecesIn(analysis)) uses.add(key, 1)
    for (const [token, words] of examples) {
      const last = analyses.get(token)
      const own = last ? piecesIn(last) : []
      const usesByOthers = ({ key }: Piece): number => uses.get(key) - own.filter((piece) => piece.key === key).length
      analyses.set(
        token,
        analysisOf(token, words, (piece) => Math.log1p(usesByOthers(piece))),
      )
    }
  }
  return analyses
}

/** The commonest edges, as pieces. Their numbers of tokens are added to `counts`. */
function commonEdges(tokens: ReadonlyMap<string, number>, counts: Tally): Piece[] {
  const edges = [new Map<string, number>(), new Map<string, number>()]
  for (const token of tokens.keys())
    eachEdge(token, counts, SHORTEST_REST, (side, edge) => edges[side].set(edge, (edges[side].get(edge) ?? 0) + 1))
  return ([FRONT, BACK] as const).flatMap((side) =>
    [...edges[side]]
      .filter(([edge, count]) => count >= LEAST_TOKENS_WITH_PIECE && !/^\p{M}|\p{Cs}/u.test(edge))
      .sort((a, b) => b[1] - a[1])
      .slice(0, PROPOSED_A_SIDE)
      .flatMap(([written, count]) => {
        const piece = pieceOf({ side, written, words: [written], added: '' })
        if (piece.shapeKey) return []
        counts.add(evidenceKey(COUNT.edge, piece.writtenKey), count)
        return piece
      }),
  )
}

export function inventoryOf(
  tokens: ReadonlyMap<string, number>,
  analyses: ReadonlyMap<string, Analysis>,
  counts: Tally,
): Inventory {
  const shown = new Map<number, Piece>()
  const contractions = new Map<string, readonly string[]>()
  const links = new Tally()
  for (const [token, analysis] of analyses) {
    for (const piece of piecesIn(analysis)) shown.set(piece.key, piece)
    if (analysis.contracted) contractions.set(token, analysis.contracted)
    countLinks(links, analysis, 1)
    links.add(evidenceKey(COUNT.exampleHosts, textKey(analysis.host)), 1)
  }
  const proposed = commonEdges(tokens, counts).filter(({ key }) => !shown.has(key))
  return { shown: [...shown.values()], proposed, contractions, links }
}
