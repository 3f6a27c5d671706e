<script setup lang="ts">
import { describeShare } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import GlossSwitch from '../ui/GlossSwitch.vue'
import { isolated } from '../ui/isolating'
import NoteBox from '../ui/NoteBox.vue'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import AnnotatorButton from './AnnotatorButton.vue'
import AuditTab from './AuditTab.vue'
import ProofreadTab from './ProofreadTab.vue'
import PunctuationNote from './PunctuationNote.vue'
import QuestionsTab from './QuestionsTab.vue'
import ReviewTab from './ReviewTab.vue'
import { ANNOTATE_TABS, useAnnotating } from './store'
import TeamTab from './TeamTab.vue'

defineProps<{ overview: Overview }>()
const annotating = useAnnotating()
</script>

<template>
  <ViewFrame title="Annotate" class="annotate">
    <template #tabs><TabStrip v-model="annotating.tab" :tabs="ANNOTATE_TABS" label="Annotate" has-shortcut /></template>
    <template #actions>
      <div class="row actions">
        <GlossSwitch />
        <AnnotatorButton :overview="overview" />
      </div>
    </template>
    <NoteBox v-if="overview.ownShare">{{ isolated(describeShare(overview.ownShare)) }}</NoteBox>
    <PunctuationNote v-else />
    <AuditTab v-if="annotating.tab === 'Audit'" />
    <ProofreadTab v-else-if="annotating.tab === 'Proofread'" :overview="overview" />
    <TeamTab v-else-if="annotating.tab === 'Team'" :overview="overview" />
    <ReviewTab v-else-if="annotating.tab === 'Review'" :overview="overview" />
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
