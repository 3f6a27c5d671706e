<script setup lang="ts">
import { counted } from '../../src-main/wording'
import { api } from '../client'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import { useAnswer } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import ValueChip from '../ui/ValueChip.vue'

const project = useProject()
const { data: found } = useAnswer(() => api.listOutdatedFeatures())
</script>

<template>
  <section v-if="found?.total" class="panel padded stack" aria-label="Features whose tag has changed">
    <h2>Features whose tag has changed</h2>
    <p class="soft">
      {{ counted(found.total, 'word has', 'words have') }} another tag than when the features were given. Click a word
      to correct it in the text.
    </p>
    <ConcordanceList :lines="found.lines" label="Words whose tag has changed">
      <template #after="{ line }">
        <TagChip :tag="project.tagOf(line.earlierTag)" />→<TagChip
          :tag="project.tagOf(line.tag)"
          :source="line.source"
        />
        <ValueChip class="bundle" about="features" :value="line.features?.value" solid />
        <button class="button small" @click="api.labelWords({ words: [line.id], features: line.features?.value })">
          Keep
        </button>
        <button class="button small quiet" @click="api.labelWords({ words: [line.id], features: null })">Remove</button>
      </template>
    </ConcordanceList>
  </section>
</template>

<style scoped>
.bundle {
  max-width: 260px;
}
</style>
