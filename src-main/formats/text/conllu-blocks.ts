// The lines of a CoNLL-U file, as its reader and its writer both see them.
import { counted } from '../../wording'
import { malformed } from '../io/decode'
import { linesOfPassages } from '../io/passages'
import { DOCUMENT_MARKER } from '../tables/word-columns'

export const STANDARD_COLUMNS = ['ID', 'FORM', 'LEMMA', 'UPOS', 'XPOS', 'FEATS', 'HEAD', 'DEPREL', 'DEPS', 'MISC']
export const COLUMN = { id: 0, form: 1, lemma: 2, upos: 3, xpos: 4, feats: 5, head: 6, deprel: 7, deps: 8, misc: 9 }
export const BLANK = '_'
/** The comment in which CoNLL-U Plus names its columns. */
export const DECLARATION = /^[^\S\r\n]*#[ \t]*global\.columns[ \t]*=(.*)/m

/** The standard columns, and then those that only this file has. */
export const cellNames = (declared: readonly string[]): string[] => [...new Set([...STANDARD_COLUMNS, ...declared])]

/** A word, a range or an empty node. */
export interface Row {
  readonly line: number
  /** In the order of `cellNames`, whatever order the file has. */
  readonly cells: string[]
}

export interface BlockToken {
  /** The range line. It is present only if the token has several words. */
  range?: Row
  readonly words: Row[]
}

/**
 * A sentence, with the comments before it and the empty line after it. The last block also has the rest of the file.
 */
export interface Block {
  readonly lines: (string | Row)[]
  readonly tokens: BlockToken[]
}

export const formOf = ({ cells }: Row): string => cells[COLUMN.form].trim()

export const isEmptyNode = ({ cells }: Row): boolean => cells[COLUMN.id].includes('.')

export const commentsOf = ({ lines }: Block): string[] =>
  lines.filter((line) => typeof line === 'string').filter((line) => line.trimStart().startsWith('#'))

/** @param keepsMarkers Whether a numbered `-DOCSTART-` is a word. */
export function* blocksOf(
  file: string,
  passages: Iterable<string>,
  columns: readonly string[],
  keepsMarkers = false,
): Generator<Block, undefined> {
  const isStandard = columns.join() === STANDARD_COLUMNS.join()
  const places = cellNames(columns).map((name) => columns.indexOf(name))
  let finished: Block | undefined
  let block: Block = { lines: [], tokens: [] }
  let nextId = 1
  let range: { row: Row; firstId: number; lastId: number } | undefined
  for (const [content, line] of linesOfPassages(passages)) {
    // Files that were joined end to end keep their byte-order marks, which count as space.
    const start = content.trimStart()
    const isComment =
      start.startsWith('#') &&
      (places[COLUMN.id] === 0 || content.split('\t').length !== columns.length || DECLARATION.test(content))
    if (start === '' || isComment || start.startsWith(DOCUMENT_MARKER)) {
      block.lines.push(content)
      if (start !== '') continue
      if (block.tokens.length > 0) {
        finished = block
        block = { lines: [], tokens: [] }
      }
      nextId = 1
      range = undefined
      continue
    }
    const given = content.split('\t')
    if (given.length < columns.length || given.slice(columns.length).some((extra) => extra.trim())) {
      const cause = `${counted(given.length, 'column')} where ${columns.length} are needed.`
      throw malformed(file, line, cause, 'Separate the columns with single tabs, and write _ in an empty one.')
    }
    const row = { line, cells: isStandard ? given : places.map((place) => given[place] ?? BLANK) }
    if (places[COLUMN.id] < 0) row.cells[COLUMN.id] = String(nextId)
    block.lines.push(row)
    const id = row.cells[COLUMN.id]
    if (id === String(nextId)) {
      const last = block.tokens.at(-1)
      if (range && last && nextId > range.firstId && nextId <= range.lastId) {
        last.range = range.row
        last.words.push(row)
      } else if (keepsMarkers || row.cells[COLUMN.form] !== DOCUMENT_MARKER) {
        if (finished) yield finished
        finished = undefined
        block.tokens.push({ range: undefined, words: [row] })
      }
      nextId++
    } else if (/^\d+-\d+$/.test(id)) {
      const [firstId, lastId] = id.split('-').map(Number)
      if (firstId === nextId && formOf(row) !== '') range = { row, firstId, lastId }
    } else if (!/^\d+\.\d+$/.test(id)) {
      const remedy = 'Number the words of each sentence from 1, and leave an empty line between sentences.'
      throw malformed(file, line, `The word's number is "${id}" where ${nextId} should come.`, remedy)
    }
  }
  if (block.tokens.length > 0) yield { ...block, lines: [...block.lines, ''] }
  else if (finished) yield { ...finished, lines: finished.lines.concat(block.lines) }
}

export const formsIn = ({ tokens }: Pick<Block, 'tokens'>): string[] => tokens.flatMap(({ words }) => words.map(formOf))
