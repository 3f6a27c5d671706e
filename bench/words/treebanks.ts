// The treebanks of a folder, each as one divided text.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { TokenisedText } from '../../src-main/corpus/tokenised-text'
import { conllu } from '../../src-main/formats/text/conllu'

export interface Treebank {
  readonly name: string
  readonly language: string
  /** The lines of each sentence, from all its files in order of name. */
  readonly sentences: readonly string[]
}

export function treebanksIn(folder: string): Treebank[] {
  const files = readdirSync(folder).filter((file) => file.endsWith('.conllu'))
  return [...new Set(files.sort().map((file) => file.split('-')[0]))].map((name) => {
    const own = files.filter((file) => file.startsWith(`${name}-`))
    const blocks = own.flatMap((file) => readFileSync(join(folder, file), 'utf8').split(/\r?\n\r?\n/))
    return { name, language: name.split('_')[0], sentences: blocks.filter((block) => /^# text =/m.test(block)) }
  })
}

export const asFile = (sentences: readonly string[]): string => `${sentences.join('\n\n')}\n\n`

export const goldOf = ({ name, language, sentences }: Treebank): TokenisedText =>
  conllu.read({ name, bytes: Buffer.from(asFile(sentences)) }, { language })

export const textLineOf = (sentence: string): string => /^# text = ?(.*)/m.exec(sentence)?.[1] ?? ''

/** Whole sentences, until they hold so many words. */
export function beginningOf(treebank: Treebank, words: number): Treebank {
  let count = 0
  const sentences = treebank.sentences.filter((sentence) => {
    const isNeeded = count < words
    count += sentence.match(/^\d+\t/gm)?.length ?? 0
    return isNeeded
  })
  return { ...treebank, sentences }
}
