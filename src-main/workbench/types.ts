// The shapes that cross to the window. Types only: the renderer runs none of the workbench's code.
import type { Workbench } from './workbench'

export type { Tag } from '../corpus/tag-set'
export type { ByMapping, ByMetric, Exclusion, MappingKind, Metric, Scores } from '../evaluation/scores'
export type { ExperimentDesign, SetDesign, Size } from '../experiments/design'
export type { Shard } from '../experiments/plan'
export type { Fit, Spread } from '../experiments/statistics'
export type * from '../experiments/summary'
export type { Figure } from '../formats/figure-tables'
export type { WriteFormat } from '../formats/formats'
export type { StopReason } from '../hmm/em'
export type { JobStatus } from '../jobs/board'
export type { Table } from '../project/edits'
export type { Source } from '../tagging/tagging'
export type { WorkbenchEvent } from './bench'
export type { ExportOptions, SourceCounts } from './exporting'
export type { ImportCounts, ImportPreview, ReadingOptions, TagUse } from './importing'
export type { Overview } from './overview'
export type { DocumentSummary, Passage } from './reading'
export type { StateDetail, StateSummary } from './states'
export type { RunSummary } from './training'
export type { ConcordanceLine, WordView } from './words'
export type { PageWorkbench, Workbench } from './workbench'

export type InputOf<Name extends keyof Workbench> = Parameters<Workbench[Name]>[0]
export type ResultOf<Name extends keyof Workbench> = Awaited<ReturnType<Workbench[Name]>>
