import { Menu, type MenuItemConstructorOptions as Item, nativeTheme } from 'electron'
import type { MenuCommand, Shortcut, ViewName } from './contract'
import { openManual } from './manual-window'
import { preferences, remember, THEMES } from './preferences'
import type { Shell } from './shell'

const VIEWS: Record<ViewName, string> = {
  corpus: 'Corpus',
  annotate: 'Annotate',
  search: 'Search',
  export: 'Export',
  states: 'States',
  knowledge: 'Knowledge',
  experiments: 'Experiments',
}
const WITHOUT_PROJECT: readonly MenuCommand[] = ['new-project', 'lettering', 'shortcuts']
const SEPARATOR: Item = { type: 'separator' }

export interface MenuActions {
  readonly shell: Shell
  /** Sends a command to the page. */
  readonly command: (command: MenuCommand) => void
  /** Runs an action in the main process. The page shows any problem. */
  readonly perform: (action: () => Promise<unknown>) => void
}

export function setMenu({ shell, command, perform }: MenuActions, hasProject: boolean): void {
  const toPage = (label: string, name: MenuCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    enabled: hasProject || WITHOUT_PROJECT.includes(name),
    click: () => command(name),
  })
  const themeItem = (theme: (typeof THEMES)[number]): Item => ({
    label: { system: 'Follow the System', light: 'Light', dark: 'Dark' }[theme],
    type: 'radio',
    checked: preferences().theme === theme,
    click: () => remember({ theme: (nativeTheme.themeSource = theme) }),
  })
  const isMac = process.platform === 'darwin'
  const template: Item[] = [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        toPage('New Project…', 'new-project', 'CmdOrCtrl+N'),
        {
          label: 'Open Project…',
          accelerator: 'CmdOrCtrl+O',
          click: () => perform(() => shell.openProject(undefined)),
        },
        { label: 'Open the Sample', click: () => perform(() => shell.openSample()) },
        SEPARATOR,
        toPage('Add Documents…', 'add-documents'),
        { label: 'Import Labels…', enabled: hasProject, click: () => perform(() => shell.importLabels()) },
        toPage('Export…', 'view:export', 'CmdOrCtrl+E'),
        {
          label: 'Save a Copy…',
          accelerator: 'CmdOrCtrl+Shift+S',
          enabled: hasProject,
          click: () => perform(() => shell.saveCopy()),
        },
        { label: 'Compact Project…', enabled: hasProject, click: () => perform(() => shell.compactProject()) },
        SEPARATOR,
        {
          label: 'Close Project',
          accelerator: 'CmdOrCtrl+W',
          enabled: hasProject,
          click: () => perform(() => shell.closeProject()),
        },
        ...(isMac ? [] : [{ role: 'quit' } as const]),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        // The page handles these keys itself, because only it knows whether the user is typing in a field.
        { ...toPage('Undo', 'undo', 'CmdOrCtrl+Z'), registerAccelerator: false },
        { ...toPage('Redo', 'redo', 'CmdOrCtrl+Shift+Z'), registerAccelerator: false },
        SEPARATOR,
        ...(['cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
        SEPARATOR,
        toPage('Find in Text', 'find', 'CmdOrCtrl+F'),
        toPage('Train…', 'train', 'CmdOrCtrl+T'),
      ],
    },
    {
      label: '&View',
      submenu: [
        ...(Object.keys(VIEWS) as ViewName[]).map((view, at) =>
          toPage(VIEWS[view], `view:${view}`, `CmdOrCtrl+${at + 1}`),
        ),
        SEPARATOR,
        { label: 'Theme', submenu: THEMES.map(themeItem) },
        toPage('Font and Size of Text…', 'lettering', 'CmdOrCtrl+,'),
        // The role's own key is +, which needs Shift on many keyboards. Chromium remembers the zoom.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=' },
        { role: 'zoomIn', visible: false },
        { role: 'zoomOut', accelerator: 'CmdOrCtrl+-' },
        { role: 'resetZoom', accelerator: 'CmdOrCtrl+0' },
        { role: 'togglefullscreen' },
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    {
      label: '&Help',
      role: 'help',
      submenu: [
        { label: 'Manual', accelerator: 'F1', click: () => openManual() },
        { label: 'Glossary', click: () => openManual('glossary.html') },
        toPage('Keyboard Shortcuts', 'shortcuts', 'CmdOrCtrl+/'),
        SEPARATOR,
        { role: 'about' },
      ],
    },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}

/** The shortcuts of each menu, read from the menu so that they always agree. Standard ones, such as Copy, are left out. */
export function listMenuShortcuts(): Record<string, Shortcut[]> {
  const menus = (Menu.getApplicationMenu()?.items ?? []).map(({ label, submenu }): [string, Shortcut[]] => [
    label.replace('&', ''),
    (submenu?.items ?? []).flatMap(({ label, accelerator, role, visible }) =>
      accelerator && visible && (!role || /zoom/i.test(role)) ? { keys: accelerator, action: label } : [],
    ),
  ])
  return Object.fromEntries(menus.filter(([, shortcuts]) => shortcuts.length > 0))
}
