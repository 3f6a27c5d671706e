import { defineStore } from 'pinia'
import { ref } from 'vue'
import { describeProblem, problemOf } from '../../src-main/errors'

interface Notice {
  readonly id: number
  readonly text: string
  readonly tone: 'info' | 'danger'
}

const SHOWN_MS = 5000
const MOST = 3

export const useNotices = defineStore('notices', () => {
  const notices = ref<Notice[]>([])
  let lastId = 0

  function dismiss(id: number): void {
    notices.value = notices.value.filter((notice) => notice.id !== id)
  }

  /** News goes away by itself. A problem stays until it is dismissed. */
  function tell(text: string, tone: Notice['tone'] = 'info'): void {
    const id = ++lastId
    notices.value = [...notices.value.filter((notice) => notice.text !== text), { id, text, tone }].slice(-MOST)
    if (tone === 'info') setTimeout(() => dismiss(id), SHOWN_MS)
  }

  function report(error: unknown): void {
    const problem = problemOf(error)
    if (problem.code !== 'cancelled') tell(describeProblem(problem), 'danger')
  }

  return { notices, tell, report, dismiss }
})
