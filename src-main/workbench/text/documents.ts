// The list of a project's documents: reading it, and renaming, moving and removing them.
import { z } from 'zod'
import { rangeHolding } from '../../arrays'
import { sentenceCount } from '../../corpus/corpus'
import { InputError, listed } from '../../errors'
import { isPlainText, type StoredDocument } from '../../project/documents'
import { countDisplaced, documentHasChanged } from '../../project/labels/changing-words'
import { removeWorkOn } from '../../project/labels/kinds'
import type { Project } from '../../project/project'
import { dropDecodedStates } from '../../project/runs'
import type { Assignment, Row } from '../../project/tables'
import { counted } from '../../wording'
import { badOption, id, nothing, query, useCase } from '../use-case'
import { passageStartsOf } from './reading'

export interface DocumentSummary {
  readonly id: number
  readonly name: string
  /** The position in the list, from 0. Background text comes last. */
  readonly position: number
  readonly words: number
  readonly sentences: number
  /** Null for background text, which is not shown. */
  readonly firstPassage: number | null
  /** True if the tokeniser divided it into words, and false if its file was already divided. */
  readonly isPlainText: boolean
}

function summaryAt(project: Project, position: number): DocumentSummary {
  const { documents, documentStarts } = project.wholeText
  const document = documents[position]
  return {
    id: document.id,
    name: document.name,
    position,
    words: document.starts.length,
    sentences: sentenceCount(document),
    isPlainText: isPlainText(document),
    firstPassage:
      position < project.corpus.documents.length
        ? rangeHolding(passageStartsOf(project), documentStarts[position])
        : null,
  }
}

export const requireDocument = ({ wholeText }: Project, id: number): StoredDocument =>
  wholeText.documents.find((candidate) => candidate.id === id) ?? documentHasChanged()

const positionOf = (project: Project, document: number): number =>
  project.wholeText.documents.indexOf(requireDocument(project, document))

const placed = ({ position }: Row<'corpus'>, values: Row<'corpus'> | null): Assignment => ({
  table: 'corpus',
  key: { position },
  values,
})

function checkSomethingToTag(rows: readonly Row<'corpus'>[]): void {
  if (rows.some(({ background }) => !background)) return
  throw badOption('A project needs at least one document to tag.', 'Add another first.')
}

export const documentUseCases = {
  /** Lists all documents, or one page of the list. */
  listDocuments: query(z.union([z.object({ first: id, count: id }), nothing]), ({ project }, page) => {
    const { first = 0, count = Infinity } = page ?? {}
    return project.wholeText.documents.slice(first, first + count).map((_, at) => summaryAt(project, first + at))
  }),

  /**
   * Finds each document by its name, or by its number from 1, since two documents may have the same name.
   * @returns The documents' ids.
   */
  findDocuments: query(z.object({ names: z.array(z.string()).readonly() }), ({ project }, { names }) => {
    const { documents } = project.wholeText
    const byName = new Map<string, number[]>()
    for (const { id, name } of documents)
      if (!byName.get(name.normalize())?.push(id)) byName.set(name.normalize(), [id])
    return names.map((wanted) => {
      const numbered = /^[1-9]\d*$/.test(wanted) ? documents.at(Number(wanted) - 1) : undefined
      const found = byName.get(wanted.normalize()) ?? (numbered ? [numbered.id] : [])
      if (found.length === 1) return found[0]
      throw new InputError({
        code: 'unknown-document',
        cause: `The project has ${found.length === 0 ? 'no' : 'more than one'} document "${wanted}".`,
        remedy: `Give the name or number of one of these: ${listed(documents.map(({ name }, at) => `${at + 1} ${name}`))}.`,
      })
    })
  }),

  documentOfPassage: query(z.object({ passage: id }), ({ project }, { passage }) => {
    const { documentStarts, formOf } = project.corpus
    const word = Math.min(passageStartsOf(project)[passage] ?? Infinity, formOf.length - 1)
    return summaryAt(project, rangeHolding(documentStarts, word))
  }),

  /**
   * Renames a document, moves it, or switches it to or from background text. Labels in background text are kept but not
   * used.
   */
  updateDocument: useCase(
    z.object({
      document: id,
      name: z.string().trim().min(1).max(500).optional(),
      position: id.optional(),
      background: z.boolean().optional(),
    }),
    ({ project }, { document, name, position, background }): DocumentSummary => {
      const old = requireDocument(project, document)
      const isRenamed = name !== undefined && name !== old.name
      if (isRenamed && /\p{Cc}/u.test(name))
        throw badOption('A name cannot contain tabs or line breaks.', 'Remove them.')
      const isSwitched = background === positionOf(project, document) < project.corpus.documents.length
      const switching = background ? `Make ${old.name} background text` : `Make ${old.name} text to tag`
      project.edit(isSwitched ? switching : isRenamed ? `Rename ${old.name} to ${name}` : `Move ${old.name}`, () => {
        const rows = project.rows('corpus')
        const from = rows.findIndex((row) => row.document === document)
        const changed = {
          ...rows[from],
          name: isRenamed ? name : rows[from].name,
          background: background === undefined ? rows[from].background : Number(background),
        }
        // The document moves to the row of the document that is now listed at that position.
        const there = project.wholeText.documents[position ?? -1]?.id ?? document
        const to = rows.findIndex((row) => row.document === there)
        const reordered = rows.toSpliced(from, 1).toSpliced(to, 0, changed)
        checkSomethingToTag(reordered)
        return rows.flatMap((row, at) => (reordered[at] === row ? [] : placed(row, reordered[at])))
      })
      return summaryAt(project, positionOf(project, document))
    },
  ),

  /** Removes the documents and the labels on their words. Labels on forms are kept. Undo restores everything. */
  removeDocuments: useCase(z.object({ documents: z.array(id).min(1) }), (session, { documents }) => {
    const { project } = session
    const ids = new Set(documents)
    const removed = project.wholeText.documents.filter((document) => ids.has(document.id))
    if (removed.length < ids.size) for (const document of ids) requireDocument(project, document)
    const what = removed.length === 1 ? removed[0].name : counted(removed.length, 'document')
    let labels = 0
    const step = project.edit(`Remove ${what}`, () => {
      const rows = project.rows('corpus').filter(({ document }) => ids.has(document))
      checkSomethingToTag(project.rows('corpus').filter(({ document }) => !ids.has(document)))
      const words = new Set(removed.flatMap(({ wordIds }) => Array.from(wordIds)))
      labels = countDisplaced(project, (word) => words.has(word))
      removeWorkOn(project, removed)
      dropDecodedStates(project.database, documents)
      return rows.map((row) => placed(row, null))
    })
    const text = `Removed ${what}${labels > 0 ? `, with ${counted(labels, 'label')}` : ''}.`
    session.noticeDeletion(step, text)
    return text
  }),
}
