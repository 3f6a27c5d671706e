// Proofreading outside the window: the next sentences go out as a table or a list, and come back corrected.
import { z } from 'zod'
import { formAt, sentenceOf } from '../../corpus/corpus'
import { InputError } from '../../errors'
import { type LabelRow, readLabelTable } from '../../formats/tables/label-table'
import { wordsIn } from '../../project/labels/in-use'
import { counted } from '../../wording'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'
import { taggingNow, updatedTaggingOf } from '../model/current-tagging'
import type { Session } from '../session'
import { documentUseCases } from '../text/documents'
import { readingOptions } from '../text/reading-files'
import { path, useCase } from '../use-case'
import { wordAt } from './label-files'
import { numberingRows, wordLabel } from './label-lists'
import { annotatorName, signature } from './signing'
import { acceptSentence, planReading, type ReadTag, reading, sentenceViewer } from './proofreading'
import { scope } from './proofreading-scope'

/** A document is given by its name or number. */
const request = reading
  .pick({ order: true })
  .extend({ count: z.int().min(0), document: z.string().optional(), field: scope.shape.field })
const acceptingOptions = z.object({ map: path.optional(), annotator: annotatorName.optional() })

/** If one row is bad, none is accepted. A tag that differs from the word's present one is a correction. */
async function acceptRows(
  session: Session,
  rows: readonly LabelRow[],
  { file, map, annotator }: z.output<typeof acceptingOptions> & { file?: string },
): Promise<void> {
  const tagMap = await loadTagMap(session, map)
  const { project } = await updatedTaggingOf(session)
  const names = [...new Set(rows.map(({ tag }) => tag))]
  const count = new Set(rows.map(({ target }) => target.kind === 'word' && target.sentence)).size
  const read = new Map<number, ReadTag>()
  project.edit(`Accept ${counted(count, 'sentence')}`, () => {
    const [{ corpus }, { tagging }] = [project, taggingNow(session)]
    const resolver = new TagResolver(project.tags, tagMap)
    const positions = resolver.resolve(names, (name) => ({ file, line: rows.find(({ tag }) => tag === name)?.line }))
    const { ids, added } = resolver.commit(project.database)
    const firstLines = new Map<number, number>()
    for (const { target, tag, line } of rows) {
      if (target.kind !== 'word') {
        const [cause, remedy] = ['A proofread tag must be for a single word.', 'Give its sentence and position.']
        throw new InputError({ code: 'malformed-file', file, line, cause, remedy })
      }
      const [word, position] = [project.findWord(wordAt(corpus, target, { file, line })), positions[names.indexOf(tag)]]
      if (position >= 0) read.set(word, { tag: ids[position], isCorrection: position !== tagging.tagOf[word] })
      if (!firstLines.has(sentenceOf(corpus, word))) firstLines.set(sentenceOf(corpus, word), line)
    }
    const signed = signature(project, annotator)
    project.write(added)
    for (const [sentence, line] of firstLines) {
      const tags = wordsIn(corpus, sentence).map((word, at) => {
        const own = read.get(word)
        if (own) return own
        const cause = `Word ${at + 1} of sentence ${sentence + 1}, "${formAt(corpus, word)}", has no tag.`
        const remedy = 'Tag every word of a sentence, or leave the whole sentence out.'
        throw new InputError({ code: 'malformed-file', file, line, cause, remedy })
      })
      acceptSentence(project, sentence, tags, signed)
    }
  })
  const corrections = [...read.values()].filter(({ isCorrection }) => isCorrection).length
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
      words.map(({ form, tag, isDoubtful }, at) => ({
        ...{ sentence: number, position: at + 1, form },
        tag: project.tags[project.tagPosition(tag)]?.name ?? null,
        doubtful: isDoubtful,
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
    acceptingOptions.extend({ words: z.array(wordLabel.extend({ tag: z.string().nullable() })).readonly() }),
    (session, { words, ...options }) => {
      const rows = words.flatMap(({ tag, ...place }, at): LabelRow | [] =>
        tag ? { line: at + 1, tag, target: { kind: 'word', ...place } } : [],
      )
      return numberingRows('Word', () => acceptRows(session, rows, options))
    },
  ),
}
