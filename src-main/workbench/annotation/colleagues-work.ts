// Reads what a colleague sends, which is a table of labels or a whole project.
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { readSheet } from '../../formats/io/table'
import { type DivisionRow, readDivisionTable } from '../../formats/tables/division-table'
import { type LabelRow, labelsInSheet } from '../../formats/tables/label-table'
import { isMarkedAsProject } from '../../project/database'
import type { ColleaguesProject } from '../../project/labels/kind-of-work'
import { colleaguesProject } from '../../project/labels/merging'
import { withScratchProject } from '../../project/other-projects'
import type { Project } from '../../project/project'
import { withFile } from '../files/problems'
import type { Session } from '../session'

export interface ColleaguesWork {
  readonly file?: string
  /** A project has none. */
  readonly rows: readonly LabelRow[]
  readonly project?: ColleaguesProject
  /** Present if the table holds answers about words. It then has no other rows. */
  readonly divisions?: readonly DivisionRow[]
}

/** A project is read from a copy, because opening a file of an older version of Tagwright would change it. */
export async function readTableOrProject<Result>(
  session: Session,
  { file, encoding }: { file: string; encoding?: string },
  readers: {
    ofTable: (rows: LabelRow[]) => Result
    ofProject: (project: Project) => Result
    ofDivisions?: (rows: DivisionRow[]) => Result
  },
): Promise<Result> {
  // A pipe can be read only once, so it is assumed to be a table.
  const isProject = await withFile(file, () => statSync(file).isFile() && isMarkedAsProject(file))
  if (!isProject) {
    const sheet = readSheet(await session.inputFiles.load(file), encoding)
    const divisions = readers.ofDivisions && readDivisionTable(file, sheet)
    return divisions && readers.ofDivisions
      ? readers.ofDivisions(divisions)
      : readers.ofTable(labelsInSheet(file, sheet))
  }
  return withFile(file, () =>
    withScratchProject(file, (path) => writeFileSync(path, readFileSync(file)), readers.ofProject),
  )
}

export const readColleaguesWork = (session: Session, file: string, encoding?: string): Promise<ColleaguesWork> =>
  readTableOrProject<ColleaguesWork>(
    session,
    { file, encoding },
    {
      ofTable: (rows) => ({ file, rows }),
      ofDivisions: (divisions) => ({ file, rows: [], divisions }),
      ofProject: (project) => ({ file, rows: [], project: colleaguesProject(project) }),
    },
  )
