// Adjudication: the user decides the tag of each word on which annotators disagree. That decision is called a ruling.
import { z } from 'zod'
import { formAt } from '../../corpus/corpus'
import { labelsOn } from '../../project/labels/in-use'
import { isAnswer, onWord } from '../../project/labels/rows'
import { waitingWork } from '../../project/labels/waiting'
import { giveLabel } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { requireTag } from '../knowledge/tags'
import { currentTaggingOf } from '../model/current-tagging'
import { id, query, useCase } from '../use-case'
import { requireWord } from './labelling'
import { type Question, questionsOn } from './questions'
import { newAnswer } from './signing'

export interface Dispute extends Question {
  /** Each tag that the word was given, with the names of those who gave it. Tags are ids. */
  readonly answers: readonly { readonly tag: number; readonly annotators: readonly string[] }[]
}

/** The ids of the words that have a label which waits because another is in use, in the order of the text. */
export const disputedWords = (project: Project): Set<number> =>
  new Set(
    waitingWork(project).flatMap(({ kind, row, lost }) =>
      kind === 'label' && row.about === 'tag' && row.word !== 0 && !lost ? row.word : [],
    ),
  )

export const adjudicatingUseCases = {
  /** @param passed The ids of words that the user has postponed. They come last, in this order. */
  listDisputes: query(
    z.object({ count: z.int().min(0).max(100), passed: z.array(id).default([]) }),
    async (session, { count, passed }) => {
      const current = await currentTaggingOf(session)
      const { project } = current
      const disputed = disputedWords(project)
      const later = new Set(passed.filter((word) => disputed.has(word)))
      const words = [...[...disputed].filter((word) => !later.has(word)), ...later].slice(0, count)
      const disputes = questionsOn(current, words.map(project.findWord), 'votes').map((question): Dispute => {
        const { id, tag } = question.word
        const labels = labelsOn(project, onWord('tag', id)).filter((own) => isAnswer(own) || own.standing !== 'kept')
        const inUse = labels.find(({ standing }) => standing === 'used') ?? { value: tag, annotator: '' }
        const given = [...(tag === null ? [] : [inUse]), ...labels]
        const answers = [...new Set(given.map(({ value }) => Number(value)))].map((own) => ({
          tag: own,
          annotators: [...new Set(given.flatMap((answer) => (answer.value === own ? answer.annotator : [])))],
        }))
        return { ...question, answers }
      })
      return { total: disputed.size, disputes }
    },
  ),

  /** The ruling becomes the word's label. The annotators' answers stay as they were. */
  rule: useCase(z.object({ word: id, tag: id }), ({ project }, { word, tag }) => {
    const form = formAt(project.corpus, requireWord(project, word))
    project.edit(`Rule that "${form}" is ${requireTag(project, tag).name}`, () => {
      giveLabel(project, onWord('tag', word), { ...newAnswer(project), value: tag }, { how: 'ruling' })
    })
  }),
}
