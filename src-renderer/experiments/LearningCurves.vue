<script setup lang="ts">
import { ChartSpline, Play } from 'lucide-vue-next'
import { computed } from 'vue'
import { counted, formatCount, formatShare, STRATEGY_NAMES } from '../../src-main/wording'
import ChartCard from '../charts/ChartCard.vue'
import { seriesHue } from '../charts/hues'
import type { Plot } from '../charts/plot'
import { api } from '../client'
import { useRemembered } from '../shell/place'
import { useProject } from '../shell/project'
import EmptyState from '../ui/EmptyState.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import NoteBox from '../ui/NoteBox.vue'
import { useAnswer } from '../ui/query'

const project = useProject()
const { data } = useAnswer(() => api.lastSimulation())
const simulation = computed(() => data.value?.simulation)
const budget = useRemembered<number>('simulated labels')
const wrongPercent = useRemembered<number>('simulated mistakes')
budget.value ??= 300
wrongPercent.value ??= 0
const simulate = (): Promise<unknown> =>
  api.simulate({ budget: Number(budget.value), errorRate: Number(wrongPercent.value) / 100 })

const STRATEGY_MEANINGS: Record<keyof typeof STRATEGY_NAMES, string> = {
  learner: 'Tagwright chooses the questions and learns from the answers, as it does when you annotate.',
  paper:
    'Random words are labelled, and each state of a plain run gets the tag that is most frequent among its labels.',
  'word-list':
    'Each label gives one tag to all words of a form, starting with the most frequent form. No pack is used.',
}

const plot = computed((): Plot => ({
  x: { title: 'Labels given', min: 0 },
  y: { title: 'Accuracy', min: 0, max: 1, format: (share) => `${Number((100 * share).toFixed(1))}%` },
  series: (simulation.value?.curves ?? []).map(({ strategy, points }, at) => ({
    name: STRATEGY_NAMES[strategy],
    hue: seriesHue(at),
    marker: at,
    style: 'line and points',
    points: points.map(({ labels, accuracy }) => ({ x: labels, y: accuracy })),
  })),
}))
</script>

<template>
  <EmptyState
    v-if="data && !data.hasGold"
    :icon="ChartSpline"
    title="Learning curves need gold tags"
    text="A learning curve shows how accuracy rises with more labels. To draw it, Tagwright answers its own questions from gold tags. Add a tagged text, and choose to use its tags as gold. To see the curve of your own labels, do an audit."
  />
  <template v-else-if="data">
    <form class="row" @submit.prevent="simulate">
      <p class="soft grow">
        The simulation takes its answers from the <GlossaryLink term="gold-tags">gold tags</GlossaryLink>, and uses the
        packs that are ticked in Knowledge.
      </p>
      <label class="row">Labels <input v-model="budget" type="number" min="1" max="100000" required /></label>
      <label class="row"
        >Wrong answers, % <input v-model="wrongPercent" type="number" min="0" max="100" required
      /></label>
      <button class="button primary" :disabled="!!project.jobOf('simulate')"><Play />Simulate</button>
    </form>
    <div v-if="simulation" class="stack scroll">
      <NoteBox v-if="simulation.goldWords < simulation.words / 2" tone="warning">
        Only the {{ formatCount(simulation.goldWords) }} {{ simulation.goldKind }} words are asked about and scored, so
        these curves are higher than they would be for the whole text.
      </NoteBox>
      <ChartCard
        title="Accuracy by number of labels"
        :caption="`The answers came from ${simulation.goldKind} tags${simulation.errorRate > 0 ? `, and ${formatShare(simulation.errorRate)} of them were made wrong` : ''}. The text had ${counted(simulation.words, 'word')}. Packs: ${simulation.packs.join(' + ') || 'none'}.`"
        :plot="plot"
      />
      <p v-for="{ strategy } in simulation.curves" :key="strategy" class="soft">
        <strong>{{ STRATEGY_NAMES[strategy] }}.</strong> {{ STRATEGY_MEANINGS[strategy] }}
      </p>
    </div>
    <EmptyState
      v-else
      :icon="ChartSpline"
      title="How many labels do you need?"
      text="A simulation shows how accuracy rises with more labels. It compares three ways to use them: Tagwright's learner, the method of the paper that Tagwright builds on, and a simple word list."
    />
  </template>
</template>

<style scoped>
input {
  width: 76px;
}
</style>
