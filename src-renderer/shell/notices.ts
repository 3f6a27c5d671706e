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
  readonly shownAt: number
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

  /** Call it after a success. A problem that has only just appeared, perhaps from other work, stays long enough to be seen. */
  function outdateProblems(): void {
    for (const { id, tone, shownAt } of notices.value)
      if (tone === 'danger') setTimeout(() => dismiss(id), shownAt + SHOWN_MS - Date.now())
  }

  /** Problems and buttons belong to the project that was open. Plain information may be about the import of the new one. */
  function leaveProject(): void {
    notices.value = notices.value.filter(({ tone, step, action }) => tone === 'info' && step === undefined && !action)
  }

  /** Information disappears by itself. A problem stays until it is dismissed, or something later succeeds. */
  function tell(text: string, tone: Notice['tone'] = 'info', step?: number, action?: NoticeAction): void {
    if (tone === 'info') outdateProblems()
    const id = ++lastId
    const others = notices.value.filter((notice) => notice.text !== text)
    notices.value = [...others, { id, text, tone, step, action, shownAt: Date.now() }].slice(-MOST)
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

  return { notices, tell, report, dismiss, dropUndoOf, outdateProblems, leaveProject }
})
