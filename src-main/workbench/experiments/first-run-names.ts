// Version 0.1 named a run's file after the whole of each pack, including its description. Folders with such names
// still open, because the built-in packs' descriptions of that time are kept here.
import type { Pack } from '../../knowledge/pack'

const DESCRIPTIONS = new Map([
  [
    'penn-closed',
    "The paper's closed tags. Each is kept to a list of English words from grammar, which need not be complete.",
  ],
  ['penn-lexical', "The paper's base lexical rules, about punctuation, numbers and capitals, in Penn Treebank tags."],
  ['upos-en', 'English closed classes, a few common words for each open class, and soft rules for suffixes.'],
  ['upos-lexical', 'What the look of a word says in any language, about punctuation, symbols, numbers and names.'],
])

/** The pack as version 0.1 may have hashed it. A user's own pack has the description that it had then. */
export const asFirstHashed = ({ isEdited, lemmas, ...pack }: Pack): Pack => ({
  ...pack,
  description: DESCRIPTIONS.get(pack.name) ?? pack.description,
})
