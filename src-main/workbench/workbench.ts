// The one API, which the window, the command line and the library all call.
import { auditUseCases } from './evaluation/audit'
import { Session, type SessionOptions, type WorkbenchEvent } from './session'
import { type UseCase } from './use-case'
import { comparingUseCases } from './experiments/comparing'
import { searchFileUseCases, searchUseCases } from './annotation/search'
import { convertingUseCases } from './export/converting'
import { experimentFolderUseCases } from './experiments/from-files'
import { experimentSuggestionUseCases } from './experiments/suggestions'
import { experimentFileUseCases, experimentUseCases } from './experiments/experiments'
import { exportUseCases } from './export/exporting'
import { exportFileUseCases } from './export/saving'
import { writeBackFileUseCases, writeBackUseCases } from './export/writing-back'
import { evaluatingUseCases } from './taggers/evaluating'
import { taggerSavingUseCases } from './taggers/saving'
import { taggingFileUseCases } from './taggers/tagging-files'
import { waitingWorkUseCases } from './annotation/waiting-work'
import { importUseCases } from './text/importing'
import { knowledgeUseCases } from './knowledge/rule-effects'
import { labelFileUseCases } from './annotation/label-files'
import { labelListUseCases } from './annotation/label-lists'
import { labellingUseCases } from './annotation/labelling'
import { overviewUseCases } from './project/overview'
import { packEditingUseCases } from './knowledge/pack-editing'
import { packFileUseCases, pastedPackUseCases } from './knowledge/pack-import'
import { projectUseCases } from './project/opening'
import { questionUseCases } from './annotation/questions'
import { readingUseCases } from './text/reading'
import { dividingUseCases } from './text/dividing'
import { wordQuestionUseCases } from './text/word-questions'
import { documentUseCases } from './text/documents'
import { importPreviewUseCases } from './text/import-preview'
import { formatUseCases } from './text/reading-files'
import { retokenisingUseCases } from './text/retokenising'
import { splitRuleFileUseCases, splittingUseCases } from './text/splitting'
import { replacingUseCases } from './text/replacing'
import { completingUseCases } from './annotation/completing'
import { lexiconUseCases } from './annotation/lexicon'
import { reviewUseCases } from './annotation/review'
import { scoringUseCases } from './evaluation/scoring'
import { simulationFileUseCases, simulationUseCases } from './evaluation/simulating'
import { stateUseCases } from './model/states'
import { tagFileUseCases, tagUseCases } from './knowledge/tags'
import { trainingFileUseCases, trainingUseCases } from './model/training'
import { compactingUseCases, historyUseCases } from './project/history'
import { renewRun } from './model/renewing'
import { runUseCases } from './model/runs'
import { auditAnsweringUseCases, auditFileUseCases } from './evaluation/audit-answering'
import { adjudicatingUseCases } from './annotation/adjudicating'
import { progressUseCases } from './annotation/progress'
import { proofreadingUseCases } from './annotation/proofreading'
import { proofreadingTableUseCases } from './annotation/proofreading-tables'
import { sharingUseCases } from './annotation/sharing-out'
import { agreementFileUseCases, agreementUseCases } from './evaluation/agreement'

/** These take no file path, so it is safe for the sandboxed page to call them. */
const PAGE_USE_CASES = {
  ...overviewUseCases,
  ...historyUseCases,
  ...readingUseCases,
  ...formatUseCases,
  ...documentUseCases,
  ...dividingUseCases,
  ...wordQuestionUseCases,
  ...retokenisingUseCases,
  ...splittingUseCases,
  ...waitingWorkUseCases,
  ...tagUseCases,
  ...knowledgeUseCases,
  ...packEditingUseCases,
  ...pastedPackUseCases,
  ...trainingUseCases,
  ...runUseCases,
  ...stateUseCases,
  ...labellingUseCases,
  ...questionUseCases,
  ...searchUseCases,
  ...progressUseCases,
  ...proofreadingUseCases,
  ...reviewUseCases,
  ...lexiconUseCases,
  ...completingUseCases,
  ...adjudicatingUseCases,
  ...agreementUseCases,
  ...auditUseCases,
  ...auditAnsweringUseCases,
  ...simulationUseCases,
  ...experimentUseCases,
  ...experimentSuggestionUseCases,
  ...comparingUseCases,
  ...exportUseCases,
  ...writeBackUseCases,
}

const USE_CASES = {
  ...PAGE_USE_CASES,
  ...projectUseCases,
  ...compactingUseCases,
  ...auditFileUseCases,
  ...importUseCases,
  ...importPreviewUseCases,
  ...splitRuleFileUseCases,
  ...replacingUseCases,
  ...convertingUseCases,
  ...trainingFileUseCases,
  ...labelFileUseCases,
  ...labelListUseCases,
  ...proofreadingTableUseCases,
  ...sharingUseCases,
  ...agreementFileUseCases,
  ...scoringUseCases,
  ...tagFileUseCases,
  ...simulationFileUseCases,
  ...taggerSavingUseCases,
  ...taggingFileUseCases,
  ...evaluatingUseCases,
  ...searchFileUseCases,
  ...exportFileUseCases,
  ...writeBackFileUseCases,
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

/** The names of the use cases that only read. */
export const QUERIES = Object.entries(USE_CASES).flatMap(([name, { isQuery }]) => (isQuery ? name : []))

export function createWorkbench(
  onEvent: (event: WorkbenchEvent) => void = () => {},
  options: SessionOptions = {},
): Workbench {
  const session: Session = new Session((event) => {
    onEvent(event)
    const mayOutdateRun = event.kind === 'changed' && event.tables.some((own) => own === 'corpus' || own === 'packs')
    // Not at once, because this may be inside a transaction. A failure comes up again when the run is needed.
    if (mayOutdateRun && session.serves === 'window')
      Promise.resolve()
        .then(() => renewRun(session))
        .catch(() => {})
  }, options)
  const bound = Object.entries(USE_CASES).map(([name, perform]) => [name, (input: never) => perform(session, input)])
  return {
    ...(Object.fromEntries(bound) as Bound<typeof USE_CASES>),
    async dispose() {
      session.switchTo(undefined)
      await session.learnerThread.close()
    },
  }
}
