// What can be exported besides the text.
import { grouped } from '../../arrays'
import { type Attribute, ATTRIBUTES } from '../../corpus/attributes'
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
import type { Row } from '../../project/tables'
import { describeHeld } from '../../wording'
import { notTrained, type CurrentTagging } from '../model/current-tagging'
import { answeredWords } from '../annotation/answers'
import { nameOfValue } from '../annotation/values'
import { describeWaiting } from '../annotation/waiting-work'

/** A label, with the number of its word, or −1 for a form. */
type PlacedLabel = { label: Label; word: number; lost?: Row<'lost_words'> }

function labelsAbout(project: Project, about: Attribute, table: 'labels' | 'answers'): PlacedLabel[] {
  if (table === 'answers')
    return answeredWords(project, about).flatMap(({ word, lost, answers }) =>
      word < 0 ? [] : answers.map((label) => ({ label, word, lost })),
    )
  const { words, forms } = labelsInUse(project, about)
  const ofWords = words.map((label) => ({ label, word: project.findWord(label.word) })).filter(({ word }) => word >= 0)
  return [...forms.map((label) => ({ label, word: -1 })), ...ofWords]
}

/**
 * Form labels come first, then word labels in the order of the text. What one person said of one word at one time is one
 * row. The "answers" table has every annotator's answers.
 */
function labelsOf(project: Project, table: 'labels' | 'answers', most: number): ExportedLabel[] {
  const labels = ATTRIBUTES.flatMap((about) => labelsAbout(project, about, table)).sort((a, b) => a.word - b.word)
  const rows = grouped(labels.slice(0, most), ({ label }) =>
    [label.word, label.form, label.annotator, label.at, label.kind].join('\n'),
  )
  return Array.from(rows.values(), (own): ExportedLabel => {
    const [{ label, word, lost }] = own
    const { annotator, at: time, kind } = label
    return {
      annotator,
      time,
      kind: kind === 'accepted' || kind === 'ruling' ? kind : null,
      ...(word < 0 ? { form: label.form } : placeOf(project.corpus, word)),
      ...(lost && { form: lost.form, left: lost.left_context, right: lost.right_context }),
      ...Object.fromEntries(own.map(({ label: { about, value } }) => [about, nameOfValue(project, about, value)])),
    }
  })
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
        about,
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
