import { z } from 'zod'
import { sum } from '../arrays'
import { InputError, type Place } from '../errors'
import { contingencyOf, manyToOne, type Mapping } from '../mapping/contingency'
import { type FormCount, formCountsOf, spreadSample, wordsByState } from '../mapping/state-profiles'
import type { Assignment } from '../project/edits'
import type { Project } from '../project/project'
import type { StoredRun } from '../project/runs'
import { counted } from '../wording'
import { type Bench, id, nothing, useCase } from './bench'
import { chosenNames, mappingOf, statesOf, trainedSituationOf } from './evidence'
import { requireTag } from './tags'
import { findRun } from './training'
import { type ConcordanceLine, concordanceOf } from './words'

export interface StateSummary {
  /** Counts from 1. */
  readonly state: number
  readonly words: number
  readonly topForms: readonly string[]
  /** Tags are ids. */
  readonly tag: number | null
  readonly namedBy: 'user' | 'knowledge' | null
  readonly boundTo: number | null
  /** What most of its words were called in the last run that the user named. */
  readonly offered: number | null
}

export interface StateDetail {
  readonly state: number
  readonly formCount: number
  readonly frequent: readonly FormCount[]
  readonly examples: readonly ConcordanceLine[]
}

const SHOWN = { topForms: 8, frequent: 18, examples: 40 }

interface Members {
  readonly words: Int32Array
  readonly forms: readonly FormCount[]
}

function membersOf(project: Project, states: Uint8Array, stateCount: number): Members[] {
  const { vocabulary } = project
  return project.memo('members', [states, vocabulary], () =>
    wordsByState(states, stateCount).map((words) => ({ words, forms: formCountsOf(words, vocabulary) })),
  )
}

async function offeredNames(bench: Bench): Promise<{ from: number; mapping: Mapping } | undefined> {
  const { project } = bench
  const { activeRun } = project
  const named = project.rows('state_names').findLast(({ run, tag }) => run !== activeRun?.id && tag !== null)
  if (!activeRun || !named) return undefined
  const earlier = findRun(project, named.run)
  const [now, then] = await Promise.all([statesOf(bench, activeRun), statesOf(bench, earlier)])
  const [names, tagCount] = [mappingOf(project, earlier), project.tags.length]
  // Unnamed words get a column too: a state that is mostly those is offered nothing.
  const earlierTags = Int16Array.from(then.states, (state) => (names[state] < 0 ? tagCount : names[state]))
  const overlap = contingencyOf(now.states, activeRun.settings.stateCount, earlierTags, tagCount + 1)
  return { from: earlier.id, mapping: manyToOne(overlap).map((tag) => (tag === tagCount ? -1 : tag)) }
}

/** @param state Counts from 1. */
export function stateNameRow(run: StoredRun, state: number, tag: number | null, place: Place = {}): Assignment {
  checkState(run, state, place)
  return { table: 'state_names', key: { run: run.id, state: state - 1 }, values: { tag } }
}

function checkState({ settings: { stateCount } }: StoredRun, state: number, place: Place = {}): void {
  if (state >= 1 && state <= stateCount) return
  const [cause, remedy] = [`The active run has no state ${state}.`, `Its states are 1 to ${stateCount}.`]
  throw new InputError({ ...place, code: 'unknown-state', cause, remedy })
}

export const stateUseCases = {
  /** The active run's states, largest first. */
  listStates: useCase(nothing, async (bench) => {
    const offer = await offeredNames(bench)
    const { project, run } = await trainedSituationOf(bench)
    const chosen = chosenNames(project, run)
    const idAt = (position: number | undefined): number | null => project.tags[position ?? -1]?.id ?? null
    const states = membersOf(project, run.words.states, run.settings.stateCount)
      .map(({ words, forms }, state): StateSummary => {
        const tag = idAt(run.mapping[state])
        return {
          state: state + 1,
          words: words.length,
          topForms: forms.slice(0, SHOWN.topForms).map(({ form }) => form),
          tag,
          namedBy: tag === null ? null : chosen.has(state) ? 'user' : 'knowledge',
          boundTo: run.tagIds[run.findings.bindings[state]] ?? null,
          offered: tag === null ? idAt(offer?.mapping[state]) : null,
        }
      })
      .sort((a, b) => b.words - a.words)
    const namedWords = sum(states.map(({ tag, words }) => (tag === null ? 0 : words)))
    return { run: run.id, states, namedShare: namedWords / run.words.states.length, offeredFrom: offer?.from ?? null }
  }),

  describeState: useCase(z.object({ state: id }), async (bench, { state }): Promise<StateDetail> => {
    const situation = await trainedSituationOf(bench)
    const { project, run } = situation
    checkState(run, state)
    const { words, forms } = membersOf(project, run.words.states, run.settings.stateCount)[state - 1]
    const examples = concordanceOf(situation, spreadSample(words, SHOWN.examples))
    return { state, formCount: forms.length, frequent: forms.slice(0, SHOWN.frequent), examples }
  }),

  /** Says which run is meant, because another process may have made a new one active. */
  nameStates: useCase(
    z.object({ run: id, names: z.array(z.object({ state: id, tag: id.nullable() })).min(1) }),
    ({ project }, { run, names }) => {
      const description = `Name ${names.length === 1 ? `state ${names[0].state}` : counted(names.length, 'state')}`
      project.edit(description, () =>
        names.map(({ state, tag }) => stateNameRow(findRun(project, run), state, tag && requireTag(project, tag).id)),
      )
    },
  ),
}
