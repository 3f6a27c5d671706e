import { readFileSync } from 'node:fs'
import { namesOf, type TagDefinition } from '../../corpus/tag-set'
import type { SourceFile } from '../../formats/io/decode'
import { type ExperimentFile, readExperimentFile } from '../../formats/definitions/experiment-file'
import { readPackFile } from '../../formats/definitions/pack-file'
import { defineTag, readTagSetFile } from '../../formats/definitions/tag-set-file'
import { installedPath } from '../../installation'
import { fitBuiltInPack, type FittedPack } from '../../knowledge/fitting'
import type { Pack } from '../../knowledge/pack'

export const TAG_SETS = ['upos', 'penn'] as const
export type TagSetName = (typeof TAG_SETS)[number]

/** Each with the tag set that it is written for. */
const PACKS = new Map<string, TagSetName>([
  ['upos-lexical', 'upos'],
  ['upos-en', 'upos'],
  ['penn-lexical', 'penn'],
  ['penn-closed', 'penn'],
])
export const PACK_NAMES = [...PACKS.keys()]

export const PRESETS = ['paper', 'sample'] as const
export type PresetName = (typeof PRESETS)[number]

const loaded = new Map<string, unknown>()

function resource<Value>(folder: string, name: string, read: (file: SourceFile) => Value): Value {
  const path = installedPath('resources', folder, `${name}.yaml`)
  if (!loaded.has(path)) loaded.set(path, read({ name: path, bytes: readFileSync(path) }))
  return loaded.get(path) as Value
}

export const builtInTagSet = (name: TagSetName): readonly TagDefinition[] => resource('tagsets', name, readTagSetFile)

export const builtInPreset = (name: PresetName): ExperimentFile =>
  resource('experiments', name, (file) => readExperimentFile(file, name))

export function builtInPack(name: string, tags: readonly TagDefinition[]): FittedPack | undefined {
  const writtenFor = PACKS.get(name)
  if (!writtenFor) return undefined
  const pack: Pack = resource('packs', name, (file) => readPackFile(file, name).pack)
  return fitBuiltInPack(pack, builtInTagSet(writtenFor), tags)
}

/** The Penn packs suit Penn tags and their variants, and the UPOS packs all others. A user's own always suit. */
export function suitsTagSet(packName: string, tags: readonly TagDefinition[]): boolean {
  const writtenFor = PACKS.get(packName)
  const names = namesOf(tags)
  const isVariantOf = (set: TagSetName): boolean =>
    2 * builtInTagSet(set).filter(({ name }) => names.includes(name)).length > names.length
  return !writtenFor || writtenFor === (TAG_SETS.find(isVariantOf) ?? 'upos')
}

/** The built-in tag set that holds all these tags, else one of just these. */
export function tagSetHolding(names: readonly string[]): readonly TagDefinition[] {
  const sets = TAG_SETS.map(builtInTagSet)
  const sharedWith = (set: readonly TagDefinition[]): number =>
    namesOf(set).filter((name) => names.includes(name)).length
  const whole = sets.find((set) => sharedWith(set) === names.length)
  if (whole) return whole
  // A variant of a built-in set, such as a treebank's own Penn tags, keeps its descriptions and equivalents.
  const kin = sets.find((set) => 2 * sharedWith(set) > names.length)?.filter(({ name }) => names.includes(name)) ?? []
  const others = names.filter((name) => !namesOf(kin).includes(name)).sort()
  return [...kin, ...others.map((name, at) => defineTag({ name }, kin.length + at))]
}
