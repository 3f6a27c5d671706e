<script setup lang="ts">
import { X } from 'lucide-vue-next'
import { isolated } from '../ui/isolating'
import NoteBox from '../ui/NoteBox.vue'
import { useNotices } from './notices'
import { useProject } from './project'

const store = useNotices()
const project = useProject()
</script>

<template>
  <div class="stack notices">
    <NoteBox v-for="{ id, text, tone, step, action } in store.notices" :key="id" :tone="tone" class="notice">
      {{ isolated(text) }}
      <template #action>
        <button v-if="action" class="button small" @click="(store.dismiss(id), action.run())">
          {{ action.label }}
        </button>
        <button v-if="step !== undefined" class="button small" @click="project.undoStep(step)">Undo</button>
        <button class="button quiet small" aria-label="Dismiss" @click="store.dismiss(id)"><X /></button>
      </template>
    </NoteBox>
  </div>
</template>

<style scoped>
.notices {
  position: fixed;
  z-index: 2;
  right: var(--space-5);
  bottom: 46px;
  align-items: flex-end;
  max-width: 480px;
}
.notice {
  box-shadow: var(--shadow);
}
</style>
