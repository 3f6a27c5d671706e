// Completes the last of the features that are being typed, so that "past" becomes Tense=Past.
const MOST_OFFERED = 8

const split = (typed: string): { earlier: string[]; last: string } => {
  const parts = typed.split(/[\s|]+/)
  return { earlier: parts.slice(0, -1).filter(Boolean), last: parts.at(-1) ?? '' }
}

const nameOf = (pair: string): string => pair.split('=')[0]

/** @param known `Name=Value` pairs, the likeliest first. */
export function completionsOf(typed: string, known: readonly string[]): string[] {
  const last = split(typed).last.toLowerCase()
  if (last === '') return []
  const valueOf = (pair: string): string => pair.slice(pair.indexOf('=') + 1).toLowerCase()
  const tests = [
    (pair: string) => pair.toLowerCase() === last || valueOf(pair) === last,
    // A value may be typed in full, as "plural" for Plur.
    (pair: string) =>
      valueOf(pair).startsWith(last) ||
      (valueOf(pair).length > 2 && last.startsWith(valueOf(pair)) && !last.includes('=')),
    (pair: string) => pair.toLowerCase().startsWith(last),
  ]
  return [...new Set(tests.flatMap((test) => known.filter(test)))].slice(0, MOST_OFFERED)
}

/** A feature takes the place of an earlier one of its name. Without a completion, the last one stays as it was typed. */
export function completed(typed: string, completion: string | undefined): string {
  const { earlier, last } = split(typed)
  const pair = completion ?? last
  return [...earlier.filter((own) => !pair || nameOf(own) !== nameOf(pair)), pair].filter(Boolean).join(' ')
}
