// Between an experiment's design and the fields that edit it.
import { formatStrength } from '../../src-main/wording'
import type { ExperimentDesign, InputOf, SetDesign } from '../../src-main/workbench/types'

export interface SetForm extends Omit<SetDesign, 'name' | 'packs' | 'keepCase' | 'method'> {
  name: string
  keepCase: boolean
  method: SetDesign['method']
  /** By pack, in order: what follows its name, which is empty or a strength such as `@8:1`. */
  packs: Map<string, string>
}

export interface ExperimentForm extends Omit<
  ExperimentDesign,
  'name' | 'sizes' | 'sets' | 'restarts' | 'iterations' | 'seed' | 'baseline'
> {
  name: string
  sizes: string
  restarts: number
  iterations: number | '' | undefined
  seed: number
  sets: SetForm[]
}

export const STRENGTHS = (['hard', 16, 8, 4, 2] as const).map((strength) => `@${formatStrength(strength)}`)

const splitReference = (reference: string): [string, string] => [
  reference.replace(/@.*/, ''),
  /@.*/.exec(reference)?.[0] ?? '',
]

export function formOf({ sizes, sets, iterations, baseline: _, ...rest }: ExperimentDesign): ExperimentForm {
  const setForms = sets.map((set) => ({ ...set, method: set.method, packs: new Map(set.packs.map(splitReference)) }))
  return { ...rest, iterations, sizes: sizes.join(' '), sets: setForms }
}

export function designOf({
  sizes: typedSizes,
  sets,
  iterations,
  ...rest
}: ExperimentForm): InputOf<'createExperiment'> {
  const sizes = typedSizes
    .split(/[\s;]+|,(?!\d{3}\b)/)
    .filter(Boolean)
    .map((size) => size.replaceAll(',', ''))
  const setDesigns = sets.map((set) => ({
    ...set,
    packs: Array.from(set.packs, ([name, strength]) => name + strength),
    sizes: set.sizes?.every((size) => sizes.includes(String(size))) ? set.sizes : undefined,
  }))
  return { ...rest, sizes, iterations: iterations || undefined, sets: setDesigns }
}
