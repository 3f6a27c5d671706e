// Matches a document's sentences to the CoNLL-U file that it was imported from.
import { sum } from '../../arrays'
import { type Original, unpackedPieces } from '../io/original'
import { passagesOf } from '../io/passages'
import type { Reading } from '../reading'
import { type TaggedSentence, tokensOf, type WrittenToken } from '../tagged-text'
import { type Block, blocksOf, formOf, STANDARD_COLUMNS } from './conllu-blocks'
import { lettersIn, redivided, writtenIn } from './conllu-redivision'

export const columnsIn = ({ conlluColumns }: Reading): string[] => conlluColumns?.split(' ') ?? STANDARD_COLUMNS

export const blocksIn = (original: Original, reading: Reading): Generator<Block, undefined> =>
  blocksOf(
    original.name,
    passagesOf(unpackedPieces(original), reading.encoding),
    columnsIn(reading),
    reading.keepsMarkers,
  )

function isUnchanged({ tokens }: Block, sentence: TaggedSentence): boolean {
  const olds = tokens.map(({ words }) => words)
  const news = tokensOf(sentence)
  const isSame = ({ forms }: WrittenToken, at: number): boolean =>
    forms.length === olds[at].length && forms.every((form, word) => form === formOf(olds[at][word]))
  return news.length === olds.length && news.every(isSame)
}

/**
 * @returns A function that takes a document's sentences in order. It buffers them until one ends where a sentence of
 * the file ends.
 */
export function originalMatcher(
  original: Original,
  reading: Reading,
  partId: (id: string, part: TaggedSentence) => string,
): (sentence: TaggedSentence) => [TaggedSentence, Block | undefined][] {
  const source = blocksIn(original, reading)
  const blocks: Block[] = []
  const sentences: TaggedSentence[] = []
  let lettersAhead = 0
  return (sentence) => {
    const { document, first, words } = sentence
    const take = (block: Block): void => {
      blocks.push(block)
      lettersAhead += sum(block.tokens.map((token) => lettersIn(writtenIn(token))))
    }
    if (blocks.length === 0) {
      const block = source.next().value
      if (!block || isUnchanged(block, sentence)) return [[sentence, block]]
      take(block)
    }
    sentences.push(sentence)
    lettersAhead -= sum(tokensOf(sentence).map(({ written }) => lettersIn(written)))
    for (let block; lettersAhead < 0 && (block = source.next().value);) take(block)
    if (lettersAhead > 0 && first + words.length < document.starts.length) return []
    const rebuilt = redivided(blocks.splice(0), sentences, partId)
    return sentences.splice(0).map((own, at) => [own, rebuilt[at]])
  }
}
