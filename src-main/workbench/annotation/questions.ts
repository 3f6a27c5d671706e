// What to ask the user next: the learner's questions, votes for states, or the audit's words.
import { z } from 'zod'
import { range } from '../../arrays'
import { sentenceOf } from '../../corpus/corpus'
import { translationIn } from '../../corpus/interlinear'
import { punctuationTags } from '../../corpus/tag-set'
import { profileRow } from '../../knowledge/weights'
import { type Suggestion, suggestionsAt } from '../../learner/learn'
import { chooseVoters, verdictOf } from '../../mapping/votes'
import { isOwn, labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { auditedWords, nextAuditWords } from '../evaluation/audit-sample'
import { id, useCase } from '../use-case'
import {
  type CurrentTagging,
  currentTaggingOf,
  requireRun,
  taggingOf,
  type TrainedTagging,
  updatedTaggingOf,
} from '../model/current-tagging'
import type { BackgroundLearner } from '../model/background-learner'
import { concordanceOf, sentenceFieldsViewer, type WordView, wordViewer } from '../text/word-views'
import { derived } from '../../project/derived'
import type { TrainingData } from '../../learner/training-data'
import type { Session } from '../session'
import { sharedQuestions } from './shares'

const ASKINGS = ['learner', 'votes', 'audit'] as const
export type Asking = (typeof ASKINGS)[number]

export interface Question {
  readonly word: WordView
  /** The same for all words of one case-folded form. */
  readonly formNumber: number
  readonly occurrences: number
  readonly sentence: number
  /** The word among its neighbours. */
  readonly context: readonly WordView[]
  /** Whether the sentence goes on beyond them. */
  readonly isCut: { readonly before: boolean; readonly after: boolean }
  readonly translation: string | null
  /** Tags are ids. The probability is null where nothing has estimated one. */
  readonly suggestions: readonly { readonly tag: number; readonly probability: number | null }[]
}

const CONTEXT_WORDS = 22
/** Long enough that a fast typist does not reach the end before the learner has chosen new questions. */
const QUEUE_LENGTH = 200
const LEAST_PROBABILITY = 0.005

const wordsOf = (project: Project, rows: readonly { word: number }[]): number[] =>
  rows.map(({ word }) => project.findWord(word)).filter((word) => word >= 0)

const markedPunctuation = derived(
  ({ interlinear, tags }: Project) => ({ marks: punctuationTags(tags).length === 1 && interlinear.punctuation }),
  ({ marks }) => (marks ? [...marks.valueOf.keys()].filter((word) => marks.valueOf[word] >= 0) : []),
)

/** Words that are not asked about: those that were marked, audited or accepted, and punctuation that is tagged by rule. */
const passedWords = (project: Project): number[] =>
  wordsOf(project, [
    ...project.rows('marks').filter((mark) => mark.about === 'tag' && (mark.mark === 'unsure' || isOwn(project, mark))),
    ...project.rows('audits').filter(({ about }) => about === 'tag'),
    ...labelsInUse(project, 'tag').audited,
    ...labelsInUse(project, 'tag').words.filter(({ kind }) => kind === 'accepted'),
  ]).concat(markedPunctuation(project))

/** @returns Whether a word still awaits this kind of answer. */
export function opennessOf(project: Project, asking: Asking): (word: number) => boolean {
  const passed = asking === 'audit' ? auditedWords(project, 'tag') : new Set(passedWords(project))
  if (asking === 'learner' && sharedQuestions(project))
    return (word) => word >= 0 && !passed.has(word) && !project.labels.ofWord.has(word)
  const given = asking === 'audit' ? undefined : taggingOf(project)
  return (word) => word >= 0 && !passed.has(word) && (!given || given.tagOf[word] < 0)
}

function suggestionsFor(
  { project, run, prediction, tagging }: CurrentTagging,
  word: number,
  asking: Asking,
): Question['suggestions'] {
  if (!run || asking === 'audit') return []
  const { votes } = verdictOf(run.votes, run.words.states[word])
  const learned: Suggestion[] = asking === 'learner' && prediction ? suggestionsAt(prediction, word) : []
  const weights = profileRow(run.weights, run.weights.profileOf[word])
  const likely = learned.filter(({ probability }) => probability >= LEAST_PROBABILITY)
  const fallbacks = [...new Set([tagging.tagOf[word], ...votes.map(({ tag }) => tag)])].filter(
    (tag) => weights[tag] > 0,
  )
  const suggestions = likely.length > 0 ? likely : fallbacks.slice(0, 3).map((tag) => ({ tag, probability: null }))
  return suggestions.map(({ tag, probability }) => ({ tag: project.tags[tag].id, probability }))
}

export function questionsOn(current: CurrentTagging, words: readonly number[], asking: Asking): Question[] {
  const { project } = current
  const { corpus, vocabulary } = project
  const [shown, fieldsAt] = [wordViewer(current), sentenceFieldsViewer(project)]
  // The audit is blind: the tags of the word and its neighbours are hidden, so that they cannot influence the answer.
  const view = (word: number): WordView =>
    asking === 'audit' ? { ...shown(word), tag: null, source: null, confidence: null, state: null } : shown(word)
  return words.map((word) => {
    const sentence = sentenceOf(corpus, word)
    const first = Math.max(corpus.sentenceStarts[sentence], word - CONTEXT_WORDS)
    const end = Math.min(corpus.sentenceStarts[sentence + 1], word + 1 + CONTEXT_WORDS)
    return {
      word: view(word),
      formNumber: vocabulary.formOf[word],
      occurrences: project.formCounts[vocabulary.formOf[word]],
      sentence: sentence + 1,
      context: range(end - first).map((at) => view(first + at)),
      isCut: { before: first > corpus.sentenceStarts[sentence], after: end < corpus.sentenceStarts[sentence + 1] },
      translation: (project.hasTranslations && translationIn(fieldsAt(word))) || null,
      suggestions: suggestionsFor(current, word, asking),
    }
  })
}

/** Random words whose labels will name their states. Words of states that have no name yet come first. */
function voters({ project, run }: TrainedTagging, count: number, excluded = passedWords(project)): number[] {
  const request = { count, seed: run.settings.seed, excluded }
  const named = range(run.mapping.length).filter((state) => run.trainingData.run.mapping[state] >= 0)
  const chosen = chooseVoters(run.votingData, { ...request, named })
  const rest = chosen.length < count ? chooseVoters(run.votingData, request) : []
  return [...new Set([...chosen, ...rest])].slice(0, count)
}

/** The most useful words to label. @param taken Words to leave out, besides those that need no question. */
export async function hardestWords(current: TrainedTagging, count: number, taken: number[] = []): Promise<number[]> {
  const { project, run, backgroundLearner } = current
  const excluded = passedWords(project).concat(taken)
  return backgroundLearner?.perform('ask', run.trainingData, { count, excluded }) ?? voters(current, count, excluded)
}

/** What is left of an annotator's share of questions, if the project is one. */
const openShare = (project: Project): number[] | undefined =>
  sharedQuestions(project)?.filter(opennessOf(project, 'learner'))

const queueOf = derived(
  (learner: BackgroundLearner) => ({ learner }),
  () => ({ words: [] as number[], basis: undefined as TrainingData | undefined, isRenewing: false }),
)

/** The learner's last list of questions. It is renewed in the background, and waited for only when it is used up. */
async function queuedQuestions(
  current: TrainedTagging,
  backgroundLearner: BackgroundLearner,
  isOpen: (word: number) => boolean,
): Promise<number[]> {
  const { run } = current
  const queue = queueOf(backgroundLearner)
  const renew = async (): Promise<void> => {
    queue.isRenewing = true
    queue.basis = run.trainingData
    queue.words = await hardestWords(current, QUEUE_LENGTH).finally(() => (queue.isRenewing = false))
  }
  // The window never updates a question that it is showing, so the first one must wait for the learner's suggestions.
  if (!queue.words.some(isOpen)) await backgroundLearner.learn(run.trainingData).then(renew)
  // An error can be ignored here, because it will happen again, and be reported, when the list is used up.
  else if (!queue.isRenewing && queue.basis !== run.trainingData) renew().catch(() => {})
  return queue.words.filter(isOpen)
}

/** Returns ids and not numbers, because the text may change while they are being chosen. */
async function chooseWords(session: Session, asking: Asking, count: number): Promise<number[]> {
  const current = await currentTaggingOf(session)
  const { project, backgroundLearner } = current
  const { wordIds } = project.corpus
  const shared = openShare(project)
  let words: number[]
  if (asking === 'audit') words = nextAuditWords(project, 'tag', count)
  else if (asking === 'learner' && shared) {
    if (!current.prediction) await updatedTaggingOf(session)
    words = shared
  } else if (asking === 'votes' || !backgroundLearner) words = voters(requireRun(current), count)
  else words = await queuedQuestions(requireRun(current), backgroundLearner, opennessOf(project, asking))
  return words.map((word) => wordIds[word])
}

export const questionUseCases = {
  /** @param watched Word ids. The answer says which of them are open, so that the window can follow an undo. */
  listQuestions: useCase(
    z.object({ asking: z.enum(ASKINGS), count: z.int().min(1).max(QUEUE_LENGTH), watched: z.array(id).default([]) }),
    async (session, { asking, count, watched }) => {
      const ids = await session.model.retrying(() => chooseWords(session, asking, count))
      const current = await currentTaggingOf(session)
      const { findWord } = current.project
      const isOpen = opennessOf(current.project, asking)
      return {
        questions: questionsOn(current, ids.map(findWord).filter(isOpen).slice(0, count), asking),
        open: watched.filter((word) => isOpen(findWord(word))),
      }
    },
  ),

  /** The most useful words to label, given every label so far. */
  nextQuestions: useCase(z.object({ count: z.int().min(1) }), (session, { count }) =>
    session.model.retrying(async () => {
      const current = requireRun(await updatedTaggingOf(session))
      const { project } = current
      const words = openShare(project)?.slice(0, count) ?? (await hardestWords(current, count))
      return concordanceOf(current, words).map((line, at) => {
        const [best] = suggestionsFor(current, words[at], 'learner')
        return { ...line, suggestion: best ? project.tags[project.tagPosition(best.tag)].name : null }
      })
    }),
  ),
}
