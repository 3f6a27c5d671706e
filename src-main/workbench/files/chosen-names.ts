// Saves files whose names Tagwright chose. The user has not said that what is there may be replaced.
import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { mkdir, stat } from 'node:fs/promises'
import { basename, dirname, resolve } from 'node:path'
import { z } from 'zod'
import { InputError, listed } from '../../errors'
import { type OutputFile, outputDigests, recordOutputs } from '../../project/outputs'
import { counted } from '../../wording'
import type { Session } from '../session'
import { digestOf } from './input-files'
import { withFile } from './problems'
import { checkSavable, writeWhole } from './saving'

export interface NamedFile {
  readonly path: string
  readonly contents: Uint8Array | string
}

/** Whether the user insists. Even then, no project and no input is replaced. */
export const overwrite = z.boolean().default(false)

interface Saving {
  readonly overwrite: boolean
  /** What the user can do if a file is in the way. */
  readonly remedy: string
  /** The digests of what Tagwright wrote here earlier. By default, the open project remembers them. */
  readonly earlier?: ReadonlySet<string>
}

/** @returns Undefined if there is nothing to lose at this path. */
export function digestAt(path: string): Promise<string | undefined> {
  return withFile(path, async () => {
    const file = await stat(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error
    })
    if (!file || (!file.isDirectory() && file.size === 0)) return undefined
    // Reading a folder fails, and says that it is one.
    const hash = createHash('sha256')
    for await (const piece of createReadStream(path)) hash.update(piece as Buffer)
    return hash.digest('hex')
  })
}

function refusal(paths: readonly string[], remedy: string): InputError {
  const others = paths.slice(1).map((path) => basename(path))
  const likewise =
    others.length > 0 ? ` The same is true of ${counted(others.length, 'more file')}: ${listed(others)}.` : ''
  return new InputError({
    code: 'file-exists',
    file: paths[0],
    cause: `This file already exists, and may contain work that would be lost.${likewise}`,
    remedy: `Nothing was written. ${remedy}`,
    option: { name: 'overwrite', advice: `Or replace ${others.length > 0 ? 'them' : 'it'}` },
  })
}

/**
 * Replaces a file only if Tagwright wrote it and it is unchanged. If any file is in the way, none is written. Missing
 * folders are made.
 */
export async function saveUnderChosenNames(
  session: Session,
  files: readonly NamedFile[],
  saving: Saving,
): Promise<void> {
  const database = saving.earlier ? undefined : session.openProject?.database
  const earlier = saving.earlier ?? new Set(database && outputDigests(database))
  const planned: (NamedFile & OutputFile & { isNeeded: boolean })[] = []
  const inTheWay: string[] = []
  for (const { path, contents } of files) {
    const digest = digestOf(contents)
    const present = await digestAt(path)
    const isNeeded = present !== digest && (await checkSavable(session, path, contents, saving.remedy))
    if (isNeeded && present !== undefined && !earlier.has(present)) inTheWay.push(path)
    planned.push({ path, contents, digest, pathDigest: digestOf(resolve(path)), isNeeded })
  }
  if (inTheWay.length > 0 && !saving.overwrite) throw refusal(inTheWay, saving.remedy)
  const saved: OutputFile[] = []
  try {
    for (const file of planned) {
      const folder = dirname(file.path)
      await withFile(folder, () => mkdir(folder, { recursive: true }))
      if (file.isNeeded) await withFile(file.path, () => writeWhole(file.path, file.contents))
      saved.push(file)
    }
  } finally {
    if (database && database === session.openProject?.database) recordOutputs(database, saved)
  }
}
