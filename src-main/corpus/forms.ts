import { Numbering, picked } from '../arrays'

/** BCP 47's tag for a language that has not been named. */
export const UNKNOWN_LANGUAGE = 'und'

export function isLanguage(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length > 0 && /^[a-z]{2,3}\b/i.test(tag)
  } catch {
    return false
  }
}

/** The only languages that have their own rules for lower case. */
const OWN_CASING = /^(tr|az|lt)\b/i

/** Such forms need no normalising, which is slow. */
const PLAIN_ASCII = /^[ -~]*$/

export const normalised = (form: string): string => form.normalize('NFC')

/** Soft hyphens, word joiners, variation selectors, marks of direction, and strokes that only lengthen a word. */
const SHAPING = /(?!\u180E|\u200C|\u200D|[\u{E0020}-\u{E007F}])\p{Default_Ignorable_Code_Point}|[\u0640\u07FA\u180A]/gu
/** Ligatures, positional and wide letters, the long s, and the radicals that PDF files give for Chinese characters. */
const PRESENTATION_FORMS =
  /[\u0132\u0133\u013F\u0140\u017F\u01C4-\u01CC\u01F1-\u01F3\u0587\u0EDC\u0EDD\u2F00-\u2FD5\uFB00-\uFDFF\uFE70-\uFEFC\uFF21-\uFF3A\uFF41-\uFF5A\uFF66-\uFF9F]/g
/**
 * Joiners that only choose a shape. The others can tell words apart: the non-joiner of the Arabic script, and the
 * joiner in an emoji, after the r of Marathi or Bengali, and in a final consonant of Malayalam.
 */
const SHAPING_JOINERS =
  /(?<!\p{scx=Arabic})\u200C(?!\p{scx=Arabic})|(?<!\u0930\u094D|\u09B0|\u0D4D)\u200D(?!\p{Extended_Pictographic})/gu

/** Removes purely typographic differences. Each character is treated separately, so it also works on part of a word. */
export const withoutShaping = (text: string): string =>
  text.replace(PRESENTATION_FORMS, (shaped) => shaped.normalize('NFKC').trim()).replace(SHAPING, '')

/** A form in NFC, without purely typographic characters. A form that has only such characters is kept. */
export function spellingOf(form: string): string {
  if (PLAIN_ASCII.test(form)) return form
  return normalised(withoutShaping(form).replace(SHAPING_JOINERS, '') || form)
}

/** The key by which forms are compared: their spelling, in lower case. */
export const folded = (form: string, language: string): string =>
  PLAIN_ASCII.test(form) && !OWN_CASING.test(language) ? form.toLowerCase() : spellingOf(lowerCased(form, language))

/**
 * Lower case that keeps typographic characters. The first release used it as the key of a form, so stored runs
 * may have such keys.
 */
export function lowerCased(form: string, language: string): string {
  const composed = normalised(form)
  if (OWN_CASING.test(language)) return normalised(composed.toLocaleLowerCase(language))
  // By default İ becomes i with a second dot, which matches nothing that anyone types.
  return normalised(composed.replaceAll('İ', 'i').toLowerCase())
}

/** A property that only some words have, such as a gloss. */
export interface WordValues {
  readonly values: readonly string[]
  /** [words]: a position in `values`, or −1. */
  readonly valueOf: Int32Array
}

/** The words and sentences of a text, without its layout. Knowledge and models need nothing more. */
export interface Words {
  readonly language: string
  /** The distinct spellings, as typed, in order of first occurrence. */
  readonly forms: readonly string[]
  /** [words] */
  readonly formOf: Int32Array
  /** [sentences + 1] */
  readonly sentenceStarts: Int32Array
  /** The words' stems, if the files give them. Dictionary entries match stems as well as forms. */
  readonly stems?: WordValues
}

/** Forms as they are compared: by their spelling, and in lower case unless case is kept. */
export interface Vocabulary {
  readonly forms: Numbering<string>
  /** [words] */
  readonly formOf: Int32Array
}

export function vocabularyOf(words: Words, keepCase = false): Vocabulary {
  const forms = new Numbering<string>()
  const keyOf = words.forms.map((form) => forms.add(keepCase ? spellingOf(form) : folded(form, words.language)))
  return { forms, formOf: picked(keyOf, words.formOf) }
}

export const SHAPES = {
  digit: /\p{N}/u,
  capital: /^[\p{Lu}\p{Lt}]/u,
  /** In a script without capitals, any word may be a name. */
  uncased: /^\p{Lo}/u,
  punctuation: /^[\p{P}\p{S}][\p{P}\p{S}\p{M}\p{Cf}]*$/u,
} as const
export type Shape = keyof typeof SHAPES
