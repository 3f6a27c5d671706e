<script setup lang="ts">
import type { Overview } from '../../src-main/workbench/types'
import GlossSwitch from '../ui/GlossSwitch.vue'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import ConcordanceTab from './ConcordanceTab.vue'
import LexiconTab from './LexiconTab.vue'
import { SEARCH_TABS, useSearching } from './store'

defineProps<{ overview: Overview }>()
const searching = useSearching()
</script>

<template>
  <ViewFrame title="Search">
    <template #tabs><TabStrip v-model="searching.tab" :tabs="SEARCH_TABS" label="Search" has-shortcut /></template>
    <template #actions><GlossSwitch /></template>
    <LexiconTab v-if="searching.tab === 'Lexicon'" />
    <ConcordanceTab v-else :overview="overview" />
  </ViewFrame>
</template>
