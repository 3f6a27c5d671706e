// A table of answers about words: each row gives the words of one token.
import { malformed } from '../io/decode'
import type { Cell, Sheet } from '../io/sheet'
import { scannedTable, SENTENCE_HEADINGS } from '../io/table'
import { wholeNumberIn } from './label-table'

export interface DivisionRow {
  readonly line: number
  /** Counts from 1. */
  readonly sentence: number
  /** The token's place in the text of its sentence, in code points from 0. */
  readonly start: number
  readonly token: string
  /** The token alone means that it is one word. */
  readonly words: readonly string[]
}

const HEADINGS = {
  sentence: SENTENCE_HEADINGS,
  start: ['start'],
  token: ['token'],
  words: ['words'],
  suggestion: ['suggestion'],
}
const NEEDED = ['sentence', 'start', 'token', 'words'] as const

export interface DivisionQuestion extends Pick<DivisionRow, 'sentence' | 'start' | 'token'> {
  readonly left: string
  readonly right: string
  readonly suggestion: readonly string[] | null
}

export const divisionQuestionRows = (questions: readonly DivisionQuestion[]): Cell[][] => [
  ['sentence', 'start', 'left', 'token', 'right', 'suggestion', 'words'],
  ...questions.map(({ sentence, start, left, token, right, suggestion }) => [
    sentence,
    start,
    left.trim(),
    token,
    right.trim(),
    suggestion?.join(' ') ?? null,
    null,
  ]),
]

/** @returns Undefined if the table is of another kind. */
export function readDivisionTable(file: string, sheet: Sheet): DivisionRow[] | undefined {
  const table = scannedTable(sheet, HEADINGS, (roles) => NEEDED.every((role) => roles.includes(role)), ['suggestion'])
  if (!table) return undefined
  const rows: DivisionRow[] = []
  table.scan(({ line, sentence, start, token, words }) => {
    // In a table of questions, a row without words has not been answered.
    if (!words && table.roles.includes('suggestion')) return
    if (!token || !words) {
      const remedy = 'Write the token, and its words with spaces between them. For one word, write the token again.'
      throw malformed(file, line, token ? `The row gives "${token}" no words.` : 'The row has no token.', remedy)
    }
    rows.push({
      line,
      sentence: wholeNumberIn(sentence, 'sentence', file, line),
      start: wholeNumberIn(start, 'start', file, line),
      token,
      words: words === token ? [token] : words.split(/\s+/),
    })
  })
  return rows
}
