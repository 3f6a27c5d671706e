// What the user's word lists and dictionaries say about lemmas.
import { isEntry, type Pack } from '../knowledge/pack'
import type { MorphologyData } from './guesses'

/** A lemma goes into a cell of a table, or a column of CoNLL-U. */
export const isUsable = (spelling: string): boolean => /^[^\t\n\r]+$/.test(spelling)

/**
 * A list with a lemma column gives answers. The entries of any other list may be headwords, and the answers show whether
 * they are. A list that was made from gold tags is left out.
 * @param tags The names of the present tag set.
 */
export function dictionaryOf(
  packs: readonly Pack[],
  tags: readonly string[],
): Required<Pick<MorphologyData, 'headwords' | 'listed'>> {
  const own = packs.filter(({ usesGold }) => !usesGold)
  const listed = own
    .flatMap(({ lemmas = [] }) => lemmas)
    .filter(({ form, lemma }) => isUsable(form) && isUsable(lemma))
    .flatMap(({ form, lemma, tags: names }) =>
      (names.length > 0 ? names.map((name) => tags.indexOf(name)) : [-1]).map((tag) => ({ form, tag, lemma })),
    )
  const headwords = own.flatMap(({ rules, lemmas }) =>
    lemmas?.length ? [] : rules.filter(isEntry).flatMap(({ match }) => match.forms ?? []),
  )
  return { listed, headwords: [...new Set(headwords)].filter(isUsable).sort() }
}
