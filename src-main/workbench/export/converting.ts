// Converts files from one format to another, without a project. Values that are marked as guesses keep that mark.
import { z } from 'zod'
import { joinInto } from '../../arrays'
import { valuesOf } from '../../formats/formats'
import type { TaggedText } from '../../formats/tagged-text'
import { lexiconRows } from '../../formats/tables/word-list'
import { joinedTaggings } from '../../tagging/tagging'
import type { Session } from '../session'
import { path, useCase } from '../use-case'
import { tagSetHolding } from '../knowledge/built-in'
import { exportOptions, type Written, writeSideTable, writeText } from './exporting'
import { saveFile } from '../files/saving'
import { importOptions, resolveTags } from '../text/importing'
import { type Imported, readDocuments, tagNamesIn } from '../text/reading-files'
import { TagResolver } from '../knowledge/tag-resolver'

const conversion = exportOptions
  .pick({ format: true, provenance: true, minConfidence: true, separateTokens: true })
  .extend({
    files: importOptions.files,
    reading: importOptions.reading,
    table: z.literal('lexicon').optional(),
    /** If given, the result is also saved to this path. */
    path: path.optional(),
  })

function taggedTextOf(imported: readonly Imported[]): TaggedText {
  const resolver = new TagResolver(tagSetHolding(tagNamesIn(imported)), [])
  const tagOf = imported.map((file) => resolveTags(file, { use: 'labels', resolver }) ?? file.read.tags.tagOf)
  const provenances = imported.map(
    ({ read: { provenance, starts } }) =>
      provenance ?? { sourceOf: new Int8Array(starts.length).fill(-1), confidence: new Float32Array(starts.length) },
  )
  const tagging = joinedTaggings(provenances.map((provenance, at) => ({ ...provenance, tagOf: tagOf[at] })))
  const states = provenances.flatMap((provenance) => provenance.states ?? [])
  return {
    documents: imported.map(({ source, read }) => ({
      ...read,
      name: source.name,
      original: read.reading.format === 'conllu' ? source : undefined,
    })),
    tags: resolver.tags,
    tagging,
    values: valuesOf(imported.map(({ read }) => read)),
    states: states.length === imported.length ? joinInto(new Uint8Array(tagging.tagOf.length), states) : undefined,
  }
}

async function convert(session: Session, options: z.output<typeof conversion>): Promise<Written> {
  const { files, reading, format, provenance, minConfidence, separateTokens, table, path } = options
  const { imported } = await readDocuments(session, files, { ...reading, keepGuesses: true })
  const tagged = { ...taggedTextOf(imported), provenance, minConfidence, separateTokens }
  const written = table
    ? writeSideTable(table, lexiconRows(tagged), tagged, format)
    : await writeText(session, tagged, format)
  if (path) await saveFile(session, path, written.bytes)
  return written
}

export const convertingUseCases = { convert: useCase(conversion, convert) }
