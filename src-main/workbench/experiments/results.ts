// An experiment of the project, with its text and its results so far.
import { hasAnyTag, hueAt } from '../../corpus/tag-set'
import { InputError } from '../../errors'
import { Assessor, type FinishedRun, type Reference } from '../../experiments/assessor'
import type { ShownTag } from '../../experiments/comparison'
import { type ExperimentPlan, runsOf } from '../../experiments/plan'
import { summarise } from '../../experiments/summarise'
import type { ExperimentSummary } from '../../experiments/summary'
import { isFinished, type TrialOutcome } from '../../experiments/trial'
import { loadExperiment, loadTrial, type StoredExperiment, trialStatuses } from '../../project/experiments'
import { goldOf } from '../../project/gold'
import type { Project, StoredCorpus } from '../../project/project'
import { auditedTagsOf } from '../evaluation/audit-sample'
import { portionsOf } from './planning'
import type { Setup } from './running'
import { byContents, derived } from '../../project/derived'

export interface OpenExperiment extends StoredExperiment, Setup {
  readonly corpus: StoredCorpus
  /** The plan's tags, each under its present name or, if it has been merged or deleted, under the name that it had. */
  readonly tags: readonly ShownTag[]
  readonly assessor: Assessor
  /** By run number. */
  readonly outcomes: Map<number, TrialOutcome>
}

/** A plan holds its packs, which may be whole dictionaries, so only a few are kept. */
const storedExperiment = derived(
  ({ database }: Project, id: number) => ({ database, id }),
  ({ database, id }) => loadExperiment(database, id),
  { keep: 10 },
)

export function findExperiment(project: Project, id: number): StoredExperiment {
  if (project.settings.experiments.includes(id)) return storedExperiment(project, id)
  const cause = `The project has no experiment ${id}.`
  throw new InputError({ code: 'unknown-experiment', cause, remedy: 'Choose another.' })
}

/** Only the experiment that was last opened is kept in memory. The project is where its documents are read from. */
const experimentWithText = derived(
  (project: Project, id: number) => {
    const { tags, tagOrder, settings } = project
    return {
      project,
      id,
      tags,
      tagOrder,
      auditAnswers: byContents(auditedTagsOf(project)),
      goldKind: settings.goldKind,
    }
  },
  ({ project, id, tags, tagOrder, auditAnswers, goldKind }): OpenExperiment => {
    const stored = findExperiment(project, id)
    const { plan, tagIds } = stored
    // A tag that was merged away before the experiment is found through the one that took its place.
    const positionOf = (tag: number | null): number =>
      tagIds.lastIndexOf(tag !== null && tagIds.includes(tag) ? tag : tags[tagOrder.get(tag) ?? -1]?.id)
    const corpus = project.corpusOf(stored.documentIds)
    const gold = goldOf(project.database, corpus, positionOf)
    const portions = portionsOf(corpus, gold, plan.sizes)
    const reference: Reference = hasAnyTag(gold)
      ? { kind: goldKind, tagOf: gold }
      : {
          kind: 'audit',
          tagOf: Int16Array.from(corpus.wordIds, (word) =>
            auditAnswers.has(word) ? positionOf(auditAnswers.get(word) ?? null) : -1,
          ),
        }
    const assessor = new Assessor(plan, portions, reference)
    const shown = plan.tags.map((name, at): ShownTag => {
      const successor = tags.at(tagOrder.get(tagIds[at]) ?? tags.length)
      if (successor?.id === tagIds[at]) return successor
      return { name, hue: hueAt(at), description: successor ? `Now merged into ${successor.name}` : 'Now deleted' }
    })
    return { ...stored, corpus, gold, portions, tags: shown, assessor, outcomes: new Map() }
  },
)

export function openExperiment(project: Project, id: number): OpenExperiment {
  const { database } = project
  const experiment = experimentWithText(project, findExperiment(project, id).id)
  for (const { run } of trialStatuses(database, id)) {
    // A failed run may have been tried again since.
    const outcome = !isFinished(experiment.outcomes.get(run)) && loadTrial(database, id, run)
    if (outcome) experiment.outcomes.set(run, outcome)
  }
  return experiment
}

export const summaryOf = ({ assessor, outcomes }: OpenExperiment, baseline?: number): ExperimentSummary =>
  summarise(assessor, outcomes, baseline)

export function finishedRun(
  plan: ExperimentPlan,
  outcomes: ReadonlyMap<number, TrialOutcome>,
  number: number,
): FinishedRun {
  const outcome = outcomes.get(number)
  if (isFinished(outcome)) return { ...runsOf(plan)[number - 1], ...outcome.value }
  const cause = `The experiment has no finished run ${number}.`
  throw new InputError({ code: 'unknown-run', cause, remedy: 'Choose another, or run the experiment to its end.' })
}
