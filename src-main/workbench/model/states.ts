import { z } from 'zod'
import { histogram, range, rowOf, sum, topIndices } from '../../arrays'
import { InputError, type Place } from '../../errors'
import { tagCountsOf } from '../../mapping/contingency'
import type { Namer } from '../../mapping/naming'
import * as profiles from '../../mapping/state-profiles'
import { surenessOf, verdictOf } from '../../mapping/votes'
import { nextStep, rowsChangedBy } from '../../project/edits'
import type { Assignment, Values } from '../../project/tables'
import type { RunHeader } from '../../project/runs'
import { SOURCES } from '../../tagging/tagging'
import { counted } from '../../wording'
import { id, nothing, query, useCase } from '../use-case'
import { currentTaggingOf, requireRun, type TrainedTagging } from './current-tagging'
import { offeredNames } from './offered-names'
import type { RunInUse } from './run-in-use'
import { newDecision } from '../annotation/signing'
import { requireTag } from '../knowledge/tags'
import { findRun } from './runs'
import { type ConcordanceLine, concordanceOf } from '../text/word-views'
import { derived } from '../../project/derived'
import type { Project } from '../../project/project'

export interface StateSummary {
  /** Counts from 1. */
  readonly state: number
  readonly words: number
  readonly topForms: readonly string[]
  /** Tags are ids. */
  readonly tag: number | null
  readonly namedBy: Namer | null
  readonly boundTo: number | null
  /** What most of its words were called in the run that was active before. */
  readonly offered: number | null
  /** The user's labels in it, most first. */
  readonly votes: readonly { readonly tag: number; readonly count: number }[]
  /** How probable it is, from the labels, that its name is its commonest tag. */
  readonly sureness: number
  readonly warning: 'mixed' | 'disagrees' | null
}

export interface StateDetail {
  readonly state: number
  readonly formCount: number
  readonly frequent: readonly profiles.FormCount[]
  readonly typical: readonly string[]
  readonly affixes: readonly { readonly affix: string; readonly share: number }[]
  /** The states that most often come before and after it, with their share of its words. */
  readonly before: readonly { readonly state: number; readonly share: number }[]
  readonly after: StateDetail['before']
  readonly examples: readonly ConcordanceLine[]
}

const SHOWN = { topForms: 8, frequent: 12, typical: 10, affixes: 6, neighbours: 3, examples: 40 }

/** On a card, a form this much rarer than the commonest would pass for typical of the state. */
const STRAY_SHARE = 0.01

const membersOf = derived(
  ({ vocabulary }: Project, { words, mapping }: RunInUse) => ({ vocabulary, words, stateCount: mapping.length }),
  ({ vocabulary, words, stateCount }) =>
    profiles
      .wordsByState(words.states, stateCount)
      .map((members) => ({ words: members, forms: profiles.formCountsOf(members, vocabulary) })),
)

const transitionsOf = derived(
  ({ corpus }: Project, { words, mapping }: RunInUse) => ({ corpus, words, stateCount: mapping.length }),
  ({ corpus, words, stateCount }) => profiles.countTransitions(words.states, stateCount, corpus.sentenceStarts),
)

const affixesOf = derived(
  ({ vocabulary }: Project) => ({ vocabulary }),
  ({ vocabulary }) => profiles.affixCountsOf(vocabulary.forms.items),
)

/** The first state of this run whose name the step that was last undone had changed. */
const undoneNameIn = derived(
  ({ database }: Project, run: number) => ({ database, run, step: nextStep(database, 'redo')?.id }),
  ({ database, run, step }): { step: number; state: number } | null => {
    if (step === undefined) return null
    const row = rowsChangedBy(database, step, 'state_names').find((own) => own.run === run)
    return row ? { step, state: Number(row.state) + 1 } : null
  },
)

/** @param state Counts from 1. */
export function stateNameRow(
  run: Pick<RunHeader, 'id' | 'settings'>,
  state: number,
  values: Values<'state_names'>,
  place: Place = {},
): Assignment {
  checkState(run, state, place)
  return { table: 'state_names', key: { run: run.id, state: state - 1 }, values }
}

function checkState({ settings: { stateCount } }: Pick<RunHeader, 'settings'>, state: number, place: Place = {}): void {
  if (state >= 1 && state <= stateCount) return
  const cause = `The active run has no state ${state}.`
  throw new InputError({ ...place, code: 'unknown-state', cause, remedy: `Its states are 1 to ${stateCount}.` })
}

function summarise(current: TrainedTagging, state: number, offered: number | undefined): StateSummary {
  const { project, run } = current
  const { words, forms } = membersOf(project, run)[state]
  const idAt = (position: number | undefined): number | null => project.tags[position ?? -1]?.id ?? null
  const name = run.mapping[state]
  const namedBy = run.namedBy[state]
  const { votes, isMixed } = verdictOf(run.votes, state)
  const disagrees = name >= 0 && votes.length > 0 && votes[0].count > tagCountsOf(run.votes, state)[name] + 1
  return {
    state: state + 1,
    words: words.length,
    topForms: forms
      .slice(0, SHOWN.topForms)
      .filter(({ count }) => count >= STRAY_SHARE * forms[0].count)
      .map(({ form }) => form),
    tag: idAt(name),
    namedBy,
    boundTo: idAt(project.tagPosition(run.tagIds[run.findings.bindings[state]] ?? null)),
    offered: name < 0 || namedBy === 'labels' ? idAt(offered) : null,
    votes: votes.map(({ tag, count }) => ({ tag: project.tags[tag].id, count })),
    sureness: name < 0 ? 0 : surenessOf(run.votes, state, name),
    warning: disagrees ? 'disagrees' : isMixed ? 'mixed' : null,
  }
}

export const stateUseCases = {
  /** The active run's states, largest first. */
  listStates: query(nothing, async (session) => {
    const current = requireRun(await currentTaggingOf(session))
    const { project, run } = current
    const offer = offeredNames(project, run)
    const states = run.mapping
      .map((_, state) => summarise(current, state, offer?.mapping[state]))
      .sort((a, b) => b.words - a.words)
    const namedWords = sum(states.map(({ tag, words }) => (tag === null ? 0 : words)))
    return {
      run: run.id,
      states,
      namedShare: namedWords / run.words.states.length,
      offeredFrom: offer?.from ?? null,
      undone: undoneNameIn(project, run.id),
    }
  }),

  describeState: query(z.object({ state: id }), async (session, { state }): Promise<StateDetail> => {
    const current = requireRun(await currentTaggingOf(session))
    const { project, run } = current
    checkState(run, state)
    const { words, forms } = membersOf(project, run)[state - 1]
    const { vocabulary, formCounts } = project
    const frequent = forms.slice(0, SHOWN.frequent)
    const typical = profiles.typicalForms(
      forms.slice(SHOWN.frequent),
      (form) => formCounts[vocabulary.forms.numberOf(form)],
    )
    const affixesInText = affixesOf(project)
    const transitions = transitionsOf(project, run)
    const k = run.mapping.length
    const commonest = (counts: ArrayLike<number>): StateDetail['before'] =>
      topIndices(counts, SHOWN.neighbours).map((other) => ({ state: other + 1, share: counts[other] / words.length }))
    return {
      state,
      formCount: forms.length,
      frequent,
      typical: typical.slice(0, SHOWN.typical).map(({ form }) => form),
      affixes: profiles
        .typicalAffixes(
          forms.map(({ form }) => form),
          affixesInText,
          formCounts.length,
        )
        .slice(0, SHOWN.affixes),
      before: commonest(range(k).map((from) => transitions[from * k + state - 1])),
      after: commonest(rowOf(transitions, state - 1, k)),
      examples: concordanceOf(current, profiles.spreadSample(words, SHOWN.examples)),
    }
  }),

  /** A row for each state, by number, of counts by tag (in the tag set's order) or by following state. */
  crossStates: query(
    z.object({ by: z.enum(['tags', 'labels', 'next states']) }),
    async (session, { by }): Promise<number[][]> => {
      const current = requireRun(await currentTaggingOf(session))
      const { project, run, tagging } = current
      const k = run.mapping.length
      if (by === 'next states') return range(k).map((state) => [...rowOf(transitionsOf(project, run), state, k)])
      const tagOf =
        by === 'tags'
          ? tagging.tagOf
          : tagging.tagOf.map((tag, word) =>
              ['label', 'audit', 'form'].includes(SOURCES[tagging.sourceOf[word]]) ? tag : -1,
            )
      return membersOf(project, run).map(({ words }) => [
        ...histogram(
          words.map((word) => tagOf[word]),
          project.tags.length,
        ),
      ])
    },
  ),

  /** Each name is a decision. It says which run is meant, because another process may have made a new one active. */
  nameStates: useCase(
    z.object({ run: id, names: z.array(z.object({ state: id, tag: id.nullable() })).min(1) }),
    (session, { run, names }) => {
      const { project } = session
      const what = names.length === 1 ? `state ${names[0].state}` : counted(names.length, 'state')
      const isRemoval = names.every(({ tag }) => tag === null)
      const step = project.edit(`${isRemoval ? 'Remove the name of' : 'Name'} ${what}`, () =>
        names.map(({ state, tag }) =>
          stateNameRow(
            findRun(project, run),
            state,
            tag === null
              ? { tag, decision: null }
              : { tag: requireTag(project, tag).id, decision: newDecision(project) },
          ),
        ),
      )
      if (isRemoval) session.noticeDeletion(step, `Removed the name of ${what}.`)
    },
  ),
}
