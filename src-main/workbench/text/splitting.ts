// The project's split rules: previewing them, suggesting new ones, and changing them.
import { z } from 'zod'
import { rangeHolding, sum } from '../../arrays'
import { splitKeyOf } from '../../corpus/speller'
import { faultOf, isException, mergedRules, REST } from '../../corpus/split-rules'
import { type SplitRule, tokenSplitter } from '../../corpus/split-rules'
import { affixRule, likelySplitRules } from '../../corpus/split-suggestions'
import { formsOfToken, tokenIn } from '../../corpus/tokenised-text'
import { readSplitRuleFile, splitRuleRows } from '../../formats/definitions/split-rule-file'
import { csvLines } from '../../formats/io/delimited'
import { derived } from '../../project/derived'
import { takesSplitRules } from '../../project/documents'
import { countDisplaced } from '../../project/labels/changing-words'
import type { Project } from '../../project/project'
import { setting } from '../../project/settings'
import { splitRules } from '../../formats/definitions/shapes'
import { requireWord } from '../annotation/labelling'
import { saveFile } from '../files/saving'
import type { Session } from '../session'
import { id, nothing, path, query, useCase } from '../use-case'
import { checkedRules, redivide, type RetokenisingEffect } from './retokenising'
import { type TokenType, tokenTypesOf } from './token-types'

/** A frequent token, with the words that it has now and the words that the rules would give it. */
export interface TokenOutcome {
  readonly token: string
  readonly count: number
  readonly now: readonly string[]
  readonly then: readonly string[]
  readonly changes: boolean
  /** The position of the rule that keeps the token whole as an exception, or null. */
  readonly exception: number | null
}

export interface SplitRulePreview {
  /** For each rule: what is wrong with it, and how many tokens of the text it applies to. */
  readonly rules: readonly { readonly fault: string | null; readonly count: number }[]
  readonly changedTokens: number
  readonly displacedLabels: number
  /** Whether some documents were imported with tags. Split rules do not change those documents. */
  readonly hasFixedDocuments: boolean
  readonly tokens: readonly TokenOutcome[]
}

export interface SplitOffer {
  readonly rule: SplitRule
  /** The number of tokens that the rule would change. */
  readonly count: number
  /** The most frequent of those tokens, each divided into its words. */
  readonly examples: readonly (readonly string[])[]
}

const MOST = { tokens: 200, examples: 4 }

const byCount = (a: { count: number }, b: { count: number }): number => b.count - a.count

function splitterFor(project: Project, rules: readonly SplitRule[]): ReturnType<typeof tokenSplitter> {
  const { known } = tokenTypesOf(project)
  return tokenSplitter(rules, project.settings.language, (key) => known.has(key))
}

const areSame = (a: readonly string[], b: readonly string[], language: string): boolean =>
  a.length === b.length && (a.length === 1 || splitKeyOf(a.join(' '), language) === splitKeyOf(b.join(' '), language))

/** @param chosen The position of the rule whose tokens are listed. By default, the tokens of all rules are listed. */
function preview(project: Project, rules: readonly SplitRule[], chosen: number | undefined): SplitRulePreview {
  const { language } = project.settings
  const { types, typeOf } = tokenTypesOf(project)
  const split = splitterFor(project, rules)
  // A token stays in the list when the user makes it an exception, so that the rows do not move under the pointer.
  const isWholeException = (rule: SplitRule): boolean => isException(rule) && !rule.token.includes(REST)
  const withoutExceptions = splitterFor(
    project,
    rules.map((rule) => (isWholeException(rule) ? { token: '', words: '' } : rule)),
  )
  const counts = rules.map(() => 0)
  const listed: TokenOutcome[] = []
  const wordsThen = types.map(({ token, words: now, count }) => {
    if (count === 0) return undefined
    const { words: then = [token], rules: used = [] } = split(token) ?? {}
    for (const rule of new Set(used)) counts[rule] += count
    const exception = used.length === 1 && isWholeException(rules[used[0]]) ? used[0] : null
    const concerned = exception === null ? used : [exception, ...(withoutExceptions(token)?.rules ?? [])]
    const changes = !areSame(now, then, language)
    if (chosen === undefined ? changes || concerned.length > 0 : concerned.includes(chosen))
      listed.push({ token, count, now, then, changes, exception })
    return changes ? then.map((form) => splitKeyOf(form, language)) : undefined
  })
  const { forms, formOf } = project.corpus
  const displaced = countDisplaced(project, (id) => {
    const word = project.findWord(id)
    return wordsThen[typeOf[word]]?.includes(splitKeyOf(forms[formOf[word]], language)) === false
  })
  return {
    rules: rules.map((rule, at) => {
      const fault = faultOf(rule, language)
      return { fault: fault ? `${fault.cause} ${fault.remedy}` : null, count: counts[at] }
    }),
    changedTokens: sum(types.map(({ count }, at) => (wordsThen[at] ? count : 0))),
    displacedLabels: displaced,
    hasFixedDocuments: !project.wholeText.documents.every(takesSplitRules),
    tokens: listed.sort(byCount).slice(0, MOST.tokens),
  }
}

/** What each candidate would change if only it were added to `others`. Candidates that change nothing are left out. */
function offersOf(project: Project, others: readonly SplitRule[], candidates: readonly SplitRule[]): SplitOffer[] {
  const { language } = project.settings
  const { types } = tokenTypesOf(project)
  const before = splitterFor(project, others)
  return candidates.flatMap((rule) => {
    const after = splitterFor(project, mergedRules([...others, rule], language))
    const affixes = splitKeyOf(rule.token, language).split(REST)
    const mayChange = ({ key, count }: TokenType): boolean => count > 0 && affixes.every((affix) => key.includes(affix))
    const changed = types.filter(mayChange).flatMap(({ token, count }) => {
      const [old, words] = [before, after].map((split) => split(token)?.words ?? [token])
      return areSame(old, words, language) ? [] : { count, words }
    })
    const examples = changed.sort(byCount).slice(0, MOST.examples)
    const count = sum(changed.map((type) => type.count))
    return count > 0 ? { rule, count, examples: examples.map(({ words }) => words) } : []
  })
}

const likelyRulesOf = derived(
  (project: Project) => ({ types: tokenTypesOf(project).types }),
  ({ types }) => {
    const counts = new Map<string, number>()
    for (const { key, count } of types) if (count > 0) counts.set(key, (counts.get(key) ?? 0) + count)
    return likelySplitRules(counts)
  },
)

/**
 * Rules that would divide other tokens in the same way as this one: one for the same token, and some for the same
 * affix.
 */
function offersLike(project: Project, wordId: number): { same: SplitOffer | null; affixes: SplitOffer[] } {
  const { documents, documentStarts, language } = project.corpus
  const word = requireWord(project, wordId)
  const at = rangeHolding(documentStarts, word)
  const lower = (text: string): string => text.toLocaleLowerCase(language)
  const token = lower(tokenIn(documents[at], word - documentStarts[at]))
  const words = formsOfToken(documents[at], word - documentStarts[at]).map(lower)
  const offers = (rules: readonly SplitRule[]): SplitOffer[] =>
    offersOf(
      project,
      project.settings.splitRules,
      rules.filter((rule) => !faultOf(rule, language)),
    )
  const [same = null] = token.includes(REST) ? [] : offers([{ token, words: words.join(' ') }])
  if (words.length === 1) return { same, affixes: [] }

  const [first, last] = [words[0], words[words.length - 1]]
  const sides = offers([
    ...(token.startsWith(first) ? [affixRule(first, 'prefix')] : []),
    ...(token.endsWith(last) ? [affixRule(last, 'suffix')] : []),
  ])
  // The affix is the piece that has the hyphen or the apostrophe, or else the shorter one.
  const rank = ({ rule }: SplitOffer): number => rule.token.length - (/\p{P}\*|\*\p{P}/u.test(rule.token) ? 1000 : 0)
  const affix = sides.filter(({ count }) => count > (same?.count ?? 0)).sort((a, b) => rank(a) - rank(b))[0]
  if (!affix || (rank(affix) > 0 && affix.rule.token.length - 1 > Math.min(first.length, last.length)))
    return { same, affixes: [] }
  const careful = offers([{ ...affix.rule, rest: 'known' }]).filter(({ count }) => count < affix.count)
  return { same, affixes: [affix, ...careful] }
}

function applyRules(session: Session, description: string, given: readonly SplitRule[]): Promise<RetokenisingEffect> {
  const { wholeText, settings } = session.project
  const rules = checkedRules(given, settings.language)
  const plan = { documents: wholeText.documents.filter(takesSplitRules), rules, keepCorrections: true }
  return redivide(session, description, plan, [setting('splitRules', rules)])
}

const withRules = z.object({ rules: splitRules })

export const splittingUseCases = {
  listSplitRules: query(nothing, ({ project }) => project.settings.splitRules),

  previewSplitRules: query(withRules.extend({ chosen: id.optional() }), ({ project }, { rules, chosen }) =>
    preview(project, rules, chosen),
  ),

  /** Suggests rules that suit the text, and that would change something beyond what the given rules do. */
  suggestSplitRules: query(withRules, ({ project }, { rules }) => offersOf(project, rules, likelyRulesOf(project))),

  offerSplitRules: query(z.object({ word: id }), ({ project }, { word }) => offersLike(project, word)),

  /** Every token is divided by these rules, except those that the user has split or joined by hand. */
  setSplitRules: useCase(withRules, (session, { rules }) => applyRules(session, 'Change the split rules', rules)),

  addSplitRule: useCase(z.object({ rule: splitRules.unwrap().element }), (session, { rule }) => {
    const description = isException(rule) ? `Keep every "${rule.token}" whole` : `Split every "${rule.token}"`
    return applyRules(session, description, [...session.project.settings.splitRules, rule])
  }),
}

export const splitRuleFileUseCases = {
  readSplitRules: useCase(z.object({ path }), async ({ inputFiles, project }, { path }) =>
    readSplitRuleFile(await inputFiles.load(path), project.settings.language),
  ),

  saveSplitRules: useCase(withRules.extend({ path }), (session, { rules, path }) =>
    saveFile(session, path, csvLines(splitRuleRows(checkedRules(rules, session.project.settings.language)))),
  ),
}
