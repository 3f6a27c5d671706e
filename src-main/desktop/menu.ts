import { Menu, type MenuItemConstructorOptions as Item, nativeTheme } from 'electron'
import type { MenuCommand } from './contract'
import { preferences, remember, THEMES } from './preferences'
import type { Shell } from './shell'

const VIEWS = ['Corpus', 'Knowledge', 'States', 'Annotate', 'Experiments', 'Export']
const SEPARATOR: Item = { type: 'separator' }

export interface MenuActions {
  readonly shell: Shell
  /** Has the page do something. */
  readonly command: (command: MenuCommand) => void
  /** Does something here, and has the page report any problem. */
  readonly perform: (action: () => Promise<unknown>) => void
}

export function setMenu({ shell, command, perform }: MenuActions, hasProject: boolean): void {
  const toPage = (label: string, name: MenuCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    enabled: hasProject || name === 'new-project',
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
        // The page takes these keys itself, since only it knows whether text is being typed.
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
        ...VIEWS.map((view, at) => toPage(view, `view:${view.toLowerCase()}`, `CmdOrCtrl+${at + 1}`)),
        SEPARATOR,
        { label: 'Theme', submenu: THEMES.map(themeItem) },
        ...(['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'] as const).map((role) => ({ role })),
      ],
    },
    { label: '&Help', submenu: [{ role: 'about' }] },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}
