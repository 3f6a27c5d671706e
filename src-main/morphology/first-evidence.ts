// What speaks for a candidate lemma in the first pass: the answers, the dictionaries and the spellings of the raw text.
import { type Choice, evidenceKey, type Note, type Ranker, textKey } from '../classifier/ranker'
import { logShare } from './edit-shares'
import { endingKey, NO_EDIT, type Rewriting } from './edits'
import { needsNoEdit, ownVotesOf, type Sources, type Subject, timesShown } from './lemma-candidates'

/** Evidence that means the same in any language, with its weight before any answer. */
const FIRST_PRIOR = {
  none: -1,
  noneIfFrequent: 0.5,
  same: 1.3,
  sameIfFrequent: 0.6,
  sameIfLetterless: 4,
  answered: 0.7,
  answeredWithTag: 1,
  answeredForForm: 2,
  answeredForStem: 3,
  headword: 2,
  isStem: 2,
  beginsWithStem: 1,
  isForm: 1.5,
  formCount: 0.4,
  analogies: 0.7,
  noAnalogy: -0.5,
  unexplained: -6,
  kept: 1.2,
  added: -1,
  shortStem: -1.3,
  frontEdit: -0.6,
  newFrontEdit: -1.5,
  backShare: 0.5,
  backShareWithTag: 1.2,
  frontShare: 1.3,
  wordEnd: 0.8,
}

/** The keys of named evidence are small numbers, which `evidenceKey` hardly ever gives. */
export const keysOf = <Name extends string>(weights: Record<Name, number>): Record<Name, number> =>
  ({ ...Object.fromEntries(Object.keys(weights).map((name, at) => [name, at])) }) as Record<Name, number>
export const rankerOf = (weights: Record<string, number>): Ranker<number> => new Map(Object.values(weights).entries())

const KEY = keysOf(FIRST_PRIOR)
export const firstPrior = (): Ranker<number> => rankerOf(FIRST_PRIOR)

/** Evidence about particular edits and letters. Its keys begin with these numbers. */
const KIND = { none: 1, same: 2, isForm: 3, front: 4, added: 5, ending: 6, stem: 7 }
export const keyOf = (kind: number, a: number, b: number): number => evidenceKey(evidenceKey(kind, a), b)
/** The ranker learns more quickly from evidence that has a greater value. */
const WORTH = { tag: 0.5, added: 0.5, front: 0.5, ending: 0.5 }
/** The letters of an edit that nothing supports count in units of this size. */
const LETTERS_A_UNIT = 4
export const ANY_TAG = -2

const LETTER = /\p{L}/u

/** The candidates of one subject, and a last one that stands for all other lemmas. */
export class FirstChoice implements Choice<number> {
  readonly count: number
  readonly candidates: readonly Rewriting[]
  readonly #sources: Sources
  readonly #subject: Subject
  readonly #logCount: number

  constructor(sources: Sources, subject: Subject, candidates: readonly Rewriting[]) {
    this.count = candidates.length + 1
    this.candidates = candidates
    this.#sources = sources
    this.#subject = subject
    this.#logCount = Math.log(Math.max(1, sources.spellings.counts.of(textKey(subject.form)))) / 2
  }

  describe(candidate: number, note: Note<number>): void {
    if (candidate === this.candidates.length) {
      note(KEY.none, 1)
      note(KEY.noneIfFrequent, this.#logCount)
      note(keyOf(KIND.none, 0, this.#subject.tag), WORTH.tag)
      return
    }
    const rewriting = this.candidates[candidate]
    const count = this.#sources.spellings.counts.of(rewriting.key)
    this.#describeLemma(rewriting, count, note)
    if (!needsNoEdit(this.#sources, this.#subject, rewriting)) this.#describeEdits(rewriting, count, note)
  }

  /** @param count How many words have the lemma as their form. */
  #describeLemma({ lemma, key }: Rewriting, count: number, note: Note<number>): void {
    const { knowledge } = this.#sources
    const { form, tag, stem, lesson } = this.#subject
    if (lemma === form) {
      note(KEY.same, 1)
      note(KEY.sameIfFrequent, this.#logCount)
      note(KEY.sameIfLetterless, Number(!LETTER.test(form)))
      note(keyOf(KIND.same, 0, tag), WORTH.tag)
    } else if (count > 0) {
      note(KEY.isForm, 1)
      note(KEY.formCount, Math.min(2, Math.log(count) / 2))
      note(keyOf(KIND.isForm, 0, tag), WORTH.tag)
    }
    if (knowledge.known.of(key) > 0) {
      const others = knowledge.byLemma.get(key)?.filter((other) => other !== lesson) ?? []
      note(KEY.headword, Math.min(1, knowledge.headwords.of(key)))
      note(KEY.answered, Number(others.some((other) => other.form !== form)))
      note(KEY.answeredWithTag, Number(others.some((other) => other.tag === tag)))
      note(KEY.answeredForForm, Number(others.some((other) => other.form === form)))
      if (stem) note(KEY.answeredForStem, Number(others.some((other) => other.stem === stem)))
    }
    if (stem && lemma.startsWith(stem)) {
      note(lemma === stem ? KEY.isStem : KEY.beginsWithStem, 1)
      note(keyOf(KIND.stem, textKey(lemma, stem.length), tag), 1)
    }
  }

  #describeEdits(rewriting: Rewriting, count: number, note: Note<number>): void {
    const { spellings, knowledge } = this.#sources
    const subject = this.#subject
    const { form, tag, edges } = subject
    const { lemma, frontCut, frontAdded, kept, frontEdit, backEdit } = rewriting
    const own = ownVotesOf(subject)
    if (backEdit !== NO_EDIT) {
      // If the lemma is a form too, the two are one of the analogy's pairs.
      const analogies = spellings.analogies.of(backEdit) - Math.min(1, count)
      if (analogies > 0) {
        note(KEY.analogies, Math.log(1 + analogies) / 2)
      } else if (timesShown(this.#sources, subject, 'backEdit', backEdit) === 0) {
        note(KEY.noAnalogy, 1)
        note(KEY.unexplained, (form.length - frontCut + lemma.length - frontAdded - 2 * kept) / LETTERS_A_UNIT)
      }
      note(KEY.added, (lemma.length - frontAdded - kept) / 3)
      note(keyOf(KIND.added, textKey(lemma, frontAdded + kept), tag), WORTH.added)
    }
    if (frontEdit !== NO_EDIT) {
      note(KEY.frontEdit, 1)
      if (timesShown(this.#sources, subject, 'frontEdit', frontEdit) === 0) {
        note(KEY.newFrontEdit, 1)
        note(KEY.unexplained, (frontCut + frontAdded) / LETTERS_A_UNIT)
      }
      note(keyOf(KIND.front, frontEdit, ANY_TAG), WORTH.front)
      note(keyOf(KIND.front, frontEdit, tag), WORTH.front)
    }
    if (lemma !== form) {
      note(KEY.kept, (2 * kept) / form.length - 2)
      if (kept < 4) note(KEY.shortStem, (4 - kept) / 2)
      note(KEY.wordEnd, spellings.usualness(rewriting, lemma.length - 3, lemma.length))
    }
    const backShare = knowledge.shares.ofBack(edges, rewriting, own)
    note(KEY.backShare, logShare(backShare))
    note(KEY.backShareWithTag, logShare(knowledge.shares.ofBackWithTag(edges, rewriting, own, backShare)))
    if (knowledge.frontEdits.size > 0) note(KEY.frontShare, logShare(knowledge.shares.ofFront(edges, rewriting, own)))
    note(keyOf(KIND.ending, endingKey(lemma, 1), tag), WORTH.ending)
    note(keyOf(KIND.ending, endingKey(lemma, 2), tag), WORTH.ending)
  }
}
