// Keeps a Toolbox block in columns when it gets new items.
import { rangeHolding } from '../../arrays'
import type { TextEdit } from '../io/text-edits'
import { type Analysis, categoryItemsOf, type Item, itemsOf, type Layout } from './toolbox-alignment'
import type { Block } from './toolbox-blocks'
import { type Field, isWrapped } from './toolbox-fields'
import { isOwn } from './toolbox-roles'

/** An item to write. `start` is its column before the block is realigned. */
export interface Cell {
  readonly start: number
  readonly text: string
}

/** A stem's new category. */
export interface Replacement extends Cell {
  readonly old: readonly Item[]
}

/** Gives a column's new start from its old one. */
type Moved = (start: number) => number

/** Makes each column wide enough for its new cells: a tag up to the next column, a word's cell up to the next word. */
function widened(
  columns: readonly number[],
  tagCells: readonly Cell[],
  wordColumns: readonly number[],
  wordCells: readonly Cell[],
  { widthOf }: Layout,
): Moved {
  /** The key is the column that may have to move right. */
  const needs = new Map<number, Cell[]>()
  const add = (starts: readonly number[], cell: Cell): void => {
    const next = starts.at(rangeHolding(starts, cell.start) + 1)
    if (next !== undefined) needs.set(next, [...(needs.get(next) ?? []), cell])
  }
  for (const cell of tagCells) add(columns, cell)
  for (const cell of wordCells) add(wordColumns, cell)
  const shifts: number[] = []
  const moved = (start: number): number => start + (start < columns[0] ? 0 : shifts[rangeHolding(columns, start)])
  for (const column of columns) {
    const wanted = (needs.get(column) ?? []).map(({ start, text }) => moved(start) + widthOf(text) + 1 - column)
    shifts.push(Math.max(shifts.at(-1) ?? 0, ...wanted))
  }
  return moved
}

/** Moves a line's items to their new columns, and puts the replacements among them. */
function relaid(
  field: Field,
  items: readonly Item[],
  replacements: readonly Replacement[],
  moved: Moved,
  layout: Layout,
): TextEdit[] {
  const replaced = new Set(replacements.flatMap(({ old }) => old.map(({ offset }) => offset)))
  const cells = [...items.filter(({ offset }) => !replaced.has(offset)), ...replacements].sort(
    (a, b) => a.start - b.start,
  )
  if (replacements.length === 0 && cells.every(({ start }) => moved(start) === start)) return []
  const [first, last] = [items.at(0), items.at(-1)]
  const start = layout.skipsIndent && first ? first.offset : field.offset
  return [{ start, end: last ? last.offset + last.text.length : start, text: lineOf(cells, moved, layout) }]
}

/** @param moved If it is undefined, the cells are separated by single spaces. */
export function lineOf(cells: readonly Cell[], moved: Moved | undefined, { widthOf }: Layout): string {
  let column = 0
  return cells
    .map(({ start, text }, at) => {
      const padding = Math.max((moved?.(start) ?? 0) - column, at > 0 ? 1 : 0)
      column += padding + widthOf(text)
      return ' '.repeat(padding) + text
    })
    .join('')
}

/**
 * Puts the replacements into the category line. A block that was not in columns gets no padding.
 * @param rest The fields after the words that may belong to the block.
 * @param wordCells The cells of the lines that will be added.
 * @returns The edits, and the new starts of the words' columns if the block has columns.
 */
export function realigned(
  block: Block,
  { tokens, layout, columnsOf }: Analysis,
  rest: readonly Field[],
  replacements: readonly Replacement[],
  wordCells: readonly Cell[],
): { edits: TextEdit[]; moved?: Moved } {
  const { words, morphemes, categories } = block.lines
  if (!columnsOf) {
    const endOfLast = (items: readonly Item[]): number =>
      Math.max(...items.map(({ offset, text }) => offset + text.length))
    return { edits: replacements.map(({ old, text }) => ({ start: old[0].offset, end: endOfLast(old), text })) }
  }
  const hasWordColumns = columnsOf === 'words'
  const wordColumns = hasWordColumns ? tokens.map(({ item }) => item.start) : []
  const tagItems = categoryItemsOf(block.lines, layout)
  const starts = new Set([
    ...wordColumns,
    ...(morphemes ? itemsOf(morphemes, layout) : tagItems).map(({ start }) => start),
  ])
  const columns = [...starts].sort((a, b) => a - b)
  const moved = widened(columns, replacements, wordColumns, wordCells, layout)
  const aligned = new Set(block.aligned.filter(({ line }) => hasWordColumns || line > words.line))
  const edits = [...new Set([...aligned, ...rest])].flatMap((field) => {
    if (field === categories) return relaid(field, tagItems, replacements, moved, layout)
    if (isWrapped(field) || isOwn(field.marker)) return []
    const items = itemsOf(field, layout)
    // A line with items for only a few words is in the columns too.
    const isInColumns = aligned.has(field) || items.every(({ start }) => starts.has(start))
    return isInColumns ? relaid(field, items, [], moved, layout) : []
  })
  return { edits, moved: hasWordColumns ? moved : undefined }
}
