// Interlinear text from FieldWorks Language Explorer.
import type { Format, ReadText } from '../format'
import { decodeText, type SourceFile } from '../io/decode'
import type { Reading } from '../reading'
import { TextBuilder } from '../text-builder'
import { textOf } from '../io/xml'
import { isSpoken } from './evidence'
import { FlexReader } from './flextext-phrases'
import { writeTags } from './flextext-writer'
import { interlinearColumns } from './morphemes'
import type { Placement, WriteBackOptions, WrittenBack } from './writing-back'
import { XmlEditor } from './xml-editor'

const CLOSING = /^[\p{Terminal_Punctuation}\p{Pe}\p{Pf}…]/u
const OPENING = /[\p{Ps}\p{Pi}¿¡]$/u

function read(file: SourceFile, reading: Reading): ReadText {
  const builder = new TextBuilder(file.name, reading)
  const reader = new FlexReader(reading)
  for (const phrase of reader.phrases(file.name, decodeText(file, reading.encoding))) {
    phrase.words.forEach(({ form, element, isPunct, spaceAfter, morphemes = [], gloss, tag, isGuess }, at) => {
      if (isPunct && phrase.words[at - 1]?.element !== element && CLOSING.test(form)) builder.glue()
      const columns = isPunct && !isSpoken(form) ? { punctuation: 'yes' } : interlinearColumns(morphemes, gloss)
      const isSpaced = spaceAfter ?? !(isPunct && OPENING.test(form))
      builder.addWord(form, tag, (element ?? phrase.element).line, isSpaced, { columns, source: isGuess && 'learner' })
    })
    builder.endSentence(textOf(phrase.text), phrase.fields)
  }
  const { forms, tags, documentFields } = reader
  return {
    ...builder.build([], documentFields),
    settled: { writingSystem: forms.chosen, tagWritingSystem: tags.chosen },
    offered: { writingSystem: [...forms.seen], tagWritingSystem: [...tags.seen] },
  }
}

function writeBack(file: SourceFile, reading: Reading, placement: Placement, options: WriteBackOptions): WrittenBack {
  const text = decodeText(file, reading.encoding)
  const reader = new FlexReader(reading)
  const phrases = [...reader.phrases(file.name, text)]
  const language = [reader.tags.chosen, reader.glosses.chosen, ...reader.analysisLanguages].find(Boolean) ?? 'en'
  return writeTags(new XmlEditor(file, text, reading.encoding), language, phrases, placement, options.withGuesses)
}

export const flextext = { label: 'FLEx interlinear text', extensions: ['flextext'], read, writeBack } satisfies Format
