// Safe writing of files: a draft has a temporary name, and is renamed only when it is complete and on disk.
import { createHash } from 'node:crypto'
import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { hostname } from 'node:os'
import { dirname, join } from 'node:path'
import { threadId } from 'node:worker_threads'

/**
 * The name identifies this machine, because in a shared folder we cannot tell whether another machine's draft is in
 * use.
 */
const PREFIX = `.tagwright-${createHash('sha256').update(hostname()).digest('hex').slice(0, 8)}`
const DRAFT = new RegExp(`^\\${PREFIX}-(\\d+)-\\d+\\.draft(-journal)?$`)

let draftCount = 0

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
  }
}

/** Removes the drafts of processes that were killed. */
function clearAbandonedDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const writer = DRAFT.exec(name)?.[1]
      if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true })
    }
  } catch {
    // The user may be allowed to write to the folder, but not to list it or to remove another user's files.
  }
}

const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY']
const RETRY_DELAYS_MS = [10, 40, 150, 400]

/** On Windows, a virus scanner or a search indexer holds a new file for a moment, and renaming fails meanwhile. */
export function renamePatiently(draft: string, path: string): void {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return renameSync(draft, path)
    } catch (error) {
      if (!BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay)
    }
  }
  renameSync(draft, path)
}

/** A file's name is stored in its folder, so a new name survives a power cut only after this. */
function syncFolderOf(path: string): void {
  try {
    const handle = openSync(dirname(path), 'r')
    try {
      fsyncSync(handle)
    } finally {
      closeSync(handle)
    }
  } catch {
    // Windows and some network drives cannot sync a folder. The file is complete and has its name all the same.
  }
}

interface Draft {
  readonly path: string
  readonly handle: number
  /** Flushes the contents to disk. */
  finish(): void
  /** Removes the draft. It is safe to call after the draft has been renamed. */
  discard(): void
}

/** @param target The path that the finished file will have. */
function openDraft(target: string): Draft {
  clearAbandonedDrafts(dirname(target))
  const path = join(
    dirname(target),
    `${PREFIX}-${process.pid}-${threadId}${String(++draftCount).padStart(9, '0')}.draft`,
  )
  const remove = (): void => [path, `${path}-journal`].forEach((file) => rmSync(file, { force: true }))
  remove()
  const handle = openSync(path, 'wx')
  let isOpen = true
  function close(): void {
    if (!isOpen) return
    isOpen = false
    closeSync(handle)
  }
  return {
    path,
    handle,
    finish() {
      fsyncSync(handle)
      close()
    },
    discard() {
      try {
        close()
      } finally {
        remove()
      }
    },
  }
}

/** @param fill Writes to the empty draft. @param publish Gives the finished draft its name. */
export function withDraft(
  path: string,
  fill: (draft: string, handle: number) => void,
  publish: (draft: string) => void,
): void {
  const draft = openDraft(path)
  try {
    fill(draft.path, draft.handle)
    draft.finish()
    publish(draft.path)
    syncFolderOf(path)
  } finally {
    draft.discard()
  }
}

export interface WholeFile {
  write(contents: Uint8Array | string): void
  /** Makes the file appear at its path, replacing any earlier one. */
  publish(): void
  /** Must always be called, whether or not the file was published. */
  close(): void
}

/**
 * Opens a file that will be written completely or not at all. A replaced file keeps its permissions, and a link stays a
 * link. The usual libraries are not used, because they do not notice when a full disk cuts a write short.
 */
export function openWhole(path: string): WholeFile {
  const earlier = statSync(path, { throwIfNoEntry: false })
  // Renaming onto a device or a pipe would replace it.
  if (earlier && !earlier.isFile()) {
    const handle = openSync(path, 'w')
    return { write: (contents) => writeFileSync(handle, contents), publish() {}, close: () => closeSync(handle) }
  }
  const target = earlier ? realpathSync(path) : path
  const draft = openDraft(target)
  return {
    write(contents) {
      // Some file systems have no permissions, and report an error if they are changed.
      if (earlier && fstatSync(draft.handle).mode !== earlier.mode) fchmodSync(draft.handle, earlier.mode)
      writeFileSync(draft.handle, contents)
    },
    publish() {
      draft.finish()
      renamePatiently(draft.path, target)
      syncFolderOf(target)
    },
    close: () => draft.discard(),
  }
}

export function writeWhole(path: string, contents: Uint8Array | string): void {
  const file = openWhole(path)
  try {
    file.write(contents)
    file.publish()
  } finally {
    file.close()
  }
}
