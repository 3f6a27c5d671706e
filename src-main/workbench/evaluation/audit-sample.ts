// The words that the audit asks for, and the audits that have been made.
import { createHash } from 'node:crypto'
import type { Attribute } from '../../corpus/attributes'
import { auditOrder } from '../../evaluation/audit'
import { derived } from '../../project/derived'
import { labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { revisionOf } from '../../project/runs'
import type { Row } from '../../project/tables'

/** The seed is fixed, and is not a run's seed, because all runs must be scored on the same sample. */
const AUDIT_SEED = 1

export type AuditedWord = Row<'audits'>

const orderOfAllWords = derived(
  ({ corpus }: Project) => ({ corpus }),
  ({ corpus }) => auditOrder(corpus.wordIds, AUDIT_SEED),
)

/** The numbers of the words that any audit has asked for. */
export const auditedWords = (project: Project, about: Attribute): Set<number> =>
  new Set(project.rows('audits').flatMap((row) => (row.about === about ? project.findWord(row.word) : [])))

/** No word is asked for twice, because the user has seen its guess by then. */
export function nextAuditWords(project: Project, about: Attribute, count: number): number[] {
  const seen = auditedWords(project, about)
  return [...orderOfAllWords(project).subarray(0, seen.size + count)].filter((word) => !seen.has(word)).slice(0, count)
}

/** The words of each audit, in the order in which the audits began. */
export function auditsOf(project: Project, about: Attribute): AuditedWord[][] {
  const audits = new Map<string, AuditedWord[]>()
  for (const row of project.rows('audits'))
    if (row.about === about && !audits.get(row.began)?.push(row)) audits.set(row.began, [row])
  return [...audits.values()]
}

/** The last audit, unless the user has asked for fresh words since. */
export function presentAudit(project: Project, about: Attribute): AuditedWord[] | undefined {
  const last = auditsOf(project, about).at(-1)
  return last && !project.settings.endedAudits.includes(last[0].began) ? last : undefined
}

const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16)

/** An audit goes on after a word is mended, but not after more of the text than this has been divided anew. */
const MOST_CHANGE_OF_WORDS = 0.01

/**
 * What an audit's figure holds for. An audit goes on only while the basis is the same, so that all its words are scored by
 * one tagger.
 */
export function circumstancesOf(
  project: Project,
  about: Attribute,
): Pick<AuditedWord, 'basis' | 'revision' | 'sources'> {
  const { corpus, settings } = project
  const sources = digestOf(corpus.documents.map(({ sourceId }) => sourceId).sort((a, b) => a - b))
  const lastDecisions = [...new Set(['tag', about] as const)].map((own) => {
    const { words, forms } = labelsInUse(project, own)
    return [words, forms].map((labels) => labels.reduce((last, { decision }) => Math.max(last, decision ?? 0), 0))
  })
  const { activeRun, learner, voting } = settings
  const basis = digestOf([
    sources,
    lastDecisions,
    project.rows('state_names'),
    activeRun,
    learner,
    voting,
    project.tags.length,
  ])
  return {
    basis: `${basis} ${corpus.formOf.length}`,
    revision: digestOf(revisionOf(corpus).split(',').sort()),
    sources,
  }
}

/** Whether the next answer belongs to this audit. */
export function goesOn(audit: readonly AuditedWord[], { basis }: Pick<AuditedWord, 'basis'>): boolean {
  const [then, wordsThen] = audit[0].basis.split(' ')
  const [now, wordsNow] = basis.split(' ')
  const isAlike =
    Math.abs(Number(wordsNow) - Number(wordsThen)) <= Math.max(audit.length, MOST_CHANGE_OF_WORDS * Number(wordsThen))
  return then === now && isAlike
}

/** By the id of each audited word: the id of its tag, as the user has it now. Runs are compared on these. */
export function auditedTagsOf(project: Project): Map<number, number> {
  const answers = new Map(
    project
      .rows('audits')
      .flatMap(({ about, word, answer }) => (about === 'tag' && answer !== null ? [[word, Number(answer)]] : [])),
  )
  for (const { word, value } of answers.size > 0 ? labelsInUse(project, 'tag').words : [])
    if (answers.has(word)) answers.set(word, Number(value))
  return answers
}
