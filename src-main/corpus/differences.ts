// Where two divisions of one text differ.
import { opensSentence } from './hand-divisions'
import { formIn, type TokenisedText } from './tokenised-text'

/** A passage before and after the change. Each version is a list of sentences, and each sentence a list of forms. */
export interface Stretch {
  readonly before: readonly (readonly string[])[]
  readonly after: readonly (readonly string[])[]
}

const NEIGHBOURS = 2
const MOST_WORDS = 12

function excerpt(source: TokenisedText, first: number, end: number): string[][] {
  const { starts } = source
  const sentences: string[][] = []
  const last = Math.min(end + NEIGHBOURS, first + MOST_WORDS, starts.length)
  for (let word = Math.max(0, first - NEIGHBOURS); word < last; word++) {
    if (sentences.length === 0 || opensSentence(source, word)) sentences.push([])
    sentences[sentences.length - 1].push(formIn(source, word))
  }
  return sentences
}

/** The first `most` stretches that differ, each with the words around it. */
export function changedStretches(old: TokenisedText, next: TokenisedText, most: number): Stretch[] {
  const stretches: Stretch[] = []
  const hasMore = (a: number, b: number): boolean => a < old.starts.length || b < next.starts.length
  const isSame = (a: number, b: number): boolean =>
    old.starts[a] === next.starts[b] &&
    old.ends[a] === next.ends[b] &&
    (!(old.parts ?? next.parts) || formIn(old, a) === formIn(next, b)) &&
    opensSentence(old, a) === opensSentence(next, b)
  for (let [a, b] = [0, 0]; hasMore(a, b) && stretches.length < most; a++, b++) {
    if (isSame(a, b)) continue
    const [firstOld, firstNew] = [a, b]
    while (hasMore(a, b) && !isSame(a, b)) {
      const [oldEnd = Infinity, newEnd = Infinity] = [old.ends[a], next.ends[b]]
      if (oldEnd <= newEnd) a++
      if (newEnd <= oldEnd) b++
    }
    stretches.push({ before: excerpt(old, firstOld, a), after: excerpt(next, firstNew, b) })
  }
  return stretches
}
