// What the window's frame shows and does, whichever view is open.
import { parse } from 'node:path'
import { z } from 'zod'
import { sentenceCount } from '../corpus/corpus'
import { type Direction, directionOf } from '../corpus/direction'
import type { Tag } from '../corpus/tag-set'
import { describeNextStep } from '../project/edits'
import { id, nothing, useCase } from './bench'
import { passageStartsOf } from './reading'
import { type RunSummary, summariseRun } from './training'

export interface Overview {
  readonly path: string
  readonly name: string
  readonly language: string
  readonly direction: Direction
  readonly counts: Readonly<Record<'documents' | 'sentences' | 'passages' | 'words' | 'forms' | 'labels', number>>
  readonly tags: readonly Tag[]
  readonly activeRun: RunSummary | null
  /** The edits that would be undone and redone. */
  readonly undo: string | null
  readonly redo: string | null
}

export const overviewUseCases = {
  /** Null while no project is open. */
  overview: useCase(nothing, ({ openProject: project }): Overview | null => {
    if (!project) return null
    const { corpus, database, activeRun, labels } = project
    return {
      path: database.path,
      name: parse(database.path).name,
      language: corpus.language,
      direction: directionOf(corpus.documents[0]?.text ?? ''),
      counts: {
        documents: corpus.documents.length,
        sentences: sentenceCount(corpus),
        passages: passageStartsOf(project).length - 1,
        words: corpus.formOf.length,
        forms: project.vocabulary.forms.items.length,
        labels: labels.ofWord.size + labels.ofForm.size,
      },
      tags: project.tags,
      activeRun: activeRun ? summariseRun(project, activeRun) : null,
      undo: describeNextStep(database, 'undo'),
      redo: describeNextStep(database, 'redo'),
    }
  }),

  /** Every use case looks for other processes' edits first, so this one has nothing left to do. */
  noticeOutsideEdits: useCase(nothing, () => {}),

  undo: useCase(nothing, ({ project }) => project.step('undo')),
  redo: useCase(nothing, ({ project }) => project.step('redo')),

  listJobs: useCase(nothing, ({ jobs }) => jobs.list()),
  cancelJob: useCase(z.object({ job: id }), ({ jobs }, { job }) => jobs.find(job)?.cancel()),
  /** Ends a training early, and keeps the run as it stands. */
  finishJob: useCase(z.object({ job: id }), ({ jobs }, { job }) => {
    const stop = jobs.find(job)?.stop
    if (stop) Atomics.store(stop, 0, 1)
  }),
}
