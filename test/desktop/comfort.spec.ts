import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { toyText } from '../support/toys'
import { cli, type RunningApp, test } from './app'

const sizeOf = ({ app }: RunningApp) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())

const letteringOf = ({ page }: RunningApp) =>
  page
    .locator('.form')
    .first()
    .evaluate((form) => [getComputedStyle(form).fontFamily.split(',')[0], getComputedStyle(form).fontSize])

test("the window's size, the lettering and each project's place outlast a restart", async ({
  folder,
  write,
  launch,
}) => {
  write('toy.txt', toyText(300))
  for (const name of ['toy', 'other']) cli(folder, `new ${name}.tagwright toy.txt`)
  const first = await launch(join(folder, 'toy.tagwright'))
  await first.resize(1010, 640)
  expect((await letteringOf(first))[1]).toBe('16px')
  await first.button('Font').click()
  const dialog = first.page.getByRole('dialog')
  await dialog.getByRole('combobox', { name: 'Size' }).selectOption('150%')
  await dialog.getByRole('combobox', { name: 'Font' }).selectOption('Another, by name…')
  await dialog.getByLabel('Name of the font').fill('No Such Font')
  await expect(dialog).toContainText('No font of that name is installed')
  await first.page.keyboard.press('Escape')

  const sentence = (running: RunningApp, number: number) =>
    running.page.getByTitle('Sentence', { exact: true }).getByText(String(number), { exact: true })
  await first.page.getByLabel(/^Text\./).press('End')
  await expect(sentence(first, 295)).toBeAttached()
  await first.goTo('Search')
  await first.page.getByRole('tab', { name: 'Lexicon' }).click()
  const size = await sizeOf(first)
  await first.app.close()

  const again = await launch(join(folder, 'toy.tagwright'))
  await expect(again.page.getByRole('tab', { name: 'Lexicon' })).toHaveAttribute('aria-selected', 'true')
  expect(await sizeOf(again)).toEqual(size)
  await again.goTo('Corpus')
  await expect(sentence(again, 295)).toBeAttached()
  expect(await letteringOf(again)).toEqual(['"No Such Font"', '24px'])

  await again.goTo('Export')
  await again.answerDialogs({ open: [join(folder, 'other.tagwright')] })
  await again.clickMenu('Open Project…')
  await expect(again.page).toHaveTitle('other – Tagwright')
  await expect(sentence(again, 1)).toBeInViewport()

  // A new project starts at the beginning, even under the name of an old one.
  rmSync(join(folder, 'toy.tagwright'))
  await again.answerDialogs({ open: [join(folder, 'toy.txt')], save: join(folder, 'toy.tagwright') })
  await again.clickMenu('New Project…')
  await again.button('Create project…').click()
  await expect(again.page).toHaveTitle('toy – Tagwright')
  await expect(sentence(again, 1)).toBeInViewport()
})

test('the shortcuts are listed, typing finds the tag field, and a view that fails says so', async ({
  folder,
  write,
  launch,
}) => {
  write('toy.txt', toyText(50))
  cli(folder, 'new toy.tagwright toy.txt')
  const { app, page, goTo, button, clickMenu } = await launch(join(folder, 'toy.tagwright'))
  await goTo('Annotate')
  await clickMenu('Keyboard Shortcuts')
  await expect(page.getByRole('dialog')).toContainText(/Flag as unsure\s*\?/)
  await expect(page.getByRole('dialog')).toContainText(/Find in Text\s*(Ctrl\+|⌘ )F/)
  await page.keyboard.press('Escape')

  await page.getByRole('tab', { name: 'Audit' }).click()
  await page.locator('[data-word]').click()
  await expect(page.getByLabel('Tag of this word')).not.toBeFocused()
  await page.keyboard.type('sym\n')
  await expect(page.getByLabel('Accuracy', { exact: true })).toContainText('0 of 1 random word right')

  // The main process refuses one question, once.
  await app.evaluate(({ ipcMain }) => {
    const handlers = (ipcMain as any)._invokeHandlers
    const answer = handlers.get('tagwright:call')
    handlers.set('tagwright:call', (event, name, input) => {
      if (name !== 'listExperiments') return answer(event, name, input)
      handlers.set('tagwright:call', answer)
      return { problem: { code: 'unreadable', cause: 'The disk has gone.', remedy: '' } }
    })
  })
  await goTo('Experiments')
  await expect(page.getByRole('alert')).toContainText('The disk has gone.')
  await button('Try again').click()
  await expect(page.getByText('What is your knowledge worth?')).toBeVisible()
  await expect(page.getByRole('alert')).toHaveCount(0)
})
