// Every word's tag at one moment, with the run and the learner that it comes from.
import { InputError, type Place } from '../../errors'
import type { Prediction } from '../../learner/learn'
import type { Voting } from '../../mapping/naming'
import { derived } from '../../project/derived'
import { labelsByNumber, labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { type Tagging, tagWords } from '../../tagging/tagging'
import type { ReadingSession, Session } from '../session'
import type { BackgroundLearner } from './background-learner'
import { canLearn, type RunInUse, runInUse } from './run-in-use'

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
}

/** These default to the project's settings. */
export interface TaggingOptions {
  readonly learner?: boolean
  readonly voting?: Voting
}

/** From a word's number to a position in the tag set. */
const auditedTags = derived(
  (project: Project) => ({
    words: labelsInUse(project, 'tag').audited,
    tagOrder: project.tagOrder,
    findWord: project.findWord,
  }),
  ({ words, tagOrder, findWord }) =>
    labelsByNumber(findWord, { words, forms: [] }, (tag) => tagOrder.get(Number(tag)) ?? -1).ofWord,
)

/** Without a run, it has only the tags that people gave. One of each kind is kept. */
export const taggingOf = derived(
  (project: Project, run?: RunInUse, prediction?: Prediction) => {
    const { vocabulary, labels } = project
    return { vocabulary, labels, ofAudit: auditedTags(project), run, prediction }
  },
  ({ vocabulary, labels, ofAudit, run, prediction }) => tagWords(vocabulary, { ...labels, ofAudit }, run, prediction),
  { keep: 2 },
)

/** Without waiting for anything, so it can be read inside an edit. */
export function taggingNow({ project, model }: ReadingSession, options: TaggingOptions = {}): CurrentTagging {
  const { activeRun, settings } = project
  const { learner = settings.learner, voting = settings.voting } = options
  const run = activeRun && model.states && runInUse(project, activeRun, model.states, voting)
  const backgroundLearner = learner ? model.learner : undefined
  const prediction = run && canLearn(run) ? backgroundLearner?.prediction : undefined
  const tagging = taggingOf(project, run, prediction)
  return { project, run, backgroundLearner, prediction, tagging }
}

/**
 * For queries: it starts no work, and the learner may be a moment behind. The result agrees with the project until the
 * caller next awaits.
 */
export async function currentTaggingOf(session: ReadingSession, options: TaggingOptions = {}): Promise<CurrentTagging> {
  await session.model.awaitDecoding()
  return taggingNow(session, options)
}

/** For explicit requests: it does whatever work is needed for the tags to follow from every label. */
export async function updatedTaggingOf(session: Session, options: TaggingOptions = {}): Promise<CurrentTagging> {
  await session.model.update(options.learner ?? session.project.settings.learner)
  return taggingNow(session, options)
}

export type TrainedTagging = CurrentTagging & { readonly run: RunInUse }

export function requireRun({ run, ...rest }: CurrentTagging): TrainedTagging {
  if (run) return { ...rest, run }
  if (!rest.project.activeRun) throw notTrained()
  const [cause, remedy] = ['The run has not tagged the newest text yet.', 'Choose "Update the tags" in the status bar.']
  throw new InputError({ code: 'not-trained', cause, remedy })
}
