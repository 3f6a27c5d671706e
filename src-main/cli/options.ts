// The groups of flags that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander'
import { LIMITS } from '../errors'
import { formatCount, itemsOf, PLURALS } from '../wording'
import * as choices from '../workbench/choices'
import type { InputOf, ReadingOptions, TagUse, WriteBackFormat, WriteFormat } from '../workbench/types'

export function wholeNumber(least: number, greatest: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= greatest) return Number(text)
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${formatCount(greatest)}.`)
  }
}

export function share(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= 1) return Number(text)
  throw new InvalidArgumentError('It must be a number from 0 to 1.')
}

const oneOf = (flags: string, description: string, values: readonly string[]): Option =>
  new Option(flags, description).choices(values)

export const mapOption = (): Option =>
  new Option('--map <file>', 'a table that maps each unknown tag to a tag of the tag set, "add" or "ignore"')

export const annotatorOption = (): Option =>
  new Option('--annotator <name>', "the name to store with your labels (default: the project's)")

export function nameAndValue(text: string): { name: string; value: string } {
  const at = text.indexOf('=')
  if (at > 0) return { name: text.slice(0, at), value: text.slice(at + 1) }
  throw new InvalidArgumentError('Write it as NAME=VALUE.')
}

export const encodingOption = (): Option => new Option('--encoding <name>', 'such as windows-1252 (default: utf-8)')

export interface ImportFlags extends ReadingOptions {
  readonly role?: ReadingOptions['roles']
  readonly tagsAre?: TagUse
  readonly tagset?: string
  readonly tagger?: string
  readonly annotator?: string
  readonly map?: string
}

export const tokenisingFlags = (): Option[] => [
  new Option('--sentence-per-line', 'each line is one sentence'),
  new Option('--tokenised', 'split words at white space only'),
  new Option('--letters <chars>', 'characters to treat as letters'),
  new Option('--abbreviations <list>', 'words that keep their full stop, separated by commas').argParser(itemsOf),
  new Option('--split <file>', 'a table of rules that divide tokens into words'),
]

function withRole(text: string, earlier: ReadingOptions['roles']): ReadingOptions['roles'] {
  const at = text.lastIndexOf('=')
  const role = choices.TIER_ROLES.find((known) => known === text.slice(at + 1).toLowerCase())
  if (at > 0 && role) return { ...earlier, [text.slice(0, at).replace(/^\\/, '')]: role }
  throw new InvalidArgumentError(`Write it as NAME=ROLE, with one of: ${choices.TIER_ROLES.join(', ')}.`)
}

/** The flag is --role, because it is given once for each tier. The option is called `roles`. */
export const readingOf = (flags: ImportFlags): ReadingOptions => ({
  ...flags,
  roles: flags.role,
  keepGuesses: flags.tagsAre === 'labels',
})

export const readingFlags = (): Option[] => [
  oneOf('--format <format>', 'the format of the files (default: by extension)', choices.READ_FORMATS),
  encodingOption(),
  new Option('--language <code>', 'a BCP 47 code, for case folding and word splitting'),
  ...tokenisingFlags(),
  oneOf('--tag-column <column>', 'the CoNLL-U column that holds the tags', choices.TAG_COLUMNS),
  new Option(
    '--columns <roles>',
    'the roles of the columns, such as sentence,form,-,tag or form=Word,tag=3; for documents, such as text=Body,id=No',
  ),
  new Option('--header-line <line>', "the line of a table's header; 0 if it has none").argParser(
    wholeNumber(0, 1_000_000),
  ),
  new Option('--sheet <name>', 'the sheet of a workbook to read'),
  new Option('--separator <sign>', 'the sign between word and tag in inline text'),
  new Option(
    '--role <name=role>',
    `the role of an ELAN tier or a Toolbox marker: ${choices.TIER_ROLES.join(', ')}; may be repeated`,
  ).argParser(withRole),
  new Option('--writing-system <code>', 'the writing system of the words in FLEx text'),
  new Option('--tag-writing-system <code>', 'the writing system of the tags in FLEx text'),
  new Option('--record-marker <name>', 'the Toolbox marker that begins a sentence'),
]

export const importFlags = (): Option[] => [
  ...readingFlags(),
  oneOf(
    '--tags-are <use>',
    "how to use the files' tags, lemmas and features (default: labels, except those marked as guesses)",
    choices.TAG_USES,
  ),
]

export const tagSetOption = (): Option => new Option('--tagset <name>', `${choices.TAG_SETS.join(', ')} or a file`)

export function importInput(files: string[], flags: ImportFlags): InputOf<'createProject'> {
  return {
    files,
    reading: readingOf(flags),
    tagsAre: flags.tagsAre,
    tagSet: flags.tagset,
    tagger: flags.tagger,
    annotator: flags.annotator,
    map: flags.map,
  }
}

export const threadsOption = (): Option =>
  new Option(
    '--threads <count>',
    'how many threads to use; results do not depend on it (default: all cores)',
  ).argParser(wholeNumber(1, 1024))

export type TrainingFlags = InputOf<'trainWith'>

const NO_KNOWLEDGE = 'none'

export const knowledgeOption = (): Option =>
  new Option(
    '--knowledge <pack>',
    `${choices.PACK_NAMES.join(', ')}, top-N (from gold tags), a file, or ${NO_KNOWLEDGE}; PACK@8:1 makes it soft; may be repeated`,
  ).argParser((pack, earlier: string[] = []) => (pack === NO_KNOWLEDGE ? earlier : [...earlier, pack]))

export const seedOption = (): Option =>
  new Option('--seed <number>', 'the seed for the random start (default: 1)').argParser(wholeNumber(0, LIMITS.seed))

export const trainingFlags = (): Option[] => [
  knowledgeOption(),
  oneOf('--method <method>', 'how to train (default: guided)', choices.METHODS),
  new Option('--keep-case', 'treat upper and lower case as different'),
  new Option('--states <count>', 'hidden states (default: one for each tag; at least 48 if guided)').argParser(
    wholeNumber(1, LIMITS.states),
  ),
  new Option(
    '--iterations <count>',
    `the number of EM iterations (default: ${choices.DEFAULT_ITERATIONS.guided}; ${choices.DEFAULT_ITERATIONS.plain} if plain)`,
  ).argParser(wholeNumber(0, LIMITS.iterations)),
  new Option('--tolerance <share>', 'stop when the relative gain in likelihood is below this, such as 1e-6').argParser(
    share,
  ),
  seedOption(),
  oneOf('--decoding <kind>', 'how words get their states (default: posterior)', choices.DECODINGS),
  threadsOption(),
]

export interface ExportFlags {
  readonly to: WriteFormat | WriteBackFormat | 'tagger'
  readonly withGuesses?: boolean
  readonly output?: string
  readonly overwrite?: boolean
  readonly provenance?: boolean
  readonly separateTokens?: boolean
  readonly table?: InputOf<'exportBytes'>['table']
  readonly minConfidence?: number
  readonly learner?: boolean
  readonly mapping?: InputOf<'exportBytes'>['voting']
  readonly fromDocument?: number
  readonly checked?: boolean
  readonly parts?: readonly number[]
}

export const outputFlags = (formats: readonly string[], tables: readonly string[]): Option[] => [
  oneOf('--to <format>', 'the format to write', formats).makeOptionMandatory(),
  new Option('--output <file>', 'the file to write, or a folder for fieldwork files (default: standard output)'),
  oneOf('--table <name>', 'write this in place of the text, as csv or xlsx', tables),
  new Option('--min-confidence <share>', 'leave tags blank if their confidence is below this, such as 0.9').argParser(
    share,
  ),
  new Option('--provenance', "add each tag's source and confidence, and the state, to CoNLL-U's MISC"),
  new Option('--separate-tokens', 'write words that spell their token as tokens of their own'),
]

export const overwriteOption = (): Option =>
  new Option('--overwrite', 'replace files whose names Tagwright chooses, even if they were changed or are not its own')

export const exportFlags = (): Option[] => [
  ...outputFlags([...choices.WRITE_FORMATS, ...choices.WRITE_BACK_FORMATS, 'tagger'], choices.SIDE_TABLES),
  overwriteOption(),
  new Option('--with-guesses', 'write automatic tags into FLEx files too, where they count as approved'),
  new Option('--no-learner', 'use only labels, hard rules and the names of states'),
  oneOf(
    '--mapping <kind>',
    'how labels name the states that you have not named (default: many-to-one)',
    choices.VOTINGS,
  ),
]

function partSizes(text: string): number[] {
  const sizes = text.trim().split(/\s*[,/:]\s*/)
  if (sizes.length === 3 && sizes.every((size) => /^\d*\.?\d+$/.test(size))) return sizes.map(Number)
  throw new InvalidArgumentError('Give the sizes of train, dev and test, such as 80,10,10.')
}

export const sentenceFlags = (): Option[] => [
  new Option('--checked', 'only the sentences that have been proofread'),
  new Option('--parts <sizes>', 'divide the sentences into train, dev and test files, such as 80,10,10').argParser(
    partSizes,
  ),
  new Option('--seed <number>', 'the seed for dividing into parts (default: 1)').argParser(wholeNumber(0, LIMITS.seed)),
]

export const withOptions = (command: Command, ...options: Option[]): Command =>
  options.reduce((built, option) => built.addOption(option), command)

/** @param others What else the command can be about. */
export const aboutOption = (...others: string[]): Option =>
  new Option('--about <what>', 'what the work is about (default: tags)').choices([...others, ...Object.values(PLURALS)])
