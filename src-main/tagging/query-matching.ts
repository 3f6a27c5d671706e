// Finds a query's matches in one pass over the text, from its end to its beginning.
import { type Attributes, wordTest, type WordTest } from './query-conditions'
import type { Condition, Phrase, Query } from './query-parser'

/** [matches], in the order of the text. */
export interface Matches {
  readonly firsts: Int32Array
  readonly lengths: Int32Array
  /** The word that @ marks, or else the first. */
  readonly targets: Int32Array
}

/** A state of the query's Glushkov automaton: one word of the query, after repetitions such as {3} are expanded. */
interface Step {
  readonly test: WordTest
  readonly isTarget: boolean
  readonly next: Set<number>
}

/** The steps with which a phrase may begin and end. */
interface Edges {
  readonly first: readonly number[]
  readonly last: readonly number[]
  readonly mayBeEmpty: boolean
}

function automatonOf({ text, phrase }: Query, attributes: Attributes): Edges & { steps: Step[] } {
  const steps: Step[] = []
  const tests = new Map<Condition, WordTest>()
  const link = (from: Edges, to: Edges): void => {
    for (const step of from.last) for (const next of to.first) steps[step].next.add(next)
  }
  function followed(a: Edges, b: Edges): Edges {
    link(a, b)
    return {
      first: a.mayBeEmpty ? [...a.first, ...b.first] : a.first,
      last: b.mayBeEmpty ? [...a.last, ...b.last] : b.last,
      mayBeEmpty: a.mayBeEmpty && b.mayBeEmpty,
    }
  }
  const NOTHING: Edges = { first: [], last: [], mayBeEmpty: true }
  function build(own: Phrase): Edges {
    if (own.kind === 'word') {
      const test = tests.get(own.condition) ?? wordTest(text, own.condition, attributes)
      tests.set(own.condition, test)
      const step = [steps.push({ test, isTarget: own.isTarget, next: new Set() }) - 1]
      return { first: step, last: step, mayBeEmpty: false }
    }
    if (own.kind === 'repeat') {
      const isEndless = own.most === Infinity
      const copies = Array.from({ length: isEndless ? Math.max(own.least, 1) : own.most }, () => build(own.phrase))
      if (isEndless) link(copies[copies.length - 1], copies[copies.length - 1])
      // Each optional copy leads only to the next, which keeps the links few.
      return copies.reduceRight((rest, copy, at) => {
        const joined = followed(copy, rest)
        return { ...joined, mayBeEmpty: joined.mayBeEmpty || at >= own.least }
      }, NOTHING)
    }
    const parts = own.parts.map(build)
    if (own.kind === 'sequence') return parts.reduce(followed, NOTHING)
    const first = parts.flatMap((part) => part.first)
    const last = parts.flatMap((part) => part.last)
    return { first, last, mayBeEmpty: parts.some((part) => part.mayBeEmpty) }
  }
  return { ...build(phrase), steps }
}

/** Of the matches that end at the same word, keeps the first, which is the longest. */
function longestOf({ firsts, lengths, targets }: Matches, wordCount: number): Matches {
  const isTaken = new Uint8Array(wordCount + 1)
  let kept = 0
  firsts.forEach((first, match) => {
    if (isTaken[first + lengths[match]]) return
    isTaken[first + lengths[match]] = 1
    firsts[kept] = first
    lengths[kept] = lengths[match]
    targets[kept++] = targets[match]
  })
  return { firsts: firsts.slice(0, kept), lengths: lengths.slice(0, kept), targets: targets.slice(0, kept) }
}

/**
 * Finds the shortest match from each word, and of those that end at the same word, the longest. This is the standard
 * strategy of the Corpus Workbench. If @ could mark several words of a match, it marks the first.
 */
export function matchQuery(query: Query, sentenceStarts: Int32Array, attributes: Attributes): Matches {
  const { steps, first, last } = automatonOf(query, attributes)
  const nextOf = steps.map(({ next }) => Int32Array.from(next))
  const mayEnd = steps.map((_, step) => last.includes(step))
  const NONE = 2 ** 31 - 1
  // For each step: the end and the target of the shortest match from that step, at this word and at the next word.
  let ends = new Int32Array(steps.length)
  let laterEnds = new Int32Array(steps.length)
  let marks = new Int32Array(steps.length)
  let laterMarks = new Int32Array(steps.length)
  let bestEnd = NONE
  let bestMark = NONE
  function chooseAmong(candidates: ArrayLike<number>): void {
    bestEnd = bestMark = NONE
    for (let at = 0; at < candidates.length; at++) {
      const end = laterEnds[candidates[at]]
      if (end === NONE || end > bestEnd) continue
      bestMark = end < bestEnd ? laterMarks[candidates[at]] : Math.min(bestMark, laterMarks[candidates[at]])
      bestEnd = end
    }
  }

  const wordCount = sentenceStarts[sentenceStarts.length - 1]
  const firsts = new Int32Array(wordCount)
  const lengths = new Int32Array(wordCount)
  const targets = new Int32Array(wordCount)
  const firstSteps = Int32Array.from(first)
  let found = wordCount
  for (let sentence = sentenceStarts.length - 1; sentence > 0; sentence--) {
    const start = sentenceStarts[sentence - 1]
    const end = sentenceStarts[sentence]
    laterEnds.fill(NONE)
    for (let word = end - 1; word >= start; word--) {
      const mayEndHere = !query.closesSentence || word === end - 1
      for (let step = 0; step < steps.length; step++) {
        if (mayEnd[step] && mayEndHere) {
          bestEnd = word + 1
          bestMark = NONE
        } else chooseAmong(nextOf[step])
        ends[step] = bestEnd !== NONE && steps[step].test(word) ? bestEnd : NONE
        marks[step] = steps[step].isTarget ? word : bestMark
      }
      const usedEnds = laterEnds
      const usedMarks = laterMarks
      laterEnds = ends
      laterMarks = marks
      ends = usedEnds
      marks = usedMarks
      chooseAmong(firstSteps)
      if (bestEnd === NONE || (query.opensSentence && word > start)) continue
      firsts[--found] = word
      lengths[found] = bestEnd - word
      targets[found] = bestMark === NONE ? word : bestMark
    }
  }
  const shortest = {
    firsts: firsts.subarray(found),
    lengths: lengths.subarray(found),
    targets: targets.subarray(found),
  }
  return longestOf(shortest, wordCount)
}
