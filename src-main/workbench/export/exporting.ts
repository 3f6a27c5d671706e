import { z } from 'zod'
import { range, sum } from '../../arrays'
import { NO_FIELDS } from '../../corpus/fields'
import {
  countGuesses,
  type ExportedDocument,
  morphologyIn,
  reaches,
  type TaggedText,
  writtenWords,
} from '../../formats/tagged-text'
import { marksGuesses, preparedFor, WRITE_BACK_FORMATS, WRITE_FORMATS } from '../../formats/formats'
import { type WriteFormat, WRITERS, WRITERS_BACK } from '../../formats/formats'
import type { Cell } from '../../formats/io/sheet'
import type { Reading } from '../../formats/reading'
import { notesOnTags } from '../../formats/text/conllu-writer'
import { sentenceRowsIn, TABLE_FORMATS, writeTable } from '../../formats/tables/word-table-writer'
import { VOTINGS } from '../../mapping/naming'
import { MORPHOLOGY } from '../../morphology/guesses'
import { labelsInUse, tagLabelsOf } from '../../project/labels/in-use'
import { loadOriginal, type StoredDocument } from '../../project/documents'
import { type Source, SOURCES, type Tagging } from '../../tagging/tagging'
import { counted, describeGuesses } from '../../wording'
import { checksOf } from '../../project/labels/in-use'
import type { Session } from '../session'
import { badOption, id, nothing, query } from '../use-case'
import { formSchema } from '../form'
import { type CurrentTagging, currentTaggingOf, updatedTaggingOf } from '../model/current-tagging'
import { valuesIn } from '../model/current-values'
import { isTaught } from '../model/value-training'
import { guessedWordsOf } from '../text/material'
import { chosenSentences, sentenceChoice } from './choosing-sentences'
import { contradictedFeatures, valuesFrom } from './outdated-features'
import { SIDE_TABLES, sideTableRows } from './side-tables'

export const exportOptions = sentenceChoice.extend({
  format: z.enum(WRITE_FORMATS),
  provenance: z.boolean().default(false),
  separateTokens: z.boolean().default(false),
  /** A table to export instead of the text. */
  table: z.enum(SIDE_TABLES).optional(),
  minConfidence: z.number().min(0).max(1).optional(),
  /** These two default to the project's settings. */
  learner: z.boolean().optional(),
  voting: z.enum(VOTINGS).optional(),
  /** Leaves out the documents before this position. */
  fromDocument: id.default(0),
})
export type ExportOptions = z.input<typeof exportOptions>

export interface SourceCounts {
  readonly words: number
  readonly untagged: number
  readonly bySource: readonly { readonly source: Source; readonly words: number }[]
}

export function countSources(
  { sourceOf, confidence }: Pick<Tagging, 'sourceOf' | 'confidence'>,
  minConfidence = 0,
): SourceCounts {
  const counts = SOURCES.map(() => 0)
  for (let word = 0; word < sourceOf.length; word++)
    if (sourceOf[word] >= 0 && reaches(confidence[word], minConfidence)) counts[sourceOf[word]]++
  const bySource = SOURCES.map((source, at) => ({ source, words: counts[at] }))
  return { words: sourceOf.length, untagged: sourceOf.length - sum(counts), bySource }
}

/** A file is written back into its original. A CoNLL-U file also has columns that only its original holds. */
export const needsOriginal = (reading: Reading, format: string): boolean =>
  WRITE_BACK_FORMATS.some((own) => own === format) ? reading.format === format : reading.format === 'conllu'

export function taggedText(
  current: CurrentTagging,
  options: Pick<z.output<typeof exportOptions>, 'minConfidence' | 'fromDocument'> & {
    format: string
    provenance?: boolean
    separateTokens?: boolean
  },
): TaggedText {
  const { project, run, tagging } = current
  const { format, provenance, minConfidence, separateTokens, fromDocument } = options
  const { documents, documentStarts } = project.corpus
  const exported = (document: StoredDocument, at: number): ExportedDocument => {
    const guessedWords = format === 'conllu' ? guessedWordsOf(project, fromDocument + at) : undefined
    if (!needsOriginal(document.reading, format))
      return { ...document, fields: project.fieldsOf(document), guessedWords }
    // The original file already contains the fields, so they are not loaded again. A treebank's fields are large.
    const fields = format === document.reading.format ? NO_FIELDS : project.fieldsOf(document)
    return { ...document, fields, original: loadOriginal(project.database, document) }
  }
  const first = documentStarts[fromDocument]
  return {
    documents: documents.slice(fromDocument).map(exported),
    tags: project.tags,
    tagging: {
      tagOf: tagging.tagOf.subarray(first),
      sourceOf: tagging.sourceOf.subarray(first),
      confidence: tagging.confidence.subarray(first),
    },
    values: {
      lemma: valuesFrom(valuesIn(current, 'lemma'), first),
      features: valuesFrom(valuesIn(current, 'features'), first, contradictedFeatures(current)),
    },
    states: run?.words.states.subarray(first),
    provenance,
    minConfidence,
    separateTokens,
  }
}

function writtenTagging(tagged: Parameters<typeof writtenWords>[0]): Pick<Tagging, 'sourceOf' | 'confidence'> {
  if (!tagged.chosen) return tagged.tagging
  const words = writtenWords(tagged)
  const { sourceOf, confidence } = tagged.tagging
  return {
    sourceOf: Int8Array.from(words, (word) => sourceOf[word]),
    confidence: Float32Array.from(words, (word) => confidence[word]),
  }
}

export interface Written {
  readonly bytes: Uint8Array
  readonly counts: SourceCounts
}

export function writeSideTable(name: string, rows: Cell[][], { tagging }: TaggedText, wanted: WriteFormat): Written {
  const format = TABLE_FORMATS.find((tabular) => tabular === wanted)
  if (!format)
    throw badOption(`The ${name} table cannot be written as ${wanted}.`, `Use ${TABLE_FORMATS.join(' or ')}.`)
  return { bytes: writeTable(rows, format), counts: countSources(tagging) }
}

/** What the format cannot hold of this text. */
export function notesOn(tagged: TaggedText, format: WriteFormat): string[] {
  if (format === 'conllu') return notesOnTags(tagged)
  if (marksGuesses(format)) return []
  const guessed = describeGuesses({ ...countGuesses(tagged), lemma: 0, features: 0 })
  const lost = morphologyIn(tagged).map((attribute) => (attribute === 'lemma' ? 'lemmas' : attribute))
  return [
    guessed && `This format cannot mark guesses, and the file has ${guessed} that no person gave to that word.`,
    lost.length > 0 ? `This format has no room for the ${lost.join(' and ')}.` : '',
  ].filter(Boolean)
}

export async function writeText(session: Session, tagged: TaggedText, format: WriteFormat): Promise<Written> {
  const bytes = await session.jobs.run('export', 'Exporting', (job) => job.run('write', { tagged, format }))
  for (const note of notesOn(tagged, format)) session.notice(note)
  return { bytes, counts: countSources(writtenTagging(tagged), tagged.minConfidence) }
}

export async function writeExport(session: Session, options: z.output<typeof exportOptions>): Promise<Written> {
  const { table, format } = options
  const { project } = session
  const wordCount = project.corpus.formOf.length
  if (table && table !== 'lexicon' && (options.checked || options.part))
    throw badOption(`The ${table} table cannot be limited to some sentences.`, 'Export the whole table.')
  const hasText = !table || table === 'lexicon'
  const needsTags = !options.checked && tagLabelsOf(project).ofWord.size < wordCount && (hasText || table === 'mapping')
  const awaits = MORPHOLOGY.filter(
    (about) =>
      hasText &&
      format !== 'inline' &&
      isTaught(project, about) &&
      labelsInUse(project, about).words.length < wordCount,
  )
  const needsLearner = needsTags || awaits.length > 0
  const current = await updatedTaggingOf(session, { ...options, learner: needsLearner && options.learner, awaits })
  const contradicted = table ? 0 : contradictedFeatures(current).length
  if (contradicted > 0)
    session.notice(
      `Left out the features of ${counted(contradicted, 'word')} whose new tag they do not fit. Review lists them.`,
    )
  await session.releaseLearner()
  const tagged = { ...taggedText(current, options), chosen: chosenSentences(current.project, options) }
  return table
    ? writeSideTable(table, sideTableRows(table, current, tagged), tagged, format)
    : writeText(session, tagged, format)
}

const PREVIEW = { sentences: 12, rows: 100, characters: 20_000 }

function firstSentences<Sentence>(sentences: Iterable<Sentence>): Sentence[] {
  const first: Sentence[] = []
  for (const sentence of sentences) if (first.push(sentence) === PREVIEW.sentences) break
  return first
}

export const exportUseCases = {
  listFormats: query(nothing, () =>
    WRITE_FORMATS.map((format) => ({ format, label: WRITERS[format].label, extension: WRITERS[format].extensions[0] })),
  ),

  /** The formats that can be written back, and that at least one document was imported from. */
  listWriteBackFormats: query(nothing, ({ project }) =>
    WRITE_BACK_FORMATS.flatMap((format) => {
      const documents = project.corpus.documents.filter(({ reading }) => reading.format === format).length
      return documents > 0 ? { format, label: WRITERS_BACK[format].label, documents } : []
    }),
  ),

  countSources: query(exportOptions.pick({ minConfidence: true, checked: true }), async (session, options) => {
    const { project, tagging } = await currentTaggingOf(session)
    const hasNone = options.checked && checksOf(project).size === 0
    const chosen = hasNone ? new Uint8Array(project.corpus.sentenceIds.length) : chosenSentences(project, options)
    const { documents } = project.corpus
    const counts = countSources(writtenTagging({ documents, tagging, chosen }), options.minConfidence)
    return { ...counts, hasDividedTokens: documents.some(({ parts }) => parts) }
  }),

  /** The beginning of the export: the first rows of a table, or else text. */
  previewExport: query(
    formSchema(exportOptions, { seed: 'Seed' }),
    async (session, options): Promise<string | (readonly Cell[])[]> => {
      const current = await currentTaggingOf(session, options)
      if (options.table)
        return sideTableRows(options.table, current, taggedText(current, options), PREVIEW.rows).slice(0, PREVIEW.rows)
      const chosen = chosenSentences(current.project, options)
      const { sentenceStarts } = current.project.corpus
      const shown = range(sentenceStarts.length - 1).filter((sentence) => chosen?.[sentence] !== 0)
      const wordCount = sentenceStarts[shown[PREVIEW.sentences]]
      const tagged = preparedFor(options.format, { ...taggedText(current, options), chosen }, wordCount)
      if (options.format === 'xlsx' || options.format === 'csv')
        return firstSentences(sentenceRowsIn(options.format, tagged)).flat().slice(0, PREVIEW.rows)
      return firstSentences(WRITERS[options.format].write(tagged)).join('').slice(0, PREVIEW.characters)
    },
  ),
}
