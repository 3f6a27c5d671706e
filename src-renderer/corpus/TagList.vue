<script setup lang="ts">
import { formatCount } from '../../src-main/wording'
import { api } from '../client'
import { useProject } from '../shell/project'
import { useAnswer } from '../ui/query'
import TagChip from '../ui/TagChip.vue'

const project = useProject()
const { data: counts } = useAnswer(() => api.countTags())
</script>

<template>
  <ul aria-label="Tag set" tabindex="0">
    <li v-for="{ tag, words } in counts" :key="tag">
      <div class="row">
        <TagChip :tag="project.tagOf(tag)" />
        <span class="grow" />
        <span class="soft small figures" title="Words with this tag">{{ formatCount(words) }}</span>
      </div>
      <p class="soft small">{{ project.tagOf(tag)?.description }}</p>
    </li>
  </ul>
</template>

<style scoped>
li {
  padding: 5px var(--space-2);
}
</style>
