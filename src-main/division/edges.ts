// An edge is a few letters whose removal leaves another token of the text. Clitics are edges, and so are inflections.
import { BACK, FRONT, type Side } from './pieces'

const LONGEST_EDGE = 6

export function eachEdge(
  token: string,
  tokens: ReadonlyMap<string, unknown>,
  shortestRest: number,
  visit: (side: Side, edge: string) => void,
): void {
  for (let length = 1; length <= LONGEST_EDGE && token.length - length >= shortestRest; length++) {
    if (tokens.has(token.slice(length))) visit(FRONT, token.slice(0, length))
    if (tokens.has(token.slice(0, -length))) visit(BACK, token.slice(-length))
  }
}
