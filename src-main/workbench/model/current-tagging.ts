// Every word's tag at one moment, with the run and the learner that it comes from.
import { InputError, type Place } from '../../errors'
import type { Prediction } from '../../learner/learn'
import type { Voting } from '../../mapping/naming'
import { type Guesses, type Morphology, MORPHOLOGY, type MorphologyAttribute } from '../../morphology/guesses'
import type { Project } from '../../project/project'
import type { Tagging } from '../../tagging/tagging'
import type { ReadingSession, Session } from '../session'
import type { BackgroundLearner } from './background-learner'
import { taggingOf } from './project-tags'
import { renewRun } from './renewing'
import { canLearn, type RunInUse, runInUse } from './run-in-use'
import { isTaught } from './value-training'

export const notTrained = (place: Place = {}): InputError =>
  new InputError({ ...place, code: 'not-trained', cause: 'The project has no run yet.', remedy: 'Train first.' })

export interface CurrentTagging {
  readonly project: Project
  /** Undefined without an active run, and while it has not decoded all the text. */
  readonly run: RunInUse | undefined
  /** Undefined while the learner is switched off. */
  readonly backgroundLearner: BackgroundLearner | undefined
  readonly prediction: Prediction | undefined
  readonly tagging: Tagging
  /** The learner's latest lemmas and features. `valuesIn` joins them with the labels. */
  readonly guesses: Morphology<Guesses>
}

/** These default to the project's settings. */
export interface TaggingOptions {
  readonly learner?: boolean
  readonly voting?: Voting
  /** The attributes besides the tag that a request waits for. By default, all. */
  readonly awaits?: readonly MorphologyAttribute[]
}

/** Without waiting for anything, so it can be read inside an edit. */
export function taggingNow({ project, model }: ReadingSession, options: TaggingOptions = {}): CurrentTagging {
  const { activeRun, settings } = project
  const { learner = settings.learner, voting = settings.voting } = options
  const run = activeRun && model.states && runInUse(project, activeRun, model.states, voting)
  const backgroundLearner = learner ? model.learner : undefined
  const prediction = run && canLearn(run) ? backgroundLearner?.prediction : undefined
  const tagging = taggingOf(project, run, prediction)
  const [lemma, features] = MORPHOLOGY.map((about) =>
    run && isTaught(project, about) ? backgroundLearner?.guesses[about] : undefined,
  )
  return { project, run, backgroundLearner, prediction, tagging, guesses: { lemma, features } }
}

/**
 * For queries: it starts no work, and the learner may be a moment behind. The result agrees with the project until the
 * caller next awaits.
 */
export async function currentTaggingOf(session: ReadingSession, options: TaggingOptions = {}): Promise<CurrentTagging> {
  await session.model.awaitDecoding()
  return taggingNow(session, options)
}

/** For explicit requests: it does whatever work is needed for the tags and the guesses to follow from every label. */
export async function updatedTaggingOf(session: Session, options: TaggingOptions = {}): Promise<CurrentTagging> {
  await renewRun(session)
  await session.model.update(options.learner ?? session.project.settings.learner, options.awaits)
  return taggingNow(session, options)
}

export type TrainedTagging = CurrentTagging & { readonly run: RunInUse }

export function requireRun({ run, ...rest }: CurrentTagging): TrainedTagging {
  if (run) return { ...rest, run }
  if (!rest.project.activeRun) throw notTrained()
  const [cause, remedy] = ['The run has not tagged the newest text yet.', 'Choose "Update the tags" in the status bar.']
  throw new InputError({ code: 'not-trained', cause, remedy })
}
