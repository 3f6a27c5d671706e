<script setup lang="ts">
import { ClipboardPaste, Plus } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import type { Finding, Overview, RuleLine } from '../../src-main/workbench/types'
import { api } from '../client'
import { useRemembered, useRememberedChoice } from '../shell/place'
import OutdatedRunNote from '../states/OutdatedRunNote.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import MeterBar from '../ui/MeterBar.vue'
import { useAnswer } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import EntrySuggestions from './EntrySuggestions.vue'
import PackDialog from './PackDialog.vue'
import PackImportDialog from './PackImportDialog.vue'
import PackList from './PackList.vue'
import PackPanel from './PackPanel.vue'
import { useRuleDrafts } from './rule-drafts'
import RuleWords from './RuleWords.vue'
import { describeFindings } from './wording'

defineProps<{ overview: Overview }>()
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

const drafts = useRuleDrafts()
function showRule({ pack, position }: RuleLine['rules'][number]): void {
  drafts.currentRules.set(pack, position)
  show(pack)
}

const finding = useRemembered<Finding>('conflicts list')
const firstWord = useRemembered<number>('conflicts page')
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
          <h3><GlossaryLink term="label-entropy">Label entropy</GlossaryLink></h3>
          <p class="row headline">
            <strong class="figures">{{ worth?.labelEntropy.toFixed(2) ?? '…' }}</strong>
            <span v-if="worth" class="soft">of {{ worth.greatestEntropy.toFixed(2) }} bits per word</span>
          </p>
          <MeterBar :share="worth ? worth.labelEntropy / (worth.greatestEntropy || 1) : 0" />
          <p class="soft small">This is how much choice of tags your rules leave. Wrong rules lower it too.</p>
          <button v-if="worth && describeFindings(worth)" class="link small" @click="tab = 'Conflicts'">
            {{ describeFindings(worth) }}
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
        <h2>Where your rules disagree with each other or with your labels</h2>
        <RuleWords
          v-if="worth"
          v-model:finding="finding"
          v-model:first="firstWord"
          class="grow"
          :counts="{ conflicts: worth.conflicts, overrides: worth.overrides, contradictions: worth.contradictions }"
          @show-rule="showRule"
        />
      </section>
      <PackPanel v-else-if="chosen" :key="chosen.name" :name="chosen.name" @choose="show" />
    </div>
    <!-- Above the packs, it would move their boxes away from the pointer when one is ticked. -->
    <OutdatedRunNote :overview="overview" />
    <PackDialog v-if="dialog === 'new'" @done="show" @close="dialog = undefined" />
    <PackImportDialog v-if="dialog === 'import'" @done="show" @close="dialog = undefined" />
  </ViewFrame>
</template>

<style scoped>
.knowledge {
  --side: 280px;
}
/* In a narrow window, the list of packs is hidden to make room for the rule editor. */
@media (width < 1500px) {
  .knowledge:has(> .editor) {
    grid-template-columns: minmax(0, 1fr);
  }
  .overview:has(+ .editor) {
    display: none;
  }
}
</style>
