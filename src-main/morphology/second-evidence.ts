// What speaks for a candidate lemma in the second pass: its first score, the votes of other forms, and finer points.
import { type Choice, evidenceKey, type Note, type Ranker, textKey } from '../classifier/ranker'
import { logShare, type Vote } from './edit-shares'
import { endingKey, type Rewriting } from './edits'
import { needsNoEdit, type Sources, type Subject } from './lemma-candidates'
import { ANY_TAG, keyOf, keysOf, rankerOf } from './first-evidence'
import { ENDING_LENGTHS, type LemmaVotes, type Voter } from './lemma-votes'

/** The weights before any answer. */
const SECOND_PRIOR = {
  none: -0.5,
  firstScore: 0.6,
  joint: 0.7,
  branches: 0.1,
  family: -0.3,
  votes: 0.5,
  votesWithTag: 0.8,
  isOwnLemma: 0.6,
  backShareWithTag: 0.7,
  frontShare: 0.3,
  ending: 0.7,
}
/**
 * The votes have learned from every answer, so they fit the examples better than they fit other words. A small value
 * keeps their weights near the prior.
 */
const FIRMNESS = 0.15
const SECOND_KEY = keysOf(SECOND_PRIOR)
export const secondPrior = (): Ranker<number> =>
  new Map(
    Array.from(rankerOf(SECOND_PRIOR), ([key, weight]) => [key, key === SECOND_KEY.none ? weight : weight / FIRMNESS]),
  )

const SECOND_KIND = { back: 1, context: 2, cut: 3, ending: 4 }
const SECOND_WORTH = { back: 0.4, context: 0.3, cut: 0.3, ending: 0.3 }

/** What the first pass made of a subject. The probabilities need not sum to 1. */
export interface Shortlist {
  readonly votes: readonly Vote[]
  /** The probability of a lemma that is no candidate. */
  readonly none: number
}

function probabilityOf(votes: readonly Vote[], key: number): number {
  for (const { rewriting, probability } of votes) if (rewriting.key === key) return probability
  return 0
}

const scoreOf = (probability: number): number => FIRMNESS * Math.log(probability + 1e-9)

/** The candidates of a shortlist, and a last one that stands for all other lemmas. */
export class SecondChoice implements Choice<number> {
  readonly count: number
  readonly candidates: readonly Rewriting[]
  readonly #sources: Sources
  readonly #subject: Subject
  readonly #shortlist: Shortlist
  readonly #votes: LemmaVotes
  /** The votes of the subject's form with any tag, and of the subject itself. They are no evidence. */
  readonly #voters: readonly Voter[]
  readonly #own: readonly Vote[]

  constructor(sources: Sources, subject: Subject, shortlist: Shortlist, votes: LemmaVotes) {
    this.count = shortlist.votes.length + 1
    this.candidates = shortlist.votes.map(({ rewriting }) => rewriting)
    this.#sources = sources
    this.#subject = subject
    this.#shortlist = shortlist
    this.#votes = votes
    this.#voters = votes.byForm.get(subject.form) ?? []
    this.#own = this.#voters.find(({ tag, stem }) => tag === subject.tag && stem === subject.stem)?.votes ?? []
  }

  describe(candidate: number, note: Note<number>): void {
    if (candidate === this.candidates.length) {
      note(SECOND_KEY.none, 1)
      note(SECOND_KEY.firstScore, scoreOf(this.#shortlist.none))
      return
    }
    const { rewriting, probability } = this.#shortlist.votes[candidate]
    note(SECOND_KEY.firstScore, scoreOf(probability))
    this.#describeVotes(rewriting, note)
    if (needsNoEdit(this.#sources, this.#subject, rewriting)) return
    this.#describeLetters(rewriting, note)
    this.#describeVotedEdits(rewriting, note)
  }

  #describeLetters(rewriting: Rewriting, note: Note<number>): void {
    const { spellings } = this.#sources
    const { form, tag } = this.#subject
    const { lemma, frontCut, frontAdded, kept, backEdit } = rewriting
    const end = frontCut + kept
    const joint = frontAdded + kept
    if (joint < lemma.length) note(SECOND_KEY.joint, FIRMNESS * spellings.usualness(rewriting, joint - 2, joint))
    if (end < form.length && frontCut === 0) {
      const family = Math.max(1, spellings.beginnings.of(textKey(form, 0, end)))
      const nearest = Math.max(1, spellings.beginnings.of(textKey(form, 0, end + 1)))
      note(SECOND_KEY.family, (FIRMNESS * Math.log(family)) / 2)
      note(SECOND_KEY.branches, (FIRMNESS * Math.log(family / nearest)) / 2)
    }
    note(keyOf(SECOND_KIND.back, backEdit, ANY_TAG), SECOND_WORTH.back)
    note(keyOf(SECOND_KIND.back, backEdit, tag), SECOND_WORTH.back)
    note(keyOf(SECOND_KIND.cut, textKey(form, end), ANY_TAG), SECOND_WORTH.cut)
    note(keyOf(SECOND_KIND.ending, endingKey(lemma, 3), tag), SECOND_WORTH.ending)
    for (let letters = 1; letters <= 2; letters++)
      note(keyOf(SECOND_KIND.context, backEdit, textKey(form, Math.max(0, end - letters), end)), SECOND_WORTH.context)
  }

  #describeVotes({ lemma, key }: Rewriting, note: Note<number>): void {
    const votes = this.#votes
    const { form, tag } = this.#subject
    let ofOthers = votes.ofOthers.of(key)
    if (lemma !== form) for (const voter of this.#voters) ofOthers -= voter.share * probabilityOf(voter.votes, key)
    const withTag = votes.withTag.of(evidenceKey(key, tag)) - probabilityOf(this.#own, key)
    if (ofOthers > 0) note(SECOND_KEY.votes, FIRMNESS * Math.log(1 + 2 * ofOthers))
    if (withTag > 0) note(SECOND_KEY.votesWithTag, FIRMNESS * Math.log(1 + 2 * withTag))
    if (lemma !== form && this.#sources.spellings.counts.of(key) > 0)
      note(SECOND_KEY.isOwnLemma, (FIRMNESS * Math.log(votes.ofItself.of(key) + 0.05)) / 2)
  }

  #describeVotedEdits(rewriting: Rewriting, note: Note<number>): void {
    const { shares, lemmaEndings, formEndings } = this.#votes
    const { form, tag, edges } = this.#subject
    const own = this.#own
    const backShare = shares.ofBackWithTag(edges, rewriting, own, shares.ofBack(edges, rewriting, own))
    note(SECOND_KEY.backShareWithTag, FIRMNESS * logShare(backShare))
    note(SECOND_KEY.frontShare, FIRMNESS * logShare(shares.ofFront(edges, rewriting, own)))
    // How much commoner the lemma's endings are among lemmas than among forms.
    let odds = 1
    for (const length of ENDING_LENGTHS) {
      const ending = endingKey(rewriting.lemma, length)
      let lemmas = lemmaEndings.of(evidenceKey(ending, tag))
      for (const vote of own) if (endingKey(vote.rewriting.lemma, length) === ending) lemmas -= vote.probability
      const isOwnEnding = own.length > 0 && endingKey(form, length) === ending
      odds *= (Math.max(0, lemmas) + 0.5) / (formEndings.of(evidenceKey(ending, tag)) - Number(isOwnEnding) + 1)
    }
    note(SECOND_KEY.ending, (FIRMNESS * Math.log(odds)) / 4)
  }
}
