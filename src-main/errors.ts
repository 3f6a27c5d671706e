/** Stable names for what can go wrong. Programs and tests match these, never the wording. */
type ErrorCode =
  | 'bad-encoding'
  | 'bad-experiment'
  | 'bad-features'
  | 'bad-option'
  | 'bad-query'
  | 'bad-rule'
  | 'binary-file'
  | 'cancelled'
  | 'damaged-project'
  | 'empty-file'
  | 'file-exists'
  | 'file-missing'
  | 'file-unavailable'
  | 'form-mismatch'
  | 'internal'
  | 'limit-exceeded'
  | 'malformed-file'
  | 'newer-project'
  | 'no-gold'
  | 'no-project'
  | 'no-window'
  | 'not-a-project'
  | 'not-trained'
  | 'project-unavailable'
  | 'thread-died'
  | 'unknown-document'
  | 'unknown-experiment'
  | 'unknown-format'
  | 'unknown-pack'
  | 'unknown-run'
  | 'unknown-state'
  | 'unknown-tag'
  | 'unknown-word'
  | 'unwritable-form'

/** A place in a user's file. Lines count from 1. */
export interface Place {
  readonly file?: string
  readonly line?: number
}

/**
 * A failure as the user is told of it. It is plain data, because an Error loses its fields between threads or
 * processes.
 */
export interface Problem extends Place {
  readonly code: ErrorCode
  readonly cause: string
  /**
   * What the user can do. It must not name a command-line flag, because the window and many commands do not have it.
   */
  readonly remedy: string
  /**
   * A further remedy, which is shown only where the user can set the option. `advice` is a sentence without its full
   * stop.
   */
  readonly option?: { readonly name: string; readonly advice: string }
}

/**
 * @param howToSet Says how the user sets an option here, such as " with --encoding". Returns undefined if they cannot.
 */
export function describeProblem(
  { file, line, cause, remedy, option }: Problem,
  howToSet?: (option: string) => string | undefined,
): string {
  const place = [file, line === undefined ? undefined : `line ${line}`].filter(Boolean).join(', ')
  const how = option && howToSet?.(option.name)
  const advice = how === undefined ? '' : `${option?.advice}${how}.`
  return [place && `${place}:`, cause, remedy, advice].filter(Boolean).join(' ')
}

/** A failure that the user can do something about. Nothing has been changed when one is thrown. */
export class InputError extends Error {
  override readonly name = 'InputError'
  readonly problem: Problem

  constructor(problem: Problem) {
    super(describeProblem(problem))
    this.problem = problem
  }
}

export const CANCELLED: Problem = { code: 'cancelled', cause: 'Cancelled.', remedy: 'Nothing was changed.' }

/** @param error The error that ended the thread. */
export function threadDied(error: unknown): InputError {
  const isOutOfMemory = (error as { code?: string } | undefined)?.code === 'ERR_WORKER_OUT_OF_MEMORY'
  return new InputError({
    code: 'thread-died',
    cause: isOutOfMemory
      ? 'Tagwright ran out of memory.'
      : `One of Tagwright's threads stopped unexpectedly (${error instanceof Error ? error.message : String(error)}).`,
    remedy: `Everything that was shown as done is saved. Try again${isOutOfMemory ? ' with less text or fewer states' : ''}.`,
  })
}

export function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return error.problem
  return {
    code: 'internal',
    cause: `An internal error occurred in Tagwright: ${error instanceof Error ? error.message : String(error)}`,
    remedy: 'Your saved work is not affected. Try again, and report the error if it happens again.',
  }
}

/** A result or a problem, as plain data that can be sent between threads and processes. */
export type Outcome<Value> = { readonly value: Value } | { readonly problem: Problem }

export async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() }
  } catch (error) {
    return { problem: problemOf(error) }
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if ('problem' in outcome) throw new InputError(outcome.problem)
  return outcome.value
}

/** Runs the work. If it throws an `InputError` that names no file, this file and line are added to the error. */
export async function placed<Value>(place: Place, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work()
  } catch (error) {
    throw error instanceof InputError && !error.problem.file ? new InputError({ ...error.problem, ...place }) : error
  }
}

const MOST_CHOICES = 50

/** Lists choices in a message. A long list is shortened. */
export function listed(choices: readonly string[]): string {
  const rest = choices.length - MOST_CHOICES
  return choices.slice(0, MOST_CHOICES).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}

export const LIMITS = {
  words: 5_000_000,
  fileBytes: 500_000_000,
  /** In UTF-16 units. */
  wordLength: 100_000,
  documents: 200_000,
  /** The most bytes in a row without a space or a line break. Five million words of Chinese have about half as many. */
  unbrokenBytes: 50_000_000,
  columns: 16_384,
  sheets: 1000,
  /** The most cells to the right of a sheet's first hundred columns, counting the empty cells between them. */
  farCells: 10_000_000,
  /**
   * A workbook stores a repeated string only once. This limits how much a sheet grows when its strings are filled in.
   */
  repeatedCharacters: 50_000_000,
  xmlDepth: 1000,
  /** The most elements inside one tier, paragraph or entry. */
  xmlElements: 2_000_000,
  yamlBytes: 20_000_000,
  /** The most keys, values and punctuation marks in a YAML file. */
  yamlItems: 500_000,
  yamlAliases: 1000,
  /**
   * A repetition such as {100} makes a compiled pattern longer. These limit that growth for one pattern and for a pack.
   */
  patternSteps: 5000,
  packSteps: 20_000,
  tags: 256,
  states: 256,
  iterations: 100_000,
  seed: 2 ** 32 - 1,
} as const
