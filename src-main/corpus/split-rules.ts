// Rules that say how a token divides into words, such as "il-*" into "il- *".
import { lettersIn, Speller, splitKeyOf } from './speller'

export interface SplitRule {
  /** A whole token, or a pattern in which * stands for the rest of the token. */
  readonly token: string
  /** The words, separated by spaces. If this is the token itself, the rule is an exception that keeps it whole. */
  readonly words: string
  /** If set, a pattern applies only where the part that * matches also occurs as a token by itself. */
  readonly rest?: 'known'
}

export const REST = '*'
export const SPLIT_LIMITS = { rules: 20_000, tokenLength: 200, words: 20 } as const

const wordsIn = (rule: SplitRule): string[] => rule.words.split(/\s+/).filter(Boolean)
const restCount = (text: string): number => text.split(REST).length - 1

export const isException = (rule: SplitRule): boolean => wordsIn(rule).length === 1

/** What is wrong with a rule, if anything. */
export function faultOf(rule: SplitRule, language: string): { cause: string; remedy: string } | undefined {
  const { token } = rule
  const words = wordsIn(rule)
  const fault = (cause: string, remedy: string): { cause: string; remedy: string } => ({ cause, remedy })
  if (!token.trim()) return fault('A rule has no token.', 'Fill it in, or remove the rule.')
  if (Math.max(token.length, rule.words.length / 2) > SPLIT_LIMITS.tokenLength || words.length > SPLIT_LIMITS.words)
    return fault(
      `A rule divides at most ${SPLIT_LIMITS.tokenLength} characters into at most ${SPLIT_LIMITS.words} words.`,
      'Make it shorter.',
    )
  if (/\s/.test(token)) return fault(`The token "${token}" has a space.`, 'Write one token, as it appears in the text.')
  if (words.length === 0)
    return fault(
      `"${token}" has no words.`,
      'Write its words with spaces between them. To keep the token whole, repeat it as its only word.',
    )
  if (words.some((word) => splitKeyOf(word, language) === ''))
    return fault(`A word of "${token}" has only invisible characters.`, 'Remove that word.')
  if (splitKeyOf(token, language) === REST || restCount(token) > 1)
    return fault(`"${token}" is not a pattern.`, 'Write one * for the rest of the token, with letters beside it.')
  if (restCount(rule.words) !== restCount(token))
    return fault(
      `In the rule for "${token}", the token and the words do not have the same number of * signs.`,
      'Write one * in the token and one in the words.',
    )
  if (words.length === 1 && splitKeyOf(words[0], language) !== splitKeyOf(token, language))
    return fault(
      `"${token}" would be changed into a different word, not split.`,
      'Give it two or more words. To keep the token whole, repeat it as its only word.',
    )
  return undefined
}

/** If two rules have the same token, the later one replaces the earlier. */
export const mergedRules = (rules: readonly SplitRule[], language: string): SplitRule[] => [
  ...new Map(rules.map((rule) => [splitKeyOf(rule.token, language), rule])).values(),
]

/**
 * `before` and `after` are the rule's words on each side of the *. A rule without a * has all its words in `before`.
 */
interface CompiledRule {
  readonly number: number
  readonly needsKnownRest: boolean
  /**
   * The last of `before` and the first of `after` are attached to the *. They are empty if the * is a separate word.
   */
  readonly before: readonly string[]
  readonly after: readonly string[]
}

export interface TokenDivision {
  readonly words: readonly string[]
  /** The positions of the rules that were applied. */
  readonly rules: readonly number[]
}

/**
 * Prepares the rules for use. Invalid rules are skipped.
 * @param isKnown Whether a token with this key occurs by itself.
 * @returns A function that divides a token, or returns undefined if no rule applies.
 */
export function tokenSplitter(
  rules: readonly SplitRule[],
  language: string,
  isKnown: (key: string) => boolean,
): (token: string) => TokenDivision | undefined {
  const keyOf = (text: string): string => splitKeyOf(text, language)
  const wholeTokens = new Map<string, CompiledRule>()
  /** By the key of the prefix, and then of the suffix. */
  const patterns = new Map<string, Map<string, CompiledRule>>()
  let longestAffix = 0
  rules.forEach((rule, number) => {
    if (faultOf(rule, language)) return
    const [prefix, suffix] = keyOf(rule.token).split(REST) as [string, string?]
    const [before, after = ''] = wordsIn(rule).join(' ').split(REST)
    const compiled = { number, needsKnownRest: !!rule.rest, before: before.split(' '), after: after.split(' ') }
    if (suffix === undefined) return void wholeTokens.set(prefix, compiled)
    patterns.set(prefix, (patterns.get(prefix) ?? new Map<string, CompiledRule>()).set(suffix, compiled))
    longestAffix = Math.max(longestAffix, prefix.length, suffix.length)
  })
  const speller = new Speller(language)

  /** Finds the matching rule with the longest affix, and the range of letters that its * matches. */
  function bestPattern(
    keys: readonly string[],
    letters: readonly string[],
  ): [CompiledRule, number, number] | undefined {
    let best: [CompiledRule, number, number] | undefined
    let bestLength = 0
    for (let [first, prefix] = [0, '']; first < keys.length && prefix.length <= longestAffix; prefix += keys[first++]) {
      const bySuffix = patterns.get(prefix)
      if (!bySuffix) continue
      for (
        let [end, suffix] = [keys.length, ''];
        end > first && suffix.length <= longestAffix;
        suffix = keys[--end] + suffix
      ) {
        // Invisible characters stay with the rest, on a side that has no affix.
        if ((!prefix && first > 0) || (!suffix && end < keys.length)) continue
        const rule = bySuffix.get(suffix)
        const length = first + keys.length - end
        if (!rule || length < bestLength || (best && length === bestLength && rule.number > best[0].number)) continue
        const rest = letters.slice(first, end).join('')
        if (!/[\p{L}\p{N}]/u.test(rest) || (rule.needsKnownRest && !isKnown(keyOf(rest)))) continue
        best = [rule, first, end]
        bestLength = length
      }
    }
    return best
  }

  function divide(token: string, whole: string): TokenDivision | undefined {
    const letters = lettersIn(token)
    const keys = letters.map(speller.keyOfLetter)
    const own = wholeTokens.get(keys.join(''))
    if (own)
      return {
        words: own.before.length > 1 ? speller.ofPart(own.before, letters, whole) : [token],
        rules: [own.number],
      }
    const match = bestPattern(keys, letters)
    if (!match) return undefined
    const [{ before, after, number }, first, end] = match
    const left = speller.ofPart(before, letters.slice(0, first), whole)
    const right = speller.ofPart(after, letters.slice(end), whole)
    const rest = letters.slice(first, end).join('')
    const [touchesLeft = '', touchesRight = ''] = [left.pop(), right.shift()]
    const inner = touchesLeft || touchesRight ? undefined : divide(rest, whole)
    return {
      words: [...left, ...(inner?.words ?? [touchesLeft + rest + touchesRight]), ...right],
      rules: [number, ...(inner?.rules ?? [])],
    }
  }

  return (token) => {
    if (token.length > SPLIT_LIMITS.tokenLength || /\s/.test(token)) return undefined
    const division = divide(token, token)
    return division?.words.length === 1 ? { ...division, words: [token] } : division
  }
}
