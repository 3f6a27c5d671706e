// The entry point of the pool's threads.
import type { MessagePort } from 'node:worker_threads'
import { outcomeOf } from '../errors'
import { type TaskName, taskNamed } from './tasks'

export interface TaskOrder {
  readonly name: TaskName
  readonly input: unknown
  readonly port: MessagePort
}

export default async function perform({ name, input, port }: TaskOrder): Promise<unknown> {
  const task = await taskNamed(name)
  const outcome = await outcomeOf(() => task(input, (message) => port.postMessage(message)))
  if (!('value' in outcome && outcome.value instanceof Uint8Array)) return outcome
  // An export may be hundreds of megabytes, so its buffer is transferred instead of copied. Other threads start sooner
  // without the library.
  const { move, transferableSymbol, valueSymbol } = await import('piscina')
  return move({ [transferableSymbol]: [outcome.value.buffer], [valueSymbol]: outcome } as never)
}
