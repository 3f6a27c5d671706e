// Merges a colleague's project into this one. Either text may have changed since they were the same.
import { rangeHolding } from '../../arrays'
import { successionOf } from '../../corpus/carry-over'
import { wordFinder } from '../../corpus/corpus'
import { placeOf, wordLocator, wordsInPlaceOf } from '../../corpus/places'
import type { StoredDocument } from '../documents'
import type { Project } from '../project'
import { inDocument } from './changing-words'
import type { ColleaguesProject, Merge, Versions } from './kind-of-work'
import { KINDS_OF_WORK } from './kinds'
import { allLabels } from './labels'
import { type LostWord, lostWordAt, lostWordFinder } from './lost-words'
import { type DivisionCounts, mergeDivisions, newDivisions } from './merging-divisions'
import { onWord } from './rows'
import { giveLabel } from './writing'

export const colleaguesProject = (project: Project): ColleaguesProject => ({
  tags: project.tags,
  settings: project.settings,
  wholeText: project.wholeText,
  labels: allLabels(project),
  marks: project.rows('marks'),
  checks: project.rows('checks'),
  audits: project.rows('audits'),
  lostWords: project.rows('lost_words'),
})

const versionsOf = (old: StoredDocument, next: StoredDocument): Versions => ({ ...successionOf(old, next), old, next })

/** Ours has the same text, or else most of their words and either their name or the id of their middle word. */
function pairedDocuments(project: Project, theirs: readonly StoredDocument[]): Versions[] {
  const { documents, documentStarts } = project.wholeText
  const findWord = wordFinder(project.wholeText)
  const free = new Set(documents)
  const byText = new Map<string, StoredDocument[]>()
  for (const own of documents) if (!byText.get(own.text)?.push(own)) byText.set(own.text, [own])
  const pairs = new Map<StoredDocument, Versions>()
  const isMostlySame = ({ old, same }: Versions): boolean =>
    2 * same.newOf.filter((word) => word >= 0).length >= old.starts.length
  for (const needsSameText of [true, false])
    for (const old of theirs.filter((own) => !pairs.has(own))) {
      const ofSentences = Array.from(old.sentenceStarts.subarray(0, -1), (word) => findWord(old.wordIds[word]))
      const kept = ofSentences.filter((word) => word >= 0)
      const relatives = kept.length > 0 ? [documents[rangeHolding(documentStarts, kept[kept.length >> 1])]] : []
      const likely = [...relatives, ...documents.filter(({ name }) => name === old.name)]
      const candidates = needsSameText
        ? [...likely.filter(({ text }) => text === old.text), ...(byText.get(old.text) ?? [])]
        : likely
      for (const next of new Set(candidates)) {
        const versions = free.has(next) && !pairs.has(old) ? versionsOf(old, next) : undefined
        if (!versions || !(needsSameText || isMostlySame(versions))) continue
        pairs.set(old, versions)
        free.delete(next)
      }
    }
  return [...pairs.values()]
}

type Place = Pick<LostWord, 'form' | 'left_context' | 'right_context'>

/** The lost words for places that the text does not have, each with the word that begins there, if exactly one does. */
export function lostWordsAt(project: Project, places: readonly Place[]): LostWord[] {
  const { corpus } = project
  const contexts = places.map(({ form, left_context: left, right_context: right }) => ({ form, left, right }))
  return wordsInPlaceOf(corpus, contexts).map((word, at) => ({
    reason: word < 0 ? 'unmatched' : 'displaced',
    source: word < 0 ? null : inDocument(project, word).document.sourceId,
    successor: corpus.wordIds[word] ?? null,
    form: places[at].form,
    left_context: places[at].left_context,
    right_context: places[at].right_context,
  }))
}

/** @returns A function that gives the id of our word for theirs, or else a lost word. */
function wordMatcher(
  project: Project,
  theirs: ColleaguesProject,
  documents: Versions[],
): (id: number) => number | LostWord {
  const { corpus, vocabulary } = project
  const text = theirs.wholeText
  const findTheirs = wordFinder(text)
  const versionsOfTheirs = new Map(documents.map((versions) => [versions.old, versions]))
  const theirLost = new Map(theirs.lostWords.map((row) => [row.word, row]))
  const locate = wordLocator(corpus, vocabulary)
  function match(id: number): number | LostWord {
    const number = findTheirs(id)
    if (number < 0) return matchLost(theirLost.get(id))
    const at = rangeHolding(text.documentStarts, number)
    const versions = versionsOfTheirs.get(text.documents[at])
    const word = number - text.documentStarts[at]
    if (versions) return versions.next.wordIds[versions.same.newOf[word]] ?? lostWordAt(versions, word)
    const place = placeOf(text, number)
    const { form, left: left_context, right: right_context } = place
    const lost = { reason: 'unmatched', source: null, successor: null, form, left_context, right_context } as const
    return corpus.wordIds[locate(place)] ?? lost
  }
  /** They have changed the word since they labelled it. We may still have it. */
  function matchLost(lost: LostWord | undefined): number | LostWord {
    const theirSuccessor = lost?.successor ? match(lost.successor) : null
    const successor = typeof theirSuccessor === 'number' ? theirSuccessor : (theirSuccessor?.successor ?? null)
    const word = project.findWord(successor ?? 0)
    const { reason = 'unmatched', form = '', left_context = '', right_context = '' } = lost ?? {}
    const isStillHere = typeof theirSuccessor !== 'number' && word >= 0 && placeOf(corpus, word).form === form
    if (successor && isStillHere) return successor
    const source = word < 0 ? null : inDocument(project, word).document.sourceId
    return { reason, source, successor, form, left_context, right_context }
  }
  return match
}

/** Inside an edit. @returns What became of their hand divisions, and whether any of their text is ours. */
export function mergeProject(
  project: Project,
  sender: Omit<Merge, 'documents' | 'wordFor' | 'successorFor'>,
): DivisionCounts & { readonly sharesText: boolean } {
  const { theirs, overwrites } = sender
  const counts = { taken: 0, waiting: 0 }
  const divisions = newDivisions(project, sender)
  const before = pairedDocuments(project, theirs.wholeText.documents)
  const position = new Map(project.wholeText.documents.map(({ id }, at) => [id, at]))
  for (const versions of divisions.length > 0 ? before : [])
    mergeDivisions(project, versions, divisions, overwrites, counts)
  const documents = before.map((versions) => {
    const next = project.wholeText.documents[position.get(versions.next.id) ?? -1]
    return next.id === versions.next.id ? versions : versionsOf(versions.old, next)
  })

  const match = wordMatcher(project, theirs, documents)
  const findLost = lostWordFinder(project)
  let hasMatch = false
  function wordFor(id: number): number {
    const found = match(id)
    hasMatch ||= typeof found === 'number'
    return typeof found === 'number' ? found : findLost(found)
  }
  function successorFor(id: number): number | null {
    const found = match(id)
    return typeof found === 'number' ? found : found.successor
  }
  const paired = new Set(documents.flatMap(({ old }) => (divisions.length > 0 ? Array.from(old.wordIds) : [])))
  for (const label of divisions.filter(({ word }) => !paired.has(word))) {
    const found = match(label.word)
    const lost = typeof found === 'number' ? lostWordOf(project, found) : found
    if (giveLabel(project, onWord(label.about, findLost(lost)), label, { how: 'merged' }) !== 'known') counts.waiting++
  }
  for (const kind of KINDS_OF_WORK) kind.whenMerged?.(project, { ...sender, documents, wordFor, successorFor })
  return { ...counts, sharesText: documents.length > 0 || hasMatch }
}

/** A place for a division that waits, at a word of the text. */
function lostWordOf(project: Project, id: number): LostWord {
  const { form, left, right } = placeOf(project.corpus, project.findWord(id))
  const source = inDocument(project, project.findWord(id)).document.sourceId
  return { reason: 'displaced', source, successor: id, form, left_context: left, right_context: right }
}
