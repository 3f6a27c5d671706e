// The columns of a CoNLL-U file, such as DEPREL. They are not stored with its words, but read again when needed.
import { columnValues } from '../../corpus/fields'
import { type Original, unpackedPieces } from '../io/original'
import { passagesOf } from '../io/passages'
import { type ExportedDocument, sentencesOf, type TaggedText } from '../tagged-text'
import { BLANK, cellNames } from './conllu-blocks'
import { othersIn } from './conllu-misc'
import { columnsIn, originalMatcher } from './conllu-original'

/** The cells of each of the document's words, also after splits and joins. A new word has "_". */
function* rowsOf(document: ExportedDocument, original: Original): Generator<readonly string[]> {
  const none = { tagOf: new Int16Array(), sourceOf: new Int8Array(), confidence: new Float32Array() }
  const matched = originalMatcher(original, document.reading, (id) => id)
  for (const sentence of sentencesOf({ documents: [document], tags: [], tagging: none }))
    for (const [, block] of matched(sentence))
      for (const { words } of block?.tokens ?? []) for (const { cells } of words) yield cells
}

export function* conlluCells(document: ExportedDocument, original: Original, name: string): Generator<string> {
  const column = cellNames(columnsIn(document.reading)).indexOf(name)
  for (const cells of rowsOf(document, original)) yield cells[column].trim()
}

/** The columns that hold something which Tagwright has no other place for. */
function otherColumnsIn({ reading }: ExportedDocument, original: Original): string[] {
  const columns = columnsIn(reading)
  const own = ['ID', 'FORM', 'LEMMA', 'FEATS', (reading.tagColumn ?? 'upos').toUpperCase()]
  const empty = new Set(columns.filter((name) => !own.includes(name)))
  const others = [...empty]
  for (const passage of passagesOf(unpackedPieces(original), reading.encoding))
    for (const name of empty) {
      const cells = new RegExp(
        String.raw`^(?!#)(?:[^\t\r\n]*\t){${columns.indexOf(name)}}(?!_?(?:\t|$))([^\t\r\n]*)`,
        'gm',
      )
      for (const [, cell] of passage.matchAll(cells))
        if ((name !== 'MISC' || othersIn(cell)) && empty.delete(name)) break
    }
  return others.filter((name) => !empty.has(name))
}

/**
 * For the other formats: makes word columns of XPOS, HEAD and the rest.
 * @param most How many words need their values, which for a preview is few.
 */
export function withConlluColumns<Text extends Pick<TaggedText, 'documents'>>(tagged: Text, most = Infinity): Text {
  let wanted = most
  const documents = tagged.documents.map((document) => {
    const { original, fields, reading, starts } = document
    const count = Math.max(0, Math.min(starts.length, wanted))
    wanted -= starts.length
    const names = original && reading.format === 'conllu' ? otherColumnsIn(document, original) : []
    if (!original || names.length === 0) return document
    const places = names.map((name) => cellNames(columnsIn(reading)).indexOf(name))
    const allNames = [...(fields.columns?.names ?? []), ...names.map((name) => name.toLowerCase())]
    const values = allNames.map((): string[] => [])
    for (const cells of rowsOf(document, original)) {
      const word = values[0].length
      if (word >= count) break
      const stored = fields.columns ? columnValues(fields.columns, document, word) : []
      const read = places.map((place, at) => (names[at] === 'MISC' ? othersIn(cells[place]) : cells[place].trim()))
      stored.concat(read).forEach((value, at) => values[at].push(value === BLANK ? '' : value))
    }
    const columns = { names: allNames, starts: [...starts.subarray(0, count)], values }
    return { ...document, fields: { ...fields, columns } }
  })
  return { ...tagged, documents }
}
