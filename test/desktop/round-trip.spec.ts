import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { cli, test } from './app'

test('an export is corrected elsewhere, and only the correction comes back as a label', async ({
  folder,
  write,
  launch,
}) => {
  write('a.txt', "Elle boit l'eau du puits. Elle rit.")
  write('rules.csv', "token,words\nl'eau,l' eau\ndu,de le\n")
  write('labels.csv', 'form,tag\nelle,PRON\n')
  cli(folder, 'new p.tagwright a.txt --split rules.csv')
  cli(folder, 'label p.tagwright labels.csv')
  const { page, button, answerDialogs, goTo } = await launch(join(folder, 'p.tagwright'))

  await goTo('Export')
  await expect(page.getByLabel('Preview')).toContainText("3-4\tl'eau")
  await page.getByLabel('Write words as separate tokens').check()
  await expect(page.getByLabel('Preview')).not.toContainText("3-4\tl'eau")
  await expect(page.getByLabel('Preview')).toContainText('UposGuess=PRON')
  await answerDialogs({ save: join(folder, 'out.conllu') })
  await button('Export…').click()
  await expect(page.getByText(/out\.conllu/)).toBeVisible()

  const corrected = readFileSync(join(folder, 'out.conllu'), 'utf8').replace('\tPRON', '\tPROPN')
  await goTo('Corpus')
  await answerDialogs({ open: [write('corrected.conllu', corrected)] })
  await button('Replace…').click()
  await expect(page.getByLabel('Make labels of 1 marked guess too')).not.toBeChecked()
  await button('Replace').click()
  await expect(page.locator('.reader .word').first()).toContainText('PROPN')
  const table = String(cli(folder, 'export p.tagwright --to csv'))
  expect(table.match(/Elle,\w+,\w+/g)).toEqual(['Elle,PROPN,label', 'Elle,PRON,form'])
})
