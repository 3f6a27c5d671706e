// Whole copies of a project, which appear under their name only when they are complete.
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs'
import { join, parse } from 'node:path'

/** Beside the file, so that it can be renamed into place. */
export const draftOf = (path: string): string => `${path}.${process.pid}.draft`

/** @param fill Writes the copy to an empty file. */
export function writeCopy(path: string, fill: (draft: string) => void): void {
  const draft = draftOf(path)
  const handle = openSync(draft, 'w')
  try {
    try {
      fill(draft)
      fsyncSync(handle)
    } finally {
      closeSync(handle)
    }
    // SQLite would play the journal of a file that is replaced into its successor.
    rmSync(`${path}-journal`, { force: true })
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}

/** A free name for the copy that is kept of a project as an older version wrote it. */
export function keepsakeOf(path: string, version: number): string {
  const { dir, name, ext } = parse(path)
  for (let attempt = 1; ; attempt++) {
    const copy = join(dir, `${name}.v${version}${attempt > 1 ? `-${attempt}` : ''}${ext}`)
    if (!existsSync(copy)) return copy
  }
}
