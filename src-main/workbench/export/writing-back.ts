// Writes copies of the original ELAN, FLEx or Toolbox files, with the tags added.
import { join, posix } from 'node:path'
import { z } from 'zod'
import { grouped } from '../../arrays'
import { listed } from '../../errors'
import type { FileWrittenBack } from '../../formats/fieldwork/placing'
import type { PlacedWord } from '../../formats/fieldwork/writing-back'
import { WRITE_BACK_FORMATS, type WriteBackFormat, WRITERS_BACK } from '../../formats/formats'
import { extensionOf } from '../../formats/io/decode'
import { csvLines } from '../../formats/io/delimited'
import type { ExportedDocument, TaggedText } from '../../formats/tagged-text'
import { counted } from '../../wording'
import { overwrite, saveUnderChosenNames } from '../files/chosen-names'
import { updatedTaggingOf } from '../model/current-tagging'
import type { Session } from '../session'
import { badOption, path, useCase } from '../use-case'
import { exportOptions, taggedText } from './exporting'

const writeBackOptions = exportOptions
  .pick({ minConfidence: true, learner: true, voting: true, fromDocument: true })
  .extend({
    format: z.enum(WRITE_BACK_FORMATS),
    withGuesses: z.boolean().default(false),
    overwrite,
  })
export type WriteBackRequest = z.input<typeof writeBackOptions>

export interface WriteBackReport {
  readonly files: readonly { readonly name: string; readonly labels: number; readonly automaticTags: number }[]
  /** What the user should know before they take the files into the other program. */
  readonly notes: readonly string[]
}

const MOST_FORMS = 12
const TABLE_TO_ENTER = 'categories-to-enter.csv'

/** A unique file name for each document. It has the original's extension, and cannot lead outside the folder. */
function fileNamesOf(documents: readonly ExportedDocument[]): string[] {
  const taken = new Set<string>()
  return documents.map(({ original, name }) => {
    const parts = name.split('/').map((part) => part.replace(/[\\:*?"<>|\p{Cc}]|^\.+$/gu, '_'))
    const own = parts.filter(Boolean).join('/') || '_'
    const extension = extensionOf(original?.name ?? '')
    const {
      dir,
      name: stem,
      ext,
    } = posix.parse(!extension || extensionOf(own) === extension ? own : `${own}.${extension}`)
    let free = posix.join(dir, stem + ext)
    for (let number = 2; taken.has(free.toLowerCase()); number++) free = posix.join(dir, `${stem} (${number})${ext}`)
    taken.add(free.toLowerCase())
    return free
  })
}

/** A row for each form and category, the commonest first. */
function tableOf(words: readonly Required<PlacedWord>[]): string {
  const sourceOf = ({ tag }: Required<PlacedWord>): string => (tag.isAutomatic && !tag.isOfForm ? 'guess' : 'label')
  const alike = grouped(words, (word) => [word.form, word.tag.name, sourceOf(word)].join('\t'))
  const rows = [...alike.values()]
    .sort((a, b) => b.length - a.length)
    .map(([first, ...others]) => [first.form, first.tag.name, others.length + 1, sourceOf(first)])
  return csvLines([['form', 'category', 'words', 'source'], ...rows])
}

function notesOn(files: readonly FileWrittenBack[]): string[] {
  const toEnter = {
    about: `FLEx imports no category for a word without an approved word gloss, so such words are unchanged. To enter their categories in FLEx, use the table ${TABLE_TO_ENTER}`,
    forms: files.flatMap((file) => file.toEnter ?? []).map(({ form }) => form),
  }
  const remarks = [toEnter, ...files.flatMap((file) => file.remarks)].filter(({ forms }) => forms.length > 0)
  const notes = Array.from(
    grouped(remarks, ({ about }) => about),
    ([about, alike]) => {
      const forms = alike.flatMap((remark) => remark.forms)
      const distinct = [...new Set(forms)]
      const examples = distinct.slice(0, MOST_FORMS).map((form) => `"${form}"`)
      const rest = distinct.length > MOST_FORMS ? ' and others' : ''
      return `${about}. This concerns ${counted(forms.length, 'word')}: ${examples.join(', ')}${rest}.`
    },
  )
  const newNames = [...new Set(files.flatMap((file) => file.newNames))]
  return newNames.length === 0
    ? notes
    : [...notes, `The files do not use these tags yet, so they will be new there: ${listed(newNames)}.`]
}

/** @param folder Without one, nothing is saved. If any file there is in the way, none is written. */
export async function writeBackText(
  session: Session,
  tagged: TaggedText,
  {
    format,
    withGuesses,
    folder,
    overwrite,
  }: { format: WriteBackFormat; withGuesses: boolean; folder?: string; overwrite: boolean },
): Promise<WriteBackReport> {
  if (!tagged.documents.some(({ original }) => original)) {
    const cause = `No document was imported as ${WRITERS_BACK[format].label}, so none can be written back.`
    throw badOption(cause, 'Choose another format.')
  }
  const files = await session.jobs.run('export', 'Writing the tags into the files', (job) =>
    job.run('writeBack', { tagged, format, withGuesses }),
  )
  const names = fileNamesOf(files.map(({ document }) => tagged.documents[document]))
  if (folder !== undefined) {
    const named = files.map(({ bytes }, at) => ({ path: join(folder, names[at]), contents: bytes }))
    const toEnter = files.flatMap((file) => file.toEnter ?? [])
    const table = toEnter.length > 0 ? [{ path: join(folder, TABLE_TO_ENTER), contents: tableOf(toEnter) }] : []
    await saveUnderChosenNames(session, [...named, ...table], { overwrite, remedy: 'Choose an empty folder.' })
  }
  const others = tagged.documents.length - files.length
  return {
    files: files.map(({ labels, automaticTags }, at) => ({ name: names[at], labels, automaticTags })),
    notes: [
      ...notesOn(files),
      ...(others > 0 ? [`Left out ${counted(others, 'document')} that came in other formats.`] : []),
    ],
  }
}

export async function writeBack(
  session: Session,
  options: z.output<typeof writeBackOptions> & { folder?: string },
): Promise<WriteBackReport> {
  const needsLearner = WRITERS_BACK[options.format].marksGuesses || options.withGuesses
  const current = await updatedTaggingOf(session, { ...options, learner: needsLearner && options.learner, awaits: [] })
  return writeBackText(session, taggedText(current, options), options)
}

export const writeBackUseCases = { previewWriteBack: useCase(writeBackOptions, writeBack) }

export const writeBackFileUseCases = { writeBack: useCase(writeBackOptions.extend({ folder: path }), writeBack) }
