/** What a word has one value of. */
export const ATTRIBUTES = ['tag', 'lemma', 'features'] as const
export type Attribute = (typeof ATTRIBUTES)[number]

/** A tag is an id, and the others are text. */
export type Value = number | string
