import { describe, expect, test } from 'vitest'
import { projectOf } from '../../support/project'
import { sandbox, wordsIn } from '../../support/sandbox'
import { toyText } from '../../support/toys'

const TEXT = 'The heron waited. The boat\ncrossed the river.\n'

describe.each(['guided', 'plain'] as const)('awkward cases train without NaN by the %s method', (method) => {
  test.each([
    ['one word', 'Hello', ''],
    [
      'a 10,000-word sentence',
      toyText(1500).replace(/ \.\n/g, ' ').repeat(2).split(' ').slice(0, 10_000).join(' '),
      '',
    ],
    ['a tag that no word can take', TEXT, '- { reserve: NUM, forms: absent }'],
    ['rules that contradict each other', TEXT, "- { only: NOUN, pattern: '.*' }\n- { only: VERB, pattern: '.*' }"],
  ])('%s', async (_, text, rules) => {
    const { box, workbench, exported } = await projectOf({ 'text.txt': text })
    const knowledge = rules ? [box.write('pack.yaml', `rules:\n${rules}\n`)] : []
    const { logLikelihood, labelEntropy } = await workbench.trainWith({ method, iterations: 40, knowledge })
    expect([logLikelihood, labelEntropy].map(Number.isFinite)).toEqual([true, true])
    const { state } = wordsIn(await exported('jsonl'))[0]
    await workbench.importLabels({ file: [box.write('names.csv', `state,tag\n${state},NOUN\n`)] })
    const named = wordsIn(await exported('jsonl', { learner: false })).filter((word) => word.state === state)
    expect(named.length).toBeGreaterThan(0)
    expect(named.filter(({ confidence }) => !(confidence > 0 && confidence <= 1))).toEqual([])
  })
})

test.each([
  ['no label', 'sentence,position,tag\n', undefined],
  ['one label', 'sentence,position,tag\n1,1,DET\n', undefined],
  ['a single tag', 'form,tag\nthe,W\n', 'W\n'],
])('a 50-word corpus works with %s', async (_, labels, tags) => {
  const tagSet = tags && sandbox().write('tags.txt', tags)
  const { box, workbench, exported } = await projectOf({ 'toy.txt': toyText(6) }, { tagSet })
  await workbench.trainWith({})
  await workbench.importLabels({ file: [box.write('labels.csv', labels)] })
  expect(await workbench.nextQuestions({ count: 5 })).toHaveLength(5)
  expect(wordsIn(await exported('jsonl')).some(({ tag }) => tag !== null)).toBe(labels.trim().includes('\n'))
})
