// The data that the window needs to show a word, alone or in its context.
import { range, rangeHolding } from '../../arrays'
import { formAt, sentenceOf } from '../../corpus/corpus'
import { type Fields, sentenceFields } from '../../corpus/fields'
import { type Interlinear, translationIn, valueAt } from '../../corpus/interlinear'
import { type TokenisedText, tokenIn, wordsOfToken, writtenLineOf } from '../../corpus/tokenised-text'
import type { Project } from '../../project/project'
import { type Source, SOURCES } from '../../tagging/tagging'
import type { WordValues } from '../../tagging/values'
import type { CurrentTagging } from '../model/current-tagging'
import { morphologyIn } from '../model/current-values'

/** A word's lemma or features. The value is null while there is not even a guess. */
interface ValueView {
  readonly value: string | null
  readonly source: Source | null
  readonly confidence: number | null
}

export interface WordView {
  readonly id: number
  readonly form: string
  /**
   * Present if the word's token has several words: the token as it is written, and this word's position in it, from 0.
   */
  readonly token?: { readonly written: string; readonly position: number }
  /** Present if the file gives the word morphemes or a gloss. */
  readonly interlinear?: { readonly morphemes?: string; readonly gloss?: string }
  /** The tag's id. */
  readonly tag: number | null
  readonly source: Source | null
  readonly confidence: number | null
  /** The word's state in the active run, counted from 1. */
  readonly state: number | null
  /** Present if the project uses them. */
  readonly lemma?: ValueView
  readonly features?: ValueView
}

type Neighbour = Pick<WordView, 'form' | 'interlinear'>

/** A word between its neighbours. The sentence and position count from 1. */
export interface ConcordanceLine extends WordView {
  readonly sentence: number
  readonly position: number
  readonly left: string
  readonly right: string
  /** If a match has several words, these are its other words. `left` and `right` do not include them. */
  readonly match?: { readonly before: readonly Neighbour[]; readonly after: readonly Neighbour[] }
  /**
   * Present if the sentence has glosses: the context as separate words, so that each gloss can be shown under its word.
   */
  readonly around?: { readonly left: readonly Neighbour[]; readonly right: readonly Neighbour[] }
  readonly translation?: string
}

const CONTEXT_WORDS = 12

export function tokenOf(source: TokenisedText, word: number): WordView['token'] {
  const [first, end] = wordsOfToken(source, word)
  return end - first > 1 ? { written: tokenIn(source, word), position: word - first } : undefined
}

export function interlinearAt(interlinear: Interlinear, word: number): WordView['interlinear'] {
  const [morphemes, gloss] = [valueAt(interlinear.morphemes, word), valueAt(interlinear.gloss, word)]
  return (morphemes ?? gloss) === undefined ? undefined : { morphemes, gloss }
}

/** @returns A function that gives the fields of a word's sentence. */
export function sentenceFieldsViewer(project: Project): (word: number) => Fields {
  const { corpus } = project
  return (word) => {
    const at = rangeHolding(corpus.documentStarts, word)
    const [document, offset] = [corpus.documents[at], corpus.documentStarts[at]]
    const [first, end] = corpus.sentenceStarts.subarray(sentenceOf(corpus, word))
    return sentenceFields(project.fieldsOf(document), document, first - offset, end - offset)
  }
}

function valueViewAt(values: WordValues | undefined, word: number): ValueView | undefined {
  if (!values) return undefined
  if (values.valueOf[word] < 0) return { value: null, source: null, confidence: null }
  return {
    value: values.names[values.valueOf[word]],
    source: SOURCES[values.sourceOf[word]],
    confidence: values.confidence[word],
  }
}

export function wordViewer(current: CurrentTagging): (word: number) => WordView {
  const { project, run, tagging } = current
  const { lemma, features } = morphologyIn(current)
  const { corpus, tags, interlinear } = project
  return (word) => {
    const isTagged = tagging.tagOf[word] >= 0
    const document = rangeHolding(corpus.documentStarts, word)
    return {
      id: corpus.wordIds[word],
      form: formAt(corpus, word),
      token: tokenOf(corpus.documents[document], word - corpus.documentStarts[document]),
      interlinear: interlinearAt(interlinear, word),
      tag: isTagged ? tags[tagging.tagOf[word]].id : null,
      source: isTagged ? SOURCES[tagging.sourceOf[word]] : null,
      confidence: isTagged ? tagging.confidence[word] : null,
      state: run ? run.words.states[word] + 1 : null,
      lemma: valueViewAt(lemma, word),
      features: valueViewAt(features, word),
    }
  }
}

/** @param reaches For each word, how many words before and after it belong to the same match. */
export function concordanceOf(
  current: CurrentTagging,
  words: Iterable<number>,
  reaches: readonly (readonly [before: number, after: number])[] = [],
): ConcordanceLine[] {
  const { corpus, interlinear, hasTranslations } = current.project
  const [view, fieldsAt] = [wordViewer(current), sentenceFieldsViewer(current.project)]
  const neighbours = (from: number, to: number): Neighbour[] =>
    range(to - from).map((at) => ({
      form: formAt(corpus, from + at),
      interlinear: interlinearAt(interlinear, from + at),
    }))
  return Array.from(words, (word, at) => {
    const sentence = sentenceOf(corpus, word)
    const [first, end] = corpus.sentenceStarts.subarray(sentence, sentence + 2)
    const document = rangeHolding(corpus.documentStarts, word)
    const offset = corpus.documentStarts[document]
    const line = (from: number, to: number): string =>
      writtenLineOf(corpus.documents[document], from - offset, to - offset)
    const [before, after] = reaches[at] ?? [0, 0]
    const [matchFrom, matchTo] = [Math.max(first, word - before), Math.min(end, word + 1 + after)]
    const [from, to] = [Math.max(first, matchFrom - CONTEXT_WORDS), Math.min(end, matchTo + CONTEXT_WORDS)]
    const isGlossed = interlinear.gloss?.valueOf.subarray(from, to).some((gloss) => gloss >= 0)
    return {
      ...view(word),
      sentence: sentence + 1,
      position: word - first + 1,
      left: line(from, matchFrom),
      right: line(matchTo, to),
      match:
        before + after > 0 ? { before: neighbours(matchFrom, word), after: neighbours(word + 1, matchTo) } : undefined,
      around: isGlossed ? { left: neighbours(from, matchFrom), right: neighbours(matchTo, to) } : undefined,
      translation: hasTranslations ? translationIn(fieldsAt(word)) : undefined,
    }
  })
}
