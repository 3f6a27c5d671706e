// Measures how well annotators agree, within one project or between their files.
import { z } from 'zod'
import { range } from '../../arrays'
import type { Attribute, Value } from '../../corpus/attributes'
import { formAt, sentenceOf } from '../../corpus/corpus'
import { folded, normalised, UNKNOWN_LANGUAGE } from '../../corpus/forms'
import { InputError, type Place } from '../../errors'
import { type Agreement, agreementOf } from '../../evaluation/agreement'
import type { LabelRow } from '../../formats/tables/label-table'
import type { Project } from '../../project/project'
import type { Share } from '../../project/shares'
import { type AnsweredWord, answeredWords } from '../annotation/answers'
import { readTableOrProject } from '../annotation/colleagues-work'
import { valueInRow } from '../annotation/label-rows'
import { concerns, mergedProgress, wordsOfShare, worksIn } from '../annotation/shares'
import { attribute, nameOfValue, ofAttribute } from '../annotation/values'
import { currentTaggingOf } from '../model/current-tagging'
import { readingOptions } from '../text/reading-files'
import { concordanceOf } from '../text/word-views'
import { id, nothing, page, path, query, useCase } from '../use-case'

interface ComparedAnswer extends Place {
  /** Its sentence and position. */
  readonly word: string
  readonly form?: string
  readonly annotator: string
  readonly tag: string
  readonly isAccepted: boolean
  /** How the word was chosen, if it was shared out. */
  readonly choice?: Share['choice']
}

export interface AgreementReport extends Agreement {
  /** How many of the words were shared out at random, as hard ones, or not at all. */
  readonly chosen: Readonly<Record<Share['choice'] | 'otherwise', number>>
  /** How many of the words have an answer that was only accepted in proofreading. */
  readonly accepted: number
}

/**
 * The answers to compare. If a word was shared out, only the annotators who were given it count, because other people's
 * labels on it are not part of that sample.
 */
function comparable(project: Project, about: Attribute): (AnsweredWord & { choice?: Share['choice'] })[] {
  const { shares, ownShare } = project.settings
  const sharesOf = new Map<number, Share[]>()
  for (const share of (ownShare ? [ownShare] : shares).filter((own) => concerns(own, about)))
    for (const word of wordsOfShare(project, share)) if (!sharesOf.get(word)?.push(share)) sharesOf.set(word, [share])
  return answeredWords(project, about).map((answered) => {
    const own = sharesOf.get(answered.word)
    const wasGiven = (name: string): boolean => !own || !!ownShare || own.some((share) => worksIn(share, name))
    const answers = answered.answers.filter(({ annotator }) => wasGiven(annotator))
    return { ...answered, answers, choice: own?.at(-1)?.choice }
  })
}

function answersInProject(project: Project, about: Attribute): ComparedAnswer[] {
  const { corpus } = project
  return comparable(project, about).flatMap(({ word, lost, answers, choice }) => {
    const sentence = sentenceOf(corpus, word)
    const place = lost
      ? `lost ${lost.word}`
      : `${word - corpus.sentenceStarts[sentence] + 1} of sentence ${sentence + 1}`
    return answers.map(({ annotator, value, kind }) => ({
      word: place,
      form: lost ? undefined : formAt(corpus, word),
      annotator,
      choice,
      tag: nameOfValue(project, about, value),
      isAccepted: kind === 'accepted',
    }))
  })
}

function answersInTable(rows: readonly LabelRow[], about: Attribute, file: string): ComparedAnswer[] {
  const forms = new Map<string, string>()
  return rows.flatMap((row) => {
    const { target, line, annotator, kind, isGuess } = row
    if (annotator === undefined) {
      const cause = 'The table does not say whose labels it holds.'
      throw new InputError({ code: 'malformed-file', file, cause, remedy: 'Give it a column named "annotator".' })
    }
    const tag = about === 'tag' ? !isGuess && row.tag : valueInRow(row, about, new Map(), file)?.toString()
    if (target.kind !== 'word' || kind === 'ruling' || !tag) return []
    const place = `${target.position} of sentence ${target.sentence}`
    const form = caseless(target.form ?? '')
    if (!forms.has(place)) forms.set(place, form)
    // The answers on a word that has changed are exported at the place of the new word.
    const word = forms.get(place) === form ? place : `${place}, "${form}",`
    return { word, form: target.form, annotator, tag, isAccepted: kind === 'accepted', line }
  })
}

const caseless = (text: string): string => folded(text, UNKNOWN_LANGUAGE)

/** @returns A function that gives each tag one spelling. `noun` and `NOUN` are one tag, unless one annotator uses both. */
function tagSpeller(answers: readonly ComparedAnswer[]): (tag: string) => string {
  const [first, own, distinct] = [new Map<string, string>(), new Map<string, string>(), new Set<string>()]
  for (const { annotator, tag } of answers) {
    const [key, spelling] = [caseless(tag), normalised(tag)]
    if (!first.has(key)) first.set(key, spelling)
    if ((own.get(`${annotator}\n${key}`) ?? spelling) !== spelling) distinct.add(key)
    own.set(`${annotator}\n${key}`, spelling)
  }
  return (tag) => (distinct.has(caseless(tag)) ? normalised(tag) : (first.get(caseless(tag)) ?? tag))
}

/** An annotator's later answer for a word takes the place of their earlier one. */
function reportOn(answers: readonly ComparedAnswer[]): AgreementReport {
  const byWord = new Map<string, Map<string, ComparedAnswer>>()
  const names = new Map(answers.toReversed().map(({ annotator }) => [caseless(annotator), normalised(annotator)]))
  for (const answer of answers) {
    const { word, form, file, line } = answer
    const own = byWord.get(word) ?? new Map<string, ComparedAnswer>()
    const other = [...own.values()].find((earlier) => form && earlier.form && caseless(earlier.form) !== caseless(form))
    if (other) {
      const cause = `Word ${word} is "${form}" here, but "${other.form}" in ${other.file}.`
      const remedy = 'Compare labels of the same text, or import them all into one project first.'
      throw new InputError({ code: 'form-mismatch', file, line, cause, remedy })
    }
    byWord.set(word, own.set(names.get(caseless(answer.annotator)) ?? '', answer))
  }
  const words = [...byWord.values()].filter(({ size }) => size > 1)
  const count = (test: (answer: ComparedAnswer) => boolean): number =>
    words.filter((own) => [...own.values()].some(test)).length
  const [random, hard] = (['random', 'hard'] as const).map((wanted) => count(({ choice }) => choice === wanted))
  return {
    ...agreementOf(words.map((own) => new Map(Array.from(own, ([name, { tag }]) => [name, tag])))),
    chosen: { random, hard, otherwise: words.length - count(({ choice }) => !!choice) },
    accepted: count(({ isAccepted }) => isAccepted),
  }
}

/** The words that both annotators have answered, each with their two values. */
function answersOfPair(
  project: Project,
  { about, annotators }: z.output<typeof pair>,
): { word: number; values: Value[] }[] {
  return comparable(project, about).flatMap(({ word, answers }) => {
    const values = annotators.flatMap(
      (name) => answers.find(({ annotator }) => caseless(annotator) === caseless(name))?.value ?? [],
    )
    return values.length === 2 ? { word, values } : []
  })
}

const pair = z.object({ about: attribute, annotators: z.array(z.string()).length(2).readonly() })

export const agreementUseCases = {
  listShares: query(nothing, ({ project }) => mergedProgress(project)),
  agreement: query(ofAttribute, ({ project }, { about }) => reportOn(answersInProject(project, about))),

  /** The first annotator's tags are the rows. Tags are ids, and only those that either has used are listed. */
  agreementMatrix: query(pair.omit({ about: true }), ({ project }, { annotators }) => {
    const words = answersOfPair(project, { about: 'tag', annotators })
    const used = new Set(words.flatMap(({ values }) => values))
    const tags = project.tags.map((tag) => tag.id).filter((tag) => used.has(tag))
    const counts = tags.map(() => range(tags.length).fill(0))
    for (const { values } of words) counts[tags.indexOf(Number(values[0]))][tags.indexOf(Number(values[1]))]++
    return { tags, counts }
  }),

  /** @param tags Those of one cell of that matrix. Without them, the words on which the two differ are listed. */
  listAgreementWords: query(
    pair.extend({ tags: z.array(id).length(2).optional(), ...page }),
    async (session, { tags, first, count, ...compared }) => {
      const current = await currentTaggingOf(session)
      const words = answersOfPair(current.project, compared).filter(({ values }) =>
        tags ? values.join() === tags.join() : values[0] !== values[1],
      )
      const shown = words.slice(first, first + count).filter(({ word }) => word >= 0)
      const lines = concordanceOf(
        current,
        shown.map(({ word }) => word),
      )
      return { total: words.length, lines: lines.map((line, at) => ({ ...line, answers: shown[at].values })) }
    },
  ),
}

export const agreementFileUseCases = {
  /** The files are label tables or projects. If there are several, a label without an annotator gets its file's name. */
  agreementOfFiles: useCase(
    z.object({ about: attribute, files: z.array(path).min(1).readonly(), encoding: readingOptions.shape.encoding }),
    async (session, { about, files, encoding }) => {
      const parts: ComparedAnswer[][] = []
      for (const file of files) {
        const readers = {
          ofTable: (rows: LabelRow[]) => answersInTable(rows, about, file),
          ofProject: (project: Project) => answersInProject(project, about),
        }
        const own = await readTableOrProject(session, { file, encoding }, readers)
        parts.push(
          own.map((answer) => ({ ...answer, file, annotator: answer.annotator || (files.length > 1 ? file : '') })),
        )
      }
      const answers = parts.flat()
      const spelled = about === 'tag' ? tagSpeller(answers) : normalised
      return reportOn(answers.map((answer) => ({ ...answer, tag: spelled(answer.tag) })))
    },
  ),
}
