import type { Attribute, Tag } from '../../src-main/workbench/types'

/**
 * The choice, from 0, that a digit key stands for. The key's position on the keyboard is used, so it works with Shift and
 * with any layout. If something that may be typed begins with that digit, the user must also press Alt.
 */
export function rankOfKey(
  { code, key, altKey }: KeyboardEvent,
  typable: readonly string[],
  choices: number,
): number | undefined {
  const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1])
  return digit <= choices && (altKey || !typable.some((text) => text.startsWith(key))) ? digit - 1 : undefined
}

/** What the user may want to type as a word's value. */
export const typableFor = (about: Attribute, form: string, tags: readonly Tag[]): string[] =>
  about === 'tag' ? tags.map(({ name }) => name) : about === 'lemma' ? [form] : []
