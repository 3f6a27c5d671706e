import { anyOf, CONVENTIONS, itemsOf, keepingLast, Language, scriptsIn, shareOfLetters } from './conventions'
import { embeddedQuotations } from './quotations'
import { gapAfter, hasSpaceAfter, type TokenisedText, tokenIn, UNSPACED_SCRIPTS } from './tokenised-text'

const TERMINAL = new RegExp(
  String.raw`^(?!${anyOf(itemsOf(CONVENTIONS.commas.items))}$)(?:[\p{Sentence_Terminal}…]+|${anyOf(itemsOf(CONVENTIONS.fullStops.items))})$`,
  'u',
)
/** Thai and Lao have no full stop. A space ends a sentence, but spaces also surround names and numbers. */
const ENDS_AT_SPACE = /^[\p{sc=Thai}\p{sc=Lao}]+(?<![ๆฯໆ\p{Nd}])$/u
const SHORTEST_CLAUSE = 3
const ELLIPSIS = /^(?:\.{2,}|…+)$/
/**
 * These also occur inside words and addresses. In a script with spaces, they end a sentence only if a space follows.
 */
const ASCII_TERMINAL = /^[.!?]+$/
const UNSPACED = new RegExp(`^(?=\\p{L})[${UNSPACED_SCRIPTS}]`, 'u')
const CLOSER = /^[\p{Pe}\p{Pf}]$/u
const QUOTE = /^(?:[\p{Pi}"']|'')$/u
const CONTINUES = /^[,;:،、，၊]/
const NUMBER = /^\p{N}[\p{N}\p{P}]*$/u
const FOOTNOTE_MARK = /^(?:[⁰¹²³⁴-⁹]+|[†‡])$/
/** Readers put these invisible spaces before a footnote's number that was raised only by its formatting. */
export const BEFORE_RAISED_NUMBER = '\u200B\u200B'
/** What may stand between the square brackets of a footnote mark. */
const FOOTNOTE_NAME = /^(?:\p{N}[\p{N}\p{P}]*|\p{Ll}|[,–])$/u
const LONGEST_FOOTNOTE_NAME = 7
/** How many characters before a mark show which script it belongs to. */
const SCRIPT_SAMPLE = 80
const SENTENCE_OPENING = /(?:^|\n\s*\n|[.!?]\p{P}{0,3}\s)\s{0,9}\p{P}{0,3}(?:(\p{Lu})|\p{Ll})/gu
const SAMPLE_LENGTH = 100_000

/** Transcriptions are often all in lower case, and then a small letter says nothing about where a sentence ends. */
function opensSentencesWithCapitals(text: string): boolean {
  const openings = [
    ...text
      .slice(0, SAMPLE_LENGTH)
      .replace(/[^\S\n]+/g, ' ')
      .replace(/\s{9,}/g, '\n\n')
      .matchAll(SENTENCE_OPENING),
  ]
  return 2 * openings.filter((opening) => opening[1]).length >= openings.length
}

/**
 * Maps each character that people type in place of a full stop to true, if this language uses it that way. Otherwise it
 * maps to a pattern for the scripts that do.
 */
const typedFullStopsOf = keepingLast((tag: string) => {
  const language = new Language(tag)
  const { rows } = CONVENTIONS.typedFullStops
  const entries = rows
    .flatMap(({ items }) => itemsOf(items))
    .map((mark): [string, true | RegExp] => {
      const codes = rows.flatMap((row) => (itemsOf(row.items).includes(mark) ? row.in : [])).join(' ')
      return [mark, language.isIn(codes) || new RegExp(`[${scriptsIn(codes)}]+`, 'gu')]
    })
  return new Map(entries)
})

/** The words from `first` up to `end`. */
class Paragraph {
  constructor(
    private readonly source: TokenisedText,
    private readonly first: number,
    private readonly end: number,
    private readonly typedFullStops: ReadonlyMap<string, true | RegExp>,
  ) {}

  /** The words after the first that begin a sentence. */
  *sentenceBreaks(capitalises: boolean): Generator<number> {
    const { source, first, end } = this
    const quotations = embeddedQuotations(source, first, end)
    for (let word = first; word < end;) {
      word = quotations.get(word) ?? word
      const at = word++
      const mark = this.#form(at)
      if (
        ENDS_AT_SPACE.test(mark) &&
        this.#isSpaced(at) &&
        this.#isClause(word - SHORTEST_CLAUSE) &&
        this.#isClause(word)
      )
        yield word
      if (!this.#isTerminal(at, mark)) continue
      word = this.#afterClosingMarks(at)
      if (word === end) return
      const next = this.#form(word)
      if (CONTINUES.test(next) || (ASCII_TERMINAL.test(mark) && this.#touchesLast(word) && !UNSPACED.test(next)))
        continue
      if (ELLIPSIS.test(mark) ? /^\p{Lu}/u.test(next) : !(capitalises && /^\p{Ll}/u.test(next))) yield word
    }
  }

  /** Whether the paragraph has only closing marks, such as a verse number between its marks on a separate line. */
  get onlyCloses(): boolean {
    const { first } = this
    return this.#framesNumbers(first) && this.#afterClosingMarks(first) === this.end
  }

  #form(word: number): string {
    return word >= this.first && word < this.end ? tokenIn(this.source, word) : ''
  }

  #touchesLast(word: number): boolean {
    return !hasSpaceAfter(this.source, word - 1)
  }

  #isSpaced(word: number): boolean {
    return /\s/.test(gapAfter(this.source, word))
  }

  #isClause(start: number): boolean {
    const last = start + SHORTEST_CLAUSE - 1
    for (let word = start; word <= last; word++)
      if (!ENDS_AT_SPACE.test(this.#form(word)) || (word < last && this.#isSpaced(word))) return false
    return true
  }

  #isTerminal(word: number, form = this.#form(word)): boolean {
    const scripts = form.length <= 2 && this.typedFullStops.get(form)
    if (!scripts) return TERMINAL.test(form)
    if (scripts === true) return true
    const { text, starts } = this.source
    const before = text.slice(Math.max(0, starts[word] - SCRIPT_SAMPLE), starts[word])
    return before.search(scripts) >= 0 && shareOfLetters(before, scripts) > 0.5
  }

  /** Whether this is a mark that can enclose a verse number, such as ॥. ASCII marks and ellipses never do. */
  #framesNumbers(word: number): boolean {
    return this.#isTerminal(word) && !/^[.!?;…]/.test(this.#form(word))
  }

  /** @returns The first word after a sentence-final mark and the closing marks that follow it. */
  #afterClosingMarks(terminal: number): number {
    let word = terminal + 1
    for (let length; word < this.end && (length = this.#closingLength(word)) > 0;) word += length
    return word
  }

  /** The number of words in the closing mark that starts at this word, or 0 if none starts here. */
  #closingLength(word: number): number {
    const form = this.#form(word)
    const [touchesLast, touchesNext] = [this.#touchesLast(word), this.#touchesLast(word + 1)]
    if (this.#framesNumbers(word)) return 1
    if (this.#isTerminal(word) || CLOSER.test(form)) {
      if (touchesLast || !touchesNext) return 1
    } else if (QUOTE.test(form)) {
      return Number(touchesLast && !(touchesNext && /^\p{L}/u.test(this.#form(word + 1))))
    }
    if (FOOTNOTE_MARK.test(form)) return Number(touchesLast)
    if (NUMBER.test(form) && gapAfter(this.source, word - 1) === BEFORE_RAISED_NUMBER) return 1
    if (NUMBER.test(form)) return this.#framesNumbers(word - 1) && this.#framesNumbers(word + 1) ? 2 : 0
    if (form === '۝') return NUMBER.test(this.#form(word + 1)) ? 2 : 1
    if (!/^[\p{Ps}﴾﴿]$/u.test(form)) return 0
    let last = word + 1
    while (last <= word + LONGEST_FOOTNOTE_NAME && FOOTNOTE_NAME.test(this.#form(last))) last++
    if (last === word + 1 || !/^[\p{Pe}﴾﴿]$/u.test(this.#form(last))) return 0
    // After a space, a number in brackets may instead begin an item of a list.
    const closes = (touchesLast && !/[(（]/.test(form)) || last === this.end - 1 || /[﴾﴿]/.test(form)
    return closes || (touchesLast && !this.#touchesLast(last + 1)) ? last + 1 - word : 0
  }
}

/** @param paragraphs A text in which each paragraph is still one "sentence". */
export function sentenceStartsOf(paragraphs: TokenisedText, language: string): Int32Array {
  const { text, starts, sentenceStarts: bounds } = paragraphs
  const capitalises = opensSentencesWithCapitals(text)
  const typedFullStops = typedFullStopsOf(language)
  const sentenceStarts: number[] = []
  for (let at = 1; at < bounds.length; at++) {
    const paragraph = new Paragraph(paragraphs, bounds[at - 1], bounds[at], typedFullStops)
    if (at > 1 && paragraph.onlyCloses) continue
    sentenceStarts.push(bounds[at - 1])
    for (const word of paragraph.sentenceBreaks(capitalises)) sentenceStarts.push(word)
  }
  sentenceStarts.push(starts.length)
  return Int32Array.from(sentenceStarts)
}
