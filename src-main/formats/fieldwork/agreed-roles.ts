// Decides the roles of tiers for all the files of an import together.
import { grouped } from '../../arrays'
import { InputError } from '../../errors'
import type { ReadText } from '../format'
import { type DescribedTier, mergedTiers, rolesIn, type TierRoles } from './roles'

/** With this many values, a tier's own contents count for more than the other files. */
const AMPLE = 30

/**
 * A tier takes the role that has the most values in all the files that have this
 * file's tiers. A file with further tiers has no vote for ignoring one, since it may have a better tier for that role.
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
    const votes = layouts
      .filter(({ names }) => own.every(({ name }) => names.has(name)))
      .flatMap(({ key, tiers }) => tiers.filter(({ role }) => key === ownKey || role !== 'ignore'))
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
