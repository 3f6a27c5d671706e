// How often each edit was the right one, among forms with ever more letters in common at the edited edge.
import { evidenceKey, textKey } from '../classifier/ranker'
import { backCutOf, LONGEST_EDGE, NO_EDIT, type Rewriting } from './edits'
import { Tally } from './tally'

/** Letters beyond the cut that are looked at. */
const CONTEXT_LETTERS = 4
/** The share that an edit is taken to have before any form has been seen. */
const FIRST_SHARE = { edit: 0.03, noBackEdit: 0.3, noFrontEdit: 0.9 }
/** Less is only what rounding has left. */
const NOTHING = 1e-6

/** A share as evidence. Even an edit that was never right stays possible. */
export const logShare = (share: number): number => Math.log(share + 0.004) / 2

/** A lemma for a form, and how probable it is. */
export interface Vote {
  readonly rewriting: Rewriting
  readonly probability: number
}

/** A form with the keys of its edges, from no letters to many. */
export interface Edges {
  readonly form: string
  /** Each is the `textKey` of a beginning. */
  readonly fronts: readonly number[]
  readonly backs: readonly number[]
  readonly backsWithTag: readonly number[]
}

export function edgesOf(form: string, tag: number): Edges {
  const fronts = [textKey('')]
  const backs = [evidenceKey(2, 0)]
  const backsWithTag = [evidenceKey(3, tag)]
  for (let at = 0; at < Math.min(form.length, LONGEST_EDGE); at++) {
    const letter = form.charCodeAt(form.length - 1 - at)
    fronts.push(evidenceKey(fronts[at], form.charCodeAt(at)))
    backs.push(evidenceKey(backs[at], letter))
    backsWithTag.push(evidenceKey(backsWithTag[at], letter))
  }
  return { form, fronts, backs, backsWithTag }
}

/** Each share leaves out the form's `own` votes, so that a form is never evidence for itself. */
export class EditShares {
  readonly #tally = new Tally()
  readonly #backOff: number

  /** @param backOff The share among a wider group of forms counts as this many forms of the narrower group. */
  constructor(backOff: number) {
    this.#backOff = backOff
  }

  add({ form, fronts, backs, backsWithTag }: Edges, votes: readonly Vote[]): void {
    let total = 0
    for (const { rewriting, probability } of votes) {
      total += probability
      this.#addEdit(fronts, rewriting.frontEdit, rewriting.frontCut, probability)
      this.#addEdit(backs, rewriting.backEdit, backCutOf(form, rewriting), probability)
      this.#addEdit(backsWithTag, rewriting.backEdit, backCutOf(form, rewriting), probability)
    }
    for (const edges of [fronts, backs, backsWithTag]) for (const edge of edges) this.#tally.add(edge, total)
  }

  /** How many forms have the edge. */
  countOf(edge: number): number {
    return this.#tally.of(edge)
  }

  ofFront(
    { fronts }: Edges,
    { frontEdit, frontCut }: Pick<Rewriting, 'frontEdit' | 'frontCut'>,
    own: readonly Vote[],
  ): number {
    const first = frontEdit === NO_EDIT ? FIRST_SHARE.noFrontEdit : FIRST_SHARE.edit
    return this.#narrowed(first, fronts, frontEdit, frontCut, own, 'frontEdit')
  }

  ofBack({ form, backs }: Edges, rewriting: Rewriting, own: readonly Vote[]): number {
    const first = rewriting.backEdit === NO_EDIT ? FIRST_SHARE.noBackEdit : FIRST_SHARE.edit
    return this.#narrowed(first, backs, rewriting.backEdit, backCutOf(form, rewriting), own, 'backEdit')
  }

  /** @param ofBack The share among all tags. */
  ofBackWithTag({ form, backsWithTag }: Edges, rewriting: Rewriting, own: readonly Vote[], ofBack: number): number {
    return this.#narrowed(ofBack, backsWithTag, rewriting.backEdit, backCutOf(form, rewriting), own, 'backEdit')
  }

  #addEdit(edges: readonly number[], edit: number, cut: number, probability: number): void {
    for (let at = cut; at < edges.length && at <= cut + CONTEXT_LETTERS; at++)
      this.#tally.add(evidenceKey(edges[at], edit), probability)
  }

  #narrowed(
    share: number,
    edges: readonly number[],
    edit: number,
    cut: number,
    own: readonly Vote[],
    side: 'frontEdit' | 'backEdit',
  ): number {
    let ownTotal = 0
    let ownWithEdit = 0
    for (const { rewriting, probability } of own) {
      ownTotal += probability
      if (rewriting[side] === edit) ownWithEdit += probability
    }
    let withEdit = 1
    for (let at = cut; at < edges.length && at <= cut + CONTEXT_LETTERS; at++) {
      const total = this.#tally.of(edges[at]) - ownTotal
      if (total < NOTHING) break
      if (withEdit > NOTHING) withEdit = Math.max(0, this.#tally.of(evidenceKey(edges[at], edit)) - ownWithEdit)
      share = (withEdit + this.#backOff * share) / (total + this.#backOff)
    }
    return share
  }
}
