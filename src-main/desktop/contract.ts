// Everything that passes between the page and the main process.
import type { Outcome } from '../errors'
import type { PageWorkbench, WorkbenchEvent } from '../workbench/types'
import type { PickedFile } from './pickers'
import type { Shell } from './shell'

export type { PickedFile }

/** @property keys Written as in Electron's menus. Alternative keys are separated by spaces. */
export interface Shortcut {
  readonly keys: string
  readonly action: string
}

/** The calls that the main process answers itself, without passing them to the workbench. */
export type MainApi = Shell & { listMenuShortcuts(): Promise<Record<string, Shortcut[]>> }
export type DesktopApi = PageWorkbench & MainApi

export type ViewName = 'corpus' | 'annotate' | 'search' | 'export' | 'states' | 'knowledge' | 'experiments'

export type MenuCommand =
  'new-project' | 'add-documents' | 'undo' | 'redo' | 'find' | 'train' | 'lettering' | 'shortcuts' | `view:${ViewName}`

export type DesktopEvent =
  | WorkbenchEvent
  | { readonly kind: 'command'; readonly command: MenuCommand }
  /** The result of an action that the page did not start, such as a menu item. */
  | { readonly kind: 'outcome'; readonly outcome: Outcome<unknown> }

/** What the preload script gives the page, as `window.tagwright`. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Outcome<unknown>>
  pickDropped(files: File[]): Promise<PickedFile[]>
  /** @returns A function that stops the listening. */
  listen(listener: (event: DesktopEvent) => void): () => void
}

export const CHANNELS = { call: 'tagwright:call', dropped: 'tagwright:dropped', event: 'tagwright:event' } as const
