// The morphemes, gloss and stem that a fieldwork file gives each word. They are word columns with known names.
import { Numbering } from '../arrays'
import { columnValues, type Fields, type TextFields } from './fields'
import type { WordValues } from './forms'
import type { TokenisedText } from './tokenised-text'

/** The column names that are recognised for each interlinear line. Tagwright's own readers use the first name. */
const INTERLINEAR_COLUMNS = {
  /** Morphemes are separated by - or =, as in "ki-suru". */
  morphemes: ['morphemes', 'morpheme', 'morphs', 'segmentation', 'mseg'],
  /** One for each morpheme, as in "PL-fish", or else one for the whole word. */
  gloss: ['gloss', 'glosses', 'glosse', 'glose', 'glosa', 'глосса'],
  stem: ['stem'],
  /** Any value says that the file marks the word as punctuation. */
  punctuation: ['punctuation'],
} as const
type InterlinearLine = keyof typeof INTERLINEAR_COLUMNS

export const isInterlinearColumn = (name: string): boolean =>
  Object.values<readonly string[]>(INTERLINEAR_COLUMNS).some((names) => names.includes(name.toLowerCase()))

/** A line is present only if at least one word has a value in it. */
export type Interlinear = Readonly<Partial<Record<InterlinearLine, WordValues>>>

/**
 * Collects the interlinear lines of several texts, with their words numbered consecutively.
 * @param fieldsOf Called once for each text.
 */
export function interlinearOf<Text extends TokenisedText>(
  texts: readonly Text[],
  fieldsOf: (text: Text) => TextFields,
): Interlinear {
  const wordCount = texts.reduce((count, { starts }) => count + starts.length, 0)
  const lines = new Map<string, { values: Numbering<string>; valueOf: Int32Array }>()
  let first = 0
  for (const text of texts) {
    const { columns } = fieldsOf(text)
    for (const [line, names] of Object.entries<readonly string[]>(columns ? INTERLINEAR_COLUMNS : {})) {
      const column = columns?.names.findIndex((name) => names.includes(name.toLowerCase())) ?? -1
      if (!columns || column < 0) continue
      const own = lines.get(line) ?? { values: new Numbering<string>(), valueOf: new Int32Array(wordCount).fill(-1) }
      lines.set(line, own)
      const single = { ...columns, values: [columns.values[column]] }
      for (let word = 0; word < text.starts.length; word++) {
        const [value] = columnValues(single, text, word)
        if (value && value !== '_') own.valueOf[first + word] = own.values.add(value)
      }
    }
    first += text.starts.length
  }
  const filled = [...lines].filter(([, { values }]) => values.items.length > 0)
  return Object.fromEntries(filled.map(([line, { values, valueOf }]) => [line, { values: values.items, valueOf }]))
}

export const valueAt = (line: WordValues | undefined, word: number): string | undefined =>
  line?.values[line.valueOf[word]]

/** A sentence's free translation: its `translation`, or else the first field such as CoNLL-U's `text_en`. */
export function translationIn(fields: Fields): string | undefined {
  const name = Object.keys(fields).find((own) => /^(?:(?:free )?translation\b|text(?:_|\[)[a-z]{2,3}\]?$)/i.test(own))
  return Object.hasOwn(fields, 'translation') ? fields.translation : name && fields[name]
}
