<script setup lang="ts">
import { formatCount } from '../../src-main/wording'
import type { Passage } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import FieldList from '../ui/FieldList.vue'
import FreeTranslation from '../ui/FreeTranslation.vue'
import { explainValue } from '../ui/sources'
import TagChip from '../ui/TagChip.vue'
import TaggedWord from '../ui/TaggedWord.vue'
import TokenRow from '../ui/TokenRow.vue'

defineProps<{
  passage: Passage
  marked: readonly number[]
  hasTags: boolean
  chosen?: number
}>()
const emit = defineEmits<{ choose: [word: number] }>()
const project = useProject()
</script>

<template>
  <article>
    <header v-if="passage.opens !== null">
      <h2>
        <bdi>{{ passage.opens }}</bdi>
      </h2>
      <FieldList :fields="passage.documentFields" />
    </header>
    <div class="passage" :dir="passage.direction">
      <span class="soft number figures" title="Sentence">{{ formatCount(passage.sentence) }}</span>
      <div class="grow">
        <p class="words">
          <TokenRow v-slot="{ word, lines }" :words="passage.words">
            <TaggedWord
              :form="word.form"
              :interlinear="word.interlinear"
              :lines="lines"
              :marked="marked.includes(word.id)"
              class="word"
              :aria-current="word.id === chosen || undefined"
              :title="explainValue(word)"
              @click="emit('choose', word.id)"
            >
              <TagChip
                v-if="word.tag !== null"
                :tag="project.tagOf(word.tag)"
                :source="word.source"
                :title="explainValue(word)"
              />
              <span v-else-if="hasTags" class="soft state">{{ word.state ?? '·' }}</span>
            </TaggedWord>
          </TokenRow>
        </p>
        <FreeTranslation :text="passage.translation" />
        <FieldList :fields="passage.fields" />
      </div>
    </div>
  </article>
</template>

<style scoped>
header {
  padding: var(--space-2) var(--space-4);
  border-bottom: 1px solid var(--line);
  background: var(--hover);
}
h2 {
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
  align-items: flex-start;
  gap: var(--space-1) 1px;
  min-width: 0;
}
.word {
  cursor: pointer;
}
.word:hover {
  box-shadow: 0 0 0 1px var(--line-strong);
}
.word[aria-current] {
  box-shadow: 0 0 0 2px var(--accent);
}
.state {
  font-size: var(--size-tiny);
  line-height: 18px;
}
</style>
