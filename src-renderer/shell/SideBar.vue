<script setup lang="ts">
import { ALargeSmall, Keyboard, Redo2, Undo2 } from 'lucide-vue-next'
import { counted } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import AppLogo from './AppLogo.vue'
import { useNavigation } from './navigation'
import { useProject } from './project'
import { VIEWS } from './views'

defineProps<{ overview: Overview }>()
const navigation = useNavigation()
const project = useProject()
const STEPS = [
  { direction: 'undo', label: 'Undo', icon: Undo2 },
  { direction: 'redo', label: 'Redo', icon: Redo2 },
] as const
</script>

<template>
  <aside class="stack">
    <div class="row project" :title="overview.path">
      <AppLogo :size="28" />
      <div class="grow">
        <div class="clipped name">{{ overview.name }}</div>
        <div class="soft small clipped">{{ counted(overview.counts.words, 'word') }}</div>
      </div>
    </div>
    <nav class="stack tight grow" aria-label="Views">
      <button
        v-for="{ name, label, icon } in VIEWS"
        :key="name"
        class="choice"
        :aria-current="name === navigation.view"
        @click="navigation.view = name"
      >
        <span class="row"><component :is="icon" :size="17" />{{ label }}</span>
      </button>
    </nav>
    <div class="tools">
      <button
        v-for="{ direction, label, icon } in STEPS"
        :key="direction"
        class="button quiet small"
        :disabled="!overview[direction]"
        :title="overview[direction] ? `${label}: ${overview[direction]}` : undefined"
        @click="project.step(direction)"
      >
        <component :is="icon" />{{ label }}
      </button>
      <button class="button quiet small" title="Font and size of your text" @click="navigation.dialog = 'lettering'">
        <ALargeSmall />Font
      </button>
      <button class="button quiet small" title="Keyboard shortcuts" @click="navigation.dialog = 'shortcuts'">
        <Keyboard />Keys
      </button>
    </div>
  </aside>
</template>

<style scoped>
aside {
  gap: var(--space-4);
  padding: var(--space-4) var(--space-2) var(--space-2);
  border-inline-end: 1px solid var(--line);
  background: var(--sunken);
}
.project {
  padding: 0 var(--space-2);
  line-height: 1.25;
}
.tools {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-1);
}
.tools > button {
  justify-content: flex-start;
}
.name {
  font-weight: 640;
}
.choice {
  color: var(--ink-soft);
  font-weight: 550;
}
.choice[aria-current='true'] {
  background: var(--surface);
  box-shadow: 0 0 0 1px var(--line);
  color: var(--ink);
}
.choice[aria-current='true'] svg {
  color: var(--accent);
}
</style>
