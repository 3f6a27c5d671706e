// Words to tag, as a table to fill in.
import { csvLines } from '../../formats/io/delimited'
import { type DivisionQuestion, divisionQuestionRows } from '../../formats/tables/division-table'
import { proofreadingRows, questionRows } from '../../formats/tables/label-table'

export const questionTable = (...questions: Parameters<typeof questionRows>): string =>
  csvLines(questionRows(...questions))

export const proofreadingTable = (words: Parameters<typeof proofreadingRows>[0]): string =>
  csvLines(proofreadingRows(words))

export const wordQuestionTable = (questions: readonly DivisionQuestion[]): string =>
  csvLines(divisionQuestionRows(questions))
