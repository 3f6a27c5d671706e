// Reads the user's files into documents, without storing them.
import { basename } from 'node:path'
import { gzipSync } from 'node:zlib'
import { z } from 'zod'
import { isLanguage, UNKNOWN_LANGUAGE } from '../../corpus/forms'
import { mergedRules, type SplitRule } from '../../corpus/split-rules'
import { isUpos, type TagDefinition } from '../../corpus/tag-set'
import type { Dividing } from '../../division/new-text'
import { listed } from '../../errors'
import { readSplitRuleFile } from '../../formats/definitions/split-rule-file'
import { formatOfFile, READ_FORMAT_LABELS, READ_FORMATS, type ReadFile } from '../../formats/formats'
import { TIER_ROLES } from '../../formats/fieldwork/roles'
import { fieldworkKindOf, HEAD_BYTES } from '../../formats/fieldwork/recognising'
import { isEncoding } from '../../formats/io/decode'
import type { Original } from '../../formats/io/original'
import { NAMED_OPTIONS, type NamedOption, type Reading, TAG_COLUMNS } from '../../formats/reading'
import { TEXT_TASKS } from '../../jobs/text-tasks'
import type { Project } from '../../project/project'
import type { Settings } from '../../project/settings'
import { counted } from '../../wording'
import type { InputFiles } from '../files/input-files'
import { findFiles, loadHead, type FoundFile } from '../files/reading'
import type { Session } from '../session'
import { nothing, path, query } from '../use-case'
import { checkRoles, notesOnTiers } from './tier-summary'
import { splittingIn } from './token-types'

const namedOption = z.string().min(1).max(1000).optional()

export const readingOptions = z.object({
  format: z.enum(READ_FORMATS).optional(),
  encoding: z
    .string()
    .refine(isEncoding, 'There is no such encoding. Try utf-8, utf-16le, windows-1252 or latin1.')
    .optional(),
  language: z.string().refine(isLanguage, 'This is not a BCP 47 language code such as en, wo or pt-BR.').optional(),
  sentencePerLine: z.boolean().optional(),
  tokenised: z.boolean().optional(),
  letters: z.string().max(200).optional(),
  abbreviations: z.array(z.string()).optional(),
  /** A file of split rules, which are added to the project's. */
  split: path.optional(),
  roles: z.record(z.string(), z.enum(TIER_ROLES)).optional(),
  tagColumn: z.enum(TAG_COLUMNS).optional(),
  /** Whether the values that the files mark as guesses are read too, so that they can become labels. */
  keepGuesses: z.boolean().optional(),
  headerLine: z.int().nonnegative().optional(),
  ...(Object.fromEntries(NAMED_OPTIONS.map((name) => [name, namedOption])) as Record<NamedOption, typeof namedOption>),
})
export type ReadingOptions = z.output<typeof readingOptions>

export interface Imported {
  readonly source: Original
  /** The path as the user gave it. */
  readonly file: string
  readonly read: ReadFile
}

/** The options that apply unless the user gives others. They come from a project or from a tagger. */
export interface ReadingDefaults extends Pick<Settings, 'language' | 'letters' | 'abbreviations' | 'splitRules'> {
  readonly tags: readonly TagDefinition[]
  readonly splitting: (rules: readonly SplitRule[]) => Dividing
}

export const defaultsOf = (project: Project): ReadingDefaults => ({
  ...project.settings,
  tags: project.tags,
  splitting: (rules) => splittingIn(project, rules),
})

export interface ReadingContext {
  readonly defaults?: ReadingDefaults
  /** The roles in the file that this one replaces. The new file need not have all those tiers. */
  readonly earlierRoles?: ReadingOptions['roles']
  /** Receives notes for the user about how the files were read. */
  readonly onNote?: (note: string) => void
  /**
   * A preview passes its own list, so that a file that was only previewed is not recorded as an input of the project.
   */
  readonly inputFiles?: InputFiles
  /** Reading in this thread saves a second copy of the text, but nothing else can happen meanwhile. */
  readonly staysInThread?: boolean
}

/** A tag set that is mostly not UPOS belongs in CoNLL-U's XPOS column. */
export const prefersXpos = (tags: readonly TagDefinition[]): boolean =>
  2 * tags.filter(({ name }) => isUpos(name)).length <= tags.length

type Options = ReadingOptions & Pick<Reading, 'prefersXpos'>

function readingFor({ tags, ...settings }: ReadingDefaults, given: Options): Options {
  const {
    language = settings.language,
    letters = settings.letters,
    abbreviations = [...settings.abbreviations],
  } = given
  return { ...given, language, letters, abbreviations, prefersXpos: prefersXpos(tags) }
}

/**
 * Fieldwork files may have any extension, and a Toolbox folder often holds a dictionary too. So their contents decide.
 */
async function isText(path: string, { format, encoding }: Pick<Options, 'format' | 'encoding'>): Promise<boolean> {
  const kind = fieldworkKindOf(await loadHead(path, HEAD_BYTES), encoding)
  return kind ? kind !== 'dictionary' : (format ?? formatOfFile(path)) !== undefined
}

export interface ReadDocuments {
  readonly imported: Imported[]
  /** The options that were used, with the defaults filled in. */
  readonly reading: Options
  readonly splitRules: readonly SplitRule[]
}

export async function findTexts(
  paths: readonly string[],
  options: ReadingOptions,
  onNote: (note: string) => void,
): Promise<FoundFile[]> {
  const { found, passedOver } = await findFiles(paths, (path) => isText(path, options))
  if (passedOver.length > 0)
    onNote(
      `Left out ${counted(passedOver.length, 'file')} (other formats, or links to other folders): ${listed(passedOver)}.`,
    )
  return found
}

export async function readDocuments(
  session: Session,
  paths: readonly string[],
  given: Options,
  context: ReadingContext = {},
): Promise<ReadDocuments> {
  const { onNote = (note) => session.notice(note) } = context
  const roles = context.earlierRoles ? { ...context.earlierRoles, ...given.roles } : given.roles
  const read = await readFound(session, await findTexts(paths, given, onNote), { ...given, roles }, context)
  checkRoles(read.imported, Object.keys(given.roles ?? {}))
  return read
}

/** Files that have the same note are reported together, so that a large folder does not repeat it for each file. */
function notesOn(imported: readonly Imported[]): string[] {
  const named = imported.map(({ source, file, read }) => ({ name: read.name ? basename(file) : source.name, read }))
  const filesWith = new Map<string, string[]>()
  for (const { name, read } of named)
    for (const note of read.notes ?? []) if (!filesWith.get(note)?.push(name)) filesWith.set(note, [name])
  return Array.from(
    filesWith,
    ([note, [first, ...others]]) =>
      `${first}${others.length > 0 ? ` and ${counted(others.length, 'other file')}` : ''}: ${note}`,
  )
}

export async function readFound(
  session: Session,
  found: readonly FoundFile[],
  given: Options,
  { defaults, onNote = (note) => session.notice(note), inputFiles = session.inputFiles, staysInThread }: ReadingContext,
): Promise<ReadDocuments> {
  const { split, language = UNKNOWN_LANGUAGE, ...options } = defaults ? readingFor(defaults, given) : given
  const newRules = split ? readSplitRuleFile(await inputFiles.load(split), language) : []
  const rules = mergedRules([...(defaults?.splitRules ?? []), ...newRules], language)
  const splitting = defaults?.splitting(rules) ?? { rules, language }
  const reading = { ...options, language }
  const imported = await session.jobs.run('import', 'Reading', async (job) => {
    const files: Original[] = []
    for (const { path } of found) files.push(await inputFiles.loadPacked(path))
    const input = { files, reading, splitting }
    const reads = await (staysInThread ? TEXT_TASKS.read(input, () => {}) : job.run('read', input))
    await job.pauseAt(files.length, files.length)
    // If a file holds many documents, its bytes are not stored. Each document stores its own text and fields.
    const nothing = gzipSync('')
    return files.flatMap(({ name: file, gzipped }, at) =>
      reads[at].map((read) => ({
        source: read.name ? { name: read.name, gzipped: nothing } : { name: found[at].name, gzipped },
        file,
        read,
      })),
    )
  })
  for (const note of [...notesOnTiers(imported, session.serves), ...notesOn(imported)]) onNote(note)
  const fixed = imported.filter(({ read }) => !read.reading.takesSplitRules).map(({ source }) => source.name)
  if (split && fixed.length > 0)
    onNote(
      `The split rules were not applied to ${listed(fixed)}, because the words there have tags or are already split.`,
    )
  return { imported, reading, splitRules: rules }
}

export const formatUseCases = { listReadFormats: query(nothing, () => READ_FORMAT_LABELS) }

export const tagNamesIn = (imported: readonly Imported[]): string[] => [
  ...new Set(imported.flatMap(({ read }) => read.tags.names)),
]
