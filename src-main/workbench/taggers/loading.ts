// A saved tagger, and how it reads and tags text.
import { setImmediate } from 'node:timers/promises'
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
import { CORES } from '../../jobs/pool'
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

/** For fewer words than this, sending the tagger to another thread takes more time than it saves. */
const WORDS_A_THREAD = 20_000

/**
 * As `tagTexts`, with the sentences shared among the cores. This thread takes a share too, since it has the tagger ready.
 * @param labels From a word's number to a tag that it must keep.
 */
export async function tagOnAllCores(
  { pool }: Session,
  tagger: Tagger,
  texts: readonly Text[],
  labels: ReadonlyMap<number, number> = new Map(),
): Promise<Annotation> {
  const { words, interlinear } = inputOf(tagger, texts)
  const { length } = words.formOf
  const count = Math.max(1, Math.min(CORES, Math.floor(length / WORDS_A_THREAD)))
  const bounds = [...new Set(range(count + 1).map((at) => sentenceOf(words, (at * length) / count)))]
  const [own, ...others] = bounds.slice(1).map((sentenceEnd, at) => {
    const [first, end] = [words.sentenceStarts[bounds[at]], words.sentenceStarts[sentenceEnd]]
    const lines = Object.entries(interlinear).map(([name, line]) => [
      name,
      { ...line, valueOf: line.valueOf.slice(first, end) },
    ])
    const part: Interlinear = Object.fromEntries(lines)
    return {
      tagger,
      words: someSentences(words, range(sentenceEnd).slice(bounds[at])),
      interlinear: part,
      labels: new Map([...labels].flatMap(([word, tag]) => (word >= first && word < end ? [[word - first, tag]] : []))),
    }
  })
  const waiting = others.map((input) => pool.run('tag', input))
  // The pool sends its tasks only after this thread yields, so this thread's own share waits for one turn.
  const here = setImmediate().then(() => tagWith(tagger, own.words, own.interlinear, own.labels))
  return joinedAnnotations(await Promise.all([here, ...waiting]))
}
