// The user's corrections to a tokenisation. Words are numbered within their document.
import { rangeHolding } from '../arrays'
import { InputError } from '../errors'
import type { Document } from './corpus'

/** Reserves so many new word ids in a row. @returns The first. */
export type TakeIds = (count: number) => number

export interface Redivided {
  readonly document: Document
  /** The ids of the old words that are no more, in order. */
  readonly lostIds: readonly number[]
}

const impossible = (cause: string, remedy: string): InputError => new InputError({ code: 'bad-option', cause, remedy })

function checkWord({ starts }: Document, word: number): void {
  if (starts[word] !== undefined) return
  throw new InputError({ code: 'unknown-word', cause: 'The document has no such word.', remedy: 'Choose another.' })
}

function spliced(values: Int32Array, at: number, count: number, ...others: number[]): Int32Array {
  const result = new Int32Array(values.length - count + others.length)
  result.set(values.subarray(0, at))
  result.set(others, at)
  result.set(values.subarray(at + count), at + others.length)
  return result
}

/** @param offset Where the second word begins in the form, in UTF-16 units. Space there goes to neither. */
export function splitWord(document: Document, word: number, offset: number, takeIds: TakeIds): Redivided {
  checkWord(document, word)
  const { text, starts, ends, sentenceStarts, wordIds } = document
  const form = text.slice(starts[word], ends[word])
  const [left, right] = [form.slice(0, offset).trimEnd(), form.slice(offset).trimStart()]
  if (offset < 1 || !left || !right || /^[\p{M}\p{Cs}]/u.test(right)) {
    throw impossible(`"${form}" cannot be split there.`, 'Choose a place between two of its letters.')
  }
  const id = takeIds(2)
  return {
    document: {
      ...document,
      starts: spliced(starts, word + 1, 0, ends[word] - right.length),
      ends: spliced(ends, word, 0, starts[word] + left.length),
      sentenceStarts: sentenceStarts.map((start) => (start > word ? start + 1 : start)),
      wordIds: spliced(wordIds, word, 1, id, id + 1),
    },
    lostIds: [wordIds[word]],
  }
}

/** A form may hold a space but no line break, so any gap between the two becomes one space in the text. */
export function joinWithNext(document: Document, word: number, takeIds: TakeIds): Redivided {
  checkWord(document, word)
  const { text, starts, ends, sentenceStarts, wordIds } = document
  if (sentenceStarts.includes(word + 1)) {
    throw impossible('This is the last word of its sentence.', 'Join the sentences first.')
  }
  const gap = text.slice(ends[word], starts[word + 1])
  const kept = /[\s\p{Cc}]/u.test(gap) ? ' ' : gap
  const shifted = (offset: number): number => (offset > ends[word] ? offset - gap.length + kept.length : offset)
  return {
    document: {
      ...document,
      text: text.slice(0, ends[word]) + kept + text.slice(starts[word + 1]),
      starts: spliced(starts, word + 1, 1).map(shifted),
      ends: spliced(ends, word, 1).map(shifted),
      sentenceStarts: sentenceStarts.map((start) => (start > word ? start - 1 : start)),
      wordIds: spliced(wordIds, word, 2, takeIds(1)),
    },
    lostIds: [wordIds[word], wordIds[word + 1]],
  }
}

export function splitSentenceBefore(document: Document, word: number): Redivided {
  checkWord(document, word)
  const { sentenceStarts } = document
  const sentence = rangeHolding(sentenceStarts, word)
  if (sentenceStarts[sentence] === word) throw impossible('A sentence begins here already.', 'Choose a later word.')
  return { document: { ...document, sentenceStarts: spliced(sentenceStarts, sentence + 1, 0, word) }, lostIds: [] }
}

/** @param word Any word of the first of the two sentences. */
export function joinSentenceWithNext(document: Document, word: number): Redivided {
  checkWord(document, word)
  const { sentenceStarts } = document
  const next = rangeHolding(sentenceStarts, word) + 1
  if (next === sentenceStarts.length - 1) {
    throw impossible('This is the last sentence of its document.', 'Choose an earlier one.')
  }
  return { document: { ...document, sentenceStarts: spliced(sentenceStarts, next, 1) }, lostIds: [] }
}
