import { InputError, LIMITS } from '../errors'
import { formatCount } from '../wording'
import { UNKNOWN_LANGUAGE } from './forms'
import type { TokenisedText } from './tokenised-text'
import { sentenceStartsOf } from './sentence-splitter'
import type { WordSplitting } from './word-pattern'
import { wordSplitter } from './word-splitter'

export interface Tokenising extends WordSplitting {
  readonly sentencePerLine?: boolean
}

const LINE_END = /\r\n?|[\n\u2028\u2029]/g
export const PARAGRAPH_END = /(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\f\u2029]/g

export function checkWordCount(count: number): void {
  if (count <= LIMITS.words) return
  throw new InputError({
    code: 'limit-exceeded',
    cause: `A project holds at most ${formatCount(LIMITS.words)} words, and this text would exceed that limit.`,
    remedy: 'Divide the text between several projects.',
  })
}

/**
 * Finds the words and sentences of raw text. A single line break counts as a space, unless `sentencePerLine` is set.
 */
export function tokenise(text: string, options: Tokenising): TokenisedText {
  const { language, tokenised, letters, abbreviations } = options
  const splitWords = wordSplitter({ language, tokenised, letters, abbreviations })
  const starts: number[] = []
  const ends: number[] = []
  const paragraphStarts = [0]
  let offset = 0
  const addParagraph = (end: number): void => {
    splitWords(text.slice(offset, end), (wordStart, wordEnd) => {
      starts.push(offset + wordStart)
      checkWordCount(ends.push(offset + wordEnd))
    })
    if (starts.length !== paragraphStarts.at(-1)) paragraphStarts.push(starts.length)
    offset = end
  }
  for (const { index } of text.matchAll(options.sentencePerLine ? LINE_END : PARAGRAPH_END)) addParagraph(index)
  addParagraph(text.length)

  const paragraphs = {
    text,
    starts: Int32Array.from(starts),
    ends: Int32Array.from(ends),
    sentenceStarts: Int32Array.from(paragraphStarts),
  }
  return options.sentencePerLine ? paragraphs : inSentences(paragraphs, language)
}

/** @param paragraphs A text in which each paragraph is still one "sentence". */
export function inSentences(paragraphs: TokenisedText, language = UNKNOWN_LANGUAGE): TokenisedText {
  return { ...paragraphs, sentenceStarts: sentenceStartsOf(paragraphs, language) }
}
