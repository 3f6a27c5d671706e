import { joinInto, Numbering } from '../arrays'
import type { Corpus } from '../corpus/corpus'
import type { Database } from './database'
import { loadGold } from './documents'

/** @returns [words]: the position in `tags` of each word's gold tag, or −1. */
export function goldOf(database: Database, { documents, formOf }: Corpus, tags: readonly string[]): Int16Array {
  const positions = new Numbering(tags)
  const parts = documents.map(({ id, starts }) => {
    const gold = loadGold(database, id)
    if (!gold) return new Int16Array(starts.length).fill(-1)
    const positionOf = gold.names.map((name) => positions.numberOf(name))
    return gold.tagOf.map((tag) => (tag < 0 ? -1 : positionOf[tag]))
  })
  return joinInto(new Int16Array(formOf.length), parts)
}
