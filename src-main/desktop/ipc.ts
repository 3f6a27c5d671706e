import { type BrowserWindow, ipcMain, type IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import { outcomeOf, valueOf } from '../errors'
import { CHANNELS, type MainApi } from './contract'
import { listMenuShortcuts } from './menu'
import type { Pickers } from './pickers'
import type { RemoteWorkbench } from './remote-workbench'
import { ORIGIN } from './security'
import type { Shell } from './shell'

/** Answers the window's own page, and no other sender. Each function checks its input itself. */
export function answerPage(window: BrowserWindow, shell: Shell, workbench: RemoteWorkbench, pickers: Pickers): void {
  const own: MainApi = { ...shell, listMenuShortcuts: async () => listMenuShortcuts() }
  const checkSender = ({ senderFrame }: IpcMainInvokeEvent): void => {
    if (senderFrame !== window.webContents.mainFrame || senderFrame.origin !== ORIGIN)
      throw new Error('Unknown sender.')
  }
  ipcMain.handle(CHANNELS.call, (event, unchecked: unknown, input: unknown) =>
    outcomeOf(async () => {
      checkSender(event)
      const name = z.string().parse(unchecked)
      if (Object.hasOwn(own, name)) return own[name as keyof MainApi](input as never)
      return valueOf(await workbench.callForPage(name, input))
    }),
  )
  ipcMain.handle(CHANNELS.dropped, (event, paths: unknown) => {
    checkSender(event)
    return z
      .array(z.string())
      .parse(paths)
      .map((path) => pickers.grant(path))
  })
}
