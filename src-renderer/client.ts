// The page's one way to the workbench. A test can replace `window.tagwright`.
import type { Bridge, DesktopApi } from '../src-main/desktop/contract'
import { valueOf } from '../src-main/errors'

declare global {
  interface Window {
    tagwright: Bridge
  }
}

/** Vue's reactive proxies cannot be cloned, and every input is plain JSON. */
const plain = (input: unknown): unknown => (input === undefined ? input : JSON.parse(JSON.stringify(input)))

export const api = new Proxy({} as DesktopApi, {
  get: (_, name: string) => async (input: unknown) => valueOf(await window.tagwright.call(name, plain(input))),
})
