// Works on a temporary copy of another project, so that neither that project's file nor the open one can change.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '../errors'
import { Database, IN_MEMORY } from './database'
import { checkContents } from './inspection'
import { Project } from './project'

/**
 * The written file is deleted before the work begins, so none is left behind if the process is killed.
 * @param name The file to name in error messages.
 * @param write Writes the project to the given path.
 */
export function withScratchProject<Result>(
  name: string,
  write: (path: string) => void,
  work: (project: Project) => Result,
): Result {
  const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))
  const path = join(folder, 'copy.tagwright')
  let database: Database | undefined
  try {
    try {
      write(path)
      database = Database.openCopy(path)
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
    }
    const project = new Project(database)
    checkContents(project)
    return work(project)
  } catch (error) {
    const isAboutCopy = error instanceof InputError && [path, IN_MEMORY].some((own) => own === error.problem.file)
    throw isAboutCopy ? new InputError({ ...error.problem, file: name }) : error
  } finally {
    database?.close()
  }
}
