// What the readers of marked-up text share: putting the text together, and saying what was left out.
import { type Fields, FieldsBuilder } from '../../corpus/fields'
import { BEFORE_RAISED_NUMBER } from '../../corpus/sentence-splitter'
import type { InputError } from '../../errors'
import { counted, formatCount } from '../../wording'
import type { RawText } from '../format'
import { pastLimit } from '../io/decode'

const MARKUP_LIMITS = {
  /** The size of a web page, or of the unpacked text of a Word file. */
  bytes: 40_000_000,
  marks: 1_500_000,
  attributes: 1000,
  depth: 256,
} as const

export function tooMuch(file: string, limit: string, remedy = 'Divide it into smaller files.'): InputError {
  return pastLimit({ file }, `Tagwright reads at most ${limit}.`, remedy)
}

export function checkAttributes(file: string, count: number): void {
  if (count > MARKUP_LIMITS.attributes)
    throw tooMuch(file, `${formatCount(MARKUP_LIMITS.attributes)} attributes in one tag`, 'Save it as plain text.')
}

export function checkSize(file: string, bytes: number, most: number = MARKUP_LIMITS.bytes): void {
  if (bytes > most) throw tooMuch(file, `${most / 1e6} MB of text and markup in one file`)
}

export function checkDepth(file: string, depth: number): void {
  if (depth > MARKUP_LIMITS.depth)
    throw tooMuch(file, `${MARKUP_LIMITS.depth} elements inside one another`, 'Save it as plain text.')
}

/** Counting is much quicker than parsing, so a file past the limit is refused at once. */
export function checkMarks(
  file: string,
  text: string,
  mark: RegExp,
  name: string,
  most: number = MARKUP_LIMITS.marks,
): void {
  const pattern = new RegExp(mark, 'g')
  for (let count = 0; pattern.test(text);)
    if (++count > most) throw tooMuch(file, `${formatCount(most)} ${name} in one file`)
}

export const checkTags = (file: string, text: string, most?: number): void =>
  checkMarks(file, text, /[<=&]|[\t\r\n]+/, 'tags, attributes and line breaks', most)

/**
 * Marks the digits of text that is formatted as superscript, until `build` sets them apart. That moves the text, so it
 * is not for formats that have stretches. No text holds U+0000.
 */
export const raised = (text: string): string => text.replace(/\p{Nd}/gu, '\0$&')

const RAISED_NUMBER = /\0\p{Nd}(?:[,-]?\0\p{Nd}){0,99}/gu

/** Writes a raised number so that it is divided as ¹ is, but keeps its plain digits. */
function setApart(marked: string, offset: number, text: string): string {
  const number = marked.replaceAll('\0', '')
  const before = text.slice(Math.max(0, offset - 4), offset)
  const after = text.slice(offset + marked.length, offset + marked.length + 2)
  // In plain digits, 10² would be another number.
  if (/\p{Nd}$/u.test(before)) return number.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)])
  if (/[\p{L}\p{M}]['’-]?$/u.test(before)) return number
  const followsMark = /(?:[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}"']*|\p{Nd}[,:])$/u.test(before)
  return (followsMark ? BEFORE_RAISED_NUMBER : '') + number + (/^[\p{L}\p{N}]/u.test(after) ? ' ' : '')
}

const MOST_NOTES = 20
const GAPS = ['', ' ', '\n', '\n\n'] as const
type Gap = (typeof GAPS)[number]

/** Builds running text. Space is written only between two pieces, and only the widest gap that was requested. */
export class RunningText {
  readonly #pieces: string[] = []
  readonly #fields = new FieldsBuilder()
  readonly #leftOut = new Map<string, number>()
  readonly #notes = new Set<string>()
  #length = 0
  #gap: Gap = ''
  #nextStretch?: Fields

  #widenGap(gap: Gap): void {
    if (GAPS.indexOf(gap) > GAPS.indexOf(this.#gap)) this.#gap = gap
  }

  /**
   * Adds text, treating its line breaks as spaces. If it does not start with a space, it continues the previous word.
   */
  add(text: string): void {
    const spaced = text.replace(/[\t\n\f\r ]{2,}|[\t\n\f\r]/g, ' ')
    const content = spaced.replace(/^ | $/g, '')
    if (spaced.startsWith(' ')) this.#widenGap(' ')
    if (!content) return
    const gap = this.#length > 0 ? this.#gap : ''
    if (this.#nextStretch) this.#fields.beginStretch(this.#length + gap.length, filled(this.#nextStretch))
    this.#pieces.push(gap + content)
    this.#length += gap.length + content.length
    this.#gap = spaced.endsWith(' ') ? ' ' : ''
    this.#nextStretch = undefined
  }

  /** Keeps the text's line breaks. Two in a row end a paragraph. */
  addLines(text: string): void {
    for (const [line] of text.matchAll(/\n+|[^\n]+/g)) {
      if (line[0] === '\n') this.#widenGap(line.length > 1 || this.#gap === '\n' ? '\n\n' : '\n')
      else this.add(line)
    }
  }

  endLine(): void {
    this.#widenGap('\n')
  }

  endParagraph(): void {
    this.#widenGap('\n\n')
  }

  /** The text that follows has these fields. */
  beginStretch(fields: Fields): void {
    this.#nextStretch = fields
  }

  get length(): number {
    return this.#length
  }

  /** @returns A function that removes all text added after this call. It does not change the stretches. */
  checkpoint(): () => void {
    const before = { pieces: this.#pieces.length, length: this.#length, gap: this.#gap }
    return () => {
      this.#pieces.length = before.pieces
      this.#length = before.length
      this.#gap = before.gap
    }
  }

  /** @param noun Its plural must end in a plain s. */
  leaveOut(noun: string): void {
    this.#leftOut.set(noun, (this.#leftOut.get(noun) ?? 0) + 1)
  }

  note(message: string): void {
    if (this.#notes.size < MOST_NOTES) this.#notes.add(message)
  }

  build(documentFields: Fields = {}): RawText {
    const leftOut = Array.from(this.#leftOut, ([noun, count]) => counted(count, noun))
    if (leftOut.length > 0) this.#notes.add(`Left out ${new Intl.ListFormat('en-GB').format(leftOut)}.`)
    return {
      text: this.#pieces.join('').replace(RAISED_NUMBER, setApart),
      fields: this.#fields.build(filled(documentFields)),
      notes: [...this.#notes],
    }
  }
}

/** Without the fields that have no value. */
const filled = (fields: Fields): Fields => Object.fromEntries(Object.entries(fields).filter(([, value]) => value))
