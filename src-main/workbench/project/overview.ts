// What the window's frame needs in every view: a summary of the project, and control of the running jobs.
import { parse } from 'node:path'
import { z } from 'zod'
import type { Attribute } from '../../corpus/attributes'
import { sentenceCount } from '../../corpus/corpus'
import { type Direction, directionOf } from '../../corpus/direction'
import type { Tag } from '../../corpus/tag-set'
import type { Voting } from '../../mapping/naming'
import { nextStep } from '../../project/edits'
import { auditOf, type AuditReport } from '../evaluation/audit'
import { id, nothing, query, useCase } from '../use-case'
import { currentTaggingOf } from '../model/current-tagging'
import { attributesInUse } from '../annotation/attributes'
import { decisionCount } from '../annotation/signing'
import { ownProgress, type ShareProgress } from '../annotation/shares'
import { passageStartsOf } from '../text/reading'
import { tagsWithoutExample } from '../annotation/review'
import type { UpdateStatus } from '../model/model-updater'
import { needsTrainingForPacks } from '../model/renewing'
import { findRun, type RunSummary, summariseRun } from '../model/runs'

export interface Overview {
  readonly path: string
  readonly name: string
  readonly language: string
  readonly direction: Direction
  /** Whether the text has any morphemes, glosses or translations to show. */
  readonly hasInterlinear: boolean
  readonly counts: Readonly<Record<'documents' | 'sentences' | 'passages' | 'words' | 'forms' | 'decisions', number>>
  readonly background: Readonly<Record<'documents' | 'words', number>>
  readonly tags: readonly Tag[]
  /** Tags, and those of the others that the project has anything for. */
  readonly attributes: readonly Attribute[]
  readonly tagsWithoutExample: readonly number[]
  readonly activeRun: RunSummary | null
  /** True if the packs that are switched on have changed since the active run was trained, and it does not follow them. */
  readonly hasOtherKnowledge: boolean
  /** The status of the background work that keeps the tags up to date. */
  readonly updating: UpdateStatus
  readonly annotator: string
  /** The annotator's progress, if this project is one annotator's share. */
  readonly ownShare: ShareProgress | null
  readonly budget: number
  readonly voting: Voting
  /** @see Prediction */
  readonly learner: {
    readonly isOn: boolean
    readonly isSilent: boolean
    readonly reach: number
  }
  readonly audit: AuditReport | null
  /** The descriptions of the edits that Undo and Redo would apply to. */
  readonly undo: string | null
  readonly redo: string | null
  /** The id of the step that would be undone. */
  readonly lastStep: number | null
}

export const overviewUseCases = {
  /** Null while no project is open. */
  overview: query(nothing, async (session): Promise<Overview | null> => {
    if (!session.openProject) return null
    const current = await currentTaggingOf(session)
    const { project, prediction } = current
    const { corpus, database, activeRun, settings } = project
    return {
      path: database.path,
      name: parse(database.path).name,
      language: corpus.language,
      direction: directionOf(corpus.documents[0]?.text ?? ''),
      hasInterlinear: !!(project.interlinear.gloss ?? project.interlinear.morphemes) || project.hasTranslations,
      counts: {
        documents: corpus.documents.length,
        sentences: sentenceCount(corpus),
        passages: passageStartsOf(project).length - 1,
        words: corpus.formOf.length,
        forms: project.vocabulary.forms.items.length,
        decisions: decisionCount(project),
      },
      background: {
        documents: project.wholeText.documents.length - corpus.documents.length,
        words: project.wholeText.formOf.length - corpus.formOf.length,
      },
      tags: project.tags,
      attributes: attributesInUse(project),
      tagsWithoutExample: tagsWithoutExample(project),
      annotator: settings.annotator,
      ownShare: ownProgress(project),
      budget: settings.budget,
      voting: settings.voting,
      learner: {
        isOn: settings.learner,
        isSilent: prediction?.isSilent ?? true,
        reach: prediction?.reach ?? 0,
      },
      audit: auditOf(project, 'tag'),
      activeRun: activeRun ? summariseRun(project, findRun(project, activeRun.id)) : null,
      hasOtherKnowledge: needsTrainingForPacks(project),
      updating: session.model.status,
      undo: nextStep(database, 'undo')?.description ?? null,
      lastStep: nextStep(database, 'undo')?.id ?? null,
      redo: nextStep(database, 'redo')?.description ?? null,
    }
  }),

  /** Every use case first checks for edits by other processes, so this one needs no code of its own. */
  noticeOutsideEdits: useCase(nothing, () => {}),

  /** Restarts the background work on the tags, after it was cancelled or failed. */
  updateTags: useCase(nothing, ({ model }) => model.follow()),

  listJobs: query(nothing, ({ jobs }) => jobs.list()),
  cancelJob: useCase(z.object({ job: id }), ({ jobs }, { job }) => jobs.find(job)?.cancel()),
  /** Stops training early, and keeps the run as it is at that point. */
  finishJob: useCase(z.object({ job: id }), ({ jobs }, { job }) => {
    const stop = jobs.find(job)?.stop
    if (stop) Atomics.store(stop, 0, 1)
  }),
}
