// The one API, which the window, the command line and the library all call.
import { auditUseCases } from './audit'
import { Bench, type BenchOptions, type UseCase, type WorkbenchEvent } from './bench'
import { comparingUseCases } from './comparing'
import { concordanceUseCases } from './concordance'
import { convertingUseCases } from './converting'
import { experimentFolderUseCases } from './experiment-files'
import { experimentStartUseCases } from './experiment-starts'
import { experimentFileUseCases, experimentUseCases } from './experiments'
import { exportFileUseCases, exportUseCases } from './exporting'
import { heldLabelUseCases } from './held-labels'
import { importUseCases } from './importing'
import { knowledgeUseCases } from './knowledge'
import { labelFileUseCases } from './label-files'
import { labelListUseCases } from './label-lists'
import { labellingUseCases } from './labelling'
import { overviewUseCases } from './overview'
import { packEditingUseCases } from './pack-editing'
import { packFileUseCases, pastedPackUseCases } from './pack-import'
import { projectUseCases } from './projects'
import { questionUseCases } from './questions'
import { readingUseCases } from './reading'
import { redividingUseCases } from './redividing'
import { replacingUseCases } from './replacing'
import { reviewUseCases } from './review'
import { scoringUseCases } from './scoring'
import { simulationFileUseCases, simulationUseCases } from './simulating'
import { stateUseCases } from './states'
import { tagFileUseCases, tagUseCases } from './tags'
import { trainingFileUseCases, trainingUseCases } from './training'

/** These take no path, so a page may call them. */
const PAGE_USE_CASES = {
  ...overviewUseCases,
  ...readingUseCases,
  ...redividingUseCases,
  ...heldLabelUseCases,
  ...tagUseCases,
  ...knowledgeUseCases,
  ...packEditingUseCases,
  ...pastedPackUseCases,
  ...trainingUseCases,
  ...stateUseCases,
  ...labellingUseCases,
  ...questionUseCases,
  ...concordanceUseCases,
  ...reviewUseCases,
  ...auditUseCases,
  ...simulationUseCases,
  ...experimentUseCases,
  ...experimentStartUseCases,
  ...comparingUseCases,
  ...exportUseCases,
}

const USE_CASES = {
  ...PAGE_USE_CASES,
  ...projectUseCases,
  ...importUseCases,
  ...replacingUseCases,
  ...convertingUseCases,
  ...trainingFileUseCases,
  ...labelFileUseCases,
  ...labelListUseCases,
  ...scoringUseCases,
  ...tagFileUseCases,
  ...simulationFileUseCases,
  ...exportFileUseCases,
  ...packFileUseCases,
  ...experimentFileUseCases,
  ...experimentFolderUseCases,
}

type Bound<UseCases> = {
  readonly [Name in keyof UseCases]: UseCases[Name] extends UseCase<infer Input, infer Result>
    ? (input: Input) => Promise<Result>
    : never
}

export type PageWorkbench = Bound<typeof PAGE_USE_CASES>
export type Workbench = Bound<typeof USE_CASES> & {
  /** Ends the jobs and threads, and closes the project. */
  readonly dispose: () => Promise<void>
}

export const isForPages = (name: string): name is keyof PageWorkbench => Object.hasOwn(PAGE_USE_CASES, name)

export function createWorkbench(
  onEvent: (event: WorkbenchEvent) => void = () => {},
  options: BenchOptions = {},
): Workbench {
  const bench = new Bench(onEvent, options)
  const bound = Object.entries(USE_CASES).map(([name, perform]) => [name, (input: never) => perform(bench, input)])
  return {
    ...(Object.fromEntries(bound) as Bound<typeof USE_CASES>),
    async dispose() {
      bench.switchTo(undefined)
      await Promise.all([bench.pool.close(), bench.learnerThread.close()])
    },
  }
}
