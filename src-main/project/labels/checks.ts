// How the checks of proofread sentences survive.
import { rangeHolding } from '../../arrays'
import { sentencesAfter } from '../../corpus/carry-over'
import type { Project } from '../project'
import type { Key, Row } from '../tables'
import { wordsIn } from './in-use'
import type { KindOfWork, Versions } from './kind-of-work'
import { setCheck } from './writing'

type Check = Row<'checks'>

const keyOf = ({ about, sentence, annotator }: Key<'checks'>): string => `${about} ${sentence} ${annotator}`

const checkAt = ({ database }: Project, { about, sentence, annotator }: Key<'checks'>): Check | undefined =>
  database.get<Check>(
    'SELECT * FROM checks WHERE about = ? AND sentence = ? AND annotator = ?',
    about,
    sentence,
    annotator,
  )

interface CarriedChecks {
  /** The checks that belong to the old versions. */
  readonly earlier: Check[]
  readonly later: Check[]
  /** Those whose sentence is gone, with the id of its first word. */
  readonly lost: Check[]
}

/** A check holds for a new sentence that has only words which its author checked. Otherwise it waits in Review. */
function carried(checks: readonly Check[], documents: readonly Versions[]): CarriedChecks {
  const holding = new Set(checks.filter(({ standing }) => standing === 'used').map(keyOf))
  const bySentence = new Map<number, Check[]>()
  for (const check of checks) if (!bySentence.get(check.sentence)?.push(check)) bySentence.set(check.sentence, [check])
  const later = new Map<string, Check>()
  const result: CarriedChecks = { earlier: [], later: [], lost: [] }
  for (const versions of checks.length > 0 ? documents : []) {
    const { old, next, same } = versions
    old.sentenceIds.forEach((id, sentence) => {
      for (const check of bySentence.get(id) ?? []) {
        result.earlier.push(check)
        const heirs = sentencesAfter(versions, sentence)
        if (heirs.length === 0) result.lost.push({ ...check, lost_word: old.wordIds[old.sentenceStarts[sentence]] })
        const isWhole = wordsIn(old, sentence).every((word) => same.newOf[word] >= 0)
        const wasChecked = (word: number): boolean =>
          word >= 0 &&
          holding.has(keyOf({ ...check, sentence: old.sentenceIds[rangeHolding(old.sentenceStarts, word)] }))
        for (const heir of heirs) {
          const holds = isWhole && wordsIn(next, heir).every((word) => wasChecked(same.oldOf[word]))
          const standing = check.standing === 'used' && !holds ? 'waiting' : check.standing
          const own = { ...check, sentence: next.sentenceIds[heir], standing }
          const other = later.get(keyOf(own)) ?? own
          const at = other.at > own.at ? other.at : own.at
          later.set(keyOf(own), { ...(other.standing === 'waiting' ? other : own), at })
        }
      }
    })
  }
  return { ...result, later: [...later.values()] }
}

export const CHECKS: KindOfWork = {
  whenWordsChange(project, { documents, remember }) {
    const { earlier, later, lost } = carried(project.rows('checks'), documents)
    const staying = new Set(later.map(keyOf))
    for (const check of earlier) if (!staying.has(keyOf(check))) setCheck(project, check, null)
    for (const check of later) setCheck(project, check, check)
    for (const check of lost.filter(({ standing }) => standing !== 'kept')) {
      remember(check.lost_word ?? 0)
      setCheck(project, check, { ...check, standing: 'waiting' })
    }
  },

  whenRemoved(project, { words, sentences }) {
    for (const check of project.rows('checks'))
      if (sentences.has(check.sentence) || words.has(check.lost_word ?? 0)) setCheck(project, check, null)
  },

  whenNamed(project, annotator) {
    for (const check of project.rows('checks').filter((own) => own.annotator === '')) {
      setCheck(project, check, null)
      setCheck(project, { ...check, annotator }, check)
    }
  },

  whenMerged(project, merge) {
    const theirs = merge.theirs.checks.filter(({ standing }) => standing !== 'kept')
    const { earlier, later, lost } = carried(theirs, merge.documents)
    const firstWords = new Map(
      Array.from(merge.theirs.wholeText.sentenceIds, (id, at) => {
        const { wordIds, sentenceStarts } = merge.theirs.wholeText
        return [id, wordIds[sentenceStarts[at]]]
      }),
    )
    const placed = new Set(earlier)
    const homeless = [...lost, ...theirs.filter((check) => !placed.has(check))].map((check): Check => {
      const word = merge.wordFor(check.lost_word ?? firstWords.get(check.sentence) ?? 0)
      const number = project.findWord(word)
      const { sentenceIds, sentenceStarts } = project.corpus
      // No sentence has a negative id, and the same lost word gives the same id in the next merge.
      const sentence = number < 0 ? -Math.abs(word) : sentenceIds[rangeHolding(sentenceStarts, number)]
      return { ...check, sentence, standing: 'waiting', lost_word: number < 0 ? word : null }
    })
    for (const check of [...later, ...homeless]) {
      const own = { ...check, annotator: merge.nameFor(check.annotator) }
      const there = checkAt(project, own)
      if (!there || there.at < own.at) setCheck(project, own, own)
    }
  },
}
