// The training that the user need not ask for: a first run for the questions, and a new one after a change of the packs or a
// large change of the words. Neither is a step of the history, or Undo would take it back only for it to happen again.
import { sum } from '../../arrays'
import { bareWords, type Corpus, wordFinder } from '../../corpus/corpus'
import type { TrainedRun } from '../../hmm/run'
import { trainOnThreads } from '../../jobs/training'
import { derived } from '../../project/derived'
import { initialise } from '../../project/edits'
import type { Project } from '../../project/project'
import { documentIdsOf, replaceRun, revisionOf, setStudied, storeRun, storeWordStates } from '../../project/runs'
import type { StoredRun } from '../../project/runs'
import { setting } from '../../project/settings'
import type { TagResolver } from '../knowledge/tag-resolver'
import type { Session } from '../session'
import { hasOtherKnowledge } from './runs'
import { gatherKnowledge, runOptions, settingsOf } from './training'

/** Of the words of the earlier text, and in all. */
const LARGE_CHANGE = { share: 0.03, words: 20 }

/** A text that grows by this factor each time is trained on only a few times in all. */
const LARGE_GROWTH = 1.25

const wordIdsIn = derived(
  (project: Project, revision: string) => ({ project, revision }),
  ({ project, revision }) => documentIdsOf(revision).map((id) => project.document(id).wordIds),
  { keep: 2 },
)

/** Whether many words have taken the place of others. Text that was only added or removed is no such change. */
const hasChangedMuch = derived(
  (project: Project, revision: string) => ({ project, revision, corpus: project.wholeText }),
  ({ project, revision, corpus }): boolean => {
    const present = new Set(corpus.documents.map(({ id }) => id))
    if (documentIdsOf(revision).every((id) => present.has(id))) return false
    const findWord = wordFinder(corpus)
    let earlier = 0
    let lost = 0
    for (const wordIds of wordIdsIn(project, revision)) {
      earlier += wordIds.length
      for (let word = 0; word < wordIds.length; word++) if (findWord(wordIds[word]) < 0) lost++
    }
    const gained = corpus.wordIds.length - (earlier - lost)
    return Math.min(lost, gained) >= Math.max(LARGE_CHANGE.words, LARGE_CHANGE.share * earlier)
  },
  { keep: 2 },
)

const hasGrownMuch = (project: Project, { revision }: StoredRun): boolean =>
  project.wholeText.wordIds.length >= LARGE_GROWTH * sum(wordIdsIn(project, revision).map(({ length }) => length))

const isRenewable = (project: Project, run: StoredRun): boolean =>
  run.isUnasked && !project.rows('state_names').some((name) => name.run === run.id)

/** Whether a change of the packs has no effect until the user trains again. */
export function needsTrainingForPacks(project: Project): boolean {
  const { activeRun: run, settings } = project
  return !!run && hasOtherKnowledge(project) && (!!settings.ownShare || !isRenewable(project, run))
}

/** Whether text that was just added is not studied until the user trains again. */
export function needsTrainingForText(project: Project): boolean {
  const { activeRun: run } = project
  return !!run && !(isRenewable(project, run) && hasGrownMuch(project, run))
}

/** A project that cannot be written goes on with the run that it has. */
function rewriteRun(project: Project, write: () => void): void {
  let isWritten = false
  project.database.writeIfAble(() => {
    project.refresh()
    write()
    isWritten = true
  })
  if (isWritten) project.reload()
}

/** Trains with the default settings and the packs that are switched on. */
async function trainDefault(
  session: Session,
  threads?: number,
): Promise<{ trained: TrainedRun; corpus: Corpus; resolver: TagResolver }> {
  const { wholeText: corpus } = session.project
  const { knowledge, resolver } = await gatherKnowledge(session)
  const settings = settingsOf(runOptions.parse({}), knowledge.tags.length, knowledge.packs.length > 0)
  const request = { words: bareWords(corpus), knowledge, settings }
  const trained = await session.jobs.run('train', 'Training', (job) => trainOnThreads(job, request, threads))
  return { trained, corpus, resolver }
}

async function trainAgain(session: Session, run: StoredRun): Promise<void> {
  const { project } = session
  const { database } = project
  const { trained, corpus, resolver } = await trainDefault(session)
  rewriteRun(project, () => {
    if (project.activeRun?.id !== run.id || !isRenewable(project, run)) return
    const { ids, added } = resolver.commit(database)
    initialise(database, added)
    replaceRun(database, run.id, trained, corpus, ids)
    storeWordStates(database, run.id, corpus, trained.words, 'training')
  })
}

async function renew(session: Session): Promise<void> {
  const { project } = session
  const { activeRun: run, database } = project
  if (!run || project.settings.ownShare) return
  const isFarFromTraining = hasChangedMuch(project, run.revision)
  if (isRenewable(project, run) && (isFarFromTraining || hasGrownMuch(project, run) || hasOtherKnowledge(project)))
    return trainAgain(session, run)
  let studied = run.revision
  if (isFarFromTraining) studied = hasChangedMuch(project, run.studied) ? revisionOf(project.wholeText) : run.studied
  if (studied !== run.studied) rewriteRun(project, () => setStudied(database, run, studied))
}

async function trainFirst(session: Session): Promise<void> {
  const { project } = session
  const { database } = project
  // The other cores are studying the text.
  const { trained, corpus, resolver } = await trainDefault(session, 1)
  database.write(() => {
    project.refresh()
    if (project.activeRun) return
    const { ids, added } = resolver.commit(database)
    const run = storeRun(database, trained, corpus, ids, { isUnasked: true })
    storeWordStates(database, run, corpus, trained.words, 'training')
    initialise(database, [...added, setting('activeRun', run)])
  })
  project.reload()
}

const underWay = new WeakMap<Project, Promise<void>>()

async function alone(session: Session, work: () => Promise<void>): Promise<void> {
  const { project } = session
  for (let earlier; (earlier = underWay.get(project));) await earlier
  const own = work().finally(() => underWay.delete(project))
  underWay.set(project, own)
  await own
}

/**
 * After a change of the packs, or a large change or growth of the text, a run that was trained unasked and has no names is
 * trained again. Any other run stays, and only the learner studies the text anew.
 */
export const renewRun = (session: Session): Promise<void> => alone(session, () => renew(session))

/** As `renewRun`, but a project without a run gets the default one. */
export const ensureRun = (session: Session): Promise<void> =>
  alone(session, () =>
    session.project.activeRun ? renew(session) : session.model.studyingMeanwhile(() => trainFirst(session)),
  )
