// The paper's Top 100 and Top 200: the one kind of knowledge that is made from gold tags.
import { histogram, topIndices } from '../arrays'
import { vocabularyOf, type Words } from '../corpus/forms'
import { type Pack, rulesOfEntries } from './pack'

/** The N of a pack named top-N. */
export function topCountOf(name: string): number | undefined {
  const count = /^top-([1-9]\d{0,6})$/.exec(name)?.[1]
  return count === undefined ? undefined : Number(count)
}

/** @param gold [words]: a position in `tags`, or −1. A frequent form that never has a gold tag gets no entry. */
export function topFormsPack(count: number, words: Words, gold: Int16Array, tags: readonly string[]): Pack {
  const { forms, formOf } = vocabularyOf(words)
  const frequent = topIndices(histogram(formOf, forms.items.length), count)
  const tagsOfForm = new Map(frequent.map((form) => [form, new Set<number>()]))
  gold.forEach((tag, word) => tag >= 0 && tagsOfForm.get(formOf[word])?.add(tag))
  const entries = [...tagsOfForm].flatMap(([form, own]) =>
    [...own].map((tag) => [forms.items[form], tags[tag]] as const),
  )
  return {
    name: `top-${count}`,
    description: `The gold tags of the ${count} most frequent forms.`,
    strength: 'hard',
    usesGold: true,
    rules: rulesOfEntries(entries),
  }
}
