// Previews an import. It reads the files and resolves their tags exactly as the import does, but stores nothing.
import { z } from 'zod'
import { range, sum } from '../../arrays'
import { type Direction, directionOf } from '../../corpus/direction'
import { type Fields, sentenceFields } from '../../corpus/fields'
import { interlinearOf } from '../../corpus/interlinear'
import { namesOf, type TagDefinition, tagFinder } from '../../corpus/tag-set'
import { formIn } from '../../corpus/tokenised-text'
import { describeProblem } from '../../errors'
import type { DescribedTier } from '../../formats/fieldwork/roles'
import { isRawText, type ReadFile } from '../../formats/formats'
import type { TagMap } from '../../formats/tables/word-list'
import { InputFiles } from '../files/input-files'
import { TagResolver } from '../knowledge/tag-resolver'
import { readForNewProject } from '../project/opening'
import type { Session } from '../session'
import { readForTagging } from '../taggers/tagging-files'
import { id, path, useCase } from '../use-case'
import { requireDocument } from './documents'
import { countsOf, type ImportCounts, importOptions, resolveTags, type TagUse } from './importing'
import { defaultsOf, type Imported, readDocuments, type ReadingContext, tagNamesIn } from './reading-files'
import { withoutRepeatedFiles } from './repeated-files'
import { earlierTagMap, earlierUse, type LabelFates, labelFates, readReplacement } from './replacing'
import { tiersIn } from './tier-summary'
import { interlinearAt, tokenOf, type WordView } from './word-views'

export interface PreviewSentence {
  readonly fields: Fields
  readonly words: readonly (Pick<WordView, 'form' | 'token' | 'interlinear'> & { readonly tag: string | null })[]
}

export interface ImportPreview extends ImportCounts {
  readonly formats: readonly string[]
  /** Whether any file is raw text, which the tokeniser divides into words. */
  readonly hasRawText: boolean
  /** The options that the reader chose for the first file, and the other values that they could have. */
  readonly settled: NonNullable<ReadFile['settled']>
  readonly offered: NonNullable<ReadFile['offered']>
  readonly tiers: readonly DescribedTier[]
  readonly notes: readonly string[]
  /** How many values the files mark as guesses. */
  readonly guesses: number
  readonly direction: Direction
  /** The tags that occur in the files. */
  readonly tagNames: readonly string[]
  /**
   * The project's tags, and the files' tags that are not among them. Those are added, unless `choices` says otherwise.
   */
  readonly tagSet: readonly string[]
  readonly unknownTags: readonly string[]
  readonly firstSentences: readonly PreviewSentence[]
  /** How the tags of the document that the file would replace were used. */
  readonly earlierUse?: TagUse
  /** What would happen to the labels. Null unless the file would replace a document. */
  readonly labels: LabelFates | null
}

const PREVIEW = { sentences: 12, words: 80, notes: 8 }

const previewRequest = z.object({
  ...importOptions,
  /** True if the files would be added to the open project, and false if they would make a new one. */
  isForProject: z.boolean().default(false),
  /** The document that the file would replace. */
  document: id.optional(),
  /** The tag set and the starting tagger apply only to a new project. */
  tagSet: z.string().min(1).optional(),
  tagger: path.optional(),
  /** True if the tagger would tag the files, without a project. */
  isForTagging: z.boolean().default(false),
})
type PreviewRequest = z.output<typeof previewRequest>

async function read(
  session: Session,
  request: PreviewRequest,
  context: Required<Pick<ReadingContext, 'onNote' | 'inputFiles'>>,
): Promise<{ imported: Imported[]; tags: readonly TagDefinition[]; earlierUse?: TagUse }> {
  const { tagger, isForTagging } = request
  if (tagger && isForTagging) return readForTagging(session, { ...request, tagger }, context)
  if (!request.isForProject) return readForNewProject(session, request, context)
  const { project } = session
  const { tags } = project
  if (request.document === undefined) {
    const defaults = defaultsOf(project)
    const { imported } = await readDocuments(session, request.files, request.reading, { ...context, defaults })
    return { imported: withoutRepeatedFiles(project, imported, context.onNote), tags }
  }
  const old = requireDocument(project, request.document)
  const replacement = await readReplacement(session, old, request, context)
  return { ...replacement, tags, earlierUse: earlierUse(project, old, replacement) }
}

function firstSentencesOf({ read }: Imported, tagAt: (word: number) => string | null): PreviewSentence[] {
  const interlinear = interlinearOf([read], ({ fields }) => fields)
  return range(Math.min(PREVIEW.sentences, read.sentenceStarts.length - 1)).map((sentence) => {
    const [first, end] = read.sentenceStarts.subarray(sentence)
    return {
      fields: { ...(sentence === 0 ? read.fields.document : {}), ...sentenceFields(read.fields, read, first, end) },
      words: range(Math.min(PREVIEW.words, end - first)).map((at) => ({
        form: formIn(read, first + at),
        token: tokenOf(read, first + at),
        interlinear: interlinearAt(interlinear, first + at),
        tag: tagAt(first + at),
      })),
    }
  })
}

export const importPreviewUseCases = {
  previewImport: useCase(previewRequest, async (session, request): Promise<ImportPreview> => {
    const notes: string[] = []
    const context = { onNote: (note: string) => void notes.push(note), inputFiles: new InputFiles() }
    const { imported, tags, earlierUse } = await read(session, request, context)
    const { tagsAre: use, document } = request
    const [tagNames, findTag] = [tagNamesIn(imported), tagFinder(namesOf(tags))]
    const old = document === undefined ? undefined : requireDocument(session.project, document)
    const earlier = new Map(old && earlierTagMap(session.project, old, imported[0]))
    const unknownTags = use === 'ignored' ? [] : tagNames.filter((name) => findTag(name) < 0 && !earlier.has(name))
    const chosen = new Map(request.choices)
    const choices: TagMap = unknownTags.map((name) => [name, chosen.get(name) ?? 'add'])
    const resolver = new TagResolver(tags, [...choices, ...earlier])
    const tagsOf = imported.map((file) => resolveTags(file, { use, resolver }))
    const firstSentences = imported
      .slice(0, PREVIEW.sentences)
      .flatMap((file, at) => firstSentencesOf(file, (word) => resolver.tags[tagsOf[at]?.[word] ?? -1]?.name ?? null))
    const { text, settled = {}, offered = {} } = imported[0].read
    const { badFeatures } = imported.find(({ read }) => read.badFeatures)?.read ?? {}
    if (badFeatures && use !== 'ignored') notes.unshift(describeProblem(badFeatures))
    const leftOut = notes.length - PREVIEW.notes
    return {
      ...countsOf(imported),
      formats: [...new Set(imported.map(({ read }) => read.reading.format ?? ''))],
      hasRawText: imported.some(({ read }) => isRawText(read.reading)),
      settled,
      offered,
      tiers: tiersIn(imported),
      notes: [...notes.slice(0, PREVIEW.notes), ...(leftOut > 0 ? [`Notes that are not shown: ${leftOut}.`] : [])],
      guesses: sum(imported.map(({ read }) => read.guesses ?? 0)),
      direction: directionOf(text),
      tagNames,
      tagSet: namesOf(tags),
      unknownTags,
      earlierUse,
      firstSentences: firstSentences.slice(0, PREVIEW.sentences),
      labels: old ? labelFates(session.project, old, imported[0], use === 'labels' ? tagsOf[0] : undefined) : null,
    }
  }),
}
