// Results go to standard output; progress and messages to standard error.
import { fstatSync, writeFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { createInterface } from 'node:readline/promises'
import { SingleBar } from 'cli-progress'
import { formatDuration } from '../wording'
import { withFile } from '../workbench/files/problems'
import type { JobStatus, Workbench, WorkbenchEvent } from '../workbench/types'
import { createWorkbench } from '../workbench/workbench'

let bar: SingleBar | undefined

function clearProgress(): void {
  bar?.stop()
  bar = undefined
}

export function say(message: string): void {
  clearProgress()
  process.stderr.write(`${message}\n`)
}

export async function print(result: string | Uint8Array): Promise<void> {
  const { stdout } = process
  // A file is written directly, because Node's stream does not notice when a full disk cuts a write short.
  if (fstatSync(stdout.fd).isFile()) await withFile('standard output', () => writeFileSync(stdout.fd, result))
  else await new Promise((resolve) => stdout.write(result, resolve))
}

/** Asks on a terminal. Elsewhere there is nobody to ask, and the answer is no. */
export async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '')
  terminal.close()
  return /^y(es)?$/i.test(answer.trim())
}

/** The bar draws only on a terminal. */
function showProgress(job: JobStatus | undefined): void {
  if (!job?.total) return clearProgress()
  const { title, done, total, secondsLeft } = job
  const payload = { title, left: secondsLeft === null ? '' : `, ${formatDuration(secondsLeft)} left` }
  if (!bar) {
    const format = '{title} {bar} {value} of {total}{left}'
    bar = new SingleBar({
      format,
      barCompleteChar: '█',
      barIncompleteChar: '░',
      barsize: 30,
      clearOnComplete: true,
      linewrap: true,
    })
    bar.start(total, done, payload)
  }
  bar.setTotal(total)
  bar.update(done, payload)
}

/** For large inputs. By default, the heap may grow to four times its contents before its garbage is collected. */
export const collectGarbageEarly = (): void => setFlagsFromString('--heap-growing-percent=20')

/** Runs a command on a workbench of its own. Ctrl+C cancels its jobs. */
export async function withWorkbench(command: (workbench: Workbench) => Promise<void>): Promise<void> {
  const show = (event: WorkbenchEvent): void => {
    if (event.kind === 'notice') say(event.text)
    else if (event.kind === 'jobs') showProgress(event.jobs.at(0))
  }
  const workbench = createWorkbench(show, { serves: 'command' })
  const interrupt = async (): Promise<void> => {
    const jobs = await workbench.listJobs()
    if (jobs.length === 0) process.kill(process.pid, 'SIGINT')
    for (const { id } of jobs) await workbench.cancelJob({ job: id })
  }
  const onInterrupt = (): void => void interrupt()
  process.once('SIGINT', onInterrupt)
  try {
    await command(workbench)
  } finally {
    process.off('SIGINT', onInterrupt)
    clearProgress()
    await workbench.dispose()
  }
}
