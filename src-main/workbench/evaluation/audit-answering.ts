// Asking for the audit's words, and taking the answers.
import { z } from 'zod'
import { formAt } from '../../corpus/corpus'
import { InputError, type Place } from '../../errors'
import { type LabelRow, readLabelTable } from '../../formats/tables/label-table'
import { onWord } from '../../project/labels/rows'
import { giveLabel, recordAudited } from '../../project/labels/writing'
import { setting } from '../../project/settings'
import { counted } from '../../wording'
import { wordAt } from '../annotation/label-files'
import { numberingRows, wordLabel } from '../annotation/label-lists'
import { requireWord } from '../annotation/labelling'
import { annotatorName, decisionCount, signature } from '../annotation/signing'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'
import { requireTag } from '../knowledge/tags'
import { type CurrentTagging, currentTaggingOf, taggingNow, updatedTaggingOf } from '../model/current-tagging'
import type { Session } from '../session'
import { readingOptions } from '../text/reading-files'
import { concordanceOf } from '../text/word-views'
import { id, nothing, path, query, useCase } from '../use-case'
import { auditedWords, auditsOf, circumstancesOf, goesOn, nextAuditWords, presentAudit } from './audit-sample'

interface NewAnswer {
  /** Its number in the corpus. */
  readonly word: number
  /** The tag's id, or null for a skip. */
  readonly tag: number | null
}

/** Inside an edit. A word is scored by the tag that it has now, and never again: a later answer changes only its label. */
function recordAnswers({ project, tagging }: CurrentTagging, answers: readonly NewAnswer[], annotator?: string): void {
  const { corpus, tags } = project
  const about = 'tag'
  const signed = signature(project, annotator)
  const circumstances = { ...circumstancesOf(project, about), decisions: decisionCount(project) }
  const present = presentAudit(project, about)
  const audit = present && goesOn(present, circumstances) ? present : undefined
  // The time at which an audit began is its name, so it must be later than the last one's.
  const earliest = Date.parse(auditsOf(project, about).at(-1)?.[0].began ?? '') + 1 || 0
  const began = audit?.[0].began ?? new Date(Math.max(earliest, Date.now())).toISOString()
  let turn = (audit?.at(-1)?.turn ?? 0) + 1
  const audited = auditedWords(project, about)
  for (const { word: number, tag: answer } of answers) {
    const word = corpus.wordIds[number]
    const guess = tags[tagging.tagOf[number]]?.id ?? null
    const outcome = answer === null ? 'skipped' : answer === guess ? 'right' : 'wrong'
    if (!audited.has(number))
      recordAudited(project, {
        about,
        began,
        turn: turn++,
        word,
        guess,
        answer,
        outcome,
        annotator: signed.annotator,
        ...circumstances,
      })
    if (answer !== null)
      giveLabel(
        project,
        onWord(about, word),
        { ...signed, value: answer, decision: null, kind: 'audit' },
        { how: 'merged', revises: true },
      )
  }
}

/** A table's words may lie this much further on in the audit's order, because rows were deleted or text was added. */
const LEAST_SLACK = 100

/** The answers in the audit's order. A word that is blank or left out is a skip, unless it comes after the last answer. */
function inAuditOrder({ project }: CurrentTagging, rows: readonly (NewAnswer & Place)[]): NewAnswer[] {
  const audited = auditedWords(project, 'tag')
  const next = nextAuditWords(project, 'tag', rows.length + Math.max(rows.length, LEAST_SLACK))
  const asked = new Set(next)
  const stray = rows.find(({ word }) => !asked.has(word) && !audited.has(word))
  if (stray) {
    const cause = `The audit has not asked for "${formAt(project.corpus, stray.word)}". Only its own random words measure accuracy.`
    const remedy = 'Fill in the table of words that the audit asked for. Give other words as labels.'
    throw new InputError({ code: 'unknown-word', file: stray.file, line: stray.line, cause, remedy })
  }
  const answerOf = new Map(rows.map(({ word, tag }) => [word, tag]))
  const fresh = next.map((word) => ({ word, tag: answerOf.get(word) ?? null }))
  const repeated = Array.from(answerOf, ([word, tag]) => ({ word, tag })).filter(({ word }) => audited.has(word))
  return [...repeated, ...fresh.slice(0, fresh.findLastIndex(({ tag }) => tag !== null) + 1)]
}

/** A row whose tag is empty is blank. If one row is bad, none is stored. */
async function takeAnswers(
  session: Session,
  rows: readonly LabelRow[],
  { file, map, annotator }: { file?: string; map?: string; annotator?: string },
): Promise<void> {
  const tagMap = await loadTagMap(session, map)
  const { project } = await updatedTaggingOf(session)
  const names = [...new Set(rows.map(({ tag }) => tag).filter(Boolean))]
  let taken: NewAnswer[] = []
  project.edit(`Audit ${counted(rows.filter(({ tag }) => tag).length, 'word')}`, () => {
    const current = taggingNow(session)
    const resolver = new TagResolver(project.tags, tagMap)
    const positions = resolver.resolve(names, (name) => ({ file, line: rows.find(({ tag }) => tag === name)?.line }))
    const { ids, added } = resolver.commit(project.database)
    project.write(added)
    const answers = rows.map(({ target, tag, line }) => {
      if (target.kind !== 'word') {
        const [cause, remedy] = ['An audit answer must be for a single word.', 'Give its sentence and position.']
        throw new InputError({ code: 'malformed-file', file, line, cause, remedy })
      }
      const word = project.findWord(wordAt(project.corpus, target, { file, line }))
      return { word, tag: ids[positions[names.indexOf(tag)]] ?? null, file, line }
    })
    taken = inAuditOrder(current, answers)
    recordAnswers(current, taken, annotator)
  })
  const skips = taken.filter(({ tag }) => tag === null).length
  session.notice(
    `Recorded ${counted(taken.length - skips, 'answer')}${skips > 0 ? ` and ${counted(skips, 'skip')}` : ''}.`,
  )
}

export const auditAnsweringUseCases = {
  /** The words come with their contexts, but with no tag that could influence the answer. */
  listAuditWords: query(z.object({ count: z.int().min(1) }), async (session, { count }) => {
    const current = await currentTaggingOf(session)
    const words = nextAuditWords(current.project, 'tag', count)
    return concordanceOf(current, words).map(({ sentence, position, form, left, right }) => ({
      ...{ sentence, position, form, left, right },
    }))
  }),

  /** A null tag is a skip. */
  answerAudit: useCase(z.object({ word: id, tag: id.nullable() }), async (session, { word, tag }) => {
    const { project } = await currentTaggingOf(session)
    project.edit(tag === null ? 'Skip a word of the audit' : `Audit a word as ${requireTag(project, tag).name}`, () =>
      recordAnswers(taggingNow(session), [{ word: requireWord(project, word), tag }]),
    )
  }),

  /** Begins a new audit, of other words. The earlier answers stay in the export, and their figure in the chart. */
  restartAudit: useCase(nothing, ({ project }) => {
    project.edit('Audit fresh words', () => {
      const audit = presentAudit(project, 'tag')
      return audit && [setting('endedAudits', [...project.settings.endedAudits, audit[0].began])]
    })
  }),
}

export const auditFileUseCases = {
  importAuditAnswers: useCase(
    z.object({
      file: path,
      map: path.optional(),
      annotator: annotatorName.optional(),
      encoding: readingOptions.shape.encoding,
    }),
    async (session, { encoding, ...options }) =>
      takeAnswers(
        session,
        readLabelTable(await session.inputFiles.load(options.file), encoding, { keepsBlanks: true }),
        options,
      ),
  ),

  /** Answers from the library. Each has the same effect as a row of a file. A null tag is a blank row. */
  importAuditAnswerList: useCase(
    z.object({ answers: z.array(wordLabel.extend({ tag: z.string().nullable() })).readonly(), map: path.optional() }),
    (session, { answers, map }) => {
      const rows = answers.map(({ tag, ...place }, at): LabelRow => ({
        line: at + 1,
        tag: tag ?? '',
        target: { kind: 'word', ...place },
      }))
      return numberingRows('Answer', () => takeAnswers(session, rows, { map }))
    },
  ),
}
