<script setup lang="ts">
import { Plus } from 'lucide-vue-next'
import { shallowRef } from 'vue'
import { counted, formatCount } from '../../src-main/wording'
import type { Tag } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNotices } from '../shell/notices'
import { useProject } from '../shell/project'
import { vArrowKeys } from '../ui/arrow-keys'
import { useAnswer } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import TagDialog from './TagDialog.vue'

const project = useProject()
const { data: counts } = useAnswer(() => api.countTags())
const editing = shallowRef<{ tag?: Tag }>()
const importTags = async (): Promise<void> => useNotices().tell(`Added ${counted(await api.importTags(), 'tag')}.`)
</script>

<template>
  <ul v-arrow-keys="'.choice'" class="scroll grow" aria-label="Tag set">
    <li v-for="{ tag, words } in counts" :key="tag">
      <button class="choice" title="Rename, recolour or merge" @click="editing = { tag: project.tagOf(tag) }">
        <span class="row">
          <TagChip :tag="project.tagOf(tag)" />
          <span class="grow" />
          <span class="soft small figures">{{ formatCount(words) }}</span>
        </span>
        <span class="soft small">{{ project.tagOf(tag)?.description }}</span>
      </button>
    </li>
  </ul>
  <div class="row">
    <button class="button small grow" @click="editing = {}"><Plus />New tag</button>
    <button class="button small grow" @click="importTags">Import…</button>
  </div>
  <TagDialog v-if="editing" :tag="editing.tag" @close="editing = undefined" />
</template>

<style scoped>
.choice {
  padding: 5px var(--space-2);
}
</style>
