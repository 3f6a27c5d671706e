// Simulates a user who answers every question with the gold tag, to show how accuracy grows with the number of answers.
import { z } from 'zod'
import { sum } from '../../arrays'
import { bareWords } from '../../corpus/corpus'
import { hasAnyTag } from '../../corpus/tag-set'
import { divisionOf } from '../../corpus/tokenised-text'
import { InputError } from '../../errors'
import { type LearningCurve, STRATEGIES } from '../../evaluation/simulation'
import { packLabel } from '../../knowledge/pack'
import { setting, type Simulation } from '../../project/settings'
import type { Session } from '../session'
import { kindOf } from '../text/material'
import { nothing, path, query, useCase } from '../use-case'
import { gatherKnowledge, runOptions } from '../model/training'

const simulationOptions = z.object({
  budget: z.int().min(1).max(100_000),
  errorRate: z.number().min(0).max(1).default(0),
  seed: runOptions.shape.seed,
})

async function simulate(
  session: Session,
  options: z.output<typeof simulationOptions>,
  references?: string[],
  map?: string,
): Promise<Simulation> {
  const { project } = session
  const { corpus, gold, interlinear } = project
  const goldWords = gold.filter((tag) => tag >= 0).length
  if (goldWords === 0) {
    const [cause, remedy] = [
      'A simulation needs gold tags to answer from, and this text has none.',
      'Import tagged text, with its tags as gold.',
    ]
    throw new InputError({ code: 'no-gold', cause, remedy })
  }
  const { knowledge } = await gatherKnowledge(session, references, map)
  const scenario = { ...options, words: bareWords(corpus), gold, knowledge, interlinear }
  const curves: LearningCurve[] = await session.jobs.run('simulate', 'Simulating', (job) =>
    // The learner takes longest by far, so its progress is the job's.
    Promise.all(
      STRATEGIES.map((strategy) =>
        job[strategy === 'learner' ? 'run' : 'runAside']('simulate', { scenario, strategy }),
      ),
    ),
  )
  const simulation = {
    ...options,
    curves,
    packs: knowledge.packs.map(packLabel),
    goldWords,
    words: gold.length,
    goldKind: project.settings.goldKind,
  }
  project.edit('Simulate a user', () => [setting('simulation', simulation)])
  return simulation
}

export const simulationUseCases = {
  /** Uses the packs that are switched on. */
  simulate: useCase(simulationOptions, (session, options) => simulate(session, options)),
  lastSimulation: query(nothing, ({ project }) => ({
    simulation: project.settings.simulation,
    hasGold: hasAnyTag(project.gold),
  })),
}

/** The documents that came divided into words answer the questions about their raw text. */
async function simulateWords(
  session: Session,
  options: z.output<typeof simulationOptions>,
): Promise<Pick<Simulation, 'budget' | 'seed' | 'errorRate' | 'words' | 'curves'>> {
  const { corpus, settings } = session.project
  const gold = corpus.documents.filter((document) => kindOf(document) !== 'raw').map(divisionOf)
  if (gold.length === 0) {
    const cause = 'A simulation needs a text that is already divided into words to answer from, and this one is not.'
    throw new InputError({ code: 'no-gold', cause, remedy: 'Give a treebank in CoNLL-U.' })
  }
  const { language, letters, abbreviations } = settings
  const scenario = { ...options, gold, tokenising: { language, letters, abbreviations } }
  const curve = await session.jobs.run('simulate', 'Simulating', (job) => job.run('simulateDivision', scenario))
  return { ...options, words: sum(gold.map(({ starts }) => starts.length)), curves: [curve] }
}

export const simulationFileUseCases = {
  simulateWords: useCase(simulationOptions, simulateWords),
  simulateWith: useCase(
    simulationOptions.extend({ knowledge: z.array(path).optional(), map: path.optional() }),
    (session, { knowledge, map, ...options }) => simulate(session, options, knowledge, map),
  ),
}
