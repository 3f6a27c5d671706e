// The letters in which tokens are divided. A word may end inside an Ethiopic syllable sign, so each is taken apart.
import { type Speller, splitKeyOf } from '../corpus/speller'

/** Each row of eight signs has one consonant with each vowel. The sixth sign is the consonant alone. */
const SYLLABLE = /[\u1200-\u1357]/g
const ROW = 8
const WITHOUT_VOWEL = 5
/** Unicode keeps these code points for use inside programs. Here they stand for the vowels. */
const FIRST_VOWEL = 0xfdd0
const VOWEL_WITH_CONSONANT = /([\u1200-\u1357]?)([\uFDD0-\uFDD7])/g
/** The signs that write a vowel alone, at the beginning of a word. */
const LONE_VOWELS = 'ኧኡኢኣኤእኦዋ'

function takenApart(sign: string, offset: number): string {
  const vowel = sign.charCodeAt(0) % ROW
  if (vowel === WITHOUT_VOWEL) return sign
  if (offset === 0 && sign !== 'ዋ' && LONE_VOWELS.includes(sign))
    return String.fromCharCode(FIRST_VOWEL + LONE_VOWELS.indexOf(sign))
  return String.fromCharCode(sign.charCodeAt(0) - vowel + WITHOUT_VOWEL, FIRST_VOWEL + vowel)
}

function putTogether(_: string, consonant: string, vowelLetter: string): string {
  const vowel = vowelLetter.charCodeAt(0) - FIRST_VOWEL
  return consonant ? String.fromCharCode(consonant.charCodeAt(0) - WITHOUT_VOWEL + vowel) : LONE_VOWELS[vowel]
}

/** Tokens with the same letters are divided alike. */
export const lettersOf = (form: string, language: string): string =>
  splitKeyOf(form, language).replace(SYLLABLE, takenApart)

const formOfLetters = (letters: string): string =>
  letters.replace(VOWEL_WITH_CONSONANT, putTogether).replace(/(?<=\p{L})σ$/u, 'ς')

/** Turns the letters of a token's words into forms, with the token's own spelling and case. */
export function formsOf(words: readonly string[], token: string, speller: Speller): readonly string[] {
  if (words.length === 1) return [token]
  return words.join('') === token ? words : speller.ofToken(words.map(formOfLetters), token)
}

/** What words are made of, for a character class. Everything else is a mark. */
export const LETTER = String.raw`\p{L}\p{M}\p{N}\p{Co}\uFDD0-\uFDD7`
