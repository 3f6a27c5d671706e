import { z } from 'zod'
import { histogram, sum } from '../arrays'
import type { TaggedText } from '../formats/format'
import { WRITE_FORMATS, WRITERS } from '../formats/formats'
import { loadSourceBytes, type StoredDocument } from '../project/documents'
import { type Source, SOURCES, type Tagging } from '../tagging/tagging'
import { type Bench, nothing, path, useCase } from './bench'
import { type Situation, situationOf } from './evidence'
import { saveFile } from './files'

const exportOptions = z.object({ format: z.enum(WRITE_FORMATS), provenance: z.boolean().default(false) })
export type ExportOptions = z.input<typeof exportOptions>

export interface SourceCounts {
  readonly words: number
  readonly untagged: number
  readonly bySource: readonly { readonly source: Source; readonly words: number }[]
}

function countSources({ sourceOf }: Tagging): SourceCounts {
  const counts = histogram(sourceOf, SOURCES.length)
  const bySource = SOURCES.map((source, at) => ({ source, words: counts[at] }))
  return { words: sourceOf.length, untagged: sourceOf.length - sum(counts), bySource }
}

function taggedText(
  situation: Situation,
  options: z.output<typeof exportOptions>,
  documents: readonly StoredDocument[],
): TaggedText {
  const { project, run, tagging } = situation
  const withSource = (document: StoredDocument): TaggedText['documents'][number] =>
    options.format === 'conllu' && document.reading.format === 'conllu'
      ? { ...document, source: { name: document.name, bytes: loadSourceBytes(project.database, document) } }
      : document
  const { provenance } = options
  return { documents: documents.map(withSource), tags: project.tags, tagging, states: run?.words.states, provenance }
}

async function write(
  bench: Bench,
  options: z.output<typeof exportOptions>,
): Promise<{ bytes: Uint8Array; counts: SourceCounts }> {
  const situation = await situationOf(bench)
  const tagged = taggedText(situation, options, situation.project.corpus.documents)
  const bytes = await bench.jobs.run('export', 'Exporting', (job) =>
    job.run('write', { tagged, format: options.format }),
  )
  return { bytes, counts: countSources(situation.tagging) }
}

const PREVIEW = { sentences: 12, characters: 20_000 }

export const exportUseCases = {
  listFormats: useCase(nothing, () =>
    WRITE_FORMATS.map((format) => ({ format, label: WRITERS[format].label, extension: WRITERS[format].extensions[0] })),
  ),

  countSources: useCase(nothing, async (bench) => countSources((await situationOf(bench)).tagging)),

  /** The beginning of the export. */
  previewExport: useCase(exportOptions, async (bench, options) => {
    const situation = await situationOf(bench)
    const sentences: string[] = []
    const tagged = taggedText(situation, options, situation.project.corpus.documents.slice(0, 1))
    for (const sentence of WRITERS[options.format].write(tagged))
      if (sentences.push(sentence) === PREVIEW.sentences) break
    return sentences.join('').slice(0, PREVIEW.characters)
  }),
}

export const exportFileUseCases = {
  exportBytes: useCase(exportOptions, write),

  /** @param spare Further inputs that the export must not replace. */
  exportToFile: useCase(exportOptions.extend({ path, spare: z.array(path).default([]) }), async (bench, options) => {
    const { database, corpus } = bench.project
    const { bytes, counts } = await write(bench, options)
    const inputs = corpus.documents.flatMap((document) => document.path ?? [])
    await saveFile(options.path, bytes, [database.path, ...inputs, ...options.spare])
    return counts
  }),
}
