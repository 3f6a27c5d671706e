// Decides the roles of tiers for all the files of an import together.
import { grouped } from '../../arrays'
import { InputError } from '../../errors'
import type { ReadText } from '../format'
import { shareOf } from './evidence'
import { type DescribedTier, mergedTiers, rolesIn, type TierRoles } from './roles'

/** With this many values, a tier's own contents count for more than the other files. */
const AMPLE = 30

/**
 * A tier takes the role that has the most values in the files with the same tiers. Files with further tiers vote too,
 * but not for ignoring it, since they may have a better tier for its role. A guess is also shared among similar files.
 */
function agreedTiers(files: readonly (readonly DescribedTier[])[]): DescribedTier[][] {
  const layoutOf = (tiers: readonly DescribedTier[]): string => JSON.stringify(tiers.map(({ name }) => name).sort())
  const layouts = Array.from(grouped(files, layoutOf), ([key, alike]) => {
    const tiers = mergedTiers(alike.flat())
    return { key, tiers, names: new Set(tiers.map(({ name }) => name)) }
  })
  const weightOf = ({ count, isGuess }: DescribedTier): number => (isGuess ? count / 10 : count)
  return files.map((own) => {
    const ownKey = layoutOf(own)
    const guessed = new Set(own.filter(({ isGuess }) => isGuess).map(({ name }) => name))
    const votes = layouts.flatMap(({ key, tiers, names }) => {
      const shared = shareOf(own, ({ name }) => names.has(name))
      const isSharedGuess = ({ name, isGuess }: DescribedTier): boolean => shared > 0.5 && isGuess && guessed.has(name)
      return tiers.filter((tier) => key === ownKey || (shared === 1 && tier.role !== 'ignore') || isSharedGuess(tier))
    })
    const ranked = mergedTiers(votes).sort((a, b) => weightOf(b) - weightOf(a))
    return own.map((tier) => {
      const { role, isGuess } = ranked.find(({ name }) => name === tier.name) ?? tier
      return tier.count >= AMPLE && !tier.isGuess ? tier : { ...tier, role, isGuess }
    })
  })
}

/** @param files The documents of each file, as it was read alone. */
export async function withAgreedRoles<Read extends ReadText>(
  files: readonly Read[][],
  readAgain: (file: number, roles: TierRoles) => Read[] | Promise<Read[]>,
): Promise<Read[][]> {
  const reads = [...files]
  for (const [at, tiers] of agreedTiers(files.map(([read]) => read.tiers ?? [])).entries()) {
    const [{ tiers: own = [], settled }] = files[at]
    const isChanged = tiers.some(({ role }, tier) => role !== own[tier].role)
    try {
      const again = isChanged ? await readAgain(at, { ...settled?.roles, ...rolesIn(tiers) }) : files[at]
      if (tiers.length > 0) reads[at] = again.map((read) => ({ ...read, tiers }))
    } catch (error) {
      // The file cannot be read in the roles of the others, so it keeps its own.
      if (!(error instanceof InputError)) throw error
    }
  }
  return reads
}
