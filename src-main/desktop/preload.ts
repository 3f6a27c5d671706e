import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { type Bridge, CHANNELS, type DesktopEvent } from './contract'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input),
  // Only a file that really came from the user has a path.
  pickDropped: (files) =>
    ipcRenderer.invoke(CHANNELS.dropped, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  listen(listener) {
    const relay = (_: unknown, event: DesktopEvent): void => listener(event)
    ipcRenderer.on(CHANNELS.event, relay)
    return () => ipcRenderer.off(CHANNELS.event, relay)
  },
}

contextBridge.exposeInMainWorld('tagwright', bridge)
