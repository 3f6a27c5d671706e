// The splits and joins that people have made by hand. Neither the tokeniser nor a split rule may change them.
import { rangeHolding } from '../../arrays'
import { wordFinder } from '../../corpus/corpus'
import type { Corrections } from '../../corpus/keep-corrections'
import { derived } from '../../project/derived'
import { labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'

/** The corrections of each document that has any, by the document's id. */
export const correctionsOf = derived(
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
