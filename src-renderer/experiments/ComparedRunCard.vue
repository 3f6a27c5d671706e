<script setup lang="ts">
import { computed } from 'vue'
import { formatCount, formatShare } from '../../src-main/wording'
import type { ComparedRun } from '../../src-main/workbench/types'
import { isolated } from '../ui/isolating'

/** @property showsLikelihood Log-likelihoods can be compared only between runs of the same set and size. */
const { run, showsLikelihood } = defineProps<{ run: ComparedRun; showsLikelihood: boolean }>()

const facts = computed(() => {
  const { settings, scores } = run
  const scored = scores && {
    'Many-to-one': formatShare(scores.manyToOne, 1),
    'One-to-one': formatShare(scores.oneToOne, 1),
    'V-measure': formatShare(scores.vMeasure, 1),
  }
  return {
    Method: `${settings.method}, ${settings.stateCount} states`,
    Iterations: settings.iterations,
    'Letter case': settings.keepCase ? 'kept' : 'ignored',
    'Label entropy': `${run.labelEntropy.toFixed(2)} bits`,
    ...(showsLikelihood && { 'Log-likelihood': formatCount(Math.round(run.logLikelihood ?? 0)) }),
    ...scored,
  }
})
</script>

<template>
  <section class="panel padded stack">
    <div class="row"><slot /></div>
    <p>{{ isolated(run.settings.packs.join(' + ')) || 'No packs' }}{{ run.settings.usesGold ? ' (uses gold)' : '' }}</p>
    <dl>
      <div v-for="(value, name) in facts" :key="name">
        <dt class="soft small">{{ name }}</dt>
        <dd class="figures">{{ value }}</dd>
      </div>
    </dl>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(96px, 1fr));
  gap: var(--space-2);
}
</style>
