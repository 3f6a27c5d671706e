// One word a line, with or without the XML-like structure of the Corpus Workbench and the Sketch Engine.
import { inSentences } from '../../corpus/tokenise'
import { prefixed, unprefixed } from '../field-names'
import { detailsReader, REMARK_HEADINGS } from '../tables/other-columns'
import { describeColumns, DOCUMENT_MARKER, FEATURES_HEADINGS, layoutOf, LEMMA_HEADINGS } from '../tables/word-columns'
import { decodeText, firstLines, linesOf, type SourceFile } from '../io/decode'
import { checkWordsIn, type Format, NO_TAG, type ReadText } from '../format'
import { columnNamesIn, markedIn, morphologyIn, ownFieldsOf, sentencesOf, type TaggedText } from '../tagged-text'
import { tokensOf, valuesIn } from '../tagged-text'
import type { Reading } from '../reading'
import { TextBuilder } from '../text-builder'
import { findHeader, FORM_HEADINGS, headingOf, TAG_HEADINGS } from '../io/table'
import { declarationOf, declaredColumns, fieldsIn, MARKUP, openAfter, openingTag } from './vertical-markup'
import { type Structure, withEntities, withoutEntities } from './vertical-markup'

const SENTENCE = /^ *<\/?(?:s|sent|sentence)(?: [^\t\r\n]*)?>[ \t]*$/im
const DIVISION = /^(?:s|sent|sentence|p|paragraph|u|head|text|doc)$/i
const PARAGRAPH = /^(?:p|paragraph|head|text|doc)$/i
const isSentence = ({ name }: Structure): boolean => /^(?:s|sent|sentence)$/i.test(name)
const isMarker = (content: string): boolean => content.trimStart().startsWith(DOCUMENT_MARKER)

/** The roles of declared columns, as the `columns` option would give them. */
function rolesOf(declared: readonly string[]): string {
  const [form, tag] = [FORM_HEADINGS, TAG_HEADINGS].map((known) =>
    declared.findIndex((name) => known.includes(headingOf(name))),
  )
  return `form=${Math.max(form, 0) + 1}${tag < 0 ? '' : `,tag=${tag + 1}`}`
}

/** Columns are divided by tabs, or by spaces where most lines have one and none has a tab. */
function cellSplitter(text: string): (content: string) => string[] {
  const lines = firstLines(text).flatMap((line) => (MARKUP.test(line) || isMarker(line) ? [] : line.trim()))
  const usesSpaces = !/\S *\t *\S/.test(text) && 2 * lines.filter((line) => line.includes(' ')).length > lines.length
  return (content) => (usesSpaces ? content.trim().split(/ +/) : content.split('\t').map((cell) => cell.trim()))
}

function read(file: SourceFile, reading: Reading): ReadText {
  const text = decodeText(file, reading.encoding)
  checkWordsIn(text, /^[^<\s]/, 1)
  const hasMarkup = MARKUP.test(text)
  const marksSentences = SENTENCE.test(text)
  const cellsOf = cellSplitter(text)
  const sample = [...linesOf(text.slice(0, 10_000))]
    .filter(([content]) => content.trim() && !MARKUP.test(content) && !isMarker(content))
    .map(([content, line]) => ({ line, cells: cellsOf(content) }))
  // Only a first line that names both columns is a header. Any other is a word.
  const top = sample.slice(0, 1)
  const declared = declaredColumns(text)
  const header = declared
    ? undefined
    : findHeader(top, { form: FORM_HEADINGS, tag: TAG_HEADINGS }, (roles) => roles.length === 2)
  const headerLine = reading.headerLine ?? header?.row.line ?? 0
  // A declaration is treated as a header, so that the `columns` option can use its names.
  const rows = declared && !headerLine ? [{ line: 0, cells: declared }, ...sample] : sample
  const roles = reading.columns || (headerLine ? undefined : declared ? rolesOf(declared) : 'form,tag')
  const { columns } = layoutOf(file.name, rows, { ...reading, headerLine, columns: roles })
  const headings = rows.find(({ line }) => line === headerLine)?.cells ?? []
  const detailsOf = detailsReader(file.name, headings, columns, [], unprefixed)

  const builder = new TextBuilder(file.name, reading)
  let hasSentences = marksSentences
  let open: readonly Structure[] = []
  /** The structures that contain every word of the sentence so far. */
  let enclosing: readonly Structure[] | undefined
  function endSentence(): void {
    builder.endSentence(undefined, enclosing && fieldsIn(enclosing))
    enclosing = undefined
  }
  for (const [content, line] of linesOf(text)) {
    const markup = hasMarkup ? MARKUP.exec(content) : null
    if (markup) {
      if (markup[1] === 'g') builder.glue()
      else if (DIVISION.test(markup[1] ?? '')) endSentence()
      if (PARAGRAPH.test(markup[1] ?? '')) builder.endParagraph()
      if (markup[1]) open = openAfter(open, markup[1], content)
    } else if (line <= headerLine) {
      continue
    } else if (content.trim() !== '') {
      const cells = cellsOf(content).map((cell, at) =>
        hasMarkup ? withoutEntities(cell, at === columns.form || at === columns.tag ? 32 : 9) : cell,
      )
      if (isMarker(content) || cells[columns.form] === DOCUMENT_MARKER) {
        endSentence()
        continue
      }
      builder.addWord(cells[columns.form] ?? '', cells[columns.tag], line, true, detailsOf({ cells, line }))
      enclosing =
        enclosing?.filter((own) => open.includes(own)) ?? open.slice(0, open.findIndex(isSentence) + 1 || undefined)
    } else if (!marksSentences) {
      hasSentences ||= line > (top[0]?.line ?? 0)
      endSentence()
    }
  }
  endSentence()
  const words = builder.build()
  return {
    ...words,
    ...(hasSentences ? {} : inSentences(words, reading.language)),
    settled: { columns: describeColumns(columns), headerLine },
    offered: { columns: declared ?? top[0]?.cells ?? [] },
  }
}

const RESERVED = ['word', 'pos', ...LEMMA_HEADINGS, ...FEATURES_HEADINGS, ...REMARK_HEADINGS, 'confidence']

function* write(tagged: TaggedText): Generator<string> {
  const morphology = morphologyIn(tagged)
  const columns = columnNamesIn(tagged)
  const marked = markedIn(tagged)
  const names = [
    ...morphology,
    ...columns.map((name) => prefixed('column', name, RESERVED.includes(headingOf(name)))),
    ...marked.map((attribute) => `${attribute}_guess`),
  ]
  /** A treebank has documents and paragraphs of its own. */
  let last: { text?: string; paragraph?: string } = {}
  for (const sentence of sentencesOf(tagged)) {
    const { document, words } = sentence
    const { 'newdoc id': text, 'newpar id': paragraph, ...fields } = ownFieldsOf(sentence)
    const opensText = sentence.opensDocument || text !== last.text
    const opensParagraph = opensText || sentence.opensParagraph || paragraph !== last.paragraph
    last = { text, paragraph }
    const lines = sentence.opensFile && names.length > 0 ? [declarationOf(['word', 'pos', ...names])] : []
    if (!sentence.opensDocument && opensParagraph) lines.push(opensText ? '</p>\n</text>' : '</p>')
    if (opensText) lines.push(openingTag('text', { id: text ?? document.name, ...document.fields.document }))
    if (opensParagraph) lines.push(openingTag('p', paragraph ? { id: paragraph } : {}))
    lines.push(openingTag('s', fields))
    for (const { first, forms, gap } of tokensOf(sentence)) {
      for (let at = first; at < first + forms.length; at++) {
        const word = words[at]
        const cells = [
          word.form,
          word.tag?.name ?? NO_TAG,
          ...morphology.map((attribute) => word[attribute].value ?? ''),
          ...valuesIn(columns, sentence, at),
          ...marked.map((attribute) => (attribute === 'tag' ? word : word[attribute]).guess ?? ''),
        ]
        lines.push(cells.map(withEntities).join('\t'))
      }
      if (gap === '' && first + forms.length < words.length) lines.push('<g/>')
    }
    yield `${lines.join('\n')}\n</s>\n${sentence.closesDocument ? '</p>\n</text>\n' : ''}`
  }
}

export const vertical = {
  label: 'Vertical, a word a line',
  extensions: ['vert', 'vrt', 'vertical'],
  marksGuesses: true,
  read,
  write,
} satisfies Format
