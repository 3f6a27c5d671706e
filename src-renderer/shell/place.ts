// Where the user was in each project. It is no part of the work, so it stays out of the project's file and its undo.
import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, type WritableComputedRef } from 'vue'
import { api } from '../client'
import { useProject } from './project'

type Part = string | number

const usePlaces = defineStore('places', () => {
  const project = useProject()
  const byProject = useLocalStorage<Partial<Record<string, Partial<Record<string, Part>>>>>('places', {})
  const path = computed(() => project.overview?.path ?? '')
  const recall = (name: string): Part | undefined => byProject.value[path.value]?.[name]
  function remember(name: string, part: Part | undefined): void {
    byProject.value[path.value] = { ...byProject.value[path.value], [name]: part }
  }
  return { byProject, recall, remember }
})

/** For a project just made, since an older one may have had its path. */
export async function forgetPlace(): Promise<void> {
  const overview = await api.overview()
  if (overview) usePlaces().byProject[overview.path] = {}
}

/** One of these choices, the first to begin with, which outlasts the view and the window. */
export function useRememberedChoice<Choice extends string>(
  name: string,
  choices: readonly Choice[],
): WritableComputedRef<Choice> {
  const { recall, remember } = usePlaces()
  return computed({
    get: () => choices.find((choice) => choice === recall(name)) ?? choices[0],
    set: (choice) => remember(name, choice),
  })
}

/** A position or an id. What it points to may have gone since, so the caller looks. */
export function useRemembered<Value extends Part>(name: string): WritableComputedRef<Value | undefined> {
  const { recall, remember } = usePlaces()
  return computed({ get: () => recall(name) as Value | undefined, set: (value) => remember(name, value) })
}
