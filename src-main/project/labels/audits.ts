// How the audit's figures survive. Its answers are labels, and survive as those do.
import type { KindOfWork } from './kind-of-work'
import { recordAudited } from './writing'

export const AUDITS: KindOfWork = {
  /** The outcome stays, so that no figure moves. A lemma would show something of the text. */
  whenRemoved(project, { words }) {
    for (const row of project.rows('audits'))
      if (words.has(row.word)) recordAudited(project, { ...row, guess: null, answer: null })
  },

  whenNamed(project, annotator) {
    for (const row of project.rows('audits')) if (row.annotator === '') recordAudited(project, { ...row, annotator })
  },

  /** An audit in a share measured that share's guesses, so it stays an audit of its own, and is not continued here. */
  whenMerged(project, merge) {
    const keyOf = ({ about, began, turn }: (typeof merge.theirs.audits)[number]): string => `${about} ${began} ${turn}`
    const known = new Set(project.rows('audits').map(keyOf))
    const { ownShare } = merge.theirs.settings
    // Another project's guesses say nothing about the accuracy of ours.
    for (const row of ownShare ? merge.theirs.audits : []) {
      if (known.has(keyOf(row))) continue
      const [guess, answer] = [row.guess, row.answer].map(
        (value) => value && (merge.valueFor(row.about, value) ?? null),
      )
      recordAudited(project, {
        ...row,
        word: merge.successorFor(row.word) ?? 0,
        guess,
        answer,
        annotator: merge.nameFor(row.annotator),
        decisions: row.decisions + (ownShare?.decisions ?? 0),
        basis: '',
      })
    }
  },
}
