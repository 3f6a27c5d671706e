// How a spreadsheet shows a number: 007, 1.50 and 1/2 are stored as 7, 1.5 and 0.5, each with a format.
import { format, isDateFormat, isValidFormat } from 'numfmt'

const TEXT_FORMAT = '@'
/** As in Excel. */
const LONGEST_CODE = 255

/** Files refer to these formats only by number. Those that depend on the locale are given as in the United States. */
const BUILT_IN_CODES: Partial<Record<number, string>> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  5: '$#,##0;($#,##0)',
  6: '$#,##0;($#,##0)',
  7: '$#,##0.00;($#,##0.00)',
  8: '$#,##0.00;($#,##0.00)',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  37: '#,##0;(#,##0)',
  38: '#,##0;(#,##0)',
  39: '#,##0.00;(#,##0.00)',
  40: '#,##0.00;(#,##0.00)',
  48: '##0.0E+0',
  49: TEXT_FORMAT,
}

/** Dates and times are given as in ISO 8601, which reads the same in every country. */
export function builtInCode(id: number): string {
  const isWithin = (first: number, last: number): boolean => id >= first && id <= last
  if (id === 22 || id === 77) return 'yyyy-mm-dd hh:mm'
  if (isWithin(18, 21) || isWithin(32, 33) || isWithin(45, 47) || isWithin(75, 80)) return 'hh:mm:ss'
  if (isWithin(14, 17) || isWithin(27, 36) || isWithin(50, 58) || isWithin(71, 81)) return 'yyyy-mm-dd'
  // Thai has its own numbers for the formats 1 to 4, 9 and 10, and 12 and 13.
  return BUILT_IN_CODES[isWithin(59, 68) ? id - 58 : isWithin(69, 70) ? id - 57 : id] ?? ''
}

export interface NumberFormat {
  readonly isText: boolean
  readonly isDate: boolean
  readonly show: (stored: string) => string
}

/** Shows all the digits that were typed, however narrow the column is. */
const showInFull = (stored: string): string =>
  /^[1-9]\d{0,14}$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(15)))

export const GENERAL: NumberFormat = { isText: false, isDate: false, show: showInFull }

const DAYS_FROM_1900_TO_1904 = 1462

/** @param countsFrom1904 Whether the workbook counts days as early Macintosh spreadsheets did. */
export function numberFormatOf(code: string, countsFrom1904: boolean): NumberFormat {
  if (code === TEXT_FORMAT) return { ...GENERAL, isText: true }
  if (/^(?:general)?$/i.test(code) || code.length > LONGEST_CODE || !isValidFormat(code)) return GENERAL
  const isDate = isDateFormat(code)
  const offset = isDate && countsFrom1904 && /[dy]/i.test(code) ? DAYS_FROM_1900_TO_1904 : 0
  // Formats pad with spaces, to align a column.
  const show = (stored: string): string => format(code, Number(stored) + offset, { throws: false }).replace(/\s+/g, ' ')
  return { isText: false, isDate, show }
}
