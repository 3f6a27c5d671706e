// Rewrites a pack in the names of the user's tag set.
import { namesOf, type TagDefinition, tagFinder } from '../corpus/tag-set'
import { type Pack, tagsOfPack } from './pack'

export interface FittedPack {
  readonly pack: Pack
  /** The pack's tags that the tag set has nothing for. */
  readonly skipped: readonly string[]
}

/** Rules that are left without a tag are dropped. */
export function retagged(pack: Pack, targetsOf: (tag: string, kind: 'only' | 'reserve') => readonly string[]): Pack {
  const rules = pack.rules.map((rule) => ({
    ...rule,
    tags: [...new Set(rule.tags.flatMap((tag) => targetsOf(tag, rule.kind)))],
  }))
  const lemmas = pack.lemmas?.map((own) => ({
    ...own,
    tags: [...new Set(own.tags.flatMap((tag) => targetsOf(tag, 'only')))],
  }))
  return { ...pack, rules: rules.filter((rule) => rule.tags.length > 0), ...(lemmas && { lemmas }) }
}

/**
 * Fits a built-in pack, written for the tag set `source`. A tag set with mostly the same names is taken to be a variant
 * of it; any other is reached through UPOS equivalents.
 */
export function fitBuiltInPack(
  pack: Pack,
  source: readonly TagDefinition[],
  target: readonly TagDefinition[],
): FittedPack {
  const inTarget = tagFinder(namesOf(target))
  const namesake = ({ name }: TagDefinition): TagDefinition | undefined =>
    target.find(({ formerly = [] }) => namesOf(formerly).includes(name)) ?? target[inTarget(name)]
  const isVariant = 2 * source.filter(namesake).length > Math.min(source.length, target.length)
  const related = (from: TagDefinition, to: TagDefinition): boolean =>
    isVariant ? namesake(from) === to : from.upos.some((upos) => to.upos.includes(upos))
  const reserved = new Set(pack.rules.flatMap((rule) => (rule.kind === 'reserve' ? rule.tags : [])))
  // Penn's VBZ covers auxiliaries, but reserving it for them would rule out every other verb.
  const staysClosed = (to: TagDefinition): boolean =>
    source.every((from) => reserved.has(from.name) || !related(from, to))
  const targetsOf = (name: string): TagDefinition[] =>
    target.filter((to) => source.some((from) => from.name === name && related(from, to)))
  return {
    pack: retagged(pack, (name, kind) => namesOf(targetsOf(name).filter((to) => kind === 'only' || staysClosed(to)))),
    skipped: tagsOfPack(pack).filter((name) => targetsOf(name).length === 0),
  }
}
