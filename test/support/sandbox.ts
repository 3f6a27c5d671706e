import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { installedPath } from '../../src-main/installation'
import { createWorkbench } from '../../src-main/workbench/workbench'

export const CLI = installedPath('out', 'main', 'cli.js')

/** A folder with these files in it, which lasts as long as the test. */
export function sandbox(files: Record<string, string | Uint8Array> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tagwright-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const path = (name) => join(folder, name)
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true })
    writeFileSync(path(name), content)
    return path(name)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)
  /** Runs the built command line here. Arguments are separated by spaces. */
  const cli = (command: string, env = {}) =>
    spawnSync(process.execPath, [CLI, ...command.split(' ')], {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, ...env },
      maxBuffer: 2 ** 28,
    })
  return {
    folder,
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    bytes: (name) => readFileSync(path(name)),
    list: () => readdirSync(folder).sort(),
    cli,
    /** As `cli`, but it must exit with 0. @returns Its standard output. */
    succeed(command: string) {
      const { status, stdout, stderr } = cli(command)
      expect(status, stderr).toBe(0)
      return stdout
    },
  }
}

export function testWorkbench(onEvent?, options?) {
  const workbench = createWorkbench(onEvent, options)
  onTestFinished(() => workbench.dispose())
  return workbench
}

export const parseJsonl = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

export const wordsIn = (jsonl: string) => parseJsonl(jsonl).flatMap(({ words }) => words)
