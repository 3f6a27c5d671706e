// The layout that Toolbox's texts and dictionaries share: fields that begin with a backslash marker.

export interface Field {
  /** Without the backslash. */
  readonly marker: string
  readonly line: number
  /** Where the value begins in the file's text. */
  readonly offset: number
  /** As in the file, with the line breaks and spaces inside it and the spaces after it. */
  readonly value: string
}

const MARKER = /(?<=^|[\r\n])\uFEFF?\\(\S+)[^\S\r\n]?|\r\n?|\n/g
/** A marker after spaces, or after a terminal's colour code. */
const INDENTED_MARKER = /(?<=[\r\n])(?:[^\S\r\n]+|\p{Cc}\[[\d;]*m)\\\S+/gu

export const endOf = ({ offset, value }: Field): number => offset + value.length
export const isFilled = ({ value }: Field): boolean => /\S/.test(value)
export const isWrapped = ({ value }: Field): boolean => /[\r\n]/.test(value)
export const valueOf = ({ value }: Field): string => value.replace(/\s+/g, ' ').trim()

/**
 * Only a backslash in the first column begins a field. Any other line continues the field above.
 * @returns The fields, and the line numbers of those that contain an indented marker. Such a marker is left out of the
 * value.
 */
export function fieldsOf(text: string): { fields: Field[]; withIndented: number[] } {
  const fields: Field[] = []
  const withIndented: number[] = []
  let open: Omit<Field, 'value'> | undefined
  const close = (end: number): void => {
    if (!open || open.marker.startsWith('_')) return
    const { marker, line, offset } = open
    const whole = text.slice(offset, end)
    const filled = whole.trimEnd().length
    const written = whole.slice(0, filled + whole.slice(filled).search(/[\r\n]|$/))
    const value = written.replace(INDENTED_MARKER, ({ length }) => ' '.repeat(length))
    if (value !== written) withIndented.push(line)
    fields.push({ marker, line, offset, value })
  }
  let line = 1
  for (const { 0: found, 1: marker, index } of text.matchAll(MARKER)) {
    if (marker) close(index)
    if (marker) open = { marker, line, offset: index + found.length }
    else line++
  }
  close(text.length)
  return { fields, withIndented }
}

export const HEADWORD_MARKERS = ['lx', 'lex', 'hw']

/** A dictionary may have interlinear examples, but has more headwords than a text would. */
export function isDictionary(fields: readonly Field[]): boolean {
  const hasHeadwords = fields.some(({ marker }) => marker.toLowerCase() === 'lx')
  const first = fields.find(({ marker }) => /^(?:lx|lex|hw|tx|t)$/i.test(marker))?.marker.toLowerCase() ?? ''
  const hasText = fields.some(({ marker }) => /^tx?$/i.test(marker))
  return HEADWORD_MARKERS.includes(first) && (hasHeadwords || !hasText)
}
