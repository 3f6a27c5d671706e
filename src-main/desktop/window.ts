import { BrowserWindow, dialog, nativeTheme, screen } from 'electron'
import { preferences, remember } from './preferences'
import { ORIGIN } from './security'

const DEFAULT_SIZE = { width: 1280, height: 800 }

export function createWindow(preload: string): BrowserWindow {
  const { theme, bounds } = preferences()
  nativeTheme.themeSource = theme
  // The screen that it was last on may be gone.
  const area = bounds && screen.getDisplayMatching(bounds).workArea
  const isOnScreen =
    area && bounds.x < area.x + area.width && bounds.x + bounds.width > area.x && bounds.y < area.y + area.height
  const window = new BrowserWindow({
    ...(isOnScreen ? bounds : DEFAULT_SIZE),
    minWidth: 960,
    minHeight: 600,
    title: 'Tagwright',
    show: false,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#f6f6f4',
    webPreferences: { preload, sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  })
  window.once('ready-to-show', () => window.show())
  window.on('close', () => remember({ bounds: window.getNormalBounds() }))
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (reason === 'clean-exit') return
    const [message, detail] = ['The window stopped unexpectedly.', 'Everything that it showed as done is saved.']
    void dialog
      .showMessageBox(window, { type: 'error', message, detail, buttons: ['Reload'] })
      .then(() => window.reload())
  })
  return window
}

export const loadPage = (window: BrowserWindow): Promise<void> => window.loadURL(`${ORIGIN}/index.html`)
