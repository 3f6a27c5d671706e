// What becomes of a document's words and sentences when it is divided again or replaced.
import { range, rangeHolding } from '../arrays'
import { type Document, sentenceCount, wordFinder } from './corpus'
import { divisionOf, formIn, type TokenisedText, wordsOfToken } from './tokenised-text'
import { type Gap, gapsIn, LARGE_CHANGE, Pairing, sameWords } from './word-matching'

/**
 * Gives the new words their ids. A word that is still there keeps its own.
 * @param takeIds Reserves so many consecutive ids, and returns the first.
 */
export function carryOver(old: Document, next: TokenisedText, takeIds: (count: number) => number): Document {
  const { oldOf } = sameWords(old, next)
  let id = takeIds(oldOf.filter((word) => word < 0).length)
  return { ...old, ...divisionOf(next), wordIds: oldOf.map((word) => (word < 0 ? id++ : old.wordIds[word])) }
}

/** How the words of one version of a document go on in another. Words are numbered within their version. */
export interface Succession {
  readonly old: TokenisedText
  readonly next: TokenisedText
  readonly same: Pairing
  /** [old words]: the same word, or else the new word in its place, or −1. */
  readonly successorOf: Int32Array
}

/** Each lost word gets the new word that is as many letters into the gap. */
function fillGap({ old, next, successorOf }: Succession, gap: Gap): void {
  let successor = gap.newFirst
  let lettersAhead = 0
  for (let word = gap.oldFirst; word < gap.oldEnd && successor < gap.newEnd; word++) {
    while (successor < gap.newEnd - 1 && formIn(next, successor).length <= lettersAhead)
      lettersAhead -= formIn(next, successor++).length
    successorOf[word] = successor
    lettersAhead += formIn(old, word).length
  }
}

/** In an unchanged text, the successor is a word at the same place, and a new one if the token has any. */
function fillByPlace({ old, next, same, successorOf }: Succession, word: number): void {
  const [first, end] = wordsOfToken(next, rangeHolding(next.starts, old.starts[word]))
  const fresh = range(end - first).flatMap((at) => (same.oldOf[first + at] < 0 ? first + at : []))
  const lostBefore = same.newOf.subarray(wordsOfToken(old, word)[0], word).filter((own) => own < 0).length
  successorOf[word] = fresh.at(Math.min(lostBefore, fresh.length - 1)) ?? first
}

const lettersIn = (text: TokenisedText, first: number, end: number): string =>
  range(end - first)
    .map((at) => formIn(text, first + at))
    .join('')

export function successionOf(old: TokenisedText, next: TokenisedText, same = sameWords(old, next)): Succession {
  const succession = { old, next, same, successorOf: same.newOf.slice() }
  if (old.text === next.text) same.newOf.forEach((partner, word) => partner < 0 && fillByPlace(succession, word))
  else
    for (const gap of gapsIn(same)) {
      const { oldFirst, oldEnd, newFirst, newEnd } = gap
      // The words of a passage that was written anew have nothing to do with the old ones.
      const isSmall = Math.max(oldEnd - oldFirst, newEnd - newFirst) <= LARGE_CHANGE
      if (isSmall || lettersIn(old, oldFirst, oldEnd) === lettersIn(next, newFirst, newEnd)) fillGap(succession, gap)
    }
  return succession
}

/** Between two versions whose words have their ids. */
export function successionByIds(old: Document, next: Document): Succession {
  const same = new Pairing(old.wordIds.length, next.wordIds.length)
  const findWord = wordFinder(next)
  for (let word = 0; word < old.wordIds.length; word++) {
    const partner = findWord(old.wordIds[word])
    if (partner >= 0) same.pair(word, partner)
  }
  return successionOf(old, next, same)
}

/** The new sentences that have the words of an old one. Its first word's comes first. */
export function sentencesAfter({ old, next, successorOf }: Succession, sentence: number): number[] {
  const sentences = new Set<number>()
  let current = -1
  for (const word of successorOf.subarray(old.sentenceStarts[sentence], old.sentenceStarts[sentence + 1])) {
    const isInCurrent = word >= next.sentenceStarts[current] && word < next.sentenceStarts[current + 1]
    if (word >= 0 && !isInCurrent) sentences.add((current = rangeHolding(next.sentenceStarts, word)))
  }
  return [...sentences]
}

/**
 * A sentence keeps its id for life. After a split the first part has it, and after a join the first sentence's remains.
 * @param oldIds [old sentences]
 */
export function sentenceIdsAfter(
  succession: Succession,
  oldIds: Int32Array,
  takeIds: (count: number) => number,
): Int32Array {
  const ids = new Int32Array(sentenceCount(succession.next))
  oldIds.forEach((id, sentence) => {
    const heir = sentencesAfter(succession, sentence).find((own) => ids[own] === 0)
    if (heir !== undefined) ids[heir] = id
  })
  let id = takeIds(ids.filter((own) => own === 0).length)
  return ids.map((own) => own || id++)
}
