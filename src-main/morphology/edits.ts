// A lemma is made from a form by two edits: one at its front and one at its back. The letters between them are kept.
import { evidenceKey, textKey } from '../classifier/ranker'

/** An edit that keeps fewer letters is no pattern: "went" and "go" only happen to differ. */
export const LEAST_KEPT = 2
/** The edges of a form are compared up to this many letters. */
export const LONGEST_EDGE = 10

/** A lemma, and how it is made from a form. */
export interface Rewriting {
  readonly lemma: string
  /** The `textKey` of the lemma. */
  readonly key: number
  /** How many letters are cut from the front, and how many are put there. */
  readonly frontCut: number
  readonly frontAdded: number
  readonly kept: number
  /** Each edit has the same key in every form. */
  readonly frontEdit: number
  readonly backEdit: number
}

export const editKey = (cut: string, added: string): number => evidenceKey(textKey(cut), textKey(added))
export const NO_EDIT = editKey('', '')

/** The `textKey` of a longer text, from that of its beginning. */
export function keyWith(key: number, rest: string): number {
  for (let at = 0; at < rest.length; at++) key = evidenceKey(key, rest.charCodeAt(at))
  return key
}

export const endingKey = (text: string, length: number): number => textKey(text, Math.max(0, text.length - length))

/** False inside a character that takes two code units. */
export const canCutAt = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) !== 0xdc00

export function sharedLength(form: string, lemma: string, formStart = 0, lemmaStart = 0): number {
  let length = 0
  while (formStart + length < form.length && form[formStart + length] === lemma[lemmaStart + length]) length++
  return length > 0 && !canCutAt(form, formStart + length) ? length - 1 : length
}

export const rewritingAt = (
  form: string,
  lemma: string,
  frontCut: number,
  frontAdded: number,
  kept: number,
): Rewriting => ({
  lemma,
  key: textKey(lemma),
  frontCut,
  frontAdded,
  kept,
  frontEdit: evidenceKey(textKey(form, 0, frontCut), textKey(lemma, 0, frontAdded)),
  backEdit: evidenceKey(textKey(form, frontCut + kept), textKey(lemma, frontAdded + kept)),
})

/** It keeps the beginning if it can, and else the longest run of letters that the two share. */
export function rewritingOf(form: string, lemma: string): Rewriting {
  let best = { frontCut: 0, frontAdded: 0, kept: sharedLength(form, lemma) }
  const reach = best.kept > LEAST_KEPT ? 0 : LONGEST_EDGE
  for (let frontCut = 0; frontCut < Math.min(form.length, reach); frontCut++) {
    for (let frontAdded = 0; frontAdded < Math.min(lemma.length, reach); frontAdded++) {
      const kept = canCutAt(form, frontCut) ? sharedLength(form, lemma, frontCut, frontAdded) : 0
      if (kept > best.kept && kept >= LEAST_KEPT) best = { frontCut, frontAdded, kept }
    }
  }
  return rewritingAt(form, lemma, best.frontCut, best.frontAdded, best.kept)
}

export const backCutOf = (form: string, { frontCut, kept }: Rewriting): number => form.length - frontCut - kept

/** Dictionaries often mark tones, stress or vowels that texts leave out. */
export const withoutMarks = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').normalize('NFC')

/** To the lemma, or to the lemma without its marks if that is more like the form. */
export function likestRewriting(form: string, lemma: string): Rewriting {
  const direct = rewritingOf(form, lemma)
  if (direct.kept === lemma.length) return direct
  const unmarked = rewritingOf(form, withoutMarks(lemma))
  return unmarked.kept > direct.kept ? unmarked : direct
}

/** The edits of `likestRewriting`, with the lemma itself. */
export const rewritingFor = (form: string, lemma: string): Rewriting => ({
  ...likestRewriting(form, lemma),
  lemma,
  key: textKey(lemma),
})

/** Adds an item to the list that a key has. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}
