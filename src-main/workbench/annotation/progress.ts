// How far the work on words, tags, lemmas and features has come, and what is most worth doing next.
import { sum } from '../../arrays'
import { type Attribute, ATTRIBUTES } from '../../corpus/attributes'
import { sentenceCount } from '../../corpus/corpus'
import { isPlainText } from '../../project/documents'
import { checksOf, labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { auditOf } from '../evaluation/audit'
import { type CurrentTagging, currentTaggingOf } from '../model/current-tagging'
import { divisionProgressOf } from '../text/word-questions'
import { nothing, query } from '../use-case'
import { attributeIn, attributesInUse } from './attributes'
import { errorsOf } from './proofreading'
import { decisionCount, decisionsAbout } from './signing'

type Subject = Attribute | 'words'

export interface SubjectProgress {
  readonly answers: number
  /** What an audit measured, if nothing has been decided since. */
  readonly audited: number | null
  /** The learner's own estimate of its accuracy. It is shown only where it has proved to be close. */
  readonly expected: number | null
}

export type NextStep =
  | { readonly step: 'ask' | 'divide'; readonly about: Subject }
  | { readonly step: 'audit' | 'proofread' | 'export'; readonly about: Attribute }

export interface Standing {
  readonly subjects: Readonly<Record<Subject, SubjectProgress>>
  /** How many tokens the answers about words would change, as far as that is known yet. */
  readonly changedTokens: number
  /** Whether there is running text, not fieldwork files, and more answers about its words may still change much. */
  readonly needsWords: boolean
  readonly isBudgetSpent: boolean
  readonly isProofread: boolean
}

/** The steep part of each learning curve ends near here. */
const FIRST_ANSWERS: Record<Subject, number> = { words: 100, tag: 150, lemma: 50, features: 50 }

const LABELS_FOR_ESTIMATE = 100
const WORD_LABELS_A_FORM_LABEL = 4

export function nextStepOf({ subjects, changedTokens, needsWords, isBudgetSpent, isProofread }: Standing): NextStep {
  const isEarly = (about: Subject): boolean => subjects[about].answers < FIRST_ANSWERS[about]
  const hasTags = subjects.tag.answers > 0
  if (isProofread) return { step: 'export', about: 'tag' }
  if (needsWords && !hasTags && isEarly('words') && !isBudgetSpent) return { step: 'ask', about: 'words' }
  if (changedTokens > 0 && isEarly('tag')) return { step: 'divide', about: 'words' }
  if (isBudgetSpent) return { step: subjects.tag.audited === null ? 'audit' : 'proofread', about: 'tag' }
  const accuracyOf = (about: Attribute): number => subjects[about].audited ?? subjects[about].expected ?? 0
  const [weakest] = ATTRIBUTES.toSorted((a, b) => accuracyOf(a) - accuracyOf(b))
  return { step: 'ask', about: ATTRIBUTES.find(isEarly) ?? weakest }
}

function progressIn(current: CurrentTagging, about: Attribute): SubjectProgress {
  const { project, prediction } = current
  const audit = auditOf(project, about)
  const isGuessed = about === 'tag' ? prediction && !prediction.isSilent : current.guesses[about]
  const errors = isGuessed && attributesInUse(project).includes(about) && errorsOf(project, attributeIn(current, about))
  return {
    answers: decisionsAbout(project, about).size,
    audited: audit?.goesOn ? (audit.estimate?.accuracy ?? null) : null,
    expected: errors ? 1 - sum(errors) / project.corpus.formOf.length : null,
  }
}

/**
 * With few labels the estimate can be 20 points off. And it takes a label on a form to be right nearly everywhere, so with
 * many of those it is too high.
 */
function isEstimateSound(project: Project, about: Attribute): boolean {
  const { words, forms } = labelsInUse(project, about)
  return words.length >= Math.max(LABELS_FOR_ESTIMATE, WORD_LABELS_A_FORM_LABEL * forms.length)
}

export const progressUseCases = {
  /** It starts no work. */
  describeProgress: query(nothing, async (session) => {
    const current = await currentTaggingOf(session)
    const { project } = current
    const { changedTokens, changesLittle } = divisionProgressOf(session)
    const standing: Standing = {
      subjects: {
        words: { answers: decisionsAbout(project, 'words').size, audited: null, expected: null },
        tag: progressIn(current, 'tag'),
        lemma: progressIn(current, 'lemma'),
        features: progressIn(current, 'features'),
      },
      changedTokens,
      needsWords: !changesLittle && project.corpus.documents.some(({ id }) => isPlainText(project.document(id))),
      isBudgetSpent: decisionCount(project) >= project.settings.budget,
      isProofread: checksOf(project, 'tag').size === sentenceCount(project.corpus),
    }
    const subjects = { ...standing.subjects }
    for (const about of ATTRIBUTES)
      if (!isEstimateSound(project, about)) subjects[about] = { ...subjects[about], expected: null }
    return { ...standing, subjects, next: nextStepOf(standing) }
  }),
}
