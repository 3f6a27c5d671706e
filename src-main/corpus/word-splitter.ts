import { folded } from './forms'

export interface WordSplitting {
  readonly language: string
  /** Split at white space only. */
  readonly tokenised?: boolean
  /** Characters that belong to words, such as an apostrophe that writes a glottal stop. */
  readonly letters?: string
  /** Words that keep their full stop, besides the built-in ones. */
  readonly abbreviations?: readonly string[]
}

/** White space, controls, and the invisible marks that only steer line breaks and direction. */
const GAP = String.raw`\s\p{Cc}\u200B\u200E\u200F\u061C\u202A-\u202E\u2066-\u2069`
/** Practical orthographies also use private-use characters, tone letters and modifier signs. */
const LETTER = String.raw`\p{L}\p{N}\p{Co}\u02C2-\u02FF\uA700-\uA721\uA789\uA78A`
/** Marks, invisible joiners and the Devanagari abbreviation sign. */
const ATTACHED = String.raw`\p{M}\u0970\u00AD\u180E\u200C\u200D\u2060`
const JOINER = String.raw`['’\-‐‑_·=&׳״]|(?<=\p{Nd})[.,:\/٫٬](?=\p{Nd})`
const PICTURE = String.raw`\p{Extended_Pictographic}[\p{Emoji_Modifier}\p{M}\u{E0020}-\u{E007F}]*`
const ADDRESS = [
  String.raw`(?:https?:\/\/|www\.)[!#-;=?-~]*[\w\/]`,
  String.raw`\w[\w.+\-]{0,63}@[\w\-]{1,63}(?:\.[\w\-]{1,63})+`,
].join('|')
const INITIALS = String.raw`(?:[\p{Lu}\p{Ll}]\.){2,}(?![\p{L}\p{N}])`

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u
/** Intl.Segmenter takes quadratic time, so it gets a long run in pieces. */
const SEGMENTER_PIECE = /.{1,1000}\p{M}*/gsu

/** With their capital, these are seldom words in any language. */
const TITLES = new Set(['Mr', 'Mrs', 'Dr', 'Prof', 'St', 'Mme', 'Mlle', 'Sra', 'Jr'])
const ENGLISH_ABBREVIATIONS = 'ms messrs rev capt gen col lt sr mt inc ltd co corp vs etc cf viz vol pp'.split(' ')
const INITIAL = /^(?!I)\p{Lu}$/u
const ENGLISH_CLITIC = /(?<=\p{L}|\p{N})(?:n['’]t|['’](?:s|d|m|ll|re|ve))$/iu

const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`

function wordPattern({ tokenised, letters = '' }: WordSplitting): RegExp {
  if (tokenised) return /[^\s\p{Cc}]+/gu
  const letter = LETTER + Array.from(letters.replace(/\s/g, ''), escaped).join('')
  const run = `[${letter}][${letter}${ATTACHED}]*`
  const alternatives = [
    ADDRESS,
    INITIALS,
    `(${run}(?:(?:${JOINER})${run})*)`,
    String.raw`\p{Regional_Indicator}{2}|${PICTURE}(?:\u200D${PICTURE})*`,
    String.raw`\.{2,}|-{2,}|—{2,}|…{2,}|፡፡`,
    `[^${GAP}][${ATTACHED}]*`,
  ]
  return new RegExp(alternatives.join('|'), 'gu')
}

/** @returns A function that reports the span of each word of a paragraph, in order. */
export function wordSplitter(
  options: WordSplitting,
): (paragraph: string, found: (start: number, end: number) => void) => void {
  const { language } = options
  const pattern = wordPattern(options)
  const segmenter = new Intl.Segmenter(language, { granularity: 'word' })
  const isEnglish = /^en\b/i.test(language)
  const listed = [...(isEnglish ? ENGLISH_ABBREVIATIONS : []), ...(options.abbreviations ?? [])]
  const abbreviations = new Set(listed.map((form) => folded(form.replace(/\.$/, ''), language)))
  const keepsFullStop = (form: string, after: string): boolean =>
    TITLES.has(form) || abbreviations.has(folded(form, language)) || (INITIAL.test(form) && /^\.\s+\p{Lu}/u.test(after))

  return (paragraph, found) => {
    pattern.lastIndex = 0
    for (let match; (match = pattern.exec(paragraph));) {
      const [start, end] = [match.index, pattern.lastIndex]
      const word: string | undefined = match[1]
      if (word === undefined) {
        found(start, end)
      } else if (UNSPACED.test(word)) {
        for (const piece of word.matchAll(SEGMENTER_PIECE)) {
          const offset = start + piece.index
          for (const { index, segment } of segmenter.segment(piece[0])) {
            found(offset + index, offset + index + segment.length)
          }
        }
      } else if (
        paragraph[end] === '.' &&
        paragraph[end + 1] !== '.' &&
        keepsFullStop(word, paragraph.slice(end, end + 8))
      ) {
        found(start, ++pattern.lastIndex)
      } else {
        const clitic = isEnglish ? word.search(ENGLISH_CLITIC) : -1
        if (clitic > 0) found(start, start + clitic)
        found(start + Math.max(clitic, 0), end)
      }
    }
  }
}
