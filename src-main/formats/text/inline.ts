// Inline text has one sentence on each line, written as word/TAG or word_TAG.
import { indexOfMax } from '../../arrays'
import { counted } from '../../wording'
import { decodeText, firstLines, linesOf, malformed, type SourceFile } from '../io/decode'
import { checkWordsIn, type Format, NO_TAG, type ReadText } from '../format'
import type { Reading } from '../reading'
import { sentencesOf, unwritable } from '../tagged-text'
import { TextBuilder } from '../text-builder'
import { itemReader, ungrouper } from './inline-items'

const SEPARATORS = ['/', '_', '|']

const firstItems = (text: string): string[] => firstLines(text).flatMap((line) => line.trim().split(/\s+/))

/** The separator that the most words have, and the share of words that have it. */
export function likeliestSeparator(text: string, separators = SEPARATORS): { separator: string; share: number } {
  const tokens = firstItems(text)
  const counts = separators.map((separator) => tokens.filter((token) => token.lastIndexOf(separator) > 0).length)
  const best = indexOfMax(counts)
  return { separator: separators[best], share: counts[best] / tokens.length }
}

/** Whether a text can hardly be anything else. In a list of addresses or dates, no "tags" of letters recur among several on a line. */
export function isSurelyInline(head: string): boolean {
  const { separator, share } = likeliestSeparator(head)
  const items = firstItems(head)
  if (!(share > 0.9) || items.length < 2 * firstLines(head).length) return false
  const fields = items.map((item) => item.split(separator).slice(1))
  // A lemma may come before or after the tag.
  return [-1, 0].some((at) => {
    const tags = fields.map((own) => own.at(at) ?? '')
    const numbers = tags.filter((tag) => /^\d*$/.test(tag))
    return new Set(tags).size <= items.length / 2 && numbers.length < items.length / 10
  })
}

function read(file: SourceFile, reading: Reading): ReadText {
  const text = decodeText(file, reading.encoding)
  const { separator, share } = likeliestSeparator(text, reading.separator ? [reading.separator] : undefined)
  if (share < 0.5 && !reading.separator) {
    const cause = 'Most words have no tag after a slash or an underscore.'
    throw malformed(file.name, undefined, cause, 'Write each as word/TAG, or read the file as plain text.')
  }
  checkWordsIn(text, /\S+/)
  const builder = new TextBuilder(file.name, reading)
  const ungrouped = ungrouper(separator)
  const { wordsIn, note } = itemReader(ungrouped(firstItems(text)), separator)
  let [bare, firstBare] = [0, '']
  for (const [content, line] of linesOf(text)) {
    for (const item of ungrouped(content.match(/\S+/g) ?? [])) {
      wordsIn(item).forEach(({ form, tag, columns }, at, words) => {
        builder.addWord(form, tag, line, at === words.length - 1, { columns })
        if (tag === undefined && bare++ === 0) firstBare = `"${item}" on line ${line}`
      })
    }
    builder.endSentence()
  }
  const notes = note ? [note] : []
  if (bare > 0) notes.push(`Read ${counted(bare, 'word')} without "${separator}" as untagged, first ${firstBare}.`)
  return { ...builder.build(notes), settled: { separator }, offered: { separator: SEPARATORS } }
}

export const inline = {
  label: 'Inline, word/TAG',
  extensions: ['txt'],
  read,
  *write(tagged) {
    for (const { words, number } of sentencesOf(tagged)) {
      const pairs = words.map(({ form, tag }) => {
        const name = tag?.name ?? NO_TAG
        if (!/\s/.test(form) && !/[\s/]/.test(name)) return `${form}/${name}`
        throw unwritable(
          `Inline text cannot hold "${form}/${name}" in sentence ${number}: a space divides words, and the last slash begins the tag.`,
          'Export to vertical or jsonl instead.',
        )
      })
      yield `${pairs.join(' ')}\n`
    }
  },
} satisfies Format
