// What LIFT and Toolbox dictionaries have in common as word lists.
import type { ListEntry } from '../format'

/**
 * The words that a dictionary's form can match. An affix matches none, and a clitic matches with or without its sign.
 */
export function wholeWordsOf(form: string, isClitic = false): string[] {
  if (form === '' || (!isClitic && /^-.|.-$/.test(form))) return []
  return [form.replace(/^[-=](?=.)|(?<=.)[-=]$/g, ''), form]
}

/** Lists every distinct pair of a form and one of its entry's tags. An entry without any has an empty one. */
export function distinctPairs(
  entries: readonly { readonly line: number; readonly forms: readonly string[]; readonly tags: readonly string[] }[],
): ListEntry[] {
  const pairs = new Map<string, ListEntry>()
  for (const { line, forms, tags } of entries) {
    if (tags.length === 0 && forms.length > 0) pairs.set(`${forms[0]}\t`, { line, form: forms[0], tag: '' })
    for (const form of new Set(forms))
      for (const tag of new Set(tags)) pairs.set(`${form}\t${tag}`, { line, form, tag })
  }
  return [...pairs.values()]
}
