// Gives all the documents of a source one text, as it is read today. In the first release, joining two words could
// change the space between them, and a CoNLL-U file's text had the words of each range ("de el") in place of its token ("del").
import { gunzipSync } from 'node:zlib'
import { Numbering, rangeHolding } from '../../../arrays'
import { formIn, onOneLine, type TokenisedText } from '../../../corpus/tokenised-text'
import { LIMITS } from '../../../errors'
import { passagesIn } from '../../../formats/io/passages'
import { DOCUMENT_MARKER } from '../../../formats/tables/word-columns'
import { blocksOf, formOf, STANDARD_COLUMNS } from '../../../formats/text/conllu-blocks'
import { numberPatch, textPatch } from '../../patch'
import type { Cell, Sql } from '../../sql'
import { unlessDamaged } from '../version-2'
import { documentReader } from './sentence-ids'

interface Replacement {
  readonly start: number
  readonly end: number
  readonly text: string
}

const GAPS = /[\s\p{Cc}\u200B\u200E\u200F\u061C\u202A-\u202E\u2066-\u2069]+/gu

/** @param to The same as `from`, except in its gaps. */
function gapChanges(from: string, to: string): Replacement[] {
  const gaps = from === to ? [] : [...from.matchAll(GAPS)]
  const others = from === to ? [] : (to.match(GAPS) ?? [])
  if (gaps.length !== others.length) throw new RangeError('The texts differ in more than their gaps.')
  return gaps.flatMap(({ 0: gap, index: start }, at) =>
    gap === others[at] ? [] : { start, end: start + gap.length, text: others[at] },
  )
}

/** @param replacements In order. */
function withReplacements(text: string, replacements: readonly Replacement[]): string {
  const pieces = replacements.map((own, at) => text.slice(replacements[at - 1]?.end ?? 0, own.start) + own.text)
  return pieces.join('') + text.slice(replacements.at(-1)?.end ?? 0)
}

/** Where offsets are after the replacements. One inside a replaced stretch goes to the given edge of its new text. */
function offsetsAfter(replacements: readonly Replacement[]): (offset: number, edge: 'start' | 'end') => number {
  const starts = replacements.map(({ start }) => start)
  let growth = 0
  const shifts = [0, ...replacements.map(({ start, end, text }) => (growth += text.length - (end - start)))]
  return (offset, edge) => {
    if (!(starts[0] < offset)) return offset
    const at = rangeHolding(starts, offset - 1)
    const { start, end } = replacements[at]
    return offset < end && edge === 'start' ? start + shifts[at] : Math.max(offset, end) + shifts[at + 1]
  }
}

function moved(document: TokenisedText, replacements: readonly Replacement[], text: string): TokenisedText {
  const after = offsetsAfter(replacements)
  const starts = document.starts.map((start) => after(start, 'start'))
  return { ...document, text, starts, ends: document.ends.map((end) => after(end, 'end')) }
}

/** The source's text, with one space in each gap where a word that was joined across it would otherwise read differently. */
function commonText(source: string, texts: Iterable<string>): string {
  const changes = new Map<number, Replacement>()
  for (const text of texts) {
    for (const change of gapChanges(source, text)) {
      const before = source.slice(Math.max(0, change.start - 2), change.start)
      const after = source.slice(change.end, change.end + 2)
      const gap = source.slice(change.start, change.end)
      if (onOneLine(before + gap + after) !== onOneLine(before + change.text + after)) changes.set(change.start, change)
    }
  }
  return withReplacements(
    source,
    [...changes.values()].sort((a, b) => a.start - b.start),
  )
}

/** Where the words of each of the file's ranges are in the source's text, with the range's own spelling. */
function rangesIn(text: string, bytes: Uint8Array, encoding: string | undefined): Replacement[] {
  const file = { name: '', bytes: gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes }) }
  const ranges: Replacement[] = []
  let end = 0
  for (const { tokens } of blocksOf('', passagesIn(file, encoding), STANDARD_COLUMNS, true)) {
    for (const { range, words } of tokens) {
      const start = text.indexOf(formOf(words[0]), end)
      if (start < 0) throw new RangeError('The file has other words than its text.')
      for (const word of words) end = text.indexOf(formOf(word), end) + formOf(word).length
      if (range) ranges.push({ start, end, text: formOf(range) })
    }
  }
  return ranges
}

/** Makes one token of the words that share a range. Every word keeps its form and its number. */
function withRanges(old: TokenisedText, ranges: readonly Replacement[], text: string): TokenisedText {
  const { starts, ends } = moved(old, ranges, text)
  const forms = new Numbering<string>()
  const formOf = new Int32Array(starts.length).fill(-1)
  const firstOfToken = new Int32Array(starts.length)
  for (let first = 0, end = 1; first < starts.length; first = end++) {
    while (starts[end] < ends[end - 1]) end++
    const isAsWritten = end === first + 1 && onOneLine(text.slice(starts[first], ends[first])) === formIn(old, first)
    for (let word = first; word < end && !isAsWritten; word++) formOf[word] = forms.add(formIn(old, word))
    starts.fill(starts[first], first, end)
    ends.fill(ends[end - 1], first, end)
    firstOfToken.fill(first, first, end)
  }
  // No sentence can begin inside a token.
  const sentenceStarts = Int32Array.from(new Set(old.sentenceStarts.map((word) => firstOfToken[word] ?? word)))
  return {
    text,
    starts,
    ends,
    sentenceStarts,
    parts: forms.items.length > 0 ? { forms: forms.items, formOf } : undefined,
  }
}

const arraysOf = ({ starts, ends, sentenceStarts, parts }: TokenisedText): Int32Array[] => [
  starts,
  ends,
  sentenceStarts,
  parts?.formOf ?? new Int32Array(),
]

function cellsOf(document: TokenisedText, base: TokenisedText | undefined): Cell[] {
  const arrays = arraysOf(document).map((array, at) => (base ? numberPatch(arraysOf(base)[at], array) : array))
  const forms = document.parts && textPatch(base?.parts?.forms.join('\n') ?? '', document.parts.forms.join('\n'))
  return [...arrays.map(({ buffer }) => new Uint8Array(buffer)), forms ? JSON.stringify(forms) : null]
}

const IS_FIRST_CONLLU =
  "json_valid(reading) AND reading ->> 'format' = 'conllu' AND reading ->> 'conlluColumns' IS NULL"

/** @returns The statements that store the result. None may run while documents are still being read. */
function updatesOf(database: Sql, source: number): [sql: string, ...cells: Cell[]][] {
  const read = documentReader(database)
  const { text: own, bytes } = database.one<{ text: string; bytes: Uint8Array }>(
    'SELECT text, bytes FROM sources WHERE id = ?',
    source,
  )
  const rows = database.all<{ id: number; base: number | null; isConllu: number; encoding: string | null }>(
    `SELECT id, base, ${IS_FIRST_CONLLU} AS isConllu, reading ->> 'encoding' AS encoding FROM documents
     WHERE source = ? ORDER BY id`,
    source,
  )
  function* texts(): Generator<string> {
    for (const { id } of rows) yield read(id).text
  }
  const common = commonText(own, texts())
  const inCommon = offsetsAfter(gapChanges(own, common))
  const found = rows[0].isConllu ? unlessDamaged(() => rangesIn(own, bytes, rows[0].encoding ?? undefined)) : []
  const ranges = (found ?? []).map(({ start, end, text }) => ({
    start: inCommon(start, 'start'),
    end: inCommon(end, 'end'),
    text,
  }))
  const text = withReplacements(common, ranges)
  let last: { id: number; document: TokenisedText } | undefined
  function converted(id: number): TokenisedText {
    if (last?.id === id) return last.document
    const old = read(id)
    const spaced = moved(old, gapChanges(old.text, common), common)
    last = { id, document: ranges.length > 0 ? withRanges(spaced, ranges, text) : spaced }
    return last.document
  }
  const documents = rows.map(({ id, base }): [string, ...Cell[]] => {
    const earlier = base === null ? undefined : converted(base)
    const sql = 'UPDATE documents SET (starts, ends, sentence_starts, parts, part_forms) = (?, ?, ?, ?, ?) WHERE id = ?'
    return [sql, ...cellsOf(converted(id), earlier), id]
  })
  return [...documents, ['UPDATE sources SET text = ? WHERE id = ?', text, source]]
}

export function migrateTexts(database: Sql): void {
  const sources = database.all<{ source: number }>(
    `SELECT DISTINCT source FROM documents WHERE text_patch NOT NULL OR ${IS_FIRST_CONLLU}`,
  )
  for (const { source } of sources)
    for (const [sql, ...cells] of unlessDamaged(() => updatesOf(database, source)) ?? []) database.run(sql, ...cells)
  database.run(
    `UPDATE documents SET reading = json_set(reading, '$.keepsMarkers', json('true'))
     WHERE ${IS_FIRST_CONLLU} AND source IN (SELECT id FROM sources WHERE instr(text, ?))`,
    DOCUMENT_MARKER,
  )
  database.run(
    `UPDATE documents SET reading = json_set(reading, '$.conlluColumns', ?) WHERE ${IS_FIRST_CONLLU}`,
    STANDARD_COLUMNS.join(' '),
  )
  database.execute('ALTER TABLE documents DROP COLUMN text_patch')
}
