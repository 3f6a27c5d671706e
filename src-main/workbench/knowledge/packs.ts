// Finding packs by name or file, in the names of the project's tag set.
import { basename, isAbsolute, join, parse } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Words } from '../../corpus/forms'
import { hasAnyTag, namesOf } from '../../corpus/tag-set'
import { InputError, listed } from '../../errors'
import type { SourceFile } from '../../formats/io/decode'
import { type PackFile, readPackFile } from '../../formats/definitions/pack-file'
import { isYaml } from '../../formats/definitions/tag-set-file'
import { type ListListener, type ListReading, readWordList } from '../../formats/tables/word-list'
import { type FittedPack, retagged } from '../../knowledge/fitting'
import {
  GREATEST_RATIO,
  type Pack,
  parseStrength,
  rulesOfEntries,
  splitPackReference,
  tagsOfPack,
  WORD_LIST_STRENGTH,
} from '../../knowledge/pack'
import { topCountOf, topFormsPack } from '../../knowledge/top-forms'
import { tagsOfCell } from '../../knowledge/typed-lists'
import type { Project } from '../../project/project'
import { badOption } from '../use-case'
import { builtInPack, PACK_NAMES, suitsTagSet } from './built-in'
import { exists } from '../files/reading'
import type { TagResolver } from './tag-resolver'
import { derived } from '../../project/derived'
import type { Session } from '../session'

export interface ProjectPack extends FittedPack {
  readonly enabled: boolean
  readonly isBuiltIn: boolean
  /** Whether its rules are stored in the project. Those of a built-in pack are, once the user has changed it. */
  readonly isStored: boolean
  readonly suitsTagSet: boolean
  /** If it has been renamed: the name by which each earlier experiment refers to it. */
  readonly formerNames?: readonly { readonly experiment: number; readonly name: string }[]
}

type StoredPack = Pack & Pick<ProjectPack, 'formerNames'>

/** What the rules do, leaving out their names and the order of their tags. The JSON drops keys without a value. */
const effectOfRules = ({ rules }: Pack): unknown =>
  JSON.parse(JSON.stringify(rules.map((rule) => ({ ...rule, name: undefined, tags: rule.tags.toSorted() }))))

function storedPack(body: string, original: Pack | undefined): FittedPack & Pick<ProjectPack, 'formerNames'> {
  const { formerNames, ...pack } = JSON.parse(body) as StoredPack
  const isEdited = original && !isDeepStrictEqual(effectOfRules(pack), effectOfRules(original))
  return { pack: isEdited ? { ...pack, isEdited } : pack, skipped: [], formerNames }
}

/** The built-in packs, then the project's own. */
export const packsOf = derived(
  (project: Project) => ({ rows: project.rows('packs'), tags: project.tags }),
  ({ rows, tags }): readonly ProjectPack[] =>
    [...new Set([...PACK_NAMES, ...rows.map(({ name }) => name)])].flatMap((name) => {
      const row = rows.find((stored) => stored.name === name)
      const builtIn = builtInPack(name, tags)
      const fitted = row?.body ? storedPack(row.body, builtIn?.pack) : builtIn
      const facts = { enabled: !!row?.enabled, isBuiltIn: !!builtIn, isStored: !!row?.body }
      return fitted ? { ...fitted, ...facts, suitsTagSet: suitsTagSet(name, tags) } : []
    }),
)

/** The packs that are switched on. If none is, the built-in ones are not read, so a command starts sooner. */
export const enabledPacksOf = derived(
  (project: Project) => ({
    packs: project.rows('packs').some(({ enabled }) => enabled) ? packsOf(project) : undefined,
  }),
  ({ packs = [] }): readonly Pack[] => packs.flatMap(({ enabled, pack }) => (enabled ? pack : [])),
)

const unknownPack = (name: string): InputError =>
  new InputError({
    code: 'unknown-pack',
    cause: `The project has no pack named ${name}.`,
    remedy: 'Choose another pack.',
  })

export function findPack(project: Project, name: string): ProjectPack {
  const found = packsOf(project).find(({ pack }) => pack.name === name)
  if (found) return found
  throw unknownPack(name)
}

/** The pack that an experiment means by a name, even if it has been renamed since and another has taken the name. */
export function packOfExperiment(project: Project, experiment: number, name: string): ProjectPack | undefined {
  const formerName = ({ formerNames = [] }: ProjectPack): string | undefined =>
    formerNames.find((former) => former.experiment === experiment)?.name
  const packs = packsOf(project)
  return (
    packs.find((own) => formerName(own) === name) ?? packs.find((own) => own.pack.name === name && !formerName(own))
  )
}

/** @returns For each of a file's cells, the tags that it names. A name that has a cell to itself counts as a tag. */
function cellDivider(cells: readonly string[], resolver: TagResolver): (cell: string) => string[] {
  const isKnown = resolver.recogniser()
  const distinct = new Set(cells)
  const isTag = (name: string): boolean => isKnown(name) || distinct.has(name)
  const divided = new Map([...distinct].map((cell) => [cell, isKnown(cell) ? [cell] : tagsOfCell(cell, isTag)]))
  return (cell) => divided.get(cell) ?? []
}

/** A YAML pack, or a word list. Its tags are still named as in the file. */
export function readAnyPack(
  file: SourceFile,
  resolver: TagResolver,
  reading?: ListReading,
  listener?: ListListener,
): PackFile {
  const { name } = parse(file.name)
  if (isYaml(file.name)) return readPackFile(file, name)
  const entries = readWordList(file, reading, listener)
  const tagsOf = cellDivider(
    entries.flatMap(({ tag }) => tag || []),
    resolver,
  )
  const rules = rulesOfEntries(
    entries.flatMap(({ form, tag: cell }) => tagsOf(cell).map((tag) => [form, tag] as const)),
  )
  const lemmas = entries.flatMap(({ form, lemma, tag }) => (lemma ? { form, lemma, tags: tagsOf(tag) } : []))
  return {
    pack: {
      name,
      description: 'A word list.',
      strength: WORD_LIST_STRENGTH,
      rules,
      ...(lemmas.length > 0 && { lemmas }),
    },
    lineOfTag: (tag) => entries.find((entry) => tagsOf(entry.tag).includes(tag))?.line,
  }
}

export function resolvePackTags({ pack, lineOfTag }: PackFile, file: string, resolver: TagResolver): Pack {
  const names = tagsOfPack(pack)
  const positions = resolver.resolve(names, (tag) => ({ file, line: lineOfTag(tag) }))
  const targets = new Map(names.map((name, at) => [name, positions[at] < 0 ? [] : [resolver.tags[positions[at]].name]]))
  return retagged(pack, (tag) => targets.get(tag) ?? [])
}

/** Finds a pack that needs no file. */
export type PackFinder = (name: string) => FittedPack | undefined

/** The project's packs, and top-N as made from the gold tags of these words. */
export function packFinderOf(project: Project, words: Words, gold: Int16Array): PackFinder {
  return (name) => {
    const own = packsOf(project).find(({ pack }) => pack.name === name)
    const count = topCountOf(name)
    if (own || count === undefined) return own
    if (hasAnyTag(gold)) return { pack: topFormsPack(count, words, gold, namesOf(project.tags)), skipped: [] }
    const cause = `The pack ${name} is made from gold tags, and this text has none.`
    throw new InputError({
      code: 'no-gold',
      cause,
      remedy: 'Leave it out, or import a tagged text and say that its tags are gold.',
    })
  }
}

/** The options of a command are those of its text, so none is advised for its packs. */
function readUnaided(file: SourceFile, resolver: TagResolver, onNote: (note: string) => void): PackFile {
  try {
    return readAnyPack(file, resolver, {}, { onNote: (note) => onNote(`${basename(file.name)}: ${note}`) })
  } catch (error) {
    throw error instanceof InputError ? new InputError({ ...error.problem, option: undefined }) : error
  }
}

export const within = (folder: string, file: string): string => (isAbsolute(file) ? file : join(folder, file))

/**
 * @param reference A name or a file, and after an @ perhaps a strength for the whole pack, as in `upos-en@8:1`.
 * @param folder Where files are looked for. Without it, none is read.
 * @returns The pack, and notes for the user on what was left out of it.
 */
export async function loadPack(
  { inputFiles }: Session,
  reference: string,
  findNamedPack: PackFinder,
  resolver: TagResolver,
  folder?: string,
): Promise<{ pack: Pack; notes: string[] }> {
  const notes: string[] = []
  const { name, strength: strengthText } = splitPackReference(reference)
  const find = async (wanted: string): Promise<FittedPack | undefined> => {
    const named = findNamedPack(wanted)
    const file = folder && wanted && within(folder, wanted)
    if (named || !file || !(await exists(file))) return named
    const source = await inputFiles.load(file)
    return {
      pack: resolvePackTags(
        readUnaided(source, resolver, (note) => notes.push(note)),
        file,
        resolver,
      ),
      skipped: [],
    }
  }
  const withNotes = (fitted: FittedPack): { pack: Pack; notes: string[] } => ({
    pack: fitted.pack,
    notes: notes.concat(describeSkipped(fitted) ?? []),
  })
  const whole = await find(reference)
  if (whole) return withNotes(whole)
  const found = await find(name)
  if (!found && folder === undefined) throw unknownPack(name)
  if (!found) {
    const cause = `"${name}" is neither a pack nor a file.`
    const remedy = `The built-in packs are: ${listed([...PACK_NAMES, 'top-N'])}.`
    throw new InputError({ code: 'unknown-pack', cause, remedy })
  }
  const strength = parseStrength(strengthText ?? '')
  if (strength === undefined)
    throw badOption(`"${strengthText}" is not a strength.`, `Use hard, or a ratio from 2:1 to ${GREATEST_RATIO}:1.`)
  return withNotes({ ...found, pack: { ...found.pack, strength } })
}

function describeSkipped({ pack, skipped }: FittedPack): string | undefined {
  if (skipped.length === 0) return undefined
  return `The pack ${pack.name} skips ${skipped.join(' ')}: the tag set has no equivalent.`
}
