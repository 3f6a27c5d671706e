// The audit's results: the accuracy that it measured, the mistakes that it found, and the earlier audits.
import type { Attribute, Value } from '../../corpus/attributes'
import { type AuditResult, auditResult, type Estimate } from '../../evaluation/audit'
import type { Project } from '../../project/project'
import { decisionCount } from '../annotation/signing'
import { ofAttribute } from '../annotation/values'
import { currentTaggingOf } from '../model/current-tagging'
import { concordanceOf } from '../text/word-views'
import { query } from '../use-case'
import { type AuditedWord, auditsOf, circumstancesOf, goesOn, presentAudit } from './audit-sample'

const MOST_MISSES = 200

export interface AuditReport extends AuditResult {
  /** How many decisions had been made when it was measured, and how many have been made since. */
  readonly decisions: number
  readonly decisionsSince: number
  /** Whether the next answer would be added to it. Otherwise that answer begins a new audit. */
  readonly goesOn: boolean
  /** If documents have been added, removed or replaced since: the size of a new audit that is as exact. */
  readonly wordsToAdd: number
  readonly isOfPresentWords: boolean
}

const lastOf = (audit: readonly AuditedWord[]): AuditedWord => audit[audit.length - 1]

/** Null until the audit has a word. */
export function auditOf(project: Project, about: Attribute): AuditReport | null {
  const audit = presentAudit(project, about)
  if (!audit) return null
  const now = circumstancesOf(project, about)
  const { decisions, sources, revision } = lastOf(audit)
  return {
    ...auditResult(audit.map(({ outcome }) => outcome)),
    decisions,
    decisionsSince: Math.max(0, decisionCount(project) - decisions),
    goesOn: goesOn(audit, now),
    wordsToAdd: sources === '' || sources === now.sources ? 0 : audit.length,
    isOfPresentWords: revision === now.revision,
  }
}

export interface AuditPoint extends Estimate {
  readonly decisions: number
  readonly answered: number
}

export const auditUseCases = {
  describeAudit: query(ofAttribute, ({ project }, { about }) => auditOf(project, about)),

  /** These fields are part of the command line's and the library's contract. */
  scoreAudit: query(ofAttribute, ({ project }, { about }) => {
    const {
      answered = 0,
      skipped = 0,
      wordsToAdd = 0,
      decisions = 0,
      decisionsSince = 0,
      estimate,
    } = auditOf(project, about) ?? {}
    const { accuracy = null, low = null, high = null } = estimate ?? {}
    return { answered, accuracy, low, high, skipped, wordsToAdd, decisions, decisionsSince }
  }),

  /** The audited words whose value was wrong, the latest first, with the value that they had. */
  listAuditMisses: query(ofAttribute, async (session, { about }) => {
    const current = await currentTaggingOf(session)
    const { project } = current
    const misses = (presentAudit(project, about) ?? [])
      .filter(({ outcome, word }) => outcome === 'wrong' && project.findWord(word) >= 0)
      .slice(-MOST_MISSES)
      .reverse()
    // A tag may have been merged into another since.
    const asNow = (value: Value | null): Value | null =>
      about === 'tag' ? (project.tags[project.tagPosition(Number(value))]?.id ?? null) : value
    return concordanceOf(
      current,
      misses.map(({ word }) => project.findWord(word)),
    ).map((line, at) => ({ ...line, guess: asNow(misses[at].guess), answer: asNow(misses[at].answer) }))
  }),

  /** A point for each audit. */
  auditCurve: query(ofAttribute, ({ project }, { about }) =>
    auditsOf(project, about).flatMap((audit): AuditPoint | [] => {
      const { estimate, answered } = auditResult(audit.map(({ outcome }) => outcome))
      return estimate ? { ...estimate, answered, decisions: lastOf(audit).decisions } : []
    }),
  ),
}
