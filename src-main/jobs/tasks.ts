// What the pool's threads can do. A task takes and returns plain data, and never touches the project file.
import type { Words } from '../corpus/forms'
import { makeDivider } from '../division/new-text'
import { survey } from '../division/survey'
import { type DivisionScenario, simulateDivision } from '../evaluation/division-simulation'
import { type MorphologyScenario, type MorphologyStrategy, simulateValues } from '../evaluation/morphology-simulation'
import { type LearningCurve, type Scenario, simulate, type Strategy } from '../evaluation/simulation'
import { runTrial, type Trial } from '../experiments/trial'
import { Engine } from '../hmm/engine'
import type { Workspace } from '../hmm/layout'
import type { WordStates } from '../hmm/model'
import { type RunModel, type TrainedRun, type TrainingRequest, trainRun } from '../hmm/run'
import { decoderOf } from '../hmm/decoding'
import { CLUSTERINGS } from '../classes/clusterings'
import { analysePart, analyseSpelling, analyseStates, type AnalysisTables } from '../learner/analysis'
import { LEARNER_TASKS } from './learner-tasks'
import type { TEXT_TASKS } from './text-tasks'

export type TaskMessage =
  | { readonly kind: 'progress'; readonly done: number; readonly total: number; readonly logLikelihood?: number }
  | { readonly kind: 'workspace'; readonly workspace: Workspace }

export type Report = (message: TaskMessage) => void

const MODEL_TASKS = {
  ...LEARNER_TASKS,

  /** @param input.stop A shared flag that stops the training early and keeps the model. */
  train(input: TrainingRequest & { threads: number; stop: Int32Array }, report: Report): TrainedRun {
    const total = input.settings.iterations
    return trainRun(input, {
      threads: input.threads,
      onWorkspace: (workspace) => report({ kind: 'workspace', workspace }),
      onIteration: (done, logLikelihood) => report({ kind: 'progress', done, total, logLikelihood }),
      shouldStop: () => Atomics.load(input.stop, 0) !== 0,
    })
  },

  helpTrain({ workspace, thread }: { workspace: Workspace; thread: number }): void {
    new Engine(workspace, { thread }).help()
  },

  trial({ request, gold }: { request: TrainingRequest; gold: Int16Array }): Trial {
    return runTrial(request, gold)
  },

  /** @param input.nextPart A counter that the threads share, so that each part is done by one of them. */
  analyse(
    { words, seed, nextPart }: { words: Words; seed: number; nextPart: Int32Array },
    report: Report,
  ): AnalysisTables {
    const tables = {}
    for (let part; (part = Atomics.add(nextPart, 0, 1)) < CLUSTERINGS.length;) {
      Object.assign(tables, analysePart(words, seed, part))
      report({ kind: 'progress', done: part + 1, total: CLUSTERINGS.length })
    }
    return tables
  },

  analyseStates,
  analyseSpelling,

  simulate({ scenario, strategy }: { scenario: Scenario; strategy: Strategy }, report: Report): LearningCurve {
    return simulate(scenario, strategy, ({ labels }) =>
      report({ kind: 'progress', done: labels, total: scenario.budget }),
    )
  },

  simulateValues(
    { scenario, strategy }: { scenario: MorphologyScenario; strategy: MorphologyStrategy },
    report: Report,
  ): LearningCurve {
    return simulateValues(scenario, strategy, ({ labels }) =>
      report({ kind: 'progress', done: labels, total: scenario.budget }),
    )
  },

  surveyWords: survey,
  makeDivider,

  simulateDivision(scenario: DivisionScenario, report: Report): LearningCurve {
    return simulateDivision(scenario, ({ labels }) =>
      report({ kind: 'progress', done: labels, total: scenario.budget }),
    )
  },

  decode({ run, trainingText, words }: { run: RunModel; trainingText: Words; words: Words }): WordStates {
    return decoderOf(run, trainingText)(words)
  },
}

type Tasks = typeof MODEL_TASKS & typeof TEXT_TASKS
export type TaskName = keyof Tasks
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0]
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>

/** The code of the file formats is slow to load, so only a thread that needs it does so. */
export async function taskNamed(name: TaskName): Promise<(input: unknown, report: Report) => unknown> {
  const tasks = name in MODEL_TASKS ? MODEL_TASKS : (await import('./text-tasks')).TEXT_TASKS
  return (tasks as Tasks)[name] as (input: unknown, report: Report) => unknown
}
