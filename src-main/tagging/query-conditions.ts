// Whether a word meets a query's condition. Each pattern is tried at most once on each distinct value.
import { folded, normalised, spellingOf } from '../corpus/forms'
import { LIMITS, listed } from '../errors'
import { compilePattern, repeatedSteps } from '../knowledge/patterns'
import { type Condition, type NumberTest, type PatternTest, queryMistake } from './query-parser'

/** A property of words that a query can test, such as their tags. */
export interface Attribute {
  readonly values: readonly string[]
  /** [words]: a position in `values`, or −1, which counts as the empty value. */
  readonly valueOf: ArrayLike<number>
  /** The same attribute in lower case, if it has already been computed. */
  readonly lowerCase?: Attribute
  /** Whether all words of a sentence have the same value, as with a field. */
  readonly isOfSentences?: boolean
  /** Whether `values` are all that it can have, as with tags. Asking for another is then a mistake. */
  readonly isClosed?: boolean
}

export interface Attributes {
  readonly language: string
  readonly find: (name: string) => Attribute | undefined
  /** [words] */
  readonly confidence: ArrayLike<number>
  /** Lists the attributes, for error messages. */
  readonly names: () => readonly string[]
}

export type WordTest = (word: number) => boolean

const UNKNOWN = 0
const NO = 1
const YES = 2

const PLAIN = String.raw`(?:[^\\.*+?()[\]{}|^$]|\\[^\p{L}\p{N}])*`
const SIMPLE_ALTERNATIVE = new RegExp(String.raw`(\.[*+])?(${PLAIN})(\.[*+])?(?:\||$)`, 'yu')

interface Matcher {
  readonly matches: (value: string) => boolean
  /** The alternatives that name one value each, as they were typed. */
  readonly named?: readonly string[]
}

/** A fast path for the most common patterns, such as "the|a" and ".*ing", which need no regular expression. */
function simpleMatcher(pattern: string, fold: (text: string) => string): Matcher | undefined {
  const named: string[] = []
  const others: Matcher['matches'][] = []
  for (let offset = 0, isLast = false; !isLast; offset = SIMPLE_ALTERNATIVE.lastIndex) {
    SIMPLE_ALTERNATIVE.lastIndex = offset
    const match = SIMPLE_ALTERNATIVE.exec(pattern)
    if (!match) return undefined
    const [whole, before = '', escaped, after = ''] = match
    isLast = whole.length === before.length + escaped.length + after.length
    const typed = escaped.replace(/\\(.)/gu, '$1')
    const text = fold(typed)
    const least = text.length + Number(before === '.+') + Number(after === '.+')
    if (before && after) return undefined
    if (before) others.push((value) => value.length >= least && value.endsWith(text))
    else if (after) others.push((value) => value.length >= least && value.startsWith(text))
    else named.push(typed)
  }
  const exact = new Set(named.map(fold))
  return { named, matches: (value) => exact.has(value) || others.some((matches) => matches(value)) }
}

function generalMatcher(query: string, test: PatternTest, fold: (text: string) => string): Matcher {
  const mistake = (cause: string, remedy: string): Error => queryMistake(query, test.patternOffset, cause, remedy)
  try {
    if (repeatedSteps(test.pattern) <= LIMITS.patternSteps)
      return { matches: compilePattern(spellingOf(test.pattern), { ignoresCase: test.ignoresCase, fold }) }
  } catch (error) {
    const remedy =
      'To search for a special character such as ( or *, put \\ before it. Look-around and back-references are not supported.'
    throw mistake(`The pattern is not valid (${(error as Error).message}).`, remedy)
  }
  throw mistake('The pattern has too many repetitions.', 'Use * or +.')
}

/** Composes again, because decomposing also takes each Korean syllable apart. */
const withoutAccents = (text: string): string => normalised(text.normalize('NFD').replace(/\p{Mn}/gu, ''))

function patternTest(query: string, test: PatternTest, attribute: Attribute, language: string): WordTest {
  const { ignoresCase, ignoresAccents } = test
  function fold(text: string): string {
    const cased = ignoresCase ? folded(text, language).replaceAll('ς', 'σ') : text
    return ignoresAccents ? withoutAccents(cased) : cased
  }
  const keyOf = (value: string): string => fold(spellingOf(value))
  const { matches, named = [] } = simpleMatcher(spellingOf(test.pattern), fold) ?? generalMatcher(query, test, fold)
  const { values, valueOf } = (ignoresCase && attribute.lowerCase) || attribute
  if (attribute.isClosed) {
    const keys = ['', ...values.map(keyOf)]
    const unknown = named.find((name) => !keys.includes(fold(name))) ?? (keys.some(matches) ? undefined : test.pattern)
    if (unknown !== undefined)
      throw queryMistake(
        query,
        test.patternOffset,
        `There is no such ${test.attribute} as "${unknown}".`,
        `Use one of: ${listed(values)}.`,
      )
  }
  const verdicts = new Uint8Array(values.length + 1)
  return (word) => {
    const value = valueOf[word]
    if (verdicts[value + 1] === UNKNOWN) verdicts[value + 1] = matches(keyOf(values[value] ?? '')) ? YES : NO
    return verdicts[value + 1] === YES
  }
}

function comparedWith({ operator, number }: NumberTest): (value: number) => boolean {
  const isLess = operator.includes('<')
  const isMore = operator.includes('>')
  if (operator.startsWith('!')) return (value) => value !== number
  return (value) =>
    (isLess && value < number) || (isMore && value > number) || (operator.includes('=') && value === number)
}

export function wordTest(query: string, condition: Condition, attributes: Attributes): WordTest {
  const testOf = (inner: Condition): WordTest => wordTest(query, inner, attributes)
  if (condition.kind === 'not') {
    const test = testOf(condition.condition)
    return (word) => !test(word)
  }
  if ('conditions' in condition) {
    const tests = condition.conditions.map(testOf)
    if (tests.length === 0) return () => true
    const isAnd = condition.kind === 'and'
    return tests.reduce((a, b) => (isAnd ? (word) => a(word) && b(word) : (word) => a(word) || b(word)))
  }
  if (condition.attribute === 'confidence') {
    if (condition.kind !== 'number')
      throw queryMistake(
        query,
        condition.patternOffset,
        'Confidence must be compared with a number.',
        'Write confidence<0.9.',
      )
    const compare = comparedWith({ ...condition, number: Math.fround(condition.number) })
    return (word) => compare(attributes.confidence[word])
  }
  const attribute = attributes.find(condition.attribute)
  if (!attribute) {
    const remedy = `Use one of: ${listed(attributes.names())}.`
    throw queryMistake(query, condition.offset, `There is no attribute "${condition.attribute}".`, remedy)
  }
  if (condition.kind === 'pattern') return patternTest(query, condition, attribute, attributes.language)
  const compare = comparedWith(condition)
  const verdicts = attribute.values.map((value) => compare(parseFloat(value)))
  return (word) => verdicts[attribute.valueOf[word]] ?? compare(NaN)
}
