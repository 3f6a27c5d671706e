// Simulates a user who answers every question with the gold tag, to show how accuracy grows with the number of answers.
import { z } from 'zod'
import { sum } from '../../arrays'
import type { Attribute } from '../../corpus/attributes'
import { bareWords } from '../../corpus/corpus'
import { hasAnyTag } from '../../corpus/tag-set'
import { divisionOf } from '../../corpus/tokenised-text'
import { InputError } from '../../errors'
import { MORPHOLOGY_STRATEGIES, type MorphologyScenario } from '../../evaluation/morphology-simulation'
import { type LearningCurve, type Scenario, STRATEGIES, type Strategy } from '../../evaluation/simulation'
import { packLabel } from '../../knowledge/pack'
import { setting, type Simulation } from '../../project/settings'
import { PLURALS } from '../../wording'
import { attribute } from '../annotation/values'
import type { Session } from '../session'
import { kindOf } from '../text/material'
import { nothing, path, query, useCase } from '../use-case'
import { gatherKnowledge, runOptions } from '../model/training'

const simulationOptions = z.object({
  budget: z.int().min(1).max(100_000),
  errorRate: z.number().min(0).max(1).default(0),
  seed: runOptions.shape.seed,
})

type SimulationOptions = z.output<typeof simulationOptions>

const noGold = (about: Attribute): InputError =>
  new InputError({
    code: 'no-gold',
    cause: `A simulation needs gold ${PLURALS[about]} to answer from, and this text has none.`,
    remedy: `Import a text that has them, with its ${PLURALS[about]} as gold.`,
  })

function curvesOf(session: Session, scenario: Scenario | MorphologyScenario): Promise<LearningCurve[]> {
  // The learner takes longest by far, so its progress is the job's.
  const runnerOf = (strategy: Strategy): 'run' | 'runAside' => (strategy === 'learner' ? 'run' : 'runAside')
  return session.jobs.run('simulate', 'Simulating', (job) =>
    Promise.all(
      'goldValues' in scenario
        ? MORPHOLOGY_STRATEGIES.map((strategy) => job[runnerOf(strategy)]('simulateValues', { scenario, strategy }))
        : STRATEGIES.map((strategy) => job[runnerOf(strategy)]('simulate', { scenario, strategy })),
    ),
  )
}

/** The project keeps the last simulation about tags, for the window to show. */
async function simulate(
  session: Session,
  options: SimulationOptions,
  { about = 'tag', packs, map }: { about?: Attribute; packs?: string[]; map?: string } = {},
): Promise<Simulation> {
  const { project } = session
  const { corpus, gold, interlinear } = project
  if (!hasAnyTag(gold)) throw noGold('tag')
  const goldValues = about === 'tag' ? undefined : project.goldValues(about)
  if (about !== 'tag' && !goldValues) throw noGold(about)
  const { knowledge } = await gatherKnowledge(session, packs, map)
  const scenario = { ...options, words: bareWords(corpus), gold, knowledge, interlinear }
  const simulation = {
    ...options,
    curves: await curvesOf(session, about !== 'tag' && goldValues ? { ...scenario, about, goldValues } : scenario),
    packs: knowledge.packs.map(packLabel),
    goldWords: (goldValues?.valueOf ?? gold).filter((value) => value >= 0).length,
    words: gold.length,
    goldKind: project.settings.goldKind,
  }
  if (about === 'tag') project.edit('Simulate a user', () => [setting('simulation', simulation)])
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
  options: SimulationOptions,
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
    simulationOptions.extend({ about: attribute, knowledge: z.array(path).optional(), map: path.optional() }),
    (session, { about, knowledge, map, ...options }) => simulate(session, options, { about, packs: knowledge, map }),
  ),
}
