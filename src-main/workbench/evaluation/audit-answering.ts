// Asking for the audit's words, and taking the answers.
import { z } from 'zod'
import type { Attribute, Value } from '../../corpus/attributes'
import { formAt } from '../../corpus/corpus'
import { InputError, type Place } from '../../errors'
import { type LabelRow, readLabelTable } from '../../formats/tables/label-table'
import { onWord } from '../../project/labels/rows'
import { giveLabel, recordAudited } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { setting } from '../../project/settings'
import { counted, PLURALS } from '../../wording'
import { attributeIn } from '../annotation/attributes'
import { numberingRows, rowOfItem, wordValues } from '../annotation/label-lists'
import { resolveTagNames, singleWordOf, tagPlaces, valueInRow } from '../annotation/label-rows'
import { requireWord } from '../annotation/labelling'
import { annotatorName, decisionCount, signature } from '../annotation/signing'
import { attribute, checkedValues, nameOfValue, ofAttribute, someValues } from '../annotation/values'
import { loadTagMap } from '../knowledge/tag-resolver'
import { type CurrentTagging, currentTaggingOf, taggingNow, updatedTaggingOf } from '../model/current-tagging'
import type { Session } from '../session'
import { readingOptions } from '../text/reading-files'
import { concordanceOf } from '../text/word-views'
import { id, path, query, useCase } from '../use-case'
import { auditedWords, circumstancesOf, goesOn, nextAuditWords, presentAudit } from './audit-sample'

interface NewAnswer {
  /** Its number in the corpus. */
  readonly word: number
  /** Null for a skip. */
  readonly value: Value | null
}

/** Inside an edit. A word is scored by the value that it has now, and never again: a later answer changes only its label. */
function recordAnswers(
  current: CurrentTagging,
  about: Attribute,
  answers: readonly NewAnswer[],
  annotator?: string,
): void {
  const { project } = current
  const { valueAt } = attributeIn(current, about)
  const signed = signature(project, annotator)
  const circumstances = {
    ...circumstancesOf(project, about),
    decisions: decisionCount(project),
    annotator: signed.annotator,
  }
  const present = presentAudit(project, about)
  const audit = present && goesOn(present, circumstances) ? present : undefined
  // The time at which an audit began is its name, so it must be later than any other's.
  const earliest = project.rows('audits').reduce((last, row) => Math.max(last, Date.parse(row.began) + 1 || 0), 0)
  const began = audit?.[0].began ?? new Date(Math.max(earliest, Date.now())).toISOString()
  let turn = (audit?.at(-1)?.turn ?? 0) + 1
  const audited = auditedWords(project, about)
  for (const { word: number, value: answer } of answers) {
    const word = project.corpus.wordIds[number]
    const guess = valueAt(number)
    const outcome = answer === null ? 'skipped' : answer === guess ? 'right' : 'wrong'
    if (!audited.has(number))
      recordAudited(project, { about, began, turn: turn++, word, guess, answer, outcome, ...circumstances })
    if (answer === null) continue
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
function inAuditOrder(project: Project, about: Attribute, rows: readonly (NewAnswer & Place)[]): NewAnswer[] {
  const audited = auditedWords(project, about)
  const next = nextAuditWords(project, about, rows.length + Math.max(rows.length, LEAST_SLACK))
  const asked = new Set(next)
  const stray = rows.find(({ word }) => !asked.has(word) && !audited.has(word))
  if (stray) {
    const cause = `The audit has not asked for "${formAt(project.corpus, stray.word)}". Only its own random words measure accuracy.`
    const remedy = 'Fill in the table of words that the audit asked for. Give other words as labels.'
    throw new InputError({ code: 'unknown-word', file: stray.file, line: stray.line, cause, remedy })
  }
  const answerOf = new Map(rows.map(({ word, value }) => [word, value]))
  const fresh = next.map((word) => ({ word, value: answerOf.get(word) ?? null }))
  const repeated = Array.from(answerOf, ([word, value]) => ({ word, value })).filter(({ word }) => audited.has(word))
  return [...repeated, ...fresh.slice(0, fresh.findLastIndex(({ value }) => value !== null) + 1)]
}

/** If one row is bad, none is stored. */
async function takeAnswers(
  session: Session,
  rows: readonly LabelRow[],
  { about, file, map, annotator }: { about: Attribute; file?: string; map?: string; annotator?: string },
): Promise<void> {
  const count = rows.filter((row) => row[about]).length
  if (count === 0 && rows.some(({ tag, lemma, features }) => tag || lemma || features)) {
    const cause = `The audit is about ${PLURALS[about]}, but the answers have none.`
    throw new InputError({ code: 'malformed-file', file, cause, remedy: 'Say which attribute they are about.' })
  }
  const tagMap = await loadTagMap(session, map)
  const { project } = await updatedTaggingOf(session)
  let taken: NewAnswer[] = []
  project.edit(`Audit ${counted(count, 'word')}`, () => {
    const current = taggingNow(session)
    const tagIds = resolveTagNames(project, tagPlaces(about === 'tag' ? rows : [], file), tagMap)
    const answers = rows.map((row) => ({
      word: singleWordOf(project, row, file, 'An audit answer'),
      value: valueInRow(row, about, tagIds, file) ?? null,
      file,
      line: row.line,
    }))
    taken = inAuditOrder(project, about, answers)
    recordAnswers(current, about, taken, annotator)
  })
  const skips = taken.filter(({ value }) => value === null).length
  session.notice(
    `Recorded ${counted(taken.length - skips, 'answer')}${skips > 0 ? ` and ${counted(skips, 'skip')}` : ''}.`,
  )
}

export const auditAnsweringUseCases = {
  /** The words come with their contexts, but with nothing that could influence the answer. */
  listAuditWords: query(z.object({ about: attribute, count: z.int().min(1) }), async (session, { about, count }) => {
    const current = await currentTaggingOf(session)
    const lines = concordanceOf(current, nextAuditWords(current.project, about, count))
    return lines.map(({ sentence, position, form, left, right }) => ({ sentence, position, form, left, right }))
  }),

  /** A null value is a skip. */
  answerAudit: useCase(z.object({ word: id, ...someValues }), async (session, { word, ...given }) => {
    const { project } = await currentTaggingOf(session)
    const [[about, value]] = checkedValues(project, given)
    project.edit(
      value === null ? 'Skip a word of the audit' : `Audit a word as ${nameOfValue(project, about, value)}`,
      () => recordAnswers(taggingNow(session), about, [{ word: requireWord(project, word), value }]),
    )
  }),

  /** Begins a new audit, of other words. The earlier answers stay in the export, and their figure in the chart. */
  restartAudit: useCase(ofAttribute, ({ project }, { about }) => {
    project.edit('Audit fresh words', () => {
      const audit = presentAudit(project, about)
      return audit && [setting('endedAudits', [...project.settings.endedAudits, audit[0].began])]
    })
  }),
}

export const auditFileUseCases = {
  importAuditAnswers: useCase(
    z.object({
      about: attribute,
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

  /** Answers from the library. Each has the same effect as a row of a file. A null value is a blank row. */
  importAuditAnswerList: useCase(
    z.object({ about: attribute, answers: z.array(wordValues).readonly(), map: path.optional() }),
    (session, { answers, ...options }) =>
      numberingRows('Answer', () => takeAnswers(session, answers.map(rowOfItem), options)),
  ),
}
