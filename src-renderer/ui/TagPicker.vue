<script setup lang="ts">
import { computed, ref, shallowRef, useId, useTemplateRef, watch } from 'vue'
import type { Tag } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import { useAnsweringKeys } from './answering-keys'
import KeyCaps from './KeyCaps.vue'
import { searchTags } from './tag-search'
import TagChip from './TagChip.vue'
import TagGuide from './TagGuide.vue'

const { picksOnTab } = defineProps<{
  label: string
  current?: number | null
  /** Whether Tab picks the typed tag. The key is then also passed on as `idleKey`. */
  picksOnTab?: boolean
}>()
const emit = defineEmits<{
  pick: [tag: Tag, withShift: boolean]
  /** A key that is pressed while the field is empty. The parent view may use it as a shortcut. */
  idleKey: [event: KeyboardEvent]
}>()

const project = useProject()
const listId = useId()
const typed = ref('')
const { focus, type } = useAnsweringKeys(useTemplateRef('field'), typed, onKey, () => picksOnTab)
const highlighted = ref(0)
const pointedAt = shallowRef<Tag>()
const found = computed(() => searchTags(project.tags, typed.value))
const candidate = computed(() => (typed.value.trim() ? found.value.at(highlighted.value) : undefined))
watch(typed, () => (highlighted.value = 0), { flush: 'sync' })

function pick(tag: Tag, withShift: boolean): void {
  type('')
  pointedAt.value = undefined
  emit('pick', tag, withShift)
}

function onKey(event: KeyboardEvent): void {
  if (event.isComposing) return
  pointedAt.value = undefined
  if (typed.value === '') return emit('idleKey', event)
  if (picksOnTab && event.key === 'Tab' && !event.ctrlKey) {
    if (!candidate.value) return event.preventDefault()
    pick(candidate.value, false)
    return emit('idleKey', event)
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (step) highlighted.value = (highlighted.value + step + found.value.length) % (found.value.length || 1)
  else if (event.key === 'Escape') typed.value = ''
  else if (event.key !== 'Enter') return
  else if (candidate.value && !event.repeat) pick(candidate.value, event.shiftKey)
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
        role="combobox"
        aria-expanded="true"
        :aria-label="label"
        :aria-controls="listId"
        :aria-activedescendant="candidate && `${listId}-${candidate.id}`"
        placeholder="Type a tag"
        @keydown="onKey"
      />
      <template v-if="candidate"><KeyCaps keys="Enter" /> {{ candidate.name }} <TagGuide :tag="candidate" /></template>
      <TagGuide v-else-if="pointedAt" :tag="pointedAt" />
      <span v-else-if="typed.trim()" class="soft clipped"
        >No tag matches. <KeyCaps keys="Esc" /> clears the field.</span
      >
      <slot v-else />
    </div>
    <div :id="listId" class="row wrap options scroll" role="listbox" aria-label="Tags">
      <button
        v-for="tag in project.tags"
        :id="`${listId}-${tag.id}`"
        :key="tag.id"
        type="button"
        role="option"
        tabindex="-1"
        :aria-selected="tag === candidate"
        :class="{ faded: !found.includes(tag) }"
        @click="pick(tag, $event.shiftKey)"
        @pointermove="pointedAt = tag"
        @pointerleave="pointedAt = undefined"
      >
        <TagChip :tag="tag" :solid="tag.id === current" />
      </button>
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
  width: 140px;
}
.options {
  gap: var(--space-1);
  max-height: 92px;
  margin: -3px;
  padding: 3px;
}
.options button {
  display: flex;
  border-radius: var(--radius-small);
}
.options :deep(.chip) {
  padding: 3px 7px;
}
.options button:hover,
.options [aria-selected='true'] {
  outline: 2px solid var(--accent);
}
.faded :deep(.chip) {
  background: none;
  color: var(--ink-soft);
}
</style>
