// The user's corrections to a tokenisation. Words are numbered within their document.
import { Numbering, rangeHolding } from '../arrays'
import { InputError } from '../errors'
import type { Document } from './corpus'
import { SHAPES } from './forms'
import { formIn, formsOfToken, onOneLine, wordsOfToken } from './tokenised-text'

/**
 * Reserves `count` consecutive word ids.
 * @returns The first of them.
 */
export type TakeIds = (count: number) => number

export interface Redivided {
  readonly document: Document
  /** The ids of the old words that no longer exist, in order. */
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

/** A word with the span of its token. */
interface PlacedWord {
  readonly id: number
  readonly start: number
  readonly end: number
  /** The word's form. It is present only if the token has several words. */
  readonly part?: string
}

/** Replaces the words from `first` up to `end`, which must be whole tokens of one sentence. */
function withWords(document: Document, first: number, end: number, words: readonly PlacedWord[]): Redivided {
  const replaced = (values: Int32Array, valueOf: (word: PlacedWord) => number): Int32Array =>
    spliced(values, first, end - first, ...words.map(valueOf))
  const forms = new Numbering(document.parts?.forms)
  const formOf = replaced(document.parts?.formOf ?? new Int32Array(document.starts.length).fill(-1), ({ part }) =>
    part === undefined ? -1 : forms.add(part),
  )
  const gain = words.length - (end - first)
  return {
    document: {
      ...document,
      starts: replaced(document.starts, (word) => word.start),
      ends: replaced(document.ends, (word) => word.end),
      sentenceStarts: document.sentenceStarts.map((start) => (start > first ? start + gain : start)),
      parts: formOf.some((form) => form >= 0) ? { forms: forms.items, formOf } : undefined,
      wordIds: replaced(document.wordIds, (word) => word.id),
    },
    lostIds: Array.from(document.wordIds.subarray(first, end)).filter((id) => !words.some((word) => word.id === id)),
  }
}

/** Replaces `count` words with new forms, and merges the tokens of those words into one. */
function asOneToken(document: Document, word: number, count: number, forms: string[], takeIds: TakeIds): Redivided {
  const [[first], [, end]] = [wordsOfToken(document, word), wordsOfToken(document, word + count - 1)]
  const words = Array.from(document.wordIds.subarray(first, end), (id, at) => ({
    id,
    part: formIn(document, first + at),
  }))
  const firstId = takeIds(forms.length)
  words.splice(word - first, count, ...forms.map((part, at) => ({ id: firstId + at, part })))
  const span = { start: document.starts[first], end: document.ends[end - 1] }
  const placed = words.map(({ id, part }) => ({ id, ...span, part: words.length > 1 ? part : undefined }))
  return withWords(document, first, end, placed)
}

/**
 * Splits a word in two. They remain one token, unless there is a space between them or one is only punctuation.
 * @param offset Where the second word begins in the form, in UTF-16 units. Any space there is left out of both.
 */
export function splitWord(document: Document, word: number, offset: number, takeIds: TakeIds): Redivided {
  checkWord(document, word)
  const form = formIn(document, word)
  const [left, right] = [form.slice(0, offset).trimEnd(), form.slice(offset).trimStart()]
  if (offset < 1 || !left || !right || /^[\p{M}\p{Cs}]/u.test(right)) {
    throw impossible(`"${form}" cannot be split there.`, 'Choose a place between two of its letters.')
  }
  const [start, end] = [document.starts[word], document.ends[word]]
  const written = document.text.slice(start, end)
  const areApart = left + right !== form || [left, right].some((piece) => SHAPES.punctuation.test(piece))
  if (!areApart || formsOfToken(document, word).length > 1 || !written.startsWith(left) || !written.endsWith(right))
    return asOneToken(document, word, 1, [left, right], takeIds)
  const id = takeIds(2)
  return withWords(document, word, word + 1, [
    { id, start, end: start + left.length },
    { id: id + 1, start: end - right.length, end },
  ])
}

export function joinWithNext(document: Document, word: number, takeIds: TakeIds): Redivided {
  checkWord(document, word)
  const { text, starts, ends, sentenceStarts } = document
  if (sentenceStarts.includes(word + 1)) {
    throw impossible('This is the last word of its sentence.', 'Join the sentences first.')
  }
  const gap = onOneLine(text.slice(ends[word], starts[word + 1]))
  return asOneToken(document, word, 2, [formIn(document, word) + gap + formIn(document, word + 1)], takeIds)
}

/** @returns Where in the text a new sentence would begin at this word. */
export function newOpening(document: Document, word: number): number {
  checkWord(document, word)
  const { sentenceStarts } = document
  const sentence = rangeHolding(sentenceStarts, word)
  if (sentenceStarts[sentence] === word) throw impossible('A sentence begins here already.', 'Choose a later word.')
  if (wordsOfToken(document, word)[0] < word)
    throw impossible('A sentence cannot end inside a token.', 'Choose the last word of the token.')
  return document.starts[word]
}

/** @returns Where in the text the sentence after this word's begins. */
export function nextOpening(document: Document, word: number): number {
  checkWord(document, word)
  const { sentenceStarts } = document
  const next = rangeHolding(sentenceStarts, word) + 1
  if (next === sentenceStarts.length - 1) {
    throw impossible('This is the last sentence of its document.', 'Choose an earlier one.')
  }
  return document.starts[sentenceStarts[next]]
}
