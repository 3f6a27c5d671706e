// What delimited text and workbooks have in common.
import { type InputError, LIMITS, type Problem } from '../../errors'
import { formatCount } from '../../wording'
import { pastLimit } from './decode'

export interface Row {
  readonly line: number
  /** Trimmed. A row of empty cells is never given. */
  readonly cells: readonly string[]
  /** Whether an empty row comes before it. */
  readonly followsGap?: boolean
  /**
   * Cells that a spreadsheet has converted, for example to a date, by column. They are an error only if they are read.
   */
  readonly spoilt?: ReadonlyMap<number, Problem>
}

export interface Sheet {
  /** Empty for delimited text. */
  readonly name: string
  /**
   * Visits the rows one by one, so that a long table is never all in memory.
   * @param most The most rows to read, which may include empty ones.
   */
  readonly scan: (visit: (row: Row) => void, most?: number) => void
}

/** How far down a header may be, under titles and notes. */
export const HEADER_SEARCH_ROWS = 30

export const tooManyColumns = (file: string, line: number): InputError =>
  pastLimit(
    { file, line },
    `A table has at most ${formatCount(LIMITS.columns)} columns.`,
    'Remove the columns that you do not need.',
  )

/** The advice for a table of documents that was read as a table of words. */
export const AS_DOCUMENTS = { name: 'format', advice: 'If each row is a text, choose the format "documents"' }

export type Cell = string | number | null

const LIKE_A_FORMULA = /^'*[=+\-@＝＋－＠\t\r]/
/** A lone sign, a number, or marks such as -- and ->, with no name, number or text that a formula could work on. */
const CANNOT_RUN = /^(?:[=＝]|[+-]\d+(?:[.,]\d+)?|[+\-@＋－＠][+\-@＋－＠=<>*/.,:;!?() ]*)$/

/** A leading apostrophe keeps a spreadsheet from running a cell as a formula. */
export const shielded = (text: string): string =>
  LIKE_A_FORMULA.test(text) && !CANNOT_RUN.test(text) ? `'${text}` : text

export const unshielded = (cell: string): string =>
  cell[0] === "'" && LIKE_A_FORMULA.test(cell) ? cell.slice(1) : cell
