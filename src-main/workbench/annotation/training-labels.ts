// Chooses the labels that the learner is trained on. They include hidden labels, and only some of the accepted tags.
import type { Labels } from '../../corpus/labels'
import { derived } from '../../project/derived'
import { labelsByNumber, labelsInUse, tagLabelsOf } from '../../project/labels/in-use'
import type { Label } from '../../project/labels/rows'
import type { Project } from '../../project/project'
import { worthLearning } from '../../tagging/proofreading'

const isAccepted = ({ kind, decision }: Label): boolean =>
  kind === 'accepted' || (kind === 'hidden' && decision === null)

/** Every tag that a person chose, hidden or not, and a selection of those that were accepted in proofreading. */
export const trainingLabelsOf = derived(
  (project: Project) => {
    const { tagOrder, findWord, vocabulary } = project
    const labels = tagLabelsOf(project)
    const { words, forms, hidden } = labelsInUse(project, 'tag')
    return { tagOrder, findWord, vocabulary, labels, words, forms, hidden }
  },
  ({ tagOrder, findWord, vocabulary, labels, words, forms, hidden }): Labels => {
    if (hidden.length === 0 && !words.some(isAccepted)) return labels
    const positionOf = (tag: Label['value']): number => tagOrder.get(Number(tag)) ?? -1
    const all = [...hidden, ...words].filter(({ word }) => findWord(word) >= 0)
    const accepted = all.filter(isAccepted).sort((a, b) => (a.decision ?? 0) - (b.decision ?? 0))
    const numbered = (rows: readonly Label[]): [number, number][] =>
      rows.map(({ word, value }) => [findWord(word), positionOf(value)])
    const chosen = worthLearning(
      numbered(accepted),
      numbered(all.filter((label) => !isAccepted(label))),
      vocabulary.formOf,
    )
    const isChosen = new Set(chosen.map(([word]) => word))
    const learned = all.filter((label) => !isAccepted(label) || isChosen.has(findWord(label.word)))
    return labelsByNumber(findWord, { words: learned, forms }, positionOf)
  },
)
