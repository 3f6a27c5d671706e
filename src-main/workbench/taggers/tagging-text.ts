// Tags text that is given as a string or as lists of words, in the calling thread.
import { z } from 'zod'
import { NO_FIELDS } from '../../corpus/fields'
import { tokenise } from '../../corpus/tokenise'
import type { TokenisedText } from '../../corpus/tokenised-text'
import { TextBuilder } from '../../formats/text-builder'
import { jsonl } from '../../formats/text/jsonl'
import type { Tagger } from '../../tagging/tagger'
import { InputFiles } from '../files/input-files'
import { badOption } from '../use-case'
import { dividedBy, loadTagger, summaryOf, type TaggerSummary, tagTexts } from './loading'

const textOrWords = z.union([z.string(), z.array(z.string()), z.array(z.array(z.string()))])

function divisionOf(tagger: Tagger, input: unknown): TokenisedText {
  const { data } = textOrWords.safeParse(input)
  if (data === undefined)
    throw badOption('This is neither text nor words.', 'Give a string, a list of words, or a list of such lists.')
  if (typeof data === 'string') return dividedBy(tagger, tokenise(data, tagger))
  const builder = new TextBuilder('', {})
  for (const words of data.every((item) => typeof item === 'string') ? [data] : data) {
    for (const form of words) builder.addWord(form, undefined, undefined)
    builder.endSentence()
  }
  return builder.build()
}

/** @returns `tag` gives each sentence as a line of `jsonl`. */
export async function openTagger(path: string): Promise<TaggerSummary & { tag: (input: unknown) => string[] }> {
  const { tagger } = await loadTagger(new InputFiles(), z.string().parse(path))
  function tag(input: unknown): string[] {
    const document = { ...divisionOf(tagger, input), name: '', reading: tagger, fields: NO_FIELDS }
    if (document.starts.length === 0) return []
    const { values, ...tagging } = tagTexts(tagger, [document])
    return [...jsonl.write({ documents: [document], tags: tagger.tags, tagging, values })]
  }
  return { ...summaryOf(tagger), tag }
}
