/** A Markdown table whose columns line up in a terminal too. The first column is text, and the others are figures. */
export function tableOf(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)))
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column === 0 ? '-' : ':'))
  const pad = (cell: string, column: number): string => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column])
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |\n`).join('')
}
