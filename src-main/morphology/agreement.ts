// Words often agree with their neighbours, as an adjective does with its noun. The first guesses for the whole text
// show which tags agree in which features, so no answers are spent on it.
import { grouped, histogram } from '../arrays'
import type { RankedClasses } from '../classifier/composed-ranking'
import { LIMITS } from '../errors'
import { groupOfTag, type Inventory } from './bundles'
import { SUGGESTED_VALUES } from './guesses'

/** Wrong guesses hide much of the agreement between next neighbours, so what is found is multiplied by this. */
const NEXT_WORD_GAIN = 2
/** The power to which a neighbour's odds are raised. */
const AGREEMENT_TRUST = 0.5
export const OFFSETS = [-2, -1, 1, 2]
/** Tags that seldom meet show little. So this many pairs of words that agree only by chance are added. */
const CHANCE_PAIRS = 5
const LEAST_STRENGTH = 0.05
const MOST_STRENGTH = 0.95
/** Less likely bundles neither sway a neighbour nor can be swayed. */
const LEAST_PROBABILITY = 0.02

/** A word with one tag, and the word at an offset from it with another, tend to have the same value for a name. */
interface Tendency {
  readonly offset: number
  readonly tag: number
  readonly nearTag: number
  readonly name: string
  /** From 0, for agreement by chance alone, to 1. */
  readonly strength: number
}

export interface Agreement {
  readonly tendencies: readonly Tendency[]
  /** [classes]: how many words had each as their first guess. */
  readonly found: Int32Array
}

const nameOf = (pair: string): string => pair.slice(0, pair.indexOf('='))

/** For each class, from a name to its pair. */
const pairsByName = ({ pairs, pairsOfClass }: Inventory): Map<string, number>[] =>
  pairsOfClass.map((own) => new Map(own.map((pair) => [nameOf(pairs[pair]), pair])))

/** How often two classes stand at an offset from each other. The key is class × classes + near class. */
function meetingsAt(
  offset: number,
  best: Int32Array,
  sentenceStarts: Int32Array,
  classCount: number,
): Map<number, number> {
  const meetings = new Map<number, number>()
  for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
    for (let word = sentenceStarts[sentence - 1]; word + offset < sentenceStarts[sentence]; word++) {
      if (best[word] < 0 || best[word + offset] < 0) continue
      const key = best[word] * classCount + best[word + offset]
      meetings.set(key, (meetings.get(key) ?? 0) + 1)
    }
  }
  return meetings
}

interface Comparison extends Pick<Tendency, 'tag' | 'nearTag' | 'name'> {
  total: number
  agreeing: number
  /** [pairs] each. */
  readonly own: Int32Array
  readonly near: Int32Array
}

/** @param offset Positive. The tendencies of its opposite are returned too. */
function tendenciesAt(offset: number, meetings: ReadonlyMap<number, number>, inventory: Inventory): Tendency[] {
  const { bundles, pairs } = inventory
  const named = pairsByName(inventory)
  const comparisons = new Map<string, Comparison>()
  for (const [key, count] of meetings) {
    const home = Math.floor(key / bundles.length)
    const near = key % bundles.length
    for (const [name, pair] of named[home]) {
      const nearPair = named[near].get(name)
      if (nearPair === undefined) continue
      const { tag } = bundles[home]
      const nearTag = bundles[near].tag
      const id = `${tag} ${nearTag} ${name}`
      const comparison = comparisons.get(id) ?? {
        tag,
        nearTag,
        name,
        total: 0,
        agreeing: 0,
        own: new Int32Array(pairs.length),
        near: new Int32Array(pairs.length),
      }
      comparisons.set(id, comparison)
      comparison.total += count
      if (pair === nearPair) comparison.agreeing += count
      comparison.own[pair] += count
      comparison.near[nearPair] += count
    }
  }
  return [...comparisons.values()].flatMap(({ tag, nearTag, name, total, agreeing, own, near }) => {
    const byChance = own.reduce((sum, count, pair) => sum + count * near[pair], 0) / total
    const kappa = (agreeing - byChance) / (total - byChance + CHANCE_PAIRS)
    const strength = Math.min(MOST_STRENGTH, (offset === 1 ? NEXT_WORD_GAIN : 1) * kappa)
    if (strength < LEAST_STRENGTH) return []
    return [
      { offset, tag, nearTag, name, strength },
      { offset: -offset, tag: nearTag, nearTag: tag, name, strength },
    ]
  })
}

export function agreementIn(inventory: Inventory, { classes }: RankedClasses, sentenceStarts: Int32Array): Agreement {
  const best = new Int32Array(classes.length / SUGGESTED_VALUES)
  for (let word = 0; word < best.length; word++) best[word] = classes[word * SUGGESTED_VALUES]
  const classCount = inventory.bundles.length
  const tendencies = OFFSETS.filter((offset) => offset > 0)
    .flatMap((offset) => tendenciesAt(offset, meetingsAt(offset, best, sentenceStarts, classCount), inventory))
    // The order in which they were met would tell of the first sentences.
    .sort((a, b) => a.offset - b.offset || a.tag - b.tag || a.nearTag - b.nearTag || (a.name < b.name ? -1 : 1))
  return { tendencies, found: histogram(best, classCount) }
}

const meetingKey = (offset: number, tag: number, nearTag: number): number =>
  (offset * (LIMITS.tags + 1) + groupOfTag(tag)) * (LIMITS.tags + 1) + groupOfTag(nearTag)

/** Weighs a word's likeliest bundles again, by how well each agrees with the first guesses for its neighbours. */
export class AgreementWeigher {
  readonly #inventory: Inventory
  readonly #named: Map<string, number>[]
  readonly #tendencies: Map<number, Tendency[]>
  /** By tag and pair: its share among the tag's words that have the name. */
  readonly #usualShares = new Map<string, number>()
  readonly #odds = new Map<number, number>()

  constructor(inventory: Inventory, { tendencies, found }: Agreement) {
    this.#inventory = inventory
    this.#named = pairsByName(inventory)
    this.#tendencies = grouped(tendencies, ({ offset, tag, nearTag }) => meetingKey(offset, tag, nearTag))
    const counts = new Map<string, number>()
    inventory.bundles.forEach(({ tag }, home) => {
      for (const [name, pair] of this.#named[home])
        for (const key of [`${tag} ${name}=`, `${tag} ${pair}`])
          counts.set(key, (counts.get(key) ?? 0) + found[home] + 1)
    })
    inventory.bundles.forEach(({ tag }, home) => {
      for (const [name, pair] of this.#named[home])
        this.#usualShares.set(
          `${tag} ${pair}`,
          (counts.get(`${tag} ${pair}`) ?? 0) / (counts.get(`${tag} ${name}=`) ?? 1),
        )
    })
  }

  /**
   * Changes the probabilities of `own` in place, and keeps their sum and not their order.
   * @param sentence The first word of the word's sentence, and the one after its last.
   */
  weigh(own: RankedClasses, word: number, first: RankedClasses, sentence: { start: number; end: number }): void {
    const { classes, probabilities } = own
    if (probabilities[1] < LEAST_PROBABILITY) return
    const { bundles } = this.#inventory
    let before = 0
    for (let place = 0; place < SUGGESTED_VALUES; place++) before += probabilities[place]
    for (const offset of OFFSETS) {
      const near = (word + offset) * SUGGESTED_VALUES
      if (word + offset < sentence.start || word + offset >= sentence.end || first.classes[near] < 0) continue
      const tendencies = this.#tendencies.get(
        meetingKey(offset, bundles[classes[0]].tag, bundles[first.classes[near]].tag),
      )
      if (!tendencies) continue
      for (let place = 0; place < SUGGESTED_VALUES && classes[place] >= 0; place++) {
        let odds = 1
        for (let at = near; at < near + SUGGESTED_VALUES && first.probabilities[at] >= LEAST_PROBABILITY; at++)
          odds += first.probabilities[at] * (this.#oddsOf(tendencies, classes[place], first.classes[at]) - 1)
        probabilities[place] *= Math.max(0, odds) ** AGREEMENT_TRUST
      }
    }
    let after = 0
    for (let place = 0; place < SUGGESTED_VALUES; place++) after += probabilities[place]
    for (let place = 0; place < SUGGESTED_VALUES && after > 0; place++) probabilities[place] *= before / after
  }

  /** How many times likelier a class is beside another. */
  #oddsOf(tendencies: readonly Tendency[], home: number, near: number): number {
    const { length } = this.#inventory.bundles
    const key = (home * length + near) * OFFSETS.length + OFFSETS.indexOf(tendencies[0].offset)
    let odds = this.#odds.get(key)
    if (odds !== undefined) return odds
    odds = 1
    for (const { tag, name, strength } of tendencies) {
      const pair = this.#named[home].get(name)
      const nearPair = this.#named[near].get(name)
      if (pair === undefined || nearPair === undefined) continue
      const usual = (this.#usualShares.get(`${tag} ${pair}`) ?? 1) + LEAST_PROBABILITY
      odds *= 1 - strength + (pair === nearPair ? strength / usual : 0)
    }
    this.#odds.set(key, odds)
    return odds
  }
}
