<script setup lang="ts">
import { useProject } from '../shell/project'
import { vArrowKeys } from '../ui/arrow-keys'
import TagChip from '../ui/TagChip.vue'

const names = defineModel<readonly string[]>({ required: true })
const project = useProject()
const toggle = (name: string): unknown =>
  (names.value = names.value.includes(name) ? names.value.filter((other) => other !== name) : [...names.value, name])
</script>

<template>
  <div v-arrow-keys="'button'" class="row wrap toggles" role="group" aria-label="Tags">
    <button
      v-for="tag in project.tags"
      :key="tag.id"
      type="button"
      :aria-pressed="names.includes(tag.name)"
      @click="toggle(tag.name)"
    >
      <TagChip :tag="tag" :solid="names.includes(tag.name)" />
    </button>
  </div>
</template>

<style scoped>
.toggles {
  gap: var(--space-1);
}
button {
  display: flex;
  border-radius: var(--radius-small);
}
button :deep(.chip) {
  padding: 3px 7px;
}
[aria-pressed='true'] {
  box-shadow:
    0 0 0 1px var(--surface),
    0 0 0 2px var(--ink);
}
</style>
