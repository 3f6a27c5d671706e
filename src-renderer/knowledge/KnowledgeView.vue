<script setup lang="ts">
import { ClipboardPaste, Plus } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { counted } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useRemembered, useRememberedChoice } from '../shell/place'
import MeterBar from '../ui/MeterBar.vue'
import { useAnswer } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import EntrySuggestions from './EntrySuggestions.vue'
import PackDialog from './PackDialog.vue'
import PackImportDialog from './PackImportDialog.vue'
import PackList from './PackList.vue'
import PackPanel from './PackPanel.vue'
import RuleWords from './RuleWords.vue'

defineProps<{ overview: Overview }>()
const navigation = useNavigation()
const TABS = ['Packs', 'Add next', 'Conflicts'] as const
const tab = useRememberedChoice('knowledge tab', TABS)
const dialog = ref<'new' | 'import'>()
const { data: packs } = useAnswer(() => api.listPacks())
const { data: worth } = useAnswer(() => api.weighKnowledge())

const chosenName = useRemembered<string>('pack')
const chosen = computed(() => {
  const all = packs.value ?? []
  return (
    all.find(({ name }) => name === chosenName.value) ??
    all.find(({ enabled }) => enabled) ??
    all.find(({ suitsTagSet }) => suitsTagSet) ??
    all.at(0)
  )
})

function show(name: string): void {
  chosenName.value = name
  tab.value = 'Packs'
}
</script>

<template>
  <ViewFrame title="Knowledge">
    <template #tabs><TabStrip v-model="tab" :tabs="TABS" label="Knowledge" has-shortcut /></template>
    <template #actions>
      <button class="button" @click="dialog = 'import'"><ClipboardPaste />Word list…</button>
      <button class="button" @click="dialog = 'new'"><Plus />New pack…</button>
    </template>
    <div class="split knowledge">
      <div class="stack overview">
        <section class="panel padded stack tight" aria-label="Label entropy">
          <h3>Label entropy: the choice that is left</h3>
          <p class="row headline">
            <strong class="figures">{{ worth?.labelEntropy.toFixed(2) ?? '…' }}</strong>
            <span v-if="worth" class="soft">of {{ worth.greatestEntropy.toFixed(2) }} bits a word</span>
          </p>
          <MeterBar :share="worth ? worth.labelEntropy / (worth.greatestEntropy || 1) : 0" />
          <p class="soft small">
            Wrong rules lower it too. Changes take effect when you
            <button class="link" @click="navigation.startTraining">train</button>.
          </p>
          <button
            v-if="worth && worth.conflicts + worth.contradictions > 0"
            class="link small"
            @click="tab = 'Conflicts'"
          >
            {{ counted(worth.conflicts, 'conflict') }}, {{ counted(worth.contradictions, 'label') }} contradicted
          </button>
        </section>
        <PackList
          class="grow"
          :packs="packs ?? []"
          :worth="worth"
          :chosen="tab === 'Packs' ? chosen?.name : undefined"
          @choose="show"
        />
      </div>
      <EntrySuggestions v-if="tab === 'Add next'" />
      <section v-else-if="tab === 'Conflicts'" class="panel padded stack">
        <h2>Where the packs in use go wrong</h2>
        <RuleWords
          v-if="worth"
          class="grow"
          :counts="{ conflicts: worth.conflicts, contradictions: worth.contradictions }"
        />
      </section>
      <PackPanel v-else-if="chosen" :key="chosen.name" :name="chosen.name" @choose="show" />
    </div>
    <PackDialog v-if="dialog === 'new'" @done="show" @close="dialog = undefined" />
    <PackImportDialog v-if="dialog === 'import'" @done="show" @close="dialog = undefined" />
  </ViewFrame>
</template>

<style scoped>
.knowledge {
  --side: 280px;
}
/* A rule and the words that it matches need the room. */
@media (width < 1500px) {
  .knowledge:has(> .editor) {
    grid-template-columns: minmax(0, 1fr);
  }
  .overview:has(+ .editor) {
    display: none;
  }
}
</style>
