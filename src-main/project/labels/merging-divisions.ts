// Merges the tokens and sentences that a colleague divided by hand. This comes first, because it changes the words.
import { wordFinder } from '../../corpus/corpus'
import {
  opensSentence,
  type PlacedToken,
  startAfter,
  tokenAfter,
  tokenAt,
  wordAtOffset,
} from '../../corpus/hand-divisions'
import { tokenIn } from '../../corpus/tokenised-text'
import type { Project } from '../project'
import { type Divider, divideByHand, wordsUnder } from './changing-words'
import { labelsOn, usedAmong } from './in-use'
import type { Merge, Versions } from './kind-of-work'
import { lostWordAt, lostWordFinder } from './lost-words'
import { type Label, onWord, type Statement } from './rows'
import { giveLabel } from './writing'

type Sender = Pick<Merge, 'theirs' | 'overwrites' | 'nameFor'>

export interface DivisionCounts {
  taken: number
  waiting: number
}

const keyOf = ({ about, annotator, at, value }: Label): string => JSON.stringify([about, annotator, at, value])

/** Their hand divisions that this project has not seen. Those from before divisions had times cannot be told apart. */
export function newDivisions(project: Project, { theirs, nameFor }: Sender): Label[] {
  const known = new Set([...project.labelsAbout('words'), ...project.labelsAbout('opening')].map(keyOf))
  return theirs.labels
    .filter(({ about, word }) => (about === 'words' || about === 'opening') && word !== 0)
    .filter(({ kind, standing }) => kind !== 'imported' && standing !== 'kept')
    .map((label) => ({ ...label, annotator: nameFor(label.annotator) }))
    .filter((label) => label.at === '' || !known.has(keyOf(label)))
}

/** A division is taken unless someone else has divided the same place differently. Then it waits in Review. */
export function mergeDivisions(
  project: Project,
  versions: Versions,
  labels: readonly Label[],
  overwrites: boolean,
  counts: DivisionCounts,
): void {
  const { old, next } = versions
  const findTheirs = wordFinder(old)
  const findLost = lostWordFinder(project)
  const tokens: (PlacedToken & { by: Divider })[] = []
  const openings: { start: number; opens: boolean; by: Divider }[] = []
  for (const label of labels) {
    const word = findTheirs(label.word)
    if (word < 0) continue
    const by: Statement = { ...label, decision: project.database.takeIds('decision', 1) }
    const isFree = (ours: number): boolean => {
      const used = usedAmong(labelsOn(project, onWord(label.about, next.wordIds[ours])))
      return label.standing === 'used' && (!used || overwrites || (used.annotator === by.annotator && used.at < by.at))
    }
    const start = startAfter(versions, word)
    const ours = start === undefined ? -1 : wordAtOffset(next, start)
    const token = label.about === 'words' ? tokenAfter(versions, word) : undefined
    const opensHere = label.about === 'opening' && start !== undefined && next.starts[ours] === start
    const agrees = token
      ? JSON.stringify(token) === JSON.stringify(tokenAt(next, ours)) && label.standing === 'used'
      : opensHere && opensSentence(next, ours) === (label.value === 1)
    if (agrees) {
      const target = onWord(label.about, next.wordIds[ours])
      if (label.at !== '' || !usedAmong(labelsOn(project, target))) giveLabel(project, target, by, { how: 'merged' })
    } else if (token && wordsUnder(next, token).every(isFree)) tokens.push({ ...token, by })
    else if (opensHere && isFree(ours)) openings.push({ start, opens: label.value === 1, by })
    else {
      const lost = findLost({ ...lostWordAt(versions, word), form: tokenIn(old, word) })
      if (giveLabel(project, onWord(label.about, lost), by, { how: 'merged' }) !== 'known') counts.waiting++
    }
  }
  counts.taken += tokens.length + openings.length
  if (tokens.length + openings.length > 0) divideByHand(project, next, { tokens, openings }, { how: 'chosen' })
}
