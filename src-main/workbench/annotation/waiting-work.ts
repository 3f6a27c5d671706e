// The work that is set aside, and waits for the user to accept or dismiss it.
import { z } from 'zod'
import { ATTRIBUTES, type Value } from '../../corpus/attributes'
import { type Context, placeOf, type WordPlace } from '../../corpus/places'
import { dropEmptyLostWords } from '../../project/labels/lost-words'
import type { Statement, Subject } from '../../project/labels/rows'
import { acceptWaiting, dismissWaiting, keyOfWaiting, type Obstacle, presentValue } from '../../project/labels/waiting'
import { type Waiting, waitingWork } from '../../project/labels/waiting'
import type { Project } from '../../project/project'
import { counted } from '../../wording'
import type { Session } from '../session'
import { page, query, useCase } from '../use-case'

export interface HeldLabel extends Context {
  readonly id: string
  readonly kind: Statement['kind'] | 'check' | 'flag'
  readonly about: Subject
  /** 'displaced': its word or sentence has changed. 'disagrees': the project has another value. 'unmatched': a colleague's word was not found. */
  readonly reason: 'displaced' | 'disagrees' | 'unmatched'
  readonly annotator: string
  readonly time: string
  /** The word's form when it was labelled. The context is from that time too. */
  readonly form: string
  /** A tag is an id. A flag has its note, and a check nothing. */
  readonly value: Value
  /** The word that it could be given to, if there is one. */
  readonly word: (WordPlace & { readonly id: number }) | null
  readonly isForEveryOccurrence: boolean
  /** The value that it would replace. */
  readonly present: Value | null
}

export function describeWaiting(project: Project, item: Waiting): HeldLabel {
  const { corpus } = project
  const { kind, row, lost } = item
  const word = item.word < 0 ? null : { ...placeOf(corpus, item.word), id: corpus.wordIds[item.word] }
  return {
    id: keyOfWaiting(item),
    kind: kind === 'label' ? row.kind : kind,
    about: row.about,
    reason: lost?.reason ?? (kind === 'label' ? 'disagrees' : 'displaced'),
    annotator: row.annotator,
    time: row.at,
    form: lost?.form ?? word?.form ?? (kind === 'label' ? row.form : ''),
    left: lost?.left_context ?? word?.left ?? '',
    right: lost?.right_context ?? word?.right ?? '',
    value: kind === 'label' ? row.value : kind === 'flag' ? row.note : '',
    word,
    isForEveryOccurrence: kind === 'label' && row.word === 0,
    present: (item.kind === 'label' ? presentValue(project, item) : null) ?? null,
  }
}

/** A label for a word's tag, lemma or features that waits because another is in use. */
export const isDisputed = ({ kind, row, lost }: Waiting): boolean =>
  kind === 'label' && ATTRIBUTES.some((about) => about === row.about) && row.word !== 0 && !lost

export function tellOfDisplaced(session: Session, count: number): void {
  if (count > 0)
    session.notice(`Set aside ${counted(count, 'label')} for you to review, because the labelled words have changed.`)
}

const OBSTACLES: Record<Obstacle, string> = {
  'no place': 'no word to go to',
  'labelled since': 'a word that has been given another label',
  'unlabelled words': 'a sentence that must be proofread again',
}

function describeObstacles(obstacles: readonly Obstacle[]): string {
  const counts = Object.entries(OBSTACLES).flatMap(([obstacle, what]) => {
    const count = obstacles.filter((own) => own === obstacle).length
    return count > 0 ? `${counted(count, 'has', 'have')} ${what}` : []
  })
  return `Could not accept ${counted(obstacles.length, 'item')}: ${counts.join(', and ')}. Decide on each of them in Review, or dismiss them.`
}

export const waitingWorkUseCases = {
  /** @param hasDisputes The window leaves them out, because it asks for their rulings one by one. */
  listHeldLabels: query(
    z.object({ ...page, hasDisputes: z.boolean().default(true) }),
    ({ project }, { first, count, hasDisputes }) => {
      const items = waitingWork(project).filter((item) => hasDisputes || !isDisputed(item))
      return {
        total: items.length,
        labels: items.slice(first, first + count).map((item) => describeWaiting(project, item)),
      }
    },
  ),

  /**
   * @param labels By default, all that wait.
   * @returns How many still wait.
   */
  settleHeldLabels: useCase(
    z.object({ verdict: z.enum(['take', 'dismiss']), labels: z.array(z.string()).optional() }),
    (session, { verdict, labels }) => {
      const { project } = session
      const picked = labels && new Set(labels)
      const what = labels ? counted(labels.length, 'item') : 'all that is'
      let obstacles: Obstacle[] = []
      const step = project.edit(`${verdict === 'take' ? 'Accept' : 'Dismiss'} ${what} under review`, () => {
        const items = waitingWork(project).filter((item) => picked?.has(keyOfWaiting(item)) ?? true)
        if (verdict === 'take') obstacles = acceptWaiting(project, items, !!picked)
        else dismissWaiting(project, items)
        dropEmptyLostWords(project)
      })
      if (verdict === 'dismiss') session.noticeDeletion(step, `Dismissed ${what} under review.`)
      if (obstacles.length > 0) session.notice(describeObstacles(obstacles))
      return waitingWork(project).length
    },
  ),
}
