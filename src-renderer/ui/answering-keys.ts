import { useEventListener } from '@vueuse/core'
import type { Ref } from 'vue'
import { isDialogOpen } from './dialogs'
import { useFocusOrigin } from './focus-origin'
import { commandLetterOf } from './keys'

const ANSWERING_KEYS = /^(?:.|Enter|Delete|Escape|Arrow.*|Page.*)$/u

export interface AnswerField {
  readonly focus: () => void
  /** Puts this text in the field, and focuses it. */
  readonly type: (text: string) => void
}

/** After a click on a button or a tab has moved the focus, typing still goes to the field that takes the answers. */
export function useAnsweringKeys(
  field: Readonly<Ref<HTMLInputElement | null>>,
  typed: Ref<string>,
  onKey: (event: KeyboardEvent) => void,
  takesTab: () => boolean | undefined,
): AnswerField {
  const focusOrigin = useFocusOrigin()
  const focus = (): void => field.value?.focus()

  function type(text: string): void {
    typed.value = text
    // The next key may come before Vue has drawn.
    if (field.value) field.value.value = text
    focus()
  }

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
      focus()
      onKey(event)
    },
    { capture: true },
  )
  return { focus, type }
}
