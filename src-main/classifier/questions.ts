// Which words are most worth asking about: doubtful ones that share evidence, as yet seldom labelled, with many others.
import { greatestFirst, rangeHolding } from '../arrays'
import type { Layer } from './layer'

/** Even a word that the learner is sure of may be wrong. */
export const LEAST_DOUBT = 0.02
/** Stakes grow more slowly than the doubt behind them, or a few frequent forms would take every question. */
const MASS_POWER = 0.6
/** A candidate this near to the best is taken without looking at the rest again. */
const NEAR_ENOUGH = 0.95
/** The questions are picked one by one from this many of the best words. */
const SHORTLIST = 3000
const SHORTLISTED_A_FORM = 8

export interface QuestionRequest {
  readonly count: number
  /** Words not to ask about, such as those skipped or drawn for the audit. */
  readonly excluded?: Iterable<number>
}

/** What the choice depends on, for a text of n words. */
export interface Doubts {
  /** Each word's form, and each form's count. */
  readonly lexicon: { readonly formOf: Int32Array; readonly counts: Int32Array }
  readonly layers: readonly Layer[]
  /** [n]: 0 for a word that must not be asked about. */
  readonly doubt: Float32Array
  /** The words that have a label of their own. */
  readonly labelled: Iterable<number>
  /** The words that were learned from, which may include some that a form's label covers. */
  readonly examples: Iterable<{ readonly word: number }>
}

/** [rows]: the sum of the values of each row's words. */
function sumsByRow({ rowOf, starts }: Layer, ofWords: Float32Array): Float64Array {
  const sums = new Float64Array(starts.length - 1)
  for (let word = 0; word < ofWords.length; word++) sums[rowOf[word]] += ofWords[word]
  return sums
}

/** What a label would teach about each of one layer's columns. */
class Stakes {
  readonly #layer: Layer
  /** [columns]: the stakes before any label, from the doubt over all the words that have each column. */
  readonly #unlabelled: Float64Array
  readonly #labelCounts: Int32Array
  readonly #stakes: Float64Array

  constructor(layer: Layer, doubtOfRows: Float64Array) {
    const { starts, columns, values, columnCount, stake = 1 } = layer
    const stakes = new Float64Array(columnCount)
    for (let row = 0, cell = 0; row < starts.length - 1; row++) {
      for (const end = starts[row + 1]; cell < end; cell++) stakes[columns[cell]] += doubtOfRows[row] * values[cell]
    }
    for (let column = 0; column < columnCount; column++)
      stakes[column] &&= stake * Math.exp(MASS_POWER * Math.log(stakes[column]))
    this.#layer = layer
    this.#stakes = stakes
    this.#unlabelled = stakes.slice()
    this.#labelCounts = new Int32Array(columnCount)
  }

  noteLabel(word: number): void {
    const { rowOf, starts, columns } = this.#layer
    for (let cell = starts[rowOf[word]]; cell < starts[rowOf[word] + 1]; cell++) {
      const column = columns[cell]
      // A stake falls with the number of its labels, to the power of 1.5.
      const count = 1 + ++this.#labelCounts[column]
      this.#stakes[column] = this.#unlabelled[column] / (count * Math.sqrt(count))
    }
  }

  ofRow(row: number): number {
    const { starts, columns, values } = this.#layer
    const stakes = this.#stakes
    let total = 0
    for (let cell = starts[row], end = starts[row + 1]; cell < end; cell++)
      total += values[cell] * stakes[columns[cell]]
    return total
  }

  ofWord(word: number): number {
    return this.ofRow(this.#layer.rowOf[word])
  }
}

/** The first question about a form should show its usual use. So until it has a label, all its words get their mean doubt. */
function urgencyOf({ lexicon: { formOf, counts }, labelled, doubt }: Doubts): Float32Array {
  const totals = new Float64Array(counts.length)
  const sharers = new Int32Array(counts.length)
  for (let word = 0; word < doubt.length; word++) {
    totals[formOf[word]] += doubt[word]
    if (doubt[word] > 0) sharers[formOf[word]]++
  }
  for (const word of labelled) totals[formOf[word]] = 0
  const urgency = new Float32Array(doubt.length)
  for (let word = 0; word < doubt.length; word++)
    if (doubt[word] > 0) urgency[word] = Math.sqrt(totals[formOf[word]] / sharers[formOf[word]] || doubt[word])
  return urgency
}

/** Layers that group the words in the same way, such as by their form. */
interface Grouping {
  readonly rowOf: Int32Array
  readonly rowCount: number
  readonly stakes: readonly Stakes[]
}

function groupingsOf({ layers, doubt }: Doubts): Grouping[] {
  const counted = layers.filter(({ stake }) => stake !== 0)
  const key = ({ rowOf, starts }: Layer): number =>
    counted.findIndex((other) => other.rowOf === rowOf && other.starts.length === starts.length)
  return [...new Set(counted.map(key))].map((first) => {
    const doubtOfRows = sumsByRow(counted[first], doubt)
    const stakes = counted.filter((layer) => key(layer) === first).map((layer) => new Stakes(layer, doubtOfRows))
    return { rowOf: counted[first].rowOf, rowCount: doubtOfRows.length, stakes }
  })
}

/** [n]: how useful a label on each word would be, before any question has been chosen. */
function worthOfWords(groupings: readonly Grouping[], urgency: Float32Array): Float32Array {
  const worth = new Float32Array(urgency.length)
  for (const { rowOf, rowCount, stakes } of groupings) {
    const ofRows = new Float64Array(rowCount)
    for (const ofLayer of stakes) for (let row = 0; row < rowCount; row++) ofRows[row] += ofLayer.ofRow(row)
    for (let word = 0; word < worth.length; word++) worth[word] += urgency[word] * ofRows[rowOf[word]]
  }
  return worth
}

/** The best words, the best first. It has only a few of each form, and only one of those that are worth the same. */
function shortlistOf(worth: Float32Array, { counts, formOf }: Doubts['lexicon']): number[] {
  // Each form's best words so far, in order.
  const worths = new Float32Array(counts.length * SHORTLISTED_A_FORM)
  const words = new Int32Array(worths.length)
  for (let word = 0; word < worth.length; word++) {
    const first = formOf[word] * SHORTLISTED_A_FORM
    const own = worth[word]
    const last = first + SHORTLISTED_A_FORM - 1
    if (own <= worths[last]) continue
    let place = first
    while (worths[place] > own) place++
    if (worths[place] === own) continue
    for (let at = last; at > place; at--) {
      worths[at] = worths[at - 1]
      words[at] = words[at - 1]
    }
    worths[place] = own
    words[place] = word
  }
  const shortlist: number[] = []
  for (const place of greatestFirst(worths)) if (shortlist.push(words[place]) === SHORTLIST) break
  return shortlist
}

/** Yields the best candidate each time. Worth only ever falls, so only the front of the queue needs a fresh look. */
function* bestFirst(
  shortlist: readonly number[],
  firstWorth: Float32Array,
  worthOf: (word: number) => number,
): Generator<number> {
  const queue = shortlist.toReversed()
  const worths = queue.map((word) => firstWorth[word])
  for (let word = queue.pop(); word !== undefined; word = queue.pop()) {
    const worth = worthOf(word)
    worths.pop()
    if (worth >= NEAR_ENOUGH * (worths.at(-1) ?? 0)) {
      yield word
    } else {
      const place = worth < worths[0] ? 0 : rangeHolding(worths, worth) + 1
      queue.splice(place, 0, word)
      worths.splice(place, 0, worth)
    }
  }
}

/**
 * Each question is chosen as if those before it had been answered, so a longer list begins with a shorter one.
 * @returns Distinct words that are in doubt, the most useful first: `count` of them, or all that there are.
 */
export function mostInstructive(doubts: Doubts, { count, excluded = [] }: QuestionRequest): number[] {
  const { lexicon, examples } = doubts
  const groupings = groupingsOf(doubts)
  const stakes = groupings.flatMap((grouping) => grouping.stakes)
  const noteLabel = (word: number): void => stakes.forEach((ofLayer) => ofLayer.noteLabel(word))
  for (const { word } of examples) noteLabel(word)

  const urgency = urgencyOf(doubts)
  for (const word of excluded) urgency[word] = 0
  const worth = worthOfWords(groupings, urgency)
  const worthOf = (word: number): number =>
    urgency[word] * stakes.reduce((sum, ofLayer) => sum + ofLayer.ofWord(word), 0)
  const chosen = new Set<number>()
  for (const words of [bestFirst(shortlistOf(worth, lexicon), worth, worthOf), greatestFirst(worth)]) {
    if (chosen.size >= count) break
    for (const word of words) {
      if (chosen.size >= count) break
      chosen.add(word)
      noteLabel(word)
    }
  }
  return [...chosen]
}
