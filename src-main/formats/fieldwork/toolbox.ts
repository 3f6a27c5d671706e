// Interlinear text from Toolbox and Shoebox.
import type { Fields } from '../../corpus/fields'
import { counted } from '../../wording'
import type { Format, ReadText } from '../format'
import type { SourceFile } from '../io/decode'
import type { Reading } from '../reading'
import { TextBuilder } from '../text-builder'
import { clockTime } from '../text/subtitles'
import { interlinearColumns } from './morphemes'
import { rolesIn } from './roles'
import { toolboxText, wordsOf } from './toolbox-blocks'
import { type Field, valueOf } from './toolbox-fields'
import type { Markers } from './toolbox-markers'
import { writeBack } from './toolbox-writer'

/** ELAN exports times as seconds, or with hours and minutes. Any other value gives an empty string. */
function timeOf(value: string): string {
  if (!/^(?:\d{1,3}:){0,2}\d{1,6}(?:[.,]\d+)?$/.test(value)) return ''
  const seconds = value.split(':').reduce((total, part) => 60 * total + Number(part.replace(',', '.')), 0)
  return clockTime(Math.round(1000 * seconds))
}

function sentenceFields(fields: readonly Field[], { fieldOf }: Markers): Fields {
  const found = new Map<string, string>()
  for (const field of fields) {
    const name = fieldOf(field.marker)
    if (!name || name === 'id') continue
    const earlier = found.get(name)
    const value = ['start', 'end'].includes(name) ? timeOf(valueOf(field)) : valueOf(field)
    if (!value) continue
    if (!earlier || name === 'end') found.set(name, value)
    else if (name.startsWith('translation')) found.set(name, `${earlier} ${value}`)
  }
  return Object.fromEntries(found)
}

function read(file: SourceFile, reading: Reading): ReadText {
  const { markers, records, withIndented, analyse } = toolboxText(file, reading)
  const builder = new TextBuilder(file.name, reading)
  const unclear: number[] = []
  const outdatedLines: number[] = []
  let id = ''
  for (const { fields, blocks } of records) {
    // The next text's \id comes before that text's first reference, and so at the end of this record.
    const ids = fields.filter(({ marker }) => markers.fieldOf(marker) === 'id')
    const own = ids.findLast(({ line }) => line < (blocks.at(0)?.lines.words.line ?? 0))
    if (own) id = valueOf(own)
    const facts = { ...(id && { id }), ...sentenceFields(fields, markers) }
    for (const block of blocks) {
      const analysis = analyse(block.lines)
      const { line } = block.lines.words
      const { words, outdated } = wordsOf(block, analysis, reading)
      if (analysis.isUnclear || analysis.hasLostGlosses) unclear.push(line)
      outdatedLines.push(...outdated.map((field) => field.line))
      analysis.tokens.forEach(({ morphemes, gloss }, token) =>
        words[token].forEach(({ form, isCore, category, label = category, guess }, at, { length }) =>
          builder.addWord(form, label ?? guess, line, at === length - 1, {
            columns: isCore ? interlinearColumns(morphemes, gloss) : undefined,
            source: !label && guess ? 'learner' : undefined,
          }),
        ),
      )
      if (reading.sentencePerLine) builder.endSentence(undefined, facts)
    }
    builder.endSentence(undefined, facts)
    if (ids.length > 0) id = valueOf(ids[ids.length - 1])
  }
  const noteOn = (lines: readonly number[], what: string, noun = 'line'): string[] =>
    lines.length > 0 ? [`${what}, in ${counted(lines.length, noun)}, first line ${lines[0]}.`] : []
  const notes = [
    ...noteOn(unclear, 'Left out analysis that does not line up with the words'),
    ...noteOn(outdatedLines, 'Left out tags that were written for words that have changed since'),
    ...noteOn(withIndented, 'Read an indented marker as part of the field above it, as Toolbox does', 'field'),
  ]
  return {
    ...builder.build(notes),
    settled: { recordMarker: markers.record, roles: { ...reading.roles, ...rolesIn(markers.tiers) } },
    offered: { recordMarker: markers.present, roles: markers.present },
    tiers: markers.tiers,
  }
}

export const toolbox = {
  label: 'Toolbox text',
  extensions: ['sfm', 'tbt', 'toolbox'],
  read,
  writeBack,
} satisfies Format
