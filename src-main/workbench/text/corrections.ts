// The splits and joins that people have made by hand. Neither the tokeniser nor a split rule may change them.
import { rangeHolding } from '../../arrays'
import { wordFinder } from '../../corpus/corpus'
import { wordAtOffset } from '../../corpus/hand-divisions'
import { type Corrections, NO_CORRECTIONS } from '../../corpus/keep-corrections'
import { splitKeyOf } from '../../corpus/speller'
import { tokenIn } from '../../corpus/tokenised-text'
import { derived } from '../../project/derived'
import type { StoredDocument } from '../../project/documents'
import { labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { kindOf, mayHaveLearned, protectedTokensOf, withEverywhereRules } from './material'

/** The corrections of each document that has any, by the document's id. */
const correctionsOf = derived(
  (project: Project) => ({
    corpus: project.wholeText,
    words: labelsInUse(project, 'words').words,
    openings: labelsInUse(project, 'opening').words,
  }),
  ({ corpus: { documents, documentStarts, wordIds }, ...labels }): ReadonlyMap<number, Corrections> => {
    const byDocument = new Map<number, { words: number[]; openings: number[] }>()
    const findWord = labels.words.length + labels.openings.length > 0 ? wordFinder({ wordIds }) : () => -1
    for (const kind of ['words', 'openings'] as const)
      for (const word of labels[kind].map((label) => findWord(label.word)).filter((own) => own >= 0)) {
        const at = rangeHolding(documentStarts, word)
        const own = byDocument.get(documents[at].id) ?? { words: [], openings: [] }
        byDocument.set(documents[at].id, own)
        own[kind].push(word - documentStarts[at])
      }
    return byDocument
  },
)

/**
 * What a new version of a document keeps of the old one's division. The learner must not change a token that has work on it.
 * @param isRaw Whether the learner divides the new version.
 */
export function correctionsToKeep(project: Project, old: StoredDocument, isRaw: boolean): Corrections | undefined {
  const byHand = correctionsOf(project).get(old.id)
  if (!isRaw || kindOf(old) !== 'raw' || !mayHaveLearned(project)) return byHand
  const starts = protectedTokensOf(project).get(old.id) ?? []
  return { words: Array.from(starts, (start) => wordAtOffset(old, start)), openings: byHand?.openings ?? [] }
}

/**
 * What dividing a document again must keep. Dividing a token everywhere has left out the places with work on them, and they
 * stay as they are.
 */
export function correctionsAndExceptions(project: Project, document: StoredDocument): Corrections {
  const { words, openings } = correctionsOf(project).get(document.id) ?? NO_CORRECTIONS
  const { language } = project.settings
  const given = new Set(withEverywhereRules(project, []).map(({ token }) => splitKeyOf(token, language)))
  const starts = given.size > 0 ? protectedTokensOf(project).get(document.id) : undefined
  const exceptions = Array.from(starts ?? [], (start) => wordAtOffset(document, start)).filter((word) =>
    given.has(splitKeyOf(tokenIn(document, word), language)),
  )
  return { words: [...words, ...exceptions], openings }
}
