// Reference tags, lemmas and features, which are stored apart from the user's work and never edited.
import { joinInto, Numbering } from '../arrays'
import { type Corpus, type Document, wordFinder } from '../corpus/corpus'
import { MORPHOLOGY, type Morphology, type MorphologyAttribute } from '../morphology/guesses'
import type { Values } from '../tagging/values'
import { bufferOf, bytesOf, type Database } from './database'
import { checkStored, parseStored, STORED } from './stored'

/** @param tagOf [words]: a position in `tagIds`, or −1. */
export function storeGold(database: Database, document: number, tagIds: readonly number[], tagOf: Int16Array): void {
  database.run('INSERT INTO gold VALUES (?, ?, ?)', document, JSON.stringify(tagIds), bytesOf(tagOf))
}

export function loadGold(
  database: Database,
  { id, starts }: Document,
): { tagIds: number[]; tagOf: Int16Array } | undefined {
  const gold = database.get<{ tag_ids: string; tags: Uint8Array }>('SELECT * FROM gold WHERE document = ?', id)
  if (!gold) return undefined
  checkStored(database, gold.tags.length === 2 * starts.length)
  return { tagIds: parseStored(database, STORED.ids, gold.tag_ids), tagOf: new Int16Array(bufferOf(gold.tags)) }
}

export function storeGoldValues(database: Database, document: number, values: Morphology<Values>): void {
  for (const about of MORPHOLOGY) {
    const own = values[about]
    if (own)
      database.run(
        'INSERT INTO gold_values VALUES (?, ?, ?, ?)',
        document,
        about,
        JSON.stringify(own.names),
        bytesOf(own.valueOf),
      )
  }
}

function loadGoldValues(database: Database, { id, starts }: Document, about: MorphologyAttribute): Values | undefined {
  const sql = 'SELECT * FROM gold_values WHERE document = ? AND about = ?'
  const gold = database.get<{ names: string; words: Uint8Array }>(sql, id, about)
  if (!gold) return undefined
  checkStored(database, gold.words.length === 4 * starts.length)
  return { names: parseStored(database, STORED.names, gold.names), valueOf: new Int32Array(bufferOf(gold.words)) }
}

export const hasGold = (database: Database, { id }: Document): boolean =>
  !!database.get('SELECT 1 FROM gold WHERE document = ? UNION SELECT 1 FROM gold_values WHERE document = ?', id, id)

/** Copies the gold of the words that `next` shares with `old`, for each attribute of which `next` has none. */
export function carryGold(database: Database, old: Document, next: Document): void {
  if (!hasGold(database, old)) return
  const oldWordOf = next.wordIds.map(wordFinder(old))
  const gold = loadGold(database, old)
  if (gold && !loadGold(database, next))
    storeGold(
      database,
      next.id,
      gold.tagIds,
      Int16Array.from(oldWordOf, (word) => gold.tagOf[word] ?? -1),
    )
  for (const about of MORPHOLOGY) {
    const values = loadGoldValues(database, old, about)
    if (values && !loadGoldValues(database, next, about))
      storeGoldValues(database, next.id, { [about]: pickedValues(values, oldWordOf) })
  }
}

/** @param words A number in `values` for each word, or −1. */
export const pickedValues = ({ names, valueOf }: Values, words: Int32Array): Values => ({
  names,
  valueOf: words.map((word) => valueOf[word] ?? -1),
})

/** The gold lemmas or features of all the words. Undefined if no document has any. */
export function goldValuesOf(
  database: Database,
  { documents, documentStarts, formOf }: Pick<Corpus, 'documents' | 'documentStarts' | 'formOf'>,
  about: MorphologyAttribute,
): Values | undefined {
  const names = new Numbering<string>()
  const valueOf = new Int32Array(formOf.length).fill(-1)
  documents.forEach((document, at) => {
    const gold = loadGoldValues(database, document, about)
    const numbers = gold?.names.map((name) => names.add(name)) ?? []
    if (gold)
      valueOf.set(
        gold.valueOf.map((value) => numbers[value] ?? -1),
        documentStarts[at],
      )
  })
  return names.items.length > 0 ? { names: names.items, valueOf } : undefined
}

/** @returns [words]: the position of each word's gold tag, or −1. */
export function goldOf(
  database: Database,
  { documents, formOf }: Pick<Corpus, 'documents' | 'formOf'>,
  positionOf: (tagId: number) => number,
): Int16Array {
  const parts = documents.map((document) => {
    const gold = loadGold(database, document)
    if (!gold) return new Int16Array(document.starts.length).fill(-1)
    const positions = gold.tagIds.map(positionOf)
    return gold.tagOf.map((tag) => (tag < 0 ? -1 : (positions[tag] ?? -1)))
  })
  return joinInto(new Int16Array(formOf.length), parts)
}
