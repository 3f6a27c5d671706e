import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, type Page } from '@playwright/test'
import { cli, ROOT, test } from './app'

const formsIn = (page: Page) => page.locator('.reader .form')
const choose = (page: Page, form: string) => formsIn(page).getByText(form, { exact: true }).first().click()

async function label(page: Page, form: string, tag: string) {
  await choose(page, form)
  await page.keyboard.type(`${tag}\n`)
  await expect(page.locator('.reader .word', { hasText: form }).first()).toContainText(tag)
}

/** TAGWRIGHT_SCREENSHOTS names a folder for them. */
async function capture(page: Page, name: string) {
  const folder = process.env.TAGWRIGHT_SCREENSHOTS
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) })
}

test('any script shows as typed, markup shows as words, and nothing goes to the network', async ({
  folder,
  write,
  launch,
}) => {
  const requests: string[] = []
  const server = createServer((request, response) => response.end(String(requests.push(request.url!))))
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve).unref())
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const markup = ['<script>', '<script>window.ran=1</script>', `<img src="${address}/img">`, '{{1+1}}']
  write('persian.txt', readFileSync(join(ROOT, 'test/fixtures/inputs/text/persian-zwnj-rtl.txt'), 'utf8'))
  write('hindi.txt', 'किसान खेत में काम करता है। विद्यार्थी पढ़ते हैं।')
  write('chinese.txt', '我们喜欢学习。今天很好！')
  write('&lt;b&gt;.vert', markup.map((form) => `${form}\t<i>X</i>\n`).join(''))
  cli(folder, 'new rtl.tagwright hindi.txt persian.txt')
  cli(folder, 'new mixed.tagwright hindi.txt chinese.txt &lt;b&gt;.vert')

  const { app, page, faults, answerDialogs, clickMenu, goTo } = await launch(join(folder, 'rtl.tagwright'))
  const asked: string[] = []
  page.on('request', (request) => asked.push(request.url()))
  const edges = async () =>
    (await formsIn(page).evaluateAll((all) => all.map((form) => form.getBoundingClientRect().x))).slice(11, 16)
  // The Persian follows 11 words that run the other way.
  await expect(formsIn(page)).toHaveCount(21)
  const first = (await formsIn(page).nth(11).textContent())!
  expect(first).toContain('\u200C')
  expect(await edges()).toEqual((await edges()).sort((a, b) => b - a))
  await label(page, first, 'NOUN')
  expect(await edges()).toEqual((await edges()).sort((a, b) => b - a))
  await capture(page, 'right-to-left')

  await answerDialogs({ open: [join(folder, 'mixed.tagwright')] })
  await clickMenu('Open Project…')
  const hindi = 'किसान खेत में काम करता है । विद्यार्थी पढ़ते हैं ।'.split(' ')
  await expect(formsIn(page)).toHaveText([...hindi, ...'我们 喜欢 学习 。 今天 很好 ！'.split(' '), ...markup])
  await expect(page.getByRole('heading', { name: '&lt;b&gt;.vert' })).toBeVisible()
  await choose(page, '<script>')
  await capture(page, 'scripts')
  for (const view of ['Corpus', 'Annotate', 'Search', 'States', 'Knowledge', 'Experiments', 'Export']) {
    await goTo(view)
    await expect(page.locator('main').locator('img, i, script')).toHaveCount(0)
  }
  await expect(page.getByLabel('Preview')).toContainText('किसान')
  expect(await page.evaluate('window.ran')).toBeUndefined()
  expect(asked.filter((url) => !url.startsWith('app://'))).toEqual([])

  // Nor can the page or its session reach the server on purpose.
  expect(await page.evaluate((url) => fetch(url).then(String, () => 'refused'), `${address}/page`)).toBe('refused')
  expect(
    await app.evaluate(
      ({ session }, url) => session.defaultSession.fetch(url).then(String, () => 'refused'),
      `${address}/session`,
    ),
  ).toBe('refused')
  await expect.poll(() => faults.join()).toMatch(/Content Security Policy/)
  faults.length = 0
  await fetch(`${address}/test`)
  expect(requests).toEqual(['/test'])
  server.close()
})

test("mend, re-tokenise, replace, and review a colleague's labels", async ({ folder, write, launch }) => {
  write('story.txt', "Nami 'ina tola. See fig. Two herons left.")
  cli(folder, 'new p.tagwright story.txt')
  const { app, page, button, answerDialogs, clickMenu, goTo } = await launch(join(folder, 'p.tagwright'))
  const shows = (text: string) => expect(formsIn(page)).toHaveText(text.split(' '))
  const mend = async (action: () => Promise<unknown>) => {
    await button(/Mend…/).click()
    await expect(button(/Change it everywhere/)).toBeVisible()
    await action()
    await expect(page.getByRole('dialog')).toHaveCount(0)
  }
  await label(page, 'ina', 'NOUN')
  await label(page, 'herons', 'NOUN')
  await mend(() => page.keyboard.type('heron s\n'))
  await shows("Nami ' ina tola . See fig . Two heron s left .")
  await mend(() => page.keyboard.type('herons\n'))
  await shows("Nami ' ina tola . See fig . Two herons left .")
  await mend(() => button(/End the sentence here/).click())
  await expect(page.getByText('4 sentences')).toBeVisible()
  await mend(() => button(/Join to the next sentence/).click())
  await expect(page.getByText('3 sentences')).toBeVisible()

  await button('Tokenising…').click()
  await page.getByLabel('Extra letters').fill("'")
  await page.getByLabel('Abbreviations').fill('fig')
  await expect(page.getByLabel('What would change')).toContainText(/2 words fewer, and 1 sentence fewer.*1 label would/)
  await capture(page, 'tokenising')
  await button('Re-tokenise').click()
  await shows("Nami 'ina tola . See fig. Two herons left .")

  await answerDialogs({ open: [write('mended.txt', "Nami 'ina tola. See fig. Three herons left.")] })
  await button('Replace…').click()
  await expect(page.getByRole('dialog')).toContainText('10 words')
  await capture(page, 'replacing')
  await button('Replace').click()
  await shows("Nami 'ina tola . See fig. Three herons left .")

  await label(page, 'left', 'VERB')
  const theirs = 'annotator,sentence,position,form,tag\nB,1,3,tola,Ideophone\nB,2,5,left,ADJ\nB,2,3,Two,NUM\n'
  await answerDialogs({ open: [write('theirs.csv', theirs)] })
  await app.evaluate(
    ({ dialog }) => void (dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false })),
  )
  await clickMenu('Import Labels…')
  await expect(page.getByText('4 items wait for your review')).toBeVisible()
  await button('Review').click()
  await capture(page, 'review')
  await page.getByLabel('Their answers').getByRole('button', { name: /VERB/ }).click()
  await expect(page.getByText('3 items wait for your review')).toBeVisible()
  await button('Accept all').click()
  await goTo('Export')
  await expect(page.getByText('1 item waits for your review')).toBeVisible()
  await goTo('Corpus')

  await answerDialogs({
    open: [write('more.vert', 'mo\tn\nsuru\tpart\nwen\tclf\n')],
    save: join(folder, 'copy.tagwright'),
  })
  await button('Add documents…').click()
  await page.getByRole('combobox', { name: 'n', exact: true }).selectOption('Read as PROPN')
  await capture(page, 'unknown-tags')
  await button('Add to project').click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await clickMenu('Save a Copy…')
  await expect(page.getByText('Saved a copy')).toBeVisible()
  expect(cli(folder, 'export copy.tagwright --to inline').match(/\S+\/\w\w+/g)).toEqual([
    "'ina/NOUN",
    'tola/Ideophone',
    'herons/NOUN',
    'left/VERB',
    ...['mo/PROPN', 'suru/PART', 'wen/clf'],
  ])
})

test('no label is lost to the command line, a dead workbench or a crashed page', async ({ folder, write, launch }) => {
  write('story.txt', 'The grey heron left.')
  write('labels.csv', 'form,tag\ngrey,ADJ\n')
  cli(folder, 'new p.tagwright story.txt')
  const { app, page } = await launch(join(folder, 'p.tagwright'))
  await label(page, 'The', 'DET')
  cli(folder, 'label p.tagwright labels.csv')
  await expect(page.locator('.reader')).toContainText('ADJ')

  // The next message to the workbench ends its thread instead.
  await app.evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker
    const { postMessage } = prototype
    prototype.postMessage = function () {
      prototype.postMessage = postMessage
      void this.terminate()
    }
  })
  await choose(page, 'heron')
  await page.keyboard.type('VERB\n')
  await expect(page.getByRole('alert').first()).toContainText('stopped unexpectedly')
  await label(page, 'heron', 'NOUN')

  const afterCrash = await app.evaluate(async ({ BrowserWindow, dialog }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    let message = ''
    dialog.showMessageBox = async (...given: any[]) => {
      message = given[1].message
      // Chromium cannot reload a page while it is still reporting its death, and no user answers that fast.
      await new Promise((resolve) => setTimeout(resolve, 100))
      return { response: 0, checkboxChecked: false }
    }
    webContents.forcefullyCrashRenderer()
    await new Promise<void>((resolve) => webContents.once('did-finish-load', () => resolve()))
    const text = await webContents.executeJavaScript(`new Promise((resolve) => setInterval(() => {
      const text = document.querySelector('.reader .words')?.textContent
      if (text) resolve(text)
    }, 50))`)
    return { message, text: text.replace(/\s/g, '') }
  })
  expect(afterCrash).toEqual({ message: 'The window stopped unexpectedly.', text: 'TheDETgreyADJheronNOUNleft·.·' })
})
