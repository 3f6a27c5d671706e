import { defineStore } from 'pinia'
import { reactive, watch } from 'vue'
import type { ExportOptions, WriteBackFormat, WriteFormat } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'

export type ExportFormat = WriteFormat | WriteBackFormat | 'tagger'

interface Choices {
  format: ExportFormat | undefined
  table: ExportOptions['table']
  tags: { provenance: boolean; separateTokens: boolean; minConfidence: number; withGuesses: boolean }
  sentences: { checked: boolean; isDivided: boolean; parts: number[]; seed: number }
}

const defaults = (): Choices => ({
  format: undefined,
  table: undefined,
  tags: { provenance: false, separateTokens: false, minConfidence: 0, withGuesses: false },
  sentences: { checked: false, isDivided: false, parts: [80, 10, 10], seed: 1 },
})

/** What the user has chosen to export. It is kept while they visit other views, until they open another project. */
export const useExportChoices = defineStore('export choices', () => {
  const project = useProject()
  const choices = reactive(defaults())
  watch(
    () => project.overview?.path,
    () => Object.assign(choices, defaults()),
  )
  return { choices }
})
