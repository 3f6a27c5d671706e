// Finds the words that two versions of a text share, although passages may have moved.
import { diffArrays } from 'diff'
import { Numbering, range } from '../arrays'
import { normalised } from './forms'
import { formIn, type TokenisedText } from './tokenised-text'

/** A diff's time grows with the square of the number of differences, so it gives up after this many. */
const MOST_EDITS = 1000
/** A sequence of this many words that occurs exactly once in each text is assumed to be the same passage. */
const ANCHOR_WORDS = 4
/** If one or two words match between two changes of more words than this, the match is treated as accidental. */
export const LARGE_CHANGE = 8

/** The items of an old and a new sequence that are paired so far. An item without a partner has −1. */
export class Pairing {
  readonly newOf: Int32Array
  readonly oldOf: Int32Array

  constructor(oldCount: number, newCount: number) {
    this.newOf = new Int32Array(oldCount).fill(-1)
    this.oldOf = new Int32Array(newCount).fill(-1)
  }

  pair(old: number, next: number): void {
    this.newOf[old] = next
    this.oldOf[next] = old
  }

  areFree(old: number, next: number): boolean {
    return this.newOf[old] === -1 && this.oldOf[next] === -1
  }
}

/** Unpaired old items, and the unpaired new items that stand in their place. The ends are exclusive. */
export interface Gap {
  readonly oldFirst: number
  readonly oldEnd: number
  readonly newFirst: number
  readonly newEnd: number
}

/** The new items lie next to the partner of the item before the gap or after it. Each is offered only once. */
export function gapsIn({ newOf, oldOf }: Pairing): Gap[] {
  const gaps: Gap[] = []
  const isOffered = new Uint8Array(oldOf.length)
  const isFree = (next: number): boolean => oldOf[next] === -1 && !isOffered[next]
  for (let oldFirst = 0, oldEnd = 0; oldFirst < newOf.length; oldFirst = oldEnd + 1) {
    for (oldEnd = oldFirst; newOf[oldEnd] === -1;) oldEnd++
    if (oldEnd === oldFirst) continue
    const after = { newFirst: oldFirst > 0 ? newOf[oldFirst - 1] + 1 : 0, newEnd: 0 }
    for (after.newEnd = after.newFirst; isFree(after.newEnd);) after.newEnd++
    const before = { newFirst: 0, newEnd: newOf[oldEnd] ?? oldOf.length }
    for (before.newFirst = before.newEnd; isFree(before.newFirst - 1);) before.newFirst--
    const misfit = ({ newFirst, newEnd }: typeof after): number =>
      newEnd === newFirst ? Infinity : Math.abs(newEnd - newFirst - (oldEnd - oldFirst))
    const { newFirst, newEnd } = misfit(before) < misfit(after) ? before : after
    isOffered.fill(1, newFirst, newEnd)
    gaps.push({ oldFirst, oldEnd, newFirst, newEnd })
  }
  return gaps
}

/** Pairs the equal items that follow each other from these places on. */
function extend(pairing: Pairing, old: number[], next: number[], [from, to]: number[], step: 1 | -1): void {
  for (let a = from, b = to; pairing.areFree(a, b) && old[a] === next[b]; a += step, b += step) pairing.pair(a, b)
}

/** Maps each sequence of unpaired items to its position, or to −1 if it occurs more than once. */
function runsOf(items: number[], partners: Int32Array, length: number): Map<string, number> {
  const runs = new Map<string, number>()
  let free = 0
  for (let last = 0; last < items.length; last++) {
    free = partners[last] < 0 ? free + 1 : 0
    if (free < length) continue
    const run = items.slice(last + 1 - length, last + 1).join()
    runs.set(run, runs.has(run) ? -1 : last + 1 - length)
  }
  return runs
}

/** Pairs the sequences that occur once in each version, wherever they are, and then the equal items around them. */
function pairUniqueRuns(pairing: Pairing, old: number[], next: number[], length: number): void {
  const inNext = runsOf(next, pairing.oldOf, length)
  const anchors: [number, number][] = []
  for (const [run, from] of runsOf(old, pairing.newOf, length)) {
    const to = inNext.get(run) ?? -1
    const fits = (at: number): boolean => pairing.newOf[from + at] === to + at || pairing.areFree(from + at, to + at)
    if (from < 0 || to < 0 || !range(length).every(fits)) continue
    for (let at = 0; at < length; at++) pairing.pair(from + at, to + at)
    anchors.push([from, to])
  }
  for (const [from, to] of anchors) extend(pairing, old, next, [from + length, to + length], 1)
  for (const [from, to] of anchors) extend(pairing, old, next, [from - 1, to - 1], -1)
}

/** A repeated sentence is known by its neighbours, or else by its order among its copies. */
function pairSentences(old: number[], next: number[]): Pairing {
  const pairing = new Pairing(old.length, next.length)
  pairUniqueRuns(pairing, old, next, 1)
  extend(pairing, old, next, [0, 0], 1)
  extend(pairing, old, next, [old.length - 1, next.length - 1], -1)
  const copies = new Map<number, number[]>()
  for (let at = next.length - 1; at >= 0; at--)
    if (pairing.oldOf[at] < 0 && !copies.get(next[at])?.push(at)) copies.set(next[at], [at])
  old.forEach((sentence, at) => {
    const copy = pairing.newOf[at] < 0 ? copies.get(sentence)?.pop() : undefined
    if (copy !== undefined) pairing.pair(at, copy)
  })
  return pairing
}

function pairByDiff(pairing: Pairing, old: number[], next: number[], gap: Gap): void {
  const changes = diffArrays(old.slice(gap.oldFirst, gap.oldEnd), next.slice(gap.newFirst, gap.newEnd), {
    maxEditLength: MOST_EDITS,
  })
  const changeSize = (at: number): number => (changes?.[at]?.added || changes?.[at]?.removed ? changes[at].count : 0)
  const isLarge = (at: number, step: number): boolean =>
    changeSize(at + step) + changeSize(at + 2 * step) > LARGE_CHANGE
  let oldWord = gap.oldFirst
  let newWord = gap.newFirst
  changes?.forEach(({ added, removed, count }, at) => {
    const isKept = !added && !removed && !(count < 3 && isLarge(at, -1) && isLarge(at, 1))
    for (let word = 0; isKept && word < count; word++) pairing.pair(oldWord + word, newWord + word)
    if (!added) oldWord += count
    if (!removed) newWord += count
  })
}

/** The number of a sentence's first word, and the numbers of its forms. */
interface Sentence {
  readonly first: number
  readonly forms: number[]
}

/** A sentence that has moved and has been corrected is known by a word that no other unpaired sentence has. */
function pairSimilar(pairing: Pairing, old: number[], next: number[], [oldOnes, newOnes]: Sentence[][]): void {
  const ownersOf = (sentences: Sentence[]): Map<number, Sentence | null> => {
    const owners = new Map<number, Sentence | null>()
    for (const sentence of sentences)
      for (const form of sentence.forms) owners.set(form, owners.has(form) ? null : sentence)
    return owners
  }
  const inOld = ownersOf(oldOnes)
  const inNew = ownersOf(newOnes)
  const free = new Set(newOnes)
  for (const { first, forms } of oldOnes) {
    const own = new Set(forms)
    const isSimilar = (other: Sentence): boolean =>
      2 * other.forms.filter((form) => own.has(form)).length > Math.max(forms.length, other.forms.length)
    const candidates = new Set(forms.flatMap((form) => (inOld.get(form) && inNew.get(form)) || []))
    const partner = [...candidates].find((other) => free.has(other) && isSimilar(other))
    if (!partner) continue
    free.delete(partner)
    const newEnd = partner.first + partner.forms.length
    pairByDiff(pairing, old, next, { oldFirst: first, oldEnd: first + forms.length, newFirst: partner.first, newEnd })
  }
}

/** First whole sentences, then passages, and last the words between them. */
function pairByForms(pairing: Pairing, oldText: TokenisedText, nextText: TokenisedText): void {
  const forms = new Numbering<string>()
  const [old, next] = [oldText, nextText].map((text) =>
    Array.from(text.starts, (_, word) => forms.add(normalised(formIn(text, word)))),
  )
  const sentencesOf = ({ sentenceStarts }: TokenisedText, words: number[]): Sentence[] =>
    Array.from(sentenceStarts.subarray(0, -1), (first, at) => ({
      first,
      forms: words.slice(first, sentenceStarts[at + 1]),
    }))
  const oldOnes = sentencesOf(oldText, old)
  const newOnes = sentencesOf(nextText, next)
  const keys = new Numbering<string>()
  const keysOf = (sentences: Sentence[]): number[] => sentences.map((sentence) => keys.add(sentence.forms.join()))
  const { newOf, oldOf } = pairSentences(keysOf(oldOnes), keysOf(newOnes))
  oldOnes.forEach(({ first, forms: { length } }, sentence) => {
    for (let at = 0; newOf[sentence] >= 0 && at < length; at++)
      pairing.pair(first + at, newOnes[newOf[sentence]].first + at)
  })
  pairSimilar(pairing, old, next, [oldOnes.filter((_, at) => newOf[at] < 0), newOnes.filter((_, at) => oldOf[at] < 0)])
  pairUniqueRuns(pairing, old, next, ANCHOR_WORDS)
  for (const gap of gapsIn(pairing)) pairByDiff(pairing, old, next, gap)
}

function pairBySpans(pairing: Pairing, old: TokenisedText, next: TokenisedText): void {
  const hasParts = !!(old.parts ?? next.parts)
  let first = 0
  next.starts.forEach((start, word) => {
    while (old.starts[first] < start) first++
    // When a token is divided again, a word that keeps its form counts as the same word.
    for (let at = first; old.starts[at] === start && old.ends[at] === next.ends[word]; at++) {
      if (hasParts && formIn(old, at) !== formIn(next, word)) continue
      pairing.pair(at, word)
      first = at + 1
      break
    }
  })
}

/** If the text is unchanged, two words are the same when their spans and forms are. */
export function sameWords(old: TokenisedText, next: TokenisedText): Pairing {
  const pairing = new Pairing(old.starts.length, next.starts.length)
  if (old.text === next.text) pairBySpans(pairing, old, next)
  else pairByForms(pairing, old, next)
  return pairing
}
