// What a file says of where its tags, lemmas and features come from. A value that is not a label on its word is marked
// with a copy of itself, so that a change made in another program shows.
import { IntegerList, Numbering } from '../arrays'
import { NO_FEATURES, normalisedFeatures } from '../corpus/features'
import { normalised } from '../corpus/forms'
import { InputError } from '../errors'
import { type Source, SOURCES } from '../tagging/tagging'
import type { WordValues } from '../tagging/values'
import { detached } from './io/passages'

/** For a text in which no word has a value. */
export const NO_VALUES: WordValues = {
  names: [],
  valueOf: new Int32Array(),
  sourceOf: new Int8Array(),
  confidence: new Float32Array(),
}

/** What a file has beside a value, not yet validated. */
export interface Remarks {
  readonly source?: unknown
  readonly confidence?: unknown
  /** The mark of the value that was guessed. */
  readonly guess?: unknown
}

const GUESSING: readonly unknown[] = ['rule', 'learner', 'state'] satisfies Source[]

/** Whether a value with this source is a machine's rather than a person's. */
export const isGuess = (source: unknown): boolean => GUESSING.includes(source)

/** A label on a form is a person's, but nobody has seen each word that it reaches. */
export const needsMark = (source: unknown): boolean => source === 'form' || isGuess(source)

/** Another program may reorder the features in a cell, which is no change. Malformed ones stay as they are. */
export function bundleIn(cell: string): string {
  try {
    return normalisedFeatures(cell)
  } catch (error) {
    if (error instanceof InputError) return cell
    throw error
  }
}

/** Five letters of a text's FNV-1a hash, for a value whose copy would be long. */
function shortMark(text: string): string {
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) >>> 0
  // Consonants only, so that no spreadsheet takes the mark for a number, a month or a truth value.
  return [0, 1, 2, 3, 4].map((digit) => 'bcdfghjklmnpqrstvwxz'[Math.floor(hash / 20 ** digit) % 20]).join('')
}

export const markOfFeatures = (bundle: string): string => (bundle === NO_FEATURES ? bundle : shortMark(bundle))

/** The mark of a sentence's division into these words. */
export const markOfWords = (forms: readonly string[]): string => shortMark(normalised(forms.join('\t')))

/**
 * The source of a value in a file. Without a mark, the stated source decides, as older exports have no marks.
 * @param mark The mark that the value would have if it were a guess.
 */
export function sourceIn(mark: string, { source, guess }: Remarks): Source {
  if (!source && !guess) return 'label'
  const stated = SOURCES.find((name) => name === String(source).toLowerCase())
  if (stated === 'label' || (guess && normalised(String(guess)) !== normalised(mark))) return 'label'
  return stated && needsMark(stated) ? stated : guess ? 'learner' : 'label'
}

/** Returns NaN if the cell is not a number. A decimal comma is accepted, because spreadsheets may write one. */
export const numberIn = (cell: unknown): number =>
  typeof cell === 'number' ? cell : typeof cell === 'string' && cell !== '' ? Number(cell.replace(',', '.')) : NaN

const CONFIDENCE_STEPS = 10_000

/** Collects one attribute of a file's words, in order. Marked guesses are counted, and left out unless they are kept. */
export class ValuesBuilder {
  readonly #keepsGuesses: boolean
  readonly #names = new Numbering<string>()
  readonly #valueOf = new IntegerList()
  readonly #sourceOf = new IntegerList()
  readonly #confidence = new IntegerList()
  guesses = 0

  constructor(keepsGuesses: boolean) {
    this.#keepsGuesses = keepsGuesses
  }

  #push(value: number, source: number, confidence: number): number {
    this.#valueOf.push(value)
    // Without guesses, every value is a label, so a large file needs only one list.
    if (!this.#keepsGuesses) return value
    this.#sourceOf.push(source)
    this.#confidence.push(confidence >= 0 && confidence <= 1 ? Math.round(confidence * CONFIDENCE_STEPS) : -1)
    return value
  }

  #numberOf(name: string): number {
    const number = this.#names.numberOf(name)
    return number < 0 ? this.#names.add(detached(name)) : number
  }

  #skipTo(word: number): void {
    while (this.#valueOf.length < word) this.#push(-1, -1, 0)
  }

  /** @returns The value's number, or −1 if it is left out. */
  add(word: number, value: string, remarks: Remarks, mark = value): number {
    const source = sourceIn(mark, remarks)
    if (source !== 'label') this.guesses++
    if (source !== 'label' && !this.#keepsGuesses) return -1
    this.#skipTo(word)
    const confidence = isGuess(source) ? numberIn(remarks.confidence) : 1
    return this.#push(this.#numberOf(normalised(value)), SOURCES.indexOf(source), confidence)
  }

  get names(): readonly string[] {
    return this.#names.items
  }

  build(wordCount: number): WordValues {
    this.#skipTo(wordCount)
    const valueOf = this.#valueOf.values
    if (!this.#keepsGuesses) {
      const label = SOURCES.indexOf('label')
      const sourceOf = new Int8Array(wordCount).fill(-1)
      const confidence = new Float32Array(wordCount)
      for (let word = 0; word < wordCount; word++) {
        if (valueOf[word] < 0) continue
        sourceOf[word] = label
        confidence[word] = 1
      }
      return { names: this.names, valueOf, sourceOf, confidence }
    }
    return {
      names: this.names,
      valueOf,
      sourceOf: new Int8Array(this.#sourceOf.values),
      confidence: new Float32Array(this.#confidence.values).map((steps) =>
        steps < 0 ? NaN : steps / CONFIDENCE_STEPS,
      ),
    }
  }
}
