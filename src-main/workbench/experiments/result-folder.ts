// An experiment's results as files, so that shards on several machines can be copied together.
import { createHash } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { type ExperimentPlan, type PlannedRun, runsOf } from '../../experiments/plan'
import { type Portion, tagsIn } from '../../experiments/portion'
import type { TrialOutcome } from '../../experiments/trial'
import { readTrial, writeTrial } from '../../formats/definitions/trial-file'
import type { Pack } from '../../knowledge/pack'
import { exists, loadFile } from '../files/reading'
import { withFile } from '../files/problems'
import { writeWhole } from '../files/saving'
import { asFirstHashed } from './first-run-names'

function digestOf(...parts: (string | NodeJS.ArrayBufferView)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex')
}

/** Names and descriptions change no result. */
const effectOf = ({ strength, rules }: Pack): unknown =>
  rules.map((rule) => [rule.kind, rule.tags, rule.match, rule.extend, rule.strength ?? strength])

/**
 * A run's file is named after all that decides its result. So a result is never taken for that of another text or pack,
 * and an experiment that gains a set or more restarts keeps the runs that it has.
 */
export class ResultFolder {
  readonly #folder: string
  readonly #plan: ExperimentPlan
  /** For each cell, the digests that its files may be named after. New files get the first. */
  readonly #cellDigests: readonly string[][]

  constructor(output: string, plan: ExperimentPlan, portions: readonly Portion[], gold: Int16Array) {
    this.#folder = join(output, 'runs')
    this.#plan = plan
    const texts = portions.map((portion) => {
      const { language, forms, formOf, sentenceStarts } = portion.words
      return digestOf(JSON.stringify([language, forms, plan.tags]), formOf, sentenceStarts, tagsIn(portion, gold))
    })
    this.#cellDigests = plan.cells.map(({ size, packs, settings: { seed, ...settings } }) =>
      [packs.map(effectOf), packs.map(asFirstHashed)].map((knowledge) =>
        digestOf(texts[size], JSON.stringify([knowledge, settings])).slice(0, 16),
      ),
    )
  }

  async create(): Promise<void> {
    await withFile(this.#folder, () => mkdir(this.#folder, { recursive: true }))
  }

  save(run: PlannedRun, outcome: TrialOutcome): Promise<void> {
    const [path] = this.#pathsOf(run)
    return withFile(path, () => writeWhole(path, writeTrial(outcome)))
  }

  /** By run number. */
  async load(): Promise<Map<number, TrialOutcome>> {
    const outcomes = new Map<number, TrialOutcome>()
    for (const run of runsOf(this.#plan)) {
      for (const path of this.#pathsOf(run)) {
        const outcome = (await exists(path)) && readTrial(new TextDecoder().decode((await loadFile(path)).bytes))
        if (outcome && !outcomes.has(run.number)) outcomes.set(run.number, outcome)
      }
    }
    return outcomes
  }

  #pathsOf({ cell, restart }: PlannedRun): string[] {
    const seed = this.#plan.design.seed + restart
    return this.#cellDigests[cell].map((digest) => join(this.#folder, `${digest}-seed-${seed}.json`))
  }
}
