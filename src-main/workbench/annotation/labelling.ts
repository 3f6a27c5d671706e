// The edits by which the user labels and marks words.
import { z } from 'zod'
import type { Attribute, Value } from '../../corpus/attributes'
import { formAt } from '../../corpus/corpus'
import { InputError } from '../../errors'
import { VOTINGS } from '../../mapping/naming'
import { isOwn, labelsOn, usedAmong, valuesGiven } from '../../project/labels/in-use'
import { signWork } from '../../project/labels/kinds'
import { onForm, onWord, type Statement } from '../../project/labels/rows'
import type { Arrival } from '../../project/labels/settling'
import { giveLabel, removeLabel, resolveFlag, setMark, settleDisplaced } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { setting } from '../../project/settings'
import { counted } from '../../wording'
import type { Session } from '../session'
import { badOption, id, useCase } from '../use-case'
import { taggingNow } from '../model/current-tagging'
import { attributeIn } from './attributes'
import { sharedQuestions } from './shares'
import { annotatorName, newAnswer, signature } from './signing'
import { attribute, checkedValue, checkedValues, nameOfValue, someValues } from './values'

/** A word's number in the corpus. */
export function requireWord(project: Project, wordId: number): number {
  const word = project.findWord(wordId)
  if (word >= 0) return word
  throw new InputError({
    code: 'unknown-word',
    cause: 'That word is no longer in the text.',
    remedy: 'Choose it again.',
  })
}

const describeWords = (project: Project, wordIds: readonly number[]): string =>
  wordIds.length === 1
    ? `"${formAt(project.corpus, requireWord(project, wordIds[0]))}"`
    : counted(wordIds.length, 'word')

/** A label answers the user's own doubts about the word. Other people's flags stay, unless the user has read them. */
function unmark(project: Project, about: Attribute, words: ReadonlySet<number>, resolvesFlags = false): void {
  for (const mark of project.rows('marks').filter((own) => own.about === about && words.has(own.word)))
    if (isOwn(project, mark)) setMark(project, mark, null)
    else if (resolvesFlags && mark.mark === 'unsure') resolveFlag(project, mark)
}

/** Inside an edit. Features remember the tag that the word has, so that Review can list the word if that changes. */
export function wordLabeller(
  session: Session,
  arrival: Arrival = { how: 'by hand' },
): (about: Attribute, wordId: number, label: Statement) => void {
  const { project } = session
  const tags = attributeIn(taggingNow(session), 'tag')
  return (about, wordId, label) => {
    const word = requireWord(project, wordId)
    const tagOf = (): Value | null => usedAmong(labelsOn(project, onWord('tag', wordId)))?.value ?? tags.valueAt(word)
    giveLabel(
      project,
      onWord(about, wordId),
      { ...label, for_tag: about === 'features' ? Number(tagOf()) || null : null },
      arrival,
    )
  }
}

/** Inside an edit: the tag that was in view with a question about something else, and that the user has let stand. */
function confirmTag(project: Project, wordId: number, label: Statement): void {
  const target = onWord('tag', wordId)
  if (!usedAmong(labelsOn(project, target)))
    giveLabel(project, target, { ...label, kind: 'accepted' }, { how: 'merged' })
}

/** Removes only the words' own labels, and no form label. @returns How many it removed. */
function removeLabels(session: Session, about: Attribute, wordIds: readonly number[]): number {
  const { project } = session
  const isRemovable = (word: number): boolean =>
    (usedAmong(labelsOn(project, onWord(about, word)))?.kind ?? 'audit') !== 'audit'
  const words = [...new Set(wordIds)].filter(isRemovable)
  const what = `the ${words.length === 1 ? 'label' : 'labels'} of ${describeWords(project, words)}`
  const step = project.edit(`Remove ${what}`, () => {
    for (const word of words) removeLabel(project, onWord(about, word), project.settings.annotator)
  })
  session.noticeDeletion(step, `Removed ${what}.`)
  return words.length
}

/** Inside an edit: labels every occurrence of this word's form. Other words' own labels stay, and still win. */
function labelForm(session: Session, about: Attribute, wordId: number, label: Statement | null): void {
  const { project } = session
  const { corpus, vocabulary, settings } = project
  const word = requireWord(project, wordId)
  const target = onForm(about, vocabulary.forms.items[vocabulary.formOf[word]])
  const { ofWord } = valuesGiven(project, about)
  const labelWord = wordLabeller(session)
  // Agreement is measured on words, so each question of a share needs an answer of its own.
  const asked = (sharedQuestions(project, about) ?? [])
    .filter((other) => vocabulary.formOf[other] === vocabulary.formOf[word] && (other === word || !ofWord.has(other)))
    .map((other) => corpus.wordIds[other])
  const own = onWord(about, wordId)
  if (!asked.includes(wordId) || !label) removeLabel(project, own, settings.annotator)
  if (!label) return removeLabel(project, target, settings.annotator)
  giveLabel(project, target, label, { how: 'by hand' })
  settleDisplaced(project, own, () => true)
  // This word must get the value too, although it has an audit answer or labels that wait.
  const isContested = labelsOn(project, own).some(({ standing, value }) => standing !== 'kept' && value !== label.value)
  for (const other of new Set(isContested ? [wordId, ...asked] : asked)) labelWord(about, other, label)
  unmark(project, about, new Set([wordId]))
}

const describeValues = (project: Project, values: readonly [Attribute, Value | null][]): string =>
  values
    .map(([about, value]) => `${about === 'lemma' ? 'lemma ' : ''}${nameOfValue(project, about, value ?? '')}`)
    .join(', ')

/** @param shownTag The tag that was in view when a lemma or features were asked for. It counts as accepted. */
const labelling = z.object({ ...someValues, shownTag: id.optional() })

export const labellingUseCases = {
  /**
   * Labels any number of words as one decision and one undo step. A null value removes their labels about that attribute.
   * @param resolvesFlags Whether the user has read the colleagues' flags on these words.
   * @returns The number of words affected.
   */
  labelWords: useCase(
    labelling.extend({ words: z.array(id).min(1), resolvesFlags: z.boolean().optional() }),
    (session, { words, resolvesFlags, shownTag, ...given }) => {
      const { project } = session
      const values = checkedValues(project, given)
      const [removed] = values.find(([, value]) => value === null) ?? []
      if (removed) return removeLabels(session, removed, words)
      project.edit(`Label ${describeWords(project, words)} ${describeValues(project, values)}`, () => {
        const answer = newAnswer(project)
        const labelWord = wordLabeller(session)
        for (const word of shownTag ? words : [])
          confirmTag(project, word, { ...answer, value: checkedValue(project, 'tag', shownTag ?? 0) })
        for (const [about, value] of values) {
          for (const word of words) labelWord(about, word, { ...answer, value: value ?? '' })
          unmark(project, about, new Set(words), resolvesFlags)
        }
      })
      return words.length
    },
  ),

  /** If a lemma or features are given, a tag that comes with them is for this word only. */
  labelForm: useCase(labelling.extend({ word: id }), (session, { word, shownTag, ...given }) => {
    const { project } = session
    const { forms, formOf } = project.vocabulary
    const form = forms.items[formOf[requireWord(project, word)]]
    const values = checkedValues(project, given)
    const [about, value] = values[values.length - 1]
    const description =
      value === null
        ? `Remove the label of every "${form}"`
        : `Label every "${form}" ${describeValues(project, [[about, value]])}`
    const step = project.edit(description, () => {
      const answer = newAnswer(project)
      if (shownTag) confirmTag(project, word, { ...answer, value: checkedValue(project, 'tag', shownTag) })
      if (about !== 'tag' && given.tag) wordLabeller(session)('tag', word, { ...answer, value: given.tag })
      labelForm(session, about, word, value === null ? null : { ...answer, value })
    })
    if (value === null) session.noticeDeletion(step, `Removed the label of every "${form}".`)
  }),

  /**
   * A skipped or unsure word is not asked about again. A checked label is not listed as a possible mistake again. No mark
   * removes everyone's flags.
   */
  markWord: useCase(
    z.object({
      about: attribute,
      word: id,
      mark: z.enum(['skipped', 'unsure', 'checked']).nullable(),
      note: z.string().max(2000).default(''),
    }),
    (session, { about, word, mark, note }) => {
      const { project } = session
      const verb = mark ? { skipped: 'Skip', unsure: 'Flag', checked: 'Keep the label of' }[mark] : 'Unflag'
      const what = describeWords(project, [word])
      const step = project.edit(`${verb} ${what}`, () => {
        const isFlagged = project
          .rows('marks')
          .some((own) => own.about === about && own.word === word && own.mark === 'unsure' && isOwn(project, own))
        // A skip must not take the place of a note.
        if (isFlagged && mark && mark !== 'unsure') return
        unmark(project, about, new Set([word]), !mark)
        const { annotator, at } = signature(project)
        if (mark) setMark(project, { about, word, annotator }, { mark, note, at })
      })
      if (!mark) session.noticeDeletion(step, `Removed the flag and note of ${what}.`)
    },
  ),

  /**
   * Sets the name that is stored with new labels. The first name that is chosen is also given to the earlier labels.
   */
  setAnnotator: useCase(z.object({ annotator: annotatorName }), ({ project }, { annotator }) => {
    project.edit(annotator ? `Annotate as ${annotator}` : 'Annotate without a name', () => {
      const { ownShare, annotator: earlier } = project.settings
      const name = signature(project, annotator).annotator
      if (name === earlier) return []
      if (ownShare) throw badOption(`This file is the share of ${earlier}.`, 'Ask for a share in your own name.')
      if (!earlier) signWork(project, name)
      return [setting('annotator', name)]
    })
  }),

  setBudget: useCase(z.object({ budget: z.int().min(1).max(1_000_000) }), ({ project }, { budget }) =>
    project.edit('Set the budget', () => [setting('budget', budget)]),
  ),
  setLearner: useCase(z.object({ isOn: z.boolean() }), ({ project }, { isOn }) =>
    project.edit(`Switch the learner ${isOn ? 'on' : 'off'}`, () => [setting('learner', isOn)]),
  ),
  setVoting: useCase(z.object({ voting: z.enum(VOTINGS) }), ({ project }, { voting }) =>
    project.edit('Change how labels name states', () => [setting('voting', voting)]),
  ),
}
