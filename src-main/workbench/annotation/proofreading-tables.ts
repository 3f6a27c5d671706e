// Proofreading outside the window: the next sentences go out as a table or a list, and come back corrected.
import { z } from 'zod'
import { grouped } from '../../arrays'
import { type Attribute, ATTRIBUTES } from '../../corpus/attributes'
import { formAt, sentenceOf } from '../../corpus/corpus'
import { InputError } from '../../errors'
import { type LabelRow, readLabelTable } from '../../formats/tables/label-table'
import { wordsIn } from '../../project/labels/in-use'
import { counted } from '../../wording'
import { loadTagMap } from '../knowledge/tag-resolver'
import { taggingNow, updatedTaggingOf } from '../model/current-tagging'
import type { Session } from '../session'
import { documentUseCases } from '../text/documents'
import { readingOptions } from '../text/reading-files'
import { path, useCase } from '../use-case'
import { attributeIn } from './attributes'
import { numberingRows, rowOfItem, wordValues } from './label-lists'
import { resolveTagNames, singleWordOf, tagPlaces, valueInRow } from './label-rows'
import { planReading, reading, type ReadValue, sentenceAcceptor, sentenceViewer } from './proofreading'
import { scope } from './proofreading-scope'
import { annotatorName, signature } from './signing'

/** A document is given by its name or number. */
const request = reading
  .pick({ order: true })
  .extend({ count: z.int().min(0), document: z.string().optional(), field: scope.shape.field })
const acceptingOptions = z.object({ map: path.optional(), annotator: annotatorName.optional() })

/**
 * If one row is bad, none is accepted. A value that differs from the word's present one is a correction. A sentence is
 * checked for each attribute that its rows have.
 */
async function acceptRows(
  session: Session,
  rows: readonly LabelRow[],
  { file, map, annotator }: z.output<typeof acceptingOptions> & { file?: string },
): Promise<void> {
  const tagMap = await loadTagMap(session, map)
  const { project } = await updatedTaggingOf(session)
  const count = new Set(rows.map(({ target }) => target.kind === 'word' && target.sentence)).size
  let corrections = 0
  project.edit(`Accept ${counted(count, 'sentence')}`, () => {
    const { corpus } = project
    const current = taggingNow(session)
    const shown = new Map(ATTRIBUTES.map((about) => [about, attributeIn(current, about)]))
    const accept = sentenceAcceptor(session, signature(project, annotator))
    const tagIds = resolveTagNames(project, tagPlaces(rows, file), tagMap)
    const rowOf = new Map(rows.map((row) => [singleWordOf(project, row, file, 'A proofread value'), row]))
    for (const [sentence, own] of grouped(rowOf, ([word]) => sentenceOf(corpus, word))) {
      const read = (about: Attribute): ReadValue[] =>
        wordsIn(corpus, sentence).map((word, at) => {
          const row = rowOf.get(word)
          const value = row && valueInRow(row, about, tagIds, file)
          if (value !== undefined) return { value, isCorrection: value !== shown.get(about)?.valueAt(word) }
          const cause = `Word ${at + 1} of sentence ${sentence + 1}, "${formAt(corpus, word)}", has no ${about}.`
          const remedy = 'Fill in that column for every word of the sentence, or leave the whole sentence out.'
          throw new InputError({ code: 'malformed-file', file, line: own[0][1].line, cause, remedy })
        })
      const values = new Map(
        ATTRIBUTES.flatMap((about) => (own.some(([, row]) => row[about]) ? [[about, read(about)]] : [])),
      )
      corrections += [...values.values()].flat().filter(({ isCorrection }) => isCorrection).length
      accept(sentence, values)
    }
  })
  session.notice(`Accepted ${counted(count, 'sentence')}, with ${counted(corrections, 'correction')}.`)
}

export const proofreadingTableUseCases = {
  /** Waits until the learner has learned from every label. Tags are names. */
  nextSentences: useCase(request, async (session, { count, order, document: name, field }) => {
    const [id] = name === undefined ? [] : await documentUseCases.findDocuments(session, { names: [name] })
    const document =
      name === undefined ? undefined : session.project.wholeText.documents.findIndex((own) => own.id === id)
    const how = { order, scope: { document, field } }
    const current = await updatedTaggingOf(session)
    const { project } = current
    const { unchecked, progress } = planReading(current, how)
    const sentences = unchecked.slice(0, count).map(sentenceViewer(current))
    const words = sentences.flatMap(({ number, words }) =>
      words.map(({ form, tag, lemma, features, doubts }, at) => ({
        sentence: number,
        position: at + 1,
        form,
        tag: project.tags[project.tagPosition(tag)]?.name ?? null,
        ...(lemma && { lemma: lemma.value }),
        ...(features && { features: features.value }),
        doubtful: doubts.length > 0,
      })),
    )
    return { progress, words }
  }),

  acceptSentenceFile: useCase(
    acceptingOptions.extend({ file: path, encoding: readingOptions.shape.encoding }),
    async (session, { encoding, ...options }) =>
      acceptRows(session, readLabelTable(await session.inputFiles.load(options.file), encoding), options),
  ),

  /** Words from the library. Each has the same effect as a row of a file. */
  acceptSentenceList: useCase(
    acceptingOptions.extend({ words: z.array(wordValues).readonly() }),
    (session, { words, ...options }) => {
      const rows = words.map(rowOfItem).filter((row) => ATTRIBUTES.some((about) => row[about]))
      return numberingRows('Word', () => acceptRows(session, rows, options))
    },
  ),
}
