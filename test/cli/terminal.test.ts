import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { CLI, sandbox } from '../support/sandbox'
import { toyText } from '../support/toys'

describe.runIf(process.platform === 'linux')('where no window can open, the command says why', () => {
  /** Runs the command with an Electron that fails as the real one does, and that notes having been run. */
  function withElectronSaying(complaint, DISPLAY) {
    const box = sandbox()
    chmodSync(box.write('electron', `#!/bin/sh\ntouch ran\necho "${complaint}" >&2\nexit 1\n`), 0o755)
    const env = { ...process.env, DISPLAY, WAYLAND_DISPLAY: '', ELECTRON_OVERRIDE_DIST_PATH: box.folder }
    const { status, stderr } = spawnSync(process.execPath, [CLI], { cwd: box.folder, encoding: 'utf8', env })
    return { status, stderr, ranElectron: box.list().includes('ran') }
  }

  test.each([
    ['', /no display/],
    [':58177', /display :58177 does not answer/],
  ])('DISPLAY=%s is refused before Electron is looked for', (display, message) => {
    const stderr = expect.stringMatching(message)
    expect(withElectronSaying('', display)).toEqual({ status: 1, stderr, ranElectron: false })
  })

  test.each([
    ['electron: error while loading shared libraries: libnss3.so: cannot open it', /needs libnss3.so.*apt install/],
    ['ERROR: Missing X server or DISPLAY', /does not answer/],
    ['FATAL: The SUID sandbox helper binary was found, but is not configured correctly.', /user namespaces/],
    ['Something new', /without showing a window. Something new/],
  ])('%s', (complaint, message) => {
    const stderr = expect.stringMatching(message)
    expect(withElectronSaying(complaint, 'remote.invalid:0')).toEqual({ status: 1, stderr, ranElectron: true })
  })
})

// util-linux's `script` gives a command a terminal.
const hasScript = spawnSync('script', ['--version']).stdout?.includes('util-linux')

test.runIf(hasScript)('on a terminal training shows a bar, and Ctrl+C cancels it and changes nothing', async () => {
  const box = sandbox({ 'text.txt': toyText(5000) })
  box.succeed('new p.tagwright text.txt')
  const before = box.bytes('p.tagwright')
  const command = `stty cols 100; exec "${process.execPath}" "${CLI}" train p.tagwright --method plain --iterations 100000`
  const terminal = spawn('script', ['-qec', command, '/dev/null'], { cwd: box.folder })
  onTestFinished(() => void terminal.kill())
  let screen = ''
  terminal.stdout.setEncoding('utf8').on('data', (text) => (screen += text))

  await expect.poll(() => screen, { timeout: 100_000 }).toMatch(/Training [█░]{30} \d+ of 100000, .* left/)
  terminal.stdin.write('\x03')
  expect(await once(terminal, 'close')).toEqual([130, null])
  expect(screen).toContain('Cancelled. Nothing was changed.')
  expect(box.bytes('p.tagwright').equals(before)).toBe(true)
})
