// Each annotator's own value for a word, which is needed to measure agreement.
import type { Attribute } from '../../corpus/attributes'
import { lostWordsOf } from '../../project/labels/in-use'
import { isAnswer, type Label } from '../../project/labels/rows'
import type { Project } from '../../project/project'
import type { Row } from '../../project/tables'

export interface AnsweredWord {
  /** Its number in the corpus, or that of the word in its place, or −1. */
  readonly word: number
  /** Present if the word has changed. Its answers still count, so that no edit of the text moves the agreement. */
  readonly lost: Row<'lost_words'> | undefined
  /** Each annotator's first. */
  readonly answers: readonly Label[]
}

/** In the order of the text. */
export function answeredWords(project: Project, about: Attribute): AnsweredWord[] {
  const { findWord } = project
  const byWord = new Map<number, Label[]>()
  for (const label of project.labelsAbout(about)) {
    if (label.word === 0 || !isAnswer(label)) continue
    const answers = byWord.get(label.word) ?? []
    if (answers.every(({ annotator }) => annotator !== label.annotator)) byWord.set(label.word, [...answers, label])
  }
  return Array.from(byWord, ([id, answers]) => {
    const lost = lostWordsOf(project).get(id)
    return { word: findWord(lost ? (lost.successor ?? 0) : id), lost, answers }
  })
    .filter(({ word, lost }) => word >= 0 || lost)
    .sort((a, b) => a.word - b.word)
}
