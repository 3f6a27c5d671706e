import { IntegerList } from '../arrays'
import { NO_FEATURES, normalisedFeatures } from '../corpus/features'
import { type Fields, FieldsBuilder } from '../corpus/fields'
import { checkTagCount } from '../corpus/tag-set'
import { checkWordCount, tokenise, type Tokenising } from '../corpus/tokenise'
import { DivisionBuilder, formIn } from '../corpus/tokenised-text'
import { InputError, LIMITS, type Place, type Problem, problemOf } from '../errors'
import { describeGuesses, formatCount } from '../wording'
import { NO_TAG, type ReadText } from './format'
import { malformed } from './io/decode'
import { detached } from './io/passages'
import { AS_DOCUMENTS } from './io/sheet'
import type { Morphology } from '../morphology/guesses'
import { markOfFeatures, numberIn, type Remarks, ValuesBuilder } from './provenance'
import type { Reading } from './reading'
import { gapsBetween } from './tagged-text'

interface GivenValue extends Remarks {
  readonly value?: string | null
}

/** What a file says of a word besides its form and tag. The remarks are about the tag. */
export interface WordDetails extends Remarks, Morphology<GivenValue> {
  readonly state?: unknown
  /** Its other columns, by their names. */
  readonly columns?: Fields
}

interface Token {
  written: string
  gap: string
  readonly words: { readonly form: string; readonly columns?: Fields }[]
}

/** Builds the text of a file that comes already divided into words. */
export class TextBuilder {
  readonly #file: string
  readonly #keepsGuesses: boolean
  readonly #sentences: string[] = []
  readonly #division = new DivisionBuilder()
  readonly #fields = new FieldsBuilder()
  readonly #tags: ValuesBuilder
  readonly #lemmas: ValuesBuilder
  readonly #features: ValuesBuilder
  readonly #tagLines: number[] = []
  readonly #states = new IntegerList()
  /** Each spelling of features is checked only once. */
  readonly #bundles = new Map([[NO_FEATURES, NO_FEATURES]])
  #badFeatures: Problem | undefined
  /** The features of the current sentence, which decide together what "_" means. */
  #sentenceFeatures: { word: number; bundle: string; remarks: Remarks }[] = []
  /** The tokens of the current sentence. */
  #tokens: Token[] = []
  /** How many more words belong to the last token. */
  #wordsToCome = 0
  #length = 0
  #wordCount = 0

  constructor(file: string, { keepGuesses = false }: Pick<Reading, 'keepGuesses'>) {
    this.#file = file
    this.#keepsGuesses = keepGuesses
    this.#tags = new ValuesBuilder(keepGuesses)
    this.#lemmas = new ValuesBuilder(keepGuesses)
    this.#features = new ValuesBuilder(keepGuesses)
  }

  /** The length of the text, up to the last sentence that has ended. */
  get length(): number {
    return this.#length
  }

  #checked(form: string, tag: string | undefined, line: Place['line']): string {
    const trimmed = form.trim()
    if (Math.max(trimmed.length, tag?.length ?? 0) > LIMITS.wordLength) {
      const cause = `A word or a tag has at most ${formatCount(LIMITS.wordLength)} characters, and one here has more.`
      const remedy = 'Check that the right format was chosen for the file.'
      throw new InputError({ code: 'limit-exceeded', file: this.#file, line, cause, remedy })
    }
    if (trimmed === '') throw malformed(this.#file, line, 'A word has no form.', 'Fill it in, or remove it.')
    if (!/[\t\r\n]/.test(trimmed + (tag ?? ''))) return trimmed
    const cause = 'A word or its tag holds a tab or a line break.'
    throw malformed(this.#file, line, cause, 'Remove it, or look for a stray quotation mark.', AS_DOCUMENTS)
  }

  /** Makes the next `wordCount` words one token with this spelling. Its last word says whether a space follows. */
  beginToken(written: string, wordCount: number, line: Place['line']): void {
    this.#tokens.push({ written: this.#checked(written, undefined, line), gap: ' ', words: [] })
    this.#wordsToCome = wordCount
  }

  addWord(
    form: string,
    tag: string | undefined,
    line: Place['line'],
    spaceAfter = true,
    details: WordDetails = {},
  ): void {
    const word = { form: this.#checked(form, tag, line), columns: details.columns }
    const gap = spaceAfter ? ' ' : ''
    if (this.#wordsToCome-- > 0) Object.assign(this.#tokens[this.#tokens.length - 1], { gap }).words.push(word)
    else this.#tokens.push({ written: word.form, gap, words: [word] })
    const at = this.#wordCount++
    checkWordCount(this.#wordCount)
    if (tag && tag !== NO_TAG && this.#tags.add(at, tag, details) === this.#tagLines.length)
      checkTagCount(this.#tagLines.push(line ?? 0), { file: this.#file, line })
    const state = numberIn(details.state)
    if (Number.isInteger(state) && state >= 1 && state <= LIMITS.states) this.#states.push(state - 1)
    const { lemma, features } = details
    if (lemma?.value?.trim() && (lemma.value.trim() !== NO_TAG || word.form === NO_TAG))
      this.#lemmas.add(at, this.#checked(lemma.value, undefined, line), lemma)
    if (features?.value?.trim())
      this.#sentenceFeatures.push({ word: at, bundle: this.#bundleOf(features.value, line), remarks: features })
  }

  #bundleOf(written: string, line: Place['line']): string {
    let bundle = this.#bundles.get(written)
    if (bundle !== undefined) return bundle
    try {
      bundle = normalisedFeatures(written, { file: this.#file, line })
    } catch (error) {
      this.#badFeatures ??= problemOf(error)
      bundle = NO_FEATURES
    }
    this.#bundles.set(detached(written), detached(bundle))
    return bundle
  }

  /** Adds an utterance that the file does not divide into words, as one sentence. */
  addRawSentence(text: string, options: Tokenising, line: Place['line'], fields?: Fields): void {
    const words = tokenise(text, { ...options, sentencePerLine: true })
    words.starts.forEach((_, word) => this.addWord(formIn(words, word), undefined, line))
    this.endSentence(text, fields)
  }

  /** Leaves no space before the next word. */
  glue(): void {
    const last = this.#tokens.at(-1)
    if (last) last.gap = ''
  }

  /** Call it between sentences. As in running text, an empty line ends the paragraph. */
  endParagraph(): void {
    if (this.#sentences.length === 0 || this.#sentences.at(-1) === '\n') return
    this.#sentences.push('\n')
    this.#length++
  }

  /**
   * @param text The sentence as written. If it is made of the same tokens, it gives their spacing.
   * @returns Whether it did.
   */
  endSentence(text?: string, fields: Fields = {}): boolean {
    const tokens = this.#tokens.filter(({ words }) => words.length > 0)
    this.#tokens = []
    this.#wordsToCome = 0
    const features = this.#sentenceFeatures.splice(0)
    if (features.some(({ bundle, remarks }) => bundle !== NO_FEATURES || remarks.source))
      for (const { word, bundle, remarks } of features)
        this.#features.add(word, bundle, remarks, markOfFeatures(bundle))
    if (tokens.length === 0) return false
    for (const token of tokens) if (token.words.length === 1) token.written = token.words[0].form
    const spellings = tokens.map(({ written }) => written)
    const gaps = text ? gapsBetween(spellings, text) : undefined
    gaps?.forEach((gap, at) => (tokens[at].gap = gap))
    tokens[tokens.length - 1].gap = '\n'
    this.#fields.beginStretch(this.#length, fields)
    for (const { written, gap, words } of tokens) {
      const start = this.#length
      this.#division.addToken(
        start,
        start + written.length,
        words.length > 1 ? words.map(({ form }) => form) : undefined,
      )
      for (const { columns } of words) this.#fields.addWord(start, columns)
      this.#length += written.length + gap.length
    }
    this.#sentences.push(tokens.map(({ written, gap }) => written + gap).join(''))
    this.#division.endSentence()
    return !!gaps
  }

  build(notes: readonly string[] = [], documentFields?: Fields): ReadText {
    this.endSentence()
    const count = this.#wordCount
    const { names, valueOf, sourceOf, confidence } = this.#tags.build(count)
    const guesses = { tag: this.#tags.guesses, lemma: this.#lemmas.guesses, features: this.#features.guesses }
    const guessed = describeGuesses(guesses)
    const states = this.#states.length === count ? new Uint8Array(this.#states.values) : undefined
    return {
      ...this.#division.build(this.#sentences.join('').replace(/\n\n?$/, '')),
      tags: { names, tagOf: new Int16Array(valueOf) },
      tagLines: this.#tagLines,
      values: {
        // The word "_" has the lemma "_" also in a file that gives no lemmas.
        lemma: this.#lemmas.names.some((lemma) => lemma !== NO_TAG) ? this.#lemmas.build(count) : undefined,
        features: this.#features.names.length > 0 ? this.#features.build(count) : undefined,
      },
      badFeatures: this.#badFeatures,
      guesses: guesses.tag + guesses.lemma + guesses.features,
      fields: this.#fields.build(documentFields),
      provenance: this.#keepsGuesses ? { sourceOf, confidence, states } : undefined,
      notes: guessed && !this.#keepsGuesses ? [...notes, `Left out ${guessed} that the file marks as guessed.`] : notes,
    }
  }
}
