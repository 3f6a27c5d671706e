// The project's runs: listing them, choosing the active one, and deleting them.
import { z } from 'zod'
import { InputError } from '../../errors'
import type { RunFindings, RunSettings } from '../../hmm/run'
import type { Pack } from '../../knowledge/pack'
import { derived } from '../../project/derived'
import type { Project } from '../../project/project'
import { documentIdsOf, hasLostItsText, type RunHeader } from '../../project/runs'
import { setting } from '../../project/settings'
import type { Assignment } from '../../project/tables'
import { digestOf } from '../files/input-files'
import { enabledPacksOf } from '../knowledge/packs'
import { id, nothing, query, useCase } from '../use-case'

export interface RunSummary extends RunSettings, Omit<RunFindings, 'bindings' | 'givenNames'> {
  readonly id: number
  readonly at: string
  readonly packs: readonly string[]
  readonly usesGold: boolean
  /** The text has changed since it was trained. */
  readonly isOutOfDate: boolean
}

export function findRun(project: Project, runId: number): RunHeader {
  const run = project.runs.find((stored) => stored.id === runId)
  if (run) return run
  throw new InputError({ code: 'unknown-run', cause: `The project has no run ${runId}.`, remedy: 'Choose another.' })
}

/** Their order does not matter, nor which of them are background text. */
function hasSameDocuments(revision: string, project: Project): boolean {
  const trained = new Set(documentIdsOf(revision))
  const rows = project.rows('corpus')
  return rows.length === trained.size && rows.every(({ document }) => trained.has(document))
}

export function summariseRun(
  project: Project,
  { id, at, settings, findings, packs, usesGold, revision }: RunHeader,
): RunSummary {
  const { curve, stopReason, logLikelihood, labelEntropy, conflictCount, seconds } = findings
  return {
    ...settings,
    id,
    at,
    packs,
    usesGold,
    curve,
    stopReason,
    logLikelihood,
    labelEntropy,
    conflictCount,
    seconds,
    isOutOfDate: hasLostItsText(revision) || !hasSameDocuments(revision, project),
  }
}

/** All that matters to training, so that a new name for a pack, a rule or a tag is no change. */
function effectOf(packs: readonly Pack[], idOf: (tag: string) => number): string {
  const effects = packs.flatMap((pack) => {
    const rules = pack.rules.flatMap(({ kind, tags, match, extend, strength = pack.strength }) => {
      const ids = [...new Set(tags.map(idOf))].filter((id) => id >= 0).sort()
      return ids.length > 0 ? JSON.stringify([kind, ids, match, extend, strength]) : []
    })
    return rules.length > 0 ? rules.sort().join() : []
  })
  return effects.sort().join('\n')
}

/** Undefined if the packs that are switched on say the same as those that the active run was trained with. */
const digestOfOtherPacks = derived(
  (project: Project) => {
    const { activeRun, tags, tagOrder } = project
    return { run: activeRun, enabled: enabledPacksOf(project), tags, tagOrder }
  },
  ({ run, enabled, tags, tagOrder }): string | undefined => {
    if (!run) return undefined
    const idThen = (tag: string): number =>
      tags[tagOrder.get(run.tagIds[run.knowledge.tags.indexOf(tag)]) ?? -1]?.id ?? -1
    const effect = effectOf(enabled, (tag) => tags.find(({ name }) => name === tag)?.id ?? -1)
    return effect === effectOf(run.knowledge.packs, idThen) ? undefined : digestOf(effect)
  },
)

/** Whether the packs that are switched on have changed since the active run was trained, and it lacks that change. */
export function hasOtherKnowledge(project: Project): boolean {
  const { activeRun, packsPassedOver } = project.settings
  const digest = digestOfOtherPacks(project)
  return digest !== undefined && digest !== packsPassedOver.find(({ run }) => run === activeRun)?.digest
}

/**
 * Inside an edit: activates a new run whose packs were chosen apart from those that are switched on. That they differ is
 * recorded, so that it is not taken for a change of the knowledge.
 */
export function activateWithOwnPacks(project: Project, run: number): void {
  project.write(activating(project, run))
  const digest = digestOfOtherPacks(project)
  if (digest === undefined) return
  const others = project.settings.packsPassedOver.filter((own) => own.run !== run)
  project.write([setting('packsPassedOver', [...others, { run, digest }])])
}

/** Inside an edit: the rows that make a run the active one. */
export function activating({ settings: { activeRun } }: Project, run: number): Assignment[] {
  return run === activeRun ? [] : [setting('activeRun', run), setting('previousRun', activeRun)]
}

export const runUseCases = {
  listRuns: query(nothing, ({ project }) => project.runs.map((run) => summariseRun(project, run))),

  activateRun: useCase(z.object({ run: id }), ({ project }, { run }) => {
    project.edit(`Switch to run ${run}`, () => activating(project, findRun(project, run).id))
  }),

  /** If it is the active one, the one that was active before takes its place, or else the latest. */
  deleteRun: useCase(z.object({ run: id }), (session, { run }) => {
    const { project } = session
    const step = project.edit(`Delete run ${run}`, () => {
      const { activeRun, previousRun, deletedRuns } = project.settings
      const deletion = setting('deletedRuns', [...deletedRuns, findRun(project, run).id])
      if (run !== activeRun) return [deletion]
      const others = project.runs.map(({ id }) => id).filter((other) => other !== run)
      const next = others.find((other) => other === previousRun) ?? others.at(-1) ?? null
      return [deletion, setting('activeRun', next), setting('previousRun', null)]
    })
    session.noticeDeletion(step, `Deleted run ${run}.`)
  }),
}
