// Undo and redo, and compacting, which deletes the history to make the file smaller.
import { statSync } from 'node:fs'
import { z } from 'zod'
import { listed, problemOf } from '../../errors'
import { dropHistory, experimentsOnLostText } from '../../project/compacting'
import { nextStep } from '../../project/edits'
import type { Project } from '../../project/project'
import { COMPACTING_WARNING, counted } from '../../wording'
import { badOption, id, nothing, query, useCase } from '../use-case'

const megabytes = (path: string): string =>
  `${((statSync(path, { throwIfNoEntry: false })?.size ?? 0) / 1e6).toFixed(1)} MB`

export const historyUseCases = {
  /**
   * @param step The step that the user was shown. If another has been made since, nothing is undone.
   * @returns The description of the step that was undone.
   */
  undo: useCase(z.union([nothing, z.object({ step: id })]), ({ project }, shown) => {
    if (shown && nextStep(project.database, 'undo')?.id !== shown.step)
      throw badOption('That is no longer the last change.', 'Use Edit → Undo to go back one change at a time.')
    return project.step('undo')?.description ?? null
  }),

  redo: useCase(nothing, ({ project }) => project.step('redo')?.description ?? null),
}

/** Undefined if compacting keeps every experiment. */
function describeLostExperiments(project: Project): string | undefined {
  const names = experimentsOnLostText(project).map(({ plan }) => `"${plan.design.name}"`)
  if (names.length === 0) return undefined
  return `${counted(names.length, 'experiment')} on text that has since been removed or replaced: ${listed(names)}`
}

/** Compacting cannot be undone, so the caller must ask the user first. */
export const compactingUseCases = {
  describeCompacting: query(nothing, ({ project }) => {
    const lost = describeLostExperiments(project)
    return COMPACTING_WARNING + (lost ? ` It also deletes ${lost}. To keep the results, save a report first.` : '')
  }),

  compactProject: useCase(nothing, (session) => {
    const { project, jobs } = session
    const { database } = project
    if (jobs.list().some(({ kind }) => kind === 'train'))
      throw badOption(
        'A project cannot be compacted while it is being trained.',
        'Wait for the training to end, or cancel it.',
      )
    const before = megabytes(database.path)
    const lost = database.write(() => {
      project.refresh()
      const experiments = describeLostExperiments(project)
      dropHistory(project)
      return experiments
    })
    project.reload()
    if (lost) session.notice(`Deleted ${lost}.`)
    try {
      database.execute('VACUUM')
      session.notice(
        `Deleted the undo history. The project file was ${before}, and is now ${megabytes(database.path)}.`,
      )
    } catch (error) {
      if (problemOf(error).code !== 'project-unavailable') throw error
      session.notice(
        'Deleted the undo history, but the file could not be made smaller, and may still contain deleted text. ' +
          `${problemOf(error).cause} Compact it again later.`,
      )
    }
  }),
}
