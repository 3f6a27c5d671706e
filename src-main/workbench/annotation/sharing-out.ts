// Dividing questions or sentences among annotators. Each gets a project file of their own.
import { mkdir } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { z } from 'zod'
import { range, shuffle } from '../../arrays'
import { InputError, LIMITS } from '../../errors'
import { IN_MEMORY } from '../../project/database'
import type { Project } from '../../project/project'
import { setting } from '../../project/settings'
import { writeShare } from '../../project/share-file'
import { type Share, SHARE_CHOICES, SHARE_UNITS } from '../../project/shares'
import { seededRandom } from '../../random'
import { counted } from '../../wording'
import { withFile } from '../files/problems'
import { exists } from '../files/reading'
import { requireRun, type TrainedTagging, updatedTaggingOf } from '../model/current-tagging'
import { ensureRun } from '../model/renewing'
import type { Session } from '../session'
import { badOption, path, useCase } from '../use-case'
import { planReading } from './proofreading'
import { hardestWords, opennessOf } from './questions'
import { concerns, itemsOfShare, wordsOfShare } from './shares'
import { annotatorName, decisionCount, nameSpeller } from './signing'
import { attribute } from './values'

const sharing = z.object({
  annotators: z.array(annotatorName.min(1, 'An annotator needs a name')).min(1).max(50).readonly(),
  unit: z.enum(SHARE_UNITS),
  /** What the questions are about. */
  about: attribute,
  choice: z.enum(SHARE_CHOICES).default('random'),
  /** How many different questions or sentences all the shares have together. */
  count: z.int().min(1).max(100_000),
  /** The proportion of them that goes to every annotator. */
  overlap: z.number().min(0).max(1).default(0.2),
  seed: z.int().min(0).max(LIMITS.seed).default(1),
  folder: path,
})
type Sharing = z.output<typeof sharing>
export type SharingRequest = Omit<z.input<typeof sharing>, 'folder'>

/** The numbers of the words to ask about, or of the sentences. Nothing is shared out twice. */
async function chooseItems(current: TrainedTagging, { unit, about, choice, count, seed }: Sharing): Promise<number[]> {
  const { project } = current
  const { corpus, settings } = project
  const drawn = (items: number[]): number[] => (choice === 'random' ? shuffle(items, seededRandom(seed)) : items)
  if (unit === 'sentences') {
    const earlier = settings.shares.filter((share) => share.unit === unit)
    const taken = new Set(earlier.flatMap((share) => itemsOfShare(project, share)))
    const { unchecked } = planReading(current, { order: choice === 'hard' ? 'least-sure' : 'text', scope: {} })
    return drawn(unchecked.filter((sentence) => !taken.has(sentence))).slice(0, count)
  }
  const taken = new Set(
    settings.shares.flatMap((share) => (concerns(share, about) ? wordsOfShare(project, share) : [])),
  )
  if (choice === 'hard') return hardestWords(current, about, count, [...taken])
  const isOpen = opennessOf(project, about, 'learner')
  return drawn(range(corpus.formOf.length).filter((word) => isOpen(word) && !taken.has(word))).slice(0, count)
}

/** The common items are spread evenly through the list, so that they are as hard as the rest. */
function divideAmongAnnotators(project: Project, ids: readonly number[], request: Sharing): Share[] {
  const { unit, choice, overlap } = request
  const annotators = request.annotators.map(nameSpeller(project))
  const common = Math.round(overlap * ids.length)
  const commonBefore = (at: number): number => Math.ceil((at * common) / ids.length)
  const isFor = (person: number, at: number): boolean =>
    commonBefore(at + 1) > commonBefore(at) || (at - commonBefore(at)) % annotators.length === person
  return annotators.map((annotator, person) => ({
    annotator,
    unit,
    about: unit === 'questions' ? request.about : undefined,
    choice,
    items: ids.filter((_, at) => isFor(person, at)),
    decisions: decisionCount(project),
  }))
}

/** Chooses unused file names. Files are never replaced, so those of a later round get a number. */
async function freePaths({ database }: Project, { annotators, folder }: Sharing): Promise<string[]> {
  const stem = database.path === IN_MEMORY ? 'share' : parse(database.path).name
  const names = annotators.map((name) => name.replace(/[\\/:*?"<>|]/g, '_'))
  if (new Set(names.map((name) => name.normalize().toLowerCase())).size < names.length)
    throw badOption(
      'Two annotators have the same name, or names that would give the same file name.',
      'Give each a name of their own.',
    )
  for (let round = 1; ; round++) {
    const paths = names.map((name) => join(folder, `${stem}-${name}${round > 1 ? `-${round}` : ''}.tagwright`))
    if (!(await Promise.all(paths.map(exists))).includes(true)) return paths
  }
}

async function shareOut(session: Session, request: Sharing): Promise<string[]> {
  const { project } = session
  if (project.settings.ownShare)
    throw badOption("This file is one annotator's share.", 'Share out the work from the project that it came from.')
  const paths = await freePaths(project, request)
  await ensureRun(session)
  const ids = await session.model.retrying(async () => {
    const current = requireRun(await updatedTaggingOf(session))
    const { wordIds, sentenceIds } = project.corpus
    return (await chooseItems(current, request)).map(
      (item) => (request.unit === 'questions' ? wordIds : sentenceIds)[item],
    )
  })
  const shares = divideAmongAnnotators(project, ids, request)
  const noun = request.unit.slice(0, -1)
  if (shares.some(({ items }) => items.length === 0)) {
    const cause = `${counted(ids.length, noun)} cannot be divided among ${counted(shares.length, 'annotator')}.`
    throw new InputError({
      code: 'bad-option',
      cause,
      remedy: 'Share out more of them, or give a larger part of them to everyone.',
    })
  }
  await withFile(request.folder, () => mkdir(request.folder, { recursive: true }))
  for (const [at, share] of shares.entries()) {
    const own = new Set(wordsOfShare(project, share).map((word) => project.corpus.wordIds[word]))
    await withFile(paths[at], () => writeShare(project, share, own, paths[at]))
  }
  project.edit(`Share out ${counted(ids.length, noun)}`, () => [
    setting('shares', [...project.settings.shares, ...shares]),
  ])
  const files = shares.map(({ items }, at) => `${parse(paths[at]).base} (${counted(items.length, noun)})`)
  session.notice(
    `Wrote ${files.join(', ')}. Send each annotator their file, and merge it into this project when it comes back.`,
  )
  return paths
}

export const sharingUseCases = {
  /** @returns The files' paths, in the order of the annotators. */
  shareOut: useCase(sharing, shareOut),
}
