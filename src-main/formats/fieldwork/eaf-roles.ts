// The role of each ELAN tier: the user's choice, or else a guess.
import { grouped } from '../../arrays'
import { groupsOf, type TierGroup } from './eaf-groups'
import { guessRoles } from './eaf-guessing'
import { filledOf, isOwn, OWN_TIERS, spacedShareOf, type Tier } from './eaf-tiers'
import { type Choice, type DescribedTier, rolesIn, type TierRole, type TierRoles } from './roles'

export interface ElanRoles {
  readonly having: (role: TierRole) => readonly Tier[]
  /** The tiers that number the sentences. */
  readonly references: readonly Tier[]
  readonly described: readonly DescribedTier[]
  /** The roles with which the file will be read in the same way again. */
  readonly settled: TierRoles
}

const VALUES_SHOWN = 5

const isSpeech = (role: TierRole | undefined): boolean => role === 'text' || role === 'words'

const isFilled = ({ annotations }: Tier): boolean => annotations.some(({ value }) => value)

const isAdded = (tier: Tier): boolean => Object.values(OWN_TIERS).some((name) => isOwn(tier, name))

function choicesFor(
  tiers: readonly Tier[],
  groups: readonly TierGroup[],
  chosenRoleOf: (tier: Tier) => TierRole | undefined,
): Map<Tier, Choice> {
  const guess = (own: readonly TierGroup[]): [Tier, Choice][] => {
    const chosen = new Map<TierGroup, TierRole>()
    for (const group of own) {
      const deciding = group.count > 0 ? group.tiers.filter(isFilled) : group.tiers
      const [role, ...others] = new Set(deciding.map(chosenRoleOf))
      if (role && others.length === 0) chosen.set(group, role)
    }
    return [...guessRoles(own, chosen)].flatMap(([group, choice]) =>
      group.tiers.map((tier): [Tier, Choice] => [tier, choice]),
    )
  }
  const choices = new Map(guess(groups))
  const hasSpeech = (tier: Tier): boolean => isFilled(tier) && isSpeech(choices.get(tier)?.role)
  const speakersRoots = new Set(tiers.filter(hasSpeech).map(({ path }) => path[0].name))
  // One speaker's root tier may have the same name as the others', while the speech is on a differently named tier.
  for (const [root, tree] of grouped(tiers, ({ path }) => path[0])) {
    if (!speakersRoots.has(root.name) || tree.some(hasSpeech)) continue
    for (const [tier, { role }] of guess(groupsOf(tree.filter((own) => !isSpeech(choices.get(own)?.role)))))
      if (!choices.has(tier)) choices.set(tier, { role, isGuess: true })
  }
  if (speakersRoots.size === 0 && !tiers.some(chosenRoleOf)) {
    const filled = groups.filter(({ count }) => count > 0)
    const lastResort = filled.find((group) => !group.isNumbering) ?? filled.at(0)
    for (const tier of lastResort?.tiers ?? []) choices.set(tier, { role: 'text', isGuess: true })
  }
  return choices
}

/** @param chosen A tier may be named by its id, by its name without the speaker, or by its linguistic type. */
export function rolesOf(tiers: readonly Tier[], chosen: TierRoles = {}): ElanRoles {
  const byName = new Map(Object.entries(chosen))
  const names = new Set(tiers.flatMap(({ id, name }) => [id, name]))
  const chosenRoleOf = ({ id, name, type }: Tier): TierRole | undefined =>
    byName.get(id) ?? byName.get(name) ?? (names.has(type) ? undefined : byName.get(type))
  // Tagwright's own tiers are left out of the guess, so that adding them changes no other tier's role.
  const original = tiers.filter((tier) => !tier.path.some(isAdded))
  const groups = groupsOf(original)
  const choices = choicesFor(original, groups, chosenRoleOf)
  const roles = new Map<Tier | undefined, TierRole>()
  const guessedRoleOf = (tier: Tier): TierRole => {
    if (isOwn(tier, OWN_TIERS.words)) return roles.get(tier.parent) === 'text' ? 'words' : 'ignore'
    if (isAdded(tier)) return roles.get(tier.parent) === 'words' ? 'categories' : 'ignore'
    return choices.get(tier)?.role ?? 'ignore'
  }
  for (const tier of tiers) {
    const role = chosenRoleOf(tier) ?? guessedRoleOf(tier)
    // One speaker's tier may hold whole utterances where the others' holds words.
    const isUndivided = !tier.subdivides && spacedShareOf(tier) > 0.5
    roles.set(tier, role === 'words' && isUndivided ? 'text' : role)
  }
  const byRole = grouped(tiers, (tier) => roles.get(tier))
  const references = groups
    .filter((group) => group.isNumbering && (group.isCalled('reference') || !group.parent))
    .flatMap((group) => group.tiers.filter((tier) => roles.get(tier) === 'ignore'))

  const describe = (name: string, alike: readonly Tier[]): DescribedTier => {
    const [first] = alike
    const filled = alike.flatMap(filledOf)
    return {
      name,
      role: roles.get(first) ?? 'ignore',
      values: filled.slice(0, VALUES_SHOWN).map(({ value }) => value.slice(0, 200)),
      count: filled.length,
      isGuess: !chosenRoleOf(first) && !!choices.get(first)?.isGuess,
      field: references.includes(first) ? 'reference' : undefined,
    }
  }
  const described = [...grouped(tiers.filter(isFilled), ({ name }) => name)].flatMap(([name, alike]) =>
    alike.every((tier) => roles.get(tier) === roles.get(alike[0]))
      ? describe(name, alike)
      : alike.map((tier) => describe(tier.id, [tier])),
  )
  // An empty tier of categories keeps its role, because labels will be written on it.
  const empty = tiers.filter((tier) => !isFilled(tier) && (chosenRoleOf(tier) || roles.get(tier) === 'categories'))
  return {
    having: (role) => byRole.get(role) ?? [],
    references,
    described,
    settled: { ...rolesIn(empty.map((tier) => describe(tier.name, [tier]))), ...rolesIn(described) },
  }
}
