// Reads all the data that the views need, so that damage is found when the project opens and not during the work.
import { LIMITS } from '../errors'
import { loadExperiment } from './experiments'
import { loadGold } from './gold'
import type { Project } from './project'
import { loadWordStates } from './runs'
import { checkStored, parseStored, STORED } from './stored'

const UNSOUND_LABEL = `
  SELECT 1 FROM labels WHERE CASE about
    WHEN 'tag' THEN value NOT IN (SELECT id FROM tags) OR typeof(value) = 'text'
    WHEN 'opening' THEN value NOT IN (0, 1)
    ELSE typeof(value) != 'text'
  END LIMIT 1`

/** Parameters and the history are large and seldom needed, so they are checked when they are read. */
export function checkContents(project: Project): void {
  const { database, tags, settings, runs } = project
  const documentIds = project.rows('corpus').map(({ document }) => document)
  checkStored(database, STORED.documentIds.safeParse(documentIds).success)
  checkStored(database, tags.length > 0 && tags.length <= LIMITS.tags)
  checkStored(
    database,
    project.rows('corpus').some(({ background }) => background === 0),
  )
  checkStored(database, !database.get(UNSOUND_LABEL))
  const { wholeText: corpus, activeRun } = project
  for (const document of corpus.documents) loadGold(database, document)
  if (activeRun) for (const document of corpus.documents) loadWordStates(database, activeRun, document)
  checkStored(database, !activeRun || runs.some(({ id }) => id === activeRun.id))
  for (const { run, state } of project.rows('state_names')) {
    if (settings.deletedRuns.includes(run)) continue
    checkStored(database, state >= 0 && state < (runs.find(({ id }) => id === run)?.settings.stateCount ?? 0))
  }
  for (const { body } of project.rows('packs')) if (body !== null) parseStored(database, STORED.pack, body)
  for (const id of settings.experiments) loadExperiment(database, id)
}
