// Finds the files that are being added a second time. Their words would count twice, in training and in every search.
import { basename, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { gunzipSync } from 'node:zlib'
import { grouped } from '../../arrays'
import { listed } from '../../errors'
import { loadOriginal, type StoredDocument } from '../../project/documents'
import type { Project } from '../../project/project'
import { badOption } from '../use-case'
import type { Imported } from './reading-files'

function isSameFile(project: Project, document: StoredDocument, { source, read }: Imported): boolean {
  const original = loadOriginal(project.database, document)
  if (basename(original.name) !== basename(source.name)) return false
  // One of the many documents of a file has no bytes of its own.
  if (read.name) return isDeepStrictEqual({ ...project.fieldsOf(document).document }, { ...read.fields.document })
  return gunzipSync(original.gzipped).equals(gunzipSync(source.gzipped))
}

/** Leaves out a file that is named twice, as by itself and with its folder. Other files with its text are pointed out. */
export function eachFileOnce(
  imported: readonly Imported[],
  onNote: (note: string) => void,
  isPointedOut = (_text: string): boolean => false,
): Imported[] {
  const byPlace = grouped(imported, ({ file, read }) => `${resolve(file)}\n${read.name ?? ''}`)
  const once = Array.from(byPlace.values(), ([first]) => first)
  const alike = [
    ...grouped(
      once.filter(({ read }) => !isPointedOut(read.text)),
      ({ read }) => read.text,
    ).values(),
  ].flatMap(([first, ...others]) => others.map(({ source }) => `${source.name} (as ${first.source.name})`))
  if (alike.length > 0) onNote(`Some documents have the same text, which will count twice: ${listed(alike)}.`)
  return once
}

/**
 * Leaves out the files that the project has already, and refuses if that leaves none. A file with another name or other
 * bytes is kept even if its text is there, because two speakers may say the same.
 */
export function withoutRepeatedFiles(
  project: Project,
  imported: readonly Imported[],
  onNote: (note: string) => void,
): Imported[] {
  const byText = grouped(project.wholeText.documents, ({ text }) => text)
  const fresh: Imported[] = []
  const repeated: string[] = []
  const alike: string[] = []
  for (const file of imported) {
    const twins = byText.get(file.read.text) ?? []
    if (twins.some((document) => isSameFile(project, document, file))) repeated.push(file.source.name)
    else {
      fresh.push(file)
      if (twins.length > 0) alike.push(`${file.source.name} (as ${twins[0].name})`)
    }
  }
  if (fresh.length === 0)
    throw badOption(
      `The project already has ${listed(repeated)}.`,
      'To read a file again in another way, replace its document.',
    )
  if (repeated.length > 0) onNote(`Left out what the project already has: ${listed(repeated)}.`)
  if (alike.length > 0) onNote(`The project already has the same text, which will count twice: ${listed(alike)}.`)
  // The texts that the project has were pointed out above.
  return eachFileOnce(fresh, onNote, (text) => byText.has(text))
}
