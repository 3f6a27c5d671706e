// The few lemmas that a form might have.
import { textKey } from '../classifier/ranker'
import type { Edges, Vote } from './edit-shares'
import {
  canCutAt,
  keyWith,
  LEAST_KEPT,
  LONGEST_EDGE,
  type Rewriting,
  rewritingAt,
  rewritingOf,
  sharedLength,
} from './edits'
import { INDEXED_LETTERS, type LemmaKnowledge, type Lesson, type Use } from './lemma-knowledge'
import type { Spellings } from './spellings'

/** An edit that is rarer among the answers that it fits is tried only if its result is attested. */
const LEAST_FRONT_SHARE = 0.1
const LEAST_BACK_SHARE = 0.02
const LONGEST_NEW_CUT = 7
/** A known lemma that has more letters after those that it shares with the form is another word. */
const LONGEST_KNOWN_ENDING = 4
const LETTER = /\p{L}/u
/** A new ending is tried only on a stem of this length. */
const SHORTEST_NEW_STEM = 3

/** A use whose lemma is wanted. */
export interface Subject extends Use {
  readonly edges: Edges
  /** Its own answer, while that serves as an example. It must not help to find or to weigh the candidates. */
  readonly lesson?: Lesson
}

export interface Sources {
  readonly spellings: Spellings
  readonly knowledge: LemmaKnowledge
}

const NO_VOTES: readonly Vote[] = []
export const ownVotesOf = ({ lesson }: Subject): readonly Vote[] => lesson?.votes ?? NO_VOTES

/** How many other answers have shown the edit. */
export function timesShown(
  { knowledge }: Sources,
  subject: Subject,
  side: 'frontEdit' | 'backEdit',
  edit: number,
): number {
  const counts = side === 'frontEdit' ? knowledge.frontCounts : knowledge.backCounts
  return counts.of(edit) - Number(ownVotesOf(subject)[0]?.rewriting[side] === edit)
}

/** A lemma from the form's answer with another tag, or from the word's stem, may be irregular. Its edits do not count. */
export function needsNoEdit(
  { knowledge }: Sources,
  { form, stem, lesson }: Subject,
  { lemma, key }: Rewriting,
): boolean {
  if (stem && lemma.startsWith(stem) && knowledge.stemEndings.includes(lemma.slice(stem.length))) return true
  if (knowledge.known.of(key) === 0) return false
  const isAlike = (other: Lesson): boolean => other.form === form || (!!stem && other.stem === stem)
  return knowledge.byLemma.get(key)?.some((other) => other !== lesson && isAlike(other)) ?? false
}

class Search {
  readonly found: Rewriting[] = []
  readonly #sources: Sources
  readonly #subject: Subject

  constructor(sources: Sources, subject: Subject) {
    this.#sources = sources
    this.#subject = subject
  }

  add(rewriting: Rewriting): void {
    const { knowledge } = this.#sources
    if (this.#has(rewriting.key)) return
    this.found.push(rewriting)
    if (knowledge.known.of(rewriting.key) === 0) return
    for (const lemma of knowledge.marked.get(rewriting.key) ?? []) {
      const key = textKey(lemma)
      if (!this.#has(key) && knowledge.isKnown(key, this.#subject.form)) this.found.push({ ...rewriting, lemma, key })
    }
  }

  addLemma(lemma: string): void {
    if (!this.#has(textKey(lemma))) this.add(rewritingOf(this.#subject.form, lemma))
  }

  /** The back edits that answers have shown, after a front edit. */
  addShownEdits(frontCut: number, front: string, mustBeAttested: boolean): void {
    const { knowledge } = this.#sources
    const { form, edges } = this.#subject
    for (let end = form.length; end >= Math.max(frontCut + LEAST_KEPT, form.length - LONGEST_EDGE); end--) {
      const edits = knowledge.backEdits.get(form.slice(end))
      if (!edits && end < form.length) continue
      const stem = front + form.slice(frontCut, end)
      const stemKey = textKey(stem)
      const addEnding = (added: string, isRare = false): void => {
        if (!(mustBeAttested || isRare) || this.#isAttested(keyWith(stemKey, added)))
          this.add(rewritingAt(form, stem + added, frontCut, front.length, end - frontCut))
      }
      if (end === form.length) addEnding('')
      if (!edits) continue
      const answers = knowledge.shares.countOf(edges.backs[form.length - end])
      for (const { added, key } of edits) {
        const times = timesShown(this.#sources, this.#subject, 'backEdit', key)
        if (times > 0) addEnding(added, times < LEAST_BACK_SHARE * answers)
      }
    }
  }

  addShownFrontEdits(): void {
    const { knowledge } = this.#sources
    const { form, edges } = this.#subject
    for (let cut = 0; cut <= Math.min(form.length - LEAST_KEPT, LONGEST_EDGE); cut++) {
      for (const { added, key } of knowledge.frontEdits.get(form.slice(0, cut)) ?? []) {
        if (timesShown(this.#sources, this.#subject, 'frontEdit', key) === 0) continue
        const share = knowledge.shares.ofFront(edges, { frontCut: cut, frontEdit: key }, ownVotesOf(this.#subject))
        this.addShownEdits(cut, added, share < LEAST_FRONT_SHARE)
      }
    }
  }

  /** Any beginning with a usual ending, if the result is attested. */
  addUsualEndings(): void {
    const { spellings, knowledge } = this.#sources
    const { form, edges } = this.#subject
    const own = Math.min(1, spellings.counts.of(textKey(form)))
    for (let end = form.length; end >= Math.max(SHORTEST_NEW_STEM, form.length - LONGEST_NEW_CUT); end--) {
      const stemKey = end < edges.fronts.length ? edges.fronts[end] : textKey(form, 0, end)
      if (spellings.beginnings.of(stemKey) <= own || !canCutAt(form, end)) continue
      for (const added of knowledge.usualEndings) {
        if (added.charAt(0) !== form.charAt(end) && this.#isAttested(keyWith(stemKey, added)))
          this.add(rewritingAt(form, form.slice(0, end) + added, 0, 0, end))
      }
    }
  }

  /** Those that begin like the form, and those that it ends with. */
  addKnownLemmas(): void {
    const { knowledge } = this.#sources
    const { form } = this.#subject
    for (const lemma of knowledge.byBeginning.get(form.slice(0, INDEXED_LETTERS)) ?? []) {
      const kept = sharedLength(form, lemma)
      if (
        lemma.length - kept <= LONGEST_KNOWN_ENDING &&
        3 * kept >= form.length &&
        knowledge.isKnown(textKey(lemma), form)
      )
        this.add(rewritingAt(form, lemma, 0, 0, kept))
    }
    for (let cut = 1; cut <= Math.min(form.length - SHORTEST_NEW_STEM, LONGEST_EDGE); cut++)
      if (knowledge.isKnown(textKey(form, cut), form))
        this.add(rewritingAt(form, form.slice(cut), cut, 0, form.length - cut))
  }

  /** The stem alone, with the endings that lemmas add to their stems, and the lemmas that other words of that stem have. */
  addFromStem(stem: string): void {
    const { knowledge } = this.#sources
    for (const ending of knowledge.stemEndings) this.addLemma(stem + ending)
    this.addAnswers(knowledge.byStem.get(stem))
  }

  addAnswers(lessons: readonly Lesson[] = []): void {
    for (const lesson of lessons) if (lesson !== this.#subject.lesson) this.addLemma(lesson.lemma)
  }

  #has(key: number): boolean {
    for (const rewriting of this.found) if (rewriting.key === key) return true
    return false
  }

  #isAttested(key: number): boolean {
    const { spellings, knowledge } = this.#sources
    if (spellings.counts.of(key) > 0) return true
    return knowledge.known.of(key) > 0 && (knowledge.isKnown(key, this.#subject.form) || knowledge.marked.has(key))
  }
}

/** The first is the form itself. */
export function candidatesFor(sources: Sources, subject: Subject): Rewriting[] {
  const { form, stem } = subject
  const search = new Search(sources, subject)
  search.add(rewritingAt(form, form, 0, 0, form.length))
  search.addAnswers(sources.knowledge.byForm.get(form))
  if (!LETTER.test(form)) return search.found
  search.addShownEdits(0, '', false)
  search.addShownFrontEdits()
  search.addUsualEndings()
  search.addKnownLemmas()
  for (const relative of sources.spellings.relativesOf(form)) search.add(relative)
  if (stem) search.addFromStem(stem)
  return search.found
}
