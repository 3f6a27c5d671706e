// Saves a file completely or not at all. It never replaces a project, or a file that a project has read.
import { readFile, stat } from 'node:fs/promises'
import { InputError } from '../../errors'
import { isMarkedAsProject } from '../../project/database'
import { openWhole, writeWhole } from '../../project/drafts'
import { type InputFile, recordedInputs } from '../../project/inputs'
import type { Session } from '../session'
import { digestOf } from './input-files'
import { withFile } from './problems'
import { realPathOf } from './reading'

export { writeWhole }

/**
 * Whether the file is one of the inputs. Their recorded paths are compared but never opened, because a path in someone
 * else's project could lead to the network.
 */
async function isAmong(inputs: readonly InputFile[], path: string, size: number): Promise<boolean> {
  const real = await realPathOf(path)
  if (inputs.some((input) => input.path !== null && input.path === real)) return true
  const sameSize = inputs.filter((input) => input.size === size)
  if (sameSize.length === 0) return false
  const digest = digestOf(await readFile(path))
  return sameSize.some((input) => input.digest === digest)
}

/** Says why the file must not be overwritten, or returns undefined if it may be. */
async function reasonToKeep({ openProject, inputFiles }: Session, path: string): Promise<string | undefined> {
  const file = await stat(path).catch(() => undefined)
  if (!file?.isFile() || file.size === 0) return undefined
  if (isMarkedAsProject(path)) return 'This file is a Tagwright project, so it will not be overwritten.'
  const inputs = [...inputFiles.all, ...(openProject ? recordedInputs(openProject.database) : [])]
  if (await isAmong(inputs, path, file.size))
    return 'This is one of your input files, or an exact copy of one, so it will not be overwritten.'
  return undefined
}

/**
 * Throws if the file must not be overwritten.
 * @returns False if the file is protected but already has these contents, so that nothing needs to be written.
 */
export function checkSavable(
  session: Session,
  path: string,
  contents: Uint8Array | string,
  remedy: string,
): Promise<boolean> {
  return withFile(path, async () => {
    const cause = await reasonToKeep(session, path)
    if (!cause) return true
    // An export without changes can be identical to its input. Repeating that export is harmless, so it is no error.
    const isUnchanged =
      (await stat(path)).size === Buffer.byteLength(contents) && (await readFile(path)).equals(Buffer.from(contents))
    if (isUnchanged) return false
    throw new InputError({ code: 'file-exists', file: path, cause, remedy })
  })
}

export async function saveFile(session: Session, path: string, contents: Uint8Array | string): Promise<void> {
  if (await checkSavable(session, path, contents, 'Choose another name.'))
    await withFile(path, () => writeWhole(path, contents))
}

export type PartWriter = (part: Uint8Array) => Promise<void>

/**
 * Saves contents that arrive in parts. The path is checked again at the end, because only then are all inputs known.
 */
export async function saveInParts(
  session: Session,
  path: string,
  writeAll: (write: PartWriter) => Promise<void>,
): Promise<void> {
  const check = (): Promise<boolean> => checkSavable(session, path, '', 'Choose another name.')
  await check()
  const file = await withFile(path, () => openWhole(path))
  try {
    await writeAll((part) => withFile(path, () => file.write(part)))
    await check()
    await withFile(path, () => file.publish())
  } finally {
    file.close()
  }
}
