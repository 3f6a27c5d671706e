// A text that is divided into sentences, tokens and words. Most tokens are one word; Spanish "del" is two.
import { IntegerList, Numbering } from '../arrays'
import { CONVENTIONS, scriptsIn } from './conventions'

/** The forms of words that are parts of a token, and so cannot be read from the text. */
interface TokenParts {
  readonly forms: readonly string[]
  /** [n]: a position in `forms`, or −1 for a word that is a whole token. */
  readonly formOf: Int32Array
}

/** A text and where its n words are in it, in UTF-16 units. */
export interface TokenisedText {
  readonly text: string
  /** [n]: the span of each word's token. The words of one token have the same span. */
  readonly starts: Int32Array
  readonly ends: Int32Array
  /** [sentences + 1], in words. No sentence is empty, and none begins inside a token. */
  readonly sentenceStarts: Int32Array
  /** Present only if some token has several words. */
  readonly parts?: TokenParts
}

/**
 * Copies only the fields of `TokenisedText`. `parts` is always included, so that spreading the result replaces it too.
 */
export function divisionOf({ text, starts, ends, sentenceStarts, parts }: TokenisedText): TokenisedText {
  return { text, starts, ends, sentenceStarts, parts }
}

/** The scripts that are written without spaces between words, for a character class. */
export const UNSPACED_SCRIPTS = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}${scriptsIn(CONVENTIONS.withoutDictionary.scripts)}`

const LINE_BREAK = /[\t\n\v\f\r\u2028\u2029]/
const ONE_LINE_BREAK = String.raw`(?:\r\n?|\n)`
export const SPACED_LINE_BREAK = String.raw`[^\S\r\n]*${ONE_LINE_BREAK}\s*`
export const UNSPACED_WRAP = `(?<=[${UNSPACED_SCRIPTS}])${ONE_LINE_BREAK}(?=[${UNSPACED_SCRIPTS}])`
/** Matches a line break that does not separate words: after a soft hyphen, or in a script without spaces. */
const WRAPPING = new RegExp(String.raw`\u00AD${SPACED_LINE_BREAK}|${UNSPACED_WRAP}`, 'gu')

/** Removes the line breaks from a piece of text, and puts a space where one separated two words. */
export function onOneLine(stretch: string): string {
  if (!LINE_BREAK.test(stretch)) return stretch
  return stretch.replace(WRAPPING, '').replace(/[\s\p{Cc}]+/gu, (gap) => (LINE_BREAK.test(gap) ? ' ' : gap))
}

/** The token that a word belongs to, as it is written. */
export const tokenIn = ({ text, starts, ends }: TokenisedText, word: number): string =>
  onOneLine(text.slice(starts[word], ends[word]))

export function formIn(source: TokenisedText, word: number): string {
  const { parts } = source
  return parts && parts.formOf[word] >= 0 ? parts.forms[parts.formOf[word]] : tokenIn(source, word)
}

/** The range of the words that belong to the same token as this word. `end` is exclusive. */
export function wordsOfToken({ starts }: TokenisedText, word: number): [first: number, end: number] {
  let [first, end] = [word, word + 1]
  while (starts[first - 1] === starts[word]) first--
  while (starts[end] === starts[word]) end++
  return [first, end]
}

/** What stands between a word's token and the next one, on one line. The end of the text counts as a space. */
export function gapAfter(source: TokenisedText, word: number): string {
  const { text, starts, ends } = source
  let next = word + 1
  while (starts[next] === starts[word]) next++
  if (next >= starts.length) return ' '
  const gap = text.slice(ends[word], starts[next])
  if (gap === '' || gap === ' ' || !/[\p{Cc}\u2028\u2029]/u.test(gap)) return gap
  // The characters on either side may each be two units long.
  const [before, after] = [
    text.slice(Math.max(0, ends[word] - 2), ends[word]),
    text.slice(starts[next], starts[next] + 2),
  ]
  return (before + gap + after).replace(WRAPPING, '') === before + after ? '' : ' '
}

/** Whether anything stands between a word's token and the next one. */
export const hasSpaceAfter = (source: TokenisedText, word: number): boolean => gapAfter(source, word) !== ''

/** The words from `first` up to `end`, with one space wherever the text has a gap, and between those of one token. */
export function lineOf(source: TokenisedText, first: number, end: number): string {
  let line = ''
  for (let word = first; word < end; word++) {
    line += formIn(source, word)
    if (word < end - 1 && (source.starts[word + 1] === source.starts[word] || hasSpaceAfter(source, word))) line += ' '
  }
  return line
}

/** As `lineOf`, but a token that lies wholly within the range is given as it is written. */
export function writtenLineOf(source: TokenisedText, first: number, end: number): string {
  let line = ''
  for (let word = first; word < end;) {
    const [tokenFirst, tokenEnd] = wordsOfToken(source, word)
    const next = Math.min(tokenEnd, end)
    line += tokenFirst === word && tokenEnd === next ? tokenIn(source, word) : lineOf(source, word, next)
    if (next < end && hasSpaceAfter(source, word)) line += ' '
    word = next
  }
  return line
}

/** Builds a `TokenisedText`, one token at a time. */
export class DivisionBuilder {
  readonly #starts = new IntegerList()
  readonly #ends = new IntegerList()
  readonly #sentenceStarts = [0]
  readonly #forms = new Numbering<string>()
  /** A flat list of pairs: the number of a word that is part of a token, then the number of its form. */
  readonly #parts: number[] = []

  get wordCount(): number {
    return this.#starts.length
  }

  /** @param forms Its words, if it has several. */
  addToken(start: number, end: number, forms?: readonly string[]): void {
    const count = forms?.length ?? 1
    for (let at = 0; at < count; at++) {
      if (forms && count > 1) this.#parts.push(this.#starts.length, this.#forms.add(forms[at]))
      this.#starts.push(start)
      this.#ends.push(end)
    }
  }

  /** It does nothing if the sentence has no word yet. */
  endSentence(): void {
    if (this.#sentenceStarts.at(-1) !== this.#starts.length) this.#sentenceStarts.push(this.#starts.length)
  }

  build(text: string): TokenisedText {
    this.endSentence()
    const [starts, ends, sentenceStarts] = [this.#starts.values, this.#ends.values, this.#sentenceStarts].map(
      (numbers) => new Int32Array(numbers),
    )
    if (this.#parts.length === 0) return { text, starts, ends, sentenceStarts, parts: undefined }
    const formOf = new Int32Array(starts.length).fill(-1)
    for (let at = 0; at < this.#parts.length; at += 2) formOf[this.#parts[at]] = this.#parts[at + 1]
    return { text, starts, ends, sentenceStarts, parts: { forms: this.#forms.items, formOf } }
  }
}

/** The forms of the words of a word's token. */
export function formsOfToken(source: TokenisedText, word: number): string[] {
  const [first, end] = wordsOfToken(source, word)
  return Array.from({ length: end - first }, (_, at) => formIn(source, first + at))
}
