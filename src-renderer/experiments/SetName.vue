<script setup lang="ts">
import type { SetSummary } from '../../src-main/workbench/types'
import { seriesHue } from '../charts/hues'
import { isolated } from '../ui/isolating'

defineProps<{ set: SetSummary; position: number }>()
</script>

<template>
  <span
    class="row name"
    :title="`${set.method}, ${isolated(set.packs.join(' + ')) || 'no packs'}, letter case ${set.keepCase ? 'kept' : 'ignored'}`"
  >
    <span class="dot" :style="{ '--hue': seriesHue(position) }" />
    <bdi>{{ set.name }}</bdi>
    <span v-if="set.usesGold" class="small gold">uses gold</span>
  </span>
</template>

<style scoped>
.name {
  white-space: nowrap;
}
.dot {
  flex: none;
  width: 9px;
  height: 9px;
  border-radius: 50%;
  background: oklch(var(--tint-solid) var(--hue));
}
.gold {
  padding: 0 5px;
  border-radius: var(--radius-small);
  background: var(--warning-wash);
  color: var(--warning);
  font-weight: 400;
}
</style>
