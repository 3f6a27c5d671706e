// Node 20's own TextDecoder reads Windows-1252 as Latin-1, which turns curly quotes into control characters.
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { getEncoding } from 'encoding-sniffer/sniffer'
import { InputError, type Place, type Problem } from '../../errors'
import { counted } from '../../wording'

/** A file's bytes, and the name to use for it in messages. */
export interface SourceFile {
  readonly name: string
  readonly bytes: Uint8Array
  /** Present if `bytes` are unpacked only when they are asked for. Reading in pieces then takes less memory. */
  readonly packed?: { readonly size: number; pieces(): Iterable<Uint8Array> }
}

export const LINE_BREAK = /\r\n?|\n/

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(LINE_BREAK).length

/** Yields one line at a time, so that a file that exceeds a limit is refused before it has all been split. */
export function* linesOf(text: string): Generator<[content: string, line: number]> {
  const lineBreak = new RegExp(LINE_BREAK, 'g')
  let start = 0
  let line = 1
  for (let match; (match = lineBreak.exec(text)); start = lineBreak.lastIndex) {
    yield [text.slice(start, match.index), line++]
  }
  if (start < text.length) yield [text.slice(start), line]
}

/** The first lines of a text, which are enough to recognise its layout. */
export const firstLines = (text: string): string[] =>
  text
    .slice(0, 100_000)
    .split(LINE_BREAK)
    .filter((line) => line.trim())

export const extensionOf = (name: string): string => /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? ''

export function isEncoding(name: string): boolean {
  try {
    new TextDecoder(name)
    return true
  } catch {
    return false
  }
}

/** Reports single bad bytes in a file that is mostly valid UTF-8. Suggesting another encoding would then be wrong. */
function refuseStrayBytes(file: string, bytes: Uint8Array): void {
  // A real U+FFFD in the file is changed to U+FFFC, so that U+FFFD marks only bad bytes.
  const isOwnMark = (at: number): boolean => bytes[at] === 0xbd && bytes[at - 1] === 0xbf && bytes[at - 2] === 0xef
  const text = new TextDecoder().decode(bytes.map((byte, at) => (isOwnMark(at) ? 0xbc : byte)))
  let good = 0
  let bad = 0
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '\uFFFD') bad++
    else if (text[at] > '\x7F') good++
  }
  if (good < bad) return
  const others = bad > 1 ? `, and the file has ${counted(bad, 'such place')} in all` : ''
  throw new InputError({
    code: 'bad-encoding',
    file,
    line: lineAt(text, text.indexOf('\uFFFD')),
    cause: `This line has a byte that is not valid UTF-8${others}. The rest of the file is UTF-8.`,
    remedy: 'Open the file in a text editor, and type the damaged letter again.',
  })
}

function isValid(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes)
    return true
  } catch {
    return false
  }
}

/** That of a byte-order mark, or else the given one, or else the one that the markup declares, or else UTF-8. */
export function encodingOf(bytes: Uint8Array, given?: string): string {
  const found = getEncoding(bytes, { userEncoding: given, defaultEncoding: 'utf-8', maxBytes: 16_384 }).toLowerCase()
  // A page that was converted to UTF-8 often keeps its old declaration.
  const isOutdated = !given && !/^(?:utf|iso-2022)/.test(found) && (!isEncoding(found) || isValid(bytes, 'utf-8'))
  return isOutdated ? 'utf-8' : found
}

export function decodeText({ name: file, bytes }: SourceFile, given?: string): string {
  const encoding = encodingOf(bytes, given)
  const remedy = 'Save it as UTF-8 text.'
  const option = { name: 'encoding', advice: 'Or name its encoding (such as windows-1252 or utf-16le)' }
  const text = new TextDecoder(encoding).decode(bytes)
  if (text.includes('\0')) {
    const cause = `This is not ${encoding.toUpperCase()} text: it holds binary data.`
    throw new InputError({ code: 'binary-file', file, cause, remedy, option })
  }
  // U+FFFD stands for a bad byte, unless the file really holds that character.
  if (text.includes('\uFFFD') && !isValid(bytes, encoding)) {
    if (encoding === 'utf-8') refuseStrayBytes(file, bytes)
    const line = lineAt(text, text.indexOf('\uFFFD'))
    const cause = `Invalid ${encoding.toUpperCase()}.`
    throw new InputError({ code: 'bad-encoding', file, line, cause, remedy, option })
  }
  if (!/\S/.test(text)) throw emptyFile(file, 'The file is empty.')
  return text
}

export function emptyFile(file: string, cause: string): InputError {
  return new InputError({ code: 'empty-file', file, cause, remedy: 'Check that it is the right file and was saved.' })
}

export const pastLimit = (place: Place, cause: string, remedy = 'Divide it into smaller files.'): InputError =>
  new InputError({ ...place, code: 'limit-exceeded', cause, remedy })

export function malformed(
  file: string,
  line: number | undefined,
  cause: string,
  remedy: string,
  option?: Problem['option'],
): InputError {
  return new InputError({ code: 'malformed-file', file, line, cause, remedy, option })
}
