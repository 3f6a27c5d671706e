// Recognises fieldwork files by their contents, because they often have other extensions.
import { extensionOf, type SourceFile } from '../io/decode'
import { firstBytes, passagesOf } from '../io/passages'
import { shareOf } from './evidence'
import { fieldsOf, isDictionary } from './toolbox-fields'

/** The number of bytes that are read to recognise a file. */
export const HEAD_BYTES = 65_536

export const headOf = (file: SourceFile, encoding?: string): string =>
  [...passagesOf([firstBytes(file, HEAD_BYTES)], encoding)].join('').trimStart()

/** Whether it has the usual markers of a text or a dictionary, or most of its lines have markers that recur. */
function hasMarkers(head: string): boolean {
  if (/^\\(?:tx?|lx)\s/m.test(head) && /^\\(?:mb?|ge?|ps|ft|ref|l)\s/m.test(head)) return true
  const markers = head.match(/^.*\S/gm)?.map((line) => /^\\([\w-]+)(?:\s|$)/.exec(line)?.[1]) ?? []
  const recurring = new Set(markers.filter((marker, at) => marker && markers.indexOf(marker) < at))
  const isScripture = /^\\(?:[vc]\s+\d|mt\d?\s)/m.test(head)
  return !isScripture && recurring.size > 1 && shareOf(markers, Boolean) > 0.6
}

export function fieldworkKindOf(
  file: SourceFile,
  encoding?: string,
): 'eaf' | 'flextext' | 'toolbox' | 'dictionary' | undefined {
  const head = headOf(file, encoding)
  const extension = extensionOf(file.name)
  // Other extensions are left alone, because ELAN keeps its backups beside the file, as in story.eaf.001.
  if (head.startsWith('<') && ['xml', 'txt', ''].includes(extension))
    return /<ANNOTATION_DOCUMENT\s/.test(head) ? 'eaf' : /<interlinear-text[\s>]/.test(head) ? 'flextext' : undefined
  if (!head.startsWith('\\') || head.startsWith('\\+')) return undefined
  // Toolbox is also used to edit scripture, so a USFM file may have a `\_sh` line too.
  const isScripture = extension === 'usfm' && /\\v\s/.test(head)
  if (!hasMarkers(head) && (!/^\\_sh\s/.test(head) || isScripture)) return undefined
  return isDictionary(fieldsOf(head).fields) ? 'dictionary' : 'toolbox'
}
