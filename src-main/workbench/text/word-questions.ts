// Questions about words, and dividing the rest of the text by their answers.
import { z } from 'zod'
import { rangeHolding, sum } from '../../arrays'
import { sentenceOf } from '../../corpus/corpus'
import { type Direction, directionOf } from '../../corpus/direction'
import { translationIn } from '../../corpus/interlinear'
import { formsOfToken, gapAfter, tokenIn, wordsOfToken, writtenLineOf } from '../../corpus/tokenised-text'
import { lettersOfToken } from '../../division/lessons'
import { type DivisionSuggestion, RECENT_ANSWERS } from '../../division/survey'
import { documentHasChanged, inDocument } from '../../project/labels/changing-words'
import { setMark } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { counted } from '../../wording'
import { requireWord } from '../annotation/labelling'
import { signature } from '../annotation/signing'
import type { ReadingSession } from '../session'
import { badOption, id, nothing, page, useCase } from '../use-case'
import { materialOf, mayHaveLearned, protectedTokensOf } from './material'
import { applySurvey, currentSurvey, type ProjectSurvey, QUEUE_LENGTH, renewSurvey, surveysOf } from './surveys'
import { tokenStartsIn } from './word-answers'
import { sentenceFieldsViewer } from './word-views'

export interface WordQuestion {
  /** The id of the token's first word. */
  readonly word: number
  /** Counts from 1. */
  readonly sentence: number
  /** The token's place in the text of its sentence, in code points from 0. */
  readonly start: number
  readonly token: string
  /** Those that it has now. */
  readonly words: readonly string[]
  /** The text on each side as it is written, with any space next to the token. */
  readonly left: string
  readonly right: string
  readonly direction: Direction
  readonly translation: string | null
  readonly occurrences: number
  /** The likeliest first. "One word" is always among them, as the token alone. */
  readonly suggestions: readonly DivisionSuggestion[]
}

export interface DivisionProgress {
  readonly answers: number
  /** How many other tokens would change. */
  readonly changedTokens: number
  /** False while the learner has not yet seen the last answers. */
  readonly isUpToDate: boolean
  /** Whether the last answers have changed so few tokens that more are hardly worth giving. */
  readonly changesLittle: boolean
}

const CONTEXT_WORDS = 22
/** The share of all tokens. */
const LITTLE_CHANGE = 0.005

/** @returns Whether the token of a word, by its id, still awaits an answer. */
function opennessOf(project: Project): (wordId: number) => boolean {
  const { answers, skipped } = materialOf(project)
  const { language } = project.settings
  const passed = new Set(
    [...answers.map(({ token }) => token), ...skipped].map((token) => lettersOfToken(token, language)),
  )
  return (wordId) => {
    if (project.findWord(wordId) < 0) return false
    const { document, word } = inDocument(project, project.findWord(wordId))
    const isProtected = protectedTokensOf(project).get(document.id)?.has(document.starts[word])
    return !isProtected && !passed.has(lettersOfToken(tokenIn(document, word), language))
  }
}

/** The survey may be of an earlier text, so its tokens are found by their words' ids. */
function questionsIn(project: Project, survey: ProjectSurvey | undefined, count: number): WordQuestion[] {
  const { corpus } = project
  const isOpen = opennessOf(project)
  const fieldsAt = sentenceFieldsViewer(project)
  return (survey?.questions ?? [])
    .map((question) => ({ ...question, wordId: survey?.documents[question.text].wordIds[question.word] ?? 0 }))
    .filter(({ wordId }) => isOpen(wordId))
    .slice(0, count)
    .map(({ wordId, occurrences, suggestions }) => {
      const inCorpus = project.findWord(wordId)
      const { document, word: own } = inDocument(project, inCorpus)
      const [word, next] = wordsOfToken(document, own)
      const inOwn = rangeHolding(document.sentenceStarts, word)
      const [first] = wordsOfToken(document, Math.max(document.sentenceStarts[inOwn], word - CONTEXT_WORDS))
      const [, end] = wordsOfToken(document, Math.min(document.sentenceStarts[inOwn + 1], next + CONTEXT_WORDS) - 1)
      const left = first < word ? writtenLineOf(document, first, word) + (gapAfter(document, word - 1) && ' ') : ''
      const right = next < end ? (gapAfter(document, word) && ' ') + writtenLineOf(document, next, end) : ''
      const token = tokenIn(document, word)
      return {
        word: document.wordIds[word],
        sentence: sentenceOf(corpus, inCorpus) + 1,
        start: tokenStartsIn(document, inOwn).get(word) ?? 0,
        token,
        words: formsOfToken(document, word),
        left,
        right,
        direction: directionOf(left + token + right),
        translation: (project.hasTranslations && translationIn(fieldsAt(inCorpus))) || null,
        occurrences,
        suggestions,
      }
    })
}

/** In a share, the words outside it would no longer match those of the project that it goes back to. */
const changesIn = ({ settings }: Project, survey?: ProjectSurvey): ProjectSurvey['changes'] =>
  settings.ownShare ? [] : (survey?.changes ?? [])

export function divisionProgressOf(session: ReadingSession): DivisionProgress {
  const { project } = session
  const { last, recent } = surveysOf(session)
  const material = materialOf(project)
  return {
    answers: material.answers.length,
    changedTokens: sum(changesIn(project, last).map(({ count }) => count)),
    isUpToDate: last?.material === material,
    changesLittle: !!recent && recent.answers <= material.answers.length && recent.change < LITTLE_CHANGE,
  }
}

export const wordQuestionUseCases = {
  /**
   * It waits for the learner only when the last questions are used up. Otherwise the window is told when there are new ones.
   * @param watched Word ids. The answer says which of them are open, so that the window can follow an undo.
   */
  listWordQuestions: useCase(
    z.object({ count: z.int().min(1).max(QUEUE_LENGTH), watched: z.array(id).default([]) }),
    async (session, { count, watched }) => {
      if (questionsIn(session.project, surveysOf(session).last, 1).length > 0) renewSurvey(session)
      else await currentSurvey(session)
      const { project } = session
      const questions = questionsIn(project, surveysOf(session).last, count)
      return { ...divisionProgressOf(session), questions, open: watched.filter(opennessOf(project)) }
    },
  ),

  /** The most useful tokens to divide, given every answer so far. */
  nextWordQuestions: useCase(z.object({ count: z.int().min(1) }), async (session, { count }) => {
    const survey = await currentSurvey(session, count)
    if (divisionProgressOf(session).changesLittle)
      session.notice(
        `The last ${RECENT_ANSWERS} answers about words changed few tokens, so more will probably change little.`,
      )
    const hasLearned = mayHaveLearned(session.project)
    return questionsIn(session.project, survey, count).map(({ sentence, start, token, left, right, suggestions }) => ({
      sentence,
      start,
      token,
      left,
      right,
      suggestion: hasLearned ? suggestions[0].words : null,
    }))
  }),

  /** The token is not asked about again, and teaches nothing. */
  skipToken: useCase(z.object({ word: id }), ({ project }, { word }) => {
    const { document, word: own } = inDocument(project, requireWord(project, word))
    const { annotator, at } = signature(project)
    project.edit(`Skip "${tokenIn(document, own)}"`, () =>
      setMark(project, { about: 'words', word, annotator }, { mark: 'skipped', note: '', at }),
    )
  }),

  /** What `applyDivision` would change, the most frequent tokens first. It waits until every answer has been learned. */
  previewDivision: useCase(z.object(page), async (session, { first, count }) => {
    const survey = await currentSurvey(session)
    const changes = changesIn(session.project, survey)
    return { ...divisionProgressOf(session), total: changes.length, changes: changes.slice(first, first + count) }
  }),

  /** Divides every token that has nobody's work on it by what has been learned. @returns How many tokens changed. */
  applyDivision: useCase(nothing, async (session) => {
    if (session.project.settings.ownShare)
      throw badOption('A share cannot be divided again.', 'Send it back. Its answers then teach the whole project.')
    const survey = await currentSurvey(session)
    const { project } = session
    const { changedTokens } = divisionProgressOf(session)
    project.edit(`Divide ${counted(changedTokens, 'token')} as learned`, () => {
      if (materialOf(project) !== survey.material) documentHasChanged()
      applySurvey(project, survey)
    })
    return changedTokens
  }),
}
