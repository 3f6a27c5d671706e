// The entry point of the pool's threads.
import type { MessagePort } from 'node:worker_threads'
import { type Outcome, outcomeOf } from '../errors'
import { type Report, type TaskName, TASKS } from './tasks'

export interface TaskOrder {
  readonly name: TaskName
  readonly input: unknown
  readonly port: MessagePort
}

export default function perform({ name, input, port }: TaskOrder): Promise<Outcome<unknown>> {
  const task = TASKS[name] as (input: unknown, report: Report) => unknown
  return outcomeOf(() => task(input, (message) => port.postMessage(message)))
}
