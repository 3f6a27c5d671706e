// Pairs the words of two divisions of one text, by the method of the CoNLL 2018 shared task.
import { formIn, type TokenisedText } from '../corpus/tokenised-text'

/** A text's n words. Their places count only characters that are not spaces, so the two texts may be spaced differently. */
class PlacedWords {
  readonly starts: Int32Array
  readonly ends: Int32Array
  readonly #source: TokenisedText

  constructor(source: TokenisedText) {
    const { text, starts, ends } = source
    const placeOf = new Int32Array(text.length + 1).fill(1)
    placeOf[0] = 0
    for (const { index } of text.matchAll(/\s/g)) placeOf[index + 1] = 0
    for (let at = 0; at < text.length; at++) placeOf[at + 1] += placeOf[at]
    this.starts = starts.map((start) => placeOf[start])
    this.ends = ends.map((end) => placeOf[end])
    this.#source = source
  }

  get count(): number {
    return this.starts.length
  }

  /** Whether its token has several words. */
  isPart(word: number): boolean {
    return (this.#source.parts?.formOf[word] ?? -1) >= 0
  }

  isWithin(word: number, end: number): boolean {
    return word < this.count && (this.isPart(word) ? this.starts[word] < end : this.ends[word] <= end)
  }

  lowerCaseForms(first: number, end: number): string[] {
    return Array.from({ length: end - first }, (_, at) => formIn(this.#source, first + at).toLowerCase())
  }

  sentenceSpans(): string[] {
    const { sentenceStarts } = this.#source
    return Array.from(
      sentenceStarts.subarray(1),
      (end, at) => `${this.starts[sentenceStarts[at]]}-${this.ends[end - 1]}`,
    )
  }
}

/** The positions of a longest common subsequence. */
function* commonForms(some: readonly string[], others: readonly string[]): Generator<[number, number]> {
  const lengths = Array.from({ length: some.length + 1 }, () => new Int32Array(others.length + 1))
  for (let a = some.length - 1; a >= 0; a--)
    for (let b = others.length - 1; b >= 0; b--)
      lengths[a][b] = some[a] === others[b] ? lengths[a + 1][b + 1] + 1 : Math.max(lengths[a + 1][b], lengths[a][b + 1])
  for (let a = 0, b = 0; a < some.length && b < others.length;) {
    if (some[a] === others[b]) yield [a++, b++]
    else if (lengths[a][b] === lengths[a + 1][b]) a++
    else b++
  }
}

/**
 * Words agree if they have the same place. Where either side has a token of several words, their forms decide.
 * @returns [gold words]: the word of `found` that agrees with each, or −1.
 */
export function alignedWords(goldText: TokenisedText, foundText: TokenisedText): Int32Array {
  const gold = new PlacedWords(goldText)
  const found = new PlacedWords(foundText)
  const partners = new Int32Array(gold.count).fill(-1)
  let g = 0
  let f = 0
  while (g < gold.count && f < found.count) {
    const isGoldPart = gold.isPart(g)
    const isFoundPart = found.isPart(f)
    if (!isGoldPart && !isFoundPart) {
      if (gold.starts[g] === found.starts[f] && gold.ends[g] === found.ends[f]) partners[g++] = f++
      else if (gold.starts[g] <= found.starts[f]) g++
      else f++
      continue
    }
    let end = isGoldPart ? gold.ends[g] : found.ends[f]
    if (!isFoundPart && found.starts[f] < gold.starts[g]) f++
    else if (!isGoldPart && gold.starts[g] < found.starts[f]) g++
    const firstGold = g
    const firstFound = f
    while (gold.isWithin(g, end) || found.isWithin(f, end)) {
      const takesGold = g < gold.count && (f === found.count || gold.starts[g] <= found.starts[f])
      const side = takesGold ? gold : found
      const word = takesGold ? g++ : f++
      if (side.isPart(word)) end = Math.max(end, side.ends[word])
    }
    for (const [a, b] of commonForms(gold.lowerCaseForms(firstGold, g), found.lowerCaseForms(firstFound, f)))
      partners[firstGold + a] = firstFound + b
  }
  return partners
}

export const f1Of = (agreeing: number, goldCount: number, foundCount: number): number =>
  agreeing && (2 * agreeing) / (goldCount + foundCount)

/** Each found text is a division of the gold text at the same position. */
export function wordF1(gold: readonly TokenisedText[], found: readonly TokenisedText[]): number {
  const wordsIn = (texts: readonly TokenisedText[]): number =>
    texts.reduce((count, own) => count + own.starts.length, 0)
  let agreeing = 0
  gold.forEach((text, at) => alignedWords(text, found[at]).forEach((partner) => (agreeing += Number(partner >= 0))))
  return f1Of(agreeing, wordsIn(gold), wordsIn(found))
}

export function sentenceF1(gold: TokenisedText, found: TokenisedText): number {
  const goldSpans = new PlacedWords(gold).sentenceSpans()
  const foundSpans = new PlacedWords(found).sentenceSpans()
  const right = new Set(goldSpans)
  return f1Of(foundSpans.filter((span) => right.has(span)).length, goldSpans.length, foundSpans.length)
}
