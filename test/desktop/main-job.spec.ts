import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { toyText } from '../support/toys'
import { test } from './app'

test('import, train, cancel, train again, name states, quit, reopen and export', async ({ folder, write, launch }) => {
  const { app, page, answerDialogs, button, goTo } = await launch()
  await answerDialogs({ open: [write('river.txt', toyText(4000))], save: join(folder, 'river.tagwright') })
  await page.getByText('New project from files').click()
  await expect(page.getByRole('dialog')).toContainText('4,000 sentences')
  await button('Create project…').click()
  await expect(page).toHaveTitle('river – Tagwright')

  const train = async (iterations: number) => {
    await button('Train…').click()
    await page.getByRole('radio', { name: /^Plain/ }).check()
    await page.getByRole('spinbutton', { name: 'States' }).fill('6')
    await page.getByRole('spinbutton', { name: 'Iterations' }).fill(String(iterations))
    await button('Train').click()
  }
  await goTo('States')
  await train(100_000)
  await expect(page.getByRole('heading', { name: /^Iteration [\d,]{2,} of/ })).toBeVisible()
  await expect(page.getByRole('img', { name: /Log-likelihood/ })).toBeVisible()

  // The window answers while it trains, and so does the workbench behind it.
  await goTo('Corpus')
  await page.getByLabel('Find a word or phrase').fill('grey heron')
  await expect(page.getByRole('search')).toContainText(/1 of \d+/)
  await expect(page.getByLabel('Status')).toContainText('Training…')
  await page.getByLabel('Status').getByRole('button', { name: 'Cancel' }).click()
  await goTo('States')
  await expect(page.getByText('Find the word classes in your text')).toBeVisible()

  await train(60)
  await expect(page.getByText('0 of 6 named')).toBeVisible()
  const cards = page.getByRole('listbox', { name: /^States/ }).getByRole('option')
  const states = (await cards.filter({ hasNotText: 'No word' }).allInnerTexts()).map((card) =>
    Number(/State (\d+)/.exec(card)![1]),
  )
  // No pause between the names: each must land on its own state.
  await page.keyboard.type('det\nnoun\n')
  await page.keyboard.press('ArrowDown')
  await page.keyboard.type('verb\nintj\n')
  await expect(page.getByText('4 of 6 named')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(page.getByText('3 of 6 named')).toBeVisible()
  await app.close()

  const reopened = await launch()
  await reopened.page.getByRole('button', { name: /^river/ }).click()
  await reopened.goTo('States')
  await expect(reopened.page.getByText('3 of 6 named')).toBeVisible()
  await reopened.goTo('Annotate')
  await reopened.page.getByLabel('Use the learner').uncheck()
  await reopened.goTo('Export')
  await reopened.page.getByLabel('JSON Lines').check()
  await reopened.answerDialogs({ save: join(folder, 'river.jsonl') })
  await reopened.button('Export…').click()
  await expect(reopened.page.getByText(/Wrote .* to river\.jsonl/)).toBeVisible()

  const lines = readFileSync(join(folder, 'river.jsonl'), 'utf8').trim().split('\n')
  const pairs = new Set(lines.flatMap((line) => JSON.parse(line).words.map(({ state, tag }) => `${state} ${tag}`)))
  const names = ['DET', 'NOUN', null, 'VERB', null, null]
  expect(lines).toHaveLength(4000)
  expect([...pairs].sort()).toEqual(states.map((state, rank) => `${state} ${names[rank]}`).sort())
})

test('a bad file is explained in the import dialog, and a file that is no project in the window', async ({
  write,
  launch,
}) => {
  const { page, answerDialogs, button, clickMenu } = await launch()
  await answerDialogs({ open: [write('short.conllu', '1\tword\n')] })
  await page.getByText('New project from files').click()
  await expect(page.getByRole('alert')).toContainText('line 1: 2 columns where 10 are needed')
  await expect(button('Create project…')).toBeDisabled()
  await page.keyboard.press('Escape')
  await clickMenu('Open Project…')
  await expect(page.getByRole('alert')).toContainText('not a Tagwright project')
})

test('the page is sandboxed, and can neither name a path nor send nonsense', async ({ write, launch }) => {
  const { app, page, faults } = await launch()
  await expect(page.getByText('Open the sample')).toBeVisible()
  const settings = await app.evaluate(({ BrowserWindow }) =>
    (BrowserWindow.getAllWindows()[0].webContents as any).getLastWebPreferences(),
  )
  expect(settings).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined'])

  const call = (name, input) => page.evaluate(([n, i]) => (window as any).tagwright.call(n, i), [name, input])
  const path = write('private.txt', 'Private.')
  expect(await call('previewImport', { files: [path], reading: {}, tagsAre: 'ignored' })).toHaveProperty('problem')
  expect((await call('exportToFile', { format: 'inline', path })).problem.cause).toMatch(/may not call/)
  expect(await call('readPassages', { count: 1e9 })).toMatchObject({ problem: { code: 'bad-option' } })

  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' })),
  )
  expect(await page.evaluate('window.ran')).toBeUndefined()
  await expect.poll(() => faults.join()).toMatch(/Content Security Policy/)
  faults.length = 0
})
