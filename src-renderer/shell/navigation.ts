import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { PickedFile, ViewName } from '../../src-main/desktop/contract'
import { api } from '../client'
import { useRememberedChoice } from './place'

const VIEW_NAMES: readonly ViewName[] = ['corpus', 'annotate', 'search', 'export', 'states', 'knowledge', 'experiments']

interface ImportRequest {
  readonly files: readonly PickedFile[]
  readonly into: 'new project' | 'this project'
}

/** Where the user is, and the requests by which one part of the window sends them to another. */
export const useNavigation = defineStore('navigation', () => {
  const view = useRememberedChoice('view', VIEW_NAMES)
  const importing = shallowRef<ImportRequest>()
  const dialog = ref<'training' | 'division' | 'budget' | 'lettering' | 'shortcuts'>()
  /** The Corpus view carries these out, and clears them. */
  const wordToShow = ref<number>()
  const wantsSearch = ref(false)

  async function startImport(into: ImportRequest['into'], kind: 'many' | 'folder' = 'many'): Promise<void> {
    importing.value = { files: await api.pickTexts(kind), into }
  }

  function showWord(id: number): void {
    view.value = 'corpus'
    wordToShow.value = id
  }

  function startSearch(): void {
    view.value = 'corpus'
    wantsSearch.value = true
  }

  function startTraining(): void {
    view.value = 'states'
    dialog.value = 'training'
  }

  return {
    view,
    importing,
    dialog,
    wordToShow,
    wantsSearch,
    startImport,
    showWord,
    startSearch,
    startTraining,
  }
})
