// Makes every kind of edit once, without a kill, and records what the project held before and after each.
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { range } from '../../src-main/arrays'
import { installedPath } from '../../src-main/installation'
import type { Workbench } from '../../src-main/workbench/types'
import { callUseCase, type Edit, makeEveryEdit, writeInput } from '../../test/support/every-edit'
import { storedRows } from './stored-rows'
import { observingWrites } from './writes'

export interface RecordedEdit {
  /** The kind of work, for the report. */
  readonly kind: string
  readonly name: keyof Workbench
  readonly input: unknown
  /** Null for the edit that creates the project. */
  readonly fileBefore: Uint8Array | null
  readonly rowsBefore: ReadonlySet<string>
  readonly rowsAfter: ReadonlySet<string>
  /** For each write that the edit makes, whether it is a commit. */
  readonly writes: readonly boolean[]
}

const RELEASED_PROJECTS = ['1/every-edit', '1/river', '1/typeset', '2/every-edit', '2/lemmas']

/** 3,200 words, each with a label. */
const LONG_TEXT = range(400)
  .map((sentence) => range(8).map((at) => `w${(sentence * at) % 97}\tX\n`))
  .map((lines) => lines.join(''))
  .join('\n')

function kindOf(name: string, input: unknown): string {
  const { background, file } = (input ?? {}) as Record<string, unknown>
  if (name === 'openProject') return 'openProject, migrating'
  if (background) return `${name}, background text`
  return Array.isArray(file) ? `${name}, merging shares` : name
}

async function editWordsAndLemmas(workbench: Workbench, edit: Edit, scratch: string): Promise<void> {
  const text = "L'uomo del mare vede l'acqua del fiume. New York e New York."
  await edit('addDocuments', { files: [writeInput(scratch, 'mare.txt', text)] })
  const idOf = async (wanted: string): Promise<number> =>
    (await workbench.readPassages({ count: 100 }))
      .flatMap(({ words }) => words)
      .filter(({ form }) => form === wanted)[0].id
  await edit('retypeToken', { word: await idOf("L'uomo"), words: ["L'", 'uomo'] })
  await edit('retypeToken', { word: await idOf('del'), words: ['di', 'il'], everywhere: true })
  await edit('joinTokens', { word: await idOf('New'), everywhere: true })
  await edit('skipToken', { word: await idOf('mare') })
  await edit('applyDivision', undefined)
  await edit('labelWords', { words: [await idOf('vede')], lemma: 'veder', features: 'Tense=Pres' })
  const [{ lemma, tag }] = (await workbench.listLexicon({ count: 1 })).entries
  await edit('renameLemma', { lemma, tag, to: 'renamed' })
}

/** What a fixture does not need: other ways to make the same edits, large edits, and work that is not in the history. */
async function makeOtherEdits(workbench: Workbench, edit: Edit, path: string, scratch: string): Promise<void> {
  await edit('importLabelList', { annotator: 'D', labels: [{ sentence: 1, position: 1, tag: 'PRON' }] })
  const { words } = await workbench.nextSentences({ count: 2 })
  await edit('acceptSentenceList', { words: words.map((word) => ({ ...word, tag: 'NOUN' })) })
  const asked = await workbench.listAuditWords({ count: 2 })
  await edit('importAuditAnswerList', { answers: asked.map((word) => ({ ...word, tag: 'NOUN' })) })
  await editWordsAndLemmas(workbench, edit, scratch)
  await edit('setSplitRules', { rules: [{ token: '*ed', words: '* ed' }] })
  await edit('updateDocument', { document: (await workbench.listDocuments())[0].id, background: true })
  await edit('addDocuments', { files: [writeInput(scratch, 'long.vert', LONG_TEXT)] })
  await edit('undo', undefined)
  await edit('redo', undefined)
  const long = (await workbench.listDocuments()).filter(({ name }) => name === 'long.vert')
  await edit('removeDocuments', { documents: long.map(({ id }) => id) })
  await edit('saveCopy', { path: join(dirname(path), 'copy.tagwright') })
  await edit('compactProject', undefined)
}

/** @param path Where the project is made. The recorded edits can be repeated only at the same path. */
export async function recordEdits(workbench: Workbench, path: string, scratch: string): Promise<RecordedEdit[]> {
  const recorded: RecordedEdit[] = []
  const edit: Edit = async (name, input) => {
    const fileBefore = existsSync(path) ? readFileSync(path) : null
    const rowsBefore = fileBefore ? storedRows(path) : new Set<string>()
    const writes: boolean[] = []
    const result = await observingWrites(
      (isCommit) => writes.push(isCommit),
      () => callUseCase(workbench, name, input),
    )
    const rowsAfter = storedRows(path)
    recorded.push({ kind: kindOf(name, input), name, input, fileBefore, rowsBefore, rowsAfter, writes })
    return result
  }
  await makeEveryEdit(workbench, edit, path, scratch)
  await makeOtherEdits(workbench, edit, path, scratch)
  for (const name of RELEASED_PROJECTS) {
    await workbench.closeProject()
    cpSync(installedPath('test', 'fixtures', 'versions', `${name}.tagwright`), path)
    await edit('openProject', { path })
  }
  await workbench.closeProject()
  return recorded
}
