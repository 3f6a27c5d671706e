import { expect, type Page } from '@playwright/test'
import { toyText } from '../support/toys'
import { cli, type RunningApp, test } from './app'

async function manualOpenedBy({ app, faults }: RunningApp, action: () => Promise<unknown>): Promise<Page> {
  const [manual] = await Promise.all([app.waitForEvent('window'), action()])
  manual.on('pageerror', (error) => faults.push(error.message))
  manual.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  return manual
}

const titleOf = (manual: Page) => manual.getByRole('heading', { level: 1 })

test('the Help menu opens the manual, with its contents, anchors, Back and Find', async ({ launch }) => {
  const running = await launch()
  const manual = await manualOpenedBy(running, () => running.clickMenu('Manual'))
  const back = manual.getByRole('button', { name: 'Back' })
  await expect(titleOf(manual)).toHaveText('The Tagwright manual')
  await expect(back).toBeDisabled()
  expect(await manual.evaluate('[typeof tagwright, typeof require]')).toEqual(['undefined', 'undefined'])

  await manual.getByRole('navigation').getByRole('link', { name: 'Glossary' }).click()
  await manual.getByRole('main').getByRole('link', { name: 'measure of accuracy' }).click()
  await expect(manual.getByRole('heading', { name: 'The audit' })).toBeInViewport()
  await back.click()
  await expect(titleOf(manual)).toHaveText('Glossary')

  await manual.keyboard.press('ControlOrMeta+F')
  await manual.keyboard.type('v-MEASURE')
  await expect(manual.getByRole('heading', { name: 'V-measure' })).toBeInViewport()
  await manual.getByRole('searchbox').fill('kappa')
  await manual.keyboard.press('Enter')
  await expect(manual.getByRole('status')).toHaveText(/^2 of \d+$/)

  // Playwright's own keys go straight to the page, but this one is handled in the main process.
  const pressCtrlW = () =>
    running.app.evaluate(({ webContents }) =>
      webContents
        .getAllWebContents()
        .find((contents) => contents.getURL().includes('/manual/'))!
        .sendInputEvent({ type: 'keyDown', keyCode: 'W', modifiers: ['control'] }),
    )
  const background = () => manual.evaluate('getComputedStyle(document.body).backgroundColor')
  await running.clickMenu('Light')
  await expect.poll(background).toBe('rgb(255, 255, 255)')
  await running.clickMenu('Dark')
  await expect.poll(background).toBe('rgb(30, 33, 40)')

  await Promise.all([manual.waitForEvent('close'), pressCtrlW()])
  await expect(running.page.getByText('Open the sample')).toBeVisible()
})

test('every page shows its pictures, and every link leads to a page or a heading of the manual', async ({ launch }) => {
  const running = await launch()
  const manual = await manualOpenedBy(running, () => running.clickMenu('Manual'))
  await expect(titleOf(manual)).toBeVisible()
  const links = new Set([manual.url()])
  const places = new Set<string>()
  let pictures = 0
  for (const link of links) {
    if (!link.startsWith('app://tagwright/manual/') || link.includes('#')) continue
    await manual.goto(link)
    const found = await manual.evaluate(() => ({
      links: [...document.links].map(({ href }) => href),
      anchors: [...document.querySelectorAll('main [id]')].map(({ id }) => `#${id}`),
      widths: [...document.images].map(({ naturalWidth }) => naturalWidth),
    }))
    for (const next of found.links) links.add(next)
    for (const anchor of ['', ...found.anchors]) places.add(link + anchor)
    expect(found.widths, link).not.toContain(0)
    pictures += found.widths.length
  }
  expect([...links].filter((link) => !places.has(link))).toEqual([])
  expect(pictures).toBeGreaterThan(10)
})

test('a glossary link opens its entry, and the manual closes with the app', async ({ folder, write, launch }) => {
  write('river.txt', toyText(20))
  cli(folder, 'new river.tagwright river.txt')
  const running = await launch(`${folder}/river.tagwright`)
  await running.goTo('Knowledge')
  const link = running.page.getByRole('link', { name: /label entropy/i }).first()
  const manual = await manualOpenedBy(running, () => link.click())
  const entry = manual.getByRole('heading', { name: 'Label entropy' })
  await expect(entry).toBeInViewport()

  await manual.getByRole('navigation').getByRole('link', { name: 'Installing' }).click()
  await expect(titleOf(manual)).toHaveText('Installing')
  await link.press('Enter')
  await expect(entry).toBeInViewport()
  expect(running.app.windows()).toHaveLength(2)

  await Promise.all([running.app.waitForEvent('close'), running.page.evaluate('setTimeout(close)')])
})
