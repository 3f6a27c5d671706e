// The words and sentences in each annotator's share of the work, and how many of them are done.
import type { Attribute } from '../../corpus/attributes'
import { checksOf, lostWordsOf, valuesGiven, wordsIn } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import type { Share } from '../../project/shares'

/** The numbers of its words, for a share of questions, or else of its sentences. */
export const itemsOfShare = (project: Project, { unit, items }: Share): number[] =>
  items.map(unit === 'questions' ? project.findWord : project.findSentence).filter((item) => item >= 0)

/** The numbers of all the words that its annotator is to label. */
export const wordsOfShare = (project: Project, share: Share): number[] =>
  share.unit === 'questions'
    ? itemsOfShare(project, share)
    : itemsOfShare(project, share).flatMap((sentence) => wordsIn(project.corpus, sentence))

export const concerns = ({ unit, about: own = 'tag' }: Share, about: Attribute): boolean =>
  unit === 'sentences' || own === about

/** The words that this file's annotator is to be asked about, if it is a share of questions. */
export function sharedQuestions(project: Project, about: Attribute): number[] | undefined {
  const { ownShare } = project.settings
  return ownShare?.unit === 'questions' && concerns(ownShare, about) ? itemsOfShare(project, ownShare) : undefined
}

export const worksIn = ({ annotator, otherNames = [] }: Share, name: string): boolean =>
  name === annotator || otherNames.includes(name)

export interface ShareProgress extends Pick<Share, 'annotator' | 'unit' | 'choice'> {
  readonly about: Attribute
  readonly size: number
  readonly done: number
}

/** @param isDone Takes the number of a word, for a share of questions, or else of a sentence. */
function progressOf(project: Project, share: Share, isDone: (item: number) => boolean): ShareProgress {
  const { annotator, unit, choice, about = 'tag' } = share
  const items = itemsOfShare(project, share)
  return { annotator, unit, choice, about, size: items.length, done: items.filter(isDone).length }
}

/** Null unless this file is an annotator's share. A skipped or flagged question counts as done. */
export function ownProgress(project: Project): ShareProgress | null {
  const { ownShare } = project.settings
  if (!ownShare) return null
  const marked = new Set(project.rows('marks').map(({ word }) => project.findWord(word)))
  const { ofWord } = valuesGiven(project, ownShare.about ?? 'tag')
  return progressOf(project, ownShare, (item) =>
    ownShare.unit === 'questions' ? ofWord.has(item) || marked.has(item) : checksOf(project).has(item),
  )
}

/** For each share that was made from this project, how much of its annotator's work has been merged, or waits in Review. */
export function mergedProgress(project: Project): ShareProgress[] {
  const { findWord, findSentence } = project
  return project.settings.shares.map((share) => {
    const isTheirs = ({ annotator }: { annotator: string }): boolean => worksIn(share, annotator)
    const done =
      share.unit === 'questions'
        ? [...project.labelsAbout(share.about ?? 'tag'), ...project.rows('marks')]
            .filter(isTheirs)
            .map(({ word }) => findWord(lostWordsOf(project).get(word)?.successor ?? word))
        : project
            .rows('checks')
            .filter(isTheirs)
            .map(({ sentence }) => findSentence(sentence))
    const isDone = new Set(done)
    return progressOf(project, share, (item) => isDone.has(item))
  })
}
