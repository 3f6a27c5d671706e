// What every reader and writer takes and gives.
import { Numbering } from '../arrays'
import type { Document, FoundTags, TokenisedText } from '../corpus/corpus'
import { checkTagCount, type TagDefinition } from '../corpus/tag-set'
import { checkWordCount, type Tokenising } from '../corpus/tokenise'
import type { Place } from '../errors'
import { type Source, SOURCES, type Tagging } from '../tagging/tagging'
import type { SourceFile } from './decode'

export const TAG_COLUMNS = ['upos', 'xpos'] as const
export type TagColumn = (typeof TAG_COLUMNS)[number]

export interface Reading extends Tokenising {
  readonly format?: string
  readonly encoding?: string
  readonly tagColumn?: TagColumn
  /** Whether the tag set is known not to be UPOS, which makes XPOS the likelier column. */
  readonly prefersXpos?: boolean
}

export interface ReadText extends TokenisedText {
  readonly tags: FoundTags
  /** The line on which each of the tags first occurs. */
  readonly tagLines: readonly number[]
  /** What the reader settled that the options left open. */
  readonly settled?: Partial<Reading>
}

/** Builds the text of a file that comes already divided into words. */
export class TextBuilder {
  readonly #file: string
  readonly #pieces: string[] = []
  readonly #starts: number[] = []
  readonly #ends: number[] = []
  readonly #sentenceStarts = [0]
  readonly #tagNames = new Numbering<string>()
  readonly #tagLines: number[] = []
  readonly #tagOf: number[] = []
  #length = 0
  #gap = ''

  constructor(file: string) {
    this.#file = file
  }

  addWord(form: string, tag: string | undefined, line: Place['line'], spaceAfter = true): void {
    this.#pieces.push(this.#gap, form)
    this.#starts.push((this.#length += this.#gap.length))
    checkWordCount(this.#ends.push((this.#length += form.length)))
    this.#gap = spaceAfter ? ' ' : ''
    const tagNumber = tag ? this.#tagNames.add(tag) : -1
    if (tagNumber === this.#tagLines.length) checkTagCount(this.#tagLines.push(line ?? 0), { file: this.#file, line })
    this.#tagOf.push(tagNumber)
  }

  endSentence(): void {
    if (this.#sentenceStarts.at(-1) === this.#starts.length) return
    this.#sentenceStarts.push(this.#starts.length)
    this.#gap = '\n'
  }

  build(): ReadText {
    this.endSentence()
    return {
      text: this.#pieces.join(''),
      starts: Int32Array.from(this.#starts),
      ends: Int32Array.from(this.#ends),
      sentenceStarts: Int32Array.from(this.#sentenceStarts),
      tags: { names: this.#tagNames.items, tagOf: Int16Array.from(this.#tagOf) },
      tagLines: this.#tagLines,
    }
  }
}

export interface ExportedDocument extends Document {
  readonly reading: Reading
  /** Only where a writer goes back to the original. */
  readonly source?: SourceFile
}

export interface TaggedText {
  readonly documents: readonly ExportedDocument[]
  readonly tags: readonly TagDefinition[]
  readonly tagging: Tagging
  /** Of the active run, if there is one. */
  readonly states?: Uint8Array
  /** Whether to add each tag's source and confidence, where the format has a place for remarks. */
  readonly provenance?: boolean
}

export interface TaggedWord {
  readonly form: string
  readonly tag: TagDefinition | undefined
  readonly source: Source | null
  readonly confidence: number | null
  /** Counts from 1. */
  readonly state: number | null
}

export interface TaggedSentence {
  readonly document: ExportedDocument
  /** Counts from 1 through all documents. */
  readonly number: number
  /** Its first word's number within the document. */
  readonly first: number
  readonly words: readonly TaggedWord[]
}

/** Four figures are all that a 32-bit posterior is good for. */
export const roundedConfidence = (confidence: number): number => Math.round(confidence * 1e4) / 1e4

export function* sentencesOf({ documents, tags, tagging, states }: TaggedText): Generator<TaggedSentence> {
  let [number, word] = [0, 0]
  for (const document of documents) {
    const { text, starts, ends, sentenceStarts } = document
    for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
      const first = sentenceStarts[sentence - 1]
      const words: TaggedWord[] = []
      for (let at = first; at < sentenceStarts[sentence]; at++, word++) {
        const isTagged = tagging.tagOf[word] >= 0
        words.push({
          form: text.slice(starts[at], ends[at]),
          tag: isTagged ? tags[tagging.tagOf[word]] : undefined,
          source: isTagged ? SOURCES[tagging.sourceOf[word]] : null,
          confidence: isTagged ? roundedConfidence(tagging.confidence[word]) : null,
          state: states ? states[word] + 1 : null,
        })
      }
      yield { document, number: ++number, first, words }
    }
  }
}

export interface Format {
  readonly label: string
  /** Without the dot. The first is the one that is written. */
  readonly extensions: readonly string[]
  readonly read?: (file: SourceFile, reading: Reading) => ReadText
  /** Yields the output a sentence at a time. */
  readonly write?: (tagged: TaggedText) => Iterable<string>
}
