<script setup lang="ts">
import { MessageCircleQuestion, Play } from 'lucide-vue-next'
import { computed } from 'vue'
import { describeShare } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import { useNavigation } from '../shell/navigation'
import EmptyState from '../ui/EmptyState.vue'
import GlossSwitch from '../ui/GlossSwitch.vue'
import NoteBox from '../ui/NoteBox.vue'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import AnnotatorButton from './AnnotatorButton.vue'
import AuditTab from './AuditTab.vue'
import BudgetMeter from './BudgetMeter.vue'
import ConcordanceTab from './ConcordanceTab.vue'
import LexiconTab from './LexiconTab.vue'
import ProofreadTab from './ProofreadTab.vue'
import PunctuationNote from './PunctuationNote.vue'
import QuestionsTab from './QuestionsTab.vue'
import ReviewTab from './ReviewTab.vue'
import { ANNOTATE_TABS, useAnnotating } from './store'
import TeamTab from './TeamTab.vue'

const { overview } = defineProps<{ overview: Overview }>()
const tabs = computed(() => ANNOTATE_TABS.filter((tab) => tab !== 'Lexicon' || overview.attributes.includes('lemma')))
const annotating = useAnnotating()
const navigation = useNavigation()
</script>

<template>
  <ViewFrame title="Annotate" class="annotate">
    <template #tabs><TabStrip v-model="annotating.tab" :tabs="tabs" label="Annotate" has-shortcut /></template>
    <template #actions>
      <div class="row actions">
        <GlossSwitch /><BudgetMeter v-if="!overview.ownShare" :overview="overview" />
        <AnnotatorButton :overview="overview" />
      </div>
    </template>
    <NoteBox v-if="overview.ownShare">{{ describeShare(overview.ownShare) }}</NoteBox>
    <PunctuationNote v-else />
    <ConcordanceTab v-if="annotating.tab === 'Concordance'" :overview="overview" />
    <AuditTab v-else-if="annotating.tab === 'Audit'" />
    <ProofreadTab v-else-if="annotating.tab === 'Proofread'" :overview="overview" />
    <LexiconTab v-else-if="annotating.tab === 'Lexicon'" />
    <TeamTab v-else-if="annotating.tab === 'Team'" :overview="overview" />
    <ReviewTab v-else-if="annotating.tab === 'Review'" :overview="overview" />
    <EmptyState
      v-else-if="!overview.activeRun"
      :icon="MessageCircleQuestion"
      title="Train first"
      text="After training, Tagwright asks you about the words that teach it most. It then uses your answers to tag the rest of the text."
    >
      <button class="button primary" @click="navigation.startTraining"><Play />Train…</button>
    </EmptyState>
    <QuestionsTab v-else :overview="overview" />
  </ViewFrame>
</template>

<style scoped>
.annotate > :deep(header) {
  flex-wrap: wrap;
}
.actions {
  flex: none;
  margin-inline-start: auto;
}
</style>
