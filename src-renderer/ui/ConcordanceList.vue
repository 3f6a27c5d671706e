<script setup lang="ts" generic="Line extends Pick<ConcordanceLine, 'id' | 'form' | 'left' | 'right'>">
import { useTemplateRef, watch } from 'vue'
import type { ConcordanceLine } from '../../src-main/workbench/types'
import { useNavigation } from '../shell/navigation'
import { useProject } from '../shell/project'
import { vArrowKeys } from './arrow-keys'

const { cursor } = defineProps<{ lines: readonly Line[]; label: string; cursor?: number }>()
defineSlots<{ before?: (props: { line: Line }) => unknown; after?: (props: { line: Line }) => unknown }>()
const project = useProject()
const navigation = useNavigation()
const list = useTemplateRef('list')
watch(
  () => cursor,
  () => list.value?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <ul ref="list" v-arrow-keys="'.word'" class="concordance" :aria-label="label" :dir="project.overview?.direction">
    <li v-for="line in lines" :key="line.id" :aria-current="line.id === cursor || undefined">
      <span class="row"><slot name="before" :line="line" /></span>
      <span class="text soft left"
        ><bdi>{{ line.left }}</bdi></span
      >
      <button class="text word clipped" title="Show it in the text" @click="navigation.showWord(line.id)">
        {{ line.form }}
      </button>
      <span class="text soft clipped">{{ line.right }}</span>
      <span class="row"><slot name="after" :line="line" /></span>
    </li>
  </ul>
</template>

<style scoped>
.concordance {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) fit-content(25%) minmax(0, 1fr) auto;
  align-content: start;
  column-gap: var(--space-2);
}
li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: center;
  min-height: 27px;
  padding-inline: var(--space-2) var(--space-1);
  border-radius: var(--radius-small);
}
li[aria-current] {
  box-shadow: var(--current-mark);
  background: var(--accent-wash);
}
li:not([aria-current]):hover {
  background: var(--hover);
}
/* Too long a context loses its far end, and keeps the words beside the match. */
.left {
  display: flex;
  justify-content: flex-end;
  overflow: hidden;
  white-space: nowrap;
  mask-image: linear-gradient(to right, transparent, #000 24px);
}
.left:dir(rtl) {
  mask-image: linear-gradient(to left, transparent, #000 24px);
}
.word {
  font-weight: 650;
  text-align: center;
}
.word:focus-visible {
  outline-offset: -1px;
}
.word:hover {
  color: var(--accent);
  text-decoration: underline;
}
</style>
