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
      <AppLogo :size="32" />
      <div class="grow caption">
        <div class="clipped name">{{ overview.name }}</div>
        <div class="soft small clipped">{{ counted(overview.counts.words, 'word') }}</div>
      </div>
    </div>
    <nav class="stack tight" aria-label="Views">
      <button
        v-for="{ name, label, icon } in VIEWS"
        :key="name"
        class="choice"
        :class="{ apart: name === 'states' }"
        :aria-current="name === navigation.view"
        :title="label"
        @click="navigation.view = name"
      >
        <span class="row"
          ><component :is="icon" :size="17" /><span class="caption">{{ label }}</span></span
        >
      </button>
    </nav>
    <div class="tools">
      <button
        v-for="{ direction, label, icon } in STEPS"
        :key="direction"
        class="button quiet small"
        :disabled="!overview[direction]"
        :title="overview[direction] ? `${label}: ${overview[direction]}` : label"
        @click="project.step(direction)"
      >
        <component :is="icon" /><span class="caption">{{ label }}</span>
      </button>
      <button class="button quiet small" title="Font and size of your text" @click="navigation.dialog = 'lettering'">
        <ALargeSmall /><span class="caption">Font</span>
      </button>
      <button class="button quiet small" title="Keyboard shortcuts" @click="navigation.dialog = 'shortcuts'">
        <Keyboard /><span class="caption">Keys</span>
      </button>
    </div>
  </aside>
</template>

<style scoped>
aside {
  position: relative;
  gap: var(--space-4);
  width: 176px;
  overflow: hidden auto;
  padding: var(--space-4) var(--space-2) var(--space-2);
  border-inline-end: 1px solid var(--line);
  background: var(--sunken);
}
nav {
  flex: 1 0 auto;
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
.apart {
  margin-top: var(--space-5);
}
.choice[aria-current='true'] {
  background: var(--surface);
  box-shadow: 0 0 0 1px var(--line);
  color: var(--ink);
}
.choice[aria-current='true'] svg {
  color: var(--accent);
}
/* A narrow window shows only the icons. Screen readers still read the captions. */
@media (width < 1100px) {
  aside {
    width: 58px;
  }
  .caption {
    position: absolute;
    width: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .project {
    justify-content: center;
    padding: 0;
  }
  .tools {
    grid-template-columns: 1fr;
  }
  .tools > button {
    justify-content: center;
  }
}
</style>
