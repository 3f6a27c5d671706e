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

/** The only languages whose lower case differs from everyone else's. */
const OWN_CASING = /^(tr|az|lt)\b/i

export const normalised = (form: string): string => form.normalize('NFC')

export function folded(form: string, language: string): string {
  const composed = normalised(form)
  if (OWN_CASING.test(language)) return normalised(composed.toLocaleLowerCase(language))
  // By default İ becomes i with a second dot, which matches nothing that anyone types.
  return normalised(composed.replaceAll('İ', 'i').toLowerCase())
}

/** Running text without its layout: all that knowledge and models need. */
export interface Words {
  readonly language: string
  /** The distinct spellings, as typed, in order of first occurrence. */
  readonly forms: readonly string[]
  /** [words] */
  readonly formOf: Int32Array
  /** [sentences + 1] */
  readonly sentenceStarts: Int32Array
}

/** Forms as they are compared: in NFC, and in lower case unless case is kept. */
export interface Vocabulary {
  readonly forms: Numbering<string>
  /** [words] */
  readonly formOf: Int32Array
}

export function vocabularyOf(words: Words, keepCase = false): Vocabulary {
  const forms = new Numbering<string>()
  const keyOf = words.forms.map((form) => forms.add(keepCase ? normalised(form) : folded(form, words.language)))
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
