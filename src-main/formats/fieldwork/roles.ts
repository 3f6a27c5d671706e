// What each tier of an ELAN file, or each marker of a Toolbox file, holds.
import { grouped, sum } from '../../arrays'

export const TIER_ROLES = [
  'text',
  'words',
  'morphemes',
  'morpheme-types',
  'glosses',
  'categories',
  'translation',
  'ignore',
] as const
export type TierRole = (typeof TIER_ROLES)[number]

/** Roles by the names of tiers. Names that a file does not have are ignored. */
export type TierRoles = Readonly<Record<string, TierRole>>

export interface Choice {
  readonly role: TierRole
  /** Whether the reader chose the role and was not sure of it. */
  readonly isGuess: boolean
}

/** A tier or a marker that has content, as the user is shown it. */
export interface DescribedTier extends Choice {
  /** Where possible, the name is the same for all speakers and for all similar files. */
  readonly name: string
  /** Its first few values, and the number of all. */
  readonly values: readonly string[]
  readonly count: number
  /** The field of the sentences that it gives although it has no role, such as their reference. */
  readonly field?: string
}

export const rolesIn = (tiers: readonly DescribedTier[]): TierRoles =>
  Object.fromEntries(tiers.map(({ name, role }) => [name, role]))

/** The tiers of several files, with one entry for each name and role. */
export const mergedTiers = (tiers: readonly DescribedTier[]): DescribedTier[] =>
  Array.from(grouped(tiers, ({ name, role }) => `${role} ${name}`).values(), (alike) => ({
    ...alike[0],
    count: sum(alike.map(({ count }) => count)),
    isGuess: alike.every(({ isGuess }) => isGuess),
  }))
