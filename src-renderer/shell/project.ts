import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import type { JobStatus, Overview, Tag } from '../../src-main/workbench/types'
import { api } from '../client'
import { oneAtATime } from '../ui/one-at-a-time'
import { useNotices } from './notices'

/** The open project as every view sees it. It is read again from the file after every change. */
export const useProject = defineStore('project', () => {
  /** Undefined until the first answer, and null while no project is open. */
  const overview = shallowRef<Overview | null>()
  const jobs = shallowRef<readonly JobStatus[]>([])
  /** Increases with every change, so that queries know when to run again. */
  const revision = ref(0)

  const tags = computed(() => overview.value?.tags ?? [])
  const tagsById = computed(() => new Map(tags.value.map((tag) => [tag.id, tag])))
  const tagOf = (id: number | null | undefined): Tag | undefined => tagsById.value.get(id ?? -1)
  const tagNamed = (name: string): Tag | undefined => tags.value.find((tag) => tag.name === name)
  const jobOf = (kind: JobStatus['kind']): JobStatus | undefined => jobs.value.find((job) => job.kind === kind)

  const refresh = oneAtATime(async () => {
    const earlier = overview.value
    const latest = await api.overview()
    overview.value = latest
    if (earlier?.lastStep !== latest?.lastStep) useNotices().dropUndoOf(earlier?.lastStep)
    revision.value++
  })

  async function step(direction: 'undo' | 'redo'): Promise<void> {
    const description = await api[direction]()
    useNotices().tell(
      description ? `${direction === 'undo' ? 'Undone' : 'Redone'}: ${description}` : `Nothing to ${direction}.`,
    )
  }

  async function tryAgain(): Promise<void> {
    await api.updateTags()
    await refresh()
  }

  async function undoStep(shown: number): Promise<void> {
    useNotices().tell(`Undone: ${await api.undo({ step: shown })}`)
  }

  return { overview, jobs, revision, tags, tagOf, tagNamed, jobOf, refresh, tryAgain, step, undoStep }
})
