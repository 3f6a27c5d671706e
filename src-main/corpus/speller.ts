// Gives words the letters and the case of the token that they come from.
import { lowerCased, normalised, withoutShaping } from './forms'

const LETTER = /\P{M}\p{M}*|\p{M}+/gu
const APOSTROPHE = /['’]/g
/** Such tokens need no normalising, which is slow. */
const PLAIN = /^[a-z\d'-]*$/

/**
 * The key by which tokens are compared. It treats ' and ’ alike, and all hyphens alike, because people type either. It
 * also treats σ and ς alike, because a split can put a sigma at the end of a word.
 */
export const splitKeyOf = (token: string, language: string): string =>
  PLAIN.test(token)
    ? token
    : normalised(withoutShaping(lowerCased(token, language)))
        .replace(APOSTROPHE, "'")
        .replace(/[‐‑]/g, '-')
        .replaceAll('ς', 'σ')

/** Each letter with its combining marks. */
export const lettersIn = (token: string): string[] => token.match(LETTER) ?? []

export class Speller {
  readonly #language: string
  readonly #letterKeys = new Map<string, string>()

  constructor(language: string) {
    this.#language = language
  }

  readonly keyOfLetter = (letter: string): string => {
    const key = this.#letterKeys.get(letter) ?? splitKeyOf(letter, this.#language)
    this.#letterKeys.set(letter, key)
    return key
  }

  /** The letters cut into these words, if they spell them. */
  #cut(words: readonly string[], letters: readonly string[]): string[] | undefined {
    let next = 0
    const pieces: string[] = []
    for (const word of words) {
      const wanted = splitKeyOf(word, this.#language)
      const first = next
      let key = ''
      while (next < letters.length && key.length < wanted.length) key += this.keyOfLetter(letters[next++])
      if (key !== wanted) return undefined
      pieces.push(letters.slice(first, next).join(''))
    }
    // Any characters that remain must be purely typographic, such as a soft hyphen.
    const rest = letters.slice(next)
    if (rest.some(this.keyOfLetter)) return undefined
    const last = pieces.findLastIndex(Boolean)
    return pieces.map((piece, at) => (at === last ? piece + rest.join('') : piece))
  }

  /**
   * Spells the words of some letters of a token. If they only cut those letters, they keep them. Otherwise they copy
   * their case.
   */
  ofPart(words: readonly string[], letters: readonly string[], token: string): string[] {
    const cut = this.#cut(words, letters)
    if (cut) return cut
    const written = letters.join('')
    const apostrophe = written.match(APOSTROPHE)?.[0]
    const isUpper = /\p{Lu}.*\p{Lu}/u.test(token) && !/\p{Ll}/u.test(token)
    const firstWord = words.findIndex(Boolean)
    const upper = (text: string): string => text.toLocaleUpperCase(this.#language)
    return words.map((word, at) => {
      const own = word.toLocaleLowerCase(this.#language).replace(APOSTROPHE, (typed) => apostrophe ?? typed)
      if (isUpper) return upper(own)
      return at === firstWord && /^\P{L}*[\p{Lu}\p{Lt}]/u.test(written) ? own.replace(/\p{L}/u, upper) : own
    })
  }

  /** Spells the words of a whole token. The longest that it has as written keeps its letters, as in "di l' Italia". */
  ofToken(words: readonly string[], token: string): string[] {
    if (words.length === 1) return [token]
    const letters = lettersIn(token)
    const cut = this.#cut(words, letters)
    if (cut) return cut
    const keys = letters.map(this.keyOfLetter)
    const longestFirst = [...words.keys()].sort((a, b) => words[b].length - words[a].length)
    for (const at of longestFirst.filter((own) => words[own].length > 2)) {
      const wanted = splitKeyOf(words[at], this.#language)
      for (let first = 0; first < keys.length; first++) {
        let end = first
        let key = ''
        while (end < keys.length && key.length < wanted.length) key += keys[end++]
        if (key !== wanted) continue
        return [
          ...this.ofPart(words.slice(0, at), letters.slice(0, first), token),
          letters.slice(first, end).join(''),
          ...this.ofPart(words.slice(at + 1), letters.slice(end), token),
        ]
      }
    }
    return this.ofPart(words, letters, token)
  }
}
