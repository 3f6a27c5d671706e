import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { toyText } from '../support/toys'
import { cli, test } from './app'

test('the window asks before it replaces a part, starts dialogs beside the project, and lets go of it', async ({
  folder,
  write,
  launch,
}) => {
  write('a.txt', toyText(30))
  const mine = write('c-train.conllu', 'mine')
  cli(folder, 'new p.tagwright a.txt')
  const project = join(folder, 'p.tagwright')
  const { app, page, button, goTo, answerDialogs, clickMenu } = await launch(project)
  await answerDialogs({ save: join(folder, 'c.conllu') })
  const shown = await app.evaluateHandle(({ dialog }) => {
    const seen = []
    dialog.showMessageBox = async (_, options) => ({ response: seen.push(options) === 1 ? options.cancelId : 0 })
    dialog.showOpenDialog = async (_, options) => ({ canceled: seen.push(options) > 0, filePaths: [] })
    return seen
  })
  await goTo('Export')
  await page.getByLabel(/train, dev and test/).check()
  await button('Export…').click()
  await expect.poll(() => shown.jsonValue()).toMatchObject([{ message: expect.stringContaining(mine), defaultId: 1 }])
  expect(readFileSync(mine, 'utf8')).toBe('mine')
  await button('Export…').click()
  await expect.poll(() => readFileSync(mine, 'utf8')).toContain('# text')

  await clickMenu('Open Project…')
  await expect.poll(async () => (await shown.jsonValue()).at(-1).defaultPath).toBe(folder)

  if (process.platform !== 'linux') return
  const handles = `/proc/${await app.evaluate(() => process.pid)}/fd`
  const isHeld = () => readdirSync(handles).some((handle) => readlinkSync(join(handles, handle)) === project)
  expect(isHeld()).toBe(true)
  await clickMenu('Close Project')
  await expect(() => expect(isHeld()).toBe(false)).toPass({ timeout: 3000 })
})
