// Reference tags, which are stored apart from the user's work and never edited.
import { joinInto } from '../arrays'
import type { Corpus } from '../corpus/corpus'
import { bufferOf, bytesOf, type Database } from './database'

/** @param tagOf [words]: a position in `tagIds`, or −1. */
export function storeGold(database: Database, document: number, tagIds: readonly number[], tagOf: Int16Array): void {
  database.run('INSERT INTO gold VALUES (?, ?, ?)', document, JSON.stringify(tagIds), bytesOf(tagOf))
}

/** @returns [words]: the position of each word's gold tag, or −1. */
export function goldOf(
  database: Database,
  { documents, formOf }: Pick<Corpus, 'documents' | 'formOf'>,
  positionOf: (tagId: number) => number,
): Int16Array {
  const parts = documents.map(({ id, starts }) => {
    const gold = database.get<{ tag_ids: string; tags: Uint8Array }>('SELECT * FROM gold WHERE document = ?', id)
    if (!gold) return new Int16Array(starts.length).fill(-1)
    const positions = (JSON.parse(gold.tag_ids) as number[]).map(positionOf)
    return new Int16Array(bufferOf(gold.tags)).map((tag) => (tag < 0 ? -1 : positions[tag]))
  })
  return joinInto(new Int16Array(formOf.length), parts)
}
