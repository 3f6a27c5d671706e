// A tagger that was saved must go on giving the tags that it gave. These fixtures must never be written again.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readTaggerFile } from '../../src-main/formats/definitions/tagger-file'
import { installedPath } from '../../src-main/installation'
import { tagWith } from '../../src-main/tagging/tagger'
import { parseJsonl, sandbox, testWorkbench, wordsIn } from '../support/sandbox'
import { wordsFrom } from '../support/toys'

const fixture = (name) => readFileSync(installedPath('test', 'fixtures', 'taggers', name))

test('a tagger of version 1 loads whole, and gives the same tags and probabilities', async () => {
  const tagger = await readTaggerFile({ name: 'a', bytes: fixture('version-1.tagger') })
  expect(tagger).toMatchObject({
    language: 'en',
    abbreviations: ['etc.'],
    splitRules: [{ token: "*'s", words: "* 's", rest: 'known' }],
    origin: { labels: 41, annotators: ['A'] },
  })
  const sentences = parseJsonl(fixture('version-1.jsonl').toString())
  const words = sentences.flat()
  const lineOf = (line) => ({
    values: words.map((word) => word[line] ?? ''),
    valueOf: Int32Array.from(words, (word, at) => (word[line] ? at : -1)),
  })
  const text = wordsFrom(sentences.map((sentence) => sentence.map(({ form }) => form).join(' ')).join('\n'))
  const { tagOf, confidence } = tagWith(tagger, text, {
    gloss: lineOf('gloss'),
    morphemes: lineOf('morphemes'),
    stem: lineOf('stem'),
  })
  expect(words.map((_, at) => [tagger.tags[tagOf[at]].name, confidence[at]])).toEqual(
    words.map((word) => [word.tag, expect.closeTo(word.confidence, 4)]),
  )
})

test('a tagger of version 2 gives the same words, tags, lemmas and features', async () => {
  const sentences = parseJsonl(fixture('version-2.jsonl').toString())
  const box = sandbox({
    'a.txt': sentences.map(({ text }) => text).join('\n'),
    'a.tagger': fixture('version-2.tagger'),
  })
  const [text, tagger, output] = ['a.txt', 'a.tagger', 'out.jsonl'].map(box.path)
  await testWorkbench().tagFiles({ files: [text], tagger, format: 'jsonl', output })
  expect(wordsIn(box.read('out.jsonl'))).toMatchObject(
    sentences
      .flatMap(({ words }) => words)
      .map(({ form, tag, lemma, features, confidence, lemmaConfidence, featuresConfidence }) => ({
        ...{ form, tag, lemma, features },
        confidence: expect.closeTo(confidence, 3),
        lemmaConfidence: expect.closeTo(lemmaConfidence, 3),
        featuresConfidence: expect.closeTo(featuresConfidence, 3),
      })),
  )
})
