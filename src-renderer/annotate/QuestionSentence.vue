<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import { formatCount } from '../../src-main/wording'
import type { Attribute, Question } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import FreeTranslation from '../ui/FreeTranslation.vue'
import TagChip from '../ui/TagChip.vue'
import TaggedWord from '../ui/TaggedWord.vue'
import TokenRow from '../ui/TokenRow.vue'

const { question, about = 'tag' } = defineProps<{
  question: Question
  isBlind: boolean
  about?: Attribute
  /** The word's tag, in a question about something else. */
  tag?: number | null
}>()
const ASKING: Record<Attribute, string> = {
  tag: 'What is',
  lemma: 'What is the lemma of',
  features: 'What are the features of',
}
const project = useProject()
const sentence = useTemplateRef('sentence')
watch(
  [sentence, () => question],
  () => sentence.value?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <div ref="sentence" class="scroll padded stack around">
    <p class="soft small" aria-live="polite">
      Sentence {{ formatCount(question.sentence) }} · {{ ASKING[about] }} “<bdi class="text">{{
        question.word.form
      }}</bdi
      >” here?
    </p>
    <p class="large-words" :dir="project.overview?.direction" :data-word="question.word.id">
      <TaggedWord v-if="question.isCut.before" class="soft" form="…" />
      <TokenRow v-slot="{ word, lines }" :words="question.context"
        ><TaggedWord
          :form="word.form"
          :interlinear="word.interlinear"
          :lines="lines"
          :marked="word.id === question.word.id"
          :aria-current="word.id === question.word.id || undefined"
        >
          <TagChip
            v-if="word.id === question.word.id"
            :tag="about === 'tag' ? undefined : project.tagOf(tag ?? null)"
          />
          <TagChip
            v-else-if="word.tag !== null && !isBlind"
            :tag="project.tagOf(word.tag)"
            :source="word.source"
          /> </TaggedWord
      ></TokenRow>
      <TaggedWord v-if="question.isCut.after" class="soft" form="…" />
    </p>
    <FreeTranslation :text="question.translation" />
  </div>
</template>

<style scoped>
.large-words {
  gap: var(--space-2) 3px;
  margin-top: auto;
}
/* The sentence and its translation are centred together. */
.around > :last-child {
  margin-bottom: auto;
}
[aria-current] {
  margin-inline: var(--space-1);
  scroll-margin: var(--space-6);
  padding-inline: var(--space-2);
  outline: 2px solid var(--warning);
  font-weight: 650;
}
</style>
