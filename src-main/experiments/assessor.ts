import { type PartialMapping, partialMappings, revealingOrder } from '../evaluation/partial-mapping'
import { type Exclusion, exclusionOf, type Scores, scoresOf, vMeasureOf } from '../evaluation/scores'
import { labelEntropy, weighWords } from '../knowledge/weights'
import { type Contingency, contingencyOf } from '../mapping/contingency'
import { type ExperimentPlan, type PlannedRun, settingsOfRun } from './plan'
import { type Portion, tagsIn } from './portion'
import type { ReferenceKind } from './summary'
import type { Trial } from './trial'

export interface Reference {
  readonly kind: ReferenceKind
  /** [words of the whole text]: a position in the plan's tags, or −1. Any number of words may have none. */
  readonly tagOf: Int16Array
}

export interface FinishedRun extends PlannedRun, Trial {}

export interface KnowledgeFacts {
  readonly labelEntropy: number
  readonly conflictCount: number
  readonly exclusion: Exclusion | null
}

export interface Assessment {
  readonly scores: Scores
  readonly partial: readonly PartialMapping[]
}

/** Measures an experiment's runs against one reference. It remembers, so that each new result costs only itself. */
export class Assessor {
  readonly plan: ExperimentPlan
  readonly portions: readonly Portion[]
  readonly kind: ReferenceKind
  /** For each size, the reference tags of its words and how many have one. */
  readonly references: readonly Int16Array[]
  readonly scoredWords: readonly number[]
  readonly #known = new Map<string, unknown>()

  constructor(plan: ExperimentPlan, portions: readonly Portion[], { kind, tagOf }: Reference) {
    this.plan = plan
    this.portions = portions
    this.kind = kind
    this.references = portions.map((portion) => tagsIn(portion, tagOf))
    this.scoredWords = this.references.map((tags) => tags.filter((tag) => tag >= 0).length)
  }

  knowledgeOf(cell: number): KnowledgeFacts {
    return this.#once(`knowledge ${cell}`, () => {
      const { size, packs } = this.plan.cells[cell]
      const weights = weighWords(this.portions[size].words, { tags: this.plan.tags, packs })
      const exclusion = this.scoredWords[size] > 0 ? exclusionOf(weights, this.references[size]) : null
      return { labelEntropy: labelEntropy(weights), conflictCount: weights.conflictCount, exclusion }
    })
  }

  /** Null if none of the run's words has a reference tag. */
  contingencyOf({ cell, states }: FinishedRun): Contingency | null {
    const { size, settings } = this.plan.cells[cell]
    if (this.scoredWords[size] === 0) return null
    return contingencyOf(states, settings.stateCount, this.references[size], this.plan.tags.length)
  }

  assess(run: FinishedRun): Assessment | null {
    return this.#once(`run ${run.number}`, () => {
      const table = this.contingencyOf(run)
      if (!table) return null
      const { size } = this.plan.cells[run.cell]
      const { seed } = settingsOfRun(this.plan, run)
      const reference = this.references[size]
      // All sets map from the same labels, as they start from the same points.
      const order = this.#once(`order ${size} ${seed}`, () => revealingOrder(reference, seed))
      const partial = partialMappings(run.states, table.stateCount, reference, table.tagCount, order)
      return { scores: scoresOf(table), partial }
    })
  }

  /** Of two runs of one cell. */
  agreementOf(one: FinishedRun, other: FinishedRun): number {
    const { stateCount } = this.plan.cells[one.cell].settings
    return this.#once(`agreement ${one.number} ${other.number}`, () =>
      vMeasureOf(contingencyOf(one.states, stateCount, other.states, stateCount)),
    )
  }

  #once<Value>(key: string, make: () => Value): Value {
    if (!this.#known.has(key)) this.#known.set(key, make())
    return this.#known.get(key) as Value
  }
}
