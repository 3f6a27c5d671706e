// The columns of a file of words besides the form and the tag. Those without a role become word columns or fields.
import { range } from '../../arrays'
import { type Fields, FieldsBuilder, NO_FIELDS, sentenceFields, type TextFields } from '../../corpus/fields'
import { InputError } from '../../errors'
import { kindOf, numberedColumn, unprefixed } from '../field-names'
import type { ReadText } from '../format'
import type { Row } from '../io/sheet'
import { cellOf, headingOf } from '../io/table'
import type { WordDetails } from '../text-builder'
import type { Columns } from './word-columns'

/** The columns in which an export marks the first word of a token that has several words. */
export const TOKEN_HEADINGS = ['multiword_token', 'multiword_size']

/** The columns in which an export marks its guesses, and says where its lemmas and features come from. */
export const REMARK_HEADINGS = ['tag guess', 'lemma guess', 'features guess', 'lemma source', 'features source']

/** The number is limited, because each column stores a value for every word. */
export const MOST_OTHER_COLUMNS = 200

/** @returns A row's cells outside the `used` columns, by their headings or else their numbers. */
function otherCellsReader(
  file: string,
  headings: readonly string[],
  used: readonly number[],
): (cells: readonly string[], line: number) => Fields | undefined {
  const own = headings.map((name, at) => (used.includes(at) ? '' : name))
  const names = own.map((name, at) =>
    name && own.indexOf(name) === at ? name : `${name && `${name} `}${numberedColumn(at)}`,
  )
  const headed = range(names.length).filter((at) => own[at])
  const kept = new Set(headed)
  return (cells, line) => {
    cells.forEach((cell, at) => cell && !used.includes(at) && kept.add(at))
    if (kept.size > MOST_OTHER_COLUMNS) {
      const cause = `At most ${MOST_OTHER_COLUMNS} columns are kept beside the words, and the file has more.`
      throw new InputError({ code: 'limit-exceeded', file, line, cause, remedy: 'Remove those that you do not need.' })
    }
    if (kept.size === 0) return undefined
    return Object.fromEntries(Array.from(kept, (at) => [names[at] ?? numberedColumn(at), cells[at] ?? '']))
  }
}

/** What each row says of its word. The marks of guesses are found by their headings, whatever roles the user gave. */
export function detailsReader(
  file: string,
  headings: readonly string[],
  columns: Columns,
  used: readonly number[],
  nameOf = (heading: string): string => heading,
): (row: Row) => WordDetails {
  const names = headings.map(headingOf)
  const remarks = REMARK_HEADINGS.map((name) => names.indexOf(name))
  const [tagGuess, lemmaGuess, featuresGuess, lemmaSource, featuresSource] = remarks
  const source = columns.source < 0 && names.includes('confidence') ? names.indexOf('source') : columns.source
  const { form, tag, lemma, features } = columns
  const otherCells = otherCellsReader(file, headings.map(nameOf), [form, tag, lemma, features, ...remarks, ...used])
  return (row) => {
    const { cells, line } = row
    // Looking for the columns that a row lacks is slow, and a list of words has only one.
    if (cells.length === 1 && form === 0 && !row.spoilt) return { columns: otherCells(cells, line) }
    return {
      source: cells[source],
      confidence: cells[columns.confidence],
      guess: cells[tagGuess],
      state: cells[columns.state],
      lemma: { value: cellOf(row, lemma), source: cells[lemmaSource], guess: cells[lemmaGuess] },
      features: { value: cellOf(row, features), source: cells[featuresSource], guess: cells[featuresGuess] },
      columns: otherCells(cells, line),
    }
  }
}

/**
 * Makes a field of each column that has one value throughout each sentence.
 * @param keepsIds Whether the sentences keep the ids that they have as fields.
 * @param unwanted The name of a column to leave out.
 */
export function withConstantColumnsAsFields(
  text: ReadText,
  { keepsIds, unwanted }: { keepsIds: boolean; unwanted?: string },
): TextFields {
  const { fields = NO_FIELDS, starts, sentenceStarts } = text
  const { columns = { names: [], starts: [], values: [] } } = fields
  const openings = new Set(sentenceStarts)
  const all = columns.names.flatMap((heading, at) => {
    if (heading === unwanted) return []
    const values = columns.values[at]
    const isConstant = values.every((value, word) => openings.has(word) || value === values[word - 1])
    const isTelling = kindOf(heading) === 'field' || (openings.size <= starts.length && values.some(Boolean))
    return { heading, values, isField: isConstant && isTelling && kindOf(heading) !== 'column' }
  })
  const builder = new FieldsBuilder()
  for (const word of sentenceStarts.subarray(0, -1)) {
    const own = all.filter(({ isField, values }) => isField && values[word])
    builder.beginStretch(starts[word], {
      ...(keepsIds && sentenceFields(fields, text, word, word + 1)),
      ...Object.fromEntries(own.map(({ heading, values }) => [unprefixed(heading), values[word]])),
    })
  }
  const rest = all.filter(({ isField }) => !isField)
  const names = rest.map(({ heading }) => (kindOf(heading) === 'column' ? unprefixed(heading) : heading))
  const kept = { ...columns, names, values: rest.map(({ values }) => values) }
  return { ...builder.build(), columns: rest.length > 0 ? kept : undefined }
}
