import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { mersenne } from 'pure-rand/generator/mersenne'

/** Draws uniformly from [0, 1). */
export type Random = () => number

/** The Mersenne Twister scrambles its seed, so that seeds 1, 2 and 3 are unrelated from the first draw. */
export function seededRandom(seed: number): Random {
  const generator = mersenne(seed)
  return () => uniformFloat64(generator)
}
