import { expect, test } from 'vitest'
import { vocabularyOf } from '../../src-main/corpus/forms'
import { weighWords } from '../../src-main/knowledge/weights'
import { SOURCES, tagWords } from '../../src-main/tagging/tagging'
import { wordsFrom } from '../support/toys'

test('a tag comes from the first source that has one, and a name never breaks a hard rule', () => {
  const words = wordsFrom('The the a dog cat runs')
  const rules = [
    { kind: 'only', tags: ['DET'], match: { forms: ['the', 'a'] } },
    { kind: 'only', tags: ['DET', 'VERB'], match: { forms: ['cat'] } },
  ] as const
  const weights = weighWords(words, {
    tags: ['DET', 'NOUN', 'VERB'],
    packs: [{ name: '', description: '', strength: 'hard', rules }],
  })
  const states = { states: Uint8Array.of(0, 0, 0, 0, 0, 1), confidence: new Float32Array(6).fill(0.75) }
  const labels = { ofWord: new Map([[0, 1]]), ofForm: new Map([['the', 2]]) }
  const { tagOf, sourceOf, confidence } = tagWords(vocabularyOf(words), labels, {
    words: states,
    mapping: [1, -1],
    weights,
  })
  expect([...tagOf]).toEqual([1, 2, 0, 1, -1, -1])
  expect([...sourceOf].map((source) => SOURCES[source])).toEqual([
    'label',
    'form',
    'rule',
    'state',
    undefined,
    undefined,
  ])
  expect([...confidence.slice(0, 4)]).toEqual([1, 1, 1, 0.75])
})
