// Node 20's own TextDecoder reads Windows-1252 as Latin-1, which turns curly quotes into control characters.
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { InputError } from '../errors'

/** A file's bytes, under the name that messages call it by. */
export interface SourceFile {
  readonly name: string
  readonly bytes: Uint8Array
}

export const LINE_BREAK = /\r\n?|\n/

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(LINE_BREAK).length

export function isEncoding(name: string): boolean {
  try {
    new TextDecoder(name)
    return true
  } catch {
    return false
  }
}

export function decodeText({ name: file, bytes }: SourceFile, encoding = 'utf-8'): string {
  const decode = (fatal: boolean): string => new TextDecoder(encoding, { fatal }).decode(bytes)
  const remedy = 'Name its encoding with --encoding (such as windows-1252 or utf-16le), or save it as UTF-8 text.'
  const text = decode(false)
  if (text.includes('\0')) {
    const cause = `This is not ${encoding.toUpperCase()} text: it holds binary data.`
    throw new InputError({ code: 'binary-file', file, cause, remedy })
  }
  try {
    // U+FFFD stands for a bad byte, unless the file really holds that character.
    if (text.includes('\uFFFD')) decode(true)
  } catch {
    const line = lineAt(text, text.indexOf('\uFFFD'))
    throw new InputError({ code: 'bad-encoding', file, line, cause: `Invalid ${encoding.toUpperCase()}.`, remedy })
  }
  if (!/\S/.test(text)) throw emptyFile(file, 'The file is empty.')
  return text
}

export function emptyFile(file: string, cause: string): InputError {
  return new InputError({ code: 'empty-file', file, cause, remedy: 'Check that it is the right file and was saved.' })
}
