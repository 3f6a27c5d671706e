import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { chromium, expect } from '@playwright/test'
import { cli, flagsFor, test } from '../desktop/app'
import { toyText } from '../support/toys'

const shipped = () => process.env.TAGWRIGHT_SHIPPED_APP!

test('the fuses are set', async () => {
  const wire = await getCurrentFuseWire(shipped())
  const stateOf = (fuse) => String.fromCharCode(wire[FuseV1Options[fuse]])
  const off = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ]
  expect(off.map(stateOf)).toEqual(['0', '0', '0', '0'])
  expect(['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'].map(stateOf)).toEqual(['1', '1'])
})

test('the licences are there', () => {
  const read = (path) => readFileSync(join(dirname(shipped()), path), 'utf8')
  expect(read('resources/LICENSE.txt')).toContain('Tagwright')
  expect(read('LICENSE.electron.txt')).toContain('Electron')
  expect(read('LICENSES.chromium.html')).toContain('Chromium')
  const names = read('resources/NOTICES.txt').match(/^\S+(?= \d+\.\d+\.\d+ \()/gm)
  expect(names).toEqual(expect.arrayContaining(['zod', 'chart.js', 'piscina', '@fontsource-variable/inter']))
})

test('the program as it is shipped opens the project that it is given, and trains', async ({ folder, write }) => {
  write('river.txt', toyText(200))
  cli(folder, 'new river.tagwright river.txt')
  const app = spawn(shipped(), [...flagsFor(folder), '--remote-debugging-port=0', join(folder, 'river.tagwright')], {
    // The fuse must make it ignore this.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: 'ignore',
  })
  const ended = once(app, 'exit')
  try {
    const portFile = join(folder, 'user data', 'DevToolsActivePort')
    await expect.poll(() => existsSync(portFile) && readFileSync(portFile, 'utf8')).toBeTruthy()
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${parseInt(readFileSync(portFile, 'utf8'))}`)
    const [context] = browser.contexts()
    const page = context.pages()[0] ?? (await context.waitForEvent('page'))
    await expect(page).toHaveTitle('river – Tagwright')
    await page.getByRole('navigation').getByRole('button', { name: 'States' }).click()
    await page.getByRole('button', { name: 'Train…', exact: true }).click()
    await page.getByRole('button', { name: 'Train', exact: true }).click()
    await expect(page.getByText(/0 of \d+ named/)).toBeVisible()
  } finally {
    app.kill()
    await ended
  }
})
