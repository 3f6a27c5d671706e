// A saved tagger, and how it reads and tags text.
import { range } from '../../arrays'
import { sentenceOf, someSentences, wordsOf } from '../../corpus/corpus'
import { NO_FIELDS, type TextFields } from '../../corpus/fields'
import type { Words } from '../../corpus/forms'
import { type Interlinear, interlinearOf } from '../../corpus/interlinear'
import { namesOf } from '../../corpus/tag-set'
import type { TokenisedText } from '../../corpus/tokenised-text'
import { dividedNewTexts } from '../../division/new-text'
import { readTaggerFile } from '../../formats/definitions/tagger-file'
import type { SourceFile } from '../../formats/io/decode'
import { type Annotation, joinedAnnotations, type Tagger, type TaggerOrigin, tagWith } from '../../tagging/tagger'
import type { InputFiles } from '../files/input-files'
import type { Session } from '../session'
import type { ReadingDefaults } from '../text/reading-files'

export interface LoadedTagger {
  readonly file: SourceFile
  readonly tagger: Tagger
}

export async function loadTagger(inputFiles: InputFiles, path: string): Promise<LoadedTagger> {
  const file = await inputFiles.load(path)
  return { file, tagger: await readTaggerFile(file) }
}

export interface TaggerSummary extends TaggerOrigin {
  readonly language: string
  readonly tags: readonly string[]
}

export const summaryOf = ({ language, tags, origin }: Tagger): TaggerSummary => ({
  language,
  tags: namesOf(tags),
  ...origin,
})

export const readingDefaultsOf = (tagger: Tagger): ReadingDefaults => ({
  ...tagger,
  splitting: (rules) => ({
    rules,
    language: tagger.language,
    otherTokens: tagger.knownTokens,
    knowsOnlyOthers: true,
    divider: tagger.divider,
  }),
})

/** @param text As the tokeniser gives it. */
export function dividedBy(tagger: Tagger, text: TokenisedText): TokenisedText {
  const splitting = readingDefaultsOf(tagger).splitting(tagger.splitRules)
  return dividedNewTexts([{ text, kind: 'raw', takesSplitRules: true }], splitting, tagger)[0]
}

type Text = TokenisedText & { readonly fields?: TextFields }

function inputOf(tagger: Tagger, texts: readonly Text[]): { words: Words; interlinear: Interlinear } {
  const interlinear = interlinearOf(texts, ({ fields = NO_FIELDS }) => fields)
  return { words: { ...wordsOf(texts, tagger.language), stems: interlinear.stem }, interlinear }
}

/** The result covers the words of all the texts, in their order. */
export function tagTexts(tagger: Tagger, texts: readonly Text[]): Annotation {
  const { words, interlinear } = inputOf(tagger, texts)
  return tagWith(tagger, words, interlinear)
}

/** Tagging takes about a kilobyte a word while it lasts. Smaller batches would describe the same forms more often. */
const BATCH_WORDS = 100_000

/**
 * As `tagTexts`, a batch of sentences at a time. It uses only this thread, because another would need its own copy of the
 * tagger and its indexes.
 * @param labels [words]: a tag that the word must keep, or −1.
 */
export async function tagInBatches(
  { jobs }: Session,
  tagger: Tagger,
  texts: readonly Text[],
  { labels = new Int16Array(), batchWords = BATCH_WORDS } = {},
): Promise<Annotation> {
  const { words, interlinear } = inputOf(tagger, texts)
  const { length } = words.formOf
  const count = Math.max(Math.round(length / batchWords), Math.sign(length))
  const bounds = [...new Set(range(count + 1).map((at) => sentenceOf(words, (at * length) / count)))]
  const batches: Annotation[] = []
  await jobs.run('export', 'Tagging', async (job) => {
    for (let at = 1; at < bounds.length; at++) {
      const first = words.sentenceStarts[bounds[at - 1]]
      const end = words.sentenceStarts[bounds[at]]
      await job.pauseAt(first, length)
      const lines = Object.entries(interlinear).map(([name, line]) => [
        name,
        { ...line, valueOf: line.valueOf.slice(first, end) },
      ])
      const ofWord = new Map<number, number>()
      labels.subarray(first, end).forEach((tag, word) => tag >= 0 && ofWord.set(word, tag))
      const sentences = range(bounds[at] - bounds[at - 1]).map((sentence) => bounds[at - 1] + sentence)
      batches.push(tagWith(tagger, someSentences(words, sentences), Object.fromEntries(lines) as Interlinear, ofWord))
    }
  })
  return joinedAnnotations(batches)
}
