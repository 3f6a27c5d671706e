// Merges colleagues' tables and projects, and says what became of their work.
import { ATTRIBUTES, type Value } from '../../corpus/attributes'
import { folded } from '../../corpus/forms'
import { wordLocator } from '../../corpus/places'
import type { Tag } from '../../corpus/tag-set'
import { InputError, listed } from '../../errors'
import type { LabelRow } from '../../formats/tables/label-table'
import type { ColleaguesProject } from '../../project/labels/kind-of-work'
import { labelMerger } from '../../project/labels/labels'
import { dropEmptyLostWords, lostWordFinder } from '../../project/labels/lost-words'
import { lostWordsAt, mergeProject } from '../../project/labels/merging'
import { onForm, onWord, type Statement, type Subject, type Target } from '../../project/labels/rows'
import type { Outcome } from '../../project/labels/settling'
import { keyOfWaiting, waitingWork } from '../../project/labels/waiting'
import { bulkGiver } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { counted } from '../../wording'

/** One value of a row of a label file. */
export interface ResolvedRow {
  readonly row: LabelRow
  readonly about: Subject
  readonly label: Statement
}

const keyOfValue = ({ about, word }: Target, value: Value): string => `${about} ${word} ${value}`

/** What became of the labels of all the files. The numbers are lines, or 0 for a project's labels. */
export class MergeAccount {
  readonly lines: Record<Outcome, number[]> = {
    taken: [],
    agrees: [],
    known: [],
    disagrees: [],
  }
  /** The labels whose words are not in the text. */
  readonly unmatched: { key: string; line: number }[] = []
  readonly divisions = { taken: 0, waiting: 0 }
  readonly waitedBefore: ReadonlySet<string>

  constructor(project: Project) {
    this.waitedBefore = new Set(waitingWork(project).map(keyOfWaiting))
  }

  add(outcome: Outcome | 'unmatched', target: Target, value: Value, line = 0): void {
    if (outcome === 'unmatched') this.unmatched.push({ key: keyOfValue(target, value), line })
    else this.lines[outcome].push(line)
  }
}

function notThisText(file: string | undefined, line?: number): InputError {
  const cause = 'None of the words in this file was found at its stated place in the text.'
  return new InputError({ code: 'form-mismatch', file, line, cause, remedy: 'Check that the file is for this text.' })
}

/** Inside an edit. @param overwrites Whether the colleagues win a disagreement. */
export function mergeTable(
  project: Project,
  { file, rows }: { file?: string; rows: readonly ResolvedRow[] },
  overwrites: boolean,
  account: MergeAccount,
): void {
  const { corpus, vocabulary } = project
  const locate = wordLocator(corpus, vocabulary)
  const located = rows.filter(({ row }) => row.target.kind !== 'state')
  const words = located.map(({ row: { target, document, left = '', right = '' } }) => {
    if (target.kind !== 'word') return undefined
    return locate({ sentence: target.sentence, position: target.position, form: target.form, document, left, right })
  })
  const formIn = ({ row: { target } }: ResolvedRow): string => (target.kind === 'state' ? '' : (target.form ?? ''))
  const missing = located.filter((_, at) => words[at] === -1)
  const lostWords = lostWordsAt(
    project,
    missing.map((own) => ({ form: formIn(own), left_context: own.row.left ?? '', right_context: own.row.right ?? '' })),
  )
  const isElsewhere = missing.length > 0 && lostWords.every(({ successor }) => successor === null)
  if (isElsewhere && words.every((word = -1) => word === -1)) throw notThisText(file, missing[0].row.line || undefined)
  const findLost = lostWordFinder(project)
  const lostIds = new Map(missing.map((own, at) => [own, findLost(lostWords[at])]))
  const targets = located.map((own, at) => {
    const word = words[at]
    return word === undefined
      ? onForm(own.about, folded(formIn(own), corpus.language))
      : onWord(own.about, lostIds.get(own) ?? corpus.wordIds[word])
  })
  // If an annotator has several rows for one word, the last is used.
  const rowCounts = new Int32Array(corpus.wordIds.length)
  for (const word of words) if (word !== undefined && word >= 0) rowCounts[word]++
  const latest = new Map<string | number, number>()
  targets.forEach(({ about, word, form }, at) => {
    const { annotator, kind } = located[at].label
    // Most words have one row, and a number is a much quicker key.
    const isAlone = rowCounts[words[at] ?? -1] === 1
    latest.set(isAlone ? at : `${about} ${word} ${kind === 'ruling'} ${form.length} ${form}${annotator}`, at)
  })
  const chosen = [...latest.values()]
  latest.clear()
  const ofForms = new Set(
    chosen.filter((at) => targets[at].word === 0).map((at) => JSON.stringify([targets[at], located[at].label.value])),
  )
  const hasFormLabel = (form: Target, value: Value): boolean => ofForms.has(JSON.stringify([form, value]))
  const giver = bulkGiver(project)
  const merge = labelMerger(project, { isShare: false, hasFormLabel }, giver)
  for (const at of chosen) {
    const { label, row } = located[at]
    account.add(merge(targets[at], label, overwrites), targets[at], label.value, row.line)
  }
  giver.flush()
  dropEmptyLostWords(project)
}

/**
 * Our tag for each of theirs that began as the same tag, whatever either side has renamed or merged since. Two tags began
 * as one if they have had the same name under the same id.
 */
export function commonTags(ours: readonly Tag[], theirs: readonly Tag[]): Map<number, number> {
  const historyOf = ({ id, name, formerly = [] }: Tag): string[] =>
    [{ id, name }, ...formerly].map((own) => `${own.id} ${own.name}`)
  const idOf = new Map(ours.flatMap((tag) => historyOf(tag).map((key) => [key, tag.id])))
  return new Map(
    theirs.flatMap((tag): [number, number][] => {
      const common = historyOf(tag).find((key) => key.startsWith(`${tag.id} `) && idOf.has(key))
      return common ? [[tag.id, idOf.get(common) ?? 0]] : []
    }),
  )
}

/** Inside an edit. @param tagIds Our id for each of their tags, unless it is to be ignored. */
export function mergeColleaguesProject(
  project: Project,
  { file, theirs, tagIds }: { file?: string; theirs: ColleaguesProject; tagIds: ReadonlyMap<number, number> },
  { overwrites, nameFor }: { overwrites: boolean; nameFor: (name: string) => string },
  account: MergeAccount,
): void {
  const { sharesText, taken, waiting } = mergeProject(project, {
    theirs,
    overwrites,
    nameFor: (name) => nameFor(name || theirs.settings.annotator),
    valueFor: (about, value) => (about === 'tag' ? tagIds.get(Number(value)) : value),
    report: (outcome, target, value) => account.add(outcome, target, value),
  })
  const isOurShare = project.settings.shares.some(({ annotator }) => annotator === theirs.settings.ownShare?.annotator)
  const hasWordLabels = theirs.labels.some(({ word, kind }) => word !== 0 && kind !== 'imported' && kind !== 'hidden')
  if (!sharesText && hasWordLabels && !isOurShare) throw notThisText(file)
  account.divisions.taken += taken
  account.divisions.waiting += waiting
}

/** @param hasLines Whether the labels come from one table. */
export function describeMerge(
  project: Project,
  { lines, unmatched, divisions, waitedBefore }: MergeAccount,
  { hasLines, isInWindow }: Record<'hasLines' | 'isInWindow', boolean>,
): string {
  const { taken, agrees, known, disagrees } = lines
  const atLines = (own: readonly number[]): string =>
    hasLines && own.length > 0
      ? ` (${new Set(own).size === 1 ? 'line' : 'lines'} ${listed([...new Set(own)].map(String))})`
      : ''
  const waiting = waitingWork(project).filter((item) => !waitedBefore.has(keyOfWaiting(item)))
  const displaced = waiting.flatMap(({ kind, row, lost }) =>
    kind === 'label' && lost && ATTRIBUTES.some((about) => about === row.about) ? keyOfValue(row, row.value) : [],
  )
  // A label does not wait if the word in its place has the same value.
  const waits = new Set(
    waitingWork(project).flatMap(({ kind, row }) => (kind === 'label' ? keyOfValue(row, row.value) : [])),
  )
  const waitingLines = unmatched.flatMap(({ key, line }) => (waits.has(key) ? line : []))
  const agreeing = agrees.length + unmatched.length - waitingLines.length
  return [
    `Added ${counted(taken.length, 'label')}.`,
    agreeing > 0 && `${counted(agreeing, 'label agrees', 'labels agree')} with the project.`,
    known.length > 0 && `${counted(known.length, 'label was', 'labels were')} already in the project.`,
    disagrees.length > 0 &&
      `Kept the project's label in ${counted(disagrees.length, 'disagreement')}${atLines(disagrees)}.`,
    divisions.taken > 0 && `Took over ${counted(divisions.taken, 'division')} of words or sentences.`,
    divisions.waiting > 0 &&
      `Set aside ${counted(divisions.waiting, 'division')} that the project has made differently.`,
    displaced.length > 0 &&
      `Set aside ${counted(displaced.length, 'label')} on words that have changed${atLines(waitingLines)}.`,
    waiting.length > 0 &&
      `Decide on what waits in Annotate → Review${isInWindow ? '' : ', or with "tagwright review"'}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
