<script setup lang="ts">
import { computed } from 'vue'
import { formatCount, formatShare } from '../../src-main/wording'
import type { ComparedRun } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useProject } from '../shell/project'

/** @property isSameCell Only runs of one set and size have likelihoods that compare. */
const { experiment, run, isSameCell } = defineProps<{ experiment: number; run?: ComparedRun; isSameCell: boolean }>()
const project = useProject()
const navigation = useNavigation()

const facts = computed(() => {
  if (!run) return {}
  const { settings, scores } = run
  const scored = scores && {
    'Many-to-one': formatShare(scores.manyToOne, 1),
    'One-to-one': formatShare(scores.oneToOne, 1),
    'V-measure': formatShare(scores.vMeasure, 1),
  }
  return {
    Method: `${settings.method}, ${settings.stateCount} states`,
    Iterations: settings.iterations,
    'Letter case': settings.keepCase ? 'kept' : 'folded',
    'Label entropy': `${run.labelEntropy.toFixed(2)} bits`,
    ...(isSameCell && { 'Log-likelihood': formatCount(Math.round(run.logLikelihood ?? 0)) }),
    ...scored,
  }
})

async function activate({ number }: ComparedRun): Promise<void> {
  navigation.view = 'states'
  await api.activateExperimentRun({ experiment, run: number })
}
</script>

<template>
  <section class="panel padded stack">
    <div class="row">
      <slot />
      <button
        v-if="run"
        class="button"
        title="Trains it again from its seed, for naming and export"
        :disabled="!!project.jobOf('train')"
        @click="activate(run)"
      >
        Make active
      </button>
    </div>
    <template v-if="run">
      <p>{{ run.settings.packs.join(' + ') || 'No knowledge' }}{{ run.settings.usesGold ? ' (uses gold)' : '' }}</p>
      <dl>
        <div v-for="(value, name) in facts" :key="name">
          <dt class="soft small">{{ name }}</dt>
          <dd class="figures">{{ value }}</dd>
        </div>
      </dl>
    </template>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(108px, 1fr));
  gap: var(--space-2);
}
</style>
