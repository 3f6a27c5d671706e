<script setup lang="ts">
import { onMounted, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { type Problem, problemOf } from '../../src-main/errors'
import NoteBox from './NoteBox.vue'
import ProblemNote from './ProblemNote.vue'
import { useQueries } from './query'

const props = defineProps<{
  title: string
  /** Without it, the dialog only has Close. */
  confirm?: string
  /** The dialog closes when this is done, and stays open to show its problem if it fails. */
  submit?: () => unknown
  disabled?: boolean
  wide?: boolean
  /** For a dialog that usually needs no change, so that Enter confirms it as soon as it is ready. */
  focusesConfirm?: boolean
  /** Closing would lose work, so the first press of Esc only gives a warning. */
  hasChanges?: boolean
}>()
const emit = defineEmits<{ close: [] }>()

const dialog = useTemplateRef('dialog')
const queries = useQueries()
const isBusy = ref(false)
const isWarning = ref(false)
const problem = shallowRef<Problem>()
const confirmButton = useTemplateRef('confirmButton')
const isTouched = ref(false)
onMounted(() => dialog.value?.showModal())
watch(
  [confirmButton, () => props.disabled],
  () => props.focusesConfirm && !isTouched.value && confirmButton.value?.focus(),
  { flush: 'post' },
)

function onEscape(event: Event): void {
  if (!props.hasChanges || isWarning.value) return
  event.preventDefault()
  isWarning.value = true
}

/** Chromium gives the focus back to a field without its caret, if the dialog had one. Typing would then do nothing. */
function onClose(): void {
  const focused = document.activeElement
  if (focused instanceof HTMLInputElement) {
    focused.blur()
    focused.focus()
  }
  emit('close')
}

async function perform(action: (() => unknown) | undefined): Promise<void> {
  if (isBusy.value) return
  isBusy.value = true
  problem.value = undefined
  try {
    await action?.()
    dialog.value?.close()
  } catch (error) {
    problem.value = problemOf(error)
  } finally {
    isBusy.value = false
  }
}

defineExpose({ perform })
</script>

<template>
  <dialog ref="dialog" :class="{ wide }" :aria-label="title" @cancel="onEscape" @close="onClose">
    <form
      class="stack"
      @submit.prevent="perform(submit)"
      @input="isWarning = false"
      @keydown="isTouched = true"
      @pointerdown="isTouched = true"
    >
      <h2>{{ title }}</h2>
      <div class="stack scroll body"><slot /></div>
      <ProblemNote :problem="problem ?? queries.problem" />
      <NoteBox v-if="isWarning && hasChanges" tone="warning">
        Your changes are not saved yet. Press {{ confirm }} to keep them, or press Esc again to discard them.
      </NoteBox>
      <footer class="row">
        <div class="grow soft"><slot name="footer" /></div>
        <button type="button" class="button" @click="dialog?.close()">{{ confirm ? 'Cancel' : 'Close' }}</button>
        <button
          v-if="confirm"
          ref="confirmButton"
          class="button primary"
          :autofocus="focusesConfirm"
          :disabled="disabled || isBusy"
        >
          {{ isBusy ? 'Working…' : confirm }}
        </button>
      </footer>
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  width: 560px;
  max-width: 94vw;
  max-height: none;
  margin: auto;
  padding: 0;
  border: 0;
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
  color: inherit;
}
dialog.wide {
  width: 940px;
}
dialog::backdrop {
  background: var(--backdrop);
}
form {
  gap: var(--space-4);
  max-height: 92vh;
  padding: var(--space-5);
}
.body {
  gap: var(--space-4);
  margin: -4px;
  padding: 4px;
}
</style>
