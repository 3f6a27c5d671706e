// Cached values that depend on other values. Each is computed again only when one of its inputs changes.
import { isDeepStrictEqual } from 'node:util'

type Inputs = Readonly<Record<string, unknown>>

const comparedByContents = new WeakSet<object>()

/**
 * Marks an input to be compared by its contents, not its identity. Use it for an object that is rebuilt on every call.
 */
export function byContents<Value extends object | undefined>(value: Value): Value {
  if (value) comparedByContents.add(value)
  return value
}

const isSame = (a: unknown, b: unknown): boolean =>
  Object.is(a, b) || (comparedByContents.has(a as object) && isDeepStrictEqual(a, b))

interface Kept<Chosen, Value> {
  readonly inputs: Chosen
  readonly value: Value
}

export interface DerivedOptions<Value> {
  /** How many values to cache for each owner. The least recently used one is dropped first. */
  readonly keep?: number
  readonly onDrop?: (value: Value) => void
}

/**
 * @param inputsOf Picks all that the value depends on from its owner, which is usually the project, and any arguments.
 * @param compute Sees only those inputs, so it cannot depend on anything that was left out. It also gets the last value
 * with its inputs, to reuse the parts that have not changed.
 */
export function derived<Owner extends object, Arguments extends unknown[], Chosen extends Inputs, Value>(
  inputsOf: (owner: Owner, ...rest: Arguments) => Chosen,
  compute: (inputs: Chosen, last?: Kept<Chosen, Value>) => Value,
  { keep = 1, onDrop }: DerivedOptions<Value> = {},
): (owner: Owner, ...rest: Arguments) => Value {
  const keptBy = new WeakMap<Owner, Kept<Chosen, Value>[]>()
  return (owner, ...rest) => {
    const inputs = inputsOf(owner, ...rest)
    const kept = keptBy.get(owner) ?? []
    const names = Object.keys(inputs)
    const found = kept.find((entry) => names.every((name) => isSame(inputs[name], entry.inputs[name])))
    if (found && found === kept[0]) return found.value
    const entry = found ?? { inputs, value: compute(inputs, kept[0]) }
    const latestFirst = [entry, ...kept.filter((other) => other !== entry)]
    keptBy.set(owner, latestFirst.slice(0, keep))
    for (const { value } of latestFirst.slice(keep)) onDrop?.(value)
    return entry.value
  }
}
