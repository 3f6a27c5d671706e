// The project's split rules: previewing them, and changing them.
import { z } from 'zod'
import { sum } from '../../arrays'
import { splitKeyOf } from '../../corpus/speller'
import { faultOf, isException, REST } from '../../corpus/split-rules'
import { type SplitRule, tokenSplitter } from '../../corpus/split-rules'
import { readSplitRuleFile, splitRuleRows } from '../../formats/definitions/split-rule-file'
import { csvLines } from '../../formats/io/delimited'
import { takesSplitRules } from '../../project/documents'
import { countDisplaced } from '../../project/labels/changing-words'
import type { Project } from '../../project/project'
import { setting } from '../../project/settings'
import { splitRules } from '../../formats/definitions/shapes'
import { saveFile } from '../files/saving'
import type { Session } from '../session'
import { id, nothing, path, query, useCase } from '../use-case'
import { mayHaveLearned, withEverywhereRules } from './material'
import { checkedRules, redivide, type RetokenisingEffect } from './retokenising'
import { tokenTypesOf } from './token-types'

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

const MOST_TOKENS = 200

const byCount = (a: { count: number }, b: { count: number }): number => b.count - a.count

function splitterFor(project: Project, rules: readonly SplitRule[]): ReturnType<typeof tokenSplitter> {
  const { known } = tokenTypesOf(project)
  return tokenSplitter(withEverywhereRules(project, rules), project.settings.language, (key) => known.has(key))
}

const areSame = (a: readonly string[], b: readonly string[], language: string): boolean =>
  a.length === b.length && (a.length === 1 || splitKeyOf(a.join(' '), language) === splitKeyOf(b.join(' '), language))

/** @param chosen The position of the rule whose tokens are listed. By default, the tokens of all rules are listed. */
function preview(project: Project, rules: readonly SplitRule[], chosen: number | undefined): SplitRulePreview {
  const { language } = project.settings
  const { types, typeOf } = tokenTypesOf(project)
  const split = splitterFor(project, rules)
  const splitEarlier = splitterFor(project, project.settings.splitRules)
  const hasLearned = mayHaveLearned(project)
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
    const ruled = split(token)
    // Words that no rule gave, such as those that were learned, stay unless a rule now concerns the token.
    const then = ruled?.words ?? (hasLearned && !splitEarlier(token) ? now : [token])
    const used = ruled?.rules.filter((rule) => rule < rules.length) ?? []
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
    tokens: listed.sort(byCount).slice(0, MOST_TOKENS),
  }
}

function applyRules(session: Session, given: readonly SplitRule[]): Promise<RetokenisingEffect> {
  const { wholeText, settings } = session.project
  const rules = checkedRules(given, settings.language)
  const plan = { documents: wholeText.documents.filter(takesSplitRules), rules, keepCorrections: true }
  return redivide(session, 'Change the split rules', plan, [setting('splitRules', rules)])
}

const withRules = z.object({ rules: splitRules })

export const splittingUseCases = {
  listSplitRules: query(nothing, ({ project }) => project.settings.splitRules),

  previewSplitRules: query(withRules.extend({ chosen: id.optional() }), ({ project }, { rules, chosen }) =>
    preview(project, rules, chosen),
  ),

  /** Every token is divided by these rules, except those that the user has split or joined by hand. */
  setSplitRules: useCase(withRules, (session, { rules }) => applyRules(session, rules)),
}

export const splitRuleFileUseCases = {
  readSplitRules: useCase(z.object({ path }), async ({ inputFiles, project }, { path }) =>
    readSplitRuleFile(await inputFiles.load(path), project.settings.language),
  ),

  saveSplitRules: useCase(withRules.extend({ path }), (session, { rules, path }) =>
    saveFile(session, path, csvLines(splitRuleRows(checkedRules(rules, session.project.settings.language)))),
  ),
}
