// The thread that the desktop app's workbench lives in, because a busy main process freezes the window.
import { type MessagePort, parentPort } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import { type Outcome, outcomeOf } from '../errors'
import type { Workbench, WorkbenchEvent } from '../workbench/types'
import { createWorkbench, isForPages } from '../workbench/workbench'

const OUTSIDE_EDITS_EVERY_MS = 1000

export interface ThreadListener {
  hear(event: WorkbenchEvent): void
}

const port = parentPort as MessagePort
const workbench = createWorkbench((event) => void main.hear.asEvent(event))

const functions = {
  call: (name: keyof Workbench, input: unknown): Promise<Outcome<unknown>> =>
    outcomeOf<unknown>(() => workbench[name](input as never)),
  callForPage: (name: string, input: unknown): Promise<Outcome<unknown>> =>
    outcomeOf<unknown>(() => {
      if (!isForPages(name)) throw new RangeError(`The page may not call ${name}.`)
      return workbench[name](input as never)
    }),
}
export type ThreadFunctions = typeof functions

const main = createBirpc<ThreadListener, ThreadFunctions>(functions, {
  post: (message) => port.postMessage(message),
  on: (receive) => port.on('message', receive),
})

// A failure here would only repeat what the user's next action reports.
setInterval(() => void outcomeOf(() => workbench.noticeOutsideEdits()), OUTSIDE_EDITS_EVERY_MS)
