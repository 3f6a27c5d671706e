import { z } from 'zod'
import { ATTRIBUTES } from '../../corpus/attributes'
import { InputError } from '../../errors'
import type { LabelRow } from '../../formats/tables/label-table'
import { applyWordAnswers } from '../text/word-answers'
import { id, useCase } from '../use-case'
import { applyLabels, labelOptions } from './label-files'
import type { SomeValues } from './values'

const SHAPES =
  'A label is { sentence, position, tag }, { form, tag } or { state, tag }. The first two may have a lemma and features too, or instead'

const text = z.string().min(1)
const values = { tag: text.nullish(), lemma: text.nullish(), features: text.nullish() }
const hasValue = (own: SomeValues): boolean => ATTRIBUTES.some((about) => own[about])
/** A missing or null value says nothing. */
export const wordValues = z.object({ sentence: id, position: id, form: text.optional(), ...values }, SHAPES)
/**
 * A word's label may have other fields, so a question with a value added is a valid label. A form's label may not, because
 * a word's label that lacks its position would otherwise label every occurrence.
 */
const label = z
  .union(
    [wordValues, z.strictObject({ form: text, ...values }, SHAPES), z.strictObject({ state: id, tag: text }, SHAPES)],
    SHAPES,
  )
  .refine(hasValue, SHAPES)

export function rowOfItem(item: z.output<typeof label>, at: number): LabelRow {
  const line = at + 1
  if (!('sentence' in item) && 'state' in item)
    return { line, tag: item.tag, target: { kind: 'state', state: item.state } }
  const { tag, lemma, features, ...target } = item
  const row = { line, tag: tag ?? '', lemma: lemma ?? undefined, features: features ?? undefined }
  return { ...row, target: 'sentence' in target ? { kind: 'word', ...target } : { kind: 'form', ...target } }
}

/** A list has no lines, so its errors give the item's number instead. */
export async function numberingRows(noun: string, work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } catch (error) {
    if (!(error instanceof InputError) || error.problem.file || !error.problem.line) throw error
    const { code, line, cause, remedy } = error.problem
    throw new InputError({ code, cause: `${noun} ${line}: ${cause}`, remedy })
  }
}

const wordAnswer = z.object(
  { sentence: id, start: id, token: text, words: z.array(z.string()).readonly() },
  'An answer about words is { sentence, start, token, words }',
)

export const labelListUseCases = {
  /** Answers about words from the library. Each has the same effect as a row of a table. */
  importWordAnswerList: useCase(
    labelOptions.pick({ annotator: true }).extend({ answers: z.array(wordAnswer).readonly() }),
    (session, { answers, annotator }) => {
      const rows = answers.map((answer, at) => ({ ...answer, line: at + 1 }))
      return numberingRows('Answer', () => applyWordAnswers(session, rows, { annotator }))
    },
  ),

  /** Labels from the library. Each has the same effect as a row of a label file. */
  importLabelList: useCase(
    labelOptions.extend({ labels: z.array(label).readonly() }),
    (session, { labels, ...options }) =>
      numberingRows('Label', () => applyLabels(session, [{ rows: labels.map(rowOfItem) }], options)),
  ),
}
