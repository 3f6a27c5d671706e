import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { toyEaf } from '../support/elan'
import { TOY_LEXICON } from '../support/toys'
import { cli, test } from './app'

const tagOfGloss = (gloss: string) =>
  Object.keys(TOY_LEXICON).find((tag) => TOY_LEXICON[tag].includes(gloss.replace('-PST', 'ed')))!

test('a tag set without a tag for punctuation is offered one', async ({ folder, write, launch }) => {
  write('lake.csv', 'word,tag\nrain,n\nfell,v\n.,\nsnow,n\nfell,v\n.,\n')
  cli(folder, 'new p.tagwright lake.csv')
  cli(folder, 'train p.tagwright --states 4')
  const { page, button, goTo } = await launch(join(folder, 'p.tagwright'))
  await goTo('Annotate')
  await expect(page.getByLabel('Question', { exact: true })).toContainText('What is “.” here?')
  await button('Add the tag “punct”').dblclick()
  await page.getByRole('option', { name: 'punct' }).click()
  await expect(page.getByText('has no tag for it')).toHaveCount(0)
  await expect.poll(() => cli(folder, 'export p.tagwright --to inline').match(/\.\/punct/g)).toHaveLength(2)
})

test('a folder of ELAN files is imported, tagged with its glosses in view, and written back', async ({
  folder,
  write,
  launch,
}) => {
  for (const name of ['texts', 'tagged']) mkdirSync(join(folder, name))
  const originals = [1, 2].map((seed) => write(`texts/story ${seed}.eaf`, toyEaf(60, seed)))
  const { page, button, answerDialogs, goTo } = await launch()
  await answerDialogs({ open: [join(folder, 'texts')], save: join(folder, 'p.tagwright') })
  await page.getByText('New project from a folder').click()
  await expect(page.getByRole('group', { name: 'Tiers' })).toContainText('LOUD')
  await expect(page.getByLabel('Preview')).toContainText('LOUD')
  await page.getByLabel('Role of tag').selectOption('ignore')
  await expect(page.getByLabel('Preview')).not.toContainText('LOUD')
  await button('Create project…').click()

  await goTo('Annotate')
  const question = page.getByLabel('Question', { exact: true })
  for (let answers = 1; answers <= 12; answers++) {
    await page.keyboard.type(`${tagOfGloss(await question.locator('[aria-current] .gloss').innerText())}\n`)
    await expect(page.getByLabel('Status')).toContainText(`${answers} of 500 decisions`)
  }
  await expect(question.locator('.translation')).toContainText(/watched|crossed|found|mended/)
  await page.getByLabel('Glosses').uncheck()
  await expect(question.locator('.gloss, .translation')).toHaveCount(0)

  await goTo('Export')
  await expect(page.getByLabel('Preview')).toContainText('story 2.eaf')
  await answerDialogs({ open: [join(folder, 'texts')] })
  await button('Export…').click()
  await expect(page.getByRole('alert')).toContainText('will not be overwritten')
  await answerDialogs({ open: [join(folder, 'tagged')] })
  await button('Export…').click()
  await expect(page.getByText(/Wrote 2 files to tagged, with 12 new labels/)).toBeVisible()

  expect(originals.map((file) => readFileSync(file, 'utf8'))).toEqual([toyEaf(60, 1), toyEaf(60, 2)])
  expect(readdirSync(join(folder, 'tagged'))).toEqual(['story 1.eaf', 'story 2.eaf'])
  const wordsOf = (command: string) =>
    cli(folder, `${command} --to jsonl`)
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).words)
      .map(({ form, tag, source }) => [form, tag, source === 'label'])
  expect(wordsOf('convert tagged --role tag=ignore')).toEqual(wordsOf('export p.tagwright'))
})
