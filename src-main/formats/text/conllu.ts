import type { Format } from '../format'
import { read } from './conllu-reader'
import { write } from './conllu-writer'

export const conllu = {
  label: 'CoNLL-U',
  extensions: ['conllu', 'conll', 'conllup'],
  marksGuesses: true,
  read,
  write,
} satisfies Format
