import type { Document } from '../corpus/corpus'
import type { TokenisedText } from '../corpus/tokenised-text'
import { hasFields, NO_FIELDS, type TextFields } from '../corpus/fields'
import { LIMITS } from '../errors'
import type { Reading } from '../formats/reading'
import { isRawText, type ReadFile } from '../formats/formats'
import type { Original } from '../formats/io/original'
import { bufferOf, bytesOf, type Database } from './database'
import { numberPatch, patchedNumbers, patchedText, textPatch } from './patch'
import { checkStored, parseStored, STORED } from './stored'

export interface StoredDocument extends Document {
  readonly sourceId: number
  /** [sentences]: each one's id for life. The first sentences of a project are 1, 2, 3 and so on. */
  readonly sentenceIds: Int32Array
  readonly reading: Reading
  /** How many patches lie between it and a document that is stored whole. */
  readonly depth: number
}

export const isPlainText = ({ reading }: StoredDocument): boolean => isRawText(reading)

export const takesSplitRules = (document: StoredDocument): boolean =>
  isPlainText(document) || !!document.reading.takesSplitRules

/** Each patch costs a pass over the document when the project opens. */
const MOST_PATCHES = 32

type Division = Omit<Document, 'id' | 'name'> & Pick<StoredDocument, 'sentenceIds'>

const NO_PARTS = new Int32Array()

const arraysOf = ({ wordIds, starts, ends, sentenceStarts, parts, sentenceIds }: Division): Int32Array[] => [
  wordIds,
  starts,
  ends,
  sentenceStarts,
  parts?.formOf ?? NO_PARTS,
  sentenceIds,
]

/** The forms can be joined with line breaks, because no form contains one. */
const partFormsOf = (division?: Division): string => division?.parts?.forms.join('\n') ?? ''

/** Without a base, the document has its source's text. */
export function insertDocument(
  database: Database,
  id: number,
  source: number,
  next: Division,
  reading: Reading,
  base?: StoredDocument,
): void {
  const arrays = arraysOf(next).map((array, at) => (base ? numberPatch(arraysOf(base)[at], array) : array))
  database.run(
    `INSERT INTO documents
       (id, source, base, reading, part_forms, word_ids, starts, ends, sentence_starts, parts, sentence_ids)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    id,
    source,
    base?.id ?? null,
    JSON.stringify(reading),
    next.parts ? JSON.stringify(textPatch(partFormsOf(base), partFormsOf(next))) : null,
    ...arrays.map(bytesOf),
  )
}

function insert(database: Database, source: number, next: Division, reading: Reading, base?: StoredDocument): number {
  const id = database.takeIds('document', 1)
  insertDocument(database, id, source, next, reading, base)
  return id
}

/** Stores a file and its words. It joins the corpus only through an edit. @returns The document's id. */
export function storeDocument(
  database: Database,
  source: Original,
  read: Pick<ReadFile, keyof TokenisedText | 'fields' | 'reading'>,
  ids: Pick<StoredDocument, 'wordIds' | 'sentenceIds'>,
): number {
  const sourceId = database.run(
    'INSERT INTO sources (name, bytes, text, fields) VALUES (?, ?, ?, ?)',
    ...[source.name, source.gzipped, read.text, hasFields(read.fields) ? JSON.stringify(read.fields) : null],
  )
  return insert(database, sourceId, { ...read, wordIds: ids.wordIds, sentenceIds: ids.sentenceIds }, read.reading)
}

/** Stores another division of a document's text. @returns The new document's id. */
export function storeRedivision(database: Database, old: StoredDocument, next: Division, reading: Reading): number {
  return insert(database, old.sourceId, next, reading, old.depth < MOST_PATCHES ? old : undefined)
}

type DocumentRow = Record<'word_ids' | 'starts' | 'ends' | 'sentence_starts' | 'sentence_ids', Uint8Array> & {
  source: number
  name: string
  /** The text of the source. It is used only if the document has no base. */
  text: string
  base: number | null
  reading: string
  part_forms: string | null
  parts: Uint8Array | null
}

function hasSoundSpans({ text, starts, ends, sentenceStarts, parts }: TokenisedText): boolean {
  const isPart = (word: number): boolean => !!parts && parts.forms[parts.formOf[word]]?.length > 0
  const continuesToken = (word: number): boolean => starts[word] === starts[word - 1] && ends[word] === ends[word - 1]
  let end = 0
  for (let word = 0; word < starts.length; end = ends[word++]) {
    if (continuesToken(word) ? !(isPart(word) && isPart(word - 1)) : starts[word] < end || ends[word] <= starts[word])
      return false
    if (parts && parts.formOf[word] !== -1 && !isPart(word)) return false
  }
  return (
    starts.length > 0 &&
    ends.length === starts.length &&
    end <= text.length &&
    sentenceStarts.at(-1) === starts.length &&
    sentenceStarts.every((start, at) => (at === 0 ? start === 0 : start > sentenceStarts[at - 1])) &&
    !sentenceStarts.some(continuesToken)
  )
}

type Loaded = ReadonlyMap<number, StoredDocument>

function assemble(database: Database, id: number, patchesLeft: number, loaded?: Loaded): StoredDocument {
  const row = database.one<DocumentRow>(
    'SELECT documents.*, name, iif(base IS NULL, text, NULL) AS text FROM documents JOIN sources ON sources.id = source WHERE documents.id = ?',
    id,
  )
  const blobs = [
    row.word_ids,
    row.starts,
    row.ends,
    row.sentence_starts,
    row.parts ?? new Uint8Array(),
    row.sentence_ids,
  ]
  checkStored(database, patchesLeft >= 0 && blobs.every(({ length }) => length % 4 === 0))
  const base =
    row.base === null ? undefined : (loaded?.get(row.base) ?? assemble(database, row.base, patchesLeft - 1, loaded))
  checkStored(database, !base || base.depth < MOST_PATCHES)
  const { name, text } = base ?? row
  const [wordIds, starts, ends, sentenceStarts, formOf, sentenceIds] = blobs
    .map((bytes) => new Int32Array(bufferOf(bytes)))
    .map((numbers, at) => (base && numbers.length > 0 ? patchedNumbers(arraysOf(base)[at], numbers) : numbers))
  const partForms =
    row.part_forms && patchedText(partFormsOf(base), parseStored(database, STORED.textPatch, row.part_forms))
  const document = {
    id,
    name,
    wordIds,
    sentenceIds,
    starts,
    ends,
    sentenceStarts,
    parts: partForms ? { forms: partForms.split('\n'), formOf } : undefined,
    sourceId: row.source,
    depth: base ? base.depth + 1 : 0,
    reading: parseStored(database, STORED.reading, row.reading),
    text,
  }
  // A damaged patch could repeat its base, and so double the document's size at every step.
  checkStored(database, Math.max(...arraysOf(document).map(({ length }) => length)) <= LIMITS.words + 1)
  checkStored(database, partFormsOf(document).length <= partFormsOf(base).length + (row.part_forms?.length ?? 0))
  return document
}

/**
 * @param nextId The next unused id of a word.
 * @param loaded Documents that need not be read again if this one is a patch on them.
 */
export function loadDocument(
  database: Database,
  id: number,
  nextId = database.nextId('word'),
  loaded?: Loaded,
): StoredDocument {
  const document = assemble(database, id, MOST_PATCHES, loaded)
  const { wordIds, starts, sentenceIds, sentenceStarts } = document
  const nextSentence = database.nextId('sentence')
  checkStored(
    database,
    sentenceIds.length === sentenceStarts.length - 1 && sentenceIds.every((own) => own > 0 && own < nextSentence),
  )
  checkStored(
    database,
    hasSoundSpans(document) && wordIds.length === starts.length && wordIds.every((word) => word > 0 && word < nextId),
  )
  return document
}

export const loadOriginal = (database: Database, { sourceId }: StoredDocument): Original =>
  database.one<Original>('SELECT name, bytes AS gzipped FROM sources WHERE id = ?', sourceId)

/** Fields are loaded separately from the words, because most work does not need them. */
export function loadFields(database: Database, sourceId: number): TextFields {
  const { fields } = database.one<{ fields: string | null }>('SELECT fields FROM sources WHERE id = ?', sourceId)
  return fields === null ? NO_FIELDS : parseStored(database, STORED.fields, fields)
}

/** Searches the stored JSON as text, so that the fields of the other documents need not be parsed. */
export function sourcesWhoseFieldsMention(
  database: Database,
  sources: readonly number[],
  texts: readonly string[],
): number[] {
  const condition = texts.map(() => 'instr(fields, ?)').join(' OR ')
  const rows = database.all<{ id: number }>(`SELECT id FROM sources WHERE ${condition}`, ...texts)
  const found = new Set(rows.map(({ id }) => id))
  return sources.filter((source) => found.has(source))
}
