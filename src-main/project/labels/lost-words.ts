// The words that have work on them and are not in the text.
import { contextKeyOf, contextOf } from '../../corpus/places'
import { formIn } from '../../corpus/tokenised-text'
import type { Database } from '../database'
import type { Project } from '../project'
import type { Values } from '../tables'
import type { KindOfWork, Versions } from './kind-of-work'
import { SUBJECTS } from './rows'
import { setLostWord } from './writing'

export type LostWord = Values<'lost_words'>

/** @param word Its number in the old version. */
export function lostWordAt({ old, next, successorOf }: Versions, word: number): LostWord {
  const { left, right } = contextOf(old, word)
  return {
    reason: 'displaced',
    source: next.sourceId,
    successor: next.wordIds[successorOf[word]] ?? null,
    form: formIn(old, word),
    left_context: left,
    right_context: right,
  }
}

/**
 * @returns A function that gives the id for a colleague's word that the text does not have. Two colleagues' labels on the
 * same word get the same id, which is also that of our own labels if we had the word.
 */
export function lostWordFinder(project: Project): (lost: LostWord) => number {
  const keyOf = ({ successor, form, left_context: left, right_context: right }: LostWord): string =>
    JSON.stringify([successor, form, contextKeyOf({ left, right })])
  const known = new Map(project.rows('lost_words').map((row) => [keyOf(row), row.word]))
  return (lost) => {
    let word = known.get(keyOf(lost))
    if (word === undefined) {
      word = project.database.takeIds('word', 1)
      known.set(keyOf(lost), word)
      setLostWord(project, word, lost)
    }
    return word
  }
}

/** The words with any work on them that meets the condition on a label's or a check's `standing`. */
const withWork = (standing: string, mark: string): string => `
  SELECT word FROM lost_words WHERE EXISTS (
    SELECT 1 FROM labels WHERE about IN (${SUBJECTS.map((about) => `'${about}'`).join()})
    AND labels.word = lost_words.word AND ${standing}
  )
  UNION SELECT lost_word FROM checks WHERE lost_word NOT NULL AND ${standing}
  UNION SELECT word FROM marks WHERE ${mark}`

/** Inside an edit: removes the lost words that no longer have any work on them. */
export function dropEmptyLostWords(project: Project): void {
  const empty = project.database.all<{ word: number }>(
    `SELECT word FROM lost_words WHERE word NOT IN (${withWork('TRUE', 'TRUE')})`,
  )
  for (const { word } of empty) setLostWord(project, word, null)
}

/** For compacting. Once nothing on a lost word waits, its answers are kept only for agreement, which needs no text. */
export function eraseSettledText(database: Database): void {
  database.run(
    `UPDATE lost_words SET form = '', left_context = '', right_context = ''
     WHERE word NOT IN (${withWork("standing != 'kept'", "mark = 'unsure'")})`,
  )
}

export const LOST_WORDS: KindOfWork = {
  whenWordsChange(project, { documents, losses }) {
    const sources = new Map<number | null, number>(documents.map(({ old, next }) => [old.sourceId, next.sourceId]))
    for (const row of project.rows('lost_words')) {
      const loss = losses.get(row.successor ?? 0)
      const source = sources.get(row.source) ?? loss?.versions.next.sourceId ?? row.source
      if (loss || source !== row.source)
        setLostWord(project, row.word, { ...row, source, successor: loss ? loss.successor : row.successor })
    }
  },

  whenRemoved(project, { words }) {
    for (const row of project.rows('lost_words'))
      if (words.has(row.word)) setLostWord(project, row.word, null)
      else if (words.has(row.successor ?? 0)) setLostWord(project, row.word, { ...row, successor: null })
  },

  whenMerged: dropEmptyLostWords,
}
