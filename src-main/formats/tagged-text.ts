// What every writer takes: the documents with their tags, a sentence at a time.
import { range } from '../arrays'
import { sentenceCount } from '../corpus/corpus'
import { columnValues, type Fields, isEmpty, sentenceFields, type TextFields } from '../corpus/fields'
import { namesOf, type TagDefinition } from '../corpus/tag-set'
import { PARAGRAPH_END } from '../corpus/tokenise'
import { formIn, gapAfter, tokenIn, type TokenisedText } from '../corpus/tokenised-text'
import { InputError } from '../errors'
import { type Source, SOURCES, type Tagging } from '../tagging/tagging'
import type { Original } from './io/original'
import { MORPHOLOGY, type Morphology } from '../morphology/guesses'
import type { WordValues } from '../tagging/values'
import { markOfFeatures, needsMark } from './provenance'
import type { Reading } from './reading'

export interface ExportedDocument extends TokenisedText {
  readonly name: string
  readonly reading: Reading
  readonly fields: TextFields
  /** [sentences]: their ids for life. Without a project, a sentence's number serves. */
  readonly sentenceIds?: Int32Array
  /** [words]: 1 in each sentence that the learner of words has divided and nobody has checked. */
  readonly guessedWords?: Uint8Array
  /** Present only if the writer needs the original file. */
  readonly original?: Original
}

export interface TaggedText {
  readonly documents: readonly ExportedDocument[]
  readonly tags: readonly TagDefinition[]
  readonly tagging: Tagging
  /** The lemmas and the features, if the text has any. */
  readonly values?: Morphology<WordValues>
  /** The words' states in the active run, if there is one. */
  readonly states?: Uint8Array
  /** Whether to add each tag's source and confidence, where the format has a place for remarks. */
  readonly provenance?: boolean
  /** A value with a lower confidence is left blank. */
  readonly minConfidence?: number
  /** Whether words that spell their token are written as tokens of their own. */
  readonly separateTokens?: boolean
  /** [sentences]: 0 for those to leave out. The others keep their numbers. */
  readonly chosen?: Uint8Array
  /** Where the output is written in parts: how many sentences the earlier parts had. */
  readonly sentencesBefore?: number
}

export interface WordValue {
  /** Null if it is unknown, and then so is the rest. */
  readonly value: string | null
  readonly source: Source | null
  readonly confidence: number | null
  /** The mark of a value that is not a label on its word. */
  readonly guess: string | null
}

export interface TaggedWord extends Omit<WordValue, 'value'>, Required<Morphology<WordValue>> {
  readonly form: string
  readonly tag: TagDefinition | undefined
  /** Counts from 1. */
  readonly state: number | null
}

export interface TaggedSentence {
  readonly document: ExportedDocument
  /** Counts from 1 through all documents. */
  readonly number: number
  readonly id: number
  /** Its first word's number within the document. */
  readonly first: number
  readonly words: readonly TaggedWord[]
  readonly separateTokens: boolean
  /** These count only the sentences that are written. */
  readonly opensFile: boolean
  readonly opensDocument: boolean
  readonly opensParagraph: boolean
  readonly closesDocument: boolean
}

/** To other programs, an audit answer is a label: a tag that a person gave to that word. */
const EXPORTED_SOURCES = SOURCES.map((source) => (source === 'audit' ? 'label' : source))

/** A 32-bit posterior is accurate to only about four digits. */
const roundedConfidence = (confidence: number): number => Math.round(confidence * 1e4) / 1e4

/** A converted automatic tag may have the confidence NaN. It passes only if the limit is 0. */
export const reaches = (confidence: number, limit: number): boolean =>
  limit === 0 || roundedConfidence(confidence) >= limit

const UNKNOWN: WordValue = { value: null, source: null, confidence: null, guess: null }

function valueReader(
  values: (Omit<WordValues, 'valueOf'> & { valueOf: ArrayLike<number> }) | undefined,
  minConfidence: number,
  markOf = (value: string): string => value,
): (word: number) => WordValue {
  if (!values) return () => UNKNOWN
  const { names, valueOf, sourceOf, confidence } = values
  const marks: string[] = []
  return (word) => {
    const own = valueOf[word]
    if (!(own >= 0 && reaches(confidence[word], minConfidence))) return UNKNOWN
    const source = EXPORTED_SOURCES[sourceOf[word]]
    return {
      value: names[own],
      source,
      confidence: Number.isNaN(confidence[word]) ? null : roundedConfidence(confidence[word]),
      guess: needsMark(source) ? (marks[own] ??= markOf(names[own])) : null,
    }
  }
}

export function* sentencesOf(tagged: TaggedText): Generator<TaggedSentence> {
  const { documents, tags, tagging, values, states, chosen } = tagged
  const { minConfidence = 0, sentencesBefore = 0, separateTokens = false } = tagged
  const tagAt = valueReader({ ...tagging, names: namesOf(tags), valueOf: tagging.tagOf }, minConfidence)
  const lemmaAt = valueReader(values?.lemma, minConfidence)
  const featuresAt = valueReader(values?.features, minConfidence, markOfFeatures)
  let number = sentencesBefore
  let firstWord = 0
  let opensFile = sentencesBefore === 0
  for (const document of documents) {
    const { text, starts, ends, sentenceStarts } = document
    const written = range(sentenceCount(document)).filter((sentence) => chosen?.[number + sentence] !== 0)
    let lastEnd = 0
    for (const sentence of written) {
      const first = sentenceStarts[sentence]
      const words: TaggedWord[] = []
      for (let at = first, word = firstWord + first; at < sentenceStarts[sentence + 1]; at++, word++) {
        const { value, source, confidence, guess } = tagAt(word)
        words.push({
          form: formIn(document, at),
          tag: value === null ? undefined : tags[tagging.tagOf[word]],
          source,
          confidence,
          guess,
          state: states ? states[word] + 1 : null,
          lemma: lemmaAt(word),
          features: featuresAt(word),
        })
      }
      const opensDocument = sentence === written[0]
      yield {
        document,
        number: number + sentence + 1,
        id: document.sentenceIds?.[sentence] ?? number + sentence + 1,
        first,
        words,
        separateTokens,
        opensFile,
        opensDocument,
        opensParagraph: opensDocument || text.slice(lastEnd, starts[first]).search(PARAGRAPH_END) >= 0,
        closesDocument: sentence === written.at(-1),
      }
      opensFile = false
      lastEnd = ends[first + words.length - 1]
    }
    number += Math.max(0, sentenceCount(document))
    firstWord += starts.length
  }
}

/** The numbers of the words of the sentences that are written. */
export function writtenWords({
  documents,
  tagging,
  chosen,
}: Pick<TaggedText, 'tagging' | 'chosen'> & { documents: readonly TokenisedText[] }): Int32Array {
  const words = new Int32Array(tagging.tagOf.length).map((_, word) => word)
  if (!chosen) return words
  let sentence = 0
  let firstWord = 0
  for (const { sentenceStarts, starts } of documents) {
    for (let at = 1; at < sentenceStarts.length; at++)
      if (!chosen[sentence++]) words.fill(-1, firstWord + sentenceStarts[at - 1], firstWord + sentenceStarts[at])
    firstWord += starts.length
  }
  return words.filter((word) => word >= 0)
}

/** How many of the values that are written are not labels on their words. */
export function countGuesses(tagged: TaggedText): Record<'tag' | 'lemma' | 'features', number> {
  const { tagging, values, minConfidence = 0 } = tagged
  const words = writtenWords(tagged)
  const isMarked = SOURCES.map(needsMark)
  const countIn = (own: Pick<WordValues, 'sourceOf' | 'confidence'> | undefined): number =>
    own
      ? words.filter((word) => isMarked[own.sourceOf[word]] && reaches(own.confidence[word], minConfidence)).length
      : 0
  return { tag: countIn(tagging), lemma: countIn(values?.lemma), features: countIn(values?.features) }
}

/** The attributes that need a place for marks. In an output of several parts, a later part may need any of them. */
export function markedIn(tagged: TaggedText): ('tag' | 'lemma' | 'features')[] {
  const present = ['tag' as const, ...morphologyIn(tagged)]
  if (tagged.sentencesBefore !== undefined) return present
  const counts = countGuesses(tagged)
  return present.filter((attribute) => counts[attribute] > 0)
}

export const morphologyIn = ({ values }: TaggedText): (typeof MORPHOLOGY)[number][] =>
  MORPHOLOGY.filter((attribute) => values?.[attribute])

const GAP = /[\s\u200B]*/y

/** What follows each piece in a text, or undefined if the text does not begin with these pieces. */
export function gapsBetween(pieces: readonly string[], text: string): string[] | undefined {
  const gaps: string[] = []
  let offset = text.length - text.trimStart().length
  for (const piece of pieces) {
    if (!text.startsWith(piece, offset)) return undefined
    GAP.lastIndex = offset + piece.length
    const [gap = ''] = GAP.exec(text) ?? []
    gaps.push(/[\t\r\n]/.test(gap) ? ' ' : gap)
    offset = GAP.lastIndex
  }
  return gaps
}

export interface WrittenToken {
  /** The position of its first word in the sentence. */
  readonly first: number
  readonly forms: readonly string[]
  readonly written: string
  /** What follows it, on one line. */
  readonly gap: string
}

/** A token's words as tokens of their own, if they spell it. */
export function separated(token: WrittenToken): WrittenToken[] {
  const { first, forms, written, gap } = token
  const gaps = forms.length > 1 ? gapsBetween(forms, written) : undefined
  if (!gaps || forms.map((form, at) => form + gaps[at]).join('') !== written) return [token]
  gaps[forms.length - 1] = gap
  return forms.map((form, at) => ({ first: first + at, forms: [form], written: form, gap: gaps[at] }))
}

export function tokensOf({ document, first, words, separateTokens }: TaggedSentence): WrittenToken[] {
  const { starts } = document
  const tokens: (WrittenToken & { forms: string[] })[] = []
  words.forEach(({ form }, at) => {
    const word = first + at
    if (at > 0 && starts[word] === starts[word - 1]) tokens[tokens.length - 1].forms.push(form)
    else {
      const written = document.parts ? tokenIn(document, word) : form
      tokens.push({ first: at, forms: [form], written, gap: gapAfter(document, word) })
    }
  })
  return separateTokens ? tokens.flatMap(separated) : tokens
}

/** A sentence as it is written, on one line. */
export const textOf = (tokens: readonly WrittenToken[]): string =>
  tokens.map(({ written, gap }, at) => (at < tokens.length - 1 ? written + gap : written)).join('')

/** The sentence's fields, without those of its document. */
export const ownFieldsOf = ({ document, first, words }: TaggedSentence): Fields =>
  sentenceFields(document.fields, document, first, first + words.length)

/** The fields of the sentence and of its document. */
export function fieldsOf(sentence: TaggedSentence): Fields {
  const { document } = sentence.document.fields
  return isEmpty(document) ? ownFieldsOf(sentence) : { ...document, ...ownFieldsOf(sentence) }
}

/** A word's value in each column that its document has. */
export function columnsOf({ document, first }: TaggedSentence, position: number): [name: string, value: string][] {
  const { columns } = document.fields
  return columns ? columnValues(columns, document, first + position).map((value, at) => [columns.names[at], value]) : []
}

export function fieldNamesIn({ documents }: Pick<TaggedText, 'documents'>): string[] {
  const names = new Set<string>()
  for (const { fields } of documents)
    for (const own of [fields.document, ...fields.stretches.fields])
      for (const name of Object.keys(own)) names.add(name)
  return [...names]
}

export const columnNamesIn = ({ documents }: Pick<TaggedText, 'documents'>): string[] => [
  ...new Set(documents.flatMap(({ fields }) => fields.columns?.names ?? [])),
]

/** A word's value in each of these columns; empty where its document lacks one. */
export function valuesIn(names: readonly string[], sentence: TaggedSentence, position: number): string[] {
  if (names.length === 0) return []
  const own = new Map(columnsOf(sentence, position))
  return names.map((name) => own.get(name) ?? '')
}

export function unwritable(cause: string, remedy: string): InputError {
  return new InputError({ code: 'unwritable-form', cause, remedy })
}
