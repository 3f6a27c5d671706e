import { BrowserWindow, dialog, nativeTheme, type Rectangle, screen } from 'electron'
import { preferences, remember } from './preferences'
import { ORIGIN } from './security'

const DEFAULT_SIZE = { width: 1280, height: 800 }

/** The screen that the window was last on may be gone, or smaller now. */
function fittedToScreen(bounds: Rectangle | undefined): Partial<Rectangle> {
  const area = (bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()).workArea
  const wanted = bounds ?? DEFAULT_SIZE
  const [width, height] = [Math.min(wanted.width, area.width), Math.min(wanted.height, area.height)]
  if (!bounds) return { width, height }
  const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width))
  const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height))
  return { x, y, width, height }
}

export function createWindow(preload: string): BrowserWindow {
  const { theme, bounds, isMaximised } = preferences()
  nativeTheme.themeSource = theme
  const window = new BrowserWindow({
    ...fittedToScreen(bounds),
    minWidth: 960,
    minHeight: 600,
    title: 'Tagwright',
    show: false,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#f6f6f4',
    webPreferences: { preload, sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  })
  window.once('ready-to-show', () => {
    if (isMaximised) window.maximize()
    window.show()
  })
  window.on('close', () => remember({ bounds: window.getNormalBounds(), isMaximised: window.isMaximized() }))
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
