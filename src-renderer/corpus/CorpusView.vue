<script setup lang="ts">
import { ArrowRight, Plus } from 'lucide-vue-next'
import { computed, ref, shallowRef, useTemplateRef, watch, watchPostEffect } from 'vue'
import type { PickedFile } from '../../src-main/desktop/contract'
import { counted, formatCount } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useRememberedChoice } from '../shell/place'
import { vArrowKeys } from '../ui/arrow-keys'
import NoteBox from '../ui/NoteBox.vue'
import { useAnswer } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import HeldLabels from './HeldLabels.vue'
import ImportDialog from './ImportDialog.vue'
import TagList from './TagList.vue'
import TextReader from './TextReader.vue'
import TextSearch from './TextSearch.vue'
import TokenisingDialog from './TokenisingDialog.vue'

const { overview } = defineProps<{ overview: Overview }>()
const navigation = useNavigation()
const reader = useTemplateRef('reader')
const side = useRememberedChoice('corpus tab', ['Documents', 'Tag set'])
const topPassage = ref(0)
const marked = ref<readonly number[]>([])
const { data: documents } = useAnswer(() => api.listDocuments())
const documentInView = computed(() => documents.value?.findLast(({ firstPassage }) => firstPassage <= topPassage.value))
const about = computed(() => {
  const { words, sentences, forms } = overview.counts
  return [counted(words, 'word'), counted(sentences, 'sentence'), counted(forms, 'form')].join(' · ')
})

const isTokenising = ref(false)
const replacement = shallowRef<{ files: PickedFile[]; replacing?: number }>()

/** A file of the same name is likeliest to be meant; the dialog offers the others. */
async function startReplacing(): Promise<void> {
  const files = await api.pickTexts('one')
  const namesake = documents.value?.find(({ name }) => name.split('/').at(-1) === files[0].name)
  replacement.value = { files, replacing: (namesake ?? documentInView.value)?.id }
}

function show(passage: number | undefined, words: readonly number[]): void {
  marked.value = words
  if (passage !== undefined) reader.value?.goTo(passage)
}

const list = useTemplateRef('list')
watch(
  () => documentInView.value?.id,
  () => list.value?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)

watchPostEffect(async () => {
  const word = navigation.wordToShow
  if (word === undefined) return
  navigation.wordToShow = undefined
  show(await api.passageOfWord({ word }), [word])
})
</script>

<template>
  <ViewFrame title="Corpus" :about="about">
    <template #actions>
      <TextSearch @found="show" />
      <button class="button" @click="navigation.startImport('this project')"><Plus />Add documents…</button>
    </template>
    <NoteBox v-if="!overview.activeRun">
      Check that the words and sentences came in right. Then let Tagwright find the word classes.
      <template #action>
        <button class="button primary small" @click="navigation.startTraining">Train…<ArrowRight /></button>
      </template>
    </NoteBox>
    <HeldLabels />
    <div class="split corpus">
      <div class="panel stack side">
        <TabStrip v-model="side" :tabs="['Documents', 'Tag set']" label="Contents" />
        <ul v-if="side === 'Documents'" ref="list" v-arrow-keys="'.choice'" class="scroll grow" aria-label="Documents">
          <li v-for="document in documents" :key="document.id">
            <button class="choice" :aria-current="document === documentInView" @click="show(document.firstPassage, [])">
              <span class="row">
                <bdi class="grow clipped" :title="document.name">{{ document.name }}</bdi>
                <span class="soft small figures" title="Words">{{ formatCount(document.words) }}</span>
              </span>
            </button>
          </li>
        </ul>
        <TagList v-else />
        <div v-if="side === 'Documents'" class="row">
          <button class="button small grow" @click="isTokenising = true">Tokenising…</button>
          <button class="button small grow" @click="startReplacing">Replace…</button>
        </div>
      </div>
      <TextReader ref="reader" :overview="overview" :marked="marked" @scrolled="topPassage = $event" />
    </div>
    <TokenisingDialog
      v-if="isTokenising && documents"
      :documents="documents"
      :direction="overview.direction"
      @close="isTokenising = false"
    />
    <ImportDialog v-if="replacement" v-bind="replacement" into="this project" @close="replacement = undefined" />
  </ViewFrame>
</template>

<style scoped>
.corpus {
  --side: 240px;
}
.side {
  gap: var(--space-2);
  padding: var(--space-2);
}
.choice {
  padding: 5px var(--space-2);
}
</style>
