export const tabulate = (size: number, valueAt: (count: number) => number): Float64Array =>
  new Float64Array(size).map((_, count) => valueAt(count))

/** Adds the rows of the table that begin at `rows`. Nearly all of the clustering's time is here, so it takes four at once. */
export function addRows(sums: Float64Array, table: Float64Array, rows: readonly number[]): void {
  let next = 0
  for (; next + 4 <= rows.length; next += 4) {
    const [a, b, c, d] = [rows[next], rows[next + 1], rows[next + 2], rows[next + 3]]
    for (let at = 0; at < sums.length; at++) sums[at] += table[a + at] + table[b + at] + (table[c + at] + table[d + at])
  }
  for (; next < rows.length; next++)
    for (let at = 0, row = rows[next]; at < sums.length; at++) sums[at] += table[row + at]
}
