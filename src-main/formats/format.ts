// The input and output types that all readers share.
import type { FoundTags } from '../corpus/corpus'
import type { TextFields } from '../corpus/fields'
import { checkWordCount } from '../corpus/tokenise'
import type { TokenisedText } from '../corpus/tokenised-text'
import { InputError, LIMITS, listed, type Problem } from '../errors'
import type { DescribedTier } from './fieldwork/roles'
import type { Placement, WriteBackOptions, WrittenBack } from './fieldwork/writing-back'
import type { SourceFile } from './io/decode'
import type { Morphology } from '../morphology/guesses'
import type { WordValues } from '../tagging/values'
import type { NamedOption, Reading } from './reading'
import type { TaggedText } from './tagged-text'

/** The placeholder for "no tag" in formats that require a tag. */
export const NO_TAG = '_'

/** What a reader says of a document besides its text. */
interface Findings {
  /** Present only if the file holds several documents. */
  readonly name?: string
  readonly fields?: TextFields
  /** The values that the reader chose for options that were not given. */
  readonly settled?: Partial<Reading>
  /** The other values that the options could have. For `columns` and `roles`, the names of the columns or tiers. */
  readonly offered?: Partial<Record<NamedOption | 'roles', readonly string[]>>
  /** The tiers or markers of an ELAN or Toolbox file. */
  readonly tiers?: readonly DescribedTier[]
  /** What the user should know about how the file was read, such as what was left out. */
  readonly notes?: readonly string[]
}

/** Running text, which the tokeniser divides. An empty line ends a paragraph. */
export interface RawText extends Findings {
  readonly text: string
}

export interface ReadText extends TokenisedText, Findings {
  readonly tags: FoundTags
  /** The line on which each of the tags first occurs. */
  readonly tagLines: readonly number[]
  /** The lemmas and the features, if the file has any. */
  readonly values?: Morphology<WordValues>
  /** The first malformed features. They are an error only if the file's features are used. */
  readonly badFeatures?: Problem
  /** How many values the file marks as guesses. They are left out, unless `keepGuesses` is set. */
  readonly guesses?: number
  /** Where the tags come from, if guesses are kept. The states count from 0, and are given only if every word has one. */
  readonly provenance?: Pick<WordValues, 'sourceOf' | 'confidence'> & { readonly states?: Uint8Array }
}

export function notInFile(file: string, kind: string, name: string, names: readonly string[]): InputError {
  const cause = `The file has no ${kind} "${name}".`
  return new InputError({ code: 'bad-option', file, cause, remedy: `Use one of: ${listed(names)}.` })
}

/** Refuses a text past the limit before the slower work of reading it. @param word Matches once for each word. */
export function checkWordsIn(text: string, word: RegExp, spare = 0): void {
  if (text.length <= LIMITS.words) return
  const pattern = new RegExp(word, 'gm')
  for (let count = -spare; pattern.test(text);) checkWordCount(++count)
}

export interface Format {
  readonly label: string
  /** Without the dot. The first is the one that is written. */
  readonly extensions: readonly string[]
  /** Whether it has room to mark the values that are guesses. */
  readonly marksGuesses?: boolean
  /** For a format whose files are divided into words. */
  readonly read?: (file: SourceFile, reading: Reading) => ReadText
  /** For a format of running text. @returns Its documents. */
  readonly extract?: (file: SourceFile, reading: Reading) => RawText[] | Promise<RawText[]>
  /** Gives the file's bytes with tags added or changed. @param placement For the words that `read` finds with these options. */
  readonly writeBack?: (
    file: SourceFile,
    reading: Reading,
    placement: Placement,
    options: WriteBackOptions,
  ) => WrittenBack
  /** Yields the output a sentence at a time. */
  readonly write?: (tagged: TaggedText) => Iterable<string>
  /** In place of `write`, for a format that is not text. */
  readonly writeBytes?: (tagged: TaggedText) => Uint8Array
}

/** An entry of a word list or a dictionary. */
export interface ListEntry {
  readonly line: number
  readonly form: string
  /** Empty if the entry has no category. */
  readonly tag: string
  readonly lemma?: string
}
