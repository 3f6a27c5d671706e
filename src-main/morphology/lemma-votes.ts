// What a first guess for every form of the text says about any one of them.
import { evidenceKey, textKey } from '../classifier/ranker'
import { type Edges, EditShares, type Vote } from './edit-shares'
import { addTo, endingKey } from './edits'
import type { Use } from './lemma-knowledge'
import { Tally } from './tally'

const VOTES_BACK_OFF = 3
export const ENDING_LENGTHS = [2, 3, 4]

/** The first guesses for one use of the studied text. */
export interface Voter extends Use {
  readonly edges: Edges
  /** Its share of the words of its form. */
  readonly share: number
  /** The likeliest first. */
  readonly votes: readonly Vote[]
}

export class LemmaVotes {
  readonly shares = new EditShares(VOTES_BACK_OFF)
  readonly byForm = new Map<string, Voter[]>()
  /** By the `textKey` of a form: the likeliest lemma of the use that half of its words have. */
  readonly likeliest = new Map<number, string>()
  /** By the `textKey` of a lemma: the votes of other forms than itself, and those of itself. */
  readonly ofOthers = new Tally()
  readonly ofItself = new Tally()
  /** By the keys of a lemma and a tag. */
  readonly withTag = new Tally()
  /** By the keys of an ending and a tag: how many lemmas, and how many forms, have it. */
  readonly lemmaEndings = new Tally()
  readonly formEndings = new Tally()

  constructor(voters: readonly Voter[]) {
    for (const voter of voters) {
      const { form, tag, share, votes } = voter
      addTo(this.byForm, form, voter)
      if (votes.length > 0 && share >= 0.5) this.likeliest.set(textKey(form), votes[0].rewriting.lemma)
      this.shares.add(voter.edges, votes)
      for (const length of ENDING_LENGTHS) this.formEndings.add(evidenceKey(endingKey(form, length), tag))
      for (const { rewriting, probability } of votes) {
        const { lemma, key } = rewriting
        const tally = lemma === form ? this.ofItself : this.ofOthers
        tally.add(key, share * probability)
        this.withTag.add(evidenceKey(key, tag), probability)
        for (const length of ENDING_LENGTHS)
          this.lemmaEndings.add(evidenceKey(endingKey(lemma, length), tag), probability)
      }
    }
  }
}
