// Adjudication: the user decides each value on which annotators disagree. That decision is called a ruling.
import { z } from 'zod'
import { type Attribute, type Value } from '../../corpus/attributes'
import { formAt } from '../../corpus/corpus'
import { labelsOn, usedAmong } from '../../project/labels/in-use'
import { isAnswer, onWord } from '../../project/labels/rows'
import { waitingWork } from '../../project/labels/waiting'
import type { Project } from '../../project/project'
import { currentTaggingOf } from '../model/current-tagging'
import { id, query, useCase } from '../use-case'
import { attributeIn } from './attributes'
import { requireWord, wordLabeller } from './labelling'
import { type Question, questionsOn } from './questions'
import { newAnswer } from './signing'
import { checkedValues, nameOfValue, someValues } from './values'
import { isDisputed } from './waiting-work'

export interface Dispute extends Question {
  /** It is the same as long as the dispute lasts. */
  readonly key: string
  readonly about: Attribute
  /** Each value that the word was given, with the names of those who gave it. Tags are ids. */
  readonly answers: readonly { readonly value: Value; readonly annotators: readonly string[] }[]
}

/** By key, in the order of the text: the numbers of the words that have a label which waits because another is in use. */
const disputesIn = (project: Project): Map<string, { about: Attribute; word: number }> =>
  new Map(
    waitingWork(project)
      .filter(isDisputed)
      .map(({ row, word }) => [
        `${row.about} ${project.corpus.wordIds[word]}`,
        { about: row.about as Attribute, word },
      ]),
  )

export const adjudicatingUseCases = {
  /** @param passed The keys of the disputes that the user has postponed. They come last, in this order. */
  listDisputes: query(
    z.object({ count: z.int().min(0).max(100), passed: z.array(z.string()).default([]) }),
    async (session, { count, passed }) => {
      const current = await currentTaggingOf(session)
      const { project } = current
      const all = [...disputesIn(project)]
      const chosen = all.sort(([a], [b]) => passed.indexOf(a) - passed.indexOf(b)).slice(0, count)
      const questions = questionsOn(
        current,
        chosen.map(([, { word }]) => word),
      )
      const disputes = chosen.map(([key, { about, word }], at): Dispute => {
        const labels = labelsOn(project, onWord(about, project.corpus.wordIds[word])).filter(
          (own) => isAnswer(own) || own.standing !== 'kept',
        )
        const value = attributeIn(current, about).valueAt(word)
        const given = [...(value === null ? [] : [usedAmong(labels) ?? { value, annotator: '' }]), ...labels]
        const answers = [...new Set(given.map((answer) => answer.value))].map((own) => ({
          value: own,
          annotators: [...new Set(given.flatMap((answer) => (answer.value === own ? answer.annotator : [])))],
        }))
        return { ...questions[at], key, about, answers }
      })
      return { total: all.length, disputes }
    },
  ),

  /** The ruling becomes the word's label. The annotators' answers stay as they were. */
  rule: useCase(z.object({ word: id, ...someValues }), (session, { word, ...given }) => {
    const { project } = session
    const form = formAt(project.corpus, requireWord(project, word))
    const [[about, value]] = checkedValues(project, given)
    if (value === null) return
    project.edit(`Rule that "${form}" is ${nameOfValue(project, about, value)}`, () =>
      wordLabeller(session, { how: 'ruling' })(about, word, { ...newAnswer(project), value }),
    )
  }),
}
