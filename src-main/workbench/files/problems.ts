// Explains the file system's errors in words that a user understands.
import { InputError, type Problem } from '../../errors'

const unavailable = (cause: string, remedy: string): Problem => ({ code: 'file-unavailable', cause, remedy })
const MISSING: Problem = { code: 'file-missing', cause: 'There is no such file or folder.', remedy: 'Check the name.' }
const FORBIDDEN = unavailable(
  'You are not allowed to use this file or its folder.',
  'Choose another file, or change its permissions.',
)
const IN_USE = unavailable(
  'The file cannot be replaced. Another program, such as Excel, probably has it open.',
  'Close it there and try again, or choose another name.',
)
const FULL = unavailable('The disk is full.', 'Free some space and try again.')

const PROBLEMS: Partial<Record<string, Problem>> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EROFS: FORBIDDEN,
  EEXIST: {
    code: 'file-exists',
    cause: 'This file already exists, and Tagwright will not overwrite it.',
    remedy: 'Choose another name.',
  },
  EISDIR: unavailable('This is a folder.', 'Choose a file instead.'),
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: unavailable('The file would be larger than this disk allows.', 'Choose another place.'),
  EBUSY: unavailable('Another program has the file open.', 'Close it there and try again.'),
}

/** Runs work on a file, and turns a system error into an `InputError` that names the file. */
export async function withFile<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    if (!code || !syscall) throw error
    // Windows reports a file in use as forbidden. A draft has just been written beside it, so the folder is not at fault.
    if (['rename', 'unlink'].includes(syscall) && PROBLEMS[code] === FORBIDDEN)
      throw new InputError({ ...IN_USE, file })
    throw new InputError({
      ...(PROBLEMS[code] ??
        unavailable(`The operating system reported the error ${code}.`, 'Check the name and the disk.')),
      file,
    })
  }
}
