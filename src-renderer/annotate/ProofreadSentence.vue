<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import { formatCount } from '../../src-main/wording'
import type { Attribute, ProofreadSentence } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import { shownValue } from '../ui/attributes'
import FreeTranslation from '../ui/FreeTranslation.vue'
import TaggedWord from '../ui/TaggedWord.vue'
import TokenRow from '../ui/TokenRow.vue'
import ValueChip from '../ui/ValueChip.vue'
import { isDoubtful } from './proofreading-queue'

const { sentence, cursor } = defineProps<{
  sentence: ProofreadSentence
  attributes: readonly Attribute[]
  cursor: number
  /** The line that the cursor is on. */
  about: Attribute
}>()
const emit = defineEmits<{ choose: [position: number, about: Attribute | undefined] }>()
const project = useProject()
const frame = useTemplateRef('frame')
watch(
  [frame, () => cursor, () => sentence.number],
  () => frame.value?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <div ref="frame" class="scroll padded stack" tabindex="0" role="group" aria-label="The sentence with its tags">
    <p class="soft small" aria-live="polite">
      Sentence {{ formatCount(sentence.number) }} · <bdi>{{ sentence.document }}</bdi>
    </p>
    <p v-if="sentence.before" class="text soft neighbour" :dir="project.overview?.direction">{{ sentence.before }}</p>
    <p class="large-words" :dir="project.overview?.direction" :data-sentence="sentence.number">
      <TokenRow v-slot="{ word, lines }" :words="sentence.words">
        <TaggedWord
          :form="word.form"
          :interlinear="word.interlinear"
          :lines="lines"
          :marked="attributes.length === 1 && isDoubtful(word, attributes[0])"
          :aria-current="word === sentence.words[cursor] || undefined"
          @click="emit('choose', sentence.words.indexOf(word), undefined)"
        >
          <span
            v-for="own in attributes"
            :key="own"
            class="cell"
            :class="{
              doubted: attributes.length > 1 && isDoubtful(word, own),
              chosen: attributes.length > 1 && own === about && word === sentence.words[cursor],
            }"
            :data-about="own"
            @click.stop="emit('choose', sentence.words.indexOf(word), own)"
          >
            <ValueChip
              :about="own"
              :value="shownValue(word, own).value"
              :source="shownValue(word, own).source"
              is-stacked
            />
          </span>
        </TaggedWord>
      </TokenRow>
    </p>
    <FreeTranslation :text="sentence.translation" />
    <p v-if="sentence.after" class="text soft neighbour" :dir="project.overview?.direction">{{ sentence.after }}</p>
  </div>
</template>

<style scoped>
.large-words {
  align-items: flex-start;
  gap: var(--space-3) var(--space-1);
}
.word {
  scroll-margin: var(--space-6);
  cursor: pointer;
}
.neighbour {
  font-size: calc(var(--size-body) * var(--text-scale));
}
.cell {
  display: flex;
  justify-content: center;
  align-self: stretch;
  padding: 1px 2px;
  border-radius: var(--radius-small);
}
.doubted {
  /* Soft ink is too faint on the mark. */
  --ink-soft: var(--ink);
  background: var(--mark);
}
.chosen {
  box-shadow: 0 0 0 1.5px var(--accent);
}
[aria-current] {
  outline: 2px solid var(--accent);
  outline-offset: 1px;
}
</style>
