// Reading the tagged text a sentence at a time, and accepting it.
import { z } from 'zod'
import { sum } from '../../arrays'
import { type Attribute, ATTRIBUTES, type Value } from '../../corpus/attributes'
import { sentenceOf } from '../../corpus/corpus'
import { translationIn } from '../../corpus/interlinear'
import { onOneLine } from '../../corpus/tokenised-text'
import { InputError } from '../../errors'
import { derived } from '../../project/derived'
import { inDocument } from '../../project/labels/changing-words'
import { checksOf, labelsInUse, labelsOn, usedAmong, wordsIn } from '../../project/labels/in-use'
import { onWord, type Signature } from '../../project/labels/rows'
import { checkSentence } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { wordsWithSameMistake } from '../../tagging/contexts'
import { expectedErrors, isDoubtful, leastSureFirst, PROOFREADING_ORDERS } from '../../tagging/proofreading'
import { type CurrentTagging, currentTaggingOf } from '../model/current-tagging'
import type { Session } from '../session'
import { concordanceOf, sentenceFieldsViewer, type WordView, wordViewer } from '../text/word-views'
import { id, nothing, query, useCase } from '../use-case'
import { attributeIn, attributesInUse, type AttributeValues } from './attributes'
import { requireWord, wordLabeller } from './labelling'
import { documentOfSentence, listScopes, scope, sentencesInScope } from './proofreading-scope'
import { newAnswer, signature } from './signing'
import { checkedValues, someValues } from './values'

export interface ProofreadSentence {
  readonly id: number
  /** Counts from 1. */
  readonly number: number
  readonly document: string
  /** Each with those of its attributes that may well be wrong. */
  readonly words: readonly (WordView & { readonly doubts: readonly Attribute[] })[]
  readonly translation: string | null
  /** The text on either side in its document. */
  readonly before: string
  readonly after: string
  /** Whether it is checked for every attribute that is being read. */
  readonly isChecked: boolean
}

export interface ProofreadingProgress {
  readonly sentences: number
  readonly checked: number
  /** The number of automatic tags that were accepted unchanged, in the whole text. */
  readonly acceptedTags: number
  /** The learner's estimate of the number of wrong or missing values in the unchecked sentences. */
  readonly expectedErrors: number
}

export const reading = z.object({
  order: z.enum(PROOFREADING_ORDERS).default('least-sure'),
  scope: scope.default({}),
  /** By default, all that the project uses. */
  attributes: z.array(z.enum(ATTRIBUTES)).min(1).readonly().optional(),
})

/** The user should read every word before they correct them all at once, so the list is short. */
const MOST_OFFERED = 20
const NEIGHBOURING_WORDS = 60

export const errorsOf = derived(
  ({ corpus }: Project, { sourceOf, confidence }: AttributeValues) => ({ corpus, sourceOf, confidence }),
  ({ corpus, ...values }) => expectedErrors(values, corpus.sentenceStarts),
  { keep: ATTRIBUTES.length },
)

const checkedness = (project: Project, attributes: readonly Attribute[]): ((sentence: number) => boolean) => {
  const checks = attributes.map((about) => checksOf(project, about))
  return (sentence) => checks.every((own) => own.has(sentence))
}

/** The numbers of the sentences that are still to be read, from 0, in the order of reading. */
export function planReading(
  current: CurrentTagging,
  { order, scope, attributes = attributesInUse(current.project) }: z.output<typeof reading>,
): { unchecked: number[]; progress: ProofreadingProgress } {
  const { project } = current
  const sentences = sentencesInScope(project, scope)
  const isChecked = checkedness(project, attributes)
  const errors = attributes
    .map((about) => errorsOf(project, attributeIn(current, about)))
    .reduce((total, own) => total.map((count, sentence) => count + own[sentence]))
  const unchecked = sentences.filter((sentence) => !isChecked(sentence))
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

function neighboursOf(project: Project, sentence: number): Pick<ProofreadSentence, 'before' | 'after'> {
  const { sentenceStarts } = project.corpus
  const { document, word: first } = inDocument(project, sentenceStarts[sentence])
  const lengthOf = (own: number): number => sentenceStarts[own + 1] - sentenceStarts[own] || 0
  const end = first + lengthOf(sentence)
  const from = Math.max(0, first - Math.min(NEIGHBOURING_WORDS, lengthOf(sentence - 1)))
  const to = Math.min(document.starts.length, end + Math.min(NEIGHBOURING_WORDS, lengthOf(sentence + 1)))
  const written = (a: number, b: number): string =>
    a < b ? onOneLine(document.text.slice(document.starts[a], document.ends[b - 1])) : ''
  const isCut = (own: number, shown: number): boolean => shown > 0 && shown < lengthOf(own)
  return {
    before: (isCut(sentence - 1, first - from) ? '… ' : '') + written(from, first),
    after: written(end, to) + (isCut(sentence + 1, to - end) ? ' …' : ''),
  }
}

export function sentenceViewer(
  current: CurrentTagging,
  attributes: readonly Attribute[] = attributesInUse(current.project),
): (sentence: number) => ProofreadSentence {
  const { project } = current
  const { corpus } = project
  const view = wordViewer(current)
  const fieldsAt = sentenceFieldsViewer(project)
  const values = attributes.map((about) => attributeIn(current, about))
  const isChecked = checkedness(project, attributes)
  return (sentence) => ({
    id: corpus.sentenceIds[sentence],
    number: sentence + 1,
    document: corpus.documents[documentOfSentence(project, sentence)].name,
    words: wordsIn(corpus, sentence).map((word) => ({
      ...view(word),
      doubts: attributes.filter((_, at) => isDoubtful(values[at], word)),
    })),
    translation: (project.hasTranslations && translationIn(fieldsAt(corpus.sentenceStarts[sentence]))) || null,
    ...neighboursOf(project, sentence),
    isChecked: isChecked(sentence),
  })
}

export interface ReadValue {
  /** A tag is an id. */
  readonly value: Value
  /** Whether the proofreader chose it instead of the value that they were shown. */
  readonly isCorrection: boolean
}

/**
 * Inside an edit. @returns A function that labels a sentence's words, and marks it as checked for those attributes only. A
 * word that has the value as its own label or audit answer stays as it is.
 */
export function sentenceAcceptor(
  session: Session,
  signed: Signature,
): (sentence: number, read: ReadonlyMap<Attribute, readonly ReadValue[]>) => void {
  const { project } = session
  const { corpus, database } = project
  const labelWord = wordLabeller(session)
  return (sentence, read) => {
    const accepted = { ...newAnswer(project, signed), kind: 'accepted' } as const
    for (const about of ATTRIBUTES.filter((own) => read.has(own))) {
      let hasChanged = false
      read.get(about)?.forEach(({ value, isCorrection }, at) => {
        const word = corpus.wordIds[corpus.sentenceStarts[sentence] + at]
        const own = usedAmong(labelsOn(project, onWord(about, word)))
        if (own?.value === value) return
        labelWord(about, word, { ...(own || isCorrection ? newAnswer(project, signed) : accepted), value })
        hasChanged = true
      })
      const isChecked = database.get(
        "SELECT 1 FROM checks WHERE about = ? AND sentence = ? AND annotator = ? AND standing = 'used'",
        about,
        corpus.sentenceIds[sentence],
        signed.annotator,
      )
      if (hasChanged || !isChecked) checkSentence(project, about, corpus.sentenceIds[sentence], signed)
    }
  }
}

export const proofreadingUseCases = {
  /** @param watched The ids of sentences. The answer has them as they are now, so the window can follow an undo. */
  listProofreading: query(
    reading.extend({ count: z.int().min(0).max(100), watched: z.array(id).default([]) }),
    async (session, { count, watched, ...how }) => {
      const current = await currentTaggingOf(session)
      const { sentenceIds } = current.project.corpus
      const { unchecked, progress } = planReading(current, how)
      const view = sentenceViewer(current, how.attributes)
      const read = how.attributes ?? attributesInUse(current.project)
      const hasGuesses = read.every((about) => (about === 'tag' ? current.prediction : current.guesses[about]))
      return {
        progress,
        /** False until the learner has given its first guesses. A sentence that was shown earlier would have gaps. */
        isReady: hasGuesses || session.model.status !== 'working',
        sentences: unchecked.slice(0, count).map(view),
        watched: watched
          .map((own) => sentenceIds.indexOf(own))
          .map((sentence) => (sentence < 0 ? null : view(sentence))),
      }
    },
  ),

  listProofreadingScopes: query(nothing, ({ project }) => listScopes(project)),

  /** Stores the values that the user saw, even if the learner has changed its guesses since. */
  acceptSentence: useCase(
    z.object({ words: z.array(z.object({ id, ...someValues })).min(1) }),
    (session, { words }) => {
      const { project } = session
      const sentenceNow = (): number => sentenceOf(project.corpus, requireWord(project, words[0].id))
      project.edit(`Accept sentence ${sentenceNow() + 1}`, () => {
        const ids = wordsIn(project.corpus, sentenceNow()).map((word) => project.corpus.wordIds[word])
        if (ids.join() !== words.map((word) => word.id).join()) {
          const cause = 'The words of that sentence have changed since it was shown.'
          throw new InputError({ code: 'unknown-word', cause, remedy: 'Read it again.' })
        }
        const shown = words.map((word) => new Map(checkedValues(project, word)))
        const read = ATTRIBUTES.flatMap((about): [Attribute, ReadValue[]][] => {
          const values = shown.flatMap((own) => own.get(about) ?? []).map((value) => ({ value, isCorrection: false }))
          return values.length === words.length ? [[about, values]] : []
        })
        sentenceAcceptor(session, signature(project))(sentenceNow(), new Map(read))
      })
    },
  ),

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
