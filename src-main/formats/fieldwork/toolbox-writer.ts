// Puts tags into a Toolbox text, and changes nothing else but the spaces that keep its columns.
import { NO_TAG } from '../format'
import type { SourceFile } from '../io/decode'
import { canEncodeIn, editedBytes, editedText, type TextEdit } from '../io/text-edits'
import type { Reading } from '../reading'
import { stemTag, stemToRetag } from './morphemes'
import { type AnalysedToken, type Analysis, NO_BREAK_SPACE } from './toolbox-alignment'
import { type Block, checksumOf, ownLineOf, tagItem, type ToolboxText, toolboxText } from './toolbox-blocks'
import { type Word, wordsOf } from './toolbox-blocks'
import { lineOf, realigned, type Replacement } from './toolbox-columns'
import { endOf, type Field } from './toolbox-fields'
import { OWN_MARKERS } from './toolbox-roles'
import { type PlacedTag, type Placement, WritingReport, type WrittenBack } from './writing-back'

type Tag = PlacedTag | undefined

const UNWRITABLE = "The file's encoding has no way to write the tags of some words"

/**
 * Returns undefined if the category line cannot express the tag: in a compound, or if it would look like an affix's
 * tag.
 */
function replacementIn({ tagged }: AnalysedToken, tag: string): Replacement | undefined {
  const stem = stemToRetag(tagged, tag)
  if (!stem || /[^\S ]|^\\/.test(tag)) return undefined
  return { start: stem.start, text: tag.replaceAll(' ', NO_BREAK_SPACE), old: stem.tagItems }
}

/**
 * The fields that Toolbox may take for the rest of the block. Any other marker ends a block, so new lines go after them.
 */
function restOfBlock({ lines, aligned, following }: Block, { text, markers }: ToolboxText): Field[] {
  const alignedSet = new Set(aligned)
  let count = following.findLastIndex((field) => alignedSet.has(field)) + 1
  for (const field of following.slice(count)) {
    const { marker } = field
    const between = text.slice(endOf(following[count - 1] ?? lines.words), field.offset)
    const isOther =
      markers.roleOf(marker) !== 'ignore' ||
      markers.fieldOf(marker) ||
      markers.opening.has(marker) ||
      markers.above.has(marker)
    if (isOther || !/^(?:\r*\n|\r)\\/.test(between)) break
    count++
  }
  return following.slice(0, count)
}

interface BlockEdits {
  readonly edits: TextEdit[]
  /** The edits that change the values of the block's own lines. */
  readonly valueEdits: TextEdit[]
  /** The tag that the category line should give each token afterwards. */
  readonly categories: (string | undefined)[]
}

/**
 * @param touchesBlock If false, every tag goes on the added lines.
 * @param tags The new tag, if any, for each word of each token.
 */
function editsOf(
  block: Block,
  analysis: Analysis,
  words: readonly Word[][],
  tags: readonly Tag[][],
  source: ToolboxText,
  touchesBlock: boolean,
): BlockEdits {
  const { tokens, layout } = analysis
  const { categories: categoryLine } = block.lines
  const replacements: Replacement[] = []
  const categories = tokens.map(({ tagged }) => stemTag(tagged))
  const after = words.map((own, token) =>
    own.map((word, at): Word => {
      const tag = tags[token][at]
      if (!tag) return word
      if (tag.isAutomatic) return { ...word, guess: tag.name, check: checksumOf(tag.name) }
      const hasPlace = touchesBlock && categoryLine && word.isCore && !word.label && !analysis.isUnclear
      const replacement = hasPlace ? replacementIn(tokens[token], tag.name) : undefined
      if (!replacement || (replacement.old.length === 0 && !analysis.columnsOf))
        return { ...word, label: tag.name, guess: undefined, check: undefined }
      replacements.push(replacement)
      categories[token] = tag.name
      return { ...word, guess: undefined, check: undefined }
    }),
  )
  const added = (['label', 'guess', 'check'] as const).map((kind) => {
    const marker = OWN_MARKERS[kind]
    const itemsIn = (all: readonly Word[][]): string[] => all.map((own) => tagItem(own.map((word) => word[kind])))
    const old = itemsIn(words)
    const items = itemsIn(after)
    const cells = items.some((item) => item !== NO_TAG)
      ? items.map((text, at) => ({ text, start: tokens[at].item.start }))
      : []
    return { marker, field: ownLineOf(block, marker), cells, isChanged: items.some((item, at) => item !== old[at]) }
  })

  const rest = restOfBlock(block, source)
  const wordCells = added.flatMap(({ marker, cells }) => (marker === OWN_MARKERS.check ? [] : cells))
  const { edits: valueEdits, moved } = touchesBlock
    ? realigned(block, analysis, rest, replacements, wordCells)
    : { edits: [] }
  const { text } = source
  const edits = [...valueEdits]
  const spaceAfter = (field: Field): TextEdit[] =>
    /\s/.test(text[field.offset - 1]) ? [] : [{ start: field.offset, end: field.offset, text: ' ' }]
  if (categoryLine && replacements.length > 0) edits.unshift(...spaceAfter(categoryLine))
  const end = endOf(rest.at(-1) ?? block.lines.words)
  const lineBreak = /^(?:\r*\n|\r)/.exec(text.slice(end, end + 3))?.[0] ?? /\r*\n|\r/.exec(text)?.[0] ?? '\n'
  for (const { marker, field, cells, isChanged } of added) {
    const value = lineOf(cells, marker === OWN_MARKERS.check ? undefined : moved, layout)
    if (!field) {
      if (value) edits.push({ start: end, end, text: `${lineBreak}\\${marker} ${value}` })
    } else if (value) {
      edits.push(...spaceAfter(field), { start: field.offset, end: endOf(field), text: value })
    } else if (isChanged) {
      const markerStart = text.lastIndexOf(`\\${marker}`, field.offset)
      const { length } = /(?:\r*\n|\r)?$/.exec(text.slice(markerStart - lineBreak.length, markerStart))?.[0] ?? ''
      edits.push({ start: markerStart - length, end: endOf(field), text: '' })
    }
  }
  return { edits, valueEdits, categories }
}

/** Whether the edited block would be read with the categories that were meant, and the same morphemes. */
function readsAsMeant(
  { lines }: Block,
  before: Analysis,
  { valueEdits, categories }: BlockEdits,
  { analyse }: ToolboxText,
): boolean {
  const edited = (field: Field): Field => {
    const own = valueEdits.filter(({ start, end }) => start >= field.offset && end <= endOf(field))
    const within = own.map(({ start, end, text }) => ({ start: start - field.offset, end: end - field.offset, text }))
    return { ...field, value: editedText(field.value, within) }
  }
  const { words, morphemes, glosses, categories: tags } = lines
  const { tokens } = analyse({
    words: edited(words),
    morphemes: morphemes && edited(morphemes),
    glosses: glosses && edited(glosses),
    categories: tags && edited(tags),
  })
  return tokens.every(
    ({ tagged, morphemes }, at) =>
      stemTag(tagged) === categories[at] && morphemes.length === before.tokens[at].morphemes.length,
  )
}

export function writeBack(file: SourceFile, reading: Reading, placement: Placement): WrittenBack {
  const source = toolboxText(file, reading)
  const canEncode = canEncodeIn(reading.encoding)
  const edits: TextEdit[] = []
  const report = new WritingReport()
  let next = 0
  const newTagOf = ({ form, category, label = category, guess }: Word): Tag => {
    const pieces = placement[next++]
    const tag = pieces.length === 1 ? pieces[0].tag : undefined
    if (!tag || tag.name === label || (tag.isAutomatic && tag.name === guess)) return undefined
    if (!canEncode(tagItem([tag.name]))) return void report.remark(UNWRITABLE, form)
    report.count(tag)
    return tag
  }
  for (const block of source.records.flatMap(({ blocks }) => blocks)) {
    const analysis = source.analyse(block.lines)
    const { words } = wordsOf(block, analysis, reading)
    const tags = words.map((own) => own.map(newTagOf))
    if (!tags.flat().some(Boolean)) continue
    const inPlace = editsOf(block, analysis, words, tags, source, true)
    const isSound = readsAsMeant(block, analysis, inPlace, source)
    for (const edit of (isSound ? inPlace : editsOf(block, analysis, words, tags, source, false)).edits)
      edits.push(edit)
  }
  return report.with(editedBytes(file, source.text, edits, reading.encoding))
}
