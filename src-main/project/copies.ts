// Writes copies of a project. A copy gets its final name only when it is complete.
import { closeSync, existsSync, linkSync, openSync, rmSync } from 'node:fs'
import { join, parse } from 'node:path'
import { renamePatiently, withDraft } from './drafts'

/** Gives the draft its final name. It fails if a file of that name has appeared in the meantime. */
function claim(draft: string, path: string): void {
  try {
    linkSync(draft, path)
  } catch {
    // Some file systems have no hard links.
    closeSync(openSync(path, 'wx'))
    try {
      renamePatiently(draft, path)
    } catch (error) {
      rmSync(path, { force: true })
      throw error
    }
  }
}

/** It never replaces a file. @param fill Writes the copy to an empty file. */
export function writeCopy(path: string, fill: (draft: string) => void): void {
  withDraft(path, fill, (draft) => {
    // SQLite would apply a journal that an earlier file of this name left behind.
    if (!existsSync(path)) rmSync(`${path}-journal`, { force: true })
    claim(draft, path)
  })
}

/** An unused name for the backup that is made before a project is migrated. */
export function backupPathOf(path: string, version: number): string {
  const { dir, name, ext } = parse(path)
  for (let attempt = 1; ; attempt++) {
    const copy = join(dir, `${name}.v${version}${attempt > 1 ? `-${attempt}` : ''}${ext}`)
    if (!existsSync(copy)) return copy
  }
}
