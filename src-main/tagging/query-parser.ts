// The Corpus Query Language, such as [tag="DET"] [tag="ADJ"]{0,2} @[form=".*ing" & tag!="VERB"].
import { InputError } from '../errors'
import { escapedPattern } from '../knowledge/patterns'

interface Comparison {
  readonly attribute: string
  /** Where it stands in the query, for messages. */
  readonly offset: number
}

export interface PatternTest extends Comparison {
  readonly kind: 'pattern'
  /** A regular expression for the whole value. */
  readonly pattern: string
  readonly patternOffset: number
  readonly ignoresCase: boolean
  readonly ignoresAccents: boolean
}

export interface NumberTest extends Comparison {
  readonly kind: 'number'
  readonly operator: string
  readonly number: number
}

export type Condition =
  | PatternTest
  | NumberTest
  | { readonly kind: 'not'; readonly condition: Condition }
  | { readonly kind: 'and' | 'or'; readonly conditions: readonly Condition[] }

export type Phrase =
  | { readonly kind: 'word'; readonly condition: Condition; readonly isTarget: boolean }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Phrase[] }
  | { readonly kind: 'repeat'; readonly phrase: Phrase; readonly least: number; readonly most: number }

export interface Query {
  readonly text: string
  readonly phrase: Phrase
  readonly hasTarget: boolean
  /** Whether a match must begin and end with its sentence. */
  readonly opensSentence: boolean
  readonly closesSentence: boolean
}

export const QUERY_LIMITS = { length: 5000, words: 100, depth: 30 } as const

const CONTEXT = 25

export function queryMistake(query: string, offset: number, cause: string, remedy: string): InputError {
  const before = query.slice(Math.max(0, offset - CONTEXT), offset)
  const after = query.slice(offset, offset + CONTEXT)
  const place = `At character ${[...query.slice(0, offset)].length + 1} of the query, ${before}▶${after}`
  return new InputError({ code: 'bad-query', cause: `${place.replace(/\s+/g, ' ')} : ${cause}`, remedy })
}

/** The number of words in a phrase after repetitions such as {3} are expanded. */
function sizeOf(phrase: Phrase): number {
  if (phrase.kind === 'word') return 1
  if (phrase.kind !== 'repeat') return phrase.parts.reduce((size, part) => size + sizeOf(part), 0)
  return sizeOf(phrase.phrase) * Math.max(1, phrase.most === Infinity ? phrase.least : phrase.most)
}

export function parseQuery(text: string): Query {
  let offset = 0
  let depth = 0
  let targets = 0
  const here = (): number => (offset += /^\s*/.exec(text.slice(offset))?.[0].length ?? 0)
  const fail = (cause: string, remedy: string, at = here()): never => {
    throw queryMistake(text, at, cause, remedy)
  }
  function take(pattern: RegExp): RegExpExecArray | null {
    const match = new RegExp(`^(?:${pattern.source})`, 'u').exec(text.slice(here()))
    offset += match?.[0].length ?? 0
    return match
  }
  function nested<Value>(parse: () => Value): Value {
    if (++depth > QUERY_LIMITS.depth) fail('The query has too many brackets inside each other.', 'Make it simpler.')
    const value = parse()
    depth--
    return value
  }
  function listOf<Item>(parseItem: () => Item, divider: RegExp): Item[] {
    const items = [parseItem()]
    while (take(divider)) items.push(parseItem())
    return items
  }

  function patternTest(attribute: string, at: number, isLiteral = false): PatternTest {
    const patternOffset = here()
    // A word processor turns straight quotes into curly ones.
    const quoted = take(/"((?:[^"\\]|\\[^]|"")*)"|'((?:[^'\\]|\\[^]|'')*)'|“((?:[^”\\]|\\[^])*)”/)
    if (!quoted && /["'“]/.test(text.charAt(offset))) fail('This quotation mark is never closed.', 'Close it.')
    if (!quoted) return fail('A value must come here.', 'Put it in double quotes, as in tag="NOUN".')
    const flagsOffset = here()
    const flags = take(/%(\p{L}*)/u)?.[1]
    if (flags !== undefined && !/^[cdl]+$/.test(flags))
      fail('This is not a flag.', 'Use %c to ignore case, %d to ignore accents, or %l for plain text.', flagsOffset)
    const mark = quoted[0][0]
    const inside = quoted[1] ?? quoted[2] ?? quoted[3]
    const value = inside.replace(/\\[^]|""|''/g, (pair) => (pair === mark + mark ? mark : pair))
    const pattern = isLiteral || flags?.includes('l') ? escapedPattern(value.replace(/\\(["'\\])/g, '$1')) : value
    const ignoresCase = !!flags?.includes('c')
    const ignoresAccents = !!flags?.includes('d')
    return { kind: 'pattern', attribute, offset: at, pattern, patternOffset, ignoresCase, ignoresAccents }
  }

  function test(): Condition {
    if (take(/!/)) return { kind: 'not', condition: nested(test) }
    if (take(/\(/)) {
      const inner = nested(condition)
      return take(/\)/)
        ? inner
        : fail('A round bracket is still open.', 'Close it, or join the conditions with & or |.')
    }
    const at = here()
    const [attribute] =
      take(/[\p{L}_][\p{L}\p{M}\p{N}_.:-]*(?:\[\w+\])?/u) ??
      fail('A condition must come here.', 'Write one such as tag="NOUN".')
    const [operator] =
      take(/!?==?|[<>]=?/) ?? fail(`${attribute} is not compared with anything.`, 'Write = or !=, and a value.')
    const number = take(/\d*\.?\d+/)
    if (number) return { kind: 'number', attribute, offset: at, operator, number: Number(number[0]) }
    if (/[<>]/.test(operator)) fail('A number must come here.', 'Write it without quotes, as in confidence<0.9.')
    const own = patternTest(attribute, at, operator.endsWith('=='))
    return operator.startsWith('!') ? { kind: 'not', condition: own } : own
  }

  const condition = (): Condition => ({
    kind: 'or',
    conditions: listOf((): Condition => ({ kind: 'and', conditions: listOf(test, /&&?/) }), /\|\|?/),
  })

  function item(): Phrase {
    const at = here()
    const isTarget = !!take(/@/)
    if (isTarget && targets++ > 0) fail('This is a second @.', 'Mark only one word.', at)
    if (/^["'“]/.test(text.slice(here()))) return { kind: 'word', condition: patternTest('form', offset), isTarget }
    if (take(/\[\s*\]/)) return { kind: 'word', condition: { kind: 'and', conditions: [] }, isTarget }
    if (take(/\[/)) {
      const word: Phrase = { kind: 'word', condition: condition(), isTarget }
      return take(/\]/)
        ? word
        : fail('A square bracket is still open.', 'Close it, or join the conditions with & or |.')
    }
    if (isTarget || !take(/\(/))
      return fail('A word must come here.', 'Write one as [tag="NOUN"], as "heron", or as [].')
    const inner = nested(choice)
    return take(/\)/) ? inner : fail('A round bracket is still open.', 'Close it.')
  }

  function repeated(): Phrase {
    const phrase = item()
    const at = here()
    const count = take(/[?*+]|\{\s*(\d+)\s*\}|\{\s*(\d*)\s*,\s*(\d*)\s*\}/)
    if (!count)
      return text[at] === '{' ? fail('This is not a valid number of repetitions.', 'Write it as {2} or {0,3}.') : phrase
    const [sign, exactly, from = exactly, to = exactly] = count
    const least = sign === '+' ? 1 : Number(from || 0)
    const most = sign === '?' ? 1 : to ? Number(to) : Infinity
    if (least > most || most === 0)
      fail('This number of repetitions can never match.', 'Write the smaller number first.', at)
    return { kind: 'repeat', phrase, least, most }
  }

  const choice = (): Phrase => ({
    kind: 'choice',
    parts: listOf((): Phrase => ({ kind: 'sequence', parts: listOf(repeated, /(?=[@[("'“])/) }), /\|/),
  })

  if (text.length > QUERY_LIMITS.length)
    fail('The query is too long.', `Use at most ${QUERY_LIMITS.length} characters.`, 0)
  const opensSentence = !!take(/<s>/)
  const phrase = choice()
  const closesSentence = !!take(/<\/s>/)
  // Other corpus programs require these endings, so they are accepted and ignored.
  take(/within\s+(?:s\b|<s\s*\/>)/)
  take(/;/)
  if (here() < text.length) fail('This does not belong here.', 'Write each word as [tag="NOUN"], as "heron", or as [].')
  if (sizeOf(phrase) > QUERY_LIMITS.words)
    fail(
      `With its repetitions, the query has more than ${QUERY_LIMITS.words} words.`,
      'Use * or + in place of a large count.',
      0,
    )
  return { text, phrase, hasTarget: targets > 0, opensSentence, closesSentence }
}
