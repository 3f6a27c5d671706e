// A division is a host, with pieces before and after it. "dell'uomo" is the piece "dell' → di l'" and the host "uomo".
import { indexOfMax } from '../arrays'
import { evidenceKey, textKey } from '../classifier/ranker'
import { LETTER } from './letters'

export const FRONT = 0
export const BACK = 1
export type Side = typeof FRONT | typeof BACK

/** Everything is in the letters of `lettersOf`. */
export interface PlainPiece {
  readonly side: Side
  readonly written: string
  readonly words: readonly string[]
  /** The letters that the host gains on this side. Such a piece always stands next to the host. */
  readonly added: string
}

export interface Piece extends PlainPiece {
  readonly key: number
  readonly writtenKey: number
  /** The same for pieces that differ only in their letters, such as "l'" and "un'". It is 0 for a piece without marks. */
  readonly shapeKey: number
}

export interface Analysis {
  /** On both sides, the outermost piece comes first. */
  readonly fronts: readonly Piece[]
  readonly backs: readonly Piece[]
  readonly host: string
  /** The host's own words, if it is a contraction such as "del". */
  readonly contracted?: readonly string[]
}

const LETTERS = new RegExp(`[${LETTER}]+`, 'gu')
const ONLY_MARKS = new RegExp(`^[^${LETTER}]+$`, 'u')
const MARK_AT_EDGE = new RegExp(`^[^${LETTER}_]|[^${LETTER}_]$`, 'u')

const ONLY_LETTERS = /^[\p{L}\p{M}\uFDD0-\uFDD7]+$/u

export const shapeOf = (text: string): string =>
  ONLY_LETTERS.test(text) ? 'a' : text.replace(LETTERS, (run) => (/^\p{N}+$/u.test(run) ? '0' : 'a'))

export function pieceOf({ side, written, words, added }: PlainPiece): Piece {
  const writtenKey = evidenceKey(side, textKey(written))
  const shape = shapeOf(written)
  const isMarkAlone = words.some((word) => ONLY_MARKS.test(word))
  return {
    side,
    written,
    words,
    added,
    key: evidenceKey(writtenKey, textKey(`${words.join(' ')}\n${added}`)),
    writtenKey,
    shapeKey: shape === 'a' ? 0 : evidenceKey(2 * side + Number(isMarkAlone), textKey(shape)),
  }
}

export const piecesIn = ({ fronts, backs }: Analysis): readonly Piece[] =>
  backs.length > 0 ? [...fronts, ...backs] : fronts

export function wordsOf({ fronts, backs, host, contracted }: Analysis): string[] {
  const words: string[] = []
  for (const piece of fronts) words.push(...piece.words)
  if (contracted) words.push(...contracted)
  else words.push(host)
  for (let at = backs.length - 1; at >= 0; at--) words.push(...backs[at].words)
  return words
}

interface SharedRun {
  readonly inToken: number
  readonly inWord: number
  readonly length: number
}

/** The longest run of letters that both have. Of several, it is the one nearest to where the word is expected. */
function sharedRun(token: string, word: string, expected: number): SharedRun {
  let best = { inToken: 0, inWord: 0, length: 0 }
  for (let inToken = 0; inToken < token.length; inToken++)
    for (let inWord = 0; inWord < word.length - best.length + 1; inWord++) {
      let length = 0
      while (inWord + length < word.length && token[inToken + length] === word[inWord + length]) length++
      const isNearer = Math.abs(inToken - inWord - expected) < Math.abs(best.inToken - best.inWord - expected)
      if (length > best.length || (length === best.length && isNearer)) best = { inToken, inWord, length }
    }
  return best
}

/**
 * Cuts one side of a token into pieces, outermost first. A word that is written as it is spelt is a piece of its own, and
 * the others stay together.
 * @returns Undefined if letters or words are left over.
 */
function piecesOf(side: Side, written: string, words: readonly string[], added: string): Piece[] | undefined {
  if (words.length === 0 || written === '') return words.length === 0 && written + added === '' ? [] : undefined
  const whole = [pieceOf({ side, written, words, added })]
  const peeled = (count: number, isFirst: boolean): Piece[] | undefined => {
    const own = isFirst ? words.slice(0, count) : words.slice(-count)
    const letters = own.join('')
    const isInner = isFirst === (side === BACK)
    if (count >= words.length || (isInner && added)) return undefined
    if (!(isFirst ? written.startsWith(letters) : written.endsWith(letters))) return undefined
    const rest = isFirst
      ? piecesOf(side, written.slice(letters.length), words.slice(count), added)
      : piecesOf(side, written.slice(0, -letters.length), words.slice(0, -count), added)
    const piece = pieceOf({ side, written: letters, words: own, added: '' })
    return rest && (isInner ? [...rest, piece] : [piece, ...rest])
  }
  // A mark that is a word of its own goes with the word before it.
  const first = (): Piece[] | undefined => peeled(ONLY_MARKS.test(words[1] ?? '') ? 2 : 1, true)
  const last = (): Piece[] | undefined => peeled(ONLY_MARKS.test(words[words.length - 1]) ? 2 : 1, false)
  return (side === FRONT ? (first() ?? last()) : (last() ?? first())) ?? whole
}

function analysisAround(token: string, words: readonly string[], at: number): [Analysis, SharedRun] | undefined {
  const host = words[at]
  const spellsToken = words.join('') === token
  const expected = words.slice(0, at).join('').length
  const run = sharedRun(token, host, expected)
  if (!spellsToken && (run.length < 2 || 2 * run.length < host.length)) return undefined
  const fronts = piecesOf(FRONT, token.slice(0, run.inToken), words.slice(0, at), host.slice(0, run.inWord))
  const backs = piecesOf(
    BACK,
    token.slice(run.inToken + run.length),
    words.slice(at + 1),
    host.slice(run.inWord + run.length),
  )
  return fronts && backs && [{ fronts, backs, host }, run]
}

/**
 * Finds the host and the pieces of an example. If no word is written plainly enough to be the host, the whole token is a
 * contraction.
 * @param usualness How well other examples attest a piece.
 */
export function analysisOf(token: string, words: readonly string[], usualness: (piece: Piece) => number): Analysis {
  if (words.length === 1) return { fronts: [], backs: [], host: token }
  const lastMark = words.findLastIndex((word, at) => at < words.length - 1 && ONLY_MARKS.test(word))
  const options = words.map((_, at) => (at > lastMark ? analysisAround(token, words, at) : undefined))
  const scores = options.map((option, at) => {
    if (!option) return -Infinity
    const [{ fronts, backs, host }, run] = option
    const attested = [...fronts, ...backs].reduce((total, piece) => total + usualness(piece), 0)
    return run.length + attested + 0.01 * at - (MARK_AT_EDGE.test(host) ? 100 : 0)
  })
  return options[indexOfMax(scores)]?.[0] ?? { fronts: [], backs: [], host: token, contracted: words }
}
