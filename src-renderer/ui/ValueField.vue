<script setup lang="ts">
// The field in which a token's words, a lemma or features are typed. It answers the keys as the tag picker does.
import { computed, ref, useId, useTemplateRef, watch } from 'vue'
import { api } from '../client'
import { useAnsweringKeys } from './answering-keys'
import { completed, completionsOf } from './feature-completion'
import KeyCaps from './KeyCaps.vue'
import { useQuery } from './query'

const { about, tag, current, picksOnTab } = defineProps<{
  about: 'words' | 'lemma' | 'features'
  label: string
  /** The word's tag, whose features are offered first. */
  tag?: number | null
  /** Backspace in the empty field brings it there, to be changed. */
  current?: string | null
  picksOnTab?: boolean
}>()
const emit = defineEmits<{ pick: [value: string, withShift: boolean]; idleKey: [event: KeyboardEvent] }>()

const PLACEHOLDERS = {
  words: 'Or type the words, with spaces',
  lemma: 'Type the lemma',
  features: 'Type features, such as past or Case=Dat',
}
const listId = useId()
const typed = ref('')
const { focus, type } = useAnsweringKeys(useTemplateRef('field'), typed, onKey, () => picksOnTab)
const highlighted = ref(0)
const fault = ref('')
const { data: known } = useQuery(() => (about === 'features' ? { tag: tag ?? null } : undefined), api.listFeatures)
const completions = computed(() => completionsOf(typed.value, known.value ?? []))
watch(
  typed,
  () => {
    highlighted.value = 0
    fault.value = ''
  },
  { flush: 'sync' },
)

const withCompletion = (at = highlighted.value): string => completed(typed.value, completions.value.at(at))

/** @returns Whether what was typed is a value. */
function pick(withShift: boolean): boolean {
  const value = about === 'features' ? withCompletion() : typed.value.trim()
  const stray =
    about === 'features' && value !== '_' ? value.split(' ').find((pair) => !/^[^=]+=[^=]+$/.test(pair)) : undefined
  if (stray !== undefined) fault.value = `“${stray}” is not a feature. Write it as in Case=Dat, or _ for none.`
  if (stray !== undefined || value === '') return false
  type('')
  emit('pick', about === 'features' ? value.replaceAll(' ', '|') : value, withShift)
  return true
}

function onKey(event: KeyboardEvent): void {
  if (event.isComposing) return
  const { key } = event
  const step = { ArrowDown: 1, ArrowUp: -1 }[key]
  if (typed.value === '') {
    if (key !== 'Backspace' || event.repeat || !current) return emit('idleKey', event)
    type(about !== 'features' ? current : current === '_' ? '' : `${current.replaceAll('|', ' ')} `)
  } else if (key === 'Tab' && picksOnTab && !event.ctrlKey) {
    if (pick(false)) return emit('idleKey', event)
  } else if (completions.value.length > 0 && (key === ' ' || (key === 'Tab' && !event.ctrlKey)))
    type(`${withCompletion()} `)
  else if (step)
    highlighted.value = (highlighted.value + step + completions.value.length) % (completions.value.length || 1)
  else if (key === 'Escape') type('')
  else if (key !== 'Enter') return
  else if (!event.repeat) pick(event.shiftKey)
  event.preventDefault()
  event.stopPropagation()
}

defineExpose({ focus })
</script>

<template>
  <div class="stack picker">
    <div class="row">
      <input
        ref="field"
        v-model="typed"
        :class="{ text: about !== 'features', long: about !== 'lemma' }"
        :dir="about === 'features' ? 'ltr' : 'auto'"
        :role="about === 'features' ? 'combobox' : undefined"
        :aria-expanded="about === 'features' ? completions.length > 0 : undefined"
        :aria-controls="completions.length > 0 ? listId : undefined"
        :aria-activedescendant="completions.length > 0 ? `${listId}-${highlighted}` : undefined"
        :aria-label="label"
        :placeholder="PLACEHOLDERS[about]"
        @keydown="onKey"
      />
      <span v-if="fault" class="clipped" role="alert">{{ fault }}</span>
      <slot v-else />
    </div>
    <div class="row wrap options">
      <span v-if="completions.length > 0" :id="listId" class="row wrap" role="listbox" aria-label="Features">
        <button
          v-for="(pair, at) in completions"
          :id="`${listId}-${at}`"
          :key="pair"
          type="button"
          role="option"
          tabindex="-1"
          :aria-selected="at === highlighted"
          @click="type(`${withCompletion(at)} `)"
        >
          {{ pair }}
        </button>
      </span>
      <span v-else class="soft small">
        <template v-if="about === 'features'"><KeyCaps keys="Space" /> completes a feature · _ means none</template>
        <template v-if="current && !typed"
          >{{ about === 'features' ? ' · ' : '' }}<KeyCaps keys="Backspace" /> edits “<bdi>{{ current }}</bdi
          >”</template
        >
      </span>
    </div>
  </div>
</template>

<style scoped>
.picker {
  flex: none;
  gap: var(--space-2);
}
input {
  flex: none;
  width: 200px;
}
.long {
  width: min(460px, 60%);
}
.options {
  min-height: 26px;
}
.options > span {
  gap: var(--space-1);
}
.options button {
  padding: 2px 7px;
  border-radius: var(--radius-small);
  background: var(--sunken);
  font-size: var(--size-small);
}
.options button:hover,
.options [aria-selected='true'] {
  outline: 2px solid var(--accent);
}
</style>
