import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { TOY_LEXICON, toyText } from '../support/toys'
import { cli, test } from './app'

function trainedProject(folder, write) {
  write('toy.txt', toyText(60))
  const rows = Object.entries(TOY_LEXICON).flatMap(([tag, forms]) =>
    forms.slice(0, 3).map((form) => `${form},${tag}\n`),
  )
  write('tags.csv', `form,tag\n${rows.join('')}`)
  for (const command of ['new toy.tagwright toy.txt', 'train toy.tagwright --states 8', 'label toy.tagwright tags.csv'])
    cli(folder, command)
  return join(folder, 'toy.tagwright')
}

test('ten sentences are proofread by keyboard, in a hurry, and are there after a restart', async ({
  folder,
  write,
  launch,
}) => {
  const path = trainedProject(folder, write)
  const { page, goTo, button, app } = await launch(path)
  await goTo('Annotate')
  await button('Annotator: no name').click()
  await page.getByRole('dialog').getByLabel('Annotator').pressSequentially('Ama\n')
  await page.getByRole('tab', { name: 'Proofread' }).click()
  await page.getByLabel('Order').selectOption('text')
  const [sentence, progress] = [page.locator('[data-sentence]'), page.locator('[data-progress]')]
  await expect(sentence).toHaveAttribute('data-sentence', '1')
  const dealt = await sentence.innerText()

  // A correction is saved at once, outlasts leaving the tab, and is undone by itself.
  await page.keyboard.press('Home')
  await page.keyboard.type('sym\n')
  await expect(page.getByLabel('The same mistake elsewhere')).toContainText('In the same context')
  await page.getByRole('tab', { name: 'Review' }).click()
  await page.getByRole('tab', { name: 'Proofread' }).click()
  await expect(sentence).toContainText('SYM')
  await page.keyboard.press('Control+z')
  await expect(sentence).toHaveText(dealt, { useInnerText: true })

  await page.getByRole('button', { name: /accept the sentence/ }).dblclick()
  await expect(progress).toContainText('1 of 60')
  await page.keyboard.press('Control+z')
  await expect(sentence).toHaveAttribute('data-sentence', '1')
  await page.keyboard.press('End')
  await page.keyboard.type('sym')
  await page.keyboard.press('Tab')
  await page.keyboard.type('\n \n\n\n\n\n\n\n\n\n')
  await expect(progress).toContainText('10 of 60')
  await expect(sentence).toHaveAttribute('data-sentence', '12')
  await app.close()

  const again = await launch(path)
  await expect(again.page.locator('[data-sentence]')).toHaveAttribute('data-sentence', '12')
  await expect(again.page.locator('[data-progress]')).toContainText('10 of 60')
  await again.goTo('Export')
  await again.page.getByLabel('Inline').check()
  await again.page.getByLabel('Only the checked sentences').check()
  await again.page.getByLabel('Divide into').check()
  await again.answerDialogs({ save: join(folder, 'out.txt') })
  await again.button('Export…').click()
  await expect(again.page.getByText('to out-test.txt')).toBeVisible()
  const lines = ['train', 'dev', 'test'].map((part) =>
    readFileSync(join(folder, `out-${part}.txt`), 'utf8')
      .trim()
      .split('\n'),
  )
  expect(lines.map(({ length }) => length)).toEqual([8, 1, 1])
  expect(lines.flat().filter((line) => line.endsWith('./SYM'))).toHaveLength(1)
  expect(cli(folder, 'export toy.tagwright --to csv --table labels')).toMatch(/^Ama,.*,accepted$/m)
})

test('the work of two annotators is shared out, merged and adjudicated', async ({ folder, write, launch }) => {
  const path = trainedProject(folder, write)
  const { page, goTo, button, answerDialogs, clickMenu } = await launch(path)
  const open = async (file: string) => {
    await answerDialogs({ open: [file] })
    await clickMenu('Open Project…')
  }
  await goTo('Annotate')
  await page.getByRole('tab', { name: 'Team' }).click()
  await button('Share out…').click()
  await page.getByRole('textbox', { name: 'Annotators' }).fill('Ama, Kofi')
  await page.getByLabel('Answer questions').check()
  await page.getByLabel('How many in all').fill('6')
  await page.getByLabel('Per cent that everyone gets').fill('100')
  await answerDialogs({ open: [folder] })
  await button('Choose a folder…').dblclick()
  await expect(page.getByText('toy-Kofi.tagwright (6 questions)')).toBeVisible()

  const files = ['Ama', 'Kofi'].map((name) => join(folder, `toy-${name}.tagwright`))
  for (const [at, keys] of ['noun\n'.repeat(6), `${'verb\n'.repeat(3)}${'noun\n'.repeat(3)}`].entries()) {
    await open(files[at])
    await expect(page.getByText('0 of 6 questions done')).toBeVisible()
    await expect(page.getByLabel('Tag of this word')).toBeFocused()
    await expect(page.getByLabel('Question', { exact: true }).locator('.solid')).toHaveCount(0)
    await page.keyboard.type(keys)
    await expect(page.getByText('Send this file back')).toBeVisible()
  }

  await open(path)
  await expect(page).toHaveTitle(/^toy –/)
  await page.getByRole('tab', { name: 'Team' }).click()
  await answerDialogs({ open: files })
  await button('Merge their files…').click()
  await expect(page.getByRole('list', { name: 'Shares' })).toContainText('Kofi: 6 of 6 questions merged')
  const figures = page.getByRole('region', { name: 'Agreement' })
  await expect(figures).toContainText(/50\.0%\s*agreement on 6 words.*kappa 0\.000.*at random/s)
  await page.getByTitle(/^NOUN, VERB: 3/).click()
  await expect(page.getByLabel('The words of this cell').getByRole('listitem')).toHaveCount(3)

  await button('Settle 3 disagreements in Review').click()
  await expect(page.getByLabel('Their answers')).toContainText(/NOUN\s*Ama.*VERB\s*Kofi/s)
  const firstWord = await page.locator('[data-word]').getAttribute('data-word')
  await page.getByRole('button', { name: /Kofi$/ }).dblclick()
  await expect(page.getByText('2 disagreements are left')).toBeVisible()
  await page.keyboard.press('Control+z')
  await expect(page.locator('[data-word]')).toHaveAttribute('data-word', firstWord!)
  await page.keyboard.type('2 1adv\n')
  await expect(page.getByLabel('Their answers')).toBeHidden()
  await page.getByRole('tab', { name: 'Team' }).click()
  await expect(figures).toContainText('50.0%')
  const rulings = cli(folder, 'export toy.tagwright --to csv --table labels').match(/[A-Z]+(?=,.*,ruling$)/gm)
  expect(rulings!.filter((tag) => tag.length > 1).sort()).toEqual(['ADV', 'NOUN', 'VERB'])
  expect(JSON.parse(cli(folder, 'agreement toy.tagwright --json'))).toMatchObject({ words: 6, observed: 0.5, kappa: 0 })
})
