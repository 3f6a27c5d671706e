// Turns an experiment's design into the values of the form's fields, and back.
import { formatStrength } from '../../src-main/wording'
import type { ExperimentDesign, InputOf, SetDesign } from '../../src-main/workbench/types'

export interface SetForm extends Omit<SetDesign, 'name' | 'packs' | 'keepCase' | 'method'> {
  name: string
  keepCase: boolean
  method: SetDesign['method']
  /** For each pack's name, its strength in this set, such as `@8:1`. It is empty for the pack's own strength. */
  packs: Map<string, string>
}

export interface ExperimentForm extends Pick<ExperimentDesign, 'method'> {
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

export function formOf({ name, sizes, restarts, iterations, seed, method, sets }: ExperimentDesign): ExperimentForm {
  const setForms = sets.map((set) => ({ ...set, method: set.method, packs: new Map(set.packs.map(splitReference)) }))
  return { name, sizes: sizes.join(' '), restarts, iterations, seed, method, sets: setForms }
}

/** It starts with the packs of the last set, and has a name that no other set has. */
export function newSet({ sets }: ExperimentForm): SetForm {
  let number = sets.length + 1
  while (sets.some(({ name }) => name === `Set ${number}`)) number++
  return { name: `Set ${number}`, keepCase: false, method: undefined, packs: new Map(sets.at(-1)?.packs) }
}

/** Spaces, commas and semicolons separate sizes, but the comma in 12,000 does not. */
const typedSizes = ({ sizes }: ExperimentForm): string[] =>
  sizes
    .split(/[\s;]+|,(?!\d{3}\b)/)
    .filter(Boolean)
    .map((size) => size.replaceAll(',', ''))

/** A preset may limit a set to some sizes. The limit is dropped if the user takes one of those sizes away. */
export const sizesOfSet = ({ sizes }: SetForm, form: ExperimentForm): SetForm['sizes'] =>
  sizes?.every((size) => typedSizes(form).includes(String(size))) ? sizes : undefined

/** @param start The design that the form was filled from. It supplies what has no field, where that still applies. */
export function designOf(form: ExperimentForm, start: ExperimentDesign): InputOf<'createExperiment'> {
  const sets = form.sets.map((set) => ({
    ...set,
    packs: Array.from(set.packs, ([name, strength]) => name + strength),
    sizes: sizesOfSet(set, form),
  }))
  const hasSamePacks =
    JSON.stringify(sets.map(({ packs }) => packs)) === JSON.stringify(start.sets.map(({ packs }) => packs))
  return {
    ...form,
    sizes: typedSizes(form),
    sets,
    iterations: form.iterations || undefined,
    states: start.states,
    description: hasSamePacks ? start.description : '',
    baseline: sets.find(({ name }) => name === start.baseline)?.name,
  }
}
