// The list of the kinds of work, and the events that concern them all.
import type { StoredDocument } from '../documents'
import type { Project } from '../project'
import type { Share } from '../shares'
import type { Assignment } from '../tables'
import { AUDITS } from './audits'
import { CHECKS } from './checks'
import type { KindOfWork } from './kind-of-work'
import { LABELS } from './labels'
import { LOST_WORDS } from './lost-words'
import { MARKS } from './marks'
import { SHARES } from './shares'

export const KINDS_OF_WORK: readonly KindOfWork[] = [LABELS, MARKS, CHECKS, AUDITS, SHARES, LOST_WORDS]

/** For documents that the user removes on purpose. */
export function removeWorkOn(project: Project, documents: readonly StoredDocument[]): void {
  const sources = new Set<number | null>(documents.map(({ sourceId }) => sourceId))
  const lost = project.rows('lost_words').flatMap(({ word, source }) => (sources.has(source) ? word : []))
  const words = new Set(documents.flatMap(({ wordIds }) => Array.from(wordIds)).concat(lost))
  const sentences = new Set(documents.flatMap(({ sentenceIds }) => Array.from(sentenceIds)))
  for (const kind of KINDS_OF_WORK) kind.whenRemoved?.(project, { words, sentences })
}

export function retagWork(project: Project, from: number, into: number): void {
  for (const kind of KINDS_OF_WORK) kind.whenTagsMerge?.(project, from, into)
}

/** Gives this name to all the user's work that has none yet. */
export function signWork(project: Project, annotator: string): void {
  for (const kind of KINDS_OF_WORK) kind.whenNamed?.(project, annotator)
}

export const workInShare = (project: Project, share: Share, own: ReadonlySet<number>): Assignment[] =>
  KINDS_OF_WORK.flatMap((kind) => kind.inShare?.(project, share, own) ?? [])
