// What the writers share for writing back: saving a copy of an original file with the project's tags in it.

export interface PlacedTag {
  /** The tag, named as the file names it. If it means the same as the word's tag in the file, that exact name is kept. */
  readonly name: string
  /** True unless it is a label on this very word. */
  readonly isAutomatic: boolean
  /** Whether a person gave it to all the words of this form. */
  readonly isOfForm?: boolean
}

export interface PlacedWord {
  readonly form: string
  readonly tag?: PlacedTag
}

/**
 * For each word that the reader finds in the file, the project's words in its place: one if it is unchanged, several if
 * it has been split, and none if it has been joined to another.
 */
export type Placement = readonly (readonly PlacedWord[])[]

export interface WriteBackOptions {
  /** Whether to write automatic tags also where the format cannot mark them as such. */
  readonly withGuesses: boolean
}

export interface WrittenBack {
  readonly bytes: Uint8Array
  /** How many tags were added or changed. */
  readonly labels: number
  readonly automaticTags: number
  /** The numbers of the split words whose pieces have been written, as on a new tier of words. */
  readonly placedSplits: readonly number[]
  /** What the user should know. The workbench adds up those of all files that have the same `about`. */
  readonly remarks: readonly Remark[]
  /** The words whose tags the other program would not import, so that they must be entered there by hand. */
  readonly toEnter?: readonly Required<PlacedWord>[]
}

interface Remark {
  /** Such as "FLEx will ignore the tags of words that have no gloss". */
  readonly about: string
  /** The forms of the affected words, one for each occurrence. */
  readonly forms: readonly string[]
}

/** Keeps count of what is written back, and of what the user should know about it. */
export class WritingReport {
  readonly #counts = { labels: 0, automaticTags: 0 }
  readonly #remarks = new Map<string, string[]>()

  count({ isAutomatic }: PlacedTag): void {
    this.#counts[isAutomatic ? 'automaticTags' : 'labels']++
  }

  remark(about: string, form: string): void {
    if (!this.#remarks.get(about)?.push(form)) this.#remarks.set(about, [form])
  }

  with(bytes: Uint8Array, placedSplits: readonly number[] = []): WrittenBack {
    const remarks = Array.from(this.#remarks, ([about, forms]) => ({ about, forms }))
    return { bytes, ...this.#counts, placedSplits, remarks }
  }
}
