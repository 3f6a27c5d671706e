// An edge is a few letters whose removal leaves another token of the text. Clitics are edges, and so are inflections.
import { textKey } from '../classifier/ranker'
import { COUNT, countOf } from './counts'
import { BACK, FRONT, type Side } from './pieces'
import type { Tally } from './tally'

const LONGEST_EDGE = 6

/** @param counts They must have the tokens of the text. */
export function eachEdge(
  token: string,
  counts: Tally,
  shortestRest: number,
  visit: (side: Side, edge: string) => void,
): void {
  for (let length = 1; length <= LONGEST_EDGE && token.length - length >= shortestRest; length++) {
    if (countOf(counts, COUNT.alone, textKey(token, length)) > 0) visit(FRONT, token.slice(0, length))
    if (countOf(counts, COUNT.alone, textKey(token, 0, token.length - length)) > 0) visit(BACK, token.slice(-length))
  }
}
