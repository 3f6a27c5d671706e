// What the learner finds in the raw text before it sees any label.
import { range } from '../../arrays'
import { bareWords } from '../../corpus/corpus'
import type { Words } from '../../corpus/forms'
import type { Job, RunningJobs } from '../../jobs/jobs'
import { CORES } from '../../jobs/pool'
import { SharedWork } from '../../jobs/shared-work'
import { CLUSTERINGS } from '../../classes/clusterings'
import { type Analysis, type ClassesFound } from '../../learner/analysis'
import { loadAnalysis, storeAnalysis } from '../../project/analyses'
import type { Project } from '../../project/project'
import { documentIdsOf } from '../../project/runs'

/** One analysis serves every run on a text. */
const ANALYSIS_SEED = 1
/** Each thread needs its own tables of the whole text. So a large text gets fewer threads, to save memory. */
const WORDS_ON_ALL_THREADS = 2_000_000

/** Finding the states or the spelling vectors takes about as long as this many clusterings. */
const LATER_STEP_PARTS = 10

async function analyseOnThreads(job: Job, words: Words): Promise<Analysis> {
  const threads = Math.min(CORES, CLUSTERINGS.length, Math.ceil(WORDS_ON_ALL_THREADS / words.formOf.length))
  const advance = (parts: number): void =>
    job.advance(job.status.done + parts, CLUSTERINGS.length + 2 * LATER_STEP_PARTS)
  advance(0)
  const input = { words, seed: ANALYSIS_SEED, nextPart: new Int32Array(new SharedArrayBuffer(4)) }
  const parts = await Promise.all(range(threads).map(() => job.runAside('analyse', input, () => advance(1))))
  const found: ClassesFound = { words, seed: ANALYSIS_SEED, classes: Object.assign({}, ...parts) }
  const states = job.runAside('analyseStates', found).finally(() => advance(LATER_STEP_PARTS))
  if (threads === 1) await states
  const vectors = job.runAside('analyseSpelling', found).finally(() => advance(LATER_STEP_PARTS))
  return Promise.all([states, vectors]).then(([own, vectors]) => ({ ...own, vectors }))
}

/** @param revision Of the text that a run studies. It serves later documents too, so adding one costs nothing. */
export const analysisOf = (project: Project, jobs: RunningJobs, revision: string): SharedWork<Analysis> =>
  new SharedWork(async (signal) => {
    const stored = loadAnalysis(project.database, revision)
    if (stored) return stored
    const words = bareWords(project.corpusOf(documentIdsOf(revision)))
    const analysis = await jobs.run('analyse', 'Studying the text', (job) => analyseOnThreads(job, words), { signal })
    if (!signal.aborted) storeAnalysis(project.database, revision, analysis)
    return analysis
  })
