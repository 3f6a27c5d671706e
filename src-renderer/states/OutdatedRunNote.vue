<script setup lang="ts">
import type { Overview } from '../../src-main/workbench/types'
import { useNavigation } from '../shell/navigation'
import NoteBox from '../ui/NoteBox.vue'

defineProps<{
  overview: Overview
  /** A changed text matters for the states, but hardly for the tags, which the learner gives. */
  tellsOfText?: boolean
}>()
const navigation = useNavigation()
</script>

<template>
  <NoteBox v-if="(tellsOfText && overview.activeRun?.isOutOfDate) || overview.hasOtherKnowledge" tone="warning">
    <p v-if="overview.hasOtherKnowledge">
      The knowledge has changed since run {{ overview.activeRun?.id }} was trained. Your changes to the packs have no
      effect until you train again.
    </p>
    <p v-if="tellsOfText && overview.activeRun?.isOutOfDate">
      The text has changed since this run was trained. It tags the new text, but has not learned from it.
    </p>
    <template #action><button class="button small" @click="navigation.startTraining">Train again…</button></template>
  </NoteBox>
</template>
