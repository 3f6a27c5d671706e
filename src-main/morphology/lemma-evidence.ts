// What speaks for a candidate lemma. The first pass uses what is quick to find, and the second pass uses everything.
import { type Choice, evidenceKey, type Note, type Ranker, textKey } from '../classifier/ranker'
import type { Vote } from './edit-shares'
import { backCutOf, NO_EDIT, type Rewriting } from './edits'
import { ownVotesOf, type Sources, type Subject, timesShown } from './lemma-candidates'
import type { Lesson } from './lemma-knowledge'
import { ENDING_LENGTHS, endingKey, type LemmaVotes, type Voter } from './lemma-votes'
import { END_OF_WORD } from './spellings'

/** The ranker learns more quickly from evidence that has a greater value. */
const WORTH = { tag: 0.5, added: 0.5, front: 0.5, ending: 0.5, longEnding: 0.3, back: 0.4, cut: 0.3, context: 0.3 }

/** Evidence that means the same in any language, with its weights in the two passes before any answer. */
const GENERAL = {
  none: [0, 0],
  noneIfFrequent: [0, 0],
  same: [1, 1],
  sameIfFrequent: [0, 0],
  sameIfLetterless: [4, 4],
  answered: [1, 1],
  answeredWithTag: [0, 0],
  answeredForForm: [3, 3],
  answeredForStem: [3, 3],
  headword: [2, 2],
  isStem: [2, 2],
  beginsWithStem: [1, 1],
  isForm: [0.5, 0.5],
  formCount: [0.3, 0.3],
  rarerThanForm: [0, 0],
  newEdit: [-0.5, -0.5],
  analogies: [0.7, 0.7],
  noAnalogy: [-1, -1],
  kept: [1, 1],
  cut: [-0.3, -0.3],
  added: [0, 0],
  shortStem: [-0.5, -0.5],
  frontEdit: [0, 0],
  newFrontEdit: [0, 0],
  backShare: [0.5, 0.5],
  backShareWithTag: [0.5, 0.5],
  frontShare: [0.5, 0.5],
  wordEnd: [0.5, 0.5],
  joint: [0, 0.5],
  branches: [0, 0],
  family: [0, 0],
  votes: [0, 0.7],
  votesWithTag: [0, 0],
  isOwnLemma: [0, 0],
  votedBackShare: [0, 0],
  votedBackShareWithTag: [0, 0],
  votedFrontShare: [0, 0],
  votedEnding: [0, 0.3],
}
type GeneralName = keyof typeof GENERAL
const NAMES = Object.keys(GENERAL) as GeneralName[]
const KEY = { ...Object.fromEntries(NAMES.map((name, at) => [name, at])) } as Record<GeneralName, number>

export const priorOf = (pass: number): Ranker<number> => new Map(NAMES.map((name) => [KEY[name], GENERAL[name][pass]]))

/** Evidence about particular edits and letters. Its keys begin with these numbers. */
const KIND = { none: 1, same: 2, isForm: 3, front: 4, back: 5, context: 6, added: 7, cut: 8, ending: 9, stem: 10 }
const keyOf = (kind: number, a: number, b = 0): number => evidenceKey(evidenceKey(kind, a), b)

const LETTER = /\p{L}/u
const logShare = (share: number): number => Math.log(share + 0.004) / 2

/** The candidates of one subject, and a last one that stands for all other lemmas. */
export class LemmaChoice implements Choice<number> {
  readonly count: number
  readonly candidates: readonly Rewriting[]
  readonly #sources: Sources
  readonly #subject: Subject
  readonly #votes: LemmaVotes | undefined
  readonly #formCount: number
  readonly #otherAnswers: readonly Lesson[]
  readonly #voters: readonly Voter[]
  readonly #ownVotes: readonly Vote[]

  /** @param votes Only in the second pass. */
  constructor(sources: Sources, subject: Subject, candidates: readonly Rewriting[], votes?: LemmaVotes) {
    this.count = candidates.length + 1
    this.candidates = candidates
    this.#sources = sources
    this.#subject = subject
    this.#votes = votes
    this.#formCount = Math.max(1, sources.spellings.counts.of(textKey(subject.form)))
    this.#otherAnswers = sources.knowledge.byForm.get(subject.form)?.filter((other) => other !== subject.lesson) ?? []
    this.#voters = votes?.byForm.get(subject.form) ?? []
    this.#ownVotes = this.#voters.find(({ tag, stem }) => tag === subject.tag && stem === subject.stem)?.votes ?? []
  }

  describe(candidate: number, note: Note<number>): void {
    if (candidate === this.candidates.length) {
      note(KEY.none, 1)
      note(KEY.noneIfFrequent, Math.log(this.#formCount) / 2)
      note(keyOf(KIND.none, this.#subject.tag), WORTH.tag)
      return
    }
    const rewriting = this.candidates[candidate]
    this.#describeLemma(rewriting, note)
    // The form's answer with another tag may be irregular, so its edits must not count against it.
    if (this.#otherAnswers.some(({ lemma }) => lemma === rewriting.lemma)) return note(KEY.answeredForForm, 1)
    this.#describeEdits(rewriting, note)
    if (!this.#votes) return
    this.#describeLetters(rewriting, note)
    this.#describeVotes(rewriting, this.#votes, note)
  }

  #describeLemma({ lemma, key }: Rewriting, note: Note<number>): void {
    const { spellings, knowledge } = this.#sources
    const { form, tag, stem, lesson } = this.#subject
    const count = spellings.counts.of(key)
    if (lemma === form) {
      note(KEY.same, 1)
      note(KEY.sameIfFrequent, Math.log(this.#formCount) / 2)
      note(KEY.sameIfLetterless, Number(!LETTER.test(form)))
      note(keyOf(KIND.same, tag), WORTH.tag)
    } else if (count > 0) {
      note(KEY.isForm, 1)
      note(KEY.formCount, Math.min(2, Math.log(count) / 2))
      note(KEY.rarerThanForm, Math.max(0, Math.log(this.#formCount / count) / 2))
      note(keyOf(KIND.isForm, tag), WORTH.tag)
    }
    note(KEY.headword, Math.min(1, knowledge.headwords.of(key)))
    const others = knowledge.byLemma.get(key)?.filter((other) => other !== lesson)
    if (others) {
      note(KEY.answered, Number(others.some((other) => other.form !== form)))
      note(KEY.answeredWithTag, Number(others.some((other) => other.tag === tag)))
      if (stem) note(KEY.answeredForStem, Number(others.some((other) => other.stem === stem)))
    }
    if (stem && lemma.startsWith(stem)) {
      note(lemma === stem ? KEY.isStem : KEY.beginsWithStem, 1)
      note(keyOf(KIND.stem, textKey(lemma, stem.length), tag), 1)
    }
  }

  #describeEdits(rewriting: Rewriting, note: Note<number>): void {
    const { spellings, knowledge } = this.#sources
    const subject = this.#subject
    const { form, tag, edges } = subject
    const { lemma, key, frontAdded, kept, frontEdit, backEdit } = rewriting
    const own = ownVotesOf(subject)
    if (backEdit !== NO_EDIT) {
      const isNew = timesShown(this.#sources, subject, 'backEdit', backEdit) === 0
      // If the lemma is a form too, the two are one of the analogy's pairs.
      const analogies = Math.max(0, spellings.analogies.of(backEdit) - Math.min(1, spellings.counts.of(key)))
      note(KEY.newEdit, Number(isNew))
      note(KEY.analogies, Math.log1p(analogies) / 2)
      note(KEY.noAnalogy, Number(isNew && analogies === 0))
      note(KEY.cut, backCutOf(form, rewriting) / 3)
      note(KEY.added, (lemma.length - frontAdded - kept) / 3)
      note(keyOf(KIND.added, textKey(lemma, frontAdded + kept), tag), WORTH.added)
    }
    if (frontEdit !== NO_EDIT) {
      note(KEY.frontEdit, 1)
      note(KEY.newFrontEdit, Number(timesShown(this.#sources, subject, 'frontEdit', frontEdit) === 0))
      note(keyOf(KIND.front, frontEdit, -2), WORTH.front)
      note(keyOf(KIND.front, frontEdit, tag), WORTH.front)
    }
    if (lemma !== form) {
      note(KEY.kept, (2 * kept) / form.length - 2)
      note(KEY.shortStem, Math.max(0, 4 - kept) / 2)
      note(KEY.wordEnd, this.#logOddsOfRun(rewriting, lemma.length - 3, lemma.length))
    }
    const backShare = knowledge.shares.ofBack(edges, rewriting, own)
    note(KEY.backShare, logShare(backShare))
    note(KEY.backShareWithTag, logShare(knowledge.shares.ofBackWithTag(edges, rewriting, own, backShare)))
    if (knowledge.frontEdits.size > 0) note(KEY.frontShare, logShare(knowledge.shares.ofFront(edges, rewriting, own)))
    note(keyOf(KIND.ending, endingKey(lemma, 1), tag), WORTH.ending)
    note(keyOf(KIND.ending, endingKey(lemma, 2), tag), WORTH.ending)
  }

  #describeLetters(rewriting: Rewriting, note: Note<number>): void {
    const { beginnings } = this.#sources.spellings
    const { form, tag } = this.#subject
    const { lemma, frontCut, frontAdded, kept, backEdit } = rewriting
    const end = frontCut + kept
    const joint = frontAdded + kept
    if (joint < lemma.length) note(KEY.joint, this.#logOddsOfRun(rewriting, joint - 2, joint))
    if (end < form.length && frontCut === 0) {
      const family = Math.max(1, beginnings.of(textKey(form, 0, end)))
      note(KEY.family, Math.log(family) / 2)
      note(KEY.branches, Math.log(family / Math.max(1, beginnings.of(textKey(form, 0, end + 1)))) / 2)
    }
    note(keyOf(KIND.back, backEdit, -2), WORTH.back)
    note(keyOf(KIND.back, backEdit, tag), WORTH.back)
    note(keyOf(KIND.cut, textKey(form, end)), WORTH.cut)
    note(keyOf(KIND.ending, endingKey(lemma, 3), tag), WORTH.longEnding)
    for (let letters = 1; letters <= 2; letters++)
      note(keyOf(KIND.context, backEdit, textKey(form, Math.max(0, end - letters), end)), WORTH.context)
  }

  /** How usual it is, in the other forms, that the lemma's letters from `start` are followed by the one at `next`. */
  #logOddsOfRun({ lemma, key }: Rewriting, start: number, next: number): number {
    const { runs, counts } = this.#sources.spellings
    const own = Math.min(1, counts.of(key))
    const before = textKey(lemma, Math.max(0, start), next)
    const whole = evidenceKey(before, (lemma[next] ?? END_OF_WORD).charCodeAt(0))
    return (
      Math.log(Math.min(1, (Math.max(0, runs.of(whole) - own) + 0.2) / (Math.max(0, runs.of(before) - own) + 2))) / 3 +
      0.4
    )
  }

  #describeVotes(rewriting: Rewriting, votes: LemmaVotes, note: Note<number>): void {
    const { form, tag, edges } = this.#subject
    const { lemma, key } = rewriting
    const own = this.#ownVotes
    let ofOthers = votes.ofOthers.of(key)
    if (lemma !== form) for (const voter of this.#voters) ofOthers -= voter.share * probabilityOf(voter.votes, key)
    note(KEY.votes, Math.log1p(2 * Math.max(0, ofOthers)))
    note(
      KEY.votesWithTag,
      Math.log1p(2 * Math.max(0, votes.withTag.of(evidenceKey(key, tag)) - probabilityOf(own, key))),
    )
    if (lemma !== form && this.#sources.spellings.counts.of(key) > 0)
      note(KEY.isOwnLemma, Math.log(votes.ofItself.of(key) + 0.05) / 2)
    const backShare = votes.shares.ofBack(edges, rewriting, own)
    note(KEY.votedBackShare, logShare(backShare))
    note(KEY.votedBackShareWithTag, logShare(votes.shares.ofBackWithTag(edges, rewriting, own, backShare)))
    note(KEY.votedFrontShare, logShare(votes.shares.ofFront(edges, rewriting, own)))
    let logOdds = 0
    for (const length of ENDING_LENGTHS) {
      const ending = endingKey(lemma, length)
      let lemmas = votes.lemmaEndings.of(evidenceKey(ending, tag))
      for (const vote of own) if (endingKey(vote.rewriting.lemma, length) === ending) lemmas -= vote.probability
      const forms =
        votes.formEndings.of(evidenceKey(ending, tag)) - Number(own.length > 0 && endingKey(form, length) === ending)
      logOdds += Math.log((Math.max(0, lemmas) + 0.5) / (forms + 1))
    }
    note(KEY.votedEnding, logOdds / 4)
  }
}

function probabilityOf(votes: readonly Vote[], key: number): number {
  for (const { rewriting, probability } of votes) if (rewriting.key === key) return probability
  return 0
}
