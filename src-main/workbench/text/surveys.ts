// Learning where the words are, in the learner's thread.
import type { Material } from '../../division/material'
import { RECENT_ANSWERS, type Survey } from '../../division/survey'
import type { StoredDocument } from '../../project/documents'
import { changeWords } from '../../project/labels/changing-words'
import type { Project } from '../../project/project'
import type { ReadingSession, Session } from '../session'
import { materialOf } from './material'

export interface ProjectSurvey extends Survey {
  readonly material: Material
  /** Those of the material's texts. */
  readonly documents: readonly StoredDocument[]
  /** How many questions were asked for. */
  readonly count: number
}

interface Surveys {
  last?: ProjectSurvey
  running?: Promise<ProjectSurvey>
  /** With the number of answers at which it was measured. */
  recent?: { readonly change: number; readonly answers: number }
}

/** Long enough that a fast typist does not reach the end before there are new questions. */
export const QUEUE_LENGTH = 100
/** Measuring what the last answers changed takes a second learning, so it is done only after this many more. */
const ANSWERS_BETWEEN_MEASURES = 10

const surveysByProject = new WeakMap<Project, Surveys>()

export function surveysOf({ project }: ReadingSession): Surveys {
  const surveys = surveysByProject.get(project) ?? {}
  surveysByProject.set(project, surveys)
  return surveys
}

async function surveyNow(session: Session, count: number): Promise<ProjectSurvey> {
  const { project } = session
  const surveys = surveysOf(session)
  const material = materialOf(project)
  const { documents } = project.wholeText
  const answers = material.answers.length
  const since = answers - (surveys.recent?.answers ?? -Infinity)
  if (since < 0) surveys.recent = undefined
  const measuresRecentChange = answers >= 2 * RECENT_ANSWERS && (since < 0 || since >= ANSWERS_BETWEEN_MEASURES)
  const survey = await session.learnerThread.run('surveyWords', { material, count, measuresRecentChange })
  if (survey.recentChange !== undefined) surveys.recent = { change: survey.recentChange, answers }
  surveys.last = { ...survey, material, documents, count }
  return surveys.last
}

/** The survey of the project as it is when this resolves. */
export async function currentSurvey(session: Session, count = QUEUE_LENGTH): Promise<ProjectSurvey> {
  const { project } = session
  const surveys = surveysOf(session)
  for (;;) {
    if (session.project !== project) return currentSurvey(session, count)
    if (surveys.last?.material === materialOf(project) && surveys.last.count >= count) return surveys.last
    surveys.running ??= surveyNow(session, count).finally(() => (surveys.running = undefined))
    await surveys.running
    project.refresh()
  }
}

/** Starts a new survey if the last is out of date, and tells the window when it has ended. */
export function renewSurvey(session: Session): void {
  const surveys = surveysOf(session)
  if (surveys.running || surveys.last?.material === materialOf(session.project)) return
  surveys.running = surveyNow(session, QUEUE_LENGTH).finally(() => (surveys.running = undefined))
  // An error will happen again, and be reported, when someone waits for the survey.
  surveys.running.then(() => session.announceProgress()).catch(() => {})
}

/** Inside an edit: divides the whole text as the survey says. Its texts must be those that the project has now. */
export function applySurvey(project: Project, { divided }: Survey): void {
  const changes = project.wholeText.documents.flatMap((old, at) => {
    const next = divided[at]
    return next ? { old, next } : []
  })
  if (changes.length > 0) changeWords(project, changes)
}
