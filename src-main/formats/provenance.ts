// What a file says of where its tags come from.
import { LIMITS } from '../errors'
import { type Source, SOURCES, type Tagging } from '../tagging/tagging'

/** As the file has them, unchecked. */
export type Remarks = Readonly<Partial<Record<'source' | 'confidence' | 'state', unknown>>>

export interface Provenance extends Omit<Tagging, 'tagOf'> {
  /** Only if every word has one. They count from 0. */
  readonly states?: Uint8Array
}

const GUESSING: readonly string[] = ['rule', 'learner', 'state'] satisfies Source[]

const sourceNamed = (name: unknown): string => (typeof name === 'string' ? name.toLowerCase() : '')

/** Whether a tag with this source in an export was a machine's rather than a person's. */
export const isGuess = (source: unknown): boolean => GUESSING.includes(sourceNamed(source))

/** NaN for anything else. A spreadsheet may have given it a decimal comma. */
const numberIn = (cell: unknown): number =>
  typeof cell === 'number' ? cell : typeof cell === 'string' && cell !== '' ? Number(cell.replace(',', '.')) : NaN

/** Gathers the remarks on each word in turn. A tag without any is a label; a guess without a confidence has NaN. */
export class ProvenanceBuilder {
  readonly #sources: number[] = []
  readonly #confidences: number[] = []
  readonly #states: number[] = []

  add(isTagged: boolean, remarks: Remarks): void {
    const source = SOURCES.findIndex((name) => name === sourceNamed(remarks.source))
    const confidence = numberIn(remarks.confidence)
    this.#sources.push(isTagged ? Math.max(source, 0) : -1)
    this.#confidences.push(!isGuess(remarks.source) ? 1 : confidence >= 0 && confidence <= 1 ? confidence : NaN)
    this.#states.push(numberIn(remarks.state) - 1)
  }

  build(): Provenance {
    const hasStates = this.#states.every((state) => Number.isInteger(state) && state >= 0 && state < LIMITS.states)
    return {
      sourceOf: Int8Array.from(this.#sources),
      confidence: Float32Array.from(this.#confidences),
      states: hasStates ? Uint8Array.from(this.#states) : undefined,
    }
  }
}
