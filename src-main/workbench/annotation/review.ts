// Finds what the user should look at again: flagged words, labels that may be wrong, and tags that are unused or missing.
import { z } from 'zod'
import { range } from '../../arrays'
import { type Attribute, ATTRIBUTES } from '../../corpus/attributes'
import { SHAPES } from '../../corpus/forms'
import { punctuationTags } from '../../corpus/tag-set'
import { inconsistentLabels } from '../../tagging/contexts'
import { isOwn, labelsByNumber, labelsInUse, tagLabelsOf } from '../../project/labels/in-use'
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
import { attributeIn } from './attributes'
import { requireWord } from './labelling'
import { signature } from './signing'
import { attribute, ofAttribute } from './values'

const MOST_SHOWN = 100
const MOST_CONTEXTS = 30

/** The ids of the tags that no label has yet. */
export function tagsWithoutExample(project: Project): number[] {
  const { tags } = project
  const labels = tagLabelsOf(project)
  const used = new Set(labels.ofWord.values())
  for (const tag of labels.ofForm.values()) used.add(tag)
  return tags.filter((_, position) => !used.has(position)).map(({ id }) => id)
}

/** A labelled punctuation mark shows that the user has a tag for punctuation, whatever its name. */
function needsPunctuationTag(project: Project): boolean {
  if (punctuationTags(project.tags).length > 0) return false
  const { corpus, gold } = project
  const labels = tagLabelsOf(project)
  const isPunctuation = (form: string): boolean => SHAPES.punctuation.test(form)
  const isMark = corpus.forms.map(isPunctuation)
  const marks = range(corpus.formOf.length).filter((word) => isMark[corpus.formOf[word]])
  const hasTag = (word: number): boolean => labels.ofWord.has(word) || gold[word] >= 0
  return marks.length > 0 && !marks.some(hasTag) && ![...labels.ofForm.keys()].some(isPunctuation)
}

const markedWords = (project: Project, about: Attribute = 'tag'): Set<number> =>
  new Set(
    project
      .rows('marks')
      .flatMap((mark) => (mark.about === about && isOwn(project, mark) ? project.findWord(mark.word) : [])),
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
    .filter(({ word }) => !checked.has(word) && tagLabelsOf(project).ofWord.has(word))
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

/** A form should have one lemma with each tag. Its other attributes should be the same between the same two words. */
const inconsistenciesOf = derived(
  (project: Project, about: Attribute, tagOf: Int16Array | undefined) => {
    const { vocabulary, corpus, findWord } = project
    return { words: labelsInUse(project, about).words, vocabulary, corpus, findWord, tagOf }
  },
  ({ words, vocabulary, corpus, findWord, tagOf }) =>
    inconsistentLabels(
      { formOf: vocabulary.formOf, sentenceStarts: corpus.sentenceStarts },
      labelsByNumber(findWord, { words, forms: [] }, (value) => value).ofWord,
      tagOf && ((word) => String(tagOf[word])),
    ),
  { keep: ATTRIBUTES.length },
)

export const reviewUseCases = {
  needsPunctuationTag: query(nothing, ({ project }) => needsPunctuationTag(project)),

  /** Forms that have different labels where one would be expected. A form is listed until the user changes or keeps them. */
  listInconsistencies: query(ofAttribute, async (session, { about }) => {
    const current = await currentTaggingOf(session)
    const { project, tagging } = current
    const marked = markedWords(project, about)
    const open = inconsistenciesOf(project, about, about === 'lemma' ? tagging.tagOf : undefined).filter((byValue) =>
      byValue.some((words) => !words.some((word) => marked.has(word))),
    )
    const { valueAt } = attributeIn(current, about)
    const groups = open.slice(0, MOST_CONTEXTS).map((byValue) =>
      byValue.map((words) => ({
        ...concordanceOf(current, [words[0]])[0],
        value: valueAt(words[0]) ?? '',
        words: words.map((word) => project.corpus.wordIds[word]),
      })),
    )
    return { total: open.length, groups }
  }),

  /** The words whose tag has changed since a person gave their features. */
  listOutdatedFeatures: query(nothing, async (session) => {
    const current = await currentTaggingOf(session)
    const { project, tagging } = current
    const outdated = labelsInUse(project, 'features').words.filter(({ word, for_tag }) => {
      const tag = tagging.tagOf[project.findWord(word)]
      return !!for_tag && tag >= 0 && tag !== project.tagPosition(for_tag)
    })
    const shown = outdated.slice(0, MOST_SHOWN)
    const lines = concordanceOf(
      current,
      shown.map(({ word }) => project.findWord(word)),
    )
    const earlierTagOf = (at: number): number | null =>
      project.tags[project.tagPosition(shown[at].for_tag ?? null)]?.id ?? null
    return { total: outdated.length, lines: lines.map((line, at) => ({ ...line, earlierTag: earlierTagOf(at) })) }
  }),

  /** Marks these words' labels as checked, so that Review does not list them again. Flagged words stay flagged. */
  keepLabels: useCase(z.object({ about: attribute, words: z.array(id).min(1) }), ({ project }, { about, words }) => {
    project.edit('Keep the labels as they are', () => {
      const marked = markedWords(project, about)
      const { annotator, at } = signature(project)
      for (const word of words.filter((own) => !marked.has(requireWord(project, own))))
        setMark(project, { about, word, annotator }, { mark: 'checked', note: '', at })
    })
  }),

  /** Of the labels that were listed as possible mistakes, those that the user has not yet changed or kept. */
  listUnsettled: query(z.array(z.object({ id, tag: id.nullable() })), ({ project }, listed) => {
    const marked = markedWords(project)
    return listed.flatMap(({ id, tag }) => {
      const word = project.findWord(id)
      return !marked.has(word) && tagLabelsOf(project).ofWord.get(word) === project.tagPosition(tag) ? id : []
    })
  }),

  listFlagged: query(nothing, async (session) => {
    const current = await currentTaggingOf(session)
    const { project } = current
    const flags = project
      .rows('marks')
      .flatMap(({ about, ...flag }) =>
        flag.mark === 'unsure' && about !== 'words' && project.findWord(flag.word) >= 0 ? { ...flag, about } : [],
      )
    flags.sort((a, b) => a.word - b.word)
    const lines = concordanceOf(
      current,
      flags.map(({ word }) => project.findWord(word)),
    )
    return lines.map((line, at) => ({
      ...line,
      note: flags[at].note,
      annotator: flags[at].annotator,
      about: flags[at].about,
    }))
  }),

  /** Labels that may be mistakes, and likely words for the tags without an example. It takes some seconds. */
  review: useCase(nothing, (session) => session.model.retrying(() => review(session))),
}
