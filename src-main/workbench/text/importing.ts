// Storing the documents that have been read, with their tags, lemmas and features.
import { z } from 'zod'
import { sum } from '../../arrays'
import { sentenceCount } from '../../corpus/corpus'
import type { SplitRule } from '../../corpus/split-rules'
import { checkWordCount } from '../../corpus/tokenise'
import { InputError, LIMITS } from '../../errors'
import { type ReadFile, valuesOf } from '../../formats/formats'
import { MORPHOLOGY } from '../../morphology/guesses'
import type { Database } from '../../project/database'
import { storeDocument } from '../../project/documents'
import { storeGold, storeGoldValues } from '../../project/gold'
import type { StandingStatement } from '../../project/labels/rows'
import { firstLabel, imported as importedLabel } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { setting } from '../../project/settings'
import type { Assignment } from '../../project/tables'
import type { Values } from '../../tagging/values'
import { counted, formatCount } from '../../wording'
import { loadTagMap, tagMap, TagResolver } from '../knowledge/tag-resolver'
import { path, useCase } from '../use-case'
import { needsTrainingForText } from '../model/renewing'
import { defaultsOf, type Imported, readDocuments, readingOptions } from './reading-files'
import { withoutRepeatedFiles } from './repeated-files'

export const TAG_USES = ['labels', 'gold', 'ignored'] as const
export type TagUse = (typeof TAG_USES)[number]

export const importOptions = {
  files: z.array(path).min(1),
  reading: readingOptions.default({}),
  tagsAre: z.enum(TAG_USES).default('labels'),
  map: path.optional(),
  /** What to do with each unknown tag, as chosen in the window. It serves the same purpose as the `map` file. */
  choices: tagMap.default([]),
}

interface TagHandling {
  readonly use: TagUse
  readonly resolver: TagResolver
}

/**
 * @returns [words]: the position of each word's tag in the resolver's tags, or −1. Undefined if the file's tags are not
 * used.
 */
export function resolveTags({ file, read }: Imported, { use, resolver }: TagHandling): Int16Array | undefined {
  const { names, tagOf } = read.tags
  if (use === 'ignored' || names.length === 0) return undefined
  const positions = resolver.resolve(names, (name) => ({ file, line: read.tagLines[names.indexOf(name)] }))
  return tagOf.map((tag) => (tag < 0 ? -1 : positions[tag]))
}

/**
 * Records the id of each of the file's tag names, so that an export can use the file's own names even after a tag is
 * renamed.
 */
export function withTagIds(read: ReadFile, resolver: TagResolver, ids: readonly number[]): ReadFile {
  const { names } = read.tags
  if (names.length === 0) return read
  const tagIds = resolver.resolve(names, () => ({})).map((position, at) => [names[at], ids[position] ?? 0] as const)
  return { ...read, reading: { ...read.reading, tagIds } }
}

/**
 * @param tagAt The id of the tag that the file gives a word. Its features are given for that tag.
 * @returns A function that gives a word's label, if the file has one.
 */
export function valueLabeller(
  about: (typeof MORPHOLOGY)[number],
  { names, valueOf }: Values,
  tagAt: (word: number) => number | undefined,
  now: string,
): (word: number) => StandingStatement | undefined {
  const labels = names.map((name) => importedLabel(name, now))
  return (word) => {
    const label = labels[valueOf[word]]
    return label && about === 'features' ? { ...label, for_tag: tagAt(word) } : label
  }
}

/**
 * Stores the documents. Call it inside a transaction.
 * @returns The rows that add the documents and their labels to the project.
 */
export function storeImported(
  database: Database,
  imported: readonly Imported[],
  tags: TagHandling,
  { firstPosition = 0, background = false } = {},
): Assignment[] {
  const resolved = imported.map((file) => resolveTags(file, tags))
  const { ids, added: rows } = tags.resolver.commit(database)
  const now = new Date().toISOString()
  imported.forEach(({ source, read }, at) => {
    const firstWordId = database.takeIds('word', read.starts.length)
    const firstSentenceId = database.takeIds('sentence', sentenceCount(read))
    const id = storeDocument(database, source, tags.use === 'ignored' ? read : withTagIds(read, tags.resolver, ids), {
      wordIds: read.starts.map((_, word) => firstWordId + word),
      sentenceIds: read.sentenceStarts.subarray(1).map((_, sentence) => firstSentenceId + sentence),
    })
    rows.push({
      table: 'corpus',
      key: { position: firstPosition + at },
      values: { document: id, name: null, background: Number(background) },
    })
    const tagOf = resolved[at]
    const values = tags.use === 'ignored' ? {} : valuesOf([read])
    if (tags.use === 'gold') {
      if (tagOf) storeGold(database, id, ids, tagOf)
      return storeGoldValues(database, id, values)
    }
    const labels = ids.map((tag) => importedLabel(tag, now))
    tagOf?.forEach((tag, word) => {
      if (tag >= 0) rows.push(firstLabel('tag', firstWordId + word, labels[tag]))
    })
    for (const about of MORPHOLOGY) {
      const labelAt = values[about] && valueLabeller(about, values[about], (word) => ids[tagOf?.[word] ?? -1], now)
      for (let word = 0; labelAt && word < read.starts.length; word++) {
        const label = labelAt(word)
        if (label) rows.push(firstLabel(about, firstWordId + word, label))
      }
    }
  })
  return rows
}

export interface ImportCounts {
  readonly documents: number
  readonly sentences: number
  readonly words: number
  /** The words that have a tag, a lemma or features. */
  readonly taggedWords: number
}

export function countsOf(imported: readonly Imported[]): ImportCounts {
  const total = (count: (read: ReadFile) => number): number => sum(imported.map(({ read }) => count(read)))
  return {
    documents: imported.length,
    sentences: total(sentenceCount),
    words: total(({ starts }) => starts.length),
    taggedWords: total(({ tags, values }) => {
      const hasValue = (word: number): boolean =>
        MORPHOLOGY.some((about) => (values?.[about]?.valueOf[word] ?? -1) >= 0)
      return tags.tagOf.filter((tag, word) => tag >= 0 || hasValue(word)).length
    }),
  }
}

/** The row that stores the split rules with which new text was read, unless the project already has the same rules. */
export const keptRules = ({ settings }: Project, rules: readonly SplitRule[]): Assignment[] =>
  JSON.stringify(rules) === JSON.stringify(settings.splitRules) ? [] : [setting('splitRules', rules)]

function checkDocumentCount(count: number): void {
  if (count <= LIMITS.documents) return
  const cause = `A project holds at most ${formatCount(LIMITS.documents)} documents.`
  throw new InputError({ code: 'limit-exceeded', cause, remedy: 'Divide them between several projects.' })
}

export const importUseCases = {
  /** @param keepsRepeats For files that are added to a copy only to be tagged, which the project may have already. */
  addDocuments: useCase(
    z.object({ ...importOptions, background: z.boolean().default(false), keepsRepeats: z.boolean().default(false) }),
    async (session, input) => {
      const { files, reading, map, choices, background } = input
      const tagsAre = background ? 'ignored' : input.tagsAre
      const { project } = session
      const mapped = await loadTagMap(session, map, choices)
      const read = await readDocuments(session, files, reading, { defaults: defaultsOf(project) })
      const imported = input.keepsRepeats
        ? read.imported
        : withoutRepeatedFiles(project, read.imported, (note) => session.notice(note))
      const counts = countsOf(imported)
      const newRules = reading.split ? keptRules(project, read.splitRules) : []
      project.edit(`Add ${counted(imported.length, 'document')}`, () => {
        checkWordCount(project.wholeText.formOf.length + counts.words)
        checkDocumentCount(project.wholeText.documents.length + counts.documents)
        const tags = { use: tagsAre, resolver: new TagResolver(project.tags, mapped) }
        const firstPosition = (project.rows('corpus').at(-1)?.position ?? -1) + 1
        return storeImported(project.database, imported, tags, { firstPosition, background }).concat(newRules)
      })
      if (background && needsTrainingForText(project)) session.notice('Train again to make use of the background text.')
      if (background && counts.taggedWords > 0) session.notice('The tags of background text are ignored.')
      if (newRules.length > 0)
        session.notice(
          'The project keeps these split rules. To apply them to its earlier documents too, re-tokenise those documents.',
        )
      return counts
    },
  ),
}
