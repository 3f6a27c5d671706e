// For compacting. Work that waits in Review quotes its word and that word's neighbours, which may be in erased text.
import type { Database } from '../database'

const SPELLING = /[\p{L}\p{M}\p{N}]+/gu
const ERASED = '…'

/** @returns A function that blanks each spelling that only the erased text had. */
function blanker(erasedText: string, presentText: string): (quoted: string) => string {
  const erased = erasedText.toLowerCase()
  const present = presentText.toLowerCase()
  const isSecret = new Map<string, boolean>()
  for (const [spelling] of present.matchAll(SPELLING)) isSecret.set(spelling, false)
  return (quoted) =>
    quoted.replace(SPELLING, (written) => {
      const spelling = written.toLowerCase()
      // A word may be only a part of what stands between spaces.
      if (!isSecret.has(spelling)) isSecret.set(spelling, erased.includes(spelling) && !present.includes(spelling))
      return isSecret.get(spelling) ? ERASED : written
    })
}

/**
 * The work keeps its author, its tag and the word that took its place. A lemma or a division of an erased word would
 * spell that word, and is deleted.
 * @param texts Called only if anything quotes the text.
 */
export function eraseQuotes(database: Database, texts: () => { erased: string; present: string }): void {
  const lost = database.all<{ word: number } & Record<'form' | 'left_context' | 'right_context', string>>(
    'SELECT * FROM lost_words',
  )
  if (lost.length === 0) return
  const { erased, present } = texts()
  const blanked = blanker(erased, present)
  for (const { word, form, left_context: left, right_context: right } of lost) {
    database.run(
      'UPDATE lost_words SET (form, left_context, right_context) = (?, ?, ?) WHERE word = ?',
      ...[form, left, right].map(blanked),
      word,
    )
    if (blanked(form) === form) continue
    database.run("DELETE FROM labels WHERE about IN ('lemma', 'words') AND word = ?", word)
    database.run("UPDATE audits SET guess = NULL, answer = NULL WHERE about = 'lemma' AND word = ?", word)
  }
}
