import { defineStore } from 'pinia'
import { ref } from 'vue'
import { describeProblem, problemOf } from '../../src-main/errors'

interface NoticeAction {
  readonly label: string
  readonly run: () => void
}

interface Notice {
  readonly id: number
  readonly text: string
  readonly tone: 'info' | 'danger'
  /** The step of the history that its Undo takes back. */
  readonly step?: number
  readonly action?: NoticeAction
}

const SHOWN_MS = 5000
/** A long notice stays until a slow reader has read it. */
const SHOWN_MS_PER_CHARACTER = 100
const UNDO_SHOWN_MS = 15_000
const MOST = 3

export const useNotices = defineStore('notices', () => {
  const notices = ref<Notice[]>([])
  let lastId = 0

  function dismiss(id: number): void {
    notices.value = notices.value.filter((notice) => notice.id !== id)
  }

  /** Information disappears by itself. A problem stays until it is dismissed. */
  function tell(text: string, tone: Notice['tone'] = 'info', step?: number, action?: NoticeAction): void {
    const id = ++lastId
    const others = notices.value.filter((notice) => notice.text !== text)
    notices.value = [...others, { id, text, tone, step, action }].slice(-MOST)
    const shownMs = Math.max(step === undefined ? SHOWN_MS : UNDO_SHOWN_MS, text.length * SHOWN_MS_PER_CHARACTER)
    if (tone === 'info') setTimeout(() => dismiss(id), shownMs)
  }

  /** Removes the notice of a step that is no longer the last one, because its Undo button would not work. */
  function dropUndoOf(step: number | null | undefined): void {
    notices.value = notices.value.filter((notice) => notice.step === undefined || notice.step !== step)
  }

  function report(error: unknown): void {
    const problem = problemOf(error)
    if (problem.code !== 'cancelled') tell(describeProblem(problem), 'danger')
  }

  return { notices, tell, report, dismiss, dropUndoOf }
})
