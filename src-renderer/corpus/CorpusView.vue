<script setup lang="ts">
import { ArrowRight, BookDashed, Plus } from 'lucide-vue-next'
import { computed, nextTick, ref, shallowRef, useTemplateRef, watchPostEffect } from 'vue'
import type { PickedFile } from '../../src-main/desktop/contract'
import { counted } from '../../src-main/wording'
import type { DocumentSummary, Overview } from '../../src-main/workbench/types'
import HeldLabelsNote from '../annotate/HeldLabelsNote.vue'
import { useAnnotating } from '../annotate/store'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useRememberedChoice } from '../shell/place'
import EmptyState from '../ui/EmptyState.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import GlossSwitch from '../ui/GlossSwitch.vue'
import NoteBox from '../ui/NoteBox.vue'
import { useQuery } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import DocumentList from './DocumentList.vue'
import ImportDialog from './ImportDialog.vue'
import SplitRulesDialog from './SplitRulesDialog.vue'
import TagList from './TagList.vue'
import TextReader from './TextReader.vue'
import TextSearch from './TextSearch.vue'
import TokenisingDialog from './TokenisingDialog.vue'

const { overview } = defineProps<{ overview: Overview }>()
const navigation = useNavigation()
const reader = useTemplateRef('reader')
const side = useRememberedChoice('corpus tab', ['Documents', 'Tag set'])
const topPassage = ref(0)
/**
 * The position of the document that was clicked. It stays the current one until the user moves in the text, because a
 * short document near the end cannot be scrolled to the top.
 */
const clicked = ref<number>()
const marked = ref<readonly number[]>([])
const total = computed(() => overview.counts.documents + overview.background.documents)
const { data: current } = useQuery(
  () => ({ passage: topPassage.value, first: Math.min(clicked.value ?? -1, total.value - 1) }),
  async ({ passage, first }) =>
    first < 0 ? api.documentOfPassage({ passage }) : (await api.listDocuments({ first, count: 1 })).at(0),
)
const isBackground = computed(() => clicked.value === current.value?.position && current.value?.firstPassage === null)
const about = computed(() => {
  const { words, sentences, forms } = overview.counts
  return [counted(words, 'word'), counted(sentences, 'sentence'), counted(forms, 'form')].join(' · ')
})

const dialog = ref<'tokenising' | 'split rules'>()
const replacement = shallowRef<{ files: PickedFile[]; replacing: DocumentSummary }>()

async function startReplacing(replacing: DocumentSummary): Promise<void> {
  replacement.value = { files: await api.pickTexts('one'), replacing }
}

// The import's dialog gives the focus back as it closes, so the button takes it afterwards.
const start = useTemplateRef('start')
watchPostEffect(() => navigation.importing || start.value?.focus())

async function startQuestions(): Promise<void> {
  const { needsWords } = await api.describeProgress()
  useAnnotating().ask(needsWords ? 'words' : 'tag')
}

function show(passage: number | undefined, words: readonly number[]): void {
  marked.value = words
  if (passage === undefined) return
  clicked.value = undefined
  // The reader may be hidden until Vue has drawn again.
  void nextTick(() => reader.value?.goTo(passage))
}

function choose({ position, firstPassage }: DocumentSummary): void {
  show(firstPassage ?? undefined, [])
  clicked.value = position
}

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
      <GlossSwitch />
      <TextSearch @found="show" />
      <button class="button" @click="navigation.startImport('this project')"><Plus />Add documents…</button>
    </template>
    <NoteBox v-if="!overview.activeRun && overview.counts.decisions === 0">
      Your text is here. Answer some questions about it, and Tagwright works out the rest.
      <template #action>
        <button ref="start" class="button primary small" @click="startQuestions">
          Start the questions<ArrowRight />
        </button>
      </template>
    </NoteBox>
    <HeldLabelsNote />
    <div class="split corpus">
      <div class="panel stack side">
        <TabStrip v-model="side" :tabs="['Documents', 'Tag set']" label="Contents" />
        <template v-if="side === 'Documents'">
          <DocumentList :current="current" :total="total" @choose="choose" @replace="startReplacing" />
          <div class="row wrap tools">
            <button class="button small grow" @click="dialog = 'tokenising'">Tokenising…</button>
            <button class="button small grow" @click="dialog = 'split rules'">Split rules…</button>
          </div>
        </template>
        <TagList v-else />
      </div>
      <EmptyState v-if="isBackground" class="panel" :icon="BookDashed" title="This document is not shown">
        <template #text>
          It is <GlossaryLink term="background-text">background text</GlossaryLink>. Tagwright learns from it, but does
          not tag or export it.
        </template>
      </EmptyState>
      <TextReader
        v-show="!isBackground"
        ref="reader"
        :overview="overview"
        :marked="marked"
        @scrolled="topPassage = $event"
        @moved="clicked = undefined"
      />
    </div>
    <TokenisingDialog
      v-if="dialog === 'tokenising' && current"
      :current="current"
      :direction="overview.direction"
      @close="dialog = undefined"
    />
    <SplitRulesDialog v-if="dialog === 'split rules'" @close="dialog = undefined" />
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
.tools {
  gap: var(--space-1);
}
.tools .button {
  flex: 1 0 40%;
}
</style>
