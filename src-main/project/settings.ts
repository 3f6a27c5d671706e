import { UNKNOWN_LANGUAGE } from '../corpus/forms'
import type { SplitRule } from '../corpus/split-rules'
import type { LearningCurve, Scenario } from '../evaluation/simulation'
import type { Voting } from '../mapping/naming'
import type { Share } from './shares'
import { parseStored, type ProjectFile, STORED_SETTINGS } from './stored'
import type { Assignment, Row } from './tables'

export interface Settings {
  readonly language: string
  /** `letters` and `abbreviations` are used to tokenise any plain text that is added. */
  readonly letters: string
  readonly abbreviations: readonly string[]
  readonly splitRules: readonly SplitRule[]
  readonly activeRun: number | null
  /** The previously active run. The names of its states are suggested for the active run. */
  readonly previousRun: number | null
  /** Deleted runs stay in the file until it is compacted, so that Undo can restore them. */
  readonly deletedRuns: readonly number[]
  /** For each run that was trained with other packs than those switched on: a digest of those that were on then. */
  readonly packsPassedOver: readonly { readonly run: number; readonly digest: string }[]
  /** The audits that the user has ended, by the times at which they began. */
  readonly endedAudits: readonly string[]
  /** The ids of the experiments that the user can see. */
  readonly experiments: readonly number[]
  /** 'model-labelled' if any of the gold tags were given by a model and not by a person. */
  readonly goldKind: 'gold' | 'model-labelled'
  /** The number of decisions that the user plans to make. */
  readonly budget: number
  readonly learner: boolean
  readonly voting: Voting
  readonly simulation: Simulation | null
  /** The annotator's name that is stored with new labels. Empty until one is chosen. */
  readonly annotator: string
  /** The shares that have been given to annotators from this project. */
  readonly shares: readonly Share[]
  /** Set if this project is one annotator's share of another project. */
  readonly ownShare: Share | null
}

/** The result of the last simulation, in which the gold tags answered in place of the user. */
export interface Simulation extends Required<Pick<Scenario, 'budget' | 'seed' | 'errorRate'>> {
  readonly packs: readonly string[]
  readonly words: number
  readonly goldWords: number
  readonly goldKind: Settings['goldKind']
  readonly curves: readonly LearningCurve[]
}

const DEFAULT_SETTINGS: Settings = {
  language: UNKNOWN_LANGUAGE,
  letters: '',
  abbreviations: [],
  splitRules: [],
  activeRun: null,
  previousRun: null,
  deletedRuns: [],
  packsPassedOver: [],
  endedAudits: [],
  experiments: [],
  goldKind: 'gold',
  budget: 500,
  learner: true,
  voting: 'many-to-one',
  simulation: null,
  annotator: '',
  shares: [],
  ownShare: null,
}

export function setting<Name extends keyof Settings>(name: Name, value: Settings[Name]): Assignment {
  return { table: 'settings', key: { name }, values: { value: JSON.stringify(value) } }
}

export function settingsIn(file: ProjectFile, rows: readonly Row<'settings'>[]): Settings {
  const stored = rows
    .filter(({ name }) => Object.hasOwn(STORED_SETTINGS, name))
    .map(({ name, value }) => [name, parseStored(file, STORED_SETTINGS[name as keyof Settings], value)])
  return { ...DEFAULT_SETTINGS, ...(Object.fromEntries(stored) as Partial<Settings>) }
}
