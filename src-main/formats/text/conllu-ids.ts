// The ids of the documents and sentences in a CoNLL-U export. No two may be the same.
import { unpackedPieces } from '../io/original'
import { passagesOf } from '../io/passages'
import type { ExportedDocument, TaggedSentence } from '../tagged-text'

/** In the id of a sentence, the validator reserves the slash for parallel treebanks. */
export const isValidId = (name: string, id: string): boolean =>
  !/[\s\p{Cc}]/u.test(id) && !(name === 'sent_id' && id.includes('/'))

export function* sentenceIdsIn({ original, reading, fields }: ExportedDocument): Generator<string> {
  for (const own of [fields.document, ...fields.stretches.fields]) if (own.sent_id) yield own.sent_id
  for (const passage of original ? passagesOf(unpackedPieces(original), reading.encoding) : [])
    for (const [, id] of passage.matchAll(/^\uFEFF?#[ \t]*sent_id[ \t]*=(.*)/gm)) yield id.trim()
}

export class Identifiers {
  readonly #names = new Map<ExportedDocument, string>()
  readonly #given = new Set<string>()
  /** For each id that came with the files, the document that has it, or null if several have. */
  #owners: Map<string, ExportedDocument | null> | undefined

  constructor(documents: readonly ExportedDocument[]) {
    const taken = new Set<string>()
    for (const document of documents) {
      const name = document.name.replace(/[\s\p{Cc}/]+/gu, '_')
      let free = name
      for (let number = 2; taken.has(free); number++) free = `${name}-${number}`
      taken.add(free)
      this.#names.set(document, free)
    }
  }

  #ownerOf(id: string): ExportedDocument | null | undefined {
    if (this.#owners) return this.#owners.get(id)
    const owners = new Map<string, ExportedDocument | null>()
    for (const document of this.#names.keys())
      for (const own of sentenceIdsIn(document))
        owners.set(own, !owners.has(own) || owners.get(own) === document ? document : null)
    this.#owners = owners
    return owners.get(id)
  }

  #give(wanted: string, isOwn: boolean): string {
    let id = wanted
    for (let number = 2; this.#given.has(id) || (!isOwn && this.#ownerOf(id) !== undefined); number++)
      id = `${wanted}-${number}`
    this.#given.add(id)
    return id
  }

  ofDocument(document: ExportedDocument): string {
    return this.#names.get(document) ?? ''
  }

  /** An id from a document's file gets the document's name as a prefix only if another document has that id too. */
  ofFile(document: ExportedDocument, id: string): string {
    return this.#ownerOf(id) === null ? `${this.ofDocument(document)}-${id}` : id
  }

  /** For a sentence that was split from the one that has this id in the file. */
  ofPart({ document, id }: TaggedSentence, wholeId: string): string {
    return this.#give(`${this.ofFile(document, wholeId)}-${id}`, false)
  }

  /** For a sentence that is not from CoNLL-U. @param own The id in its fields, if it has one. */
  ofSentence(sentence: TaggedSentence, own: string | undefined): string {
    const { document, id } = sentence
    if (own === undefined) {
      const isTaken = this.#ownerOf(String(id)) !== undefined
      return this.#give(isTaken ? `${this.ofDocument(document)}-${id}` : String(id), false)
    }
    const wanted = this.ofFile(document, own)
    return this.#given.has(wanted) ? this.ofPart(sentence, own) : this.#give(wanted, wanted === own)
  }
}
