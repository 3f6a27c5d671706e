// Documents used to name their tiers and markers in five options. Now they store a role for each.
import { rolesOf } from '../../../formats/fieldwork/eaf-roles'
import { levelOf, readElanFile, spacedShareOf, type Tier } from '../../../formats/fieldwork/eaf-tiers'
import { rolesIn, TIER_ROLES, type TierRole, type TierRoles } from '../../../formats/fieldwork/roles'
import { toolboxText } from '../../../formats/fieldwork/toolbox-blocks'
import { decodeText, type SourceFile } from '../../../formats/io/decode'
import { unpackedPieces } from '../../../formats/io/original'
import type { Reading } from '../../../formats/reading'
import type { Sql } from '../../sql'

const OLD_OPTIONS = ['wordTier', 'tagTier', 'wordMarker', 'morphemeMarker', 'tagMarker'] as const

/** An empty name meant that nothing has the role. */
type OldReading = Reading & Readonly<Partial<Record<(typeof OLD_OPTIONS)[number], string>>>

/** @param names Ids, names without the speaker, or linguistic types, divided by commas. */
function tiersNamed(tiers: readonly Tier[], names: string): Tier[] {
  const keysOf = ({ id, type, name }: Tier): string[] => [id, id.replace(/@.*$|^[A-Z]_(?=.)/g, ''), type, name]
  const find = (name: string): Tier[] | undefined =>
    [0, 1, 2, 3].map((key) => tiers.filter((tier) => keysOf(tier)[key] === name)).find(({ length }) => length > 0)
  return names === '' ? [] : (find(names) ?? names.split(',').flatMap((name) => find(name.trim()) ?? []))
}

function elanRoles(file: SourceFile, { wordTier, tagTier, encoding, roles: chosen = {} }: OldReading): TierRoles {
  const { tiers } = readElanFile(file.name, decodeText(file, encoding))
  const speech = wordTier ? tiersNamed(tiers, wordTier) : undefined
  const tags = tagTier === undefined ? undefined : tiersNamed(tiers, tagTier)
  const isChosen = ({ id, name }: Tier): boolean => Object.hasOwn(chosen, id) || Object.hasOwn(chosen, name)
  const holdsWords = (tier: Tier): boolean => {
    const isDivided = levelOf(tier).subdivides || !!tags?.some(({ parent }) => parent === tier)
    return spacedShareOf(tier) <= 1 / 4 && (isDivided || /word|token/i.test(`${tier.id} ${tier.type}`))
  }
  const named = [...(tags ?? []), ...(speech ?? [])].filter((tier) => !isChosen(tier))
  const namedRoleOf = (tier: Tier): TierRole =>
    !speech?.includes(tier) ? 'categories' : holdsWords(tier) ? 'words' : 'text'
  const found = rolesOf(tiers, { ...chosen, ...Object.fromEntries(named.map((tier) => [tier.id, namedRoleOf(tier)])) })
  // Naming some tiers of speech or of tags left out all the others.
  const isLeftOut = (tier: Tier, role: TierRole): boolean => {
    if (isChosen(tier) || named.includes(tier)) return false
    if (role === 'categories' || role === 'words') return !!(role === 'words' ? speech : tags)
    return role === 'text' && !!speech && !speech.some(({ path }) => path[0] === tier.path[0])
  }
  const byId = TIER_ROLES.flatMap((role) =>
    found.having(role).map((tier): [string, TierRole] => [tier.id, isLeftOut(tier, role) ? 'ignore' : role]),
  )
  return rolesIn(rolesOf(tiers, Object.fromEntries(byId)).described)
}

function toolboxRoles(file: SourceFile, reading: OldReading): TierRoles {
  const options = new Map<TierRole, string | undefined>([
    ['words', reading.wordMarker],
    ['morphemes', reading.morphemeMarker],
    ['categories', reading.tagMarker],
  ])
  const named = [...options].flatMap(([role, marker]) => (marker ? [[marker.replace(/^\\/, ''), role] as const] : []))
  const roles = { ...Object.fromEntries(named), ...reading.roles }
  const { tiers } = toolboxText(file, { ...reading, roles }).markers
  return {
    ...rolesIn(tiers.map((tier) => (options.get(tier.role) === '' ? { ...tier, role: 'ignore' } : tier))),
    ...roles,
  }
}

export function withRolesForOldOptions(file: SourceFile, old: OldReading): Reading {
  const kept = Object.entries(old).filter(([name]) => !OLD_OPTIONS.some((option) => option === name))
  const rolesFor = old.format === 'eaf' ? elanRoles : old.format === 'toolbox' ? toolboxRoles : undefined
  return { ...Object.fromEntries(kept), language: old.language, roles: rolesFor?.(file, old) }
}

export function migrateTierOptions(database: Sql): void {
  const mentions = OLD_OPTIONS.map((name) => `instr(reading, '"${name}"')`).join(' OR ')
  const rows = database.all<{ source: number; reading: string }>(
    `SELECT DISTINCT source, reading FROM documents WHERE ${mentions}`,
  )
  for (const { source, reading } of rows) {
    const { bytes } = database.one<{ bytes: Uint8Array }>('SELECT bytes FROM sources WHERE id = ?', source)
    let next: Reading
    try {
      const file = { name: '', bytes: Buffer.concat([...unpackedPieces({ name: '', gzipped: bytes })]) }
      next = withRolesForOldOptions(file, JSON.parse(reading) as OldReading)
    } catch {
      // The document's words are stored apart from its file, so it still opens. Writing it back reports the damage.
      continue
    }
    database.run(
      'UPDATE documents SET reading = ? WHERE source = ? AND reading = ?',
      JSON.stringify(next),
      source,
      reading,
    )
  }
}
