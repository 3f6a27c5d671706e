// The options with which a file is read.
import type { Tokenising } from '../corpus/tokenise'
import type { TierRoles } from './fieldwork/roles'

export const TAG_COLUMNS = ['upos', 'xpos'] as const
export type TagColumn = (typeof TAG_COLUMNS)[number]

/** Options whose values are names found in the file. */
export const NAMED_OPTIONS = [
  'columns',
  'sheet',
  'separator',
  'writingSystem',
  'tagWritingSystem',
  'recordMarker',
] as const
export type NamedOption = (typeof NAMED_OPTIONS)[number]

export interface Reading extends Tokenising, Readonly<Partial<Record<NamedOption, string>>> {
  readonly format?: string
  readonly encoding?: string
  readonly tagColumn?: TagColumn
  readonly roles?: TierRoles
  /** Once it is imported: the id of the project's tag for each tag name of the file, so that the names can be written back. */
  readonly tagIds?: readonly (readonly [name: string, id: number])[]
  /** Whether the tag set is known not to be UPOS, which makes XPOS the likelier column. */
  readonly prefersXpos?: boolean
  /**
   * Whether to follow the `# tag_column` and `TagName` marks of a CoNLL-U export. It is true unless the user names a
   * column.
   */
  readonly followsOwnTags?: boolean
  /** A CoNLL-U file's column names, separated by spaces. */
  readonly conlluColumns?: string
  /** Whether a numbered -DOCSTART- line of a CoNLL-U file was read as a word. */
  readonly keepsMarkers?: boolean
  /** The line of a table's header; 0 if it has none. */
  readonly headerLine?: number
  /** Whether to also read the values that the file marks as guesses: to convert them, or because the user insists. */
  readonly keepGuesses?: boolean
  /** The spans of the text whose division into words an export has marked as a guess. */
  readonly guessedSpans?: readonly (readonly [start: number, end: number])[]
  /** Whether split rules apply to a file that came in words. They do if it had no tags and no token of several words. */
  readonly takesSplitRules?: boolean
}
