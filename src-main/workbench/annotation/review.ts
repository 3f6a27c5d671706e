// Finds what the user should look at again: flagged words, labels that may be wrong, and tags that are unused or missing.
import { z } from 'zod'
import { range } from '../../arrays'
import { SHAPES } from '../../corpus/forms'
import { punctuationTags } from '../../corpus/tag-set'
import { inconsistentLabels } from '../../tagging/contexts'
import { isOwn } from '../../project/labels/in-use'
import { setMark } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { id, nothing, query, useCase } from '../use-case'
import { currentTaggingOf, requireRun } from '../model/current-tagging'
import { type ConcordanceLine, concordanceOf } from '../text/word-views'
import { derived } from '../../project/derived'
import { SharedWork } from '../../jobs/shared-work'
import type { TrainingData } from '../../learner/training-data'
import type { BackgroundLearner } from '../model/background-learner'
import type { Session } from '../session'
import { requireWord } from './labelling'
import { signature } from './signing'

const MOST_SHOWN = 100
const MOST_CONTEXTS = 30

/** The ids of the tags that no label has yet. */
export function tagsWithoutExample({ labels, tags }: Project): number[] {
  const used = new Set(labels.ofWord.values())
  for (const tag of labels.ofForm.values()) used.add(tag)
  return tags.filter((_, position) => !used.has(position)).map(({ id }) => id)
}

/** A labelled punctuation mark shows that the user has a tag for punctuation, whatever its name. */
function needsPunctuationTag(project: Project): boolean {
  if (punctuationTags(project.tags).length > 0) return false
  const { corpus, labels, gold } = project
  const isPunctuation = (form: string): boolean => SHAPES.punctuation.test(form)
  const isMark = corpus.forms.map(isPunctuation)
  const marks = range(corpus.formOf.length).filter((word) => isMark[corpus.formOf[word]])
  const hasTag = (word: number): boolean => labels.ofWord.has(word) || gold[word] >= 0
  return marks.length > 0 && !marks.some(hasTag) && ![...labels.ofForm.keys()].some(isPunctuation)
}

const markedWords = (project: Project): Set<number> =>
  new Set(
    project
      .rows('marks')
      .flatMap((mark) => (mark.about === 'tag' && isOwn(project, mark) ? project.findWord(mark.word) : [])),
  )

const reviewOf = derived(
  (learner: BackgroundLearner, trainingData: TrainingData) => ({ learner, trainingData }),
  ({ learner, trainingData }) => new SharedWork(() => learner.perform('review', trainingData, {})),
)

export interface Review {
  /** Tags are ids. */
  readonly mistakes: readonly (ConcordanceLine & { readonly suggestion: number })[]
  readonly missing: readonly { readonly tag: number; readonly candidates: readonly ConcordanceLine[] }[]
}

/** Null while the learner is switched off. */
async function review(session: Session): Promise<Review | null> {
  const current = requireRun(await currentTaggingOf(session))
  const { project, run, backgroundLearner } = current
  if (!backgroundLearner) return null
  const { corpus, tags } = project
  const { mistakes, missing } = await reviewOf(backgroundLearner, run.trainingData).obtain()
  if (project.corpus !== corpus || project.tags !== tags) return review(session)
  const checked = markedWords(project)
  const doubted = mistakes
    .filter(({ word }) => !checked.has(word) && project.labels.ofWord.has(word))
    .slice(0, MOST_SHOWN)
  return {
    mistakes: concordanceOf(
      current,
      doubted.map(({ word }) => word),
    ).map((line, at) => ({ ...line, suggestion: tags[doubted[at].suggestion.tag].id })),
    missing: missing.map(({ tag, candidates, isGuess }) => ({
      tag: tags[tag].id,
      candidates: isGuess ? [] : concordanceOf(current, candidates),
    })),
  }
}

const inconsistenciesOf = derived(
  ({ labels, vocabulary, corpus }: Project) => ({ labels, vocabulary, corpus }),
  ({ labels, vocabulary, corpus }) =>
    inconsistentLabels({ formOf: vocabulary.formOf, sentenceStarts: corpus.sentenceStarts }, labels.ofWord),
)

export const reviewUseCases = {
  needsPunctuationTag: query(nothing, ({ project }) => needsPunctuationTag(project)),

  /** Forms that have different labels between the same two words. A form is listed until the user changes or keeps them. */
  listInconsistencies: query(nothing, async (session) => {
    const current = await currentTaggingOf(session)
    const { corpus, labels, tags } = current.project
    const marked = markedWords(current.project)
    const open = inconsistenciesOf(current.project).filter((byTag) =>
      byTag.some((words) => !words.some((word) => marked.has(word))),
    )
    const groups = open.slice(0, MOST_CONTEXTS).map((byTag) =>
      byTag.map((words) => ({
        ...concordanceOf(current, [words[0]])[0],
        tag: tags[labels.ofWord.get(words[0]) ?? -1].id,
        words: words.map((word) => corpus.wordIds[word]),
      })),
    )
    return { total: open.length, groups }
  }),

  /** Marks these words' labels as checked, so that Review does not list them again. Flagged words stay flagged. */
  keepLabels: useCase(z.object({ words: z.array(id).min(1) }), ({ project }, { words }) => {
    project.edit('Keep the labels as they are', () => {
      const marked = markedWords(project)
      const { annotator, at } = signature(project)
      for (const word of words.filter((own) => !marked.has(requireWord(project, own))))
        setMark(project, { about: 'tag', word, annotator }, { mark: 'checked', note: '', at })
    })
  }),

  /** Of the labels that were listed as possible mistakes, those that the user has not yet changed or kept. */
  listUnsettled: query(z.array(z.object({ id, tag: id.nullable() })), ({ project }, listed) => {
    const marked = markedWords(project)
    return listed.flatMap(({ id, tag }) => {
      const word = project.findWord(id)
      return !marked.has(word) && project.labels.ofWord.get(word) === project.tagPosition(tag) ? id : []
    })
  }),

  listFlagged: query(nothing, async (session) => {
    const current = await currentTaggingOf(session)
    const { project } = current
    const flags = project.rows('marks').filter(({ word, mark }) => mark === 'unsure' && project.findWord(word) >= 0)
    flags.sort((a, b) => a.word - b.word)
    const lines = concordanceOf(
      current,
      flags.map(({ word }) => project.findWord(word)),
    )
    return lines.map((line, at) => ({ ...line, note: flags[at].note, annotator: flags[at].annotator }))
  }),

  /** Labels that may be mistakes, and likely words for the tags without an example. It takes some seconds. */
  review: useCase(nothing, (session) => session.model.retrying(() => review(session))),
}
