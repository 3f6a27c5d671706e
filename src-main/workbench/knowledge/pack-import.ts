// Word lists and YAML packs, pasted or from a file, in and out of the project.
import { z } from 'zod'
import { sum } from '../../arrays'
import { folded } from '../../corpus/forms'
import { namesOf, tagFinder } from '../../corpus/tag-set'
import { InputError, LIMITS, type Problem } from '../../errors'
import type { SourceFile } from '../../formats/io/decode'
import { type PackFile, writePackFile } from '../../formats/definitions/pack-file'
import type { ListLayout, TagMap } from '../../formats/tables/word-list'
import { guessTags } from '../../knowledge/category-guesses'
import { isEntry, type Rule, type Strength, tagsOfPack } from '../../knowledge/pack'
import type { Project } from '../../project/project'
import type { ReadingSession, Session } from '../session'
import { badOption, path, query, useCase } from '../use-case'
import { loadFile } from '../files/reading'
import { saveFile } from '../files/saving'
import { readingOptions } from '../text/reading-files'
import { formSchema } from '../form'
import { checkNameIsFree, PACK_FIELDS, packName, packRow, strength } from './pack-editing'
import { findPack, packsOf, readAnyPack, resolvePackTags } from './packs'
import { tagMap, TagResolver } from './tag-resolver'

/** The forms that entries list. */
interface Coverage {
  readonly entries: number
  readonly entriesInText: number
  /** How many words of the text they cover. */
  readonly words: number
}

export interface PackCategory extends Coverage {
  readonly name: string
  /** The tag of the same name. Where there is none, the user must map, add or ignore the category. */
  readonly tag: string | null
  /** A tag that the category may stand for. The window offers it, but an import uses only the map that it is given. */
  readonly guess: string | null
  readonly examples: readonly string[]
}

/** Its figures leave out the categories that are to be ignored. */
interface PackContents extends Coverage {
  /** One that no other pack has. */
  readonly name: string
  readonly strength: Strength
  readonly ruleCount: number
  readonly categories: readonly PackCategory[]
}

/** A list that is refused still shows what is known of it, since another choice of columns or tags may be the remedy. */
export interface PackPreview extends Partial<PackContents> {
  readonly layout?: ListLayout
  readonly note?: string
  readonly problem?: Problem
}

const EXAMPLES = 6
/** A dictionary may draw more distinctions than a tag set can, but not this many. */
const MOST_CATEGORIES = 4 * LIMITS.tags
const LOOKS_LIKE_YAML = /^rules:/m

const pasted = (text: string): SourceFile => ({
  name: `pasted.${LOOKS_LIKE_YAML.test(text) ? 'yaml' : 'txt'}`,
  bytes: Buffer.from(text),
})

function freeName(project: Project, wanted: string): string {
  const taken = packsOf(project).map(({ pack }) => pack.name)
  const stem = packName.safeParse(wanted.replace(/[\s@/\\]+/g, '-')).data ?? 'imported'
  let name = stem
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`
  return name
}

const previewing = z.object({
  reading: readingOptions.pick({ encoding: true, columns: true, headerLine: true, sheet: true }).default({}),
  map: tagMap.default([]),
})

function contentsOf(project: Project, { pack }: PackFile, map: TagMap): PackContents {
  const { vocabulary, corpus, formCounts: counts } = project
  const formsOf = (rules: readonly Rule[]): string[] => [
    ...new Set(
      rules.filter(isEntry).flatMap(({ match }) => match.forms?.map((form) => folded(form, corpus.language)) ?? []),
    ),
  ]
  const coverageOf = (forms: readonly string[]): Coverage => {
    const found = forms.map((form) => counts[vocabulary.forms.numberOf(form)] ?? 0).filter(Boolean)
    return { entries: forms.length, entriesInText: found.length, words: sum(found) }
  }
  const known = namesOf(project.tags)
  const findTag = tagFinder(known)
  const names = tagsOfPack(pack)
  if (names.length > MOST_CATEGORIES)
    throw badOption(`The list has ${names.length} categories.`, 'Check which column holds the tags.')
  const guesses = guessTags(names, project.tags)
  const categories = names.map((name, at): PackCategory => {
    const forms = formsOf(pack.rules.filter(({ tags }) => tags.includes(name)))
    const tag = known[findTag(name)] ?? null
    return {
      name,
      tag,
      guess: tag === null ? guesses[at] : null,
      examples: forms.slice(0, EXAMPLES),
      ...coverageOf(forms),
    }
  })
  const inMap = tagFinder(map.map(([from]) => from))
  const ignored = new Set(names.filter((name) => map[inMap(name)]?.[1] === 'ignore'))
  const kept = pack.rules.filter(({ tags }) => tags.some((tag) => !ignored.has(tag)))
  return {
    name: freeName(project, pack.name),
    strength: pack.strength,
    ruleCount: kept.length,
    categories,
    ...coverageOf(formsOf(kept)),
  }
}

function preview(
  { project }: ReadingSession,
  file: SourceFile,
  { reading, map }: z.output<typeof previewing>,
): PackPreview {
  const resolver = new TagResolver(project.tags, map)
  let found: PackPreview = {}
  try {
    const read = readAnyPack(file, resolver, reading, {
      onLayout: (layout) => (found = { layout }),
      onNote: (note) => (found = { ...found, note }),
    })
    found = { ...found, ...contentsOf(project, read, map) }
    // The choices made so far are checked as the import will check them.
    resolver.resolve(tagsOfPack(read.pack).filter(resolver.recogniser()), () => ({}))
    return found
  } catch (error) {
    if (error instanceof InputError && (found.layout ?? found.categories)) return { ...found, problem: error.problem }
    throw error
  }
}

const importing = previewing.extend({ name: packName.optional(), strength: strength.optional() })

/** @returns The name of the new pack, which is switched on. */
function importFrom(session: Session, file: SourceFile, options: z.output<typeof importing>): string {
  const { project } = session
  const notes: string[] = []
  const read = readAnyPack(file, new TagResolver(project.tags, options.map), options.reading, {
    onNote: (note) => notes.push(note),
  })
  const { name = freeName(project, read.pack.name), strength = read.pack.strength } = options
  project.edit(`Import the pack ${name}`, () => {
    checkNameIsFree(project, name)
    const resolver = new TagResolver(project.tags, options.map)
    const pack = resolvePackTags(read, file.name, resolver)
    return [...resolver.commit(project.database).added, packRow({ ...pack, name, strength }, { enabled: true })]
  })
  for (const note of notes) session.notice(note)
  return name
}

const FIELDS = {
  ...PACK_FIELDS,
  encoding: 'Encoding',
  headerLine: 'Header line',
  columns: 'Columns',
  text: 'Word list',
}
const text = z.string().max(LIMITS.fileBytes)

export const pastedPackUseCases = {
  previewPastedPack: query(formSchema(previewing.extend({ text }), FIELDS), (session, input) =>
    preview(session, pasted(input.text), input),
  ),

  importPastedPack: useCase(formSchema(importing.extend({ text }), FIELDS), (session, input) =>
    importFrom(session, pasted(input.text), input),
  ),
}

export const packFileUseCases = {
  previewPackFile: query(formSchema(previewing.extend({ path }), FIELDS), async (session, input) =>
    preview(session, await loadFile(input.path), input),
  ),

  importPackFile: useCase(formSchema(importing.extend({ path }), FIELDS), async (session, input) =>
    importFrom(session, await session.inputFiles.load(input.path), input),
  ),

  savePackFile: useCase(z.object({ pack: z.string(), path }), (session, input) =>
    saveFile(session, input.path, writePackFile(findPack(session.project, input.pack).pack)),
  ),
}
