// The active run together with the user's work: its states' names, and what the learner is to learn from.
import { isDeepStrictEqual } from 'node:util'
import { histogram } from '../../arrays'
import { someSentences, wordsInSentences } from '../../corpus/corpus'
import { editBetween } from '../../corpus/edited'
import type { Vocabulary, Words } from '../../corpus/forms'
import type { Labels } from '../../corpus/labels'
import { punctuationTags } from '../../corpus/tag-set'
import type { WordStates } from '../../hmm/model'
import { editedWeights, type Weights, weighWords, weightsOver, withOnlyTags } from '../../knowledge/weights'
import type { Hints, RunOutput, TrainingData } from '../../learner/training-data'
import type { Contingency, Mapping } from '../../mapping/contingency'
import { nameStates, type Naming, type Voting } from '../../mapping/naming'
import { type VotingData, votesOf } from '../../mapping/votes'
import { byContents, derived } from '../../project/derived'
import type { Project, TagOrder } from '../../project/project'
import type { StoredRun } from '../../project/runs'
import { tagWith } from '../../tagging/tagger'
import type { Row } from '../../project/tables'
import { trainingLabelsOf } from '../annotation/training-labels'

/** Its mapping includes the states that labels assign. */
export interface RunInUse extends StoredRun, RunOutput, Naming {
  readonly overText: RunOverText
  readonly votingData: VotingData
  readonly votes: Contingency
  /** What the learner gets: names without votes, which would count the labels twice. */
  readonly trainingData: TrainingData
}

/** A run's weights for the words of the corpus, in positions of the present tag set. */
function weightsUnder(run: StoredRun, { corpus, tagOrder }: { corpus: Words; tagOrder: TagOrder }): Weights {
  const positions = run.tagIds.map((id) => tagOrder.get(id) ?? -1)
  return weightsOver(weighWords(corpus, run.knowledge), positions, new Set(tagOrder.values()).size)
}

const weightsOfRules = derived(
  ({ wholeText: corpus, tagOrder }: Project, run: StoredRun) => ({ run, corpus, tagOrder }),
  ({ run, corpus, tagOrder }, last): Weights => {
    if (last?.inputs.run !== run || last.inputs.tagOrder !== tagOrder) return weightsUnder(run, { corpus, tagOrder })
    const { earlierWords, changed } = editBetween(last.inputs.corpus, corpus)
    const ofChanged = weightsUnder(run, { corpus: someSentences(corpus, changed), tagOrder })
    return editedWeights(last.value, earlierWords, ofChanged, wordsInSentences(corpus, changed))
  },
)

/** If a file marks a word as punctuation, that counts as a hard rule. */
const activeWeights = derived(
  (project: Project, run: StoredRun) => {
    const marks = project.wholeText.interlinear.punctuation
    const punctuation = byContents(marks ? punctuationTags(project.tags) : [])
    return { weights: weightsOfRules(project, run), marks, punctuation }
  },
  ({ weights, marks, punctuation }) =>
    marks && punctuation.length > 0 ? withOnlyTags(weights, marks.valueOf, punctuation) : weights,
)

const hintsOf = derived(
  ({ startingTagger, wholeText, tagOrder }: Project) => ({ startingTagger, corpus: wholeText, tagOrder }),
  ({ startingTagger, corpus, tagOrder }): Hints | undefined => {
    if (!startingTagger) return undefined
    const { tagOf, confidence } = tagWith(
      { ...startingTagger.tagger, lemma: undefined, features: undefined },
      corpus,
      corpus.interlinear,
    )
    const positions = startingTagger.tagIds.map((id) => tagOrder.get(id) ?? -1)
    return { tagOf: tagOf.map((tag) => positions[tag] ?? -1), confidence }
  },
)

/** What the run says of the words. The learner studies the background text too, and all else sees only the corpus. */
interface RunOverText {
  readonly ofCorpus: Omit<RunOutput, 'mapping'>
  readonly ofWholeText: Omit<RunOutput, 'mapping'> & Pick<TrainingData, 'hints' | 'isAskable'>
}

/** @param words Of the whole text. */
const runOverText = derived(
  (project: Project, run: StoredRun, words: WordStates) => {
    const weights = activeWeights(project, run)
    const hints = hintsOf(project)
    return { words, weights, hints, length: project.corpus.formOf.length }
  },
  ({ words, weights, hints, length }): RunOverText => {
    if (length === words.states.length) return { ofCorpus: { words, weights }, ofWholeText: { words, weights, hints } }
    const profileOf = weights.profileOf.slice(0, length)
    return {
      ofCorpus: {
        words: { states: words.states.slice(0, length), confidence: words.confidence.slice(0, length) },
        weights: { ...weights, profileOf, counts: histogram(profileOf, weights.counts.length) },
      },
      ofWholeText: { words, weights, hints, isAskable: new Uint8Array(words.states.length).fill(1, 0, length) },
    }
  },
)

/** The names that the user chose for a run's states, and those that its knowledge gave. Tags are positions. */
export function namesOfRun(
  { id, findings, tagIds }: Omit<StoredRun, 'knowledge'>,
  names: readonly Row<'state_names'>[],
  tagOrder: TagOrder,
): { chosen: Map<number, number>; given: Mapping } {
  return {
    chosen: new Map(names.flatMap((row) => (row.run === id ? [[row.state, tagOrder.get(row.tag) ?? -1]] : []))),
    given: findings.givenNames.map((tag) => tagOrder.get(tagIds[tag]) ?? -1),
  }
}

interface RunAndWork {
  readonly run: StoredRun
  readonly overText: RunOverText
  readonly vocabulary: Vocabulary
  readonly tagOrder: TagOrder
  readonly labels: Labels
  readonly names: readonly Row<'state_names'>[]
}

type UnvotedRun = Omit<RunInUse, keyof Naming> & ReturnType<typeof namesOfRun>

function unvoted({ run, overText, vocabulary, tagOrder, labels, names }: RunAndWork): UnvotedRun {
  const { words, weights } = overText.ofCorpus
  const { hints, isAskable, ...whole } = overText.ofWholeText
  const { chosen, given } = namesOfRun(run, names, tagOrder)
  const votingData = { vocabulary, labels, states: words.states, stateCount: given.length, tagCount: weights.tagCount }
  const votes = votesOf(votingData)
  const { mapping } = nameStates(chosen, given, votes, 'off')
  const trainingData = { labels, run: { ...whole, mapping }, seed: run.settings.seed, hints, isAskable }
  return { ...run, chosen, given, words, weights, overText, votingData, votes, trainingData }
}

const voted = (run: UnvotedRun, voting: Voting): RunInUse => ({
  ...run,
  ...nameStates(run.chosen, run.given, run.votes, voting),
})

/** Rows are read anew after any edit by another process, and a label may be given again. Neither is worth learning from. */
const isSameWork = (a: RunAndWork, b: RunAndWork): boolean =>
  a.run === b.run &&
  a.overText === b.overText &&
  a.vocabulary === b.vocabulary &&
  a.tagOrder === b.tagOrder &&
  isDeepStrictEqual(namesOfRun(a.run, a.names, a.tagOrder), namesOfRun(b.run, b.names, b.tagOrder)) &&
  isDeepStrictEqual(a.labels, b.labels)

/** Kept apart from the votes, so that changing the way of voting does not make the learner start again. */
const unvotedRun = derived(
  (project: Project, run: StoredRun, words: WordStates) => {
    const { vocabulary, tagOrder } = project
    const labels = trainingLabelsOf(project)
    const names = project.rows('state_names')
    return { run, overText: runOverText(project, run, words), vocabulary, tagOrder, labels, names }
  },
  (work, last): UnvotedRun => (last && isSameWork(work, last.inputs) ? last.value : unvoted(work)),
)

export const runInUse = derived(
  (project: Project, run: StoredRun, words: WordStates, voting: Voting) => ({
    run: unvotedRun(project, run, words),
    voting,
  }),
  ({ run, voting }) => voted(run, voting),
)

const teachesByItself = ({ settings, knowledge }: Pick<StoredRun, 'settings' | 'knowledge'>): boolean =>
  settings.method === 'guided' && knowledge.packs.length > 0

/**
 * With nothing to learn from, the learner need not even study the text. Knowledge alone is enough for a guided run, but
 * a plain run stays the paper's method until the user has given a label or a name.
 */
export const canLearn = ({ trainingData: { labels, hints }, namedBy, settings, knowledge }: RunInUse): boolean =>
  labels.ofWord.size + labels.ofForm.size > 0 ||
  !!hints ||
  namedBy.includes('user') ||
  teachesByItself({ settings, knowledge })

/** A quick look that reads no labels. If it is false, so is `canLearn`, and no other attribute has labels either. */
export const mayLearn = (project: Project, run: StoredRun): boolean =>
  teachesByItself(run) ||
  !!project.startingTagger ||
  project.rows('state_names').some((name) => name.run === run.id) ||
  !!project.database.get('SELECT 1 FROM labels LIMIT 1')
