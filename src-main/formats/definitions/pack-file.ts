import { stringify } from 'yaml'
import { z } from 'zod'
import { type Shape, SHAPES } from '../../corpus/forms'
import { LIMITS } from '../../errors'
import { repeatedSteps } from '../../knowledge/patterns'
import { GREATEST_RATIO, type Matcher, type Pack, parseStrength, type Rule } from '../../knowledge/pack'
import { hasDividingComma } from '../../knowledge/typed-lists'
import { formatCount, formatStrength } from '../../wording'
import { malformed, pastLimit, type SourceFile } from '../io/decode'
import { keyed, readYaml, wordList, type YamlFile, yesOrNo } from '../io/yaml'

const PACK_VERSION = '1'
const SHAPE_NAMES = Object.keys(SHAPES) as Shape[]

const strengthText = z.string().transform((text, context) => {
  const strength = parseStrength(text)
  if (strength === undefined) context.addIssue(`"${text}" is not hard, soft or a ratio up to ${GREATEST_RATIO}:1.`)
  return strength ?? z.NEVER
})

const LONGEST_PATTERN = 1000
const USE_NO_COUNT = 'Use * or + in place of large counts such as {1000}.'

/** @returns How many steps its counts, such as {3}, add to the pattern, or a message if the pattern cannot be used. */
function examinePattern(pattern: string): number | string {
  if (pattern.length > LONGEST_PATTERN) return `A pattern has at most ${formatCount(LONGEST_PATTERN)} characters.`
  try {
    const steps = repeatedSteps(pattern)
    if (steps <= LIMITS.patternSteps) return steps
    return `The pattern is too large. Its repetitions may make it at most ${formatCount(LIMITS.patternSteps)} steps longer. ${USE_NO_COUNT}`
  } catch (error) {
    return `The pattern is not valid (${(error as Error).message}). Look-around and back-references are not supported.`
  }
}

export const patternText = z.string().superRefine((pattern, context) => {
  const finding = examinePattern(pattern)
  if (typeof finding === 'string') context.addIssue(finding)
})

/** Stops at the first error, because large patterns are slow to compile. */
function checkPatterns(file: string, rules: readonly Rule[], lineOf: YamlFile<unknown>['lineOf']): void {
  let steps = 0
  rules.forEach(({ match, extend }, at) => {
    for (const { pattern } of [match, extend ?? {}]) {
      if (pattern === undefined) continue
      const line = (): number | undefined =>
        lineOf(['rules', at, ...(pattern === match.pattern ? [] : ['extend']), 'pattern'])
      const finding = examinePattern(pattern)
      if (typeof finding === 'string') throw malformed(file, line(), `pattern: ${finding}`, '')
      steps += finding
      if (steps <= LIMITS.packSteps) continue
      const cause = `The pack's patterns are too large. Together, their repetitions may make them at most ${formatCount(LIMITS.packSteps)} steps longer.`
      throw pastLimit({ file, line: line() }, cause, USE_NO_COUNT)
    }
  })
}

/** Removes the hyphen with which linguists write an affix, as in "un-" and "-ness". */
export const bareAffixes = <Written extends Matcher>(matcher: Written): Written => ({
  ...matcher,
  prefix: matcher.prefix?.map((affix) => affix.replace(/(?<=.)-$/, '')),
  suffix: matcher.suffix?.map((affix) => affix.replace(/^-(?=.)/, '')),
})

const CONDITIONS = {
  forms: wordList.optional(),
  prefix: wordList.optional(),
  suffix: wordList.optional(),
  shape: wordList.pipe(z.array(z.enum(SHAPE_NAMES, `The shapes are: ${SHAPE_NAMES.join(', ')}.`))).optional(),
  pattern: z.string().optional(),
  'match-case': yesOrNo.optional(),
}
export const NO_CONDITION = 'Say which words this matches, with forms, prefix, suffix, shape or pattern.'

export const hasCondition = ({ forms, prefix, suffix, shape, pattern }: Matcher): boolean =>
  (forms ?? prefix ?? suffix ?? shape ?? pattern) !== undefined

const extension = keyed({ ...CONDITIONS, between: yesOrNo.optional() })
  .refine(hasCondition, NO_CONDITION)
  .transform(({ 'match-case': matchCase, ...rest }) => bareAffixes({ ...rest, matchCase }))

const rule = keyed({
  name: z.string().optional(),
  only: wordList.optional(),
  reserve: wordList.optional(),
  ...CONDITIONS,
  extend: extension.optional(),
  strength: strengthText.optional(),
})
  .refine(({ only, reserve }) => !only !== !reserve, 'A rule must have either "only: TAGS" or "reserve: TAGS".')
  .refine(hasCondition, NO_CONDITION)
  .transform(({ name, only, reserve, extend, strength, 'match-case': matchCase, ...match }): Rule => {
    const kind = only ? 'only' : 'reserve'
    return { name, kind, tags: only ?? reserve ?? [], match: bareAffixes({ ...match, matchCase }), extend, strength }
  })

const packFile = keyed({
  version: z.literal(PACK_VERSION, 'This pack needs a newer Tagwright.').optional(),
  name: z.string().optional(),
  description: z.string().default(''),
  strength: strengthText.default('hard'),
  'uses-gold': yesOrNo.optional(),
  rules: z.array(rule, 'Write a list of rules, and begin each with "- ".'),
  lemmas: z.array(keyed({ form: z.string(), lemma: z.string(), tags: wordList.default([]) })).optional(),
})

export interface PackFile {
  readonly pack: Pack
  /** The line on which a tag is first used. */
  readonly lineOfTag: (tag: string) => number | undefined
}

export function readPackFile(file: SourceFile, defaultName: string): PackFile {
  const { value, lineOf } = readYaml(file, packFile)
  const { name = defaultName, description, strength, rules, lemmas, 'uses-gold': usesGold } = value
  checkPatterns(file.name, rules, lineOf)
  const lineOfTag = (tag: string): number | undefined => {
    const at = rules.findIndex(({ tags }) => tags.includes(tag))
    return lineOf(at < 0 ? ['lemmas'] : ['rules', at, rules[at].kind])
  }
  return { pack: { name, description: description.trim(), strength, usesGold, rules, lemmas }, lineOfTag }
}

/** A list is written as one line of words, unless an item contains a space or a comma that would divide it. */
const written = (list: readonly string[] | undefined): string | readonly string[] | undefined =>
  list?.some((item) => /\s/.test(item) || hasDividingComma(item)) ? list : list?.join(' ')

function writtenMatcher({ forms, prefix, suffix, shape, pattern, matchCase }: Matcher): object {
  return {
    forms: written(forms),
    prefix: written(prefix?.map((affix) => `${affix}-`)),
    suffix: written(suffix?.map((affix) => `-${affix}`)),
    shape: written(shape),
    pattern,
    'match-case': matchCase,
  }
}

export function writePackFile({ name, description, strength, usesGold, rules, lemmas }: Pack): string {
  const file = {
    ...{ name, description, strength: formatStrength(strength), 'uses-gold': usesGold },
    rules: rules.map(({ name, kind, tags, match, extend, strength }) => ({
      ...{ name, [kind]: written(tags), ...writtenMatcher(match) },
      extend: extend && { ...writtenMatcher(extend), between: extend.between },
      strength: strength && formatStrength(strength),
    })),
    lemmas: lemmas?.map(({ form, lemma, tags }) => ({ form, lemma, tags: written(tags) || undefined })),
  }
  return stringify(file, { lineWidth: 120, aliasDuplicateObjects: false })
}
