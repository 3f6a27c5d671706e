// What a new experiment can start from.
import { z } from 'zod'
import { hasAnyTag } from '../../corpus/tag-set'
import { type ExperimentDesign, fittedTo } from '../../experiments/design'
import { markEdited, type Pack, splitPackReference } from '../../knowledge/pack'
import { topCountOf } from '../../knowledge/top-forms'
import type { Project } from '../../project/project'
import { id, query } from '../use-case'
import { auditedTagsOf } from '../evaluation/audit-sample'
import { builtInPreset, type PresetName, PRESETS } from '../knowledge/built-in'
import { packOfExperiment, packsOf, type ProjectPack } from '../knowledge/packs'
import { findExperiment } from './results'

interface SuggestedDesign extends ExperimentDesign {
  /** The packs that were left out of it, because the project does not have them. */
  readonly missingPacks?: readonly string[]
}

const GOLD_PACKS = ['top-100', 'top-200']

const nameOfSetAdding = ({ name, isEdited }: Pick<Pack, 'name' | 'isEdited'>): string =>
  `+${markEdited(name, isEdited)}`

/** Cut down to the sizes and sets that the project's text can have. */
function presetFor(project: Project, preset: PresetName): ExperimentDesign {
  const { design } = builtInPreset(preset)
  const sets = design.sets.filter(({ packs }) => hasAnyTag(project.gold) || !packs.some(topCountOf))
  return fittedTo({ ...design, sets }, project.corpus.formOf.length)
}

/** The first set has no knowledge, and each further set adds one pack. */
function cumulativeDesign(packs: readonly ProjectPack[]): ExperimentDesign {
  const names = packs.map(({ pack }) => pack.name)
  const sets = ['No knowledge', ...packs.map(({ pack }) => nameOfSetAdding(pack))].map((name, count) => ({
    name,
    packs: names.slice(0, count),
    keepCase: false,
  }))
  return {
    name: 'My packs',
    description: '',
    sizes: ['all'],
    restarts: 3,
    seed: 1,
    method: 'plain',
    iterations: 100,
    sets,
  }
}

/** An earlier experiment's design, with its packs under their present names, and without those that are gone. */
function repeatedDesign(project: Project, experiment: number): SuggestedDesign {
  const { design } = findExperiment(project, experiment).plan
  const missingPacks = new Set<string>()
  const sets = design.sets.map((set) => {
    let setName = set.name
    const packs = set.packs.flatMap((reference) => {
      const { name } = splitPackReference(reference)
      if (topCountOf(name) && hasAnyTag(project.gold)) return reference
      const present = packOfExperiment(project, experiment, name)?.pack
      const isNamedAfterPack = [false, true].some((isEdited) => set.name === nameOfSetAdding({ name, isEdited }))
      if (present === undefined) missingPacks.add(name)
      else if (isNamedAfterPack) setName = nameOfSetAdding(present)
      return present === undefined ? [] : present.name + reference.slice(name.length)
    })
    return { ...set, name: setName, packs }
  })
  const name = `${design.name.replace(/, again$/, '')}, again`
  const baseline = sets[design.sets.findIndex((set) => set.name === design.baseline)]?.name
  return {
    ...fittedTo({ ...design, name, baseline, sets }, project.corpus.formOf.length),
    missingPacks: [...missingPacks],
  }
}

function designsFor(project: Project): ExperimentDesign[] {
  const packs = packsOf(project)
  const enabled = packs.filter((own) => own.enabled)
  const suitable = packs.filter((own) => own.suitsTagSet)
  const unsuitable = packs.flatMap(({ suitsTagSet, pack }) => (suitsTagSet ? [] : pack.name))
  const presets = PRESETS.map((preset) => presetFor(project, preset)).filter(
    ({ sets }) => !sets.some((set) => set.packs.some((pack) => unsuitable.includes(pack))),
  )
  // With no pack switched on there would be nothing to compare. The first built-in pack suits any language.
  const cumulative = cumulativeDesign(enabled.length > 0 ? enabled : suitable.slice(0, 1))
  // The presets are for English with gold tags, and they leave out the user's own packs.
  const has = (some: readonly ProjectPack[], name: string): boolean => some.some(({ pack }) => pack.name === name)
  const isEnglish = has(suitable, 'penn-closed') || has(enabled, 'upos-en')
  const presetsFit = isEnglish && hasAnyTag(project.gold) && enabled.every(({ isBuiltIn }) => isBuiltIn)
  return presetsFit ? [...presets, cumulative] : [cumulative, ...presets]
}

export const experimentSuggestionUseCases = {
  /**
   * The designs that suit the project, with the most likely one first, and the packs that a constraint set can use.
   * `repeating` is an earlier experiment, whose design then comes first.
   */
  suggestExperiments: query(z.object({ repeating: id.optional() }).default({}), ({ project }, { repeating }) => {
    const repeated = repeating === undefined ? [] : [repeatedDesign(project, repeating)]
    const designs: SuggestedDesign[] = [...repeated, ...designsFor(project)]
    const own = packsOf(project)
      .filter(({ enabled, suitsTagSet }) => enabled || suitsTagSet)
      .map(({ pack: { name, isEdited, strength } }) => ({ name, title: markEdited(name, isEdited), strength }))
    const hasGold = hasAnyTag(project.gold)
    const fromGold = GOLD_PACKS.map((name) => ({ name, title: `${name} (uses gold)`, strength: 'hard' as const }))
    return {
      designs,
      packs: hasGold ? [...own, ...fromGold] : own,
      canScore: hasGold || auditedTagsOf(project).size > 0,
    }
  }),
}
