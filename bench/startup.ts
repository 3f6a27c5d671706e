// How long the command line and the window take to start.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron } from '@playwright/test'
import { median } from 'simple-statistics'
import { installedPath } from '../src-main/installation'
import { flagsFor } from '../test/desktop/app'

const ROUNDS = 9
const PROJECT = 'story.tagwright'

const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))

function timeCommand(command: string): number {
  const start = performance.now()
  execFileSync(process.execPath, [installedPath('out', 'main', 'cli.js'), ...command.split(' ')], {
    cwd: folder,
    stdio: 'ignore',
  })
  return performance.now() - start
}

async function timeWindow(): Promise<number> {
  const start = performance.now()
  const app = await _electron.launch({
    executablePath: process.env.TAGWRIGHT_ELECTRON,
    args: [installedPath(), ...flagsFor(folder), join(folder, PROJECT)],
  })
  await (await app.firstWindow()).waitForFunction(() => document.body?.innerText.includes('heron'))
  const elapsed = performance.now() - start
  await app.close()
  return elapsed
}

const MEASURES: Record<string, () => number | Promise<number>> = {
  '--version': () => timeCommand('--version'),
  'convert one sentence': () => timeCommand('convert story.txt --to conllu'),
  'window showing a project': timeWindow,
}

writeFileSync(join(folder, 'story.txt'), 'The heron crossed the river.\n')
timeCommand(`new ${PROJECT} story.txt`)
for (const [name, measure] of Object.entries(MEASURES)) {
  const times: number[] = []
  while (times.length < ROUNDS) times.push(await measure())
  console.log(`${name}: ${Math.round(median(times))} ms`)
}
rmSync(folder, { recursive: true })
