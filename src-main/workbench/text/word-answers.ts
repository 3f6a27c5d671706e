// Answers about words from a table or a list. They, and all that they teach, are one undo step.
import { grouped, rangeHolding, sum } from '../../arrays'
import { sentenceCount } from '../../corpus/corpus'
import { type PlacedToken, withHandDivisions } from '../../corpus/hand-divisions'
import { retyped } from '../../corpus/redivide'
import { splitKeyOf } from '../../corpus/speller'
import { gapAfter, type TokenisedText, tokenIn, wordsOfToken } from '../../corpus/tokenised-text'
import type { Material } from '../../division/material'
import { InputError } from '../../errors'
import type { DivisionRow } from '../../formats/tables/division-table'
import type { StoredDocument } from '../../project/documents'
import { divideByHand, documentHasChanged } from '../../project/labels/changing-words'
import type { Project } from '../../project/project'
import { counted } from '../../wording'
import { newAnswer, signature } from '../annotation/signing'
import { tellOfDisplaced } from '../annotation/waiting-work'
import type { Session } from '../session'
import { materialOf } from './material'
import { applySurvey } from './surveys'

/** By the number of each token's first word: its place in the sentence's text as it is exported, in code points. */
export function tokenStartsIn(source: TokenisedText, sentence: number): Map<number, number> {
  const starts = new Map<number, number>()
  const [first, end] = source.sentenceStarts.subarray(sentence)
  for (let word = first, start = 0; word < end; word = wordsOfToken(source, word)[1]) {
    starts.set(word, start)
    start += [...(tokenIn(source, word) + gapAfter(source, word))].length
  }
  return starts
}

interface Answer {
  readonly document: StoredDocument
  readonly token: string
  readonly tokens: readonly PlacedToken[]
}

function answerOf({ corpus }: Project, row: DivisionRow, file: string | undefined): Answer {
  const place = { file, line: row.line }
  const { sentence, start } = row
  if (sentence < 1 || sentence > sentenceCount(corpus)) {
    const remedy = `Sentences count from 1 to ${sentenceCount(corpus)}.`
    throw new InputError({ ...place, code: 'unknown-word', cause: `There is no sentence ${sentence}.`, remedy })
  }
  const first = corpus.sentenceStarts[sentence - 1]
  const at = rangeHolding(corpus.documentStarts, first)
  const document = corpus.documents[at]
  const starts = tokenStartsIn(document, rangeHolding(document.sentenceStarts, first - corpus.documentStarts[at]))
  const [word] = [...starts].find(([, own]) => own === start) ?? []
  if (word === undefined) {
    const cause = `No token of sentence ${sentence} begins at ${start}.`
    const remedy = 'Count the characters before the token, or copy the number from the questions.'
    throw new InputError({ ...place, code: 'unknown-word', cause, remedy })
  }
  const token = tokenIn(document, word)
  if (splitKeyOf(token, corpus.language) !== splitKeyOf(row.token, corpus.language)) {
    const cause = `The token at ${start} in sentence ${sentence} is "${token}", not "${row.token}".`
    const remedy = 'Correct the row, or check that the file is for this text.'
    throw new InputError({ ...place, code: 'form-mismatch', cause, remedy })
  }
  return { document, token, tokens: retyped(document, word, row.words, corpus.language, place) }
}

/** The material as it will be with these answers. */
function withAnswers(project: Project, answers: readonly Answer[]): Material {
  const material = materialOf(project)
  const byDocument = grouped(answers, ({ document }) => document.id)
  const texts = project.wholeText.documents.map(({ id }, at) => {
    const { text, protectedTokens } = material.texts[at]
    const tokens = byDocument.get(id)?.flatMap((answer) => answer.tokens) ?? []
    return {
      ...material.texts[at],
      text: withHandDivisions(text, { tokens, openings: new Map() }),
      protectedTokens: new Set([...protectedTokens, ...tokens.map(({ start }) => start)]),
    }
  })
  const given = answers.map(({ token, tokens }) => ({ token, words: tokens.flatMap(({ words }) => words) }))
  return { ...material, texts, answers: [...material.answers, ...given] }
}

/** If one row is bad, none is applied. A later row replaces an earlier one for the same token. */
export async function applyWordAnswers(
  session: Session,
  rows: readonly DivisionRow[],
  { file, annotator }: { file?: string; annotator?: string },
): Promise<void> {
  const { project } = session
  const earlier = materialOf(project)
  const all = rows.map((row) => answerOf(project, row, file))
  const answers = [
    ...new Map(all.map((answer) => [`${answer.document.id} ${answer.tokens[0].start}`, answer])).values(),
  ]
  const material = withAnswers(project, answers)
  const survey = project.settings.ownShare
    ? undefined
    : await session.jobs.run('import', 'Dividing the text', (job) => job.run('surveyWords', { material, count: 0 }))
  let displaced = 0
  project.edit(`Import ${counted(answers.length, 'answer')} about words`, () => {
    if (materialOf(project) !== earlier) documentHasChanged()
    const signed = signature(project, annotator)
    const decided = answers.map((answer) => ({ ...answer, by: newAnswer(project, signed) }))
    for (const own of grouped(decided, ({ document }) => document.id).values()) {
      const tokens = own.flatMap(({ tokens, by }) => tokens.map((token) => ({ ...token, by })))
      displaced += divideByHand(
        project,
        own[0].document,
        { tokens },
        { how: annotator ? 'dictated' : 'by hand' },
      ).displaced
    }
    if (survey) applySurvey(project, survey)
  })
  const changed = sum(survey?.changes.map(({ count }) => count) ?? [])
  session.notice(
    `Took ${counted(answers.length, 'answer')} about words, and changed ${counted(changed, 'other token')} by what was learned.`,
  )
  tellOfDisplaced(session, displaced)
}
