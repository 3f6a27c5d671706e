// The regular expressions of rules and queries. RE2 matches in linear time, but its \w, \d, \b and [:alpha:] know only
// ASCII, so a pattern is rewritten to cover every script.
import { RE2JS } from 're2js'
import { normalised } from '../corpus/forms'

/** Unicode's general categories. Each character has exactly one. */
const CATEGORIES = 'Lu Ll Lt Lm Lo M Nd Nl No Pc Pd Ps Pe Pi Pf Po S Zs Zl Zp Cc Cf Co Cs Cn'.split(' ')

/** Vowel signs are marks (M), and the joiners inside Persian words are format characters (Cf). */
const CATEGORIES_OF_CLASS = new Map([
  ['word', /^(?:[LMN]|Pc|Cf)/],
  ['alnum', /^(?:[LMN]|Cf)/],
  ['alpha', /^(?:[LM]|Cf)/],
  ['upper', /^L[ut]/],
  ['lower', /^Ll/],
  ['digit', /^Nd/],
  ['punct', /^[PS]/],
  ['space', /^(?:Z|Cc)/],
  ['blank', /^Zs/],
  ['graph', /^(?!Z|Cc)/],
  ['print', /^(?!Cc)/],
])
const CLASS_OF_ESCAPE: Partial<Record<string, string>> = { w: 'word', d: 'digit', s: 'space' }

/** What stands between square brackets for a class such as \W or [:alpha:]. Undefined for anything else. */
function membersOf(item: string): string | undefined {
  const [, letter, caret, name] = /^(?:\\([wds])|\[:(\^?)(\w+):\])$/i.exec(item) ?? []
  const categories = CATEGORIES_OF_CLASS.get(letter ? (CLASS_OF_ESCAPE[letter.toLowerCase()] ?? '') : name)
  if (!categories) return undefined
  const isNegated = letter ? letter < 'a' : !!caret
  const members = CATEGORIES.filter((category) => categories.test(category) !== isNegated)
  return members.map((category) => `\\p{${category}}`).join('')
}

const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|[pP].|x..|[0-7]{1,3}|.)`
const NAMED_CLASS = String.raw`\[:\^?\w+:\]`
const CLASS_ITEM = new RegExp(String.raw`${NAMED_CLASS}|${ESCAPE}|(?<from>.)-(?<to>[^\\[])|(?<single>.)`, 'gsu')
const LITERAL = String.raw`[^\\.*+?()[{|^$]`
const PART = new RegExp(
  [
    String.raw`\\Q(?<quoted>.*?)(?:\\E|$)`,
    String.raw`\[(?<caret>\^?)(?<members>\]?(?:${NAMED_CLASS}|\\.|[^\]\\])*)\]`,
    String.raw`(?<operator>\(\?(?:P?<\w+>|[\w-]*[:)])|\{\d+,?\d*\}|\\[bBAz]|[*+?()|^$])`,
    String.raw`(?<other>${ESCAPE}|\.)`,
    String.raw`(?<literal>${LITERAL}+(?![*+?{])|.)`,
  ].join('|'),
  'gsu',
)

export const escapedPattern = (text: string): string => text.replace(/[\\.*+?()[\]{}|^$"]/g, '\\$&')

/** A wider range, such as all of Chinese, is not one of letters with case or accents. */
const WIDEST_FOLDED_RANGE = 10_000

type Fold = (text: string) => string

/** The characters outside a range that its members become when they are folded: "e" for à-ÿ without accents. */
function foldedOutside(from: string, to: string, fold: Fold): string {
  const first = from.codePointAt(0) ?? 0
  const last = to.codePointAt(0) ?? 0
  if (last - first > WIDEST_FOLDED_RANGE) return ''
  const members = Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at))
  const foldedMembers = fold(members.join('\0')).split('\0')
  const codes = foldedMembers.flatMap((member) => (/^.$/su.test(member) ? (member.codePointAt(0) ?? []) : []))
  const outside = new Set(codes.filter((code) => code < first || code > last))
  return Array.from(outside, (code) => `\\x{${code.toString(16)}}`).join('')
}

function rewrittenMembers(members: string, fold: Fold): string {
  let added = ''
  const own = Array.from(members.matchAll(CLASS_ITEM), ({ 0: item, index, groups = {} }) => {
    const { from, to, single } = groups
    if (from || single) added += foldedOutside(from || single, to || single, fold)
    // A hyphen at the end must not make a range with what is added.
    if (item === '-' && index === members.length - 1) return '\\-'
    return membersOf(item) ?? item
  })
  return own.join('') + added
}

const WORD_CHARACTER = new RegExp(`[${membersOf('\\w')}]`, 'u')

/**
 * RE2's \b looks only for ASCII letters. So for a pattern that has it, each character of the value is put between two
 * ASCII signs of its own kind, which the pattern steps over.
 */
const withSigns = (value: string): string =>
  value.replace(/./gsu, (character) => (WORD_CHARACTER.test(character) ? `a${character}a` : `-${character}-`))

/** The steps that counts such as {100} add to a pattern. Throws if the pattern is not valid. */
export const repeatedSteps = (pattern: string): number =>
  Math.max(RE2JS.compile(normalised(pattern)).programSize() - 2 * pattern.length, 0)

/**
 * Throws if the pattern is not valid.
 * @param fold What has been done to the values, such as removing accents. It is done to the pattern's letters too.
 * @returns Whether a whole value matches.
 */
export function compilePattern(
  pattern: string,
  { ignoresCase = false, fold = (text) => text }: { ignoresCase?: boolean; fold?: Fold } = {},
): (value: string) => boolean {
  const parts = Array.from(
    normalised(pattern).matchAll(PART),
    ({ groups }): Partial<Record<string, string>> => groups ?? {},
  )
  const hasBoundary = parts.some(({ operator }) => operator?.toLowerCase() === '\\b')
  const character = (source: string): string => (hasBoundary ? `(?:.${source}.)` : source)
  const characters = (text: string): string => Array.from(fold(text), (one) => character(escapedPattern(one))).join('')
  const rewritten = parts.map(({ quoted, caret, members, operator, other, literal = '' }) => {
    if (operator) return operator
    if (quoted !== undefined) return characters(quoted)
    if (members !== undefined) return character(`[${caret}${rewrittenMembers(members, fold)}]`)
    if (other) return character(membersOf(other) ? `[${membersOf(other)}]` : other)
    return `(?:${characters(literal)})`
  })
  const compiled = RE2JS.compile(rewritten.join(''), RE2JS.DOTALL | (ignoresCase ? RE2JS.CASE_INSENSITIVE : 0))
  return (value) => compiled.testExact(hasBoundary ? withSigns(value) : value)
}
