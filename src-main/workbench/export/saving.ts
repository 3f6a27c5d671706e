// The one place that decides how each kind of export is saved: a file, its parts, a folder of originals, or a tagger.
import { join, parse } from 'node:path'
import { z } from 'zod'
import { WRITE_BACK_FORMATS, WRITE_FORMATS } from '../../formats/formats'
import { counted, describeTagger, describeWriteBack, describeWritten } from '../../wording'
import { overwrite, saveUnderChosenNames } from '../files/chosen-names'
import { saveFile } from '../files/saving'
import type { Session } from '../session'
import { taggerFileOf } from '../taggers/saving'
import { badOption, path, useCase } from '../use-case'
import { PARTS } from './choosing-sentences'
import { exportOptions, type SourceCounts, writeExport, type Written } from './exporting'
import { writeBack } from './writing-back'

const request = exportOptions.extend({
  format: z.enum([...WRITE_FORMATS, ...WRITE_BACK_FORMATS, 'tagger']),
  /** Whether each part gets a file, whose name is `path` with -train, -dev or -test added. */
  inParts: z.boolean().default(false),
  withGuesses: z.boolean().default(false),
  overwrite,
  /** A file, or a folder for fieldwork files, or a function that takes the bytes. */
  path: z.union([path, z.custom<(bytes: Uint8Array) => Promise<void>>((value) => typeof value === 'function')]),
  /** What to call it in the account, if not by its path. */
  name: z.string().optional(),
})
export type ExportRequest = Omit<z.input<typeof request>, 'path' | 'name'>

interface Saved {
  /** What was written, to tell the user. */
  readonly account: string
  readonly notes?: readonly string[]
  /** Only for one file of text. */
  readonly counts?: SourceCounts
}

async function saveParts(
  session: Session,
  options: z.output<typeof exportOptions> & { overwrite: boolean },
  path: string,
): Promise<Saved> {
  const { dir, name, ext } = parse(path)
  const files: (Written & { path: string })[] = []
  for (const part of PARTS.filter((_, at) => options.parts[at] > 0))
    files.push({ ...(await writeExport(session, { ...options, part })), path: join(dir, `${name}-${part}${ext}`) })
  const named = files.map(({ path, bytes }) => ({ path, contents: bytes }))
  await saveUnderChosenNames(session, named, { overwrite: options.overwrite, remedy: 'Choose another name.' })
  const written = files.map((file) => `${counted(file.counts.words, 'word')} to ${parse(file.path).base}`)
  return { account: `Wrote ${written.join(', ')}.` }
}

async function saveExport(session: Session, options: z.output<typeof request>): Promise<Saved> {
  const { format, table, path, name = String(path) } = options
  const put = (bytes: Uint8Array): Promise<void> =>
    typeof path === 'string' ? saveFile(session, path, bytes) : path(bytes)
  const ofText = WRITE_FORMATS.find((own) => own === format)
  if (ofText && options.inParts) {
    if (typeof path === 'string') return saveParts(session, { ...options, format: ofText }, path)
    throw badOption(
      'Each part is written to its own file.',
      'Name an output file. The name of each part is added to it.',
    )
  }
  if (ofText) {
    const { bytes, counts } = await writeExport(session, { ...options, format: ofText })
    await put(bytes)
    return { account: describeWritten(counts.words, name, table), counts: table ? undefined : counts }
  }
  if (options.checked || options.inParts)
    throw badOption(
      `${format} cannot be written for only some of the sentences.`,
      `Use one of: ${WRITE_FORMATS.join(', ')}.`,
    )
  const original = WRITE_BACK_FORMATS.find((own) => own === format)
  if (!original) {
    const { summary, bytes } = await taggerFileOf(session)
    await put(bytes)
    return { account: `Saved the tagger as ${name}. ${describeTagger(summary)}` }
  }
  if (typeof path !== 'string' || table)
    throw badOption(
      `${format} is written as a folder of the original files, with the tags in them.`,
      'Name an output folder, and no table.',
    )
  const { files, notes } = await writeBack(session, { ...options, format: original, folder: path })
  return { account: describeWriteBack(files, name), notes }
}

export const exportFileUseCases = {
  exportBytes: useCase(exportOptions, writeExport),

  exportToFile: useCase(request, saveExport),

  /** For a path that the user did not give. */
  exportUnderChosenName: useCase(exportOptions.extend({ path, overwrite }), async (session, options) => {
    const { bytes, counts } = await writeExport(session, options)
    const saving = { overwrite: options.overwrite, remedy: 'Move the file, or work in another folder.' }
    await saveUnderChosenNames(session, [{ path: options.path, contents: bytes }], saving)
    return counts
  }),
}
