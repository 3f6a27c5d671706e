<script setup lang="ts">
import { formatCount, formatShare } from '../../src-main/wording'
import type { Passage, WordView } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import { isFromUser, SOURCE_NAMES } from '../ui/sources'
import TagChip from '../ui/TagChip.vue'
import TaggedWord from '../ui/TaggedWord.vue'

defineProps<{ passage: Passage; direction: 'ltr' | 'rtl'; marked: readonly number[]; hasTags: boolean }>()
const project = useProject()

function explain({ source, confidence, state }: WordView): string {
  const origin = source ? `${SOURCE_NAMES[source]}, ${formatShare(confidence ?? 0)} sure` : 'No tag yet'
  return state === null ? origin : `${origin} · state ${state}`
}
</script>

<template>
  <article>
    <h2 v-if="passage.opens !== null">
      <bdi>{{ passage.opens }}</bdi>
    </h2>
    <div class="passage" :dir="direction">
      <span class="soft number figures" title="Sentence">{{ formatCount(passage.sentence) }}</span>
      <p class="words">
        <TaggedWord
          v-for="word in passage.words"
          :key="word.id"
          :form="word.form"
          :marked="marked.includes(word.id)"
          :title="explain(word)"
        >
          <TagChip
            v-if="word.tag !== null"
            :tag="project.tagOf(word.tag)"
            :solid="isFromUser(word.source)"
            :title="explain(word)"
          />
          <span v-else-if="hasTags" class="soft state">{{ word.state ?? '·' }}</span>
        </TaggedWord>
      </p>
    </div>
  </article>
</template>

<style scoped>
h2 {
  padding: var(--space-2) var(--space-4);
  border-bottom: 1px solid var(--line);
  background: var(--hover);
  font-size: var(--size-body);
}
.passage {
  display: flex;
  gap: var(--space-3);
  padding: var(--space-2) var(--space-4) var(--space-2) var(--space-2);
  border-bottom: 1px solid var(--line);
}
.number {
  flex: none;
  min-width: 40px;
  font-size: var(--size-tiny);
  line-height: 28px;
  text-align: end;
}
.words {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1) 1px;
  min-width: 0;
}
.state {
  font-size: var(--size-tiny);
  line-height: 18px;
}
</style>
