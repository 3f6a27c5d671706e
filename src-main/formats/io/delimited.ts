// Comma-, semicolon- and tab-separated text.
import { CsvError, parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { histogram, indexOfMax } from '../../arrays'
import { LIMITS } from '../../errors'
import { decodeText, extensionOf, firstLines, LINE_BREAK, linesOf, malformed, type SourceFile } from './decode'
import { checkWordsIn } from '../format'
import { type Cell, HEADER_SEARCH_ROWS, type Sheet, shielded, tooManyColumns, unshielded } from './sheet'

const DELIMITERS = ['\t', ',', ';', '|']
const QUOTED_CELL = /^"([^"]*(?:""[^"]*)*)"$/
/** A quoted cell that may run over several lines. A lone " never opens one. */
const LONG_CELL = /(?<=^|\t)"[^"\t\r\n](?:[^"\t]|""){0,5000}"(?=\t|$)/gm
/** Excel may name the delimiter on a line of its own. */
const NAMED_DELIMITER = /^"?sep=([\t,;|])"?[\t,;]*(?=[\r\n])/i

/** The delimiter that divides the most lines into the same number of cells. */
function delimiterOf(text: string, name: string): string {
  const lines = firstLines(text).slice(0, 500)
  const expectsTabs = extensionOf(name) !== 'csv'
  const scores = DELIMITERS.map((delimiter) => {
    const bare = delimiter === '\t' ? lines : lines.map((line) => line.replace(/"[^"]*"/g, 'x'))
    const counts = bare.map((line) => line.split(delimiter).length - 1)
    const linesWith = histogram(counts, Math.max(0, ...counts) + 1).fill(0, 0, 1)
    const divided = counts.filter(Boolean).length
    // In a list of words, a few commas are words too.
    const isUsual = delimiter === (expectsTabs ? '\t' : ',')
    const isLikely = isUsual || 2 * divided > lines.length || (!expectsTabs && divided > 1)
    return isLikely ? divided + linesWith[indexOfMax(linesWith)] + (isUsual ? 0.5 : 0) : 0
  })
  return DELIMITERS[indexOfMax(scores)]
}

/** Checks the number of columns before the rows are parsed, because each row is then held in memory. */
function checkWidth(file: string, text: string, delimiter: string): void {
  for (const [content, line] of linesOf(text)) {
    if (content.length < LIMITS.columns) continue
    const bare = delimiter === '\t' ? content : content.replace(/"[^"]*"/g, '')
    if (bare.split(delimiter, LIMITS.columns + 1).length > LIMITS.columns) throw tooManyColumns(file, line)
  }
}

type Take = (cells: string[], line: number) => void

/** In tab-separated files a lone " is a word, so quotes count only around a whole cell. */
function splitAtTabs(text: string, take: Take, most = Infinity): void {
  const unquoted = (cell: string): string => QUOTED_CELL.exec(cell.trim())?.[1].replaceAll('""', '"') ?? cell
  // Text never holds U+0000, so that can stand in for a line break within a cell.
  const records = text.includes('\t') ? text.replace(LONG_CELL, (cell) => cell.split(LINE_BREAK).join('\0')) : text
  let line = 1
  for (const [record] of linesOf(records)) {
    if (line > most) break
    const lines = record.split('\0')
    take(lines.join('\n').split('\t').map(unquoted), line)
    line += lines.length
  }
}

/** @param text In UTF-8. Its lines end in line feeds. */
function splitWithQuotes(file: string, text: Buffer, delimiter: string, take: Take, most?: number): void {
  let line = 1
  try {
    parse(text, {
      delimiter,
      relaxColumnCount: true,
      relaxQuotes: true,
      trim: true,
      to: most,
      onRecord(cells: string[], { lines }) {
        take(cells, line)
        line = lines + 1
        return null
      },
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    const remedy = 'Write a cell that is just a quotation mark as """", or save the table with tabs.'
    throw malformed(file, line, 'A cell begins with a quotation mark, but does not end with one.', remedy)
  }
}

export function delimitedSheet(file: SourceFile, encoding?: string): Sheet {
  const whole = decodeText(file, encoding)
  checkWordsIn(whole, /^[^\s,;]/, HEADER_SEARCH_ROWS)
  const text = whole.replace(NAMED_DELIMITER, '').replace(/\r\n?/g, '\n')
  const delimiter = NAMED_DELIMITER.exec(whole)?.[1] ?? delimiterOf(text, file.name)
  checkWidth(file.name, text, delimiter)
  // The parser would encode the whole text again for each look at its header.
  const source = delimiter === '\t' ? text : Buffer.from(text)
  return {
    name: '',
    scan(visit, most) {
      let followsGap = false
      const take: Take = (raw, line) => {
        const cells = raw.map((cell) => unshielded(cell.trim()))
        const isEmpty = !cells.some(Boolean)
        if (!isEmpty) visit({ line, cells, followsGap })
        followsGap = isEmpty
      }
      if (typeof source === 'string') splitAtTabs(source, take, most)
      else splitWithQuotes(file.name, source, delimiter, take, most)
    },
  }
}

/**
 * All CSV is written here. Cells with other delimiters are quoted too, because a spreadsheet may split at any of them.
 * @param part The beginning gets a byte-order mark, which Excel needs to recognise UTF-8.
 */
export const csvLines = (rows: readonly (readonly Cell[])[], part: 'beginning' | 'rest' = 'beginning'): string =>
  stringify([...rows], { bom: part === 'beginning', cast: { string: shielded }, quoted_match: /[;|\t]/ })
