import { range } from '../arrays'
import { type Strength } from '../knowledge/pack'
import { formatStrength } from '../wording'
import type { Cell } from './plan'
import type { StrengthSweep } from './summary'

const ratioOf = (strength: Strength): number => (strength === 'hard' ? Number.MAX_VALUE : strength)

/** Finds the hard-against-soft comparisons that an experiment holds, so that nobody has to declare them. */
export function sweepsOf(cells: readonly Cell[]): StrengthSweep[] {
  const keys = cells.map(({ size, settings, packs }) => JSON.stringify([size, settings, packs.map(({ name }) => name)]))
  return [...new Set(keys)].flatMap((key) => {
    const members = range(cells.length).filter((cell) => keys[cell] === key)
    const { size, packs } = cells[members[0]]
    const varying = range(packs.length).filter((at) =>
      members.some((cell) => cells[cell].packs[at].strength !== packs[at].strength),
    )
    if (varying.length === 0) return []
    const steps = members.map((cell) => {
      const strengths = varying.map((at) => cells[cell].packs[at].strength)
      const [strength] = strengths.toSorted((a, b) => ratioOf(a) - ratioOf(b))
      return { cell, strength, label: [...new Set(strengths.map(formatStrength))].join(', ') }
    })
    steps.sort((a, b) => ratioOf(a.strength) - ratioOf(b.strength))
    return { size, packs: varying.map((at) => packs[at].name), steps }
  })
}
