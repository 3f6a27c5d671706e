// A table of split rules, with the columns "token" and "words", and an optional column "rest".
import { splitKeyOf } from '../../corpus/speller'
import { faultOf, SPLIT_LIMITS, type SplitRule } from '../../corpus/split-rules'
import { InputError } from '../../errors'
import { formatCount } from '../../wording'
import type { SourceFile } from '../io/decode'
import type { Cell } from '../io/sheet'
import { readRows, tableOf, tableUnderHeader } from '../io/table'

const HEADINGS = { token: ['token', 'tokens'], words: ['words', 'word'], rest: ['rest', 'condition'] }

export function readSplitRuleFile(file: SourceFile, language: string): SplitRule[] {
  const refusal = (line: number | undefined, fault: { cause: string; remedy: string }): InputError =>
    new InputError({ code: 'bad-rule', file: file.name, line, ...fault })
  const rows = readRows(file)
  const { records } =
    tableUnderHeader(rows, HEADINGS, (roles) => roles.includes('token') && roles.includes('words')) ??
    tableOf(rows, { token: 0, words: 1, rest: 2 })
  if (records.length > SPLIT_LIMITS.rules) {
    const cause = `A project has at most ${formatCount(SPLIT_LIMITS.rules)} split rules.`
    throw new InputError({
      code: 'limit-exceeded',
      file: file.name,
      cause,
      remedy: 'Use * in a rule, so that it covers many tokens.',
    })
  }
  const byToken = new Map<string, { rule: SplitRule; line: number; effect: string }>()
  for (const { token, words, rest, line } of records) {
    // Skip a row that has only a comment in another column.
    if (!token && !words && !rest) continue
    if (rest && rest.toLowerCase() !== 'known')
      throw refusal(line, {
        cause: `"${rest}" is not a condition.`,
        remedy: 'In the column "rest", write "known" or leave the cell empty.',
      })
    const rule: SplitRule = { token, words: words.replace(/\s+/g, ' '), ...(rest ? { rest: 'known' } : {}) }
    const fault = faultOf(rule, language)
    if (fault) throw refusal(line, fault)
    const [key, effect] = [token, `${rule.words} ${rest}`].map((text) => splitKeyOf(text, language))
    const earlier = byToken.get(key)
    if (!earlier) byToken.set(key, { rule, line, effect })
    else if (earlier.effect !== effect)
      throw refusal(line, {
        cause: `Line ${earlier.line} divides "${token}" in another way.`,
        remedy: 'Remove one of the two rules.',
      })
  }
  return Array.from(byToken.values(), ({ rule }) => rule)
}

export const splitRuleRows = (rules: readonly SplitRule[]): Cell[][] => [
  ['token', 'words', 'rest'],
  ...rules.map(({ token, words, rest }) => [token, words, rest ?? null]),
]
