<script setup lang="ts">
// Corrects the word that is chosen in the text, without leaving it.
import { X } from 'lucide-vue-next'
import { computed, ref, useTemplateRef, watchPostEffect } from 'vue'
import type { Attribute, Value, WordView } from '../../src-main/workbench/types'
import { useSearching } from '../search/store'
import { api } from '../client'
import { useProject } from '../shell/project'
import { ATTRIBUTE_NAMES, giving, shownValue } from '../ui/attributes'
import AttributeStrip from '../ui/AttributeStrip.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import { explainValue } from '../ui/sources'
import ValueChip from '../ui/ValueChip.vue'
import ValuePicker from '../ui/ValuePicker.vue'
import { isMendingKey, useMending } from './mending'

const { word, direction } = defineProps<{ word: WordView; direction: 'ltr' | 'rtl' }>()
const emit = defineEmits<{ move: [step: number]; mended: [word: number]; close: [] }>()
const searching = useSearching()
const picker = useTemplateRef('picker')
watchPostEffect(() => word.id && picker.value?.focus())

const project = useProject()
const attributes = computed(() => project.overview?.attributes ?? [])
const about = ref<Attribute>('tag')
const shown = computed(() => shownValue(word, about.value))

function label(value: Value | null, everyOccurrence: boolean): Promise<unknown> {
  const given = giving(about.value, value)
  return everyOccurrence ? api.labelForm({ word: word.id, ...given }) : api.labelWords({ words: [word.id], ...given })
}
const removeLabel = (): Promise<unknown> => label(null, shown.value.source === 'form')

async function mend(): Promise<void> {
  const mended = await useMending().mend(word.id)
  if (mended !== undefined) emit('mended', mended)
}

function onIdleKey(event: KeyboardEvent): void {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key]
  const line = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (step) emit('move', direction === 'rtl' ? -step : step)
  else if (line) about.value = attributes.value[attributes.value.indexOf(about.value) + line] ?? about.value
  else if (event.key === 'Escape') emit('close')
  else if (isMendingKey(event)) void mend()
  else if (event.key === 'Delete') void removeLabel()
  else return
  event.preventDefault()
}
</script>

<template>
  <section class="panel stack editor" aria-label="The chosen word">
    <div class="row wrap">
      <div class="row wrap facts">
        <h2 class="clipped">
          <bdi class="text">{{ word.form }}</bdi>
        </h2>
        <ValueChip v-if="word.lemma" about="lemma" :value="word.lemma.value" :source="word.lemma.source" />
        <ValueChip v-if="word.features" about="features" :value="word.features.value" :source="word.features.source" />
        <span class="soft">{{ explainValue(word, about) }}</span>
      </div>
      <div class="row wrap actions">
        <AttributeStrip v-model="about" label="What to correct" />
        <button
          v-if="shown.source === 'label' || shown.source === 'form'"
          class="button quiet small"
          @click="removeLabel"
        >
          Remove label
        </button>
        <button class="button quiet small" @click="mend"><KeyCaps keys="/" /> Mend…</button>
        <button class="button quiet small" @click="searching.showExamples({ text: word.form })">Concordance</button>
        <button class="button quiet small" aria-label="Close" @click="emit('close')"><X /></button>
      </div>
    </div>
    <ValuePicker
      ref="picker"
      :about="about"
      :label="`${ATTRIBUTE_NAMES[about]} of the chosen word`"
      :tag="word.tag"
      :current="shown.value"
      @pick="label"
      @idle-key="onIdleKey"
    >
      <span class="soft small clipped">
        <KeyCaps keys="Enter" /> this word · <KeyCaps keys="Shift+Enter" /> every occurrence ·
        <KeyCaps keys="Left Right" /> other words · <KeyCaps keys="Esc" /> close
      </span>
    </ValuePicker>
  </section>
</template>

<style scoped>
.editor {
  flex: none;
  gap: var(--space-2);
  padding: var(--space-3) var(--space-4);
}
.facts {
  min-width: 0;
}
.actions {
  margin-inline-start: auto;
}
</style>
