import { indexOfMax, joinInto, Numbering, rangeHolding } from '../arrays'
import type { Words } from './forms'

/** A text and where its n words are in it, in UTF-16 units. */
export interface TokenisedText {
  readonly text: string
  /** [n] */
  readonly starts: Int32Array
  readonly ends: Int32Array
  /** [sentences + 1], in words. No sentence is empty. */
  readonly sentenceStarts: Int32Array
}

export interface Document extends TokenisedText {
  readonly id: number
  readonly name: string
  /** [n]: what labels refer to. They are never reused. */
  readonly wordIds: Int32Array
}

/** A project's documents as one run of words. A word's number counts from 0 through all of them. */
export interface Corpus extends Words {
  readonly documents: readonly Document[]
  /** [documents + 1], in words. */
  readonly documentStarts: Int32Array
  readonly wordIds: Int32Array
}

/** Tags that came with a text, named as the file names them. */
export interface FoundTags {
  readonly names: readonly string[]
  /** [n]; −1 for a word without one. */
  readonly tagOf: Int16Array
}

export function wordsOf(texts: readonly TokenisedText[], language: string): Words {
  const forms = new Numbering<string>()
  const formOf = new Int32Array(texts.reduce((count, { starts }) => count + starts.length, 0))
  const sentenceStarts = [0]
  let word = 0
  for (const { text, starts, ends, sentenceStarts: ownStarts } of texts) {
    for (const start of ownStarts.subarray(1)) sentenceStarts.push(word + start)
    for (let at = 0; at < starts.length; at++) formOf[word++] = forms.add(text.slice(starts[at], ends[at]))
  }
  return { language, forms: forms.items, formOf, sentenceStarts: Int32Array.from(sentenceStarts) }
}

export function corpusOf(documents: readonly Document[], language: string): Corpus {
  const words = wordsOf(documents, language)
  const documentStarts = new Int32Array(documents.length + 1)
  documents.forEach(({ starts }, at) => (documentStarts[at + 1] = documentStarts[at] + starts.length))
  const wordIds = joinInto(
    new Int32Array(words.formOf.length),
    documents.map((document) => document.wordIds),
  )
  return { ...words, documents, documentStarts, wordIds }
}

/** The part of a corpus that a task needs, so that the documents are not copied to its thread. */
export function bareWords({ language, forms, formOf, sentenceStarts }: Words): Words {
  return { language, forms, formOf, sentenceStarts }
}

export const sentenceCount = ({ sentenceStarts }: Pick<Words, 'sentenceStarts'>): number => sentenceStarts.length - 1

export const sentenceOf = (words: Words, word: number): number => rangeHolding(words.sentenceStarts, word)

export const formAt = (words: Words, word: number): string => words.forms[words.formOf[word]]

/** @returns A look-up from a word's id to its number, or −1 if the corpus no longer has that word. */
export function wordFinder({ wordIds }: Pick<Corpus, 'wordIds'>): (id: number) => number {
  const greatestId = wordIds[indexOfMax(wordIds)] ?? 0
  const numberAfter = new Int32Array(greatestId + 1)
  for (let word = 0; word < wordIds.length; word++) numberAfter[wordIds[word]] = word + 1
  return (id) => (numberAfter[id] ?? 0) - 1
}

/** Whether anything stands between a word and the next. The end of the text counts as a space. */
export const hasSpaceAfter = ({ starts, ends }: TokenisedText, word: number): boolean => ends[word] !== starts[word + 1]

/** The words from `first` up to `end` on one line, spaced as in the original. */
export function lineOf(source: TokenisedText, first: number, end: number): string {
  let line = ''
  for (let word = first; word < end; word++) {
    line += source.text.slice(source.starts[word], source.ends[word])
    if (word < end - 1 && hasSpaceAfter(source, word)) line += ' '
  }
  return line
}
