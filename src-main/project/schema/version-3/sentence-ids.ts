// Gives every sentence of every stored document its id.
import { z } from 'zod'
import { range } from '../../../arrays'
import { formsOfToken, type TokenisedText } from '../../../corpus/tokenised-text'
import { LIMITS } from '../../../errors'
import { numberPatch, patchedNumbers, patchedText, type TextPatch } from '../../patch'
import type { Sql } from '../../sql'
import { unlessDamaged } from '../version-2'

export interface OldDocument extends TokenisedText {
  readonly wordIds: Int32Array
}

type DocumentRow = Record<'word_ids' | 'starts' | 'ends' | 'sentence_starts', Uint8Array> & {
  base: number | null
  text: string
  /** Only until `migrateTexts` has run. */
  text_patch?: string | null
  part_forms: string | null
  parts: Uint8Array | null
}

const patched = (text: string, patch?: string | null): string =>
  patch ? patchedText(text, JSON.parse(patch) as TextPatch) : text

/** @returns A function that reads a document. Reading a chain of patches in order reads each only once. */
export function documentReader(database: Sql): (id: number) => OldDocument {
  let last: { id: number; document: OldDocument } | undefined
  function read(id: number): OldDocument {
    if (last?.id === id) return last.document
    const row = database.one<DocumentRow>(
      `SELECT documents.*, iif(base IS NULL, text, '') AS text FROM documents JOIN sources ON sources.id = source
       WHERE documents.id = ? AND coalesce(base, 0) < documents.id`,
      id,
    )
    const base = row.base === null ? undefined : read(row.base)
    function numbers(bytes: Uint8Array | null, ofBase: Int32Array = new Int32Array()): Int32Array {
      const own = new Int32Array(new Uint8Array(bytes ?? []).buffer)
      const whole = base && own.length > 0 ? patchedNumbers(ofBase, own) : own
      z.number()
        .max(LIMITS.words + 1)
        .parse(whole.length)
      return whole
    }
    const forms = row.part_forms && patched(base?.parts?.forms.join('\n') ?? '', row.part_forms)
    const document = {
      text: patched(base?.text ?? row.text, row.text_patch),
      wordIds: numbers(row.word_ids, base?.wordIds),
      starts: numbers(row.starts, base?.starts),
      ends: numbers(row.ends, base?.ends),
      sentenceStarts: numbers(row.sentence_starts, base?.sentenceStarts),
      parts: forms ? { forms: forms.split('\n'), formOf: numbers(row.parts, base?.parts?.formOf) } : undefined,
    }
    last = { id, document }
    return document
  }
  return read
}

/**
 * Version 2 knew a sentence by its first word, so sentences with the same first word get the same id. Those of the present
 * text are numbered in order, which keeps the numbers that earlier exports gave them.
 * @param visit Sees each document, so that none need be read again.
 * @returns By the id of a first word.
 */
export function addSentenceIds(database: Sql, visit: (document: OldDocument) => void): ReadonlyMap<number, number> {
  const read = documentReader(database)
  const idOf = new Map<number, number>()
  function idsOf({ wordIds, sentenceStarts }: OldDocument): Int32Array {
    return sentenceStarts.subarray(0, -1).map((word) => {
      if (!idOf.has(wordIds[word])) idOf.set(wordIds[word], idOf.size + 1)
      return idOf.get(wordIds[word]) ?? 0
    })
  }
  for (const { document } of database.all<{ document: number }>(
    'SELECT document FROM corpus ORDER BY background, position',
  ))
    unlessDamaged(() => idsOf(read(document)))
  for (const { id, base } of database.all<{ id: number; base: number | null }>(
    'SELECT id, base FROM documents ORDER BY id',
  ))
    unlessDamaged(() => {
      const ofBase = base === null ? undefined : idsOf(read(base))
      const document = read(id)
      const ids = ofBase ? numberPatch(ofBase, idsOf(document)) : idsOf(document)
      database.run('UPDATE documents SET sentence_ids = ? WHERE id = ?', new Uint8Array(ids.buffer), id)
      visit(document)
    })
  database.run("INSERT INTO counters VALUES ('sentence', ?)", idOf.size + 1)
  return idOf
}

/** Of these words, each that is the first of them in its token, with the words of that token. */
export function divisionsIn(document: OldDocument, wanted: ReadonlySet<number>): [number, string | null][] {
  const { wordIds, starts } = document
  return range(wanted.size > 0 ? wordIds.length : 0)
    .filter((word) => wanted.has(wordIds[word]))
    .map((word) => {
      const isLater = starts[word - 1] === starts[word] && wanted.has(wordIds[word - 1])
      return [wordIds[word], isLater ? null : formsOfToken(document, word).join(' ')]
    })
}
