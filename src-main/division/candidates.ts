// The divisions that a token could have, given the pieces that are known.
import { textKey } from '../classifier/ranker'
import { COUNT, countOf, linkScore } from './counts'
import { LETTER } from './letters'
import { type Analysis, BACK, FRONT, type Piece, pieceOf, type Side } from './pieces'
import type { Tally } from './tally'

const MOST_PIECES_A_SIDE = 7
const CHAINS_OF_ONE_LENGTH = 3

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
  /** How the examples' pieces follow each other. */
  readonly links: Tally
}

/** Pieces that follow each other from one edge of a token. */
interface Chain {
  readonly pieces: readonly Piece[]
  readonly length: number
  readonly added: string
  readonly score: number
  readonly hasProposed: boolean
}

const NO_CHAIN: Chain = { pieces: [], length: 0, added: '', score: 0, hasProposed: false }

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
    const byLength: (Chain[] | undefined)[] = [[NO_CHAIN]]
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
          const isProposed = proposed.has(piece)
          if (isProposed && chain.hasProposed) continue
          const longer = (byLength[length + piece.written.length] ??= [])
          longer.push({
            pieces: [...chain.pieces, piece],
            length: length + piece.written.length,
            added: piece.added,
            score: chain.score + linkScore(links, side, chain.pieces.at(-1), piece),
            hasProposed: isProposed || chain.hasProposed,
          })
        }
      }
    }
    return chains
  }

  return (token) => {
    const candidates: Analysis[] = []
    const hasMarks = MARK_OR_DIGIT.test(token)
    const backChains = chainsOf(token, BACK, hasMarks)
    for (const front of chainsOf(token, FRONT, hasMarks)) {
      CANNOT_BEGIN_A_WORD.lastIndex = front.length
      if (front.length > 0 && !front.added && CANNOT_BEGIN_A_WORD.test(token)) continue
      for (const back of backChains) {
        if (front.length + back.length >= token.length) break
        if (front.hasProposed && back.hasProposed) continue
        const host = front.added + token.slice(front.length, token.length - back.length) + back.added
        candidates.push({ fronts: front.pieces, backs: back.pieces, host })
        const contracted = front.length + back.length > 0 && contractions.get(host)
        if (contracted) candidates.push({ fronts: front.pieces, backs: back.pieces, host, contracted })
      }
    }
    return candidates
  }
}
