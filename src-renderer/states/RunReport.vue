<script setup lang="ts">
import { computed } from 'vue'
import { counted, describeStop, formatCount, formatDuration } from '../../src-main/wording'
import type { RunSummary } from '../../src-main/workbench/types'
import { api } from '../client'
import type { GlossaryTerm } from '../ui/glossary'
import GlossaryLink from '../ui/GlossaryLink.vue'
import { isolated } from '../ui/isolating'
import NoteBox from '../ui/NoteBox.vue'
import TrainingCurve from './TrainingCurve.vue'

const { run } = defineProps<{ run: RunSummary }>()
const TERMS: Partial<Record<string, GlossaryTerm>> = {
  Knowledge: 'knowledge',
  'Label entropy': 'label-entropy',
  States: 'state',
  Seed: 'seed',
  'Log-likelihood': 'log-likelihood',
}
const facts = computed(() => ({
  Method: run.method,
  Knowledge: (isolated(run.packs.join(', ')) || 'none') + (run.usesGold ? ' (uses gold tags)' : ''),
  'Label entropy': `${run.labelEntropy.toFixed(2)} bits`,
  States: run.stateCount,
  'Letter case': run.keepCase ? 'kept' : 'ignored',
  Decoding: run.decoding,
  Seed: run.seed,
  'Log-likelihood': formatCount(Math.round(run.logLikelihood)),
  'Training time (EM)': formatDuration(run.seconds),
  Trained: new Date(run.at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
}))
</script>

<template>
  <div class="split report">
    <div class="panel padded stack scroll">
      <div class="row">
        <h2 class="grow">Run {{ run.id }}</h2>
        <button class="button quiet small" @click="api.deleteRun({ run: run.id })">Delete run</button>
      </div>
      <p>{{ describeStop(run) }}</p>
      <table class="data">
        <tbody>
          <tr v-for="(value, name) in facts" :key="name">
            <th class="soft figures">
              <GlossaryLink v-if="TERMS[name]" :term="TERMS[name]">{{ name }}</GlossaryLink><template v-else>{{
                name
              }}</template>
            </th>
            <td>{{ value }}</td>
          </tr>
        </tbody>
      </table>
      <NoteBox v-if="run.conflictCount" tone="warning">
        <GlossaryLink term="hard-and-soft-rules">Hard rules</GlossaryLink> contradict each other on
        {{ counted(run.conflictCount, 'word') }}, so they were not applied there.
      </NoteBox>
    </div>
    <div class="panel padded stack">
      <TrainingCurve class="grow" :curve="[...run.curve, run.logLikelihood]" :iterations="run.curve.length" />
    </div>
  </div>
</template>

<style scoped>
.report {
  --side: 360px;
}
</style>
