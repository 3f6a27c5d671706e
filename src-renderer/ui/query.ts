import { type ShallowRef, shallowRef, watch } from 'vue'
import { type Problem, problemOf } from '../../src-main/errors'
import { useProject } from '../shell/project'
import { oneAtATime } from './one-at-a-time'

export interface Query<Value> {
  /** The last answer, which stays in view while the next one is on its way. */
  readonly data: ShallowRef<Value | undefined>
  readonly problem: ShallowRef<Problem | undefined>
  readonly isBusy: ShallowRef<boolean>
}

/**
 * Asks now, and again whenever the input or the project changes. One question is out at a time, so answers
 * cannot overtake each other. An undefined input asks nothing.
 */
export function useQuery<Input, Value>(
  input: () => Input | undefined,
  ask: (input: Input) => Promise<Value>,
): Query<Value> {
  const project = useProject()
  const query: Query<Value> = { data: shallowRef(), problem: shallowRef(), isBusy: shallowRef(false) }
  const refresh = oneAtATime(async () => {
    const asked = input()
    query.isBusy.value = true
    try {
      query.data.value = asked === undefined ? undefined : await ask(asked)
      query.problem.value = undefined
    } catch (error) {
      query.problem.value = problemOf(error)
    }
    query.isBusy.value = false
  })
  watch([() => JSON.stringify(input()), () => project.revision], refresh, { immediate: true })
  return query
}

/** A query that depends on the project alone. */
export const useAnswer = <Value>(ask: () => Promise<Value>): Query<Value> =>
  useQuery(
    () => null,
    () => ask(),
  )
