<script setup lang="ts">
import { LoaderCircle } from 'lucide-vue-next'
import { describeProblem } from '../../src-main/errors'
import { useProject } from '../shell/project'
import { isolated } from './isolating'
import NoteBox from './NoteBox.vue'
import { useQueries } from './query'

defineProps<{ title: string; about?: string }>()
const project = useProject()
const queries = useQueries()
</script>

<template>
  <section class="view" :aria-label="title">
    <header class="row">
      <h1>{{ title }}</h1>
      <slot name="tabs" />
      <div class="row grow soft about">
        <p class="clipped">{{ about }}</p>
        <span v-if="queries.isBusy" class="row small busy" role="progressbar" aria-label="Working">
          <LoaderCircle :size="14" /><span class="clipped">Working…</span>
        </span>
      </div>
      <slot name="actions" />
    </header>
    <NoteBox v-if="queries.problem" tone="danger">
      {{ isolated(describeProblem(queries.problem)) }}
      <template #action><button class="button small" @click="project.tryAgain">Try again</button></template>
    </NoteBox>
    <slot />
  </section>
</template>

<style scoped>
.view {
  display: flex;
  flex-direction: column;
  gap: var(--space-3);
  /* If the window is zoomed so far that less room is left, the view scrolls. */
  min-width: 740px;
  height: 100%;
  min-height: 440px;
  overflow-y: auto;
  padding: var(--space-4) var(--space-5);
}
header {
  flex: none;
  min-height: var(--control-height);
}
h1 {
  margin-inline-end: var(--space-2);
}
.about {
  padding-top: 3px;
}
/* It appears after a delay, so quick queries do not make it flicker. */
.busy {
  gap: var(--space-1);
  animation: appear 0.2s 0.4s backwards;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
@media (prefers-reduced-motion: no-preference) {
  .busy svg {
    animation: turn 1s 0.4s linear infinite;
  }
}
@keyframes turn {
  to {
    rotate: 1turn;
  }
}
</style>
