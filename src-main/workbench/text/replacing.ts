// Replaces a document with a corrected file.
import { readFileSync, statSync } from 'node:fs'
import { extname } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { z } from 'zod'
import { withCorrections } from '../../corpus/keep-corrections'
import { sameWords } from '../../corpus/word-matching'
import { formatOfFile, marksGuesses, textKindOf, valuesOf } from '../../formats/formats'
import type { TagMap } from '../../formats/tables/word-list'
import { MORPHOLOGY, type Morphology } from '../../morphology/guesses'
import { loadOriginal, type StoredDocument, storeDocument } from '../../project/documents'
import { hasGold, pickedValues, storeGold, storeGoldValues } from '../../project/gold'
import { changeWords, countDisplaced } from '../../project/labels/changing-words'
import { valuesGiven } from '../../project/labels/in-use'
import { onWord } from '../../project/labels/rows'
import { giveLabel, imported as importedLabel } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import type { Values } from '../../tagging/values'
import { counted } from '../../wording'
import { tellOfDisplaced } from '../annotation/waiting-work'
import { withFile } from '../files/problems'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'
import { updatedTaggingOf } from '../model/current-tagging'
import type { Session } from '../session'
import { badOption, id, useCase } from '../use-case'
import { correctionsToKeep } from './corrections'
import { requireDocument } from './documents'
import { countsOf, importOptions, keptRules, resolveTags, TAG_USES, type TagUse, withTagIds } from './importing'
import { valueLabeller } from './importing'
import { defaultsOf, type Imported, readDocuments, type ReadingContext, type ReadingOptions } from './reading-files'
import { readingOptions } from './reading-files'

/** These describe the text, and so hold for any new version of it. The others describe the layout of one file. */
const LASTING_OPTIONS = {
  sentencePerLine: true,
  tokenised: true,
  letters: true,
  abbreviations: true,
  writingSystem: true,
  tagWritingSystem: true,
  recordMarker: true,
} as const

interface Replacement extends Awaited<ReturnType<typeof readDocuments>> {
  /** Whether it is the very file that the document was read from. */
  readonly isSameFile: boolean
}

/** The file is read as the old one was, unless the user says otherwise. */
export async function readReplacement(
  session: Session,
  old: StoredDocument,
  { files, reading }: { files: readonly string[]; reading: ReadingOptions },
  context?: ReadingContext,
): Promise<Replacement> {
  const { project } = session
  const original = loadOriginal(project.database, old)
  // A pipe can be read only once.
  const isSameFile = await withFile(
    files[0],
    () => statSync(files[0]).isFile() && gunzipSync(original.gzipped).equals(readFileSync(files[0])),
  )
  const { roles: earlierRoles, keepGuesses: _, ...all } = readingOptions.safeParse(old.reading).data ?? {}
  const isSameKind = extname(files[0]).toLowerCase() === extname(original.name).toLowerCase()
  const format = isSameKind && all.format !== formatOfFile(original.name) ? all.format : undefined
  const isSameLayout = isSameFile && (reading.format ?? all.format) === all.format
  const remembered = isSameLayout ? all : { ...readingOptions.pick(LASTING_OPTIONS).parse(all), format }
  const given = Object.fromEntries(Object.entries(reading).filter(([, value]) => value !== undefined))
  const defaults = defaultsOf(project)
  const read = await readDocuments(session, files, { ...remembered, ...given }, { ...context, defaults, earlierRoles })
  if (read.imported.length > 1)
    throw badOption(
      'A document can be replaced by only one document.',
      'Choose a file that contains just the new version.',
    )
  return { ...read, isSameFile }
}

/** What the names in the old file stood for. Tagwright's own exports use the project's names where it has them. */
export function earlierTagMap(project: Project, { reading }: StoredDocument, { read }: Imported): TagMap {
  const isOwnExport = read.reading.format !== reading.format || !!read.guesses
  return (reading.tagIds ?? []).flatMap(([name, tag]): TagMap => {
    const to = project.tags[project.tagPosition(tag)]?.name
    if (isOwnExport && project.tags.some((own) => own.name === name)) return []
    return tag === 0 ? [[name, 'ignore']] : to ? [[name, { to }]] : []
  })
}

/** Gold stays gold, so that it cannot reach the learner by a replacement. */
export function earlierUse(
  project: Project,
  old: StoredDocument,
  { imported, isSameFile }: Pick<Replacement, 'imported' | 'isSameFile'>,
): TagUse {
  if (hasGold(project.database, old)) return imported[0].read.guesses ? 'labels' : 'gold'
  return !old.reading.tagIds && isSameFile ? 'ignored' : 'labels'
}

/** The file's words with the project's hand divisions, and for each of those words the file's own, or −1. */
function dividedAsBefore(
  project: Project,
  old: StoredDocument,
  { read }: Imported,
): { next: typeof read; fileWordOf: Int32Array } {
  const corrections = correctionsToKeep(project, old, textKindOf(read.reading) === 'raw')
  const next = corrections ? { ...read, ...withCorrections(read, old, corrections) } : read
  return { next, fileWordOf: sameWords(read, next).oldOf }
}

/** What a replacement would do to the document's labels and audit answers. */
export interface LabelFates {
  readonly kept: number
  readonly displaced: number
  /** How many of the kept labels differ from the file's tag for the same word. */
  readonly disagreeing: number
}

/** @param tagOf [words]: the position of the label that the file gives each word, or −1. */
export function labelFates(project: Project, old: StoredDocument, file: Imported, tagOf?: Int16Array): LabelFates {
  const { next, fileWordOf } = dividedAsBefore(project, old, file)
  const { newOf } = sameWords(old, next)
  const { ofWord } = valuesGiven(project, 'tag')
  const lost = new Set(old.wordIds.filter((_, word) => newOf[word] < 0))
  const kept = Array.from(newOf).flatMap((word, at) => {
    const label = ofWord.get(project.findWord(old.wordIds[at]))
    return word < 0 || label === undefined
      ? []
      : { label: project.tagPosition(Number(label)), inFile: tagOf?.[fileWordOf[word]] ?? -1 }
  })
  return {
    kept: kept.length,
    displaced: countDisplaced(project, (word) => lost.has(word)),
    disagreeing: kept.filter(({ label, inFile }) => inFile >= 0 && inFile !== label).length,
  }
}

/** @returns A function that gives the id of the tag that the project shows for a word, by the word's id. */
async function presentTags(session: Session): Promise<(word: number) => number | undefined> {
  const { project, tagging } = await updatedTaggingOf(session)
  const { tags, findWord } = project
  return (word) => tags[tagging.tagOf[findWord(word)]]?.id
}

/**
 * Inside an edit: gives the words the file's lemmas and features as labels.
 * @param keepsGold An export has the gold values that came with its text, and those must not reach the learner.
 * @returns How many disagree with the project's labels.
 */
function labelValues(
  project: Project,
  { wordIds }: StoredDocument,
  values: Morphology<Values>,
  tagAt: (word: number) => number | undefined,
  keepsGold: boolean,
): number {
  const { findWord } = project
  let disagreeing = 0
  for (const about of MORPHOLOGY) {
    if (!values[about]) continue
    const labelAt = valueLabeller(about, values[about], tagAt, new Date().toISOString())
    const given = valuesGiven(project, about).ofWord
    const gold = keepsGold ? project.goldValues(about) : undefined
    wordIds.forEach((id, at) => {
      const label = labelAt(at)
      const word = findWord(id)
      if (!label || label.value === given.get(word) || label.value === gold?.names[gold.valueOf[word]]) return
      if (giveLabel(project, onWord(about, id), label, { how: 'merged' }) === 'disagrees') disagreeing++
    })
  }
  return disagreeing
}

const request = z.object({ ...importOptions, tagsAre: z.enum(TAG_USES).optional(), document: id })

export const replacingUseCases = {
  /** Words that are still there keep their labels. If the file has tags, they go to the words that have no label. */
  replaceDocument: useCase(request, async (session, options) => {
    const { project } = session
    const { database } = project
    const old = requireDocument(project, options.document)
    const chosen = await loadTagMap(session, options.map, options.choices)
    const replacement = await readReplacement(session, old, options)
    const [file] = replacement.imported
    const { source, read } = file
    const use = options.tagsAre ?? earlierUse(project, old, replacement)
    // A format without room for marks may bring our own guesses back, which must not become labels.
    const mayHaveGuesses = use === 'labels' && read.tags.names.length > 0 && !marksGuesses(read.reading.format)
    const shown = mayHaveGuesses && !options.reading.keepGuesses ? await presentTags(session) : undefined
    const counts = { displaced: 0, disagreeing: 0, guesses: 0 }
    project.edit(`Replace ${old.name}`, () => {
      const earlier = earlierTagMap(project, old, file).filter(([name]) => !chosen.some(([own]) => own === name))
      const resolver = new TagResolver(project.tags, [...chosen, ...earlier])
      const inFile = resolveTags(file, { use, resolver })
      const { ids, added } = resolver.commit(database)
      project.write(added)
      const { next, fileWordOf } = dividedAsBefore(project, old, file)
      const tagOf = inFile && Int16Array.from(fileWordOf, (word) => inFile[word] ?? -1)
      const inFiles = use === 'ignored' ? {} : valuesOf([read])
      const [lemma, features] = MORPHOLOGY.map((about) => inFiles[about] && pickedValues(inFiles[about], fileWordOf))
      const { documents, displaced } = changeWords(project, [
        {
          old,
          next,
          store(document) {
            const own = storeDocument(
              database,
              source,
              use === 'ignored' ? next : withTagIds(next, resolver, ids),
              document,
            )
            if (tagOf && use === 'gold') storeGold(database, own, ids, tagOf)
            if (use === 'gold') storeGoldValues(database, own, { lemma, features })
            return own
          },
        },
      ])
      counts.displaced = displaced
      const now = new Date().toISOString()
      const given = valuesGiven(project, 'tag').ofWord
      const { findWord } = project
      documents[0].wordIds.forEach((word, at) => {
        const tag = use === 'labels' ? ids[tagOf?.[at] ?? -1] : undefined
        if (tag === undefined || given.get(findWord(word)) === tag) return
        if (shown?.(word) === tag) counts.guesses++
        else if (giveLabel(project, onWord('tag', word), importedLabel(tag, now), { how: 'merged' }) === 'disagrees')
          counts.disagreeing++
      })
      const tagAt = (word: number): number | undefined => ids[tagOf?.[word] ?? -1]
      if (use === 'labels')
        counts.disagreeing += labelValues(
          project,
          documents[0],
          { lemma, features },
          tagAt,
          !options.reading.keepGuesses,
        )
      return options.reading.split ? keptRules(project, replacement.splitRules) : []
    })
    tellOfDisplaced(session, counts.displaced)
    if (counts.guesses > 0)
      session.notice(
        `${counted(counts.guesses, 'tag is', 'tags are')} the same as the project's own guess, and did not become labels.`,
      )
    if (counts.disagreeing > 0)
      session.notice(
        `The file disagrees with ${counted(counts.disagreeing, 'label')} of yours. Your labels are kept, and the file's values for those words wait for your review.`,
      )
    return countsOf(replacement.imported)
  }),
}
