// Word files: a zip archive of XML parts, of which one is the body of the text.
import { unzipSync } from 'fflate'
import type { Fields } from '../../corpus/fields'
import { InputError } from '../../errors'
import type { Format, RawText } from '../format'
import { decodeText, malformed, type SourceFile } from '../io/decode'
import { WorkbookParts } from '../io/workbook-parts'
import { childOf, elementsOf, textOf, under, type XmlElement } from '../io/xml'
import { isOn, type Look, lookFrom, readBody } from './docx-body'
import { checkSize, checkTags, RunningText } from './running-text'

/** The most XML marks in a part other than the body, such as the list of styles. */
const MOST_SIDE_MARKS = 200_000
const MOST_LINK_BYTES = 10_000_000

const notAWordFile = (file: string): InputError =>
  malformed(
    file,
    undefined,
    'This is not a .docx file. It may be an old .doc file, be damaged, or have a password.',
    'Open it in a word processor, and save it as .docx with no password.',
  )

/**
 * Checks the sizes that the archive declares, without unpacking. Pictures do not count, because they are never read.
 */
function checkUnpackedSize({ name: file, bytes }: SourceFile): void {
  let size = 0
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.rels$/i.test(name)) checkSize(file, originalSize, MOST_LINK_BYTES)
      if (/\.xml$/i.test(name)) checkSize(file, (size += originalSize))
      return false
    },
  })
}

const valueOf = (element: XmlElement | undefined, name = 'val'): string | undefined =>
  Object.entries(element?.attributes ?? {}).find(([key]) => key.endsWith(`:${name}`))?.[1]

const MOST_BASE_STYLES = 20

/** What each style does to its text, with what it inherits. The empty id is the style of paragraphs that name none. */
function looksOf(elements: readonly XmlElement[]): Map<string | undefined, Look> {
  const styles = new Map(elements.map((style) => [valueOf(style, 'styleId'), style]))
  const ownLooks = new Map(
    elements.map((style) => {
      const properties = under(childOf(style, 'rPrDefault') ?? style, 'rPr').flatMap(({ children }) => children)
      const look: Look = {}
      for (const property of properties)
        Object.assign(
          look,
          lookFrom(property.name, (name) => valueOf(property, name)),
        )
      return [style, look]
    }),
  )
  function lookOf(style: XmlElement | undefined, depth = 0): Look {
    if (!style || depth > MOST_BASE_STYLES) return {}
    const base = valueOf(childOf(style, 'basedOn'))
    return { ...(base && lookOf(styles.get(base), depth + 1)), ...ownLooks.get(style) }
  }
  const defaults = elements.find(({ name }) => name === 'docDefaults')
  const usual = elements.find(
    (style) => valueOf(style, 'type') === 'paragraph' && isOn(valueOf(style, 'default') ?? '0'),
  )
  const looks = new Map(Array.from(styles, ([id, style]) => [id, id ? lookOf(style) : {}]))
  return looks.set('', { ...lookOf(defaults), ...lookOf(usual) })
}

function readParts(source: SourceFile): RawText {
  const file = source.name
  checkUnpackedSize(source)
  // A Word file is packed as a workbook is.
  const parts = new WorkbookParts(source)
  const textAt = (path: string, mostMarks?: number): string => {
    if (!path.endsWith('.xml')) throw notAWordFile(file)
    const xml = decodeText({ name: file, bytes: parts.bytesOf(path) })
    checkTags(file, xml, mostMarks)
    return xml
  }
  const topLinks = parts.linksOf('/')
  const bodyPath = topLinks.find(({ kind }) => kind === 'officeDocument')?.path ?? '/word/document.xml'
  const links = [...parts.linksOf(bodyPath), ...topLinks]
  const elementsIn = (kind: string, root: string, ...wanted: string[]): XmlElement[] => {
    const link = links.find((one) => one.kind === kind)
    return link ? [...elementsOf(file, textAt(link.path, MOST_SIDE_MARKS), root, wanted)] : []
  }

  const text = new RunningText()
  readBody(textAt(bodyPath), looksOf(elementsIn('styles', 'styles', 'style', 'docDefaults')), text, file)
  for (const { kind } of links) if (kind === 'header' || kind === 'footer') text.leaveOut(`page ${kind}`)
  const properties = elementsIn('core-properties', 'coreProperties', 'title', 'language')
  const fields: Fields = Object.fromEntries(properties.map((property) => [property.name, textOf(property)]))
  return text.build(fields)
}

export const docx = {
  label: 'Word document',
  extensions: ['docx', 'docm'],
  extract(file) {
    try {
      return [readParts(file)]
    } catch (error) {
      // Other errors are replaced, because a line number in an internal part would mean nothing to the user.
      throw error instanceof InputError && error.problem.code === 'limit-exceeded' ? error : notAWordFile(file.name)
    }
  },
} satisfies Format
