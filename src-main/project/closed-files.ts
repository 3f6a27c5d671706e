// The driver has no way to finalise a statement, and SQLite keeps a file open for as long as one exists. So a closed
// project stays open until the garbage is collected, and Windows does not let the user move or delete it.
import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

let isAnyHeld = false

export function noteClosedFile(): void {
  isAnyHeld = true
}

/** Resolves when the operating system has got back the file of every closed project. */
export async function releaseClosedFiles(): Promise<void> {
  if (!isAnyHeld) return
  isAnyHeld = false
  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc') as () => void
  collectGarbage()
  // Node destroys the collected statements in the next turn of its event loop.
  await setImmediate()
}
