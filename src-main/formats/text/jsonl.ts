import { z } from 'zod'
import { decodeText, linesOf, malformed, type SourceFile } from '../io/decode'
import { AS_DOCUMENTS } from '../io/sheet'
import { checkWordsIn, type Format, type ReadText } from '../format'
import type { Reading } from '../reading'
import type { Fields } from '../../corpus/fields'
import { MORPHOLOGY } from '../../morphology/guesses'
import { columnsOf, fieldsOf, sentencesOf, type TaggedSentence } from '../tagged-text'
import { textOf, tokensOf, type WrittenToken } from '../tagged-text'
import { TextBuilder } from '../text-builder'

const optionalText = z.string().nullish()
const sentenceLine = z.object({
  fields: z.unknown().optional(),
  text: optionalText,
  words: z.array(z.looseObject({ form: z.string(), tag: optionalText, lemma: optionalText, features: optionalText })),
})
const REMEDY = 'Give each sentence one line, such as {"words":[{"form":"Rain","tag":"NOUN"}]}.'

function parseLine(file: string, content: string, line: number): z.output<typeof sentenceLine> {
  let value: unknown
  try {
    value = JSON.parse(content.trim())
  } catch {
    throw malformed(file, line, 'The line is not valid JSON.', REMEDY)
  }
  const { data, error } = sentenceLine.safeParse(value)
  if (data) return data
  const field = z.core.toDotPath(error.issues[0].path)
  const cause = field ? `${field} is missing or of the wrong type.` : 'This is not an object.'
  throw malformed(file, line, cause, REMEDY, field === 'words' ? AS_DOCUMENTS : undefined)
}

/** A value that is not text is kept as its JSON. */
function fieldsIn(value: unknown): Fields | undefined {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined
  const entries = Object.entries(value).filter(([, own]) => own !== null)
  return Object.fromEntries(entries.map(([name, own]) => [name, typeof own === 'string' ? own : JSON.stringify(own)]))
}

function addSentence(builder: TextBuilder, { text, words, fields }: z.output<typeof sentenceLine>, line: number): void {
  let codePoints: string[] | undefined
  let tokenEnd = 0
  let textEnd = 0
  words.forEach((word, at) => {
    const { form, tag, start, end, source, confidence, state, tagGuess } = word
    if (at >= tokenEnd && text && typeof start === 'number' && typeof end === 'number' && start >= textEnd) {
      // Words with the same place are one token.
      for (tokenEnd = at + 1; words[tokenEnd]?.start === start && words[tokenEnd].end === end;) tokenEnd++
      const written = tokenEnd > at + 1 ? (codePoints ??= [...text]).slice(start, end).join('') : ''
      if (written.trim()) builder.beginToken(written, tokenEnd - at, line)
      textEnd = Math.max(start, end)
    }
    const [lemma, features] = MORPHOLOGY.map((name) => {
      const guess = word[`${name}Guess`]
      // Stating a source makes "_" mean "no features" in any sentence, as unknown features are null here.
      const source = word[`${name}Source`] ?? (guess ? 'learner' : 'label')
      return { value: word[name], source, confidence: word[`${name}Confidence`], guess }
    })
    const details = { source, confidence, guess: tagGuess, state, lemma, features, columns: fieldsIn(word.columns) }
    builder.addWord(form, tag?.trim(), line, true, details)
  })
  builder.endSentence(text ?? undefined, fieldsIn(fields))
}

const lengthInCodePoints = (text: string): number => text.length - (text.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0)

/** What is undefined is not written. */
function wordsOf(sentence: TaggedSentence, tokens: readonly WrittenToken[]): object[] {
  let offset = 0
  return tokens.flatMap(({ first, forms, written, gap }) => {
    const start = offset
    const end = start + lengthInCodePoints(written)
    offset = end + lengthInCodePoints(gap)
    return forms.map((form, at) => {
      const { tag, source, confidence, guess, state, lemma, features } = sentence.words[first + at]
      return {
        form,
        tag: tag?.name ?? null,
        source,
        confidence,
        tagGuess: guess ?? undefined,
        state,
        lemma: lemma.value,
        lemmaSource: lemma.source,
        lemmaConfidence: lemma.confidence ?? undefined,
        lemmaGuess: lemma.guess ?? undefined,
        features: features.value,
        featuresSource: features.source,
        featuresConfidence: features.confidence ?? undefined,
        featuresGuess: features.guess ?? undefined,
        start,
        end,
        columns: sentence.document.fields.columns && Object.fromEntries(columnsOf(sentence, first + at)),
      }
    })
  })
}

function read(file: SourceFile, reading: Reading): ReadText {
  const lines = decodeText(file, reading.encoding)
  checkWordsIn(lines, /"form":/)
  const builder = new TextBuilder(file.name, reading)
  for (const [content, line] of linesOf(lines)) {
    if (content.trim() === '') continue
    addSentence(builder, parseLine(file.name, content, line), line)
  }
  return builder.build()
}

export const jsonl = {
  label: 'JSON Lines',
  extensions: ['jsonl', 'ndjson'],
  marksGuesses: true,
  read,
  *write(tagged) {
    for (const sentence of sentencesOf(tagged)) {
      const tokens = tokensOf(sentence)
      const line = {
        document: sentence.document.name,
        sentence: sentence.number,
        text: textOf(tokens),
        words: wordsOf(sentence, tokens),
        fields: fieldsOf(sentence),
      }
      yield `${JSON.stringify(line)}\n`
    }
  },
} satisfies Format
