import { expect, test } from 'vitest'
import { projectOf } from '../../support/project'

test.each([
  ['word,tag\nrain,n\n.,\n', true],
  ['word,tag\nrain,n\n.,stop\n', false],
  ['word,tag\nrain,n\nfell,\n', false],
  ['word,tag\nrain,NOUN\n.,\n', false],
])('whether %j needs a tag for punctuation', async (table, isNeeded) => {
  const { workbench } = await projectOf({ 'a.csv': table })
  expect(await workbench.needsPunctuationTag()).toBe(isNeeded)
})

test.each([
  ['rain fell.', 'n    v', ['n', 'v', 'punct']],
  ['rain fell', 'n    v', ['n', 'v']],
  ['rain fell .', 'n    v    stop', ['n', 'stop', 'v']],
])('the fieldwork text "%s" gets a tag for punctuation only if it lacks one', async (words, categories, names) => {
  const { workbench } = await projectOf({ 'a.sfm': `\\ref 1\n\\tx ${words}\n\\ps ${categories}\n` })
  expect((await workbench.overview())!.tags.map(({ name }) => name)).toEqual(names)
})
