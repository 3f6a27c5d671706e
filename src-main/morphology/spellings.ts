// What the forms of the raw text say about any spelling that might be a lemma. It costs no answers.
import { cached } from '../cached'
import { evidenceKey, textKey } from '../classifier/ranker'
import { addTo, canCutAt, editKey, type Rewriting, rewritingAt } from './edits'
import { Tally } from './tally'

const MOST_RELATIVES = 5
const SHORTEST_STEM = 3
const LONGEST_ENDING = 6
/** More forms than this share a common prefix, and not a stem. */
const LARGEST_PARADIGM = 40
const LONGEST_RUN = 4
const END_OF_WORD = ' '

/** Case-folded forms, with the number of words that each has. */
export interface CountedForms {
  readonly forms: readonly string[]
  readonly counts: ArrayLike<number>
}

function eachCut(form: string, visit: (cut: number) => void): void {
  for (let cut = Math.max(SHORTEST_STEM, form.length - LONGEST_ENDING); cut <= form.length; cut++)
    if (canCutAt(form, cut)) visit(cut)
}

class Spellings {
  /** These three are by `textKey`. How many words have the form. */
  readonly counts = new Tally()
  /** How many forms begin so. */
  readonly beginnings = new Tally()
  /** How often a short run of letters occurs in the forms, each of which is followed by END_OF_WORD. */
  readonly #runs = new Tally()
  /** By `editKey`: how many stems take both endings. "ed" and "ing" are such an analogy. */
  readonly analogies = new Tally()
  readonly #endingsOfStem = new Map<string, string[]>()
  readonly #relatives = new Map<string, readonly Rewriting[]>()

  constructor({ forms, counts }: CountedForms) {
    // A tagger has stand-ins for the forms that it withholds. They have a line break, and are no lemmas.
    forms.forEach((form, at) => form.includes('\n') || this.#countForm(form, counts[at]))
    for (const endings of this.#endingsOfStem.values()) {
      if (endings.length < 2 || endings.length > LARGEST_PARADIGM) continue
      const keys = endings.map((ending) => textKey(ending))
      // Two forms are compared only where they part.
      for (let a = 0; a < keys.length; a++)
        for (let b = 0; b < keys.length; b++)
          if (endings[a][0] !== endings[b][0]) this.analogies.add(evidenceKey(keys[a], keys[b]))
    }
  }

  /** The other forms that are most likely to have the same lemma. */
  relativesOf(form: string): readonly Rewriting[] {
    const known = this.#relatives.get(form)
    if (known) return known
    const found: { other: string; cut: number; merit: number }[] = []
    eachCut(form, (cut) => {
      const stem = form.slice(0, cut)
      const endings = this.#endingsOfStem.get(stem) ?? []
      for (const ending of endings.length > LARGEST_PARADIGM ? [] : endings) {
        if (ending[0] === form[cut]) continue
        const analogies = this.analogies.of(editKey(form.slice(cut), ending))
        const merit = Math.log(analogies + 0.5) + 0.5 * cut - 0.3 * ending.length
        found.push({ other: stem + ending, cut, merit })
      }
    })
    const relatives = found
      .sort((a, b) => b.merit - a.merit)
      .slice(0, MOST_RELATIVES)
      .map(({ other, cut }) => rewritingAt(form, other, 0, 0, cut))
    // Only those of the text's own forms are kept, because a tagger meets ever more new ones.
    if (this.counts.of(textKey(form)) > 0) this.#relatives.set(form, relatives)
    return relatives
  }

  /**
   * How usual it is, in other forms, that the lemma's letters from `start` are followed by the one at `next`, or by the
   * end of the word. It is about 0 for a common sequence, and negative for a rare one.
   */
  usualness({ lemma, key }: Rewriting, start: number, next: number): number {
    const own = Math.min(1, this.counts.of(key))
    const before = textKey(lemma, Math.max(0, start), next)
    const whole = evidenceKey(before, next < lemma.length ? lemma.charCodeAt(next) : END_OF_WORD.charCodeAt(0))
    const share = (Math.max(0, this.#runs.of(whole) - own) + 0.2) / (Math.max(0, this.#runs.of(before) - own) + 2)
    return Math.log(Math.min(1, share)) / 3 + 0.4
  }

  #countForm(form: string, count: number): void {
    this.counts.add(textKey(form), count)
    for (let end = 1; end <= form.length; end++) this.beginnings.add(textKey(form, 0, end))
    const ended = form + END_OF_WORD
    for (let start = 0; start < ended.length; start++)
      for (let end = start + 2; end <= Math.min(ended.length, start + LONGEST_RUN); end++)
        this.#runs.add(textKey(ended, start, end))
    eachCut(form, (cut) => addTo(this.#endingsOfStem, form.slice(0, cut), form.slice(cut)))
  }
}

export type { Spellings }
export const spellingsOf = cached((vocabulary: CountedForms) => new Spellings(vocabulary))
