// What can be exported besides the text.
import { placeOf } from '../../corpus/places'
import type { TaggedText } from '../../formats/tagged-text'
import {
  type ExportedLabel,
  labelRows,
  mappingRows,
  type ReviewedLabel,
  reviewRows,
} from '../../formats/tables/label-table'
import { splitRuleRows } from '../../formats/definitions/split-rule-file'
import type { Cell } from '../../formats/io/sheet'
import { lexiconRows } from '../../formats/tables/word-list'
import { labelsInUse } from '../../project/labels/in-use'
import type { Label } from '../../project/labels/rows'
import { waitingWork } from '../../project/labels/waiting'
import type { Project } from '../../project/project'
import { describeHeld } from '../../wording'
import { notTrained, type CurrentTagging } from '../model/current-tagging'
import { answeredWords } from '../annotation/answers'
import { nameOfValue } from '../annotation/values'
import { describeWaiting } from '../annotation/waiting-work'

/** Form labels come first, then word labels in the order of the text. The "answers" table has every annotator's answers. */
function labelsOf(project: Project, table: 'labels' | 'answers', most: number): ExportedLabel[] {
  const { corpus, findWord } = project
  const signed = ({ annotator, at, value, kind }: Label): ExportedLabel => ({
    annotator,
    kind: kind === 'accepted' || kind === 'ruling' ? kind : null,
    time: at,
    tag: nameOfValue(project, 'tag', value),
  })
  if (table === 'answers')
    return answeredWords(project, 'tag')
      .filter(({ word }) => word >= 0)
      .slice(0, most)
      .flatMap(({ word, lost, answers }) => {
        const was = lost && { form: lost.form, left: lost.left_context, right: lost.right_context }
        return answers.map((answer) => ({ ...signed(answer), ...placeOf(corpus, word), ...was }))
      })
  const { words, forms } = labelsInUse(project, 'tag')
  const ofWords = words
    .filter(({ word }) => findWord(word) >= 0)
    .sort((a, b) => findWord(a.word) - findWord(b.word))
    .slice(0, most)
    .map((row) => ({ ...signed(row), ...placeOf(corpus, findWord(row.word)) }))
  return [...forms.map((row) => ({ ...signed(row), form: row.form })), ...ofWords]
}

const labelsUnderReview = (project: Project, most: number): ReviewedLabel[] =>
  waitingWork(project)
    .slice(0, most)
    .map((item) => {
      const label = describeWaiting(project, item)
      const { about, kind, value, present } = label
      return {
        ...(label.word ??
          (label.isForEveryOccurrence ? { form: label.form } : { left: label.left, right: label.right })),
        reason: label.reason,
        by: label.annotator,
        was: label.form,
        held:
          item.kind === 'label' && about === 'tag'
            ? nameOfValue(project, about, value)
            : describeHeld({ about, kind, value }),
        present: present === null ? null : nameOfValue(project, about, present),
      }
    })

export const SIDE_TABLES = ['lexicon', 'mapping', 'labels', 'answers', 'review', 'split-rules'] as const

/** @param most How many rows a preview needs. */
export function sideTableRows(
  table: (typeof SIDE_TABLES)[number],
  { project, run }: CurrentTagging,
  tagged: TaggedText,
  most = Infinity,
): Cell[][] {
  if (table === 'lexicon') return lexiconRows(tagged)
  if (table === 'labels' || table === 'answers') return labelRows(labelsOf(project, table, most))
  if (table === 'review') return reviewRows(labelsUnderReview(project, most))
  if (table === 'split-rules') return splitRuleRows(project.settings.splitRules)
  if (!run) throw notTrained()
  return mappingRows(run.mapping.map((tag) => project.tags[tag]?.name ?? null))
}
