// How labels survive.
import { Groups } from '../../arrays'
import { ATTRIBUTES } from '../../corpus/attributes'
import { spreadSample } from '../../mapping/state-profiles'
import type { Project } from '../project'
import type { Assignment } from '../tables'
import { labelsInUse, labelsOn, lostWordsOf, usedAmong } from './in-use'
import type { KindOfWork, Merge } from './kind-of-work'
import { type Label, onForm, onWord, type Statement, type Subject, SUBJECTS, type Target } from './rows'
import type { Outcome } from './settling'
import { changeLabels, giveLabel, singleGiver } from './writing'

/** A form's label cannot be hidden from an annotator, so it is replaced by hidden labels on this many of its words. */
const WORDS_A_FORM_LABEL = 3

export const allLabels = (project: Project): Label[] => SUBJECTS.flatMap((about) => project.labelsAbout(about))

const rewritten = (label: Label, values: Partial<Label> | null): Assignment => ({
  table: 'labels',
  key: label,
  values: values && { ...label, ...values },
})

const ANONYMOUS = { annotator: '', at: '', decision: null, turn: 0 }

/** The labels of words outside the share. The annotator does not see them, but the learner learns from them. */
function hiddenLabels(project: Project, about: Subject, own: ReadonlySet<number>): Label[] {
  const { corpus, vocabulary, findWord } = project
  const { words, forms } = labelsInUse(project, about)
  const occurrences = new Groups(forms.length > 0 ? vocabulary.formOf : [], vocabulary.forms.items.length)
  const ofForms = forms.flatMap((label) => {
    const form = vocabulary.forms.numberOf(label.form)
    if (form < 0) return []
    const others = occurrences.of(form).filter((word) => !own.has(corpus.wordIds[word]))
    return Array.from(spreadSample(others, WORDS_A_FORM_LABEL), (word) => ({ ...label, word: corpus.wordIds[word] }))
  })
  return [...ofForms, ...words.filter(({ word }) => !own.has(word) && findWord(word) >= 0)].map((label) => ({
    ...label,
    ...ANONYMOUS,
    form: '',
    // The learner uses only some of the guesses that were accepted, and knows them by having no decision.
    decision: label.kind === 'accepted' ? null : 0,
    kind: 'hidden',
    standing: 'kept',
  }))
}

/** What a colleague sends, and how far it can be trusted. */
interface Sender {
  /** Whether it is an annotator's share. A later version of a share replaces the answers of an earlier one. */
  readonly isShare: boolean
  /** Whether they have this label on the form too. Their label on one of its words is then a deliberate exception. */
  hasFormLabel(target: Target, value: Label['value']): boolean
}

type LabelMerger = (target: Target, label: Statement, overwrites: boolean) => Outcome | 'unmatched'

/** @returns A function that merges one label of a colleague. It is 'unmatched' if it is new, and its word is not in the text. */
export function labelMerger(project: Project, sender: Sender, giver = singleGiver(project)): LabelMerger {
  const { vocabulary, findWord, settings, database } = project
  /** By subject: the values that forms have. Reading the file for each word would be slow. */
  const ofForms = new Map<Subject, Map<string, Label['value'] | undefined>>()
  function valueOfForm(target: Target): Label['value'] | undefined {
    const known = ofForms.get(target.about) ?? new Map<string, Label['value'] | undefined>()
    ofForms.set(target.about, known)
    if (!known.has(target.form)) known.set(target.form, usedAmong(labelsOn(project, target))?.value)
    return known.get(target.form)
  }

  return (target, label, overwrites) => {
    const { about, word } = target
    // A copy of a project may still have its owner's name, so that name does not prove who is speaking.
    const revises = sender.isShare || (label.annotator !== '' && label.annotator !== settings.annotator)
    const give = (wins: boolean, inherited?: Label['value']): Outcome =>
      giver.give(target, label, { how: 'merged', revises, isTimed: sender.isShare, overwrites: wins, inherited })
    if (word === 0) {
      ofForms.get(about)?.delete(target.form)
      return give(overwrites)
    }
    if (findWord(word) < 0) {
      giver.flush()
      const lost = database.get<{ successor: number | null }>('SELECT successor FROM lost_words WHERE word = ?', word)
      const isSame = (other: Label): boolean =>
        other.annotator === label.annotator && other.value === label.value && other.at === label.at
      if (lost?.successor && labelsOn(project, onWord(about, lost.successor)).some(isSame)) return 'known'
      const outcome = give(false)
      return lost && outcome !== 'known' ? 'unmatched' : outcome
    }
    const form = onForm(about, vocabulary.forms.items[vocabulary.formOf[findWord(word)]])
    const ofForm = valueOfForm(form)
    const isBound = ofForm !== undefined && ofForm !== label.value && !sender.hasFormLabel(form, ofForm)
    return give(overwrites, isBound && label.kind !== 'audit' ? ofForm : undefined)
  }
}

function mergeLabels(project: Project, merge: Merge): void {
  const { theirs, overwrites } = merge
  // The divisions of single tokens have been merged first, because they change the words.
  const isMeant = ({ about, word, kind }: Label): boolean =>
    kind !== 'imported' && kind !== 'hidden' && (word === 0 || (about !== 'words' && about !== 'opening'))
  const rank = ({ word, standing }: Label): number => (word === 0 ? 0 : 2) + (standing === 'used' ? 0 : 1)
  const labels = theirs.labels.filter(isMeant).sort((a, b) => rank(a) - rank(b))
  const keyOf = ({ about, form }: Target, value: unknown): string => JSON.stringify([about, form, value])
  const ofForms = new Set(
    labels.flatMap((label) => (rank(label) === 0 ? keyOf(label, merge.valueFor(label.about, label.value)) : [])),
  )
  const mergeLabel = labelMerger(project, {
    isShare: theirs.settings.ownShare !== null,
    hasFormLabel: (target, value) => ofForms.has(keyOf(target, value)),
  })
  const firstDecision = project.database.takeIds('decision', labels.length)
  labels.forEach((label, at) => {
    const { about, word, form, kind, standing } = label
    const value = merge.valueFor(about, label.value)
    if (value === undefined) return
    const statement: Statement = {
      value,
      for_tag: label.for_tag ? Number(merge.valueFor('tag', label.for_tag) ?? 0) || null : null,
      annotator: merge.nameFor(label.annotator),
      at: label.at,
      decision: kind === 'audit' ? null : firstDecision + at,
      kind,
    }
    const target = { about, word: word && merge.wordFor(word), form }
    if (standing === 'kept') giveLabel(project, target, statement, { how: 'settled' })
    else merge.report(mergeLabel(target, statement, overwrites && standing === 'used'), target, statement.value)
  })
}

export const LABELS: KindOfWork = {
  /** They stay on the lost word, all together, so that agreement does not move and a ruling stays a ruling. */
  whenWordsChange(project, { losses, remember }) {
    for (const label of allLabels(project).filter(({ word }) => losses.has(word))) {
      const successor = losses.get(label.word)?.successor
      if (label.kind === 'hidden') project.write([rewritten(label, null)])
      else if (label.about === 'opening' && successor) {
        project.write([rewritten(label, null)])
        changeLabels(project, onWord('opening', successor), (there) => [
          ...there,
          usedAmong(there) ? { ...label, standing: 'kept' } : label,
        ])
      } else remember(label.word)
    }
  },

  whenRemoved(project, { words }) {
    project.write(allLabels(project).flatMap((label) => (words.has(label.word) ? rewritten(label, null) : [])))
  },

  whenTagsMerge(project, from, value) {
    project.write(
      project.labelsAbout('tag').flatMap((label) => (label.value === from ? rewritten(label, { value }) : [])),
    )
  },

  /** A label without a name that waits, or whose word was never found, may be a colleague's. */
  whenNamed(project, annotator) {
    const isOwn = (label: Label): boolean =>
      label.annotator === '' &&
      label.kind !== 'imported' &&
      label.kind !== 'hidden' &&
      label.standing !== 'waiting' &&
      lostWordsOf(project).get(label.word)?.reason !== 'unmatched'
    project.write(allLabels(project).flatMap((label) => (isOwn(label) ? rewritten(label, { annotator }) : [])))
  },

  inShare(project, _share, own) {
    const inText = new Set(project.wholeText.wordIds)
    const divisions = (['words', 'opening'] as const)
      .flatMap((about) => project.labelsAbout(about))
      .filter(({ word, standing }) => standing === 'used' && (word === 0 || inText.has(word)))
      .map((label): Label => ({ ...label, ...ANONYMOUS, kind: 'imported' }))
    const hidden = ATTRIBUTES.flatMap((about) => hiddenLabels(project, about, own))
    return [...divisions, ...hidden].map((label) => rewritten(label, {}))
  },

  whenMerged: mergeLabels,
}
