import { useEventListener } from '@vueuse/core'
import { isDialogOpen } from './dialogs'
import { useFocusOrigin } from './focus-origin'
import { commandLetterOf } from './keys'

const ANSWERING_KEYS = /^(?:.|Enter|Delete|Escape|Arrow.*|Page.*)$/u

/** After a click on a button or a tab has moved the focus, typing still goes to the field that takes the answers. */
export function useAnsweringKeys(onKey: (event: KeyboardEvent) => void, takesTab: () => boolean | undefined): void {
  const focusOrigin = useFocusOrigin()

  function isMeantForField(event: KeyboardEvent): boolean {
    const { target, key, ctrlKey, metaKey } = event
    const isAnswering = ANSWERING_KEYS.test(key) || (takesTab() && key === 'Tab')
    if (isDialogOpen() || !(target instanceof Element) || !isAnswering) return false
    if (target.matches('input:not([type=checkbox], [type=radio]), select, textarea')) return false
    if ((ctrlKey || metaKey) && commandLetterOf(event) !== 'a') return false
    return focusOrigin.isFromPointer() || target === document.body || /^\S$/u.test(key)
  }

  useEventListener(
    'keydown',
    (event) => {
      if (!isMeantForField(event)) return
      event.stopPropagation()
      onKey(event)
    },
    { capture: true },
  )
}
