// The ways in which people's work enters a project. Call them inside an edit.
import { grouped } from '../../arrays'
import type { Attribute, Value } from '../../corpus/attributes'
import type { Project } from '../project'
import type { Assignment, Key, Row, Values } from '../tables'
import { isOwn, labelsOn } from './in-use'
import { type Label, onWord, type Signature, type StandingStatement, type Statement, type Target } from './rows'
import type { Subject } from './rows'
import { type Arrival, type Outcome, settle, withoutUsed } from './settling'

/** The labels of one target become these. */
function setLabels(
  project: Project,
  { about, word, form }: Target,
  earlier: readonly Label[],
  labels: readonly StandingStatement[],
): void {
  const removed = earlier.filter(({ turn }) => turn >= labels.length)
  project.write([
    ...removed.map((key): Assignment => ({ table: 'labels', key, values: null })),
    ...labels.map((values, turn): Assignment => ({ table: 'labels', key: { about, word, form, turn }, values })),
  ])
}

export function changeLabels(
  project: Project,
  target: Target,
  change: (labels: readonly Label[]) => readonly StandingStatement[],
): void {
  const earlier = labelsOn(project, target)
  const labels = change(earlier)
  if (labels !== earlier) setLabels(project, target, earlier, labels)
}

/** A new label on a word also answers the labels that wait because the word took another's place. */
export function settleDisplaced(
  project: Project,
  { about, word }: Target,
  isAnswered: (label: Label) => boolean,
): void {
  for (const lost of project.database.all<Key<'lost_words'>>('SELECT word FROM lost_words WHERE successor = ?', word))
    changeLabels(project, onWord(about, lost.word), (labels) =>
      labels.map((label) => (isAnswered(label) ? { ...label, standing: 'kept' } : label)),
    )
}

export function giveLabel(project: Project, target: Target, label: Statement, arrival: Arrival): Outcome {
  const earlier = labelsOn(project, target)
  const { labels, outcome } = settle(earlier, label, arrival)
  if (outcome === 'known') return outcome
  setLabels(project, target, earlier, labels)
  const isSeen = arrival.how === 'by hand' || arrival.how === 'ruling'
  const isOwnEarlier = ({ annotator, at }: Label): boolean =>
    label.kind !== 'imported' && annotator === label.annotator && at < label.at
  settleDisplaced(project, target, (displaced) => isSeen || isOwnEarlier(displaced))
  return outcome
}

export interface LabelGiver {
  give(target: Target, label: Statement, arrival: Arrival): Outcome
  /** Call it before a word's labels are read, and at the end. */
  flush(): void
}

export const singleGiver = (project: Project): LabelGiver => ({
  give: (target, label, arrival) => giveLabel(project, target, label, arrival),
  flush() {},
})

const MOST_UNWRITTEN = 1000

/**
 * As `singleGiver`, for a large table. Most labels only join the list of a word, and those are written together. Until
 * the end, nothing else may write labels or lost words.
 */
export function bulkGiver(project: Project): LabelGiver {
  const unwritten: Assignment[] = []
  const flush = (): void => project.add(unwritten.splice(0))
  const lostWords = project.rows('lost_words')
  // A label on a successor may settle those of its lost word.
  const entangled = new Set([0, ...lostWords.flatMap(({ word, successor }) => [word, successor ?? 0])])
  const atStart = new Map<Subject, { labels: Map<number, Label[]>; visited: Set<number> }>()

  function give(target: Target, label: Statement, arrival: Arrival): Outcome {
    const { about, word, form } = target
    const own = atStart.get(about) ?? {
      labels: grouped(project.labelsAbout(about), (row) => row.word),
      visited: new Set(),
    }
    atStart.set(about, own)
    if (!entangled.has(word) && !own.visited.has(word)) {
      own.visited.add(word)
      const earlier = own.labels.get(word) ?? []
      const turn = earlier.length
      const { labels, outcome } = settle(earlier, label, arrival)
      if (outcome === 'known') return outcome
      if (labels.length === turn + 1 && earlier.every((other, at) => other === labels[at] && other.turn === at)) {
        unwritten.push({ table: 'labels', key: { about, word, form, turn }, values: labels[turn] })
        if (unwritten.length === MOST_UNWRITTEN) flush()
        return outcome
      }
    }
    flush()
    return giveLabel(project, target, label, arrival)
  }
  return { give, flush }
}

export const removeLabel = (project: Project, target: Target, annotator: string): void =>
  changeLabels(project, target, (labels) => withoutUsed(labels, annotator))

/** The row for the label of a word that has no other, such as a word of a new document. */
export const firstLabel = (about: Subject, word: number, values: StandingStatement): Assignment => ({
  table: 'labels',
  key: { about, word, form: '', turn: 0 },
  values,
})

/** A value that came with a file's text. */
export const imported = (value: Value, at: string): StandingStatement => ({
  value,
  annotator: '',
  at,
  decision: null,
  kind: 'imported',
  standing: 'used',
})

export const setMark = (project: Project, key: Key<'marks'>, values: Values<'marks'> | null): void =>
  project.write([{ table: 'marks', key, values }])

/** A colleague's flag stays as resolved, so that merging their file again does not bring it back. */
export const resolveFlag = (project: Project, flag: Row<'marks'>): void =>
  setMark(project, flag, isOwn(project, flag) ? null : { ...flag, mark: 'resolved' })

export const setCheck = (project: Project, key: Key<'checks'>, values: Values<'checks'> | null): void =>
  project.write([{ table: 'checks', key, values }])

/** It settles the checks that wait because the sentence has changed. @param sentence Its id. */
export function checkSentence(
  project: Project,
  about: Attribute,
  sentence: number,
  { annotator, at }: Signature,
): void {
  const waiting = project.database.all<Row<'checks'>>(
    "SELECT * FROM checks WHERE about = ? AND sentence = ? AND standing = 'waiting'",
    about,
    sentence,
  )
  for (const check of waiting) setCheck(project, check, { ...check, standing: 'kept' })
  setCheck(project, { about, sentence, annotator }, { at, standing: 'used', lost_word: null })
}

export const recordAudited = (project: Project, row: Row<'audits'>): void =>
  project.write([{ table: 'audits', key: row, values: row }])

export const setLostWord = (project: Project, word: number, values: Values<'lost_words'> | null): void =>
  project.write([{ table: 'lost_words', key: { word }, values }])
