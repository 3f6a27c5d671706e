// What a file for other people must not spell out. A form that occurs once is often a name, and may identify a person.
import { histogram } from '../arrays'

/** It is looser than the tokeniser's pattern, because a file may come with its words divided, and in any script. */
const ADDRESS = /[^\s@]@[^\s@]+\.[^\s@.]|:\/\/.|(?:^|\P{L})(?:www\.|mailto:)./iu

/** Whether the text is, or contains, an e-mail address or a web address. */
export const isAddress = (text: string): boolean => ADDRESS.test(text)

/**
 * @param labelledWords The numbers of the words that have a label.
 * @param labelledForms The forms that have a label of their own.
 * @returns [forms]: 1 for an address, and for a form that occurs once and has no label.
 */
export function withheldForms(
  { forms, formOf }: { readonly forms: readonly string[]; readonly formOf: Int32Array },
  labelledWords: Iterable<number>,
  labelledForms: Iterable<string> = [],
): Uint8Array {
  const counts = histogram(formOf, forms.length)
  const labelled = new Set([...labelledForms, ...Array.from(labelledWords, (word) => forms[formOf[word]])])
  return Uint8Array.from(forms, (form, at) => Number((counts[at] < 2 && !labelled.has(form)) || isAddress(form)))
}
