// The divisions that a token could have, given the pieces that are known.
import { textKey } from '../classifier/ranker'
import { COUNT, countOf, linkScore } from './counts'
import { LETTER } from './letters'
import { type Analysis, BACK, FRONT, type Piece, pieceOf, type Side } from './pieces'
import type { Tally } from './tally'

const MOST_PIECES_A_SIDE = 7
const CHAINS_OF_ONE_LENGTH = 3
/** Only this many are ranked. They are picked by a rough log probability, in which a host is new or has been seen. */
const MOST_CANDIDATES = 10
const COST_OF_HOST = { seen: 7, new: 3, letterOfNew: 2 }

interface Branch {
  readonly pieces: Piece[]
  readonly next: Map<number, Branch>
}

/** What candidates are made from. */
export interface Inventory {
  /** The pieces that examples show. */
  readonly shown: readonly Piece[]
  /** The pieces that only the text suggests. A candidate has at most one, and only where it leaves another token. */
  readonly proposed: readonly Piece[]
  /** The words of tokens such as "del", which can also be the host of a longer token. */
  readonly contractions: ReadonlyMap<string, readonly string[]>
  /** How the examples' pieces follow each other, and their hosts. */
  readonly links: Tally
}

/** Pieces that follow each other from one edge of a token. */
interface Chain {
  readonly pieces: readonly Piece[]
  readonly length: number
  readonly added: string
  readonly score: number
  /** With the chain's end. */
  readonly finalScore: number
  readonly hasProposed: boolean
  /** By the key of a piece: this chain with that piece added. So all tokens share their chains. */
  readonly longer: Map<number, Chain>
}

interface Cut {
  readonly front: Chain
  readonly back: Chain
  score: number
}

const hostOf = (token: string, front: Chain, back: Chain): string =>
  front.added + token.slice(front.length, token.length - back.length) + back.added

const MARK_OR_DIGIT = new RegExp(`[^${LETTER}]|\\p{N}`, 'u')
const UP_TO_MARK = new RegExp(`^([${LETTER}]+)([^${LETTER}])(?=[${LETTER}])`, 'u')
const FROM_MARK = new RegExp(`(?<=[${LETTER}])[^${LETTER}][${LETTER}]*$`, 'u')
const NUMBER = /^\p{N}+(?:[.,]\p{N}+)*(?=\p{L})/u
const CANNOT_BEGIN_A_WORD = /[\p{M}\p{Cs}]/uy

/** Letters up to an inner mark may always be a piece, so one answer about "l'" teaches "d'" and "un'". */
export function markedPieces(rest: string, side: Side): Piece[] {
  const cut = (...words: string[]): Piece => pieceOf({ side, written: words.join(''), words, added: '' })
  if (side === BACK) return FROM_MARK.exec(rest)?.map((written) => cut(written)) ?? []
  const marked = UP_TO_MARK.exec(rest)
  const number = NUMBER.exec(rest)
  return [...(marked ? [cut(marked[0]), cut(marked[1], marked[2])] : []), ...(number ? [cut(number[0])] : [])]
}

/** The letter that is so far from one edge. */
const letterAt = (text: string, side: Side, depth: number): number =>
  text.charCodeAt(side === FRONT ? depth : text.length - 1 - depth)

const without = (token: string, side: Side, length: number): string =>
  side === FRONT ? token.slice(length) : token.slice(0, token.length - length)

function treeOf(pieces: readonly Piece[], side: Side): Branch {
  const root: Branch = { pieces: [], next: new Map() }
  for (const piece of pieces.filter((own) => own.side === side)) {
    let branch = root
    for (let depth = 0; depth < piece.written.length; depth++) {
      const letter = letterAt(piece.written, side, depth)
      const next = branch.next.get(letter) ?? { pieces: [], next: new Map() }
      branch.next.set(letter, next)
      branch = next
    }
    branch.pieces.push(piece)
  }
  return root
}

/**
 * @param counts They must have the tokens of the text.
 * @returns A function that lists a token's candidates. The first of them is the whole token.
 */
export function candidateFinder(inventory: Inventory, counts: Tally): (token: string) => Analysis[] {
  const { shown, contractions, links } = inventory
  const proposed = new Set(inventory.proposed)
  const trees = [treeOf([...shown, ...proposed], FRONT), treeOf([...shown, ...proposed], BACK)]
  const roots = ([FRONT, BACK] as const).map((side): Chain => ({
    pieces: [],
    length: 0,
    added: '',
    score: 0,
    finalScore: linkScore(links, side, undefined, undefined),
    hasProposed: false,
    longer: new Map(),
  }))

  function extended(chain: Chain, piece: Piece): Chain {
    const known = chain.longer.get(piece.key)
    if (known) return known
    const score = chain.score + linkScore(links, piece.side, chain.pieces.at(-1), piece)
    const longer = {
      pieces: [...chain.pieces, piece],
      length: chain.length + piece.written.length,
      added: piece.added,
      score,
      finalScore: score + linkScore(links, piece.side, piece, undefined),
      hasProposed: chain.hasProposed || proposed.has(piece),
      longer: new Map(),
    }
    // A piece with a mark may be any word, and those would pile up.
    if (!piece.shapeKey) chain.longer.set(piece.key, longer)
    return longer
  }

  function piecesAfter(token: string, side: Side, length: number, hasMarks: boolean): Piece[] {
    const pieces: Piece[] = []
    let branch: Branch | undefined = trees[side]
    for (let depth = length; branch && depth < token.length - 1; depth++) {
      branch = branch.next.get(letterAt(token, side, depth))
      if (!branch) break
      for (const piece of branch.pieces)
        if (!proposed.has(piece) || countOf(counts, COUNT.alone, textKey(without(token, side, depth + 1))) > 0)
          pieces.push(piece)
    }
    if (!hasMarks) return pieces
    const marked = markedPieces(without(token, side, length), side)
    return [...pieces, ...marked.filter(({ key }) => !pieces.some((piece) => piece.key === key))]
  }

  /** The likeliest few chains of each length, shortest first. */
  function chainsOf(token: string, side: Side, hasMarks: boolean): Chain[] {
    const byLength: (Chain[] | undefined)[] = [[roots[side]]]
    const chains: Chain[] = []
    for (let length = 0; length < byLength.length; length++) {
      const own = byLength[length]
      if (!own) continue
      if (own.length > CHAINS_OF_ONE_LENGTH) own.sort((a, b) => b.score - a.score).length = CHAINS_OF_ONE_LENGTH
      const pieces = piecesAfter(token, side, length, hasMarks)
      for (const chain of own) {
        chains.push(chain)
        if (chain.added || chain.pieces.length === MOST_PIECES_A_SIDE) continue
        for (const piece of pieces) {
          if (chain.hasProposed && proposed.has(piece)) continue
          const longer = (byLength[length + piece.written.length] ??= [])
          longer.push(extended(chain, piece))
        }
      }
    }
    return chains
  }

  function roughScore(token: string, { front, back }: Cut): number {
    const end = token.length - back.length
    const key = front.added || back.added ? textKey(hostOf(token, front, back)) : textKey(token, front.length, end)
    const isSeen = countOf(links, COUNT.exampleHosts, key) > 0 || countOf(counts, COUNT.alone, key) > 0
    const costOfNew = COST_OF_HOST.new + COST_OF_HOST.letterOfNew * (end - front.length)
    return front.finalScore + back.finalScore - (isSeen ? Math.min(COST_OF_HOST.seen, costOfNew) : costOfNew)
  }

  function cutsOf(token: string): Cut[] {
    const cuts: Cut[] = []
    const hasMarks = MARK_OR_DIGIT.test(token)
    const backChains = chainsOf(token, BACK, hasMarks)
    for (const front of chainsOf(token, FRONT, hasMarks)) {
      CANNOT_BEGIN_A_WORD.lastIndex = front.length
      if (front.length > 0 && !front.added && CANNOT_BEGIN_A_WORD.test(token)) continue
      for (const back of backChains) {
        if (front.length + back.length >= token.length) break
        if (!front.hasProposed || !back.hasProposed) cuts.push({ front, back, score: 0 })
      }
    }
    if (cuts.length <= MOST_CANDIDATES) return cuts
    for (const cut of cuts) cut.score = cut === cuts[0] ? Infinity : roughScore(token, cut)
    return cuts.sort((a, b) => b.score - a.score).slice(0, MOST_CANDIDATES)
  }

  return (token) => {
    const candidates: Analysis[] = []
    for (const { front, back } of cutsOf(token)) {
      const host = hostOf(token, front, back)
      candidates.push({ fronts: front.pieces, backs: back.pieces, host })
      const contracted = front.length + back.length > 0 && contractions.size > 0 && contractions.get(host)
      if (contracted) candidates.push({ fronts: front.pieces, backs: back.pieces, host, contracted })
    }
    return candidates
  }
}
