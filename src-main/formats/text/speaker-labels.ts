// Tells the label of a speaker, as in "ANA: Come", from a clause that ends in a colon.

export const TURN_MARK = /^(?:[-‐–—](?![-\d])|>>+)\s*/

/** A name, any remark in brackets, and a colon. */
const LABEL = /^([\p{L}\p{N}][^:：!?"“()[\]]{0,59}?) ?(?:[([][^()[\]]{0,60}[)\]] ?){0,2}(?::(?:\s+|$)|：)/u
/** These are labels in any file: [Ana]: and Speaker 1: from speech recognisers, and （母） in Japanese. */
const SURE_LABEL =
  /^(?:[([]([^()[\]]{1,60})[)\]] ?[:：]|((?:speaker|spk)[ _]?(?:\d+|[a-z])) ?:|[(（]([^()（）\p{Sentence_Terminal}]{1,20})(?:）|\)(?=[「『\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])))\s*/iu
/** The small letters that a name in capitals may have: Dr. LI, McTAVE, ANA and BEN. */
const SMALL_PARTS = /\p{Lu}\p{Ll}{1,3}\.|\p{Ll}{1,3}-?(?=\p{Lu})|(?<=\p{Lu}{2} )\p{Ll}{1,3}(?= \p{Lu})/gu
/** The words of a display name have capitals, except for particles: Eva de la Vega. */
const CAPITALISED = /^(?!\p{Ll})\S+(?:(?: (?:d[aeiou][lnrs]?|l[ae]|v[ao]n|bint?|[ae]l|y)){0,2} (?!\p{Ll})\S+){0,5}$/u

const withPlainSpaces = (line: string): string => line.replace(/\p{Zs}/gu, ' ')

const countOf = (letters: RegExp, text: string): number => text.length - text.replace(letters, '').length
const CAPITALS = /\p{Lu}+/gu
const OTHER_LETTERS = /[\p{Ll}\p{Lo}]+/gu

/**
 * A label is a name that differs in case from what is said, or any name if most cues begin with one.
 * @param cues The lines of each cue.
 * @returns A function that finds the label at the start of a line.
 */
export function labelFinder(
  cues: readonly (readonly string[])[],
): (line: string) => { name: string; length: number } | undefined {
  const lines = cues.flatMap((own) =>
    own.map((line, at) => {
      const words = line.replace(TURN_MARK, '')
      const [label = '', name = ''] = LABEL.exec(withPlainSpaces(words)) ?? []
      return {
        name,
        speech: words.slice(label.length) || (own[at + 1] ?? ''),
        opensCue: at === 0,
        isMarked: line.startsWith('>>'),
      }
    }),
  )
  const spoken = lines.map(({ speech }) => speech.replace(/\[[^[\]]*\]|\([^()]*\)/g, '')).join('')
  const isAllCapitals = countOf(CAPITALS, spoken) > 10 * countOf(OTHER_LETTERS, spoken)
  const labelled = lines.filter(({ name }) => name)
  const uses = new Map<string, number>()
  for (const { name } of labelled) uses.set(name, (uses.get(name) ?? 0) + 1)

  const wordsIn = (name: string): number => name.split(' ').length
  function standsOut({ name, speech, isMarked }: (typeof lines)[number]): boolean {
    const isInCapitals = /^\p{Lu}[^\p{Ll}\p{Lo}]*$/u.test(name.replace(SMALL_PARTS, '').trim())
    if (isAllCapitals)
      return isInCapitals
        ? isMarked && wordsIn(name) <= 3
        : /\p{Ll}/u.test(name) && spoken.length > 20 && CAPITALISED.test(name)
    return isInCapitals && wordsIn(name) <= (countOf(OTHER_LETTERS, speech) > 0 ? 6 : 2)
  }
  function mayBeName({ name, opensCue }: (typeof lines)[number]): boolean {
    const hasCase = !isAllCapitals && /\p{LC}/u.test(name)
    const isShort = name.length <= 30 && wordsIn(name) <= (hasCase ? 1 : 2)
    return opensCue && /\p{L}/u.test(name) && (isShort || uses.get(name) !== 1 || (hasCase && CAPITALISED.test(name)))
  }
  const areUsual = ({ length }: typeof lines): boolean => length > 1 && 2 * length > cues.length
  const possible = labelled.filter(mayBeName)
  // Among names in capitals, one word that occurs once is more likely to be "Look:".
  const likely = areUsual(possible.filter((line) => !standsOut(line)))
    ? labelled.filter((line) => mayBeName(line) || (line.opensCue && !isAllCapitals && wordsIn(line.name) <= 2))
    : possible.filter(({ name }) => areUsual(possible) && (uses.get(name) !== 1 || wordsIn(name) > 1))
  const names = new Set([...labelled.filter(standsOut), ...likely].map(({ name }) => name))

  return (line) => {
    const sure = SURE_LABEL.exec(withPlainSpaces(line))
    if (sure) return { name: sure.slice(1).join(''), length: sure[0].length }
    const [label = '', name = ''] = LABEL.exec(withPlainSpaces(line)) ?? []
    return names.has(name) ? { name, length: label.length } : undefined
  }
}
