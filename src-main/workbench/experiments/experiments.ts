// The experiments of a project.
import { z } from 'zod'
import { LIMITS } from '../../errors'
import { type ExperimentDesign, MOST } from '../../experiments/design'
import { requestOf } from '../../experiments/plan'
import type { ExperimentSummary, RunCounts } from '../../experiments/summary'
import { PAPER_MAPPINGS } from '../../evaluation/scores'
import { FIGURES, writeFigure } from '../../formats/tables/figure-tables'
import { METHODS } from '../../hmm/run'
import { trainOnThreads } from '../../jobs/training'
import { storeExperiment, storeTrial, trialStatuses } from '../../project/experiments'
import { setting } from '../../project/settings'
import { revisionOf, storeRun, storeWordStates } from '../../project/runs'
import type { ReadingSession, Session } from '../session'
import { badOption, id, nothing, path, query, useCase } from '../use-case'
import { loadSpec, planningOf, size } from './from-files'
import { planExperiment, type Planning } from './planning'
import { findExperiment, finishedRun, openExperiment, summaryOf } from './results'
import { resumeExperiment } from './running'
import { saveFile } from '../files/saving'
import { formSchema } from '../form'
import { loadReportAssets, reportedComparison, reportHtml } from './report'
import { TagResolver } from '../knowledge/tag-resolver'
import { activateWithOwnPacks, findRun, type RunSummary, summariseRun } from '../model/runs'
import { runOptions } from '../model/training'

export interface ExperimentListing {
  readonly id: number
  readonly at: string
  /** As the user stated it. */
  readonly design: ExperimentDesign
  readonly counts: RunCounts
  /** The job that is running it. */
  readonly job: number | null
  /** The project's documents have changed since. The experiment keeps to those that it began with. */
  readonly isOutOfDate: boolean
  /** The names of its tags that have since been merged into others or deleted. The experiment keeps those too. */
  readonly formerTags: readonly string[]
}

const name = z.string().trim().min(1, 'A name is needed.').max(200)
const sizes = z.array(size).min(1, 'Give at least one size.').max(MOST.sizes).readonly()
const training = { states: runOptions.shape.states, iterations: runOptions.shape.iterations }

const constraintSet = z.object({
  name,
  packs: z.array(z.string().min(1)).readonly().default([]),
  keepCase: z.boolean().default(false),
  method: z.enum(METHODS).optional(),
  ...training,
  sizes: sizes.optional(),
})

const designForm = z.object({
  name,
  description: z.string().default(''),
  sizes,
  restarts: z.int().min(1).max(MOST.restarts),
  seed: z
    .int()
    .min(0)
    .max(LIMITS.seed - MOST.restarts)
    .default(1),
  method: z.enum(METHODS).default('plain'),
  ...training,
  baseline: name.optional(),
  sets: z.array(constraintSet).min(1, 'Give at least one constraint set.').max(MOST.sets).readonly(),
})

const DESIGN_FIELDS = {
  name: 'Name',
  sizes: 'Corpus sizes',
  restarts: 'Restarts',
  iterations: 'Iterations',
  seed: 'First seed',
  sets: 'Constraint sets',
}

async function create(session: Session, planning: Planning): Promise<number> {
  const { project } = session
  const documentIds = project.corpus.documents.map((document) => document.id)
  const plan = await planExperiment(session, planning)
  let created = 0
  project.edit(`Add the experiment ${plan.design.name}`, () => {
    const { ids: tagIds, added } = planning.resolver.commit(project.database)
    created = storeExperiment(project.database, { documentIds, tagIds, plan })
    return [...added, setting('experiments', [...project.settings.experiments, created])]
  })
  return created
}

const jobRunning = ({ jobs }: ReadingSession, experiment: number): number | null =>
  jobs.list().find(({ kind, subject }) => kind === 'experiment' && subject === experiment)?.id ?? null

function listingOf(session: ReadingSession, experiment: number): ExperimentListing {
  const { project } = session
  const { at, plan, documentIds, tagIds } = findExperiment(project, experiment)
  const ended = trialStatuses(project.database, experiment)
  const failed = ended.filter((trial) => trial.failed).length
  const pending = plan.cells.length * plan.design.restarts - ended.length
  return {
    id: experiment,
    at,
    design: plan.design,
    counts: { done: ended.length - failed, failed, pending },
    job: jobRunning(session, experiment),
    isOutOfDate: documentIds.join() !== revisionOf(project.corpus),
    formerTags: plan.tags.filter((_, position) => !project.tags.some((tag) => tag.id === tagIds[position])),
  }
}

const whichExperiment = z.object({ experiment: id })
/** The baseline is a position in the sets. */
const whichSummary = whichExperiment.extend({ baseline: id.optional() })

function summaryFor(
  { project }: ReadingSession,
  { experiment, baseline }: z.output<typeof whichSummary>,
): ExperimentSummary {
  const open = openExperiment(project, experiment)
  if ((baseline ?? 0) >= open.plan.design.sets.length) throw badOption('The baseline is not one of the sets.', '')
  return summaryOf(open, baseline)
}

const whichFigure = whichSummary.extend({ figure: z.enum(FIGURES) })

export const experimentUseCases = {
  listExperiments: query(nothing, (session) =>
    session.project.settings.experiments.map((own) => listingOf(session, own)),
  ),

  /** Copies the packs as they are now, and trains nothing. @returns Its id. */
  createExperiment: useCase(formSchema(designForm, DESIGN_FIELDS), (session, design) =>
    create(session, { design, resolver: new TagResolver(session.project.tags, []) }),
  ),

  /**
   * Trains what is pending or failed. Its job has the experiment as its subject, and advances as each run is saved.
   * Finishing the job lets the runs under way end, and starts no more.
   */
  runExperiment: useCase(whichExperiment.extend({ threads: runOptions.shape.threads }), async (session, options) => {
    const { experiment, threads } = options
    const { project } = session
    if (jobRunning(session, experiment) !== null) throw badOption('This experiment is running already.', '')
    const open = openExperiment(project, experiment)
    await resumeExperiment(session, open, {
      outcomes: open.outcomes,
      threads,
      subject: experiment,
      save: (run, outcome) => storeTrial(project.database, experiment, run.number, outcome),
    })
  }),

  /** It can be undone, results and all. */
  deleteExperiment: useCase(whichExperiment, (session, { experiment }) => {
    const { project } = session
    const { design } = findExperiment(project, experiment).plan
    const step = project.edit(`Delete the experiment ${design.name}`, () => [
      setting(
        'experiments',
        project.settings.experiments.filter((other) => other !== experiment),
      ),
    ])
    session.noticeDeletion(step, `Deleted the experiment ${design.name}.`)
  }),

  summariseExperiment: query(whichSummary, summaryFor),

  /** Trains the run again from its seed, which gives the same model, and decodes any text beyond its size. */
  activateExperimentRun: useCase(whichExperiment.extend({ run: id }), async (session, input): Promise<RunSummary> => {
    const { project } = session
    const open = openExperiment(project, input.experiment)
    const request = requestOf(open.plan, open.portions, finishedRun(open.plan, open.outcomes, input.run))
    const run = await session.jobs.run('train', 'Training', (job) => trainOnThreads(job, request))
    let runId = 0
    project.edit(`Use run ${input.run} of ${open.plan.design.name}`, () => {
      runId = storeRun(project.database, run, open.corpus, open.tagIds)
      if (run.words.states.length === open.corpus.formOf.length)
        storeWordStates(project.database, runId, open.corpus, run.words, 'training')
      activateWithOwnPacks(project, runId)
    })
    return summariseRun(project, findRun(project, runId))
  }),
}

export const experimentFileUseCases = {
  /** As `createExperiment`, from a file. It runs on the project's text, whatever corpus the file names. */
  importExperiment: useCase(z.object({ path }), async (session, { path }) => {
    const spec = await loadSpec(session, path)
    const created = await create(session, await planningOf(session, spec))
    if (spec.source.corpus.length > 0) session.notice("The experiment runs on this project's text, not its own corpus.")
    return created
  }),

  saveFigure: useCase(whichFigure.extend({ path }), (session, which) =>
    saveFile(session, which.path, writeFigure(summaryFor(session, which), which.figure)),
  ),

  /** `runs` are the two that the report compares. It opens with `shown`, whose size is a label. */
  saveReport: useCase(
    whichSummary.extend({
      runs: z.tuple([id, id]).readonly().optional(),
      shown: z.object({ mapping: z.enum(PAPER_MAPPINGS), size: z.string().optional() }).optional(),
      path,
    }),
    async (session, which) => {
      const summary = summaryFor(session, which)
      const comparison = reportedComparison(openExperiment(session.project, which.experiment), summary, which.runs)
      await saveFile(session, which.path, reportHtml(summary, comparison, await loadReportAssets(), which.shown))
    },
  ),
}
