import { expect, test } from 'vitest'
import { isolated } from '../../src-renderer/ui/isolating'

test.each([
  ['The share of عمر: 0 of 3', 'The share of [عمر]: 0 of 3'],
  ['سارة ↓ عبد الله →', '[سارة] ↓ [عبد الله] →'],
  ['Label "بشكلٍ" 2 times', 'Label "[بشكلٍ]" 2 times'],
  ['Nothing to do', 'Nothing to do'],
])('the right-to-left words of "%s" are isolated', (message, marked) => {
  expect(isolated(message)).toBe(marked.replaceAll('[', '\u2068').replaceAll(']', '\u2069'))
})
