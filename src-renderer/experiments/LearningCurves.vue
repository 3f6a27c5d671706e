<script setup lang="ts">
import { ChartSpline, Play } from 'lucide-vue-next'
import { computed, reactive } from 'vue'
import { counted, formatCount, formatShare, STRATEGY_NAMES } from '../../src-main/wording'
import ChartCard from '../charts/ChartCard.vue'
import { seriesHue } from '../charts/hues'
import type { Plot } from '../charts/plot'
import { api } from '../client'
import { useProject } from '../shell/project'
import EmptyState from '../ui/EmptyState.vue'
import NoteBox from '../ui/NoteBox.vue'
import { useAnswer } from '../ui/query'

const project = useProject()
const { data } = useAnswer(() => api.lastSimulation())
const simulation = computed(() => data.value?.simulation)
const form = reactive({ budget: 300, wrongPercent: 0 })
const simulate = (): Promise<unknown> => api.simulate({ budget: form.budget, errorRate: form.wrongPercent / 100 })

const plot = computed((): Plot => ({
  x: { title: 'Labels spent', min: 0 },
  y: { title: 'Accuracy', min: 0, max: 1, format: (share) => `${Number((100 * share).toFixed(1))}%` },
  series: (simulation.value?.curves ?? []).map(({ strategy, points }, at) => ({
    ...{ name: STRATEGY_NAMES[strategy], hue: seriesHue(at), marker: at, style: 'line and points' },
    points: points.map(({ labels, accuracy }) => ({ x: labels, y: accuracy })),
  })),
}))
</script>

<template>
  <EmptyState
    v-if="data && !data.hasGold"
    :icon="ChartSpline"
    title="This needs gold tags"
    text="Gold tags can play the user, to show what a budget of labels buys. Add tagged text with its tags as gold. For your own work, the audit draws this curve."
  />
  <template v-else-if="data">
    <form class="row" @submit.prevent="simulate">
      <p class="soft grow">Gold tags play the user, under the packs that are switched on.</p>
      <label class="row">Labels <input v-model="form.budget" type="number" min="1" max="100000" required /></label>
      <label class="row"
        >Wrong answers, % <input v-model="form.wrongPercent" type="number" min="0" max="100" required
      /></label>
      <button class="button primary" :disabled="!!project.jobOf('simulate')"><Play />Simulate</button>
    </form>
    <div v-if="simulation" class="stack scroll">
      <NoteBox v-if="simulation.goldWords < simulation.words / 2" tone="warning">
        Only the {{ formatCount(simulation.goldWords) }} {{ simulation.goldKind }} words are asked about and scored, so
        these curves run higher than the whole text's would.
      </NoteBox>
      <ChartCard
        title="Accuracy by labels spent"
        :caption="`Uses ${simulation.goldKind} tags. ${counted(simulation.words, 'word')}, ${simulation.packs.join(' + ') || 'no knowledge'}, ${formatShare(simulation.errorRate)} of answers wrong.`"
        :plot="plot"
      />
    </div>
    <EmptyState
      v-else
      :icon="ChartSpline"
      title="What does a budget of labels buy?"
      text="A simulation sets the learner beside the paper's method and a plain word list."
    />
  </template>
</template>

<style scoped>
input {
  width: 76px;
}
</style>
