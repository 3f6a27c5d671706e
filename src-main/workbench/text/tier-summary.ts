// Tells the user how the tiers of their ELAN files, and the markers of their Toolbox files, were read.
import { grouped } from '../../arrays'
import { listed } from '../../errors'
import { withoutBreaks } from '../../formats/field-names'
import { type DescribedTier, mergedTiers } from '../../formats/fieldwork/roles'
import { notInFile } from '../../formats/format'
import type { ReadFile } from '../../formats/formats'
import { counted, formatCount } from '../../wording'
import type { SessionOptions } from '../session'

interface Read {
  readonly file: string
  readonly read: ReadFile
}

const SAMPLE_LENGTH = 48

/** The tiers of all the files that have content. A name is listed once for each role that it has. */
export const tiersIn = (files: readonly Read[]): DescribedTier[] =>
  [
    ...grouped(
      files.flatMap(({ read }) => read.tiers ?? []),
      ({ name }) => name,
    ).values(),
  ].flatMap(mergedTiers)

/** The user may give a role to a tier that only some files have. If no file has the tier, the name must be wrong. */
export function checkRoles(files: readonly Read[], names: readonly string[]): void {
  const known = new Set(files.flatMap(({ read }) => read.offered?.roles ?? []))
  const missing = names.find((name) => !known.has(name))
  if (missing === undefined || known.size === 0) return
  const shown = new Set(tiersIn(files).map(({ name }) => name))
  throw notInFile(files[0].file, 'tier or marker', missing, [...shown])
}

function sampleOf({ values }: DescribedTier): string {
  const letters = [...withoutBreaks(values.join(' · '))]
  return letters.length > SAMPLE_LENGTH ? `${letters.slice(0, SAMPLE_LENGTH).join('')}…` : letters.join('')
}

/** A line for each tier, with its role, the number of its values and the first of them. */
function tierTable(tiers: readonly DescribedTier[]): string {
  const rows = [
    ['Tier', 'Role', 'Values', 'Sample'],
    ...tiers.map((tier) => [
      withoutBreaks(tier.name),
      tier.field ? `(${tier.field})` : `${tier.role}${tier.isGuess ? '?' : ''}`,
      formatCount(tier.count),
      sampleOf(tier),
    ]),
  ]
  const widths = [0, 1, 2].map((column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0))
  return rows
    .map(([name, role, count, sample]) =>
      ['', name.padEnd(widths[0]), role.padEnd(widths[1]), count.padStart(widths[2]), sample].join('  '),
    )
    .join('\n')
}

/** The window has its own list of the tiers, in the import dialog. */
export function notesOnTiers(files: readonly Read[], front: SessionOptions['serves']): string[] {
  const tiers = tiersIn(files)
  const guesses = tiers
    .filter(({ isGuess }) => isGuess)
    .map(({ name, role, count }) => `${name} (${role === 'ignore' ? `${counted(count, 'value')} not read` : role})`)
  const option = front === 'command' ? '--role TIER=ROLE' : 'the option `roles`'
  const table = `The tiers were read in these roles. If one is wrong, correct it with ${option}.\n${tierTable(tiers)}`
  return [
    ...(tiers.length > 0 && front !== 'window' ? [table] : []),
    ...(guesses.length > 0 ? [`The roles of these tiers are a guess, so check them: ${listed(guesses)}.`] : []),
  ]
}
