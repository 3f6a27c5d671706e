// The columns of a CoNLL-U file, such as DEPREL. They are not stored with its words, but read again when needed.
import { type ExportedDocument, sentencesOf } from '../tagged-text'
import type { Original } from '../io/original'
import { cellNames } from './conllu-blocks'
import { columnsIn, originalMatcher } from './conllu-original'

/** One column's cell for each of the document's words, also after splits and joins. A new word has "_". */
export function* conlluCells(document: ExportedDocument, original: Original, name: string): Generator<string> {
  const column = cellNames(columnsIn(document.reading)).indexOf(name)
  const count = document.starts.length
  const tagging = {
    tagOf: new Int16Array(count).fill(-1),
    sourceOf: new Int8Array(count),
    confidence: new Float32Array(count),
  }
  const matched = originalMatcher(original, document.reading, (id) => id)
  for (const sentence of sentencesOf({ documents: [document], tags: [], tagging }))
    for (const [, block] of matched(sentence))
      for (const { words } of block?.tokens ?? []) for (const { cells } of words) yield cells[column].trim()
}
