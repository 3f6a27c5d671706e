// The lemmas and features that came with files become labels or gold, as the files' tags did.
import { gunzipSync } from 'node:zlib'
import { range } from '../../../arrays'
import { columnValues, type TextFields } from '../../../corpus/fields'
import { formIn } from '../../../corpus/tokenised-text'
import { sameWords } from '../../../corpus/word-matching'
import { LIMITS } from '../../../errors'
import type { ReadText } from '../../../formats/format'
import { headingOf } from '../../../formats/io/table'
import type { Reading } from '../../../formats/reading'
import { FEATURES_HEADINGS, LEMMA_HEADINGS } from '../../../formats/tables/word-columns'
import { TextBuilder } from '../../../formats/text-builder'
import { conllu } from '../../../formats/text/conllu'
import { type Cells, type Change, changeBetween, packChanges, unpackChanges } from '../../changes'
import type { Sql } from '../../sql'
import { unlessDamaged } from '../version-2'
import { rowsEver } from './rewriting'
import { documentReader, type OldDocument } from './sentence-ids'

const ATTRIBUTES = ['lemma', 'features'] as const
type About = (typeof ATTRIBUTES)[number]
const HEADINGS = { lemma: LEMMA_HEADINGS, features: FEATURES_HEADINGS }

/** By the word's id. */
type Given = Record<About, Map<number, string>>

interface Source {
  readonly id: number
  readonly reading: Reading
  /** In the order in which they were made. */
  readonly documents: readonly number[]
  readonly read: (document: number) => OldDocument
}

/** @param fileWordOf For each of the document's words, its number in `text`. */
function addValues(given: Given, text: ReadText, { wordIds }: OldDocument, fileWordOf: ArrayLike<number>): void {
  for (const about of text.badFeatures ? (['lemma'] as const) : ATTRIBUTES) {
    const values = text.values?.[about]
    wordIds.forEach((id, word) => {
      const value = values?.names[values.valueOf[fileWordOf[word]]]
      if (value !== undefined && !given[about].has(id)) given[about].set(id, value)
    })
  }
}

/** @returns Whether the file has tags. */
function readConllu(database: Sql, { id, reading, documents, read }: Source, given: Given): boolean {
  const { bytes } = database.one<{ bytes: Uint8Array }>('SELECT bytes FROM sources WHERE id = ?', id)
  const text = conllu.read({ name: '', bytes: gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes }) }, reading)
  const first = read(documents[0])
  addValues(given, text, first, sameWords(text, first).oldOf)
  return text.tags.names.length > 0
}

/** @returns The source's fields without the columns that were read, if there were any. */
function readColumns(database: Sql, { id, documents, read }: Source, given: Given): TextFields | undefined {
  const stored = database.one<{ fields: string | null }>('SELECT fields FROM sources WHERE id = ?', id).fields
  const fields = stored ? (JSON.parse(stored) as TextFields) : undefined
  const columns = fields?.columns
  const places = ATTRIBUTES.map(
    (about) => columns?.names.findIndex((name) => HEADINGS[about].includes(headingOf(name))) ?? -1,
  )
  if (!fields || !columns || places.every((place) => place < 0)) return undefined
  const present = database.all<{ document: number }>('SELECT document FROM corpus').map(({ document }) => document)
  // The words that have been split or joined since keep the values that they have shown.
  for (const document of documents.filter((own, at) => at === 0 || present.includes(own)).map(read)) {
    const builder = new TextBuilder('', {})
    const openings = new Set(document.sentenceStarts)
    const words = range(document.starts.length)
    for (const word of words) {
      if (openings.has(word)) builder.endSentence()
      const cells = columnValues(columns, document, word)
      const [lemma, features] = places.map((place) => ({ value: cells[place]?.replace(/\s+/g, ' ') }))
      builder.addWord(formIn(document, word), undefined, undefined, true, { lemma, features })
    }
    addValues(given, builder.build(), document, words)
  }
  const isKept = (_: unknown, at: number): boolean =>
    !ATTRIBUTES.some((about, own) => places[own] === at && given[about].size > 0)
  const names = columns.names.filter(isKept)
  return {
    ...fields,
    columns: names.length > 0 ? { ...columns, names, values: columns.values.filter(isKept) } : undefined,
  }
}

function storeGold(database: Sql, { documents, read }: Source, given: Given): void {
  for (const about of ATTRIBUTES.filter((own) => given[own].size > 0)) {
    const names = [...new Set(given[about].values())]
    const numbers = new Map<string | undefined, number>(names.map((name, at) => [name, at]))
    for (const document of documents) {
      const valueOf = read(document).wordIds.map((id) => numbers.get(given[about].get(id)) ?? -1)
      const cells = [document, about, JSON.stringify(names), new Uint8Array(valueOf.buffer)]
      database.run('INSERT INTO gold_values VALUES (?, ?, ?, ?)', ...cells)
    }
  }
}

/** @returns By a document's id, the values that are labels while it is in the corpus. */
function labelledDocuments(database: Sql, importedTags: ReadonlyMap<number, Cells[string]>): Map<number, Given> {
  const read = documentReader(database)
  const background = new Set(Array.from(rowsEver(database, ['corpus']), ({ row }) => row.background && row.document))
  const labelled = new Map<number, Given>()
  for (const row of database.all<{ id: number; reading: string; documents: string; isGold: number }>(
    `SELECT source AS id, reading, min(documents.id), json_group_array(documents.id) AS documents, count(gold.document) AS isGold
     FROM documents LEFT JOIN gold ON gold.document = documents.id GROUP BY source`,
  ))
    unlessDamaged(() => {
      const documents = (JSON.parse(row.documents) as number[]).sort((a, b) => a - b)
      const source = { id: row.id, reading: JSON.parse(row.reading) as Reading, documents, read }
      if (documents.some((document) => background.has(document))) return
      const given: Given = { lemma: new Map(), features: new Map() }
      const isConllu = source.reading.format === 'conllu'
      const hasTags = isConllu && readConllu(database, source, given)
      const fields = isConllu ? undefined : readColumns(database, source, given)
      if (given.lemma.size + given.features.size === 0) return
      if (row.isGold) return storeGold(database, source, given)
      if (hasTags && !source.reading.tagIds && !read(documents[0]).wordIds.some((id) => importedTags.has(id))) return
      if (fields) database.run('UPDATE sources SET fields = ? WHERE id = ?', JSON.stringify(fields), source.id)
      for (const document of documents) labelled.set(document, given)
    })
  return labelled
}

const KEY = ['about', 'word', 'form', 'turn']

export function migrateLemmas(database: Sql): void {
  const importedTags = new Map<number, Cells[string]>()
  for (const { row } of rowsEver(database, ['labels']))
    if (row.kind === 'imported' && row.value && !importedTags.has(Number(row.word)))
      importedTags.set(Number(row.word), row.value)
  const labelled = labelledDocuments(database, importedTags)
  if (labelled.size === 0) return
  const read = documentReader(database)

  /** @param others The words that one of these has from the same source are left out, as their labels are the same. */
  function labelsOf(documents: readonly number[], others: readonly number[] = []): Map<string, Cells> {
    const labels = new Map<string, Cells>()
    for (const document of documents) {
      const given = labelled.get(document)
      if (!given) continue
      const otherVersion = others.find((other) => labelled.get(other) === given)
      const shared = new Set(otherVersion ? read(otherVersion).wordIds : [])
      for (const word of read(document).wordIds.filter((id) => !shared.has(id)))
        for (const about of ATTRIBUTES) {
          const value = given[about].get(word)
          if (value === undefined) continue
          const for_tag = (about === 'features' && importedTags.get(word)) || null
          const statement = {
            value,
            for_tag,
            annotator: '',
            at: '',
            decision: null,
            kind: 'imported',
            standing: 'used',
          }
          labels.set(`${about} ${word}`, { about, word, form: '', turn: 0, ...statement })
        }
    }
    return labels
  }

  for (const { document } of database.all<{ document: number }>('SELECT document FROM corpus'))
    for (const row of labelsOf([document]).values())
      database.run(
        `INSERT INTO labels (${Object.keys(row).join()}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...Object.values(row),
      )

  // A step that adds, removes or changes a document must do the same to these labels.
  for (const { id } of database.all<{ id: number }>('SELECT id FROM edits ORDER BY id'))
    unlessDamaged(() => {
      const step = database.one<{ changes: Uint8Array }>('SELECT changes FROM edits WHERE id = ?', id)
      const changes = unpackChanges(database, step.changes)
      const documentsOn = (side: 'before' | 'after'): number[] =>
        changes.flatMap((change) =>
          change.table === 'corpus' && change[side]?.document ? Number(change[side].document) : [],
        )
      const before = labelsOf(documentsOn('before'), documentsOn('after'))
      const after = labelsOf(documentsOn('after'), documentsOn('before'))
      const added = [...new Set([...before.keys(), ...after.keys()])].flatMap(
        (name): Change | [] => changeBetween('labels', KEY, before.get(name) ?? null, after.get(name) ?? null) ?? [],
      )
      if (added.length > 0)
        database.run('UPDATE edits SET changes = ? WHERE id = ?', packChanges(changes.concat(added)), id)
    })
}
