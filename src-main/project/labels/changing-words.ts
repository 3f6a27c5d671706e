// The one path by which the words of the text change. People's work follows them, or waits in Review.
import { rangeHolding } from '../../arrays'
import { ATTRIBUTES } from '../../corpus/attributes'
import { carryOver, sentenceIdsAfter, successionByIds } from '../../corpus/carry-over'
import type { Document } from '../../corpus/corpus'
import { changedStretches } from '../../corpus/differences'
import { type HandDivisions, withHandDivisions, wordAtOffset } from '../../corpus/hand-divisions'
import { checkWordCount } from '../../corpus/tokenise'
import type { TokenisedText } from '../../corpus/tokenised-text'
import { InputError } from '../../errors'
import { type StoredDocument, storeRedivision } from '../documents'
import { carryGold } from '../gold'
import type { Project } from '../project'
import { dropDecodedStates } from '../runs'
import { labelsOn } from './in-use'
import type { Loss, Versions } from './kind-of-work'
import { KINDS_OF_WORK } from './kinds'
import { lostWordAt } from './lost-words'
import { onWord, type Statement } from './rows'
import type { Arrival } from './settling'
import { changeLabels, giveLabel, setLostWord } from './writing'

export function documentHasChanged(): never {
  const cause = 'That document has changed in the meantime.'
  throw new InputError({ code: 'unknown-document', cause, remedy: 'Check it, and try again.' })
}

export interface DocumentChange {
  readonly old: StoredDocument
  readonly next: TokenisedText
  /** Stores the new version, and returns its id. By default it is another division of the same source. */
  readonly store?: (document: Document & Pick<StoredDocument, 'sentenceIds'>) => number
  readonly reading?: StoredDocument['reading']
}

/** How many labels in use would wait in Review without these words. @param isLost Takes a word's id. */
export function countDisplaced(project: Project, isLost: (word: number) => boolean): number {
  const labels = ATTRIBUTES.flatMap((about) => project.labelsAbout(about))
  return labels.filter(({ word, standing }) => standing === 'used' && isLost(word)).length
}

function storedVersions(project: Project, { old, next, store, reading = old.reading }: DocumentChange): Versions {
  const { database } = project
  const document = carryOver(old, next, (count) => database.takeIds('word', count))
  const succession = successionByIds(old, document)
  const sentenceIds = sentenceIdsAfter(succession, old.sentenceIds, (count) => database.takeIds('sentence', count))
  const whole = { ...document, sentenceIds }
  const id = store ? store(whole) : storeRedivision(database, old, whole, reading)
  const { source } = database.one<{ source: number }>('SELECT source FROM documents WHERE id = ?', id)
  return { ...succession, old, next: { ...old, ...whole, id, sourceId: source } }
}

/**
 * Inside an edit: puts new versions of documents in place of the old.
 * @returns The new versions, and how many labels were in use on words that are gone.
 */
export function changeWords(
  project: Project,
  changes: readonly DocumentChange[],
): { documents: StoredDocument[]; displaced: number } {
  const { database } = project
  const rows = new Map(project.rows('corpus').map((row) => [row.document, row]))
  const gain = changes.reduce((count, { old, next }) => count + next.starts.length - old.starts.length, 0)
  checkWordCount(project.wholeText.formOf.length + gain)
  const losses = new Map<number, Loss>()
  const documents = changes.map((change) => {
    const row = rows.get(change.old.id) ?? documentHasChanged()
    const versions = storedVersions(project, change)
    const { old, next, same, successorOf } = versions
    for (let word = 0; word < old.wordIds.length; word++)
      if (same.newOf[word] < 0)
        losses.set(old.wordIds[word], { versions, word, successor: next.wordIds[successorOf[word]] ?? null })
    carryGold(database, old, next)
    project.write([{ table: 'corpus', key: row, values: { ...row, document: next.id } }])
    return versions
  })
  dropDecodedStates(
    database,
    changes.map(({ old }) => old.id),
  )
  const displaced = countDisplaced(project, (word) => losses.has(word))
  function remember(id: number): void {
    const loss = losses.get(id)
    if (loss) setLostWord(project, id, lostWordAt(loss.versions, loss.word))
  }
  for (const kind of KINDS_OF_WORK) kind.whenWordsChange?.(project, { documents, losses, remember })
  return { documents: documents.map(({ next }) => next), displaced }
}

/** The numbers of the words whose tokens overlap this span. */
export function wordsUnder(source: TokenisedText, { start, end }: { start: number; end: number }): number[] {
  const words: number[] = []
  for (let word = wordAtOffset(source, start); source.starts[word] < end; word++)
    if (source.ends[word] > start) words.push(word)
  return words
}

/** Who divided a token or a sentence. */
export type Divider = Omit<Statement, 'value'>

export interface SignedDivisions {
  readonly tokens?: readonly (HandDivisions['tokens'][number] & { readonly by: Divider })[]
  readonly openings?: readonly { readonly start: number; readonly opens: boolean; readonly by: Divider }[]
}

/**
 * Inside an edit: divides tokens and sentences as people said, and labels them so that nothing automatic changes them. A
 * token that already has these words only gets its label.
 * @returns The document as it is now, and how many labels were in use on words that are gone.
 */
export function divideByHand(
  project: Project,
  old: StoredDocument,
  { tokens = [], openings = [] }: SignedDivisions,
  arrival: Arrival = { how: 'by hand' },
): { document: StoredDocument; displaced: number } {
  // The earlier divisions of these tokens are settled by the new ones, and so must not wait in Review.
  const earlier = tokens.map((token) =>
    wordsUnder(old, token).flatMap((word) => {
      const target = onWord('words', old.wordIds[word])
      const labels = labelsOn(project, target)
      changeLabels(project, target, () => [])
      return labels
    }),
  )
  const next = withHandDivisions(old, { tokens, openings: new Map(openings.map((own) => [own.start, own.opens])) })
  const { documents, displaced } = changeWords(
    project,
    changedStretches(old, next, 1).map(() => ({ old, next })),
  )
  const document = documents.at(0) ?? old
  const idAt = (start: number): number => document.wordIds[wordAtOffset(document, start)]
  tokens.forEach(({ start, words, by }, at) => {
    const target = onWord('words', idAt(start))
    changeLabels(project, target, (there) => [
      ...there,
      ...earlier[at].map((own) => ({ ...own, standing: 'kept' as const })),
    ])
    giveLabel(project, target, { ...by, value: words.join(' ') }, arrival)
  })
  for (const { start, opens, by } of openings)
    giveLabel(project, onWord('opening', idAt(start)), { ...by, value: Number(opens) }, arrival)
  return { document, displaced }
}

/** Inside an edit, when the user asks for it: nothing in these documents counts as divided by hand any longer. */
export function forgetHandDivisions(project: Project, documents: readonly StoredDocument[]): void {
  const words = new Set(documents.flatMap(({ wordIds }) => Array.from(wordIds)))
  for (const label of [...project.labelsAbout('words'), ...project.labelsAbout('opening')])
    if (words.has(label.word)) changeLabels(project, label, () => [])
}

/** The document that has a word of the corpus, and the word's number in it. */
export function inDocument({ corpus }: Project, word: number): { document: StoredDocument; word: number } {
  const at = rangeHolding(corpus.documentStarts, word)
  return { document: corpus.documents[at], word: word - corpus.documentStarts[at] }
}
