// The native dialogs, which are the only way for a path to reach the workbench.
import { existsSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron'
import { CANCELLED, InputError } from '../errors'
import { preferences } from './preferences'

/** A file that the user chose or dropped. The page never learns a path, and so cannot name one. */
export interface PickedFile {
  readonly token: number
  readonly name: string
}

export const PROJECT_FILES: FileFilter = { name: 'Tagwright projects', extensions: ['tagwright'] }
export const TABLE_FILES: FileFilter = { name: 'Tables', extensions: ['csv', 'tsv', 'xlsx', 'txt'] }
export const ALL_FILES: FileFilter = { name: 'All files', extensions: ['*'] }

/** Closing a dialog cancels the action that opened it. */
export class Pickers {
  readonly #window: BrowserWindow
  readonly #picked: string[] = []
  #lastFolder: string | undefined

  constructor(window: BrowserWindow) {
    this.#window = window
  }

  /** The next dialog starts in the folder of this file. */
  startBeside(path: string): void {
    this.#lastFolder = dirname(path)
  }

  /** Without a folder to start in, Electron starts every dialog in Downloads. */
  #startingFolder(): string {
    const folders = [this.#lastFolder, ...preferences().recent.map((path) => dirname(path))]
    // The sample lives among the app's own data, where the user has no files.
    const isUsable = (folder?: string): boolean => !!folder && folder !== app.getPath('userData') && existsSync(folder)
    return folders.find(isUsable) ?? app.getPath('documents')
  }

  async toOpen(title: string, filters: FileFilter[], kind: 'one' | 'many' | 'folder' = 'one'): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(this.#window, {
      title,
      defaultPath: this.#startingFolder(),
      filters,
      properties:
        kind === 'folder'
          ? ['openDirectory', 'createDirectory']
          : kind === 'many'
            ? ['openFile', 'multiSelections']
            : ['openFile'],
    })
    if (filePaths.length === 0) throw new InputError(CANCELLED)
    this.startBeside(filePaths[0])
    return filePaths
  }

  async toSave(title: string, defaultPath: string, filter: FileFilter): Promise<string> {
    const { filePath } = await dialog.showSaveDialog(this.#window, {
      title,
      defaultPath,
      filters: [filter],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    if (!filePath) throw new InputError(CANCELLED)
    this.startBeside(filePath)
    return filePath
  }

  /** @param kind Enter does not choose a destructive action. */
  async confirm(message: string, action: string, kind?: 'destructive'): Promise<void> {
    const { response } = await dialog.showMessageBox(this.#window, {
      type: kind ? 'warning' : 'question',
      message,
      buttons: [action, 'Cancel'],
      defaultId: kind ? 1 : 0,
      cancelId: 1,
    })
    if (response !== 0) throw new InputError(CANCELLED)
  }

  /** Lets the page refer to a path that the user chose. */
  grant(path: string): PickedFile {
    return { token: this.#picked.push(path) - 1, name: basename(path) }
  }

  pathOf(token: number): string {
    if (token in this.#picked) return this.#picked[token]
    throw new RangeError('The page named a file that the user did not choose.')
  }
}
