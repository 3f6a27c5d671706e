export type Direction = 'ltr' | 'rtl'

export const RIGHT_TO_LEFT =
  /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}\p{sc=Hanifi_Rohingya}\p{sc=Mandaic}\p{sc=Samaritan}]/u
const SAMPLE_LENGTH = 5000

/** The direction of most of a text's letters. */
export function directionOf(text: string): Direction {
  const letters = text.slice(0, SAMPLE_LENGTH).match(/\p{L}/gu) ?? []
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length ? 'rtl' : 'ltr'
}
