import { hasSpaceAfter, lineOf } from '../corpus/corpus'
import { isUpos } from '../corpus/tag-set'
import { InputError } from '../errors'
import { counted } from '../wording'
import { decodeText, LINE_BREAK, type SourceFile } from './decode'
import { type Format, type Reading, type ReadText, sentencesOf, type TagColumn, TextBuilder } from './format'
import type { TaggedSentence, TaggedText, TaggedWord } from './format'

const COLUMN_COUNT = 10
const COLUMN = { id: 0, form: 1, upos: 3, xpos: 4, misc: 9 }
const BLANK = '_'
const WORD_LINE = /^\d+\t/
const NO_SPACE_AFTER = /(?:^|\|)SpaceAfter=No(?:\||\s*$)/
const HAS_TAG: Record<TagColumn, RegExp> = {
  upos: /^\d+(?:\t[^\t\r\n]*){2}\t(?!_?\t)/m,
  xpos: /^\d+(?:\t[^\t\r\n]*){3}\t(?!_?\t)/m,
}

function chooseTagColumn(text: string, { tagColumn, prefersXpos }: Reading): TagColumn {
  if (tagColumn) return tagColumn
  if (prefersXpos !== undefined) return prefersXpos ? 'xpos' : 'upos'
  return !HAS_TAG.upos.test(text) && HAS_TAG.xpos.test(text) ? 'xpos' : 'upos'
}

function read(file: SourceFile, reading: Reading): ReadText {
  const text = decodeText(file, reading.encoding)
  const tagColumn = chooseTagColumn(text, reading)
  const builder = new TextBuilder(file.name)
  let nextId = 1
  /** A multiword token holds the spacing of its last word. */
  let range = { lastId: 0, spaceAfter: true }
  text.split(LINE_BREAK).forEach((content, at) => {
    const malformed = (cause: string, remedy: string): InputError =>
      new InputError({ code: 'malformed-file', file: file.name, line: at + 1, cause, remedy })
    if (content.startsWith('#')) return
    if (content.trim() === '') {
      builder.endSentence()
      nextId = 1
      range = { lastId: 0, spaceAfter: true }
      return
    }
    const cells = content.split('\t')
    if (cells.length < COLUMN_COUNT || cells.slice(COLUMN_COUNT).some((extra) => extra.trim())) {
      throw malformed(
        `${counted(cells.length, 'column')} where ${COLUMN_COUNT} are needed.`,
        'Separate the columns with single tabs, and write _ in an empty one.',
      )
    }
    const id = cells[COLUMN.id]
    const spaceAfter = !NO_SPACE_AFTER.test(cells[COLUMN.misc])
    if (id !== String(nextId)) {
      if (/^\d+-\d+$/.test(id)) range = { lastId: Number(id.split('-')[1]), spaceAfter }
      else if (!/^\d+\.\d+$/.test(id)) {
        throw malformed(
          `The word's number is "${id}" where ${nextId} should come.`,
          'Number the words of each sentence from 1, and leave an empty line between sentences.',
        )
      }
      return
    }
    if (cells[COLUMN.form].trim() === '') throw malformed('The word has no form.', 'Write it in the second column.')
    const tag = cells[COLUMN[tagColumn]].trim()
    const isSpaced = spaceAfter && (nextId !== range.lastId || range.spaceAfter)
    nextId++
    builder.addWord(cells[COLUMN.form], tag === BLANK ? undefined : tag, at + 1, isSpaced)
  })
  return { ...builder.build(), settled: { tagColumn } }
}

function provenanceOf({ source, confidence, state }: TaggedWord): string[] {
  const remarks = source ? [`TagSource=${source}`, `TagConfidence=${confidence}`] : []
  return state === null ? remarks : [...remarks, `State=${state}`]
}

const PROVENANCE_ITEM = /^(?:TagSource|TagConfidence|State)=/

/** Goes through the original's lines, changing nothing but the tags. Each call takes the next sentence. */
function rewriter(source: SourceFile, reading: Reading, provenance: boolean): (sentence: TaggedSentence) => string {
  const lines = decodeText(source, reading.encoding).split(LINE_BREAK)
  if (lines.at(-1) === '') lines.pop()
  const lastWordLine = lines.findLastIndex((line) => WORD_LINE.test(line))
  if (!lines.slice(lastWordLine).some((line) => line.trim() === '')) lines.push('')
  const column = COLUMN[reading.tagColumn ?? 'upos']
  let next = 0
  return ({ words }) => {
    const first = next
    for (const word of words) {
      while (!WORD_LINE.test(lines[next])) next++
      const cells = lines[next].split('\t')
      cells[column] = word.tag?.name ?? BLANK
      if (provenance) {
        const kept = cells[COLUMN.misc].split('|').filter((item) => item !== BLANK && !PROVENANCE_ITEM.test(item))
        cells[COLUMN.misc] = [...kept, ...provenanceOf(word)].join('|') || BLANK
      }
      lines[next++] = cells.join('\t')
    }
    if (next > lastWordLine) next = lines.length
    while (next < lines.length && lines[next++].trim() !== '');
    return `${lines.slice(first, next).join('\n')}\n`
  }
}

function compose({ document, number, first, words }: TaggedSentence, usesXpos: boolean, provenance: boolean): string {
  const lines = first === 0 ? [`# newdoc id = ${document.name.replace(/\s+/g, '_')}`] : []
  lines.push(`# sent_id = ${number}`, `# text = ${lineOf(document, first, first + words.length)}`)
  words.forEach((word, at) => {
    const { form, tag } = word
    const upos = (tag && isUpos(tag.name) ? tag.name : tag?.upos[0]) ?? BLANK
    const xpos = (usesXpos ? tag?.name : undefined) ?? BLANK
    const remarks = hasSpaceAfter(document, first + at) ? [] : ['SpaceAfter=No']
    const misc = [...remarks, ...(provenance ? provenanceOf(word) : [])].join('|') || BLANK
    lines.push(`${at + 1}\t${form}\t_\t${upos}\t${xpos}\t_\t_\t_\t_\t${misc}`)
  })
  return `${lines.join('\n')}\n\n`
}

function* write(tagged: TaggedText): Generator<string> {
  const { provenance = false } = tagged
  const usesXpos = !tagged.tags.every(({ name }) => isUpos(name))
  let rewrite: ((sentence: TaggedSentence) => string) | undefined
  for (const sentence of sentencesOf(tagged)) {
    const { source, reading } = sentence.document
    if (sentence.first === 0) rewrite = source && rewriter(source, reading, provenance)
    yield rewrite ? rewrite(sentence) : compose(sentence, usesXpos, provenance)
  }
}

export const conllu = { label: 'CoNLL-U', extensions: ['conllu', 'conll'], read, write } satisfies Format
