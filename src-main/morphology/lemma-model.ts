// Learns case-folded lemmas in two passes. The second sees what the first made of all the other forms.
import { type Example, fitRanker, rank, type Ranker, textKey } from '../classifier/ranker'
import { spreadSample } from '../mapping/state-profiles'
import { edgesOf, type Vote } from './edit-shares'
import { type Rewriting, rewritingFor, rewritingOf } from './edits'
import { FirstChoice, firstPrior } from './first-evidence'
import { candidatesFor, type Sources, type Subject } from './lemma-candidates'
import { type LemmaAnswer, LemmaKnowledge, type Lesson, type Use } from './lemma-knowledge'
import { LemmaVotes, type Voter } from './lemma-votes'
import { SecondChoice, secondPrior, type Shortlist } from './second-evidence'
import { type CountedForms, spellingsOf } from './spellings'

const FITTING = { penalty: 2, mostSteps: 20 }
/** The candidates that go on to the second pass, to save time. */
const SHORTLIST_LENGTH = 4
const LEAST_SHORTLISTED = 0.03
/** So many relatives add their own likeliest lemma to it. */
const RELATIVES_ASKED = 3
/** A first guess that is this sure, and has no rival, needs no second pass. */
const CLEAR = 0.9
const LEAST_VOTE = 0.04
/** The weights gain little from more. The other answers still give edits, known lemmas and shares. */
const MOST_EXAMPLES = 1500

type LemmaChoice = FirstChoice | SecondChoice

export interface CountedUse extends Use {
  /** How many words of the studied text have it. */
  readonly count: number
}

export interface LikelyLemma {
  readonly lemma: string
  readonly probability: number
}

/** What the first pass made of a use. */
interface FirstGuess extends CountedUse {
  readonly lemmas: readonly LikelyLemma[]
}

/** What the two passes have learned, as plain data. */
export interface FoldedModel {
  readonly firstGuesses: readonly FirstGuess[]
  readonly first: Ranker<number>
  readonly second: Ranker<number>
}

export interface Teaching {
  readonly vocabulary: CountedForms
  /** At most one for each use. */
  readonly answers: readonly LemmaAnswer[]
  readonly headwords: readonly string[]
}

const subjectOf = ({ form, tag, stem }: Use, lesson?: Lesson): Subject => ({
  form,
  tag,
  stem,
  edges: edgesOf(form, tag),
  lesson,
})

/** The likeliest candidates first. @param leastShare Of the probability that the candidates have together. */
function likeliest(ranker: Ranker<number>, choice: LemmaChoice, leastShare: number): Shortlist {
  const probabilities = rank(ranker, choice)
  const none = probabilities[choice.count - 1]
  const votes: Vote[] = []
  choice.candidates.forEach((rewriting, at) => {
    if (probabilities[at] >= leastShare * (1 - none)) votes.push({ rewriting, probability: probabilities[at] })
  })
  return { votes: votes.sort((a, b) => b.probability - a.probability).slice(0, SHORTLIST_LENGTH), none }
}

function exampleOf({ lemma, rewriting }: Lesson, choice: LemmaChoice): Example<number> {
  const placeOf = (wanted: string): number => choice.candidates.findIndex((candidate) => candidate.lemma === wanted)
  const right = [placeOf(lemma), placeOf(rewriting.lemma), choice.count - 1].find((place) => place >= 0)
  return {
    count: choice.count,
    describe: (candidate, note) => choice.describe(candidate, note),
    isRight: (candidate) => candidate === right,
  }
}

const firstChoiceFor = (sources: Sources, subject: Subject): FirstChoice =>
  new FirstChoice(sources, subject, candidatesFor(sources, subject))

/** Adds the lemmas that the first pass gave to the subject's nearest relatives. */
function withRelatives(
  sources: Sources,
  subject: Subject,
  shortlist: Shortlist,
  votes: LemmaVotes,
  first: Ranker<number>,
): Shortlist {
  const [best] = shortlist.votes
  const added: Rewriting[] = []
  for (const relative of sources.spellings.relativesOf(subject.form).slice(0, RELATIVES_ASKED)) {
    const lemma = votes.likeliest.get(relative.key)
    if (!lemma || added.some((own) => own.lemma === lemma)) continue
    if (!shortlist.votes.some(({ rewriting }) => rewriting.lemma === lemma))
      added.push(rewritingOf(subject.form, lemma))
  }
  if (!best || added.length === 0) return shortlist
  const probabilities = rank(first, new FirstChoice(sources, subject, [...added, best.rewriting]))
  const scale = best.probability / (probabilities[added.length] + 1e-9)
  const more = added.map((rewriting, at) => ({ rewriting, probability: scale * probabilities[at] }))
  return { ...shortlist, votes: [...shortlist.votes, ...more] }
}

const sourcesOf = ({ vocabulary, answers, headwords }: Teaching): Sources => ({
  spellings: spellingsOf(vocabulary),
  knowledge: new LemmaKnowledge(answers, headwords),
})

/** An answer without a stem holds for any stem, and one without a tag for any tag. */
function lessonFor({ knowledge }: Sources, { form, tag, stem }: Use): Lesson | undefined {
  const fitting = knowledge.byForm.get(form)?.filter((lesson) => (lesson.stem ?? stem) === stem)
  return fitting?.findLast((lesson) => lesson.tag === tag) ?? fitting?.find((lesson) => lesson.tag < 0)
}

function voterOf(
  { spellings }: Sources,
  { form, tag, stem, edges }: Subject,
  count: number,
  votes: readonly Vote[],
): Voter {
  return { form, tag, stem, edges, votes, share: count / Math.max(count, spellings.counts.of(textKey(form))) }
}

/** Gives any use its likeliest case-folded lemmas. */
export class FoldedLemmatiser {
  readonly #sources: Sources
  readonly #votes: LemmaVotes
  readonly #rankers: Pick<FoldedModel, 'first' | 'second'>

  constructor(sources: Sources, votes: LemmaVotes, rankers: Pick<FoldedModel, 'first' | 'second'>) {
    this.#sources = sources
    this.#votes = votes
    this.#rankers = rankers
  }

  /**
   * The likeliest first. There is at least one.
   * @param known What the first pass made of it, if that is known.
   */
  lemmasOf(use: Use, known?: { readonly subject: Subject; readonly shortlist: Shortlist }): LikelyLemma[] {
    const sources = this.#sources
    const { first, second } = this.#rankers
    const lesson = lessonFor(sources, use)
    if (lesson) return [{ lemma: lesson.lemma, probability: lesson.probability }]
    const subject = known?.subject ?? subjectOf(use)
    const shortlist = known?.shortlist ?? likeliest(first, firstChoiceFor(sources, subject), LEAST_SHORTLISTED)
    const isClear = shortlist.votes.length === 1 && shortlist.votes[0].probability > CLEAR
    const { votes } = isClear
      ? shortlist
      : likeliest(
          second,
          new SecondChoice(
            sources,
            subject,
            withRelatives(sources, subject, shortlist, this.#votes, first),
            this.#votes,
          ),
          0,
        )
    if (votes.length === 0) return [{ lemma: use.form, probability: 0 }]
    return votes.map(({ rewriting, probability }) => ({ lemma: rewriting.lemma, probability }))
  }
}

export function restoredLemmatiser(teaching: Teaching, model: FoldedModel): FoldedLemmatiser {
  const sources = sourcesOf(teaching)
  const voters = model.firstGuesses.map((guess) => {
    const votes = guess.lemmas.map(({ lemma, probability }) => ({
      rewriting: rewritingFor(guess.form, lemma),
      probability,
    }))
    return voterOf(sources, subjectOf(guess), guess.count, votes)
  })
  return new FoldedLemmatiser(sources, new LemmaVotes(voters), model)
}

interface FittedLemmatiser {
  readonly lemmatiser: FoldedLemmatiser
  /** For the use at a position. */
  readonly lemmasAt: (use: number) => LikelyLemma[]
  readonly model: () => FoldedModel
}

/** @param uses Those of the studied text. */
export function fitLemmatiser(teaching: Teaching, uses: readonly CountedUse[]): FittedLemmatiser {
  const sources = sourcesOf(teaching)
  const { lessons } = sources.knowledge
  const taught = spreadSample(Int32Array.from(lessons.keys()), MOST_EXAMPLES).map((at) => lessons[at])
  const fitTo = (prior: Ranker<number>, choices: readonly LemmaChoice[]): Ranker<number> =>
    fitRanker(
      choices.map((choice, at) => exampleOf(taught[at], choice)),
      { ...FITTING, prior },
    )

  const examples = taught.map((lesson) => subjectOf(lesson, lesson))
  const firstChoices = examples.map((subject) => firstChoiceFor(sources, subject))
  const first = fitTo(firstPrior(), firstChoices)
  const afterFirst = uses.map((use) => {
    const subject = subjectOf(use)
    const lesson = lessonFor(sources, use)
    const shortlist = lesson
      ? { votes: [{ rewriting: rewritingFor(use.form, lesson.lemma), probability: 1 }], none: 0 }
      : likeliest(first, firstChoiceFor(sources, subject), LEAST_SHORTLISTED)
    return { subject, shortlist }
  })
  const voters = afterFirst.map(({ subject, shortlist }, at) =>
    voterOf(
      sources,
      subject,
      uses[at].count,
      shortlist.votes.filter(({ probability }) => probability >= LEAST_VOTE),
    ),
  )

  const votes = new LemmaVotes(voters)
  const secondChoices = examples.map((subject, at) => {
    const shortlist = likeliest(first, firstChoices[at], LEAST_SHORTLISTED)
    return new SecondChoice(sources, subject, withRelatives(sources, subject, shortlist, votes, first), votes)
  })
  const second = fitTo(secondPrior(), secondChoices)
  const lemmatiser = new FoldedLemmatiser(sources, votes, { first, second })
  const firstGuessOf = ({ form, tag, stem, votes: own }: Voter, at: number): FirstGuess => ({
    form,
    tag,
    stem,
    count: uses[at].count,
    lemmas: own.map(({ rewriting, probability }) => ({ lemma: rewriting.lemma, probability })),
  })
  return {
    lemmatiser,
    lemmasAt: (use) => lemmatiser.lemmasOf(uses[use], afterFirst[use]),
    model: () => ({ first, second, firstGuesses: voters.map(firstGuessOf) }),
  }
}
