import { lineOf } from '../corpus/corpus'
import { type Format, sentencesOf } from './format'

export const jsonl = {
  label: 'JSON Lines',
  extensions: ['jsonl'],
  *write(tagged) {
    for (const { document, number, first, words } of sentencesOf(tagged)) {
      const line = {
        document: document.name,
        sentence: number,
        text: lineOf(document, first, first + words.length),
        words: words.map((word) => ({ ...word, tag: word.tag?.name ?? null })),
      }
      yield `${JSON.stringify(line)}\n`
    }
  },
} satisfies Format
