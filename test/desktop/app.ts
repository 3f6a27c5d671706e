import { execFileSync } from 'node:child_process'
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { _electron, test as base, expect } from '@playwright/test'

export const ROOT = resolve(import.meta.dirname, '../..')

/** Runs the command line, whose arguments are separated by spaces. */
export const cli = (folder: string, command: string) =>
  execFileSync(process.execPath, [join(ROOT, 'out/main/cli.js'), ...command.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  })

/** They keep the app's preferences in `folder`. Chromium refuses to run as root with its sandbox. */
export const flagsFor = (folder: string) => [
  `--user-data-dir=${join(folder, 'user data')}`,
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
]

/** Starts the real app: this checkout's, or the packaged one that TAGWRIGHT_PACKAGED_APP names. */
export async function launchApp(folder: string, ...appArguments: string[]) {
  const { TAGWRIGHT_PACKAGED_APP: packaged, TAGWRIGHT_ELECTRON: electron } = process.env
  const app = await _electron.launch({
    executablePath: packaged ?? electron,
    args: [...(packaged ? [] : [ROOT]), ...flagsFor(folder), ...appArguments],
    colorScheme: null,
  })
  const page = await app.firstWindow()
  const faults: string[] = []
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  return {
    app,
    page,
    faults,
    /** Native dialogs are out of a test's reach, so they answer at once with these paths. */
    answerDialogs: (answers: { open?: string[]; save?: string }) =>
      app.evaluate(({ dialog }, { open = [], save = '' }) => {
        dialog.showOpenDialog = async () => ({ canceled: open.length === 0, filePaths: open })
        dialog.showSaveDialog = async () => ({ canceled: !save, filePath: save })
      }, answers),
    clickMenu: (label: string) =>
      app.evaluate(({ Menu }, wanted) => {
        const items = [...Menu.getApplicationMenu()!.items]
        for (const item of items) items.push(...(item.submenu?.items ?? []))
        items.find((item) => item.label === wanted)!.click()
      }, label),
    resize: (width: number, height: number) =>
      app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(size.width, size.height),
        { width, height },
      ),
    goTo: (view: string) => page.getByRole('navigation').getByRole('button', { name: view }).click(),
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
  }
}

export type RunningApp = Awaited<ReturnType<typeof launchApp>>

export const test = base.extend<{
  folder: string
  write: (name: string, content: string) => string
  launch: (...appArguments: string[]) => Promise<RunningApp>
}>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tagwright-')))
    await use(folder)
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  },
  write: ({ folder }, use) =>
    use((name, content) => {
      writeFileSync(join(folder, name), content)
      return join(folder, name)
    }),
  launch: async ({ folder }, use) => {
    const launched: RunningApp[] = []
    await use(async (...appArguments) => launched[launched.push(await launchApp(folder, ...appArguments)) - 1])
    for (const { app } of launched) await app.close()
    expect(launched.flatMap(({ faults }) => faults)).toEqual([])
  },
})
