// Tagging files with a saved tagger, and no project.
import { stat } from 'node:fs/promises'
import { z } from 'zod'
import { sum } from '../../arrays'
import { sentenceCount } from '../../corpus/corpus'
import {
  formatOfFile,
  isRawText,
  piecesOfFile,
  textKindOf,
  valuesOf,
  WRITE_BACK_FORMATS,
  WRITE_FORMATS,
  type WriteFormat,
} from '../../formats/formats'
import { lexiconRows } from '../../formats/tables/word-list'
import type { ExportedDocument, TaggedText } from '../../formats/tagged-text'
import { MORPHOLOGY } from '../../morphology/guesses'
import type { Tagger } from '../../tagging/tagger'
import { filledIn } from '../../tagging/values'
import { counted, formatCount } from '../../wording'
import { countSources, exportOptions, needsOriginal, notesOn, writeSideTable } from '../export/exporting'
import { Outline } from '../export/outline'
import { type WriteBackReport, writeBackText } from '../export/writing-back'
import { overwrite } from '../files/chosen-names'
import { InputFiles } from '../files/input-files'
import { withFile } from '../files/problems'
import type { FoundFile } from '../files/reading'
import { type PartWriter, saveInParts } from '../files/saving'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'
import type { Session } from '../session'
import { importOptions, resolveTags } from '../text/importing'
import { findTexts, type Imported, readFound, type ReadingContext } from '../text/reading-files'
import { badOption, path, useCase } from '../use-case'
import { loadTagger, readingDefaultsOf, summaryOf, tagInBatches } from './loading'

const request = exportOptions.pick({ provenance: true, minConfidence: true, separateTokens: true }).extend({
  ...importOptions,
  tagger: path,
  format: z.enum([...WRITE_FORMATS, ...WRITE_BACK_FORMATS]),
  table: z.literal('lexicon').optional(),
  withGuesses: z.boolean().default(false),
  overwrite,
  /** A file, or a folder for fieldwork files, or a function that takes the output a part at a time. */
  output: z.union([path, z.custom<PartWriter>((value) => typeof value === 'function')]),
})
type Request = z.output<typeof request>

/** Files are read, tagged and written in batches of this size, so that memory does not grow with their number. */
const BATCH_BYTES = 1_000_000

/** The preview shows only the first files, for the same reason. */
const PREVIEW_BYTES = 5_000_000

async function batchesOf(found: readonly FoundFile[], mostBytes = BATCH_BYTES): Promise<FoundFile[][]> {
  const batches: FoundFile[][] = []
  let bytes = Infinity
  for (const file of found) {
    const { size } = await withFile(file.path, () => stat(file.path))
    if (bytes + size > mostBytes) {
      batches.push([])
      bytes = 0
    }
    batches[batches.length - 1].push(file)
    bytes += size
  }
  return batches
}

function documentsOf(imported: readonly Imported[], format: string, divider?: Tagger['divider']): ExportedDocument[] {
  return imported.map(({ source, read }) => ({
    ...read,
    name: source.name,
    guessedWords:
      divider && textKindOf(read.reading) === 'raw' ? new Uint8Array(read.starts.length).fill(1) : undefined,
    original: needsOriginal(read.reading, format) ? source : undefined,
  }))
}

/** If `tagsAre` is "labels", the tags, lemmas and features that the files already have are kept. */
async function tagged(
  session: Session,
  tagger: Tagger,
  imported: readonly Imported[],
  resolver: TagResolver,
  options: Request,
): Promise<TaggedText> {
  const { format, provenance, minConfidence, separateTokens, tagsAre } = options
  const documents = documentsOf(imported, format, tagger.divider)
  const use = tagsAre === 'labels' ? tagsAre : 'ignored'
  const labels = new Int16Array(sum(documents.map(({ starts }) => starts.length))).fill(-1)
  let first = 0
  for (const file of imported) {
    labels.set(resolveTags(file, { use, resolver }) ?? [], first)
    first += file.read.starts.length
  }
  const own = use === 'labels' ? valuesOf(imported.map(({ read }) => read)) : {}
  const { values, ...tagging } = await tagInBatches(session, tagger, documents, { labels })
  const [lemma, features] = MORPHOLOGY.map((about) => filledIn(own[about], values[about]))
  return {
    documents,
    tags: resolver.tags,
    tagging,
    values: { lemma, features },
    provenance,
    minConfidence,
    separateTokens,
  }
}

/** The output is many times the size of the text, so it is never held whole. */
async function writeInPieces(
  session: Session,
  text: TaggedText,
  format: WriteFormat,
  write: PartWriter,
): Promise<void> {
  const total = sum(text.documents.map(sentenceCount))
  await session.jobs.run('export', 'Exporting', async (job) => {
    for (const { bytes, done } of piecesOfFile(text, format)) {
      await write(bytes)
      await job.pauseAt(done, total)
    }
  })
  for (const note of notesOn(text, format)) session.notice(note)
}

/** Reads the first files as `tagFiles` does. */
export async function readForTagging(
  session: Session,
  { files, reading, tagger: taggerPath }: Pick<Request, 'files' | 'reading' | 'tagger'>,
  context: Required<Pick<ReadingContext, 'onNote' | 'inputFiles'>>,
): Promise<{ imported: Imported[]; tags: Tagger['tags'] }> {
  const { tagger } = await loadTagger(context.inputFiles, taggerPath)
  const found = await findTexts(files, reading, context.onNote)
  const [shown] = await batchesOf(found, PREVIEW_BYTES)
  if (shown.length < found.length)
    context.onNote(
      `All ${counted(found.length, 'file')} will be tagged. The preview and its counts are of the first ${formatCount(shown.length)}.`,
    )
  const { imported } = await readFound(session, shown, reading, { ...context, defaults: readingDefaultsOf(tagger) })
  return { imported, tags: tagger.tags }
}

export interface TaggedFiles {
  readonly words: number
  readonly untagged: number
  /** Only for fieldwork files that were written back. */
  readonly writtenBack?: WriteBackReport
}

async function tagFiles(session: Session, options: Request): Promise<TaggedFiles> {
  const { format, output, table, reading } = options
  const { tagger } = await loadTagger(session.inputFiles, options.tagger)
  const resolver = new TagResolver(tagger.tags, await loadTagMap(session, options.map, options.choices))
  const context = { defaults: readingDefaultsOf(tagger), staysInThread: session.serves === 'command' }
  const found = await findTexts(options.files, reading, (note) => session.notice(note))
  const tagBatch = async (batch: readonly FoundFile[]): Promise<TaggedText> =>
    tagged(session, tagger, (await readFound(session, batch, reading, context)).imported, resolver, options)

  const original = WRITE_BACK_FORMATS.find((own) => own === format)
  if (original) {
    if (typeof output !== 'string' || table)
      throw badOption(`${format} is written as a folder of files.`, 'Name a folder, and no table.')
    const text = await tagBatch(found)
    const writtenBack = await writeBackText(session, text, { ...options, format: original, folder: output })
    return { ...countSources(text.tagging, options.minConfidence), writtenBack }
  }

  const batches = format === 'xlsx' || table ? [found] : await batchesOf(found)
  const quietly = { ...context, onNote: () => {}, inputFiles: new InputFiles() }
  const outline = new Outline()
  // Raw text brings no ids that could collide.
  const isRaw = ({ path }: FoundFile): boolean => isRawText({ format: reading.format ?? formatOfFile(path) })
  const needsOutline = format === 'csv' || format === 'vertical' || (format === 'conllu' && !found.every(isRaw))
  for (const batch of batches.length > 1 && needsOutline ? batches : []) {
    const { imported } = await readFound(session, batch, reading, quietly)
    const values = options.tagsAre === 'labels' ? valuesOf(imported.map(({ read }) => read)) : undefined
    outline.add(documentsOf(imported, format), values, format as WriteFormat)
  }
  const totals = { words: 0, untagged: 0 }
  async function writeAll(write: PartWriter): Promise<void> {
    const own = format as WriteFormat
    let sentencesBefore = 0
    for (const batch of batches) {
      const text = await tagBatch(batch)
      if (table) await write(writeSideTable(table, lexiconRows(text), text, own).bytes)
      else await writeInPieces(session, { ...outline.around(text), sentencesBefore }, own, write)
      const counts = countSources(text.tagging, table ? 0 : options.minConfidence)
      sentencesBefore += sum(text.documents.map(sentenceCount))
      totals.words += counts.words
      totals.untagged += counts.untagged
    }
  }
  await (typeof output === 'string' ? saveInParts(session, output, writeAll) : writeAll(output))
  return totals
}

export const taggingFileUseCases = {
  describeTagger: useCase(z.object({ tagger: path }), async (_, { tagger }) =>
    summaryOf((await loadTagger(new InputFiles(), tagger)).tagger),
  ),
  tagFiles: useCase(request, tagFiles),
}
