// What the project's knowledge is, and what it does to the text. Gold tags play no part here.
import { z } from 'zod'
import { range, topIndices } from '../../arrays'
import { namesOf } from '../../corpus/tag-set'
import {
  Appraisal,
  type AppraisedText,
  type Finding,
  FINDINGS,
  type RuleEffect,
  withMatchesOf,
} from '../../knowledge/appraisal'
import { formMatcher, matchRules } from '../../knowledge/matching'
import { isEntry, markEdited, type Pack, type Rule, type Strength } from '../../knowledge/pack'
import { weighingRules } from '../../knowledge/weights'
import { tagLabelsOf } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { tagWords } from '../../tagging/tagging'
import { nothing, page, query } from '../use-case'
import { currentTaggingOf } from '../model/current-tagging'
import { checkedRule, idOfRule, positionOfRule, ruleForm } from './pack-editing'
import { findPack, type ProjectPack, packsOf } from './packs'
import { type ConcordanceLine, concordanceOf } from '../text/word-views'
import { byContents, derived } from '../../project/derived'

export interface PackSummary extends Omit<ProjectPack, 'pack' | 'formerNames'> {
  readonly name: string
  /** The name to show. It says if a built-in pack has been edited. */
  readonly title: string
  readonly description: string
  readonly strength: Strength
  readonly usesGold: boolean
  readonly ruleCount: number
}

/** Of the packs that are switched on. */
export interface KnowledgeWorth {
  readonly labelEntropy: number
  /** With no knowledge at all. */
  readonly greatestEntropy: number
  /** How many words have each of these findings. */
  readonly conflicts: number
  readonly overrides: number
  readonly contradictions: number
  /** What each pack removes beside the others that are on, or would if it were on; and on its own. */
  readonly packs: readonly { readonly name: string; readonly bitsRemoved: number; readonly bitsRemovedAlone: number }[]
}

/** The effects are those that it has with its pack switched on. */
export interface PackDetail extends PackSummary {
  readonly rules: readonly { readonly id: string; readonly rule: Rule; readonly effect: RuleEffect }[]
}

export interface RuleInspection extends RuleEffect {
  /** Of the packs that are switched on and this rule's, once it is saved. */
  readonly labelEntropy: number
  /** Its forms and affixes that match no word of the text. */
  readonly unmatched: readonly string[]
}

export interface RuleLine extends ConcordanceLine {
  /** The ids of the tags that the knowledge likes best for the word. */
  readonly favoured: readonly number[]
  /** The saved rules that cause the finding on this word. */
  readonly rules: readonly { readonly pack: string; readonly position: number; readonly name?: string }[]
}

export interface EntrySuggestion {
  readonly form: string
  readonly count: number
  /** If its entry has one tag. */
  readonly bitsRemoved: number
  readonly example: ConcordanceLine
}

const summaryOf = ({ pack, formerNames, ...facts }: ProjectPack): PackSummary => ({
  ...facts,
  ...{
    name: pack.name,
    title: markEdited(pack.name, pack.isEdited),
    description: pack.description,
    strength: pack.strength,
  },
  ...{ usesGold: !!pack.usesGold, ruleCount: pack.rules.length },
})

/** The text matched against the rules of all packs, so that switching one on or off costs no matching. */
interface MatchedText extends AppraisedText {
  /** For each rule, where it is from. */
  readonly origins: RuleLine['rules']
  /** The positions of the rules of the packs that are switched on. */
  readonly enabled: readonly number[]
}

/** Only what the rules match is an input, so that a change of their tags or strengths costs no matching either. */
const matchesOf = derived(
  ({ corpus }: Project, rules: readonly Rule[]) => ({
    corpus,
    matchers: byContents(rules.map(({ kind, match, extend }) => ({ kind, match, extend }))),
  }),
  ({ corpus, matchers }) => matchRules(corpus, matchers),
)

const rulesOfAllPacks = derived(
  (project: Project) => ({ tags: project.tags, packs: packsOf(project) }),
  ({ tags, packs }) => {
    const rules = weighingRules({ tags: namesOf(tags), packs: packs.map(({ pack }) => pack) })
    const isEnabled = packs.flatMap(({ pack, enabled }) => pack.rules.map(() => enabled))
    return {
      rules,
      tagCount: tags.length,
      origins: packs.flatMap(({ pack }) =>
        pack.rules.map(({ name }, position) => ({ pack: pack.name, position, name })),
      ),
      enabled: range(rules.length).filter((rule) => isEnabled[rule]),
    }
  },
)

const matchedTextOf = derived(
  (project: Project) => {
    const all = rulesOfAllPacks(project)
    const { vocabulary } = project
    const labels = tagLabelsOf(project)
    return { all, matches: matchesOf(project, all.rules), vocabulary, labels }
  },
  ({ all, matches, vocabulary, labels }): MatchedText => ({
    ...all,
    matches,
    labelled: tagWords(vocabulary, labels).tagOf,
  }),
)

const rulesOf = ({ origins }: MatchedText, { name }: Pick<Pack, 'name'>): number[] =>
  range(origins.length).filter((rule) => origins[rule].pack === name)

/** A saved rule by its id; a draft that would be added; or both, for a draft that would replace that rule. */
const whichRule = z.object({ pack: z.string(), id: z.string().optional(), rule: ruleForm.optional() })

/** The text under the packs that are on and the one in question, and the position there of the rule. */
const appraise = derived(
  (project: Project, which?: z.output<typeof whichRule>) => ({
    matched: matchedTextOf(project),
    corpus: project.corpus,
    tags: project.tags,
    pack: which && findPack(project, which.pack).pack,
    id: which?.id,
    draft: byContents(which?.rule && checkedRule(project, which.rule)),
  }),
  ({ matched, corpus, tags, pack, id, draft }): { appraisal: Appraisal; rule?: number } => {
    if (!pack) return { appraisal: new Appraisal(matched, matched.enabled) }
    const own = rulesOf(matched, pack)
    const saved = id === undefined ? undefined : own[positionOfRule(pack, id)]
    const active = [...matched.enabled, ...own]
    if (!draft) return { appraisal: new Appraisal(matched, active), rule: saved }

    const drafts = weighingRules({ tags: namesOf(tags), packs: [{ ...pack, rules: [draft] }] })
    const rule = matched.rules.length
    const matches = withMatchesOf(matched.matches, matchRules(corpus, drafts), rule)
    const text = { ...matched, rules: [...matched.rules, ...drafts], matches }
    return { appraisal: new Appraisal(text, [...active.filter((other) => other !== saved), rule]), rule }
  },
)

const formMatcherOf = derived(
  ({ corpus }: Project) => ({ corpus }),
  ({ corpus }) => formMatcher(corpus),
)

/** Each affix takes a pass over the vocabulary. */
const MOST_AFFIXES_CHECKED = 200

function unmatchedItems(project: Project, { match, extend }: Rule): string[] {
  const formsMatching = formMatcherOf(project)
  const items = [match, extend ?? {}].flatMap(({ forms = [], prefix = [], suffix = [], matchCase }) => {
    const lacking = (kind: 'forms' | 'prefix' | 'suffix', listed: readonly string[]): string[] =>
      listed.filter((item) => formsMatching({ [kind]: [item], matchCase }).length === 0)
    return [
      ...lacking('forms', forms),
      ...lacking('prefix', prefix.slice(0, MOST_AFFIXES_CHECKED)).map((affix) => `${affix}-`),
      ...lacking('suffix', suffix.slice(0, MOST_AFFIXES_CHECKED)).map((affix) => `-${affix}`),
    ]
  })
  return [...new Set(items)]
}

function worthOf(project: Project): KnowledgeWorth {
  const matched = matchedTextOf(project)
  const { appraisal } = appraise(project)
  const greatestEntropy = Math.log2(matched.tagCount)
  const packs = packsOf(project).map(({ pack }) => {
    const own = rulesOf(matched, pack)
    const withPack = new Appraisal(matched, [...matched.enabled, ...own])
    return {
      name: pack.name,
      bitsRemoved: withPack.entropyWithout(own) - withPack.labelEntropy,
      bitsRemovedAlone: greatestEntropy - new Appraisal(matched, own).labelEntropy,
    }
  })
  const count = (finding: Finding): number => appraisal.wordsWith(finding).length
  return {
    ...{ labelEntropy: appraisal.labelEntropy, greatestEntropy, packs },
    ...{ conflicts: count('conflicts'), overrides: count('overrides'), contradictions: count('contradictions') },
  }
}

export const knowledgeUseCases = {
  listPacks: query(nothing, ({ project }): PackSummary[] => packsOf(project).map(summaryOf)),

  weighKnowledge: query(nothing, ({ project }) => worthOf(project)),

  describePack: query(z.object({ pack: z.string() }), ({ project }, which): PackDetail => {
    const found = findPack(project, which.pack)
    const { appraisal } = appraise(project, which)
    const own = rulesOf(matchedTextOf(project), found.pack)
    const rules = found.pack.rules.map((rule, position) => ({
      id: idOfRule(rule),
      rule,
      effect: appraisal.effectOf(own[position]),
    }))
    return { ...summaryOf(found), rules }
  }),

  /** A draft that cannot be a rule yet, as with a pattern that is not valid, is refused as a `bad-rule`. */
  inspectRule: query(whichRule.required({ rule: true }), ({ project }, which): RuleInspection => {
    const { appraisal, rule = -1 } = appraise(project, which)
    const unmatched = unmatchedItems(project, checkedRule(project, which.rule))
    return { ...appraisal.effectOf(rule), labelEntropy: appraisal.labelEntropy, unmatched }
  }),

  /** The words that a rule matches, conflicts on or contradicts; without `of`, those of all that is switched on. */
  listRuleWords: query(
    z.object({ ...page, finding: z.enum(FINDINGS), of: whichRule.optional() }),
    async (session, { first, count, finding, of }): Promise<{ total: number; lines: RuleLine[] }> => {
      const current = await currentTaggingOf(session)
      const { project } = current
      const { appraisal, rule } = appraise(project, of)
      const [{ origins }, { tags }] = [matchedTextOf(project), project]
      const words = appraisal.wordsWith(finding, rule)
      const shown = words.slice(first, first + count)
      const lines = concordanceOf(current, shown).map((line, at) => ({
        ...line,
        favoured: tags.filter((_, tag) => appraisal.weighingOf(shown[at]).weights[tag] === 1).map((tag) => tag.id),
        rules: appraisal.rulesBehind(finding, shown[at]).flatMap((behind) => origins.at(behind) ?? []),
      }))
      return { total: words.length, lines }
    },
  ),

  /** Of the forms that have no entry yet, those whose entry would remove most entropy. */
  suggestEntries: query(z.object({ count: page.count }), async (session, { count }): Promise<EntrySuggestion[]> => {
    const current = await currentTaggingOf(session)
    const { project } = current
    const { forms, formOf } = project.vocabulary
    const { rules, matches, enabled } = matchedTextOf(project)
    const entries = new Set(enabled.filter((rule) => isEntry(rules[rule])))
    const isEntered = matches.combinations.map((combination) => combination.some((rule) => entries.has(rule)))
    const bits = new Float64Array(forms.items.length)
    appraise(project)
      .appraisal.bitsOfWords()
      .forEach((own, word) => (bits[formOf[word]] += isEntered[matches.combinationOf[word]] ? 0 : own))
    const best = topIndices(bits, count)
    const examples = concordanceOf(
      current,
      best.map((form) => formOf.indexOf(form)),
    )
    return best.map((form, at) => ({
      form: forms.items[form],
      count: project.formCounts[form],
      bitsRemoved: bits[form] / formOf.length,
      example: examples[at],
    }))
  }),
}
