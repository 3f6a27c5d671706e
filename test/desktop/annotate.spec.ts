import { join } from 'node:path'
import { expect } from '@playwright/test'
import { toyText, trueTag } from '../support/toys'
import { cli, test } from './app'

const SENTENCES = 300

function trainedProject(folder, write) {
  write('toy.txt', toyText(SENTENCES))
  cli(folder, 'new toy.tagwright toy.txt')
  cli(folder, 'train toy.tagwright --states 8')
  return join(folder, 'toy.tagwright')
}

const exportedWords = (folder) =>
  cli(folder, 'export toy.tagwright --to jsonl')
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).words)

test('spend a budget by keyboard, label in bulk, undo it, audit, restart and find everything', async ({
  folder,
  write,
  launch,
}) => {
  const project = trainedProject(folder, write)
  const { app, page, button, clickMenu } = await launch(project)
  const { keyboard } = page
  const press = async (key: string, times: number) => {
    for (let done = 0; done < times; done++) await keyboard.press(key)
  }
  const status = page.getByLabel('Status')
  const asked = page.getByLabel('Question', { exact: true }).locator('[aria-current] .form')
  const answer = async () => keyboard.type(`${trueTag(await asked.innerText()).toLowerCase()}\n`)
  await expect(status).toContainText('0 of 500 decisions')
  await clickMenu('Annotate')
  await expect(asked).toBeVisible()

  await button('0 of 500 decisions').click()
  await page.getByRole('spinbutton', { name: 'Budget' }).fill('20')
  await keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await keyboard.press('Space')
  await keyboard.type('?')
  await keyboard.type('Ask a speaker\n')
  for (let spent = 0; spent < 19; spent++) await answer()

  // An undone answer is asked again.
  const wordInView = () => page.locator('[data-word]').getAttribute('data-word')
  const slipped = await wordInView()
  await keyboard.type('sym\n')
  await expect(status).toContainText('20 of 20 decisions')
  await keyboard.press('ControlOrMeta+z')
  await expect.poll(wordInView).toBe(slipped)
  await answer()
  await expect(status).toContainText('20 of 20 decisions')

  await clickMenu('Search')
  await expect(page.getByLabel('Search for')).toBeFocused()
  await keyboard.type('miller\n')
  const millers = toyText(SENTENCES).match(/miller/g)!.length
  await expect(page.getByLabel('Matches')).toContainText(`All ${millers}`)
  await keyboard.press('ControlOrMeta+a')
  await keyboard.type('propn\n')
  await expect(status).toContainText(/(19|2\d) of 20 decisions/)
  await expect(page.getByText(`Labelled ${millers} words`)).toBeVisible()
  expect(exportedWords(folder).filter(({ tag, source }) => tag === 'PROPN' && source === 'label')).toHaveLength(millers)
  await keyboard.press('ControlOrMeta+z')
  await expect(page.getByText(`Undone: Label ${millers} words PROPN`)).toBeVisible()

  await clickMenu('Annotate')
  await expect(asked).toBeVisible()
  await press('Control+Tab', 4)
  await expect(page.getByText('answer for random words')).toBeVisible()
  for (let audited = 0; audited < 10; audited++) await answer()
  await expect(page.getByLabel('Accuracy', { exact: true })).toContainText('10 of 10 random words right')
  await expect(page.getByRole('img', { name: /Audited accuracy against/ })).toBeVisible()
  await app.close()

  const again = await launch(project)
  await expect(again.page.getByLabel('Status')).toContainText('20 of 20 decisions')
  await expect(again.page.getByLabel('Status')).toContainText('Audited accuracy: 100% (72% to 100%)')
  await again.goTo('Annotate')
  await again.page.getByRole('tab', { name: 'Review' }).click()
  await expect(again.page.getByLabel('Flagged words')).toContainText('Ask a speaker')
  expect(exportedWords(folder).filter(({ form, tag }) => tag !== trueTag(form))).toEqual([])
  await again.page.keyboard.press('ControlOrMeta+z')
  await expect(again.page.getByText(/^Undone: Audit a word/)).toBeVisible()
})

test('however fast the keys come, each answer lands on the word that was in view', async ({
  folder,
  write,
  launch,
}) => {
  const { page, goTo } = await launch(trainedProject(folder, write))
  await goTo('Annotate')
  await expect(page.locator('[data-word]')).toBeVisible()
  await page.evaluate(`
    window.inView = []
    addEventListener('keydown', ({ key }) => key === 'Enter' && inView.push(Number(document.querySelector('[data-word]').dataset.word)), true)
  `)
  const tags = Array.from({ length: 120 }, (_, at) => ['X', 'SYM', 'NUM'][at % 3])
  await page.keyboard.type(tags.map((tag) => `${tag}\n`).join(''))
  await expect(page.getByLabel('Status')).toContainText('120 of 500 decisions')
  const words = exportedWords(folder)
  // A new project's word ids count from 1 through the text.
  const landed = (await page.evaluate<number[]>('inView')).map((id) => `${words[id - 1].source} ${words[id - 1].tag}`)
  expect(landed).toEqual(tags.map((tag) => `label ${tag}`))
})

test('a word is corrected in the text, and a renamed tag follows', async ({ folder, write, launch }) => {
  const { page, button } = await launch(trainedProject(folder, write))
  await page.getByText('heron', { exact: true }).first().click()
  await page.keyboard.type('propn\n')
  await expect(page.getByLabel('The chosen word', { exact: true })).toContainText('Your label on the word')
  await page.getByRole('tab', { name: 'Tag set' }).click()
  await page.getByRole('list', { name: 'Tag set' }).getByText('PROPN').click()
  await page.getByLabel('Name', { exact: true }).fill('Name')
  await button('Save').click()
  await expect(page.locator('.word[aria-current]')).toContainText('Name')
  expect(exportedWords(folder).find(({ form }) => form === 'heron')).toMatchObject({ tag: 'Name', source: 'label' })
})
