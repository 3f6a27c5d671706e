// What people do with a tagged corpus: search it, and hand its tagger on.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { toyConllu, toySentences, toyText } from '../support/toys'
import { cli, test } from './app'

test('a pattern is searched, counted and saved, and its @ words are labelled in one step', async ({
  folder,
  write,
  launch,
}) => {
  write('toy.txt', toyText(80))
  cli(folder, 'new p.tagwright toy.txt')
  const expected = toySentences(80)
    .flat()
    .filter(([form], at, all) => /^(old|grey)$/.test(form) && all[at - 1][0] === 'the').length
  const { page, button, goTo, answerDialogs, clickMenu } = await launch(join(folder, 'p.tagwright'))
  await goTo('Search')
  await page.getByLabel('Search for').fill('old, grey')
  await expect(page.getByRole('search')).toContainText(/\[form=".*old\|grey"%c\]/)
  await button('Edit the query').click()
  const query = page.getByRole('textbox', { name: 'Query' })
  await query.fill('"the" @[form=old]')
  await expect(page.getByRole('alert')).toContainText('form=▶old')
  await query.fill('"the" @"old|grey" []')
  await expect(page.getByText(`All ${expected}`)).toBeVisible()
  await query.press('Enter')
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.type('adj\n')
  await expect(page.getByText(`Labelled ${expected} words`)).toBeVisible()
  expect(JSON.parse(cli(folder, 'search p.tagwright [tag="ADJ"&form="old|grey"] --json'))).toHaveLength(expected)

  await page.getByLabel('Show', { exact: true }).selectOption('tag')
  await expect(page.getByRole('table', { name: 'Counts' })).toContainText(`ADJ${expected}`)
  await answerDialogs({ save: join(folder, 'counts.csv') })
  await button('Save as a table…').click()
  await expect(page.getByText('Saved the table')).toBeVisible()
  expect(readFileSync(join(folder, 'counts.csv'), 'utf8')).toContain(`ADJ,${expected},`)
  await clickMenu('Undo')
  await expect(page.getByRole('table', { name: 'Counts' })).toContainText(`none${expected}`)
})

test('a tagger is tested and saved, tags files with no project, and starts another', async ({
  folder,
  write,
  launch,
}) => {
  write('toy.conllu', toyConllu(80))
  cli(folder, 'new p.tagwright toy.conllu')
  cli(folder, 'train p.tagwright --states 8')
  const { page, button, goTo, answerDialogs, clickMenu } = await launch(join(folder, 'p.tagwright'))
  await goTo('Export')
  await page.getByRole('radio', { name: /^Tagger/ }).check()
  await answerDialogs({ open: [write('gold.conllu', toyConllu(20, 9))], save: join(folder, 'toy.tagger') })
  await button('Test on tagged text…').click()
  await expect(page.getByRole('dialog')).toContainText(/100\.0% of \d+ words are tagged right/)
  await button('Close').click()
  await button('Export…').click()
  await expect(page.getByText('Saved the tagger as toy.tagger')).toBeVisible()

  await clickMenu('Close Project')
  await answerDialogs({ open: [join(folder, 'toy.tagger')] })
  await page.getByText('Tag files…').click()
  await expect(page.getByRole('dialog')).toContainText('had no audit')
  const story = write('story.txt', 'the heron crossed a river .')
  await answerDialogs({ open: [story], save: join(folder, 'out.txt') })
  await button('Choose files…').click()
  await page.getByLabel('Save as').selectOption('inline')
  await button('Tag and save…').click()
  await expect(page.getByText('Wrote 6 words')).toBeVisible()
  expect(readFileSync(join(folder, 'out.txt'), 'utf8')).toBe(
    'the/DET heron/NOUN crossed/VERB a/DET river/NOUN ./PUNCT\n',
  )

  await answerDialogs({ open: [join(folder, 'toy.tagger')] })
  await page.getByText('Tag files…').click()
  await answerDialogs({ open: [write('half.txt', 'the/DET heron/BIRD crossed/_')], save: join(folder, 'whole.txt') })
  await button('Choose files…').click()
  await expect(page.getByRole('dialog')).toContainText('looks like word/TAG text')
  await page.getByLabel('Read as').selectOption('inline')
  await expect(page.getByRole('dialog')).toContainText('2 words have tags')
  await page.getByLabel('Save as').selectOption('inline')
  await button('Tag and save…').click()
  await expect(page.getByText('Wrote 3 words')).toBeVisible()
  expect(readFileSync(join(folder, 'whole.txt'), 'utf8')).toBe('the/DET heron/BIRD crossed/VERB\n')

  await answerDialogs({ open: [story] })
  await page.getByText('New project from files').click()
  await expect(page.getByRole('dialog')).toContainText('6 words')
  await answerDialogs({ open: [join(folder, 'toy.tagger')], save: join(folder, 'q.tagwright') })
  await button('Start from a tagger…').click()
  await expect(page.getByRole('dialog')).toContainText('toy.tagger')
  await button('Create project…').click()
  await answerDialogs({ open: [write('more.txt', toyText(40))] })
  await button('Add documents…').click()
  await page.getByRole('dialog').getByLabel('Background text').check()
  await button('Add to project').click()
  await expect(page.getByRole('list', { name: 'Documents' })).toContainText(/more\.txt\s*background/)
  await page.getByRole('button', { name: /^more\.txt/ }).click()
  await expect(page.getByText('This document is not shown')).toBeVisible()
  await page.getByRole('button', { name: /^story\.txt/ }).click()
  await expect(page.locator('.reader').getByText('heron')).toBeVisible()
  await goTo('States')
  await button('Train…').click()
  await button('Train').click()
  await expect(page.getByText(/0 of \d+ named/)).toBeVisible()
  await goTo('Corpus')
  await expect(page.locator('.reader')).toContainText(/heron\s*NOUN\s*crossed\s*VERB/)
})
