import { z } from 'zod'
import { bareWords } from '../../corpus/corpus'
import { namesOf } from '../../corpus/tag-set'
import { LIMITS } from '../../errors'
import { DECODINGS } from '../../hmm/model'
import {
  DEFAULT_ITERATIONS,
  defaultSettings,
  defaultStateCount,
  type Method,
  METHODS,
  type RunSettings,
} from '../../hmm/run'
import { trainOnThreads } from '../../jobs/training'
import { type Knowledge, type Pack } from '../../knowledge/pack'
import type { Assignment } from '../../project/tables'
import { storeRun, storeWordStates } from '../../project/runs'
import { counted } from '../../wording'
import type { Session } from '../session'
import { badOption, nothing, path, query, useCase } from '../use-case'
import { switchRow } from '../knowledge/pack-editing'
import { enabledPacksOf, loadPack, packsOf, packFinderOf } from '../knowledge/packs'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'
import { activateWithOwnPacks, activating, findRun, type RunSummary, summariseRun } from './runs'

export const runOptions = z.object({
  method: z.enum(METHODS).default('guided'),
  keepCase: z.boolean().default(false),
  states: z.int().min(1).max(LIMITS.states).optional(),
  iterations: z.int().min(0).max(LIMITS.iterations).optional(),
  tolerance: z.number().min(0).max(1).optional(),
  seed: z.int().min(0).max(LIMITS.seed).default(1),
  decoding: z.enum(DECODINGS).default('posterior'),
  threads: z.int().min(1).optional(),
})

export function settingsOf(options: z.output<typeof runOptions>, tagCount: number, hasKnowledge: boolean): RunSettings {
  const { method, keepCase, tolerance, seed, decoding } = options
  const defaults = defaultSettings(method, tagCount, seed)
  const { states: stateCount = defaults.stateCount, iterations = defaults.iterations } = options
  if (method === 'plain' && hasKnowledge && stateCount !== tagCount) {
    throw badOption(
      `Under knowledge, a plain run has one state for each of the ${tagCount} tags, not ${stateCount}.`,
      'Leave out the number of states, or train without knowledge.',
    )
  }
  return {
    method,
    stateCount,
    iterations,
    tolerance,
    seed,
    keepCase,
    decoding,
    vectorClassCount: defaults.vectorClassCount,
  }
}

interface Training {
  readonly options: z.output<typeof runOptions>
  readonly references?: readonly string[]
  readonly map?: string
  /** The rows that switch on the packs that it is trained with, in the same edit. */
  readonly switching?: () => Assignment[]
}

/** @param references Packs by name or file; by default, those switched on. */
export async function gatherKnowledge(
  session: Session,
  references?: readonly string[],
  map?: string,
): Promise<{ knowledge: Knowledge; resolver: TagResolver }> {
  const { project } = session
  const resolver = new TagResolver(project.tags, await loadTagMap(session, map))
  const findNamedPack = packFinderOf(project, project.corpus, project.gold)
  const packs: Pack[] = []
  for (const reference of new Set(references ?? enabledPacksOf(project).map(({ name }) => name))) {
    const { pack, notes } = await loadPack(session, reference, findNamedPack, resolver, '.')
    for (const note of notes) session.notice(note)
    packs.push(pack)
  }
  return { knowledge: { tags: namesOf(resolver.tags), packs }, resolver }
}

async function train(session: Session, { options, references, map, switching }: Training): Promise<RunSummary> {
  const { project } = session
  const { wholeText: corpus, database } = project
  const { knowledge, resolver } = await gatherKnowledge(session, references, map)
  const settings = settingsOf(options, knowledge.tags.length, knowledge.packs.length > 0)
  const run = await session.jobs.run('train', 'Training', (job) =>
    trainOnThreads(job, { words: bareWords(corpus), knowledge, settings }, options.threads),
  )

  let runId = 0
  project.edit('Train a run', () => {
    const { ids, added } = resolver.commit(database)
    runId = storeRun(database, run, corpus, ids)
    storeWordStates(database, runId, corpus, run.words, 'training')
    project.write([...added, ...(switching?.() ?? [])])
    if (references && !switching) activateWithOwnPacks(project, runId)
    else project.write(activating(project, runId))
  })
  const { conflictCount } = run.findings
  if (conflictCount > 0) {
    session.notice(
      `Hard rules contradict each other on ${counted(conflictCount, 'word')}, and were set aside for those.`,
    )
  }
  return summariseRun(project, findRun(project, runId))
}

export const trainingUseCases = {
  /** Trains under some of the project's packs, which become the ones that are switched on. */
  train: useCase(runOptions.extend({ packs: z.array(z.string()) }), (session, { packs: chosen, ...options }) => {
    const { project } = session
    const names = packsOf(project).map(({ pack }) => pack.name)
    const switched = packsOf(project).filter(({ enabled, pack }) => enabled !== chosen.includes(pack.name))
    // The packs may be edited while it trains, so the rows are made afterwards, from the packs as they are then.
    const switching = (): Assignment[] =>
      switched.flatMap(({ enabled, pack: { name } }) =>
        packsOf(project).some(({ pack }) => pack.name === name) ? switchRow(project, name, !enabled) : [],
      )
    return train(session, { options, references: names.filter((name) => chosen.includes(name)), switching })
  }),

  trainingDefaults: query(nothing, ({ project }) => {
    const of = (method: Method): { states: number; iterations: number } => ({
      states: defaultStateCount(method, project.tags.length),
      iterations: DEFAULT_ITERATIONS[method],
    })
    return { guided: of('guided'), plain: of('plain') }
  }),
}

export const trainingFileUseCases = {
  /** As `train`, but packs may be files, and what is switched on stays as it is. */
  trainWith: useCase(
    runOptions.extend({ knowledge: z.array(path).optional(), map: path.optional() }),
    (session, { knowledge, map, ...options }) => train(session, { options, references: knowledge, map }),
  ),
}
