// What to ask the user next: the learner's questions, votes for states, or the audit's words.
import { z } from 'zod'
import { range } from '../../arrays'
import { type Attribute, ATTRIBUTES } from '../../corpus/attributes'
import { sentenceOf } from '../../corpus/corpus'
import { translationIn } from '../../corpus/interlinear'
import { punctuationTags } from '../../corpus/tag-set'
import { chooseVoters } from '../../mapping/votes'
import { derived } from '../../project/derived'
import { isOwn, labelsInUse, valuesGiven } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { auditedWords, nextAuditWords } from '../evaluation/audit-sample'
import type { BackgroundLearner } from '../model/background-learner'
import { type CurrentTagging, currentTaggingOf, requireRun, type TrainedTagging } from '../model/current-tagging'
import { updatedTaggingOf } from '../model/current-tagging'
import { ensureRun } from '../model/renewing'
import { valueDataIn, valueQuestionsIn } from '../model/current-values'
import type { Session } from '../session'
import { concordanceOf, sentenceFieldsViewer, type WordView, wordViewer } from '../text/word-views'
import { id, useCase } from '../use-case'
import { sharedQuestions } from './shares'
import { type Suggestion, tagSuggestions, valueSuggestions } from './suggestions'
import { attribute, nameOfValue } from './values'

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
  readonly suggestions: readonly Suggestion[]
}

const CONTEXT_WORDS = 22
/** Long enough that a fast typist does not reach the end before the learner has chosen new questions. */
const QUEUE_LENGTH = 200

const wordsOf = (project: Project, rows: readonly { word: number }[]): number[] =>
  rows.map(({ word }) => project.findWord(word)).filter((word) => word >= 0)

const markedPunctuation = derived(
  ({ interlinear, tags }: Project) => ({ marks: punctuationTags(tags).length === 1 && interlinear.punctuation }),
  ({ marks }) => (marks ? [...marks.valueOf.keys()].filter((word) => marks.valueOf[word] >= 0) : []),
)

/** Words that are not asked about: those that were marked, audited or accepted, and punctuation that is tagged by rule. */
const passedWords = (project: Project, about: Attribute): number[] =>
  wordsOf(project, [
    ...project.rows('marks').filter((mark) => mark.about === about && (mark.mark === 'unsure' || isOwn(project, mark))),
    ...project.rows('audits').filter((row) => row.about === about),
    ...labelsInUse(project, about).audited,
    ...labelsInUse(project, about).words.filter(({ kind }) => kind === 'accepted'),
  ]).concat(about === 'tag' ? markedPunctuation(project) : [])

/** @returns Whether a word still awaits this kind of answer. */
export function opennessOf(project: Project, about: Attribute, asking: Asking): (word: number) => boolean {
  const passed = asking === 'audit' ? auditedWords(project, about) : new Set(passedWords(project, about))
  const { ofWord, ofForm } = valuesGiven(project, about)
  const { forms, formOf } = project.vocabulary
  // Each question of a share needs an answer of its own.
  const countsForms = asking !== 'learner' || !sharedQuestions(project, about)
  const isLabelled = (word: number): boolean =>
    ofWord.has(word) || (countsForms && ofForm.has(forms.items[formOf[word]]))
  return (word) => word >= 0 && !passed.has(word) && (asking === 'audit' || !isLabelled(word))
}

async function suggestionsFor(
  current: CurrentTagging,
  about: Attribute,
  asking: Asking,
  words: readonly number[],
): Promise<Suggestion[][]> {
  if (asking === 'audit') return words.map(() => [])
  if (about === 'tag') return words.map((word) => tagSuggestions(current, word, asking === 'learner'))
  return valueSuggestions(
    current,
    about,
    words.map((word) => ({ word, tag: current.tagging.tagOf[word] })),
  )
}

/** They have no suggestions yet. @param isBlind Whether to hide all that could influence an audit's answer. */
export function questionsOn(current: CurrentTagging, words: readonly number[], isBlind = false): Question[] {
  const { project } = current
  const { corpus, vocabulary } = project
  const shown = wordViewer(current)
  const fieldsAt = sentenceFieldsViewer(project)
  const hidden = { tag: null, source: null, confidence: null, state: null, lemma: undefined, features: undefined }
  const view = (word: number): WordView => (isBlind ? { ...shown(word), ...hidden } : shown(word))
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
      suggestions: [],
    }
  })
}

/** Random words whose labels will name their states. Words of states that have no name yet come first. */
function voters({ project, run }: TrainedTagging, count: number, excluded = passedWords(project, 'tag')): number[] {
  const request = { count, seed: run.settings.seed, excluded }
  const named = range(run.mapping.length).filter((state) => run.trainingData.run.mapping[state] >= 0)
  const chosen = chooseVoters(run.votingData, { ...request, named })
  const rest = chosen.length < count ? chooseVoters(run.votingData, request) : []
  return [...new Set([...chosen, ...rest])].slice(0, count)
}

/** The most useful words to label. @param taken Words to leave out, besides those that need no question. */
export async function hardestWords(
  current: TrainedTagging,
  about: Attribute,
  count: number,
  taken: number[] = [],
): Promise<number[]> {
  const { project, run, backgroundLearner } = current
  const excluded = passedWords(project, about).concat(taken)
  if (about !== 'tag') return (await valueQuestionsIn(current, about, { count, excluded })).map(({ word }) => word)
  return backgroundLearner?.perform('ask', run.trainingData, { count, excluded }) ?? voters(current, count, excluded)
}

/** What is left of an annotator's share of questions, if the project is one. */
const openShare = (project: Project, about: Attribute): number[] | undefined =>
  sharedQuestions(project, about)?.filter(opennessOf(project, about, 'learner'))

const queueOf = derived(
  (learner: BackgroundLearner, about: Attribute) => ({ learner, about }),
  () => ({ words: [] as number[], basis: undefined as object | undefined, isRenewing: false }),
  { keep: ATTRIBUTES.length },
)

/** The learner's last list of questions. It is renewed in the background, and waited for only when it is used up. */
async function queuedQuestions(
  current: TrainedTagging,
  backgroundLearner: BackgroundLearner,
  about: Attribute,
): Promise<number[]> {
  const { project, run } = current
  const isOpen = opennessOf(project, about, 'learner')
  const queue = queueOf(backgroundLearner, about)
  const basis = about === 'tag' ? run.trainingData : valueDataIn(current, about)
  const renew = async (): Promise<void> => {
    queue.isRenewing = true
    queue.basis = basis
    queue.words = await hardestWords(current, about, QUEUE_LENGTH).finally(() => (queue.isRenewing = false))
  }
  // The window never updates a question that it is showing, so the first one must wait for the learner's suggestions.
  if (!queue.words.some(isOpen))
    await (about === 'tag' ? backgroundLearner.learn(run.trainingData).then(renew) : renew())
  // An error can be ignored here, because it will happen again, and be reported, when the list is used up.
  else if (!queue.isRenewing && queue.basis !== basis) renew().catch(() => {})
  return queue.words.filter(isOpen)
}

/** Returns ids and not numbers, because the text may change while they are being chosen. */
async function chooseWords(session: Session, about: Attribute, asking: Asking, count: number): Promise<number[]> {
  if (asking !== 'audit') await ensureRun(session)
  let current = await currentTaggingOf(session)
  const shared = asking === 'learner' ? openShare(current.project, about) : undefined
  // Lemmas and features go with tags, and a share's first question needs its suggestions.
  if (asking === 'learner' && (shared || about !== 'tag') && !current.prediction)
    current = await updatedTaggingOf(session)
  const { project, backgroundLearner } = current
  const { wordIds } = project.corpus
  let words: number[]
  if (asking === 'audit') words = nextAuditWords(project, about, count)
  else if (shared) words = shared
  else if (asking === 'votes') words = voters(requireRun(current), count)
  else if (backgroundLearner) words = await queuedQuestions(requireRun(current), backgroundLearner, about)
  else words = await hardestWords(requireRun(current), about, count)
  return words.map((word) => wordIds[word])
}

export const questionUseCases = {
  /** @param watched Word ids. The answer says which of them are open, so that the window can follow an undo. */
  listQuestions: useCase(
    z.object({
      about: attribute,
      asking: z.enum(ASKINGS),
      count: z.int().min(1).max(QUEUE_LENGTH),
      watched: z.array(id).default([]),
    }),
    (session, { about, asking, count, watched }) =>
      session.model.retrying(async () => {
        const ids = await chooseWords(session, about, asking, count)
        const current = await currentTaggingOf(session)
        const { findWord } = current.project
        const isOpen = opennessOf(current.project, about, asking)
        const words = ids.map(findWord).filter(isOpen).slice(0, count)
        const questions = questionsOn(current, words, asking === 'audit')
        const open = watched.filter((word) => isOpen(findWord(word)))
        const suggestions = await suggestionsFor(current, about, asking, words)
        return { questions: questions.map((question, at) => ({ ...question, suggestions: suggestions[at] })), open }
      }),
  ),

  /** The most useful words to label, given every label so far. Tags are names. */
  nextQuestions: useCase(z.object({ about: attribute, count: z.int().min(1) }), (session, { about, count }) =>
    session.model.retrying(async () => {
      await ensureRun(session)
      const current = requireRun(await updatedTaggingOf(session, { awaits: about === 'tag' ? [] : [about] }))
      const { project, tagging } = current
      const words = openShare(project, about)?.slice(0, count) ?? (await hardestWords(current, about, count))
      const lines = concordanceOf(current, words)
      const suggestions = await suggestionsFor(current, about, 'learner', words)
      return lines.map(({ id, sentence, position, form, left, right }, at) => {
        const [best] = suggestions[at]
        const tag = project.tags[tagging.tagOf[words[at]]]?.name ?? null
        return {
          id,
          sentence,
          position,
          form,
          left,
          right,
          tag,
          suggestion: best ? nameOfValue(project, about, best.value) : null,
        }
      })
    }),
  ),
}
