// What the learner finds in the raw text before it sees any label.
import { range } from '../../arrays'
import { bareWords } from '../../corpus/corpus'
import type { RunningJobs } from '../../jobs/jobs'
import { CORES } from '../../jobs/pool'
import { SharedWork } from '../../jobs/shared-work'
import { type Analysis, ANALYSIS_PARTS } from '../../learner/analysis'
import { loadAnalysis, storeAnalysis } from '../../project/analyses'
import type { Project } from '../../project/project'
import { documentIdsOf } from '../../project/runs'

/** One analysis serves every run on a text. */
const ANALYSIS_SEED = 1
/** Each thread needs its own tables of the whole text. So a large text gets fewer threads, to save memory. */
const WORDS_ON_ALL_THREADS = 2_000_000

/** @param revision Of the text that a run studies. It serves later documents too, so adding one costs nothing. */
export const analysisOf = (project: Project, jobs: RunningJobs, revision: string): SharedWork<Analysis> =>
  new SharedWork(async (signal) => {
    const stored = loadAnalysis(project.database, revision)
    if (stored) return stored
    const words = bareWords(project.corpusOf(documentIdsOf(revision)))
    const [seed, steps] = [ANALYSIS_SEED, ANALYSIS_PARTS.length + 1]
    const analysis = await jobs.run(
      'analyse',
      'Studying the text',
      async (job) => {
        job.advance(0, steps)
        const threads = Math.min(CORES, ANALYSIS_PARTS.length, Math.ceil(WORDS_ON_ALL_THREADS / words.formOf.length))
        const input = { words, seed, nextPart: new Int32Array(new SharedArrayBuffer(4)) }
        const parts = await Promise.all(
          range(threads).map(() => job.runAside('analyse', input, () => job.advance(job.status.done + 1, steps))),
        )
        return job.runAside('finishAnalysis', { words, seed, parts })
      },
      { signal },
    )
    if (!signal.aborted) storeAnalysis(project.database, revision, analysis)
    return analysis
  })
