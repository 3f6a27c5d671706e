import { join, resolve } from 'node:path'
import { app } from 'electron'
import { outcomeOf, problemOf } from '../errors'
import { CHANNELS, type DesktopEvent } from './contract'
import { answerPage } from './ipc'
import { closeManual } from './manual-window'
import { type MenuActions, setMenu } from './menu'
import { Pickers } from './pickers'
import { RemoteWorkbench } from './remote-workbench'
import { restrictApp, servePage } from './security'
import { createShell, rememberProject } from './shell'
import { createMainWindow, loadPage } from './window'

/** If the workbench's thread dies twice within this time, the project is closed. */
const REPEATED_CRASH_MS = 120_000

const built = (...parts: string[]): string => join(app.getAppPath(), 'out', ...parts)

/** The project to open at the start. macOS names it in an event, which may come before the app is ready. */
let [startingPath] = process.argv
  .slice(1)
  .filter((argument) => !argument.startsWith('-'))
  // When the app is not packaged, the first argument is the app's own folder.
  .slice(process.defaultApp ? 1 : 0)
let openFile = (path: string): void => void (startingPath = path)

async function start(): Promise<void> {
  servePage(built('renderer'))
  const window = createMainWindow(built('preload', 'preload.cjs'))
  window.once('closed', closeManual)
  const tell = (event: DesktopEvent): void => {
    if (!window.isDestroyed()) window.webContents.send(CHANNELS.event, event)
  }
  const perform: MenuActions['perform'] = (action) =>
    void outcomeOf(action).then((outcome) => tell({ kind: 'outcome', outcome }))

  let openPath: string | undefined
  let lastCrashAt = 0
  const workbench = new RemoteWorkbench(
    built('main', 'workbench-thread.js'),
    (event) => {
      if (event.kind === 'opened') {
        openPath = event.path
        if (openPath) {
          rememberProject(openPath)
          pickers.startBeside(openPath)
        }
        setMenu(menuActions, openPath !== undefined)
      }
      tell(event)
    },
    (error) => {
      tell({ kind: 'outcome', outcome: { problem: problemOf(error) } })
      tell({ kind: 'jobs', jobs: [] })
      const path = openPath
      openPath = undefined
      // If opening the project is what crashes the thread, reopening it each time would never end.
      const isRepeated = Date.now() - lastCrashAt < REPEATED_CRASH_MS
      lastCrashAt = Date.now()
      if (path) perform(() => (isRepeated ? workbench.call('closeProject') : workbench.call('openProject', { path })))
    },
  )
  const pickers = new Pickers(window)
  const shell = createShell(workbench, pickers)
  const menuActions: MenuActions = { shell, perform, command: (command) => tell({ kind: 'command', command }) }
  setMenu(menuActions, false)
  answerPage(window, shell, workbench, pickers)
  app.once('window-all-closed', () => void outcomeOf(() => workbench.call('dispose')).then(() => app.quit()))

  // The command line waits for this, to know that a window could open.
  const { TAGWRIGHT_SAY_WHEN_SHOWN: shown } = process.env
  if (shown) window.once('show', () => console.log(shown))
  await loadPage(window)
  openFile = (path) => perform(() => workbench.call('openProject', { path: resolve(path) }))
  if (startingPath) openFile(startingPath)
  else if (process.argv.includes('--sample')) perform(() => shell.openSample())
}

restrictApp()
app.on('open-file', (event, path) => {
  event.preventDefault()
  openFile(path)
})
void app.whenReady().then(start)
