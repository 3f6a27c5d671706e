// Writes copies of the original ELAN, FLEx or Toolbox files, with the tags added.
import { join, posix } from 'node:path'
import { z } from 'zod'
import { sum } from '../../arrays'
import { listed } from '../../errors'
import type { FileWrittenBack } from '../../formats/fieldwork/placing'
import { WRITE_BACK_FORMATS, type WriteBackFormat, WRITERS_BACK } from '../../formats/formats'
import { extensionOf } from '../../formats/io/decode'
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

function notesOn(files: readonly FileWrittenBack[]): string[] {
  const formsAbout = new Map<string, (readonly string[])[]>()
  for (const { about, forms } of files.flatMap(({ remarks }) => remarks))
    if (!formsAbout.get(about)?.push(forms)) formsAbout.set(about, [forms])
  const notes = Array.from(formsAbout, ([about, lists]) => {
    const distinct = [...new Set(lists.flat())]
    const examples =
      distinct
        .slice(0, MOST_FORMS)
        .map((form) => `"${form}"`)
        .join(', ') + (distinct.length > MOST_FORMS ? ' and others' : '')
    return `${about}. This concerns ${counted(sum(lists.map(({ length }) => length)), 'word')}: ${examples}.`
  })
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
    await saveUnderChosenNames(session, named, { overwrite, remedy: 'Choose an empty folder.' })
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

async function writeBack(
  session: Session,
  options: z.output<typeof writeBackOptions> & { folder?: string },
): Promise<WriteBackReport> {
  const needsLearner = WRITERS_BACK[options.format].marksGuesses || options.withGuesses
  const current = await updatedTaggingOf(session, { ...options, learner: needsLearner && options.learner })
  return writeBackText(session, taggedText(current, options), options)
}

export const writeBackUseCases = { previewWriteBack: useCase(writeBackOptions, writeBack) }

export const writeBackFileUseCases = { writeBack: useCase(writeBackOptions.extend({ folder: path }), writeBack) }
