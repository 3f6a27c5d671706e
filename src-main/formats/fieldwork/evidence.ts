// What the name and the values of a tier or a marker suggest that it holds.

const naming = (names: string): RegExp => new RegExp(`(?:^|[^\\p{L}])(?:${names})(?:$|[^\\p{L}])`, 'iu')

const NAMES = {
  words: naming('words?|wd|w|token\\p{L}*|tok|mots?|w[oö]rt(?:er)?|pala[bv]ras?|kata|слова?'),
  categories: naming(
    '[uxw]?pos|w?ps|rx|tags?|msa|cat|cat[eé]gor\\p{L}+|parts?.of.speech|(?:word.?)?class|wortart|часть.речи|词性',
  ),
  text: naming('tx|txt|text[eo]?|trs|tran?s[ck]ri\\p{L}+|utterances?|sentences?|phrases?|speech|ort\\p{L}*|текст'),
  morphemes: naming('mor(?:ph|f)\\p{L}*|mb|m|морф\\p{L}*'),
  glosses: naming('g[a-z]?|gls|glos\\p{L}*|глосс\\p{L}*'),
  translation: naming(
    'ft\\p{L}?|f[egnr]|tl|tf\\p{L}?|free|lit(?:eral)?|transl\\p{L}*|trad\\p{L}*|übersetzung|перевод|phrase.gls|terjemahan',
  ),
  language: naming(
    'eng?|english|fra?|french|français|es|spa|spanish|español|rus?|russian|deu?|german|por|portuguese|indonesian',
  ),
  reference: naming('ref|reference|segnum|id'),
  /** Comments, codes, dictionary forms and discarded versions. */
  aside: naming(
    'not[ae]s?|nt|comm?|cmt|comm?ent\\p{L}*|remar[kq]\\p{L}*|observ\\p{L}+|комментари\\p{L}+|markers?|title|date|dt|' +
      'gest\\p{L}+|gaze|(?<!pos.)type|graid|refind|hn|cf|citation|variant\\p{L}*|lemmas?|phones?|ph|syllables?|old',
  ),
}
export type NameKind = keyof typeof NAMES

export function kindsOfName(name: string): NameKind[] {
  // When ELAN imports from FLEx, it adds a language code to each tier's name.
  const words = name.replace(/(?<=-(?:txt|gls|pos|msa))-.*/, '').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
  return (Object.keys(NAMES) as NameKind[]).filter((kind) => NAMES[kind].test(words))
}

export const shareOf = <Item>(items: readonly Item[], holds: (item: Item) => boolean): number =>
  items.filter(holds).length / (items.length || 1)

/** Whether it has a letter or a digit, and so is more than punctuation. */
export const isSpoken = (form: string): boolean => /[\p{L}\p{N}]/u.test(form)

/** An affix or a clitic is written with a hyphen or an equals sign on the side where it is attached. */
export const leansLeft = (text: string): boolean => /^[-=]/.test(text)
export const leansRight = (text: string): boolean => /[-=]$/.test(text)
export const isAttached = (text: string): boolean => leansLeft(text) || leansRight(text)

/** Removes case, accents, punctuation and spaces, because tiers of the same speech often differ in those. */
export const lettersOf = (text: string): string =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|\p{Lm}/gu, '')

/** Two tiers that resemble each other this much hold the same speech. */
export const ALIKE = 0.5

/** The share of a text's runs of letters that another text has. Undefined if it has no letters. */
export function resemblance(text: string, other: string, run = 3): number | undefined {
  const letters = lettersOf(text)
  const whole = lettersOf(other)
  const runs = Array.from({ length: Math.max(1, letters.length - run + 1) }, (_, at) => letters.slice(at, at + run))
  return letters ? shareOf(runs, (own) => whole.includes(own)) : undefined
}

/** Matches the common names of word classes, and their usual abbreviations. */
export const WORD_CLASS =
  /^(?:n|v|a|p|d|c|nn\p{L}{0,2}|vb\p{L}?|jj|rb|dt|[vn][a-z]|aux|cop|art|num|prt|ptc?l?|pp|pn|prn|dem|det|intj|interj\p{L}*|ideo\p{L}*|conn|cnj|[cs]?conj\p{L}*|ad[jvp]\p{L}*|pro(?:[np]\p{L}*)?|prep\p{L}*|post\p{L}*|part\p{L}*|quant\p{L}*|noun|nom\p{L}{0,3}|sub\p{L}*|sust\p{L}*|verb\p{L}?|punct|сущ|гл|глаг|прил|нар|мест)(?!\p{L})/iu
export const AFFIX_CLASS = /^(?:[ps]fx|\p{L}{0,3}(?:suff?|pref)|(?:pre|suf|in|af|circum)fix)$/iu

/** GRAID codes give a form and a syntactic function, as in np.h:s. They look much like word classes. */
const SYNTACTIC_CODE = /^#|^(?:np|other)$|^[^:]+:(?:[sap]|pred|obl|poss|other)(?![\p{L}])/iu

export const areSyntacticCodes = (items: readonly string[]): boolean =>
  shareOf(items, (item) => SYNTACTIC_CODE.test(item)) >= 0.3 && items.some((item) => /:pred/i.test(item))

/** The share of the items, other than affixes, that are well-known names of word classes. */
export function wordClassShare(items: readonly string[]): number {
  const ofStems = items.filter((item) => /\p{L}/u.test(item) && !isAttached(item) && !AFFIX_CLASS.test(item))
  return areSyntacticCodes(items) ? 0 : shareOf(ofStems, (item) => WORD_CLASS.test(item))
}

/** Whether some items have an abbreviation such as PL or 3sg, and others have none. */
export function areGlosses(items: readonly string[]): boolean {
  const pieces = items.flatMap((item) => item.split(/[-=.:]/)).filter(isSpoken)
  const share = shareOf(pieces, (piece) => /^(?:\d?[A-Z]{2,}|[123](?:sg?|pl?|du?))$/.test(piece))
  return share >= 0.15 && share <= 0.9
}
