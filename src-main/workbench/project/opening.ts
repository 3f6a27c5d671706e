// Creating, opening and closing projects.
import { basename } from 'node:path'
import { z } from 'zod'
import { range } from '../../arrays'
import { wordsOf } from '../../corpus/corpus'
import { SHAPES, UNKNOWN_LANGUAGE } from '../../corpus/forms'
import type { SplitRule } from '../../corpus/split-rules'
import { hasAnyTag, namesOf, punctuationTags, type TagDefinition } from '../../corpus/tag-set'
import { InputError, LIMITS } from '../../errors'
import { defineTag } from '../../formats/definitions/tag-set-file'
import { isFieldwork } from '../../formats/formats'
import { type CheckedSentence, checkedTags, readCheckSet } from '../../formats/tables/check-set'
import type { TagMap } from '../../formats/tables/word-list'
import { installedPath } from '../../installation'
import { Database, IN_MEMORY } from '../../project/database'
import { loadDocument } from '../../project/documents'
import { initialise } from '../../project/edits'
import { type Assignment, rowsOf } from '../../project/tables'
import { storeGold } from '../../project/gold'
import { checkContents } from '../../project/inspection'
import type { Project } from '../../project/project'
import { loadStartingTagger, storeStartingTagger } from '../../project/starting-tagger'
import { setting } from '../../project/settings'
import { annotatorName } from '../annotation/signing'
import type { Session } from '../session'
import { nothing, path, useCase } from '../use-case'
import { tagSetHolding } from '../knowledge/built-in'
import { loadTagSet } from '../knowledge/loading-tag-sets'
import { exists, loadFile } from '../files/reading'
import { withFile } from '../files/problems'
import { countsOf, type ImportCounts, importOptions, storeImported } from '../text/importing'
import { prefersXpos, readDocuments, type ReadDocuments, type ReadingContext, tagNamesIn } from '../text/reading-files'
import { eachFileOnce } from '../text/repeated-files'
import { type LoadedTagger, loadTagger } from '../taggers/loading'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'

/** Without a path, the project is kept only in memory. */
const newProject = z.object({
  ...importOptions,
  path: path.optional(),
  tagSet: z.string().min(1).optional(),
  tagger: path.optional(),
  annotator: annotatorName.optional(),
})

/** Builds the project in memory and then copies it to its file, so that the file is never incomplete. */
async function filled(path: string | undefined, fill: (database: Database) => void): Promise<Database> {
  const database = Database.create(IN_MEMORY)
  database.write(() => fill(database))
  if (!path) return database
  try {
    await withFile(path, () => database.copyTo(path))
  } finally {
    database.close()
  }
  return Database.open(path)
}

async function switchTo(session: Session, database: Database, check?: (project: Project) => void): Promise<void> {
  const startingTagger = await loadStartingTagger(database).catch((error: unknown) => {
    database.close()
    throw error
  })
  session.switchTo(database, { check, startingTagger })
  await session.releaseFiles()
}

async function checkFree(path: string, what: string): Promise<void> {
  if (!(await exists(path))) return
  const cause = `This file already exists, and ${what} cannot replace it.`
  throw new InputError({ code: 'file-exists', file: path, cause, remedy: 'Choose another name.' })
}

/** Fieldwork files seldom give punctuation a category. Without a tag of its own, it would get the tags of words. */
function withPunctuationTag(
  tags: readonly TagDefinition[],
  imported: ReadDocuments['imported'],
): readonly TagDefinition[] {
  const hasFieldwork = imported.some(({ read }) => isFieldwork(read.reading))
  if (!hasFieldwork || punctuationTags(tags).length > 0 || tags.length >= LIMITS.tags) return tags
  const tagsOfMarks = imported.flatMap(({ read }) => {
    const { forms, formOf } = wordsOf([read], UNKNOWN_LANGUAGE)
    const isMark = forms.map((form) => SHAPES.punctuation.test(form))
    return [...read.tags.tagOf.filter((_, word) => isMark[formOf[word]])]
  })
  if (tagsOfMarks.length === 0 || tagsOfMarks.some((tag) => tag >= 0)) return tags
  return [...tags, defineTag({ name: 'punct', description: 'Punctuation', upos: ['PUNCT'] }, tags.length)]
}

/** Reads the files for a new project, and chooses the tag set that it would have. */
export async function readForNewProject(
  session: Session,
  options: Omit<z.output<typeof newProject>, 'path'>,
  context: ReadingContext = {},
): Promise<ReadDocuments & { tags: readonly TagDefinition[]; tagMap: TagMap; start?: LoadedTagger }> {
  const start = options.tagger ? await loadTagger(context.inputFiles ?? session.inputFiles, options.tagger) : undefined
  const chosenTags = options.tagSet ? await loadTagSet(session, options.tagSet) : start?.tagger.tags
  const tagMap = await loadTagMap(session, options.map, options.choices)
  const defaults = start && {
    ...start.tagger,
    tags: chosenTags ?? [],
    splitting: (rules: readonly SplitRule[]) => ({
      rules,
      language: start.tagger.language,
      otherTokens: start.tagger.knownTokens,
      divider: start.tagger.divider,
    }),
  }
  const reading = { ...options.reading, prefersXpos: chosenTags && prefersXpos(chosenTags) }
  const all = await readDocuments(session, options.files, reading, { ...context, defaults })
  const read = { ...all, imported: eachFileOnce(all.imported, context.onNote ?? ((note) => session.notice(note))) }
  const mapped = new Map(tagMap)
  const inventory = (options.tagsAre === 'ignored' ? [] : tagNamesIn(read.imported)).flatMap((name) => {
    const choice = mapped.get(name) ?? 'add'
    return choice === 'ignore' ? [] : choice === 'add' ? name : choice.to
  })
  const found = tagSetHolding([...new Set(inventory)])
  const tags = chosenTags ?? (options.tagsAre === 'labels' ? withPunctuationTag(found, read.imported) : found)
  return { ...read, tags, tagMap, start }
}

async function create(
  session: Session,
  options: z.output<typeof newProject>,
  addContents: (database: Database) => void = () => {},
): Promise<ImportCounts> {
  const { path, tagsAre } = options
  if (path) await checkFree(path, 'a new project')
  const { imported, reading, splitRules, tags, tagMap, start } = await readForNewProject(session, options)
  const resolver = new TagResolver(tags, tagMap)
  const { language = UNKNOWN_LANGUAGE, letters = '', abbreviations = [] } = reading
  const settings = [
    ...[setting('language', language), setting('letters', letters)],
    ...[setting('abbreviations', abbreviations), setting('splitRules', splitRules)],
  ]
  const fill = (database: Database): void => {
    const hinted = start && resolver.resolve(namesOf(start.tagger.tags), () => ({ file: start.file.name }))
    initialise(database, storeImported(database, imported, { use: tagsAre, resolver }))
    if (start && hinted) {
      const ids = rowsOf(database, 'tags').map(({ id }) => id)
      const file = { ...start.file, name: basename(start.file.name) }
      storeStartingTagger(
        database,
        file,
        hinted.map((position) => ids[position] ?? 0),
      )
    }
    initialise(database, [...settings, setting('annotator', options.annotator ?? '')])
    addContents(database)
    session.inputFiles.recordIn(database)
  }
  await switchTo(session, await filled(path, fill))
  return countsOf(imported)
}

async function openExisting(session: Session, path: string): Promise<void> {
  const tellOf = (copy: string): void =>
    session.notice(`Upgraded the project for this version of Tagwright. A copy of the old file is in ${copy}.`)
  const database = await withFile(path, () => Database.open(path, tellOf))
  await switchTo(session, database, checkContents)
}

const SAMPLE_CHAPTERS = 135
const SAMPLE_PACKS = ['upos-lexical', 'upos-en']

function addSampleContents(database: Database, checkSet: readonly CheckedSentence[]): void {
  const tags = rowsOf(database, 'tags')
  for (const { document } of rowsOf(database, 'corpus')) {
    const tagOf = checkedTags(loadDocument(database, document), checkSet, namesOf(tags))
    if (hasAnyTag(tagOf))
      storeGold(
        database,
        document,
        tags.map(({ id }) => id),
        tagOf,
      )
  }
  const packs = SAMPLE_PACKS.map((name): Assignment => ({
    table: 'packs',
    key: { name },
    values: { enabled: 1, body: null },
  }))
  initialise(database, [...packs, setting('goldKind', 'model-labelled')])
}

export const projectUseCases = {
  createProject: useCase(newProject, (session, options) => create(session, options)),

  openProject: useCase(z.object({ path }), (session, { path }) => openExisting(session, path)),

  /** Opens a copy in memory, so that no edit changes the file. */
  openCopy: useCase(z.object({ path }), async (session, { path }) => {
    const copy = await withFile(path, () => Database.openCopy(path, ['edits', 'trials']))
    try {
      await switchTo(session, copy, checkContents)
    } catch (error) {
      throw error instanceof InputError ? new InputError({ ...error.problem, file: path }) : error
    }
  }),

  /**
   * Opens Moby Dick, with the English packs and a check set. The project is created the first time, and reopened later.
   */
  openSample: useCase(z.object({ path: path.optional() }), async (session, { path }) => {
    if (path && (await exists(path))) return openExisting(session, path)
    const files = [...range(SAMPLE_CHAPTERS).map((at) => `chapter_${at + 1}`), 'epilogue'].map((name) =>
      installedPath('out', 'sample', `${name}.txt`),
    )
    const checkSet = readCheckSet(await loadFile(installedPath('resources', 'sample', 'check-set.tsv')))
    await create(session, { path, files, reading: { language: 'en' }, tagsAre: 'ignored', choices: [] }, (database) =>
      addSampleContents(database, checkSet),
    )
  }),

  /** The user goes on working in the open project, not in the copy. */
  saveCopy: useCase(z.object({ path }), async (session, { path }) => {
    await checkFree(path, 'a copy')
    await withFile(path, () => session.project.database.copyTo(path))
    session.notice(`Saved a copy as ${path}.`)
  }),

  closeProject: useCase(nothing, async (session) => {
    session.switchTo(undefined)
    await session.releaseFiles()
  }),
}
