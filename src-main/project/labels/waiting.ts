// The work that waits in Review, and accepting or dismissing it. Call the last two inside an edit.
import { rangeHolding } from '../../arrays'
import { ATTRIBUTES, type Value } from '../../corpus/attributes'
import { wordsInPlaceOf } from '../../corpus/places'
import { derived } from '../derived'
import type { Project } from '../project'
import type { Row } from '../tables'
import { divideByHand, inDocument } from './changing-words'
import { checksOf, isFullyLabelled, labelsOn, lostWordsOf, usedAmong, valuesGiven } from './in-use'
import { moveMark } from './marks'
import { isAnswer, type Label, onForm, onWord, type StandingStatement, SUBJECTS } from './rows'
import { changeLabels, giveLabel, resolveFlag, setCheck } from './writing'

export type Waiting = {
  /** The number of the word that it is on, or could be given to, or −1. */
  readonly word: number
  /** Present if its own word is not in the text. */
  readonly lost: Row<'lost_words'> | undefined
} & (
  | { readonly kind: 'label'; readonly row: Label }
  | { readonly kind: 'check'; readonly row: Row<'checks'> }
  | { readonly kind: 'flag'; readonly row: Row<'marks'> }
)

/** By a lost word's id: the number of the word in its place. A passage may have come back, or moved to another document. */
const successorsOf = derived(
  (project: Project) => ({ corpus: project.corpus, findWord: project.findWord, rows: project.rows('lost_words') }),
  ({ corpus, findWord, rows }) => {
    const homeless = rows.filter(({ successor, form }) => successor === null && form !== '')
    const places = homeless.map(({ form, left_context: left, right_context: right }) => ({ form, left, right }))
    const found = wordsInPlaceOf(corpus, places).map((word, at) => [homeless[at].word, word] as const)
    return new Map([...rows.map(({ word, successor }) => [word, findWord(successor ?? 0)] as const), ...found])
  },
)

/** The label that accepting this one would replace. */
export function presentValue(project: Project, { row, word }: Waiting & { kind: 'label' }): Value | undefined {
  const { ofWord, ofForm } = valuesGiven(project, row.about)
  const { forms, formOf } = project.vocabulary
  return row.word === 0 ? ofForm.get(row.form) : (ofWord.get(word) ?? ofForm.get(forms.items[formOf[word]]))
}

/** These are few, and a tagged corpus has labels for every word. So the others are not read. */
const UNSETTLED = `
  SELECT * FROM labels
  WHERE about = ? AND (standing = 'waiting' OR (standing = 'used' AND word IN (SELECT word FROM lost_words)))
  ORDER BY word, form, turn`

function waitingLabels(project: Project): Waiting[] {
  const lostWords = lostWordsOf(project)
  return SUBJECTS.flatMap((about) =>
    project.database.all<Label>(UNSETTLED, about).flatMap((row): Waiting | [] => {
      const lost = lostWords.get(row.word)
      const word = lost ? (successorsOf(project).get(row.word) ?? -1) : project.findWord(row.word)
      // The labels of background text are not used, so nothing is to be decided about them.
      if (!lost && row.word !== 0 && word < 0) return []
      const { ofWord, ofForm } = valuesGiven(project, about)
      const isGiven = (row.word === 0 ? ofForm.get(row.form) : ofWord.get(word)) === row.value
      return isGiven ? [] : { kind: 'label', row, word, lost }
    }),
  )
}

type WaitingCheck = Waiting & { readonly kind: 'check' }

function waitingChecks(project: Project): WaitingCheck[] {
  return project.rows('checks').flatMap((row): WaitingCheck | [] => {
    const sentence = project.findSentence(row.sentence)
    const lost = lostWordsOf(project).get(row.lost_word ?? 0)
    if (row.standing === 'kept' || (!lost && sentence < 0)) return []
    if (row.standing === 'used' && isFullyLabelled(project, row.about, sentence)) return []
    const word = lost ? (successorsOf(project).get(lost.word) ?? -1) : project.corpus.sentenceStarts[sentence]
    return { kind: 'check', row, word, lost }
  })
}

/** @returns A function that counts the sentences that are checked now, and whose checks wait by the time it is called. */
export function watchChecks(project: Project): () => number {
  if (project.rows('checks').length === 0) return () => 0
  const holding = (): Row<'checks'>[] => ATTRIBUTES.flatMap((about) => [...checksOf(project, about).values()].flat())
  const waiting = (): Row<'checks'>[] => waitingChecks(project).map(({ row }) => row)
  const held = holding()
  const waited = waiting()
  // Neither count is enough: a join leaves fewer checked sentences, and a merge may bring checks that wait.
  return () => Math.min(countSentences(held, holding()), countSentences(waiting(), waited))
}

function countSentences(checks: readonly Row<'checks'>[], except: readonly Row<'checks'>[]): number {
  const keyOf = ({ about, sentence }: Row<'checks'>): string => `${about} ${sentence}`
  const excepted = new Set(except.map(keyOf))
  return new Set(checks.filter((check) => !excepted.has(keyOf(check))).map(({ sentence }) => sentence)).size
}

const waitingFlags = (project: Project): Waiting[] =>
  project.rows('marks').flatMap((row): Waiting | [] => {
    const lost = row.mark === 'unsure' ? lostWordsOf(project).get(row.word) : undefined
    return lost ? { kind: 'flag', row, word: successorsOf(project).get(row.word) ?? -1, lost } : []
  })

const waitingIn = derived(
  (project: Project) => ({
    project,
    corpus: project.corpus,
    lost: project.rows('lost_words'),
    checks: project.rows('checks'),
    marks: project.rows('marks'),
    labels: project.labelRevision,
  }),
  ({ project }) => {
    const placeOf = ({ word, lost }: Waiting): number => (word < 0 && lost ? Number.MAX_SAFE_INTEGER : word)
    const inOrder = (items: Waiting[]): Waiting[] => items.sort((a, b) => placeOf(a) - placeOf(b))
    return [waitingLabels(project), waitingFlags(project), waitingChecks(project)].flatMap(inOrder)
  },
)

/** Labels, then flags, then checks. Each kind is in the order of the text, with forms first and placeless work last. */
export const waitingWork = (project: Project): readonly Waiting[] => waitingIn(project)

/** It names the work itself, so that an action lands on what the user saw. */
export function keyOfWaiting({ kind, row }: Waiting): string {
  const own =
    kind === 'label' ? [row.word, row.form, row.value, row.kind] : [kind === 'check' ? row.sentence : row.word]
  return JSON.stringify([kind, row.about, row.annotator, row.at, ...own])
}

const isSame = (a: StandingStatement, b: StandingStatement): boolean =>
  a.annotator === b.annotator && a.value === b.value && a.kind === b.kind && a.standing === b.standing

const kept = (label: Label): StandingStatement => ({ ...label, standing: 'kept' })

/** The other labels of the lost word go with it, unless that would mix two words' answers and so change the agreement. */
function moveLabel(project: Project, label: Label, successor: number): void {
  const target = onWord(label.about, successor)
  const labels = labelsOn(project, label)
  const staysBehind = labels.filter(isAnswer).length > 1 && labelsOn(project, target).some(isAnswer)
  changeLabels(project, label, () => (staysBehind ? labels.map((own) => (isSame(own, label) ? kept(own) : own)) : []))
  const companions = staysBehind ? [] : labels.filter((own) => !isSame(own, label))
  changeLabels(project, target, (there) => [
    ...there,
    ...companions.map((own) => (own.standing === 'used' ? kept(own) : own)),
  ])
  giveLabel(project, target, staysBehind ? { ...label, kind: 'ruling' } : label, { how: 'chosen' })
}

/** @param word The number of a word at the place. */
function acceptDivision(project: Project, label: Label, word: number, written: string | undefined): boolean {
  const { document, word: own } = inDocument(project, word)
  const { text, starts, ends } = document
  const token = written ?? text.slice(starts[own], ends[own])
  const inside = text.slice(starts[own], ends[own] + token.length - 1).indexOf(token)
  const start = inside >= 0 ? starts[own] + inside : text.lastIndexOf(token, starts[own])
  if (label.about === 'words' && (start < 0 || start + token.length <= starts[own])) return false
  changeLabels(project, label, (labels) => labels.filter((other) => !isSame(other, label)))
  const isOneWord = label.value === token.replace(/\s+/g, ' ')
  const divisions =
    label.about === 'words'
      ? {
          tokens: [
            {
              start,
              end: start + token.length,
              words: isOneWord ? [token] : String(label.value).split(' '),
              by: label,
            },
          ],
        }
      : { openings: [{ start: starts[own], opens: label.value === 1, by: label }] }
  divideByHand(project, document, divisions, { how: 'chosen' })
  return true
}

/** Whether the word in a displaced label's place has been given another value since. */
function isOvertaken(project: Project, label: Label, word: number): boolean {
  const { corpus, vocabulary } = project
  const own = usedAmong(labelsOn(project, onWord(label.about, corpus.wordIds[word])))
  const ofForm = usedAmong(labelsOn(project, onForm(label.about, vocabulary.forms.items[vocabulary.formOf[word]])))
  const later = own ?? (ofForm && ofForm.at > label.at ? ofForm : undefined)
  return !!later && later.value !== label.value
}

/** Why some work could not be accepted. */
export type Obstacle = 'no place' | 'labelled since' | 'unlabelled words'

function acceptLabel(
  project: Project,
  label: Label,
  word: number,
  isLost: boolean,
  isPicked: boolean,
): Obstacle | undefined {
  const decision = label.kind === 'audit' ? null : (label.decision ?? project.database.takeIds('decision', 1))
  const accepted = { ...label, decision: label.kind === 'imported' ? null : decision }
  if (isLost && !isPicked && isOvertaken(project, label, word)) return 'labelled since'
  if (isLost) moveLabel(project, accepted, project.corpus.wordIds[word])
  else {
    changeLabels(project, label, (labels) => labels.filter((other) => !isSame(other, label)))
    giveLabel(project, label, accepted, { how: 'chosen' })
  }
  return undefined
}

function acceptCheck(project: Project, check: Row<'checks'>, word: number): Obstacle | undefined {
  const { sentenceIds, sentenceStarts } = project.corpus
  const sentence = rangeHolding(sentenceStarts, word)
  if (!isFullyLabelled(project, check.about, sentence)) return 'unlabelled words'
  setCheck(project, check, null)
  setCheck(project, { ...check, sentence: sentenceIds[sentence] }, { ...check, standing: 'used', lost_word: null })
  return undefined
}

const isDivision = ({ kind, row }: Waiting): boolean =>
  kind === 'label' && row.word !== 0 && !ATTRIBUTES.some((about) => about === row.about)

/**
 * Of several labels for one word, the first is used. Divisions come first, because they decide which words there are.
 * @param isPicked Whether the user has seen each one, with the label that it replaces. Otherwise no later label is replaced.
 * @returns For each piece of work that could not be accepted, why not.
 */
export function acceptWaiting(project: Project, items: readonly Waiting[], isPicked: boolean): Obstacle[] {
  const obstacles: Obstacle[] = []
  const chosen = new Set(items.map(keyOfWaiting))
  const current = (): Waiting[] => waitingWork(project).filter((item) => chosen.has(keyOfWaiting(item)))
  for (const key of items.filter(isDivision).map(keyOfWaiting)) {
    const item = waitingWork(project).find((own) => keyOfWaiting(own) === key)
    if (item?.kind === 'label' && (item.word < 0 || !acceptDivision(project, item.row, item.word, item.lost?.form)))
      obstacles.push('no place')
  }
  const filled = new Set<string>()
  for (const item of current().filter((own) => !isDivision(own))) {
    const { kind, row, word, lost } = item
    let obstacle: Obstacle | undefined
    if (lost && word < 0) obstacle = 'no place'
    else if (kind === 'flag') moveMark(project, row, { word: project.corpus.wordIds[word] })
    else if (kind === 'check') obstacle = acceptCheck(project, row, word)
    else {
      const place = JSON.stringify([row.about, word, row.form])
      obstacle = filled.has(place) ? 'labelled since' : acceptLabel(project, row, word, !!lost, isPicked)
      if (!obstacle) filled.add(place)
    }
    if (obstacle) obstacles.push(obstacle)
  }
  return obstacles
}

/** An answer stays on record, so that agreement does not move and the next merge does not bring it back. */
export function dismissWaiting(project: Project, items: readonly Waiting[]): void {
  for (const { kind, row } of items) {
    if (kind === 'flag') resolveFlag(project, row)
    else if (kind === 'check') setCheck(project, row, { ...row, standing: 'kept' })
    else
      changeLabels(project, row, (labels) =>
        labels.flatMap((own) => (!isSame(own, row) ? own : own.kind === 'imported' ? [] : kept(own))),
      )
  }
}
