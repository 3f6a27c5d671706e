// Reading the tagged text a sentence at a time, and accepting it.
import { z } from 'zod'
import { sum } from '../../arrays'
import { sentenceOf } from '../../corpus/corpus'
import { translationIn } from '../../corpus/interlinear'
import { InputError } from '../../errors'
import { derived } from '../../project/derived'
import { checksOf, labelsInUse, labelsOn, usedAmong, wordsIn } from '../../project/labels/in-use'
import { onWord, type Signature } from '../../project/labels/rows'
import { checkSentence, giveLabel } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { wordsWithSameMistake } from '../../tagging/contexts'
import { expectedErrors, isDoubtful, leastSureFirst, PROOFREADING_ORDERS } from '../../tagging/proofreading'
import type { Tagging } from '../../tagging/tagging'
import { requireTag } from '../knowledge/tags'
import { type CurrentTagging, currentTaggingOf } from '../model/current-tagging'
import { concordanceOf, sentenceFieldsViewer, type WordView, wordViewer } from '../text/word-views'
import { id, nothing, query, useCase } from '../use-case'
import { requireWord } from './labelling'
import { documentOfSentence, listScopes, scope, sentencesInScope } from './proofreading-scope'
import { newAnswer, signature } from './signing'

export interface ProofreadSentence {
  /** Counts from 1. */
  readonly number: number
  readonly document: string
  readonly words: readonly (WordView & { readonly isDoubtful: boolean })[]
  readonly translation: string | null
  readonly checks: readonly Signature[]
}

export interface ProofreadingProgress {
  readonly sentences: number
  readonly checked: number
  /** The number of automatic tags that were accepted unchanged, in the whole text. */
  readonly acceptedTags: number
  /** The learner's estimate of the number of wrong or missing tags in the unchecked sentences. */
  readonly expectedErrors: number
}

export const reading = z.object({ order: z.enum(PROOFREADING_ORDERS).default('least-sure'), scope: scope.default({}) })

/** The user should read every word before they correct them all at once, so the list is short. */
const MOST_OFFERED = 20

const errorsOf = derived(
  ({ corpus }: Project, tagging: Tagging) => ({ corpus, tagging }),
  ({ corpus, tagging }) => expectedErrors(tagging, corpus.sentenceStarts),
)

/** The numbers of the sentences that are still to be read, from 0, in the order of reading. */
export function planReading(
  { project, tagging }: CurrentTagging,
  { order, scope }: z.output<typeof reading>,
): { unchecked: number[]; progress: ProofreadingProgress } {
  const [sentences, checks, errors] = [sentencesInScope(project, scope), checksOf(project), errorsOf(project, tagging)]
  const unchecked = sentences.filter((sentence) => !checks.has(sentence))
  return {
    unchecked: order === 'text' ? unchecked : leastSureFirst(unchecked, errors, project.corpus.sentenceStarts),
    progress: {
      sentences: sentences.length,
      checked: sentences.length - unchecked.length,
      acceptedTags: labelsInUse(project, 'tag').words.filter(({ kind }) => kind === 'accepted').length,
      expectedErrors: Math.round(sum(unchecked.map((sentence) => errors[sentence]))),
    },
  }
}

export function sentenceViewer(current: CurrentTagging): (sentence: number) => ProofreadSentence {
  const { project, tagging } = current
  const { corpus } = project
  const [view, fieldsAt] = [wordViewer(current), sentenceFieldsViewer(project)]
  return (sentence) => ({
    number: sentence + 1,
    document: corpus.documents[documentOfSentence(project, sentence)].name,
    words: wordsIn(corpus, sentence).map((word) => ({ ...view(word), isDoubtful: isDoubtful(tagging, word) })),
    translation: (project.hasTranslations && translationIn(fieldsAt(corpus.sentenceStarts[sentence]))) || null,
    checks: (checksOf(project).get(sentence) ?? []).map(({ annotator, at }) => ({ annotator, at })),
  })
}

export interface ReadTag {
  /** The tag's id. */
  readonly tag: number
  /** Whether the proofreader chose it instead of the tag that they were shown. */
  readonly isCorrection: boolean
}

/** Inside an edit: labels the sentence's words and marks it as checked. A word that has this tag as its own label or audit answer stays as it is. */
export function acceptSentence(project: Project, sentence: number, tags: readonly ReadTag[], signed: Signature): void {
  const { corpus, database } = project
  const accepted = { ...newAnswer(project, signed), kind: 'accepted' } as const
  let hasChanged = false
  wordsIn(corpus, sentence).forEach((word, at) => {
    const { tag: value, isCorrection } = tags[at]
    const target = onWord('tag', corpus.wordIds[word])
    const own = usedAmong(labelsOn(project, target))
    if (own?.value === value) return
    giveLabel(
      project,
      target,
      { ...(own || isCorrection ? newAnswer(project, signed) : accepted), value },
      { how: 'by hand' },
    )
    hasChanged = true
  })
  const key = ['tag', corpus.sentenceIds[sentence], signed.annotator] as const
  const isChecked = database.get(
    "SELECT 1 FROM checks WHERE about = ? AND sentence = ? AND annotator = ? AND standing = 'used'",
    ...key,
  )
  if (hasChanged || !isChecked) checkSentence(project, 'tag', corpus.sentenceIds[sentence], signed)
}

export const proofreadingUseCases = {
  /** @param watched The ids of words. The answer has their sentences as they are now, so the window can follow an undo. */
  listProofreading: query(
    reading.extend({ count: z.int().min(0).max(100), watched: z.array(id).default([]) }),
    async (session, { count, watched, ...how }) => {
      const current = await currentTaggingOf(session)
      const { corpus, findWord } = current.project
      const [{ unchecked, progress }, view] = [planReading(current, how), sentenceViewer(current)]
      return {
        progress,
        /** False until the learner has given its first tags. A sentence that was shown earlier would have no tags. */
        isReady: !!current.prediction || session.model.status !== 'working',
        sentences: unchecked.slice(0, count).map(view),
        watched: watched.map(findWord).map((word) => (word < 0 ? null : view(sentenceOf(corpus, word)))),
      }
    },
  ),

  listProofreadingScopes: query(nothing, ({ project }) => listScopes(project)),

  /** Stores the tags that the user saw, even if the learner has changed its tags since. */
  acceptSentence: useCase(z.object({ words: z.array(z.object({ id, tag: id })).min(1) }), ({ project }, { words }) => {
    const sentenceNow = (): number => sentenceOf(project.corpus, requireWord(project, words[0].id))
    project.edit(`Accept sentence ${sentenceNow() + 1}`, () => {
      const ids = wordsIn(project.corpus, sentenceNow()).map((word) => project.corpus.wordIds[word])
      if (ids.join() !== words.map((word) => word.id).join()) {
        const [cause, remedy] = ['The words of that sentence have changed since it was shown.', 'Read it again.']
        throw new InputError({ code: 'unknown-word', cause, remedy })
      }
      const tags = words.map(({ tag }) => ({ tag: requireTag(project, tag).id, isCorrection: false }))
      acceptSentence(project, sentenceNow(), tags, signature(project))
    })
  }),

  /** After a correction: the other words of its form and context whose automatic tag is the one that was wrong. */
  listSameMistakes: query(z.object({ word: id, wrongTag: id }), async (session, { word, wrongTag }) => {
    const current = await currentTaggingOf(session)
    const { project, tagging } = current
    const { corpus, vocabulary } = project
    const text = { formOf: vocabulary.formOf, sentenceStarts: corpus.sentenceStarts }
    const alike = wordsWithSameMistake(text, tagging, requireWord(project, word), project.tagPosition(wrongTag))
    return concordanceOf(current, alike.slice(0, MOST_OFFERED))
  }),
}
