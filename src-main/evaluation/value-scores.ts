// Scores lemmas and features against gold. A word without a gold value is left out.
import { pairsOf } from '../corpus/features'
import type { Values } from '../tagging/values'
import { f1Of } from './alignment'

/**
 * The share of the words that have the gold value. Null if no word is scored.
 * @param keyOf What of a value is compared. By default, all of it.
 */
export function valueAccuracy(found: Values, gold: Values, keyOf = (value: string): string => value): number | null {
  const foundKeys = found.names.map(keyOf)
  const goldKeys = gold.names.map(keyOf)
  let right = 0
  let scored = 0
  gold.valueOf.forEach((value, word) => {
    if (value < 0) return
    scored++
    if (goldKeys[value] === foundKeys[found.valueOf[word]]) right++
  })
  return scored > 0 ? right / scored : null
}

/** The F1 score over single `Name=Value` pairs. Null if neither side has any. */
export function featureF1(found: Values, gold: Values): number | null {
  const foundPairs = found.names.map(pairsOf)
  const goldPairs = gold.names.map(pairsOf)
  let agreeing = 0
  let goldCount = 0
  let foundCount = 0
  gold.valueOf.forEach((value, word) => {
    if (value < 0) return
    const own = found.valueOf[word] < 0 ? [] : foundPairs[found.valueOf[word]]
    goldCount += goldPairs[value].length
    foundCount += own.length
    agreeing += own.filter((pair) => goldPairs[value].includes(pair)).length
  })
  return goldCount + foundCount > 0 ? f1Of(agreeing, goldCount, foundCount) : null
}
