// What follows from the project's contents: the active run's states, its names, and every word's tag.
import { bareWords } from '../corpus/corpus'
import { InputError, type Place } from '../errors'
import type { WordStates } from '../hmm/model'
import { weighWords, weightsOver } from '../knowledge/weights'
import type { Mapping } from '../mapping/contingency'
import type { Project } from '../project/project'
import { loadModel, storeWordStates, type StoredRun } from '../project/runs'
import { type RunEvidence, type Tagging, tagWords } from '../tagging/tagging'
import type { Bench } from './bench'

export const notTrained = (place: Place = {}): InputError =>
  new InputError({ ...place, code: 'not-trained', cause: 'The project has no run yet.', remedy: 'Train first.' })

/** Decodes, and keeps, the documents that came after the run. */
export function statesOf(bench: Bench, run: StoredRun): Promise<WordStates> {
  const { project } = bench
  const { corpus, database } = project
  return project.memo(`states ${run.id}`, [corpus], async () => {
    const stored = project.storedStates(run, corpus)
    if (stored) return stored
    const input = { run: loadModel(database, run), words: bareWords(corpus) }
    const decoded = await bench.jobs.run('decode', 'Tagging new text', (job) => job.run('decode', input))
    database.write(() => storeWordStates(database, run.id, corpus, decoded))
    return decoded
  })
}

/** The names that the user chose, by state; null where the user took a name away. */
export function chosenNames(project: Project, run: StoredRun): Map<number, number | null> {
  return new Map(project.rows('state_names').flatMap((row) => (row.run === run.id ? [[row.state, row.tag]] : [])))
}

/** A name that the user chose wins over the one that the knowledge gave. */
export function mappingOf(project: Project, run: StoredRun): Mapping {
  return project.memo(`mapping ${run.id}`, [project.rows('state_names'), project.tags], () => {
    const chosen = chosenNames(project, run)
    return run.findings.givenNames.map((given, state) =>
      project.tagPosition(chosen.has(state) ? (chosen.get(state) ?? null) : (run.tagIds[given] ?? null)),
    )
  })
}

function evidenceOf(project: Project, run: StoredRun, words: WordStates): RunEvidence {
  const { corpus, tags } = project
  const asTrained = project.memo('weights as trained', [corpus, run], () => weighWords(corpus, run.knowledge))
  const weights = project.memo('weights', [asTrained, tags], () =>
    weightsOver(
      asTrained,
      run.tagIds.map((id) => project.tagPosition(id)),
      tags.length,
    ),
  )
  const mapping = mappingOf(project, run)
  return project.memo('evidence', [words, mapping, weights], () => ({ words, mapping, weights }))
}

export interface Situation {
  readonly project: Project
  readonly run: (StoredRun & RunEvidence) | undefined
  readonly tagging: Tagging
}

/** The project with everything derived from it, all of one moment. It stays so until the caller next awaits. */
export async function situationOf(bench: Bench): Promise<Situation> {
  for (;;) {
    const { project } = bench
    const { activeRun, corpus } = project
    const states = activeRun && (await statesOf(bench, activeRun))
    if (bench.project !== project || project.activeRun !== activeRun || project.corpus !== corpus) continue
    const evidence = activeRun && states && evidenceOf(project, activeRun, states)
    const { vocabulary, labels } = project
    const tagging = project.memo('tagging', [vocabulary, labels, evidence], () =>
      tagWords(vocabulary, labels, evidence),
    )
    return { project, run: activeRun && evidence && { ...activeRun, ...evidence }, tagging }
  }
}

export async function trainedSituationOf(bench: Bench): Promise<Situation & { run: NonNullable<Situation['run']> }> {
  const { run, ...rest } = await situationOf(bench)
  if (!run) throw notTrained()
  return { ...rest, run }
}
