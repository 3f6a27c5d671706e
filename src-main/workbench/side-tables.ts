// What can be exported besides the text.
import { rangeHolding } from '../arrays'
import { formAt, sentenceOf } from '../corpus/corpus'
import type { TaggedText } from '../formats/format'
import { type ExportedLabel, labelRows, mappingRows } from '../formats/label-table'
import { lexiconRows } from '../formats/word-list'
import type { Cell } from '../formats/sheet'
import type { Row } from '../project/edits'
import type { Project } from '../project/project'
import { notTrained, type Situation } from './evidence'

function labelsOf(project: Project): ExportedLabel[] {
  const { corpus, tags, findWord } = project
  const signed = ({ annotator, at, tag }: Row<'word_labels'> | Row<'form_labels'>): Omit<ExportedLabel, 'form'> => ({
    annotator,
    time: at,
    tag: tags[project.tagPosition(tag)].name,
  })
  const ofWords = project.rows('word_labels').flatMap((row) => {
    const word = findWord(row.word)
    if (word < 0) return []
    const sentence = sentenceOf(corpus, word)
    const document = corpus.documents[rangeHolding(corpus.documentStarts, word)].name
    return {
      ...signed(row),
      document,
      sentence: sentence + 1,
      position: word - corpus.sentenceStarts[sentence] + 1,
      form: formAt(corpus, word),
    }
  })
  return [...project.rows('form_labels').map((row) => ({ ...signed(row), form: row.form })), ...ofWords]
}

export const SIDE_TABLES = ['lexicon', 'mapping', 'labels'] as const

export function sideTableRows(
  table: (typeof SIDE_TABLES)[number],
  { project, run }: Situation,
  tagged: TaggedText,
): Cell[][] {
  if (table === 'lexicon') return lexiconRows(tagged)
  if (table === 'labels') return labelRows(labelsOf(project))
  if (!run) throw notTrained()
  return mappingRows(run.mapping.map((tag) => project.tags[tag]?.name ?? null))
}
